"""A hit, from where it lands to what it leaves: wounds, saves, stun and wrecks."""

from collections.abc import Sequence

from game.board.geometry import CM, Point
from game.board.paths import Footing
from game.board.shapes import Shape, circle
from game.engine.events import BailedOut, Cause, Damaged, Fell, Severed, Struck, Stunned, Wounded, Wrecked
from game.engine.referee import Referee
from game.engine.state import State
from game.rules import wounds
from game.rules.armour import LOCATIONS
from game.rules.catalogue import Location
from game.rules.characters import attribute_roll
from game.rules.pieces import Character
from game.rules.rolls import Modifier

_NEARBY = 8 * CM


def roll_location(referee: Referee) -> tuple[int, Location]:
    face = referee.dice.roll(len(LOCATIONS))
    return face, LOCATIONS[face - 1]


def strike(
    referee: Referee,
    unit: str,
    cause: Cause,
    where: tuple[int, Location] | None,
    faces: tuple[int, ...],
    *modifiers: Modifier,
) -> None:
    """Add up a hit and deal it: to a character at a location, or, with none, to a vehicle."""
    listed = tuple(modifier for modifier in modifiers if modifier.value)
    damage = max(0, sum(faces) + sum(modifier.value for modifier in listed))
    face, location = where or (None, None)
    referee.note(Struck(unit, cause, location, face, faces, listed, damage))
    if damage and location:
        _wound(referee, referee.state.characters[unit], damage, location)
    elif damage:
        _damage_vehicle(referee, unit, damage)


def death_save(referee: Referee, unit: str) -> bool:
    roll = attribute_roll(referee.state.characters[unit], "ego", "nerve", referee.state.figures)
    if referee.test(unit, "death_save", roll, wounds.SAVE):
        return True
    referee.note(Fell(unit, "dead", "failed_save"))
    return False


def free_spot(state: State, character: Character, near: Point, avoiding: Sequence[Shape] = ()) -> Point:
    """The nearest place to stand; across a wall only if there is none close by on this side."""
    base, others = circle(near, character.sheet.radius), state.bases_but(character)
    spot = Footing(state.board, base, _NEARBY, others).nearest_free_spot(avoiding)
    if spot is None:
        anywhere = Footing(state.board, base, sum(state.board.size), others)
        spot = anywhere.nearest_free_spot(avoiding, through_walls=True)
    return spot or near


def _wound(referee: Referee, before: Character, damage: int, location: Location) -> None:
    unit, figures = before.id, referee.state.figures
    referee.note(Wounded(unit, damage, location))
    after = referee.state.characters[unit]
    severed = wounds.severs(location, damage) and location not in before.severed
    if severed:
        referee.note(Severed(unit, location))
    if wounds.kills_outright(location, damage):
        referee.note(Fell(unit, "dead", "head"))
    elif after.hits == 0 and not referee.state.scenario.knockouts:
        referee.note(Fell(unit, "dead", "no_hits"))
    elif severed and not death_save(referee, unit):
        return
    elif after.hits == 0 or after.damage >= wounds.MORTAL:
        referee.note(Fell(unit, "dying", "mortal_wound" if after.hits else "no_hits"))
    elif damage >= figures.stun_damage:
        nerve = attribute_roll(before, "ego", "nerve", figures)  # at the penalties held before the attack
        if not referee.test(unit, "stun", nerve, wounds.SAVE):
            referee.note(Stunned(unit, wounds.last_stunned_phase(after, referee.state.clock)))


def _damage_vehicle(referee: Referee, unit: str, damage: int) -> None:
    referee.note(Damaged(unit, damage))
    vehicle = referee.state.vehicles[unit]
    if vehicle.hits == 0 and not vehicle.wrecked:
        referee.note(Wrecked(unit))
        driver = referee.state.driver_of(vehicle)
        if driver.status == "active":
            referee.note(BailedOut(driver.id, free_spot(referee.state, driver, vehicle.position)))
