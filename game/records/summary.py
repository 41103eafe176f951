"""What a batch of games adds up to."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt

from game.board.centre_line import place_on_the_road
from game.board.geometry import Point
from game.engine import events as e
from game.engine.apply import apply
from game.engine.match import Match
from game.engine.scenario.setup import set_up

_Z = 1.96  # for 95%


@dataclass(frozen=True)
class Result:
    """What `sim` needs of one game. It is small, since it is sent from one process to another."""

    ended: e.Ended
    decisions: int
    shots: int
    hits: int
    causes: Counter[str]  # of going out of action
    falls: list[tuple[str, Point]]  # the side, and where


def result_of(match: Match, with_places: bool) -> Result:
    assert match.ended
    events = [event for step in match.live_steps for event in step.events]
    shots = [event.hit for event in events if isinstance(event, e.Shot)]
    last_cause: dict[str, str] = {}
    causes, down = Counter[str](), set[str]()
    for event in events:
        if isinstance(event, e.Struck) and event.damage:
            last_cause[event.unit] = event.cause
        elif isinstance(event, e.Fell) and event.unit not in down:
            causes[last_cause.get(event.unit, "other")] += 1
            down.add(event.unit)
        elif isinstance(event, e.Revived):
            down.discard(event.unit)
    return Result(
        match.ended,
        match.commands,
        len(shots),
        sum(shots),
        causes,
        _falls(match, events) if with_places else [],
    )


def interval(count: int, of: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate, which holds for few games and for rates near 0 or 1."""
    middle, spread = count + _Z**2 / 2, _Z * sqrt(count * (of - count) / of + _Z**2 / 4)
    return max(0, (middle - spread) / (of + _Z**2)), min(1, (middle + spread) / (of + _Z**2))


def _falls(match: Match, events: list[e.Event]) -> list[tuple[str, Point]]:
    state, falls = set_up(match.scenario), []
    for event in events:
        if isinstance(event, e.Wrecked) or (
            isinstance(event, e.Fell) and not state.characters[event.unit].is_down
        ):
            unit = state.piece(event.unit)
            at = state.unit_of(unit).position
            # Each game has a road of its own, so there a place is told along the road and across it.
            place = place_on_the_road(match.scenario.centre_line, at) if match.scenario.laid else at
            falls.append((unit.side, place))
        state = apply(state, event)
    return falls
