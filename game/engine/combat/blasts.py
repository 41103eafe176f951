"""What explodes: where a miss comes down, whom the blast reaches, and what it does to them."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import product

from msgspec.structs import replace

from game.board.geometry import MM, Point, from_metres, offset, steps_along
from game.board.shapes import circle, crosses
from game.board.sight import Sight
from game.board.terrain import Blast, Board, Obstacle
from game.engine.combat.breaking import Harm, harm_in_a_blast, outcome_of
from game.engine.combat.flushing import turn_over
from game.engine.combat.hits import resolve_hit
from game.engine.combat.line_of_sight import blast_line, hit_on
from game.engine.combat.wounds import stun_test
from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.engine.events import Blinded, Breaker, Broke, Deviated, Exploded, SetAlight, SmokeLaid
from game.rules.catalogue import Firearm, Grenade
from game.rules.chart import PHASES
from game.rules.odds import Landing, Odds, odds_of
from game.rules.rolls import Modifier
from game.rules.units import Character, Unit, Vehicle
from game.rules.vehicles import facing_toward

_HOURS, _MOST_METRES = 12, 10
_BOUNCE = 4 * MM


def warhead(weapon: Firearm) -> Grenade:
    return Grenade(weapon.name, "blast", weapon.blast_m, weapon.range_m or 1, weapon.grade, weapon.damage)


def caught(state: State, grenade: Grenade, at: Point) -> list[tuple[Unit, Sight]]:
    return [(unit, sight) for unit in state.units if (sight := reaches(state, grenade, at, unit))]


def reaches(state: State, grenade: Grenade, at: Point, unit: Unit) -> Sight | None:
    """The line by which a blast reaches a unit. Walls lessen damage, and stop other effects."""
    if (
        grenade.effect == "smoke"
        or (unit.kind == "car" and not grenade.damage)
        or not state.can_be_hurt(unit)
    ):
        return None
    if not (grenade.damage or state.in_action(unit)):
        return None
    sight = blast_line(state, at, grenade.radius_m, unit)
    return sight if sight and (grenade.damage or not sight.walls) else None


def blast_odds(state: State, grenade: Grenade, unit: Unit, landings: Mapping[Point, Fraction]) -> Odds:
    """A unit's odds over all the places where it may come down. `hit` is the chance of being caught."""
    ways: dict[object, tuple[Sight, Fraction]] = {}  # by the cover and the armour passed through
    for at, chance in landings.items():
        if sight := reaches(state, grenade, at, unit):
            facing = facing_toward(unit, at) if isinstance(unit, Vehicle) else None
            cover = sight.walls, sight.low_cover, facing
            ways[cover] = sight, chance + (ways[cover][1] if cover in ways else 0)
    odds = Odds()
    for sight, chance in ways.values():
        if grenade.damage:
            hit = hit_on(state, unit, grenade.damage, sight)
            odds += odds_of(
                hit, [Landing(chance)], state.scenario.knockouts, state.figures, state.able_crew(unit)
            )
        else:
            odds += Odds(hit=chance)
    return odds


def misses(board: Board, at: Point, chance: Fraction) -> dict[Point, Fraction]:
    """Where a miss of that chance may come down."""
    ends = Counter(
        _comes_down(board, at, hour, metres)
        for hour, metres in product(range(1, _HOURS + 1), range(1, _MOST_METRES + 1))
    )
    return {end: chance * ways / ends.total() for end, ways in ends.items()}


def deviate(referee: Referee, at: Point) -> Point:
    hour, metres = referee.dice.roll(_HOURS), referee.dice.roll(_MOST_METRES)
    end = _comes_down(referee.state.board, at, hour, metres)
    referee.emit(Deviated(end, hour, metres))
    return end


def _comes_down(board: Board, at: Point, hour: int, metres: int) -> Point:
    """Where a miss lands. It stops short of a wall or the table's edge, and may fall off a roof."""
    for step in steps_along(at, offset(at, 2 * (hour - 3), from_metres(metres)), _BOUNCE):
        on_roof = board.roof_under(at) is not None
        near = (
            each for each in board.obstacles_in(circle(at, 2 * _BOUNCE).bounds) if each.on_roof == on_roof
        )
        if not board.holds(circle(step, 1)) or any(
            each.height == "full" and crosses(each.shape, at, step) for each in near
        ):
            break
        at = step
    return at


def explode(referee: Referee, grenade: Grenade, at: Point, spared: str | None = None) -> None:
    """Explode, with all that this sets off. `spared` has already taken the round itself."""
    _go_off(referee, grenade, at, spared)
    if grenade.damage:
        harm_scenery(referee, harm_in_a_blast(referee.state, grenade.damage, at, grenade.radius_m), "blast")


def harm_scenery(referee: Referee, harms: Iterable[Harm], cause: Breaker) -> None:
    """Damage or break some scenery. What explodes does so in turn, and may set off more."""
    waiting = deque((harm, cause) for harm in harms)
    while waiting:
        harm, cause = waiting.popleft()
        event = outcome_of(referee.state, harm, cause)
        if event:
            referee.emit(event)
        if isinstance(event, Broke) and event.obstacle.blast:
            waiting += ((each, "blast") for each in _blow_up(referee, event.obstacle))


def set_off(referee: Referee, obstacle: Obstacle) -> None:
    """Explode a barrel or the like that has just been broken."""
    harm_scenery(referee, _blow_up(referee, obstacle), "blast")


def as_a_grenade(name: str, blast: Blast) -> Grenade:
    return Grenade(name, "blast", blast.radius_m, range_m=1, damage=blast.damage)


def _blow_up(referee: Referee, obstacle: Obstacle) -> list[Harm]:
    """Returns the harm that is still to be done to other scenery."""
    blast, at = obstacle.blast, obstacle.shape.centre
    assert blast
    _go_off(referee, as_a_grenade(obstacle.name or "Fuel", blast), at)
    return list(harm_in_a_blast(referee.state, blast.damage, at, blast.radius_m))


def _go_off(referee: Referee, grenade: Grenade, at: Point, spared: str | None = None) -> None:
    radius, lasts = from_metres(grenade.radius_m), referee.state.clock + PHASES * grenade.turns
    victims = [(unit, sight) for unit, sight in caught(referee.state, grenade, at) if unit.id != spared]
    referee.emit(Exploded(grenade.name, at, radius))
    if grenade.effect == "smoke":
        referee.emit(SmokeLaid(circle(at, radius), lasts))
    for each, sight in victims:
        unit = turn_over(referee, each)
        if unit is None or not referee.state.can_be_hurt(unit):  # a wreck's fireball may have got there first
            continue
        if grenade.damage:
            _burn_or_blast(referee, grenade, unit, sight)
        elif grenade.effect == "stun":
            stun_test(referee, referee.state.character_of(unit), Modifier(grenade.save, grenade.name))
        else:
            referee.emit(Blinded(referee.state.character_of(unit).id, lasts))


def _burn_or_blast(referee: Referee, grenade: Grenade, unit: Unit, sight: Sight) -> None:
    assert grenade.damage
    hit = hit_on(referee.state, unit, grenade.damage, sight)
    resolve_hit(referee, replace(hit, explosive=grenade.effect == "blast"), "blast")
    catches = grenade.effect == "fire" and grenade.turns > 1 and not sight.walls
    if catches and isinstance(unit, Character) and referee.state.characters[unit.id].status == "active":
        referee.emit(SetAlight(unit.id, (grenade.damage,) * (grenade.turns - 1)))
