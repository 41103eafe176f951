"""What would give way, and what would explode."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from game.board.geometry import Point, centimetres, from_metres
from game.board.terrain import Obstacle
from game.engine.queries import (
    DemolitionPlan,
    Harm,
    ShotSolution,
    State,
    as_a_grenade,
    caught,
    harm_in_a_blast,
    is_breakable,
    warhead,
)
from game.rules.breaking import is_a_target
from game.rules.catalogue import Grenade
from game.rules.firing import damage_at
from game.rules.units import Unit
from game.text import spoken
from game.ui.kit import theme
from game.ui.kit.canvas import Tip
from game.ui.tips.odds import odds_colour, percent, roll_rows

_MOST_NAMED = 3


@dataclass(frozen=True)
class Havoc:
    """What some harm would break, with all that this sets off. No die is rolled for any of it."""

    broken: tuple[Obstacle, ...]
    caught: tuple[Unit, ...]  # in the blasts of what explodes

    @property
    def exploding(self) -> list[Obstacle]:
        return [each for each in self.broken if each.blast]


def havoc_of(state: State, harms: Iterable[Harm]) -> Havoc:
    waiting, taken = deque(harms), Counter[Obstacle]()
    broken: dict[Obstacle, None] = {}
    units: dict[str, Unit] = {}
    while waiting:
        harm = waiting.popleft()
        obstacle, blast = harm.obstacle, harm.obstacle.blast
        taken[obstacle] += harm.damage
        if obstacle in broken or taken[obstacle] < obstacle.hits:
            continue
        broken[obstacle] = None
        if blast:
            at = obstacle.shape.centre
            waiting += harm_in_a_blast(state, blast.damage, at, blast.radius_m)
            units |= {unit.id: unit for unit, _ in caught(state, as_a_grenade("", blast), at)}
    return Havoc(tuple(broken), tuple(units.values()))


def breaking(obstacle: Obstacle) -> Harm:
    return Harm(obstacle, obstacle.hits, obstacle.shape.centre, 0)


def harm_by_a_blast(state: State, grenade: Grenade, at: Point) -> list[Harm]:
    return list(harm_in_a_blast(state, grenade.damage, at, grenade.radius_m)) if grenade.damage else []


def havoc_of_a_hit(shot: ShotSolution) -> Havoc:
    harms = shot.harm_on_the_way()
    if shot.weapon.blast_m:
        harms += harm_by_a_blast(shot.state, warhead(shot.weapon), shot.carrier.position)
    return havoc_of(shot.state, harms)


def havoc_of_demolition(state: State, plan: DemolitionPlan) -> Havoc:
    """If the shot breaks what it is aimed at."""
    by_its_blast = harm_by_a_blast(state, warhead(plan.weapon), plan.at) if plan.weapon.blast_m else []
    return havoc_of(state, [breaking(plan.obstacle), *by_its_blast])


def name_of(state: State, obstacle: Obstacle) -> str:
    return obstacle.name or state.material(obstacle).name


def havoc_rows(state: State, havoc: Havoc, known: Iterable[Obstacle] = ()) -> Iterator[tuple[str, str]]:
    """`known` is what the tip has told of already."""
    told = set(known)
    others = [each for each in havoc.broken if each not in told]
    if names := [name_of(state, each) for each in others if not each.blast]:
        yield "Knocks down", _listed(sorted(set(names)))
    if names := [name_of(state, each) for each in others if each.blast]:
        yield "Sets off", _listed(names)
    if havoc.exploding:
        yield "Exploding fuel catches", _listed(unit.name for unit in havoc.caught) or "nobody"


def demolition_tip(state: State, plan: DemolitionPlan) -> Tip:
    obstacle, rows = plan.obstacle, roll_rows(plan.roll, "Action die")
    rows.append((f"Needs, {spoken(plan.band)}", str(plan.needed)))
    rows.append(("Damage", damage_at(plan.weapon, plan.band)))
    rows.append((f"Less {state.material(obstacle).name}", str(plan.points)))
    rows += [("Hits left", str(obstacle.hits))] if obstacle.hits > 1 else []
    rows.append((_fate(obstacle), percent(plan.chance_to_break)))
    rows += havoc_rows(state, havoc_of_demolition(state, plan), [obstacle])
    note = _blast_words(obstacle) + (" Damage adds up from shot to shot." if obstacle.hits > 1 else "")
    if plan.weapon.blast_m:
        note += " The round's own blast comes on top, and a miss scatters."
    title = f"{percent(plan.chance)}  Fire at {name_of(state, obstacle)}"
    return Tip(title, rows, note.strip(), odds_colour(plan.chance))


def target_tip(state: State, obstacle: Obstacle) -> Tip:
    """For scenery that explodes or has a name, when it is only pointed at."""
    material = state.material(obstacle)
    rows = [(f"Cover, {material.name}", str(material.points))]
    if not is_breakable(state, obstacle):
        return Tip(name_of(state, obstacle), rows, "Gunfire does not break it.")
    rows.append(("Hits left", str(obstacle.hits)))
    colour = theme.BAD if obstacle.blast else theme.TEXT
    return Tip(
        name_of(state, obstacle), rows, f"Any gun can harm it. {_blast_words(obstacle)}".strip(), colour
    )


def _fate(obstacle: Obstacle) -> str:
    if obstacle.blast:
        return "Blows it up"
    return "Destroys it" if is_a_target(obstacle) else "Opens a gap"


def _blast_words(obstacle: Obstacle) -> str:
    if obstacle.blast is None:
        return ""
    reach = centimetres(from_metres(obstacle.blast.radius_m))
    return f"It explodes for {obstacle.blast.damage} to all within {reach}."


def _listed(names: Iterable[str]) -> str:
    counts = Counter(names)
    words = [
        name if count == 1 else f"{name} \N{MULTIPLICATION SIGN}{count}" for name, count in counts.items()
    ]
    more = [f"{len(words) - _MOST_NAMED} more"] if words[_MOST_NAMED:] else []
    return ", ".join([*words[:_MOST_NAMED], *more])
