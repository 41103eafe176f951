"""The lessons: short games on one map, each with one thing to do and advice for every decision in it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from msgspec.structs import replace

from game.board.geometry import CM, Point, centimetres
from game.bots.seat import Seat, seat_at
from game.content.catalogue import extended, shipped_catalogue
from game.content.map_crews import catalogues_of
from game.content.scenarios import Brought, scenario_of
from game.content.shipped import FIRST_GAME
from game.content.tiled import TiledMap, read_map
from game.engine import commands as c
from game.engine.events import Moved
from game.engine.match import Match
from game.engine.queries import Scenario
from game.records.folders import new_recorder
from game.records.lines import Player
from game.rules.chart import MOVE, MPH_PER_FACTOR
from game.rules.units import Unit, Vehicle
from game.ui.input.ordering import Ordering
from game.ui.session.game_session import GameSession
from game.ui.shell.progress import note_lesson

PUPIL, _RAIDERS = "patrol", "raiders"
_SEED = 3
_FAST_MPH = 100
_A_STEP = 3 * CM


@dataclass(frozen=True)
class Advice:
    """What to do now, and the button or the spot on the table to do it with."""

    text: str  # with the names of actions in braces, which stand for their keys
    button: str = ""
    spot: Point | None = None


@dataclass(frozen=True)
class Lesson:
    name: str  # as the player's progress keeps it
    title: str
    goal: str
    units: tuple[str, ...]  # of the map's, the pupil's first
    objective: str  # of the map's
    turns: int
    advise: Callable[[Ordering], Advice]
    moral: Callable[[Scenario], str]  # for when it is passed


def _goal(decision: Ordering) -> Point:
    """The middle of the objective, in the lane that the cars start in."""
    scenario = decision.state.scenario
    return scenario.objectives[0].zone.centre[0], scenario.units[0].position[1]


def _raider(decision: Ordering) -> Unit:
    return next(each for each in decision.state.units if each.side == _RAIDERS)


def _has_moved(decision: Ordering) -> bool:
    events = (event for step in decision.match.live_steps for event in step.events)
    return any(isinstance(each, Moved) and each.unit == decision.unit.id for each in events)


def _plot(decision: Ordering) -> Advice:
    return Advice(
        "You drive the blue car. Point at the green ring: each ghost is one move of the way there, round "
        "the wreck, and is numbered with its phase. Click, and the car drives it.",
        spot=decision.state.scenario.objectives[0].zone.centre,
    )


def _go_fast(decision: Ordering) -> Advice:
    vehicle = decision.unit
    assert isinstance(vehicle, Vehicle)
    if (decision.mph or vehicle.mph) < _FAST_MPH:
        return Advice(
            f"A turn has six phases, and every {MPH_PER_FACTOR} mph buys a move of {centimetres(MOVE)} in "
            f"one more of them. At {vehicle.mph} mph you would be late, so press {_FAST_MPH} below.",
            button=str(_FAST_MPH),
        )
    return Advice(
        "Now point at the green ring, see how many moves fit into a turn, and click.", spot=_goal(decision)
    )


def _cross_the_gap(decision: Ordering) -> Advice:
    vehicle, safe = decision.unit, decision.state.figures.safe_mph.off_road
    assert isinstance(vehicle, Vehicle)
    if vehicle.mph <= safe or _has_moved(decision):
        return Advice("Click the green ring to drive on to the far side.", spot=_goal(decision))
    if decision.mph is None:
        return Advice(
            f"The road is washed out! Rough ground is a hazard: over {safe} mph, you roll to keep control. "
            f"To see the risk before you take it, press {vehicle.mph} below.",
            button=str(vehicle.mph),
        )
    if decision.mph > safe:
        slow = max(mph for mph in decision.speeds if mph <= safe)
        return Advice(
            "Point at the far side, but don't click: a coloured ghost is a risk, and says its odds. Then "
            f"press {slow}, to brake in time.",
            button=str(slow),
        )
    return Advice("Point at the green ring. White ghosts are safe, so click.", spot=_goal(decision))


def _engage(decision: Ordering) -> Advice:
    raider = _raider(decision)
    if decision.character.id not in decision.state.engaging:
        return Advice(
            f"This car has a gun. Point at {raider.name} to see your chance to hit, and why. Click to engage "
            "it: the crew aim, fire and reload by themselves until it is down.",
            spot=raider.position,
        )
    return Advice(
        "The gun has its order, but the car still needs one. Press Drive on ({obvious}) to follow the road.",
        button="Drive on",
    )


def _ram(decision: Ordering) -> Advice:
    raider, plotter = _raider(decision), decision.plotter
    stops = plotter.courses(plotter.end_of_turn).get(raider.id) if plotter else None
    if not stops:
        return Advice("Stay behind it: press Drive on ({obvious}).", button="Drive on")
    return Advice(
        f"No gun? Use the car. The numbered outline shows where {raider.name} will be in that phase. Point "
        "at it to see what a ram would do to each of you, and click.",
        spot=stops[-1].pose[0],
    )


def _use_a_blade(decision: Ordering) -> Advice:
    me, raider = decision.unit, _raider(decision)
    if not (_has_moved(decision) or decision.state.has_orders(me.id)):
        return Advice(
            f"{me.name} is on foot. The blue patch is one move, but you can click any spot, however far, "
            "to go there. Click the green ring.",
            spot=(me.position[0] + _A_STEP, me.position[1] + _A_STEP),
        )
    return Advice(
        "With only a blade, a click on an enemy is a charge. Both sides roll, and a blade adds to yours. "
        f"Click {raider.name}.",
        spot=raider.position,
    )


LESSONS = (
    Lesson(
        "plot",
        "Plot a route",
        "Drive round the wreck to the stop.",
        ("rookie", "tick"),
        "The stop",
        5,
        _plot,
        lambda _: "One click drives a whole route. You are asked again only when it ends, or there is news.",
    ),
    Lesson(
        "speed",
        "Go fast",
        "Reach the line within two turns.",
        ("sprinter", "tick"),
        "The line",
        2,
        _go_fast,
        lambda scenario: (
            f"Speed is armour too: every {MPH_PER_FACTOR} mph is "
            f"{scenario.catalogue.figures.per_speed_factor:+} to hit you, as far as "
            f"{scenario.catalogue.figures.most_for_speed:+}. A parked car is an easy target."
        ),
    ),
    Lesson(
        "hazard",
        "Take a hazard",
        "Cross the washed-out road to the far side.",
        ("slider", "tick"),
        "The far side",
        4,
        _cross_the_gap,
        lambda _: (
            "Sharp turns, sand and debris are hazards too, each with its safe speed. On Auto, a route "
            "brakes for them by itself."
        ),
    ),
    Lesson(
        "engage",
        "Engage",
        "Shoot the raider's car to a stop.",
        ("cruiser", "jackal"),
        "Stop Jackal",
        4,
        _engage,
        lambda _: (
            "Engage first, then plot. This gun turns all round, but most point ahead, so steer at your "
            "target. Go for a car's sides and rear, where the armour is thin."
        ),
    ),
    Lesson(
        "ram",
        "Ram",
        "Wreck the raider's car with your own.",
        ("hammer", "slug"),
        "Stop Slug",
        4,
        _ram,
        lambda _: "The faster you close, the harder you hit. A ram can hurt you too, so read its odds first.",
    ),
    Lesson(
        "blade",
        "Use a blade",
        "Cut down the lookout.",
        ("vega", "tick"),
        "Stop Tick",
        6,
        _use_a_blade,
        lambda _: (
            "A figure with a gun engages as a car does: click the enemy. Keep it behind cover, and away "
            "from blades."
        ),
    ),
)


class Dummy:
    """The raiders of a lesson, who drive straight on and never fight back."""

    def choose(self, match: Match | Seat) -> c.Command:
        asked = seat_at(match).pending
        if asked.decision == "defend":
            return c.Defend(asked.unit, strike_back=False)
        return c.Drive(asked.unit) if asked.decision == "drive" else c.Wait(asked.unit)


class LessonSession(GameSession):
    def __init__(self, lesson: Lesson, seed: int = _SEED) -> None:
        art, whole = _proving_ground()
        scenario = replace(
            whole,
            title=f"Lesson {LESSONS.index(lesson) + 1}: {lesson.title}",
            briefing=lesson.goal,
            turn_limit=lesson.turns,
            units=tuple(each for each in whole.units if each.id in lesson.units),
            objectives=tuple(each for each in whole.objectives if each.name == lesson.objective),
        )
        match, players = Match.start(scenario, seed), {_RAIDERS: Player(bot="dummy")}
        super().__init__(match, new_recorder(match, players), art, players)
        self.lesson, self.bots, self.is_briefed = lesson, {_RAIDERS: Dummy()}, True

    @property
    def is_passed(self) -> bool:
        ended = self.match.ended
        return bool(ended and ended.winner == PUPIL and ended.reason == "objective")

    @property
    def next_lesson(self) -> Lesson | None:
        return next(iter(LESSONS[LESSONS.index(self.lesson) + 1 :]), None)

    def advice(self, decision: Ordering) -> Advice:
        if decision.by_hand:
            return Advice("Lessons teach orders. In Menu, Settings, set Ask me to For news.", "Menu")
        if decision.unit.id != self.lesson.units[0]:
            return Advice("You are out of your car. Press Restart.", "Restart")
        if decision.selected:
            return Advice("You have selected a unit. Press Back, or Esc, to go on.", button="Back")
        if decision.asked.decision == "review":
            return Advice(
                "A turn has gone by, and you may change any order. Press Carry on ({obvious}).", "Carry on"
            )
        if isinstance(decision.unit, Vehicle) and not decision.unit.mph:
            return Advice("You have stopped. Click the road ahead to move off, or start the lesson again.")
        return self.lesson.advise(decision)

    def rematch(self) -> "LessonSession":
        return LessonSession(self.lesson, self.match.seed + 1)

    def note_the_end(self) -> None:
        if self.is_passed:
            self.notices += filter(None, [note_lesson(self.lesson.name)])


def is_a_lesson(scenario: Scenario) -> bool:
    """Such a game is begun again, not taken up, since a record holds no advice."""
    return scenario.name == FIRST_GAME.stem and scenario.briefing in (each.goal for each in LESSONS)


@cache
def _proving_ground() -> tuple[TiledMap, Scenario]:
    """The map with every lesson's units, under none of the user's own catalogue."""
    art = read_map(FIRST_GAME)
    return art, scenario_of(art, brought=Brought(shop=extended(shipped_catalogue(), *catalogues_of(art))))
