"""Damage to vehicles: criticals, wrecks, and what becomes of those aboard."""

from msgspec.structs import replace

from game.board.geometry import MM, from_metres, offset
from game.board.shapes import Shape
from game.engine import events as e
from game.engine.combat.flushing import turn_over
from game.engine.combat.line_of_sight import blast_line, hit_on
from game.engine.combat.wounds import free_spot, land_rounds, roll_location, strike
from game.engine.core.referee import Referee
from game.engine.road.hazards import driver_hurt, face
from game.rules import control, criticals
from game.rules.armour import armour_class
from game.rules.catalogue import Facing
from game.rules.chart import MOVE
from game.rules.collisions import crash_terms
from game.rules.control import Hazard
from game.rules.damage import Hit
from game.rules.dice import parse_damage, roll_damage
from game.rules.driving import travel_heading
from game.rules.figures import Part
from game.rules.rolls import Modifier
from game.rules.units import Character, Vehicle
from game.rules.vehicles import bodywork, faults, sp_at


def after_gunfire(referee: Referee, hit: Hit, first: e.Struck) -> None:
    """Criticals and wrecks. The first round's first die is the marked one; small arms must also pierce."""
    unit, (count, sides, _) = hit.target.id, parse_damage(hit.dice)
    if referee.state.vehicles[unit].hits and (first.damage or hit.mounted or hit.explosive):
        marked = first.faces[0] if sides == 6 and not hit.point_blank else referee.dice.roll(6)
        if marked == criticals.CRITICAL_FACE:
            critical(referee, unit, hit.facing, shot=hit)
    if hit.explosive and referee.state.vehicles[unit].hits:
        face(referee, unit, [_explosion(referee, criticals.rating_of(count))])
    wreck_if_spent(referee, unit)


def batter(referee: Referee, unit: str, blows: int, rating: int, facing: Facing) -> None:
    """The blows of a collision or a roll."""
    vehicle = referee.state.vehicles[unit]
    if blows <= 0 or vehicle.wrecked:
        return
    faces = referee.dice.roll_many(blows, 6)
    strike(
        referee,
        unit,
        "crash",
        None,
        faces,
        *crash_terms(faces, rating, vehicle, facing, referee.state.figures),
    )
    if faces[0] == criticals.CRITICAL_FACE and referee.state.vehicles[unit].hits:
        critical(referee, unit, facing)
    wreck_if_spent(referee, unit)


def critical(
    referee: Referee, unit: str, facing: Facing, part: Part | None = None, shot: Hit | None = None
) -> None:
    vehicle, figures = referee.state.vehicles[unit], referee.state.figures
    rolls: tuple[int, ...] = () if part else (referee.dice.roll(6),)
    part = part or getattr(figures.parts_hit, facing)[rolls[0] - 1]
    if part in vehicle.chassis.guarded:
        roll = referee.dice.roll(6)
        referee.emit(e.GuardRolled(unit, part, roll, roll >= criticals.GUARD_SAVES_ON))
        if roll >= criticals.GUARD_SAVES_ON:
            return
    if part == "crew":
        referee.emit(e.CriticalHit(unit, facing, part, rolls, None))
        _hit_the_crew(referee, vehicle, facing, shot)
        return
    rolls += (referee.dice.roll(6),)
    result: criticals.Result | None = criticals.RESULTS[part][rolls[-1] - 1]
    mount = None
    if result in criticals.OF_A_GUN:
        mount = _one_of(referee, len(vehicle.guns))
        result = None if mount is None else result
    referee.emit(e.CriticalHit(unit, facing, part, rolls, result, mount))
    if result and result in criticals.BLOWS_UP:
        faces, _ = roll_damage(criticals.dice_of(criticals.BLOWS_UP[result]), referee.dice)
        strike(referee, unit, "explosion", None, faces, Modifier(-sp_at(vehicle, facing), "SP"))
        if referee.state.vehicles[unit].hits:
            face(referee, unit, [_explosion(referee, criticals.BLOWS_UP[result])])
    elif result in ("burst_tyre", "screen"):
        face(referee, unit, [Hazard(result.replace("_", " "), getattr(figures.safe_mph, result), True)])


def wreck_if_spent(referee: Referee, unit: str) -> None:
    if referee.state.vehicles[unit].hits == 0:
        wreck(referee, unit)


def wreck(referee: Referee, unit: str) -> None:
    """It stops where it is. A rider is thrown, any others climb out, and then it may explode."""
    vehicle = referee.state.vehicles[unit]
    if vehicle.wrecked:
        return
    roll = referee.dice.roll(6)
    referee.emit(e.Wrecked(unit, roll))
    if vehicle.kind == "bike" and vehicle.mph:
        throw_off(referee, vehicle, vehicle.crew)
    for one in referee.state.crew_of(referee.state.vehicles[unit]):
        spot = free_spot(referee.state, one, vehicle.position)
        referee.emit(e.BailedOut(one.id, spot, "climbs" if one.status == "active" else "dragged"))
    if roll == criticals.EXPLODES_ON:
        _fireball(referee, vehicle)


def throw_off(referee: Referee, vehicle: Vehicle, crew: list[str]) -> None:
    """Throw the crew clear, in case it runs on. `vehicle` is as it was before it stopped."""
    here = referee.state.vehicles[vehicle.id]
    ahead = offset(here.position, travel_heading(vehicle), MOVE)
    lane = Shape((here.position, ahead), here.chassis.width_mm * MM // 2)
    for key in (each for each in crew if each in here.crew):
        spot = free_spot(referee.state, referee.state.characters[key], here.position, [lane])
        referee.emit(e.BailedOut(key, spot, "thrown"))
        tumble(referee, key, vehicle.mph, belted=False)


def tumble(referee: Referee, key: str, mph: int, belted: bool) -> None:
    one = referee.state.characters[key]
    if one.status == "active":
        d6 = referee.dice.roll(6)
        terms = control.tumble_terms(d6, mph, belted, referee.state.figures)
        strike(referee, key, "tumble", roll_location(referee), (d6,), *terms, _padding(one))


def wear(referee: Referee, vehicle: Vehicle) -> None:
    """At upkeep: rigged parts fail, and a sick engine may stall for good."""
    for place, fault in enumerate(() if vehicle.wrecked else vehicle.faults):
        if 0 < fault.rigged_through < referee.state.clock:
            referee.emit(e.PartFailed(vehicle.id, place, fault.name))
    broken = faults(referee.state.vehicles[vehicle.id])
    sick = sum(broken.count(name) for name in criticals.MAY_STALL)
    if sick and not vehicle.wrecked and "dead_engine" not in broken:
        roll = referee.dice.roll(6)
        referee.emit(e.StallRolled(vehicle.id, roll, roll <= sick * referee.state.figures.stalls_on))


def _hit_the_crew(referee: Referee, vehicle: Vehicle, facing: Facing, shot: Hit | None) -> None:
    crew = [one for one in referee.state.crew_of(vehicle) if one.status == "active"]
    place = _one_of(referee, len(crew))
    if place is None:
        return
    one = crew[place]
    if shot:
        walls = *shot.walls, *bodywork(vehicle, facing)
        land_rounds(referee, replace(shot, target=one, walls=walls), "critical")
    else:
        faces, bonus = roll_damage(referee.state.figures.crash_injury, referee.dice)
        strike(
            referee,
            one.id,
            "critical",
            roll_location(referee),
            faces,
            Modifier(bonus, "crash"),
            _padding(one),
        )
    driver_hurt(referee, one)


def _fireball(referee: Referee, vehicle: Vehicle) -> None:
    figures, at = referee.state.figures, vehicle.position
    referee.emit(e.Exploded(vehicle.name, at, from_metres(figures.fireball_m)))
    for each in referee.state.pedestrians:
        sight = blast_line(referee.state, at, figures.fireball_m, each)
        if sight and (victim := turn_over(referee, each)):
            land_rounds(referee, hit_on(referee.state, victim, figures.fireball, sight), "blast")


def _explosion(referee: Referee, rating: int) -> Hazard:
    safe = referee.state.figures.safe_mph
    return Hazard(
        "explosion", safe.heavy_explosion if rating >= criticals.HEAVY_RATING else safe.explosion, True
    )


def _one_of(referee: Referee, count: int) -> int | None:
    """A place among so many, by a die if there is a choice."""
    if count == 0:
        return None
    return referee.dice.roll(count) - 1 if count > 1 else 0


def _padding(one: Character) -> Modifier:
    return Modifier(-armour_class(one), "armour")
