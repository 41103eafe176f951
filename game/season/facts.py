"""The lines of a season's file. Never rename one of these or its fields."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.engine.match import MAX_SEED
from game.engine.scenario.model import Scenario
from game.rules.catalogue import Location
from game.rules.crews import MOST_CHARACTERS, MOST_VEHICLES, Crew, Name
from game.rules.shop import Shop
from game.season.terms import Terms

FORMAT = 1
LEAST_CREWS, MOST_CREWS = 2, 4
MOST_JOBS = 40

Remedy = Literal["clinic", "replace", "limb", "rebuild"]
Gain = Literal["level", "hit", "specialism"]


class Entrant(Struct, frozen=True):
    crew: Crew
    is_bot: bool = False


class Job(Struct, frozen=True):
    """A scenario as its map gave it when the season began."""

    story: str
    scenario: Scenario

    @property
    def name(self) -> str:
        return self.scenario.name

    @property
    def is_even(self) -> bool:
        """Whether both sides have the same kinds of objective."""
        first, second = (
            sorted(each.kind for each in self.scenario.objectives if each.side == side)
            for side in self.scenario.sides
        )
        return first == second


class Header(Struct, frozen=True, kw_only=True):
    """All that a season needs, so that no later change to a price, a crew's file or a map reaches it."""

    format: int = FORMAT
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)]
    terms: Terms
    entrants: Annotated[tuple[Entrant, ...], Meta(min_length=LEAST_CREWS, max_length=MOST_CREWS)]
    shop: Shop
    jobs: Annotated[tuple[Job, ...], Meta(min_length=1, max_length=MOST_JOBS)]


class Showing(Struct, frozen=True, omit_defaults=True):
    """What one character did in a game, and what was done to it."""

    name: Name
    fell: bool = False
    severed: Annotated[tuple[Location, ...], Meta(max_length=4)] = ()
    downed: Annotated[tuple[str, ...], Meta(max_length=200)] = ()  # enemies, by name
    scored: bool = False


class Report(Struct, frozen=True, omit_defaults=True):
    """How one crew came out of a game. Hired guns and those called in are left out."""

    characters: Annotated[tuple[Showing, ...], Meta(max_length=MOST_CHARACTERS)] = ()
    wrecks: Annotated[tuple[Name, ...], Meta(max_length=MOST_VEHICLES)] = ()
    has_med_tech: bool = False  # still standing


class Fact(Struct, frozen=True, tag_field="fact", tag=str.lower):
    pass


class Picked(Fact, frozen=True):
    """The crew lower in the table takes a job and a side. It may change its mind until the game begins."""

    crew: str
    job: int  # among the header's
    side: str


class Began(Fact, frozen=True):
    """The next game's line-ups are fixed."""


class Played(Fact, frozen=True):
    record: Annotated[str, Meta(pattern=r"^[a-z0-9-]{1,60}\.jsonl\Z")]
    record_hash: str
    winner: str | None
    reports: dict[str, Report]  # by crew
    rolls: dict[str, dict[str, int]]  # by crew, the d6 of each of the fallen and of each wreck


class Mended(Fact, frozen=True):
    crew: str
    name: str
    remedy: Remedy


class Salvaged(Fact, frozen=True):
    crew: str
    weapon: str
    keep: bool  # or else sell it


class Settled(Fact, frozen=True):
    """A crew leaves its aftermath: the dead are buried, and salvage that was not chosen is sold."""

    crew: str


class Advanced(Fact, frozen=True):
    crew: str
    name: str
    gain: Gain
    specialism: str | None = None


class Shopped(Fact, frozen=True):
    """A crew as it leaves the shop. What it pays follows from the difference."""

    crew: str
    roster: Crew


class Benched(Fact, frozen=True):
    """Those whom a crew leaves at home, until it says otherwise."""

    crew: str
    names: Annotated[tuple[str, ...], Meta(max_length=MOST_CHARACTERS + MOST_VEHICLES)]


AnyFact = Picked | Began | Played | Mended | Salvaged | Settled | Advanced | Shopped | Benched
