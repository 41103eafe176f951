"""Who moves first and who acts first."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from msgspec import Struct

from game.board.geometry import Point, degrees_between, lead
from game.rules.units import Kind

SAME_WAY_DEGREES = 45


class Mover(Struct, frozen=True):
    """What the move order reads off a unit."""

    unit: str
    kind: Kind
    speed: int  # mph, or cm a turn
    factor: int
    skill: int  # driving, or running
    initiative: int
    position: Point
    heading: int  # of travel
    on_road: bool


class Actor(Struct, frozen=True):
    """What the action order reads off a character."""

    unit: str
    initiative: int
    combat_sense: int
    action_die: int
    reflexes: int = 0  # where they break ties

    @property
    def tie_breaks(self) -> tuple[int, int, int]:
        return self.combat_sense, self.reflexes, self.action_die


def move_order(deployed: Sequence[Mover]) -> list[Mover]:
    """Sort movers that are given in order of deployment, which settles the last ties."""
    order: list[Mover] = []
    for _, group in groupby(sorted(deployed, key=_pace), key=_pace):
        tied = list(group)
        if len(tied) == 1:
            order += tied
        elif tied[0].kind == "pedestrian":
            order += sorted(tied, key=lambda mover: (-mover.skill, -mover.initiative))
        else:
            order += _front_first(tied)
    return order


def why_moves_before(first: Mover, second: Mover) -> str:
    """Of two that follow each other in the move order."""
    if first.factor != second.factor:
        return f"speed factor {first.factor} against {second.factor}"
    if first.kind != "pedestrian":
        if second.kind == "pedestrian":
            return "vehicles go before pedestrians"
        if first.speed != second.speed:
            return f"{first.speed} mph against {second.speed}"
        if in_front(first, second):
            return "it is in front"
        if first.skill > second.skill:
            return "that one waits for a vehicle in front of it"
    if first.skill != second.skill:
        which = "higher running" if first.kind == "pedestrian" else "lower driving"
        return f"{which} skill, {first.skill} against {second.skill}"
    return "higher initiative" if first.initiative > second.initiative else "it was deployed first"


def why_acts_before(first: Actor, second: Actor) -> str:
    if first.initiative != second.initiative:
        return f"initiative {first.initiative} against {second.initiative}"
    if first.combat_sense != second.combat_sense:
        return "Combat Sense breaks the tie"
    if first.reflexes != second.reflexes:
        return "Reflexes break the tie"
    return (
        "the larger Action die breaks the tie" if first.action_die > second.action_die else "it won the tie"
    )


def _pace(mover: Mover) -> tuple[int, bool, int]:
    """Higher speed factor; then vehicles before pedestrians; then, among vehicles, higher mph."""
    on_foot = mover.kind == "pedestrian"
    return -mover.factor, on_foot, 0 if on_foot else -mover.speed


def in_front(a: Mover, b: Mover) -> bool:
    """Whether `a` leads `b` along the mean of their headings, where that can be told at all."""
    if not (a.on_road and b.on_road) or degrees_between(a.heading, b.heading) > SAME_WAY_DEGREES:
        return False
    return lead(a.position, b.position, a.heading) + lead(a.position, b.position, b.heading) > 0


def _front_first(waiting: list[Mover]) -> Iterator[Mover]:
    behind = {mover.unit: {other.unit for other in waiting if in_front(other, mover)} for mover in waiting}
    while waiting:
        leaders = [mover for mover in waiting if not behind[mover.unit]]
        # In a ring nobody leads.
        first = min(leaders or waiting, key=lambda mover: (mover.skill, -mover.initiative))
        waiting = [mover for mover in waiting if mover is not first]
        for mover in waiting:
            behind[mover.unit].discard(first.unit)
        yield first


def action_order(actors: Sequence[Actor], roll_off: Callable[[str], int]) -> list[str]:
    """High initiative first; ties go to each actor's `tie_breaks`, and then to a roll-off."""
    ranks = {actor.unit: (actor.initiative, *actor.tie_breaks) for actor in actors}
    return _highest_first(ranks, roll_off)


def _highest_first(ranks: Mapping[str, tuple[int, ...]], roll_off: Callable[[str], int]) -> list[str]:
    order: list[str] = []
    for _, group in groupby(sorted(ranks, key=ranks.__getitem__, reverse=True), key=ranks.__getitem__):
        tied = list(group)
        order += _highest_first({unit: (roll_off(unit),) for unit in tied}, roll_off) if tied[1:] else tied
    return order
