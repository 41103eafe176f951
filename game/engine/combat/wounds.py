"""An attack, from where it lands to what it leaves of a person: wounds, saves and stun."""

from collections import Counter
from collections.abc import Sequence

from game.board.geometry import CM, Point
from game.board.paths import Footing
from game.board.shapes import Shape, circle
from game.engine import events as e
from game.engine.core.referee import Referee
from game.engine.core.state import State
from game.rules import wounds
from game.rules.armour import LOCATIONS
from game.rules.catalogue import Location
from game.rules.characters import attribute_roll
from game.rules.damage import Hit
from game.rules.dice import roll_damage
from game.rules.rolls import Modifier
from game.rules.units import Character, Vehicle

Where = tuple[int | None, Location]  # the d10, unless the shot was called

_NEARBY = 8 * CM


def roll_location(referee: Referee) -> Where:
    face = referee.dice.roll(len(LOCATIONS))
    return face, LOCATIONS[face - 1]


def strike(
    referee: Referee, unit: str, cause: e.Cause, where: Where | None, faces: tuple[int, ...], *terms: Modifier
) -> None:
    """An attack of one blow: to a character at a location, or, with none, to a vehicle."""
    before = referee.state.piece(unit)
    damage = _land(referee, unit, cause, where, faces, terms)
    _after_the_attack(referee, before, Counter({where and where[1]: damage}))


def land_rounds(referee: Referee, hit: Hit, cause: e.Cause, rounds: int = 1, margin: int = 0) -> None:
    """Land an attack of one or more rounds. Only the first adds the margin."""
    before = referee.state.piece(hit.target.id)
    dealt: Counter[Location | None] = Counter()
    for number in range(rounds):
        faces, bonus = roll_damage(hit.dice, referee.dice, at_most=hit.point_blank)
        where: Where | None = None
        if isinstance(before, Character):
            where = (None, hit.called) if hit.called else roll_location(referee)
        location = where and where[1]
        terms = Modifier(bonus, "weapon"), Modifier(0 if number else margin, "margin"), *hit.stops(location)
        dealt[location] += _land(referee, before.id, cause, where, faces, terms)
    _after_the_attack(referee, before, dealt)


def death_save(referee: Referee, unit: str) -> bool:
    roll = attribute_roll(referee.state.characters[unit], "ego", "nerve", referee.state.figures)
    if referee.test(unit, "death_save", roll, wounds.SAVE):
        return True
    _fall(referee, e.Fell(unit, "dead", "failed_save"))
    return False


def stun_test(referee: Referee, before: Character, *modifiers: Modifier) -> None:
    """The test against being stunned, at the penalties held `before` the attack."""
    state = referee.state
    nerve = attribute_roll(before, "ego", "nerve", state.figures).plus(*modifiers)
    if referee.test(before.id, "stun", nerve, wounds.SAVE):
        return
    if state.is_firefight:
        referee.emit(e.Stunned(before.id, state.clock + state.figures.round_phases))
    else:
        referee.emit(
            e.Stunned(before.id, wounds.last_stunned_phase(state.characters[before.id], state.clock))
        )


def dropping(state: State, character: Character, melee: bool = False) -> e.Dropped:
    weapon = character.melee_weapon if melee else character.gun
    assert weapon
    keys = (f"weapon-{number}" for number in range(1, len(state.loose) + 2))
    return e.Dropped(character.id, next(key for key in keys if key not in state.loose), weapon.name, melee)


def free_spot(state: State, character: Character, near: Point, avoiding: Sequence[Shape] = ()) -> Point:
    """The nearest place to stand; across a wall only if there is none close by on this side."""
    base, others = circle(near, character.sheet.radius), state.bases_but(character)
    on_roof = state.board.roof_under(near) is not None
    spot = Footing(state.board, base, _NEARBY, others, on_roof).nearest_free_spot(avoiding)
    if spot is None:
        anywhere = Footing(state.board, base, sum(state.board.size), others)
        spot = anywhere.nearest_free_spot(avoiding, through_walls=True)
    return spot or near


def _land(
    referee: Referee,
    unit: str,
    cause: e.Cause,
    where: Where | None,
    faces: tuple[int, ...],
    terms: Sequence[Modifier],
) -> int:
    listed = tuple(modifier for modifier in terms if modifier.value)
    damage = max(0, sum(faces) + sum(modifier.value for modifier in listed))
    face, location = where or (None, None)
    referee.emit(e.Struck(unit, cause, location, face, faces, listed, damage))
    if damage:
        referee.emit(e.Wounded(unit, damage, location) if location else e.Damaged(unit, damage))
    return damage


def _after_the_attack(referee: Referee, before: Character | Vehicle, dealt: Counter[Location | None]) -> None:
    """Sever, fell or stun, by what the whole attack dealt and not by each round of it."""
    if not dealt.total() or isinstance(before, Vehicle):
        return
    unit, after = before.id, referee.state.characters[before.id]
    places = [(location, damage) for location, damage in dealt.items() if location]
    severed = [limb for limb, damage in places if wounds.severs(limb, damage) and limb not in before.severed]
    for limb in severed:
        referee.emit(e.Severed(unit, limb))
    if any(wounds.kills_outright(*place) for place in places):
        _fall(referee, e.Fell(unit, "dead", "head"))
    elif after.hits == 0 and not referee.state.scenario.knockouts:
        _fall(referee, e.Fell(unit, "dead", "no_hits"))
    elif severed and not death_save(referee, unit):
        return
    elif wounds.is_out(after):
        _fall(referee, e.Fell(unit, "dying", "mortal_wound" if after.hits else "no_hits"))
    elif dealt.total() >= referee.state.figures.stun_damage:
        stun_test(referee, before)


def _fall(referee: Referee, fell: e.Fell) -> None:
    referee.emit(fell)
    fallen = referee.state.characters[fell.unit]
    for melee, weapon in ((False, fallen.gun), (True, fallen.melee_weapon)):
        if weapon and not fallen.aboard:
            referee.emit(dropping(referee.state, fallen, melee))
