"""The service's request and response bodies. They check shapes; the engine checks meanings."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, Literal, ParamSpec, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StrictInt, Tag

from codenames.board import FORMAT_VERSION, MAX_CARDS, Board, View
from codenames.card import Face, Role, Variant, split_stand_in
from codenames.clue import MAX_TURNS, Suggestion
from codenames.datafiles.notes import collecting_notes
from codenames.forecast import Forecast
from codenames.formats.boards import parse_board, parse_sides, parse_words
from codenames.formats.stated_language import one_language
from codenames.language import ENGLISH
from codenames.registry import DEFAULT_PLAYER, GENERATORS, generators
from codenames.versions import check_version

Words = Annotated[list[str], Field(max_length=MAX_TURNS)]
ClueNumber = Annotated[StrictInt | str | None, Field(description='0 or more, or "unlimited".')]
History = Annotated[
    list[Any] | None,
    Field(
        max_length=MAX_TURNS,
        description='Earlier turns: {"team", "clue", "number", "guesses"}, or a bare suggestion.',
    ),
]
PlayerName = Annotated[
    str, Field(description="A name, or name:option=value with options that name no file.")
]
LanguageCode = Annotated[
    str | None,
    Field(description="One that /v1/generators lists. By default the board's own, or English."),
]

_EXAMPLE_KEY = {"seal": "blue", "shark": "blue", "ham": "red", "ghost": "assassin"}
_EXAMPLE_BOARD = {"cards": [{"word": word, "role": role} for word, role in _EXAMPLE_KEY.items()]}


def _choice(option: str) -> Any:
    """The type of a field that sets a player's option, with the values that the player offers."""
    takers = [name for name in GENERATORS if option in generators.about(name).public_options]
    values: Any = Literal[generators.public_options()[option]]
    return Annotated[values | None, Field(description=f"For {', '.join(takers)}.")]


Style: Any = _choice("style")
Metric: Any = _choice("metric")
Codebook: Any = _choice("codebook")


def example(**body: Any) -> ConfigDict:
    """A body for the documentation page to offer."""
    return ConfigDict(json_schema_extra={"examples": [body]})


class Body(BaseModel):
    # A misspelt option is refused, not ignored. So is any option that would name a file.
    model_config = ConfigDict(extra="forbid")


class CardBody(Body):
    word: str
    role: str | None = Field(None, description="blue, red, neutral or assassin.")
    revealed: bool = False
    marked: bool = Field(False, description="Duet: found to be a bystander on this side.")
    stand_in: str | None = Field(None, description="A known word to read an unknown one as.")

    def face(self) -> Face:
        word, stand_in = (self.word, self.stand_in) if self.stand_in else split_stand_in(self.word)
        covered = Role.parse(self.role or Role.NEUTRAL) if self.revealed else None
        return Face(word, covered, self.marked, stand_in)


class BoardBody(Body):
    cards: list[CardBody] = Field(max_length=MAX_CARDS, description="In reading order.")
    variant: str = Field("classic", description="classic, solo or duet.")
    turns_left: StrictInt | None = Field(None, description="Duet only.")
    has_positions: bool = Field(True, description="False if the order is not the table's.")
    language: str | None = Field(None, description="Its code, such as de.")
    version: StrictInt = 1

    def spoken(self, asked: str | None) -> str:
        return one_language([self.language], asked) or ENGLISH

    def view(self, language: str | None) -> View:
        """The roles of the cards that still show are not read."""
        check_version(self.version, FORMAT_VERSION, "board")
        faces = tuple(card.face() for card in self.cards)
        return View(faces, Variant.parse(self.variant), self.has_positions, self.spoken(language))


#: The names that pydantic puts in the place of an error inside a board. They are not fields.
AS_TEXT, AS_OBJECT = "as text", "as an object"
AnyBoard = Annotated[BoardBody, Tag(AS_OBJECT)] | Annotated[str, Tag(AS_TEXT)]


def sides_of(
    board: BoardBody | str, language: str | None, variant: str | None = None
) -> tuple[Board, ...]:
    """The board with its key, and the other side if it is a text with both of a Duet key's."""
    if isinstance(board, str):
        return parse_sides(board, variant, language=language)
    fields = board.model_dump(exclude_none=True) | {"language": board.spoken(language)}
    return (Board.from_dict({**fields, "variant": variant or board.variant}),)


def view_of(board: BoardBody | str, language: str | None) -> View:
    """What a guesser sees of the board."""
    return parse_words(board, language=language) if isinstance(board, str) else board.view(language)


def has_key(board: BoardBody | str) -> bool:
    """Whether the board gives roles to cards that still show."""
    if isinstance(board, str):
        cards = parse_board(board, default_role=Role.NEUTRAL).open_cards
        return any(card.role is not Role.NEUTRAL for card in cards)
    return any(card.role and not card.revealed for card in board.cards)


class _ModelChoice(Body):
    metric: Metric = None
    codebook: Codebook = None

    def options(self) -> dict[str, Any]:
        return self.model_dump(include={"style", "seed", "metric", "codebook"}, exclude_none=True)


class CluesRequest(_ModelChoice):
    model_config = example(board=_EXAMPLE_BOARD, team="blue", top=3)

    board: AnyBoard = Field(description="An object, or the text of a board file.")
    language: LanguageCode = None
    team: str | None = Field(None, description="By default, the team that starts.")
    top: StrictInt = 5
    targets: Words | None = Field(None, description="Ask for a clue to just these cards.")
    history: History = []
    number: ClueNumber = None
    avoid: Words | None = Field([], description="Clues that were turned down.")
    unknown: Literal["refuse", "allow"] = Field("refuse", description="For unknown cards.")
    generator: PlayerName = DEFAULT_PLAYER
    style: Style = None
    seed: StrictInt | None = Field(None, description="For the `human` style, which varies.")


class GuessesRequest(_ModelChoice):
    model_config = example(words=list(_EXAMPLE_KEY), clue="ocean", number=2)

    words: Words | None = Field(None, description="The cards that show. Give this or `board`.")
    board: AnyBoard | None = Field(None, description="Only its covered cards need a role.")
    language: LanguageCode = None
    clue: str
    number: ClueNumber = None
    history: History = []
    team: str | None = None
    guesser: PlayerName = DEFAULT_PLAYER


class CheckRequest(Body):
    model_config = example(board=_EXAMPLE_BOARD, team="blue", clue="ocean", number=2)

    words: Words | None = Field(None, description="The cards that show. Give this or `board`.")
    board: AnyBoard | None = Field(None, description="With its key, it also gets a forecast.")
    language: LanguageCode = None
    clue: str
    number: ClueNumber = None
    team: str | None = None
    two_word_names: bool = False
    history: History = []
    targets: Words | None = Field(None, description="The cards that the clue is meant for.")


class InLanguage(BaseModel):
    language: str = Field(description="The one that the cards were read in.")
    likely_language: str | None = Field(description="Another that they are plainly in, if any.")


class Noted(InLanguage):
    notes: list[str] = Field([], description="Columns and fields of a board's text left unused.")


_Arguments = ParamSpec("_Arguments")
_Reply = TypeVar("_Reply", bound=Noted)


def with_notes(route: Callable[_Arguments, _Reply]) -> Callable[_Arguments, _Reply]:
    """Send the readers' notes to the client, who never sees the service's log."""

    @wraps(route)
    def noted(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Reply:
        with collecting_notes() as notes:
            return route(*args, **kwargs).model_copy(update={"notes": notes})

    return noted


class Clues(Noted):
    team: Role
    generator: str
    suggestions: list[Suggestion]


class Chance(BaseModel):
    word: str
    probability: float


class Guesses(Noted):
    guesser: str
    cards: list[Chance]
    picks: list[str]
    unknown_clue: bool
    unknown_cards: list[str]


class Check(Noted):
    legal: bool
    reason: str
    card: str | None
    team: Role | None = None
    forecast: Forecast | None = None
    targets: dict[str, float] | None = Field(None, description="Each one's chance this turn.")


class GeneratorSummary(BaseModel):
    name: str
    summary: str


class LanguageSummary(BaseModel):
    code: str
    name: str
    own_name: str


class Generators(BaseModel):
    generators: list[GeneratorSummary]
    guessers: list[str]
    languages: list[LanguageSummary]


class Health(BaseModel):
    status: Literal["ok"]
    version: str
