"""A season at one moment. It is never changed: each fact makes a new one."""

from hashlib import sha256
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from game.errors import BlacktopError, suggest
from game.rules.costs import cost_of
from game.rules.crews import Crew, Member, Ride
from game.rules.dice import Dice
from game.rules.shop import Shop
from game.season.facts import Header, Job, Picked, Showing
from game.season.terms import Terms

Fate = Literal["dead", "scarred", "misses", "well"]
Pair = tuple[str, str]


class RefusedError(BlacktopError):
    """The season's rules do not allow this fact. Nothing has changed."""


class Career(Struct, frozen=True):
    """The past of a character who has played, or has replaced one who died."""

    member: Member  # as it last was, for one who is dead or has left
    is_founder: bool
    status: Literal["serving", "dying", "dead", "left"] = "serving"
    games: int = 0
    kills: int = 0
    experience: int = 0
    advances: int = 0
    misses_a_game: bool = False
    story: tuple[str, ...] = ()

    def told(self, line: str) -> "Career":
        return replace(self, story=(*self.story, line))


class Casualty(Struct, frozen=True):
    """What a game and its dice did to one character. One who stayed standing has no roll."""

    showing: Showing
    experience: int
    roll: int | None = None
    fate: Fate = "well"
    scar: str = ""
    replaced_by: str = ""


class Wreck(Struct, frozen=True):
    name: str
    roll: int
    lost: str = ""  # a fitting's name
    before: Ride | None = None  # the vehicle as it was, if it has lost one


class Aftermath(Struct, frozen=True):
    pay: int
    bonus: int  # on the rolls of the fallen
    casualties: tuple[Casualty, ...]
    beds: int  # left at the clinic
    salvage: tuple[str, ...] = ()  # the weapons from which it may still take one
    salvaged: str = ""  # what became of that, in words


class Team(Struct, frozen=True):
    """A crew, with all that the season has brought it."""

    crew: Crew
    is_bot: bool
    money: int
    points: int = 0
    results: tuple[Literal["won", "drew", "lost"], ...] = ()
    careers: dict[str, Career] = {}
    wrecks: tuple[str, ...] = ()
    benched: tuple[str, ...] = ()
    aftermath: Aftermath | None = None
    last_wrecks: tuple[Wreck, ...] = ()  # of its last game, whether or not they have been rebuilt

    @property
    def name(self) -> str:
        return self.crew.name

    @property
    def kills(self) -> int:
        return sum(each.kills for each in self.careers.values())

    def member(self, name: str) -> Member:
        members = {each.name: each for each in self.crew.characters}
        if name not in members:
            raise RefusedError(f"{self.name} has no character '{name}'; {suggest(name, members)}")
        return members[name]

    def with_career(self, name: str, career: Career) -> "Team":
        return replace(self, careers=self.careers | {name: career})

    def paying(self, amount: int) -> "Team":
        if amount > self.money:
            raise RefusedError(f"that costs ${amount:,}, and {self.name} has ${self.money:,}")
        return replace(self, money=self.money - amount)


class Game(Struct, frozen=True):
    round: int
    job: Job
    crews: dict[str, str]  # by side
    record: str
    winner: str | None


class Season(Struct, frozen=True):
    header: Header
    teams: dict[str, Team]  # by name, in the order of entry
    round: int = 1
    fixtures: tuple[Pair, ...] = ()  # this round's that are still to be played
    picked: Picked | None = None
    is_playing: bool = False
    games: tuple[Game, ...] = ()

    @property
    def terms(self) -> Terms:
        return self.header.terms

    @property
    def shop(self) -> Shop:
        return self.header.shop

    @property
    def is_final(self) -> bool:
        return self.round > self.terms.rounds

    @property
    def limit(self) -> int:
        """The most that a crew may field in this round."""
        return self.terms.first_limit + self.terms.limit_rise * (self.round - 1)

    @property
    def unsettled(self) -> list[Team]:
        return [team for team in self.teams.values() if team.aftermath]

    @property
    def has_ended(self) -> bool:
        return not (self.fixtures or self.unsettled)

    @property
    def table(self) -> list[Team]:
        """The crews, best first: by points, then a win in the last game, wins, kills, and lot."""
        return sorted(
            self.teams.values(),
            key=lambda team: (
                -team.points,
                team.results[-1:] != ("won",),
                -team.results.count("won"),
                -team.kills,
                self.seed_for("lot", team.name),
            ),
        )

    @property
    def champion(self) -> Team | None:
        return self.table[0] if self.has_ended else None

    @property
    def picker(self) -> Team:
        """Of the two crews that meet next, the one lower in the table."""
        return next(team for team in reversed(self.table) if team.name in self.fixtures[0])

    @property
    def offered(self) -> list[int]:
        """The jobs on offer for the next game. All are offered once before any comes again.

        The final has even ones, or it would pay to come second and choose the easier side.
        """
        deck = sorted(range(len(self.header.jobs)), key=lambda number: self.seed_for("job", number))
        if self.is_final:
            deck = [number for number in deck if self.header.jobs[number].is_even] or deck
        first = 2 * len(self.games)
        return list(dict.fromkeys(deck[place % len(deck)] for place in (first, first + 1)))

    @property
    def job(self) -> Job:
        assert self.picked
        return self.header.jobs[self.picked.job]

    @property
    def sides(self) -> dict[str, str]:
        """The crew on each side of the job that has been picked."""
        assert self.picked
        picked, rival = self.picked, self.rival_of(self.picked.crew).name
        return {side: picked.crew if side == picked.side else rival for side in self.job.scenario.sides}

    @property
    def game_seed(self) -> int:
        return self.seed_for("game", len(self.games))

    def team(self, name: str) -> Team:
        if name not in self.teams:
            raise RefusedError(f"there is no crew '{name}'; {suggest(name, self.teams)}")
        return self.teams[name]

    def rival_of(self, name: str) -> Team:
        return next(self.teams[each] for each in self.fixtures[0] if each != name)

    def with_team(self, team: Team, **changes: Any) -> "Season":
        return replace(self, teams=self.teams | {team.name: replace(team, **changes)})

    def round_name(self, number: int) -> str:
        return "The final" if number > self.terms.rounds else f"Round {number}"

    def rebuild_price(self, ride: Ride) -> int:
        return (self.shop.vehicles[ride.chassis].cost or 0) * self.terms.rebuild_percent // 100

    def value_of(self, team: Team) -> int:
        """The price of all its people and vehicles, less what its wrecks will cost to rebuild."""
        wrecks = (ride for ride in team.crew.vehicles if ride.name in team.wrecks)
        return cost_of(team.crew, self.shop) - sum(map(self.rebuild_price, wrecks))

    def seed_for(self, *words: object) -> int:
        """A seed that follows from the season's and from what it is for, never from the order of asking."""
        text = ":".join(map(str, (self.header.seed, *words)))
        return int.from_bytes(sha256(text.encode()).digest()[:6], "big")

    def dice_for(self, *words: object) -> Dice:
        return Dice(self.seed_for(*words))
