"""The ways in which the association generator can play."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    #: The strength below which a target is a stretch, in a clue for two.
    stretch: float
    #: Added to that for each further target: a teammate forgives less in a longer clue.
    rise: float
    #: Added to the strength of every card that is not ours. The best of many scores is flattered
    #: by the model's errors, which hide most in links that it has missed.
    caution: float
    #: How much worse than an ordinary loss the assassin is, as a share of a win.
    dread: float
    #: Cards added for each target beyond the first. The plan is too gloomy about second picks.
    greed: float = 0.0
    #: What a unit of a person's log-odds of saying the clue is worth, in cards.
    wording: float = 0.12
    #: The cost, in cards, of a unit of the clue's staleness. Without it a few stock words, such as
    #: WATER and PLACES, serve for board after board.
    freshness: float = 0.0
    #: Added to a target's strength to judge how readily it is accepted, by its note's `Grade`:
    #: none, sibling, loose, another sense, sure.
    allowances: tuple[float, ...] = (-0.03, -0.3, -0.04, -0.04, 0.0)
    #: Taken from that for a link through a phrase, and added in cards for a plural clue.
    plain_speech: float = 0.0
    #: Ideas come in a random order, the salient ones sooner, and each costs this many cards for
    #: every e-fold wait. At 0 the spymaster sees them all, and plans for the cards that it leaves.
    impatience: float = 0.0


STYLES = {
    "careful": Style(stretch=0.44, rise=0.14, caution=0.05, dread=0.8, greed=0.1),
    "balanced": Style(stretch=0.26, rise=0.26, caution=0.0, dread=0.15, greed=0.6),
    "bold": Style(stretch=0.2, rise=0.16, caution=-0.02, dread=0.0, greed=0.75),
    "human": Style(
        stretch=0.3,
        rise=0.0,
        caution=0.0,
        dread=0.3,
        greed=0.4,
        freshness=0.3,
        allowances=(-0.6, -0.6, -0.02, -0.12, 0.08),
        plain_speech=0.24,
        impatience=0.55,
    ),
}
