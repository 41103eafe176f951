"""The small words that every line of a report is made of."""

from collections.abc import Callable, Iterable
from typing import Literal

from game.engine import events as e
from game.engine.commands import GiveOrder
from game.engine.core.state import State
from game.engine.scenario.model import Objective, Scenario
from game.engine.scenario.setup import set_up
from game.rules.rolls import Modifier, Rolled
from game.rules.units import Unit
from game.text import counted

Tone = Literal["heading", "quiet", "plain", "grave"]
Told = tuple[str, str, Tone] | None  # the text, the dice behind it, and how it is said


class Cast:
    """The names and sides of the units, as far as the events so far have told them."""

    def __init__(self, scenario: Scenario, side: Callable[[str], str]) -> None:
        self.side = side
        table = set_up(scenario)
        self.scenario = scenario
        pieces: list[Unit] = [*table.characters.values(), *table.vehicles.values(), *table.hidden.values()]
        self.names = {each.id: each.name for each in pieces}
        self.names |= {door.id: door.name for door in scenario.all.doors}
        self.names |= {item.id: item.name for item in scenario.all.items}
        self.sides = {each.id: each.side for each in pieces}
        self.traffic = {each.id for each in scenario.all.units if each.traffic}

    def __getitem__(self, key: str) -> str:
        return self.names.get(key, key)

    def learn(self, event: e.Event) -> None:
        if isinstance(event, e.Revealed) and event.character:
            self.names[event.unit] = self[event.character]
        elif isinstance(event, e.Arrived):
            crew, vehicle = event.placement.pieces(self.scenario.catalogue)
            arrivals: list[Unit | None] = [*crew, vehicle]
            for each in filter(None, arrivals):
                self.names[each.id], self.sides[each.id] = each.name, each.side


def side_name(side: str) -> str:
    return " ".join(part.capitalize() for part in side.split("_"))


def side_does(side: str, verb: str, named: Callable[[str], str]) -> str:
    """Such as "Patrol win" or "Ann wins": a side is many, unless it was given a name that is no plural."""
    name = named(side)
    is_one = name != side_name(side) and not name.lower().endswith("s")
    return f"{name} {verb}s" if is_one else f"{name} {verb}"


def moment(turn: int, phase: int | None) -> str:
    """A turn and its phase in words, or with no phase a firefight's round."""
    if not turn:
        return "set-up"
    return f"round {turn}" if phase is None else f"turn {turn}, phase {phase}"


def when(state: State) -> str:
    return moment(state.turn, None if state.is_firefight else state.phase)


def order_words(order: GiveOrder, target: str) -> str:
    return {
        "cruise": "cruise",
        "run": "run",
        "reload": "keep reloading",
        "fire": f"keep firing at {target}",
        "watch": "wait for an enemy",
        "route": f"drive {counted(len(order.moves), 'move')}",
        "engage": f"engage {target}",
        "go": "go to a place",
        "charge": f"charge {target}",
        "hold": "hold",
    }[order.order]


def objective_words(objective: Objective, scenario: Scenario) -> str:
    """What to do, and what it is worth."""
    things = scenario.all
    names = {each.id: each.name for each in things.units} | {each.id: each.name for each in things.items}
    who, turn, count = names.get(objective.unit or ""), scenario.turn_word, objective.steps
    if objective.scenery:
        who = (
            next((each.name for each in things.obstacles if each.id == objective.scenery), "") or "its target"
        )
    each, enough = ("", "") if who else (" each", f" with {count}")
    task, step, whole = {
        "reach": (f"{f'get {who} to' if who else 'reach'} {objective.name}", "", ""),
        "escape": (
            f"{f'get {who} away' if who else 'escape'} by {objective.name}",
            each,
            enough,
        ),
        "escort": (f"bring {who} to {objective.name} with an escort near", "", ""),
        "carry": (f"carry {names.get(objective.item or '')} to {objective.name}", "", ""),
        "checkpoints": (
            f"pass the {count} checkpoints of {objective.name} in order",
            " each",
            " at the last",
        ),
        "hold": (
            f"hold {objective.name} with no enemy in it",
            f" a {turn}",
            f" after {counted(count, turn)}",
        ),
        "destroy": (
            f"destroy {who}" if objective.scenery else f"put {who or 'enemies'} out of action",
            each,
            enough,
        ),
        "survive": (f"{f'keep {who} in action' if who else 'survive'} to the end", "", ""),
    }[objective.kind]
    worth = []
    if objective.points:
        worth.append(f"{counted(objective.points, 'point')}{step}")
    if objective.is_decisive:
        worth.append(f"wins{whole}")
    task = task.replace(" The ", " the ")  # names that begin so, in the middle of a sentence
    return f"{task} ({'; '.join(worth)})"


def objectives_told(scenario: Scenario, side: Callable[[str], str]) -> list[str]:
    """A line for each objective at the start, naming the sides that have it, and one for how else to win."""
    sides: dict[str, list[str]] = {}
    to_come = {each.id for each in scenario.all.units[len(scenario.units) :]}
    for objective in (each for each in scenario.objectives if not each.dormant and each.unit not in to_come):
        sides.setdefault(objective_words(objective, scenario), []).append(objective.side)
    lines = [
        f"{'Everyone' if len(each) == len(scenario.sides) else ' and '.join(map(side, each))}: {words}."
        for words, each in sides.items()
    ]
    by = (
        "the most points win, then the fewest losses"
        if any(each.points for each in scenario.objectives) or any(each.points for each in scenario.triggers)
        else "the fewest losses win"
    )
    lead = "The last side standing wins. Otherwise" if scenario.last_standing else "If nobody has won"
    return [*lines, f"{lead}, after {scenario.turn_word} {scenario.turn_limit}, {by}."]


def terms(modifiers: Iterable[Modifier]) -> str:
    """Modifiers in words. A no-break space holds each together when a line is wrapped."""
    return "".join(f" {each.value:+d}\N{NO-BREAK SPACE}{each.reason}" for each in modifiers)


def thrown(faces: Iterable[int]) -> str:
    return f"dice {'+'.join(map(str, faces))}"


def working(rolled: Rolled) -> str:
    total = f" = {rolled.total}" if rolled.modifiers else ""
    return f"d{rolled.die} rolls {rolled.roll}{terms(rolled.modifiers)}{total}"


def verdict(ended: e.Ended, scenario: Scenario, side: Callable[[str], str] = side_name) -> tuple[str, str]:
    """The result, and how it came about."""
    turn = scenario.turn_word
    if ended.winner is None:
        cause = "Points and losses are level" if ended.reason == "turn_limit" else "Nobody is left"
        return "A draw", cause
    causes = {
        "objective": f"Objective gained in {turn} {ended.turn}",
        "points": f"Most points in {turn} {ended.turn}",
        "last_standing": f"Last side standing in {turn} {ended.turn}",
        "conceded": f"The game was conceded in {turn} {ended.turn}",
        "turn_limit": f"Fewest losses in {turn} {ended.turn}",
    }
    return side_does(ended.winner, "win", side), causes[ended.reason]
