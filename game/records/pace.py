"""How games play: how much their players are asked, and how much driving and fighting they hold."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import Any

from game.engine import commands as c
from game.engine import events as e
from game.engine.match import Match
from game.engine.scenario.model import Placement
from game.rules.catalogue import Catalogue

_SLOW_MPH = 20
_STEERING = ("turn", "drift", "swerve", "dodge")  # words in the names of hazards
_GUNFIRE = ("shot", "blast", "stray", "pattern", "suppression")
_DRIVING = ("crash", "run_down", "tumble", "mine")


@dataclass
class Counts:
    """What one game held, or several. It is small, since it is sent from one process to another."""

    totals: Counter[str] = field(default_factory=Counter)
    speeds: Counter[int] = field(default_factory=Counter)  # phases that crewed vehicles began at each mph
    kills: Counter[str] = field(default_factory=Counter)  # of characters and vehicles, by cause


def counts_of(match: Match) -> Counts:
    tracker = _Tracker(match.scenario.catalogue)
    for unit in match.scenario.units:
        tracker.place(unit)
    for step in match.live_steps:
        tracker.follow(step.command, step.events)
    return tracker.counts


def pace_and_action(games: Sequence[Counts]) -> dict[str, dict[str, Any]]:
    """The figures of some finished games. One that has nothing to measure is None."""
    totals, speeds, kills = Counter[str](), Counter[int](), Counter[str]()
    for game in games:
        totals.update(game.totals)
        speeds.update(game.speeds)
        kills.update(game.kills)
    slow = sum(phases for mph, phases in speeds.items() if mph <= _SLOW_MPH)
    return {
        "pace": {
            "commands_a_turn": _ratio(totals["commands"], totals["turns"], 1),
            "commands_a_game": _ratio(totals["commands"], len(games), 1),
            "waiting_share": _ratio(totals["waiting"], totals["commands"], 3),
        },
        "action": {
            "median_mph": median(speeds.elements()) if speeds else None,
            "slow_share": _ratio(slow, speeds.total(), 3),
            **{
                f"{what}_a_game": _ratio(totals[what], len(games), 2)
                for what in ("rams", "stunts", "steering_hazards", "blows")
            },
            "kills": dict(kills.most_common()),
            "driving_kill_share": _ratio(sum(kills[cause] for cause in _DRIVING), kills.total(), 3),
            "first_turn_kill_share": _ratio(totals["first_turn_kills"], kills.total(), 3),
            "objective_share": _ratio(totals["won_by_objective"], len(games), 3),
        },
    }


def _ratio(part: int, whole: int, digits: int) -> float | None:
    return round(part / whole, digits) if whole else None


def _is_waiting(command: c.Command) -> bool:
    if isinstance(command, c.Drive):
        return not command.steer and not command.manoeuvre and command.mph is None
    return isinstance(command, c.Wait | c.PassPhase | c.PassTurn)


class _Tracker:
    """Counts from the events alone, which costs far less than playing the game through again."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, self.counts = catalogue, Counts()
        self.gun_kinds = {gun.name: gun.kind for gun in catalogue.firearms.values()}
        self.mph: dict[str, int] = {}
        self.aboard: dict[str, str] = {}
        self.out: set[str] = set()
        self.last_hurt_by: dict[str, str] = {}
        self.weapon: str | None = None  # the kind that was last used in this step

    def place(self, unit: Placement) -> None:
        crew, vehicle = unit.pieces(self.catalogue)
        if vehicle:
            self.mph[vehicle.id] = vehicle.mph
            self.aboard.update({one.id: vehicle.id for one in crew})

    def follow(self, command: c.Command | None, events: Sequence[e.Event]) -> None:
        if command:
            self.counts.totals["commands"] += 1
            if _is_waiting(command):
                self.counts.totals["waiting"] += 1
        self.weapon = None
        for event in events:
            self._count(event)
            self._follow_speeds(event)
            self._follow_kills(event)

    def _count(self, event: e.Event) -> None:
        totals = self.counts.totals
        match event:
            case e.TurnBegan():
                totals["turns"] = event.turn
            case e.RoundBegan():
                totals["turns"] = event.round
            case e.Moved() if event.manoeuvre:
                totals["stunts"] += 1
            case e.Crashed() if event.into in self.mph:
                totals["rams"] += 1
            case e.HazardRolled() if any(word in event.hazard.lower() for word in _STEERING):
                totals["steering_hazards"] += 1
            case e.Attacked():
                totals["blows"] += 1
            case e.Ended(reason="objective"):
                totals["won_by_objective"] += 1

    def _follow_speeds(self, event: e.Event) -> None:
        match event:
            case e.PhaseBegan():
                self.mph.update({slot.unit: slot.speed for slot in event.order if slot.unit in self.mph})
                crewed = {vehicle for one, vehicle in self.aboard.items() if one not in self.out}
                self.counts.speeds.update(self.mph[vehicle] for vehicle in crewed - self.out)
            case e.SpeedChanged() | e.MovedOff():
                self.mph[event.unit] = event.mph
            case e.Arrived():
                self.place(event.placement)
            case e.Seated():
                self.aboard[event.unit] = event.vehicle
            case e.BailedOut():
                self.aboard.pop(event.unit, None)
            case e.LeftTheTable() | e.Escaped():
                self.out.add(event.unit)

    def _follow_kills(self, event: e.Event) -> None:
        match event:
            case e.Shot():
                self.weapon = self.gun_kinds.get(event.weapon)
            case e.Thrown():
                self.weapon = "grenade"
            case e.Struck() if event.damage:
                self.last_hurt_by[event.unit] = self._source(event.cause)
            case e.Fell() | e.Wrecked() if event.unit not in self.out:
                self.out.add(event.unit)
                self.counts.kills[self.last_hurt_by.get(event.unit, "other")] += 1
                if self.counts.totals["turns"] == 1:
                    self.counts.totals["first_turn_kills"] += 1
            case e.Revived():
                self.out.discard(event.unit)

    def _source(self, cause: str) -> str:
        if cause == "blow":
            return "melee"
        return self.weapon if self.weapon and cause in _GUNFIRE else cause
