"""Wording that the terminal game and the Codenames pages share."""

from codenames.rules import Ending

ENDINGS = {
    Ending.ALL_FOUND: "Every agent is found.",
    Ending.ASSASSIN: "That was the assassin.",
    Ending.GAVE_AWAY: "That was the other team's last card.",
    Ending.OUT_OF_TIME: "That was no agent, and there is no time left.",
}
