"""The facts of attacking, and of the weapons that it takes."""

from msgspec.structs import replace

from game.board.geometry import Point
from game.engine import events as e
from game.engine.apply.updates import (
    ADVANTAGES_SPENT,
    AIM_LOST,
    alarmed,
    character,
    facing,
    gun,
    gun_in_use,
    record,
    zone_lifted,
)
from game.engine.core.state import State
from game.rules.fixtures import Loose, Zone
from game.rules.units import Gun


@record.register
def _(event: e.Aimed, state: State) -> State:
    aim = {"aim": event.bonus, "aim_target": event.target, "steadied": True}
    return character(state, event.unit, heading=facing(state, event.unit, event.target), **aim)


@record.register
def _(event: e.EdgeGained, state: State) -> State:
    return character(state, event.unit, edge=True)


@record.register
def _(event: e.Shot, state: State) -> State:
    return _fired(alarmed(state, event.target, "shot at"), event.unit, event.target, event.rounds)


@record.register
def _(event: e.Suppressed, state: State) -> State:
    weapon = gun_in_use(state, event.unit).weapon
    zone = Zone(event.unit, weapon, event.zone, event.rounds, event.save, event.through)
    return _fired(replace(state, zones=(*state.zones, zone)), event.unit, event.zone.centre, event.rounds)


@record.register
def _(event: e.EnteredZone, state: State) -> State:
    return replace(state, zones_tested=(*state.zones_tested, (event.unit, event.shooter)))


@record.register
def _(event: e.DoorShot, state: State) -> State:
    door = state.doors[event.door]
    state = replace(state, doors={**state.doors, door.id: replace(door, damage=door.damage + event.damage)})
    return _fired(state, event.unit, door.shape.centre, 1)


@record.register
def _(event: e.Thrown, state: State) -> State:
    grenades = list(state.characters[event.unit].grenades)
    grenades.remove(event.grenade)
    heading = facing(state, event.unit, event.at)
    return character(
        state, event.unit, grenades=tuple(grenades), heading=heading, **AIM_LOST, **ADVANTAGES_SPENT
    )


@record.register
def _(event: e.Exploded, state: State) -> State:
    return replace(state, gunfire=(*state.gunfire, event.at))


@record.register
def _(event: e.Fumbled, state: State) -> State:
    return gun(state, event.unit, jammed=event.result == "jam")


@record.register
def _(event: e.Reloaded, state: State) -> State:
    if not event.done:
        return gun(state, event.unit, reloading=event.actions)
    if state.is_firefight:  # it took the whole round
        state = replace(state, counts={**state.counts, event.unit: ()})
    return gun(state, event.unit, reloading=0, rounds=gun_in_use(state, event.unit).weapon.magazine)


@record.register
def _(event: e.GunReadied, state: State) -> State:
    return gun(state, event.unit, jammed=False)


@record.register
def _(event: e.Rigged, state: State) -> State:
    return gun(state, event.unit, rigged_through=event.through)


@record.register
def _(event: e.RigFailed, state: State) -> State:
    return gun(state, event.unit, rigged_through=0)


@record.register
def _(event: e.GunChanged, state: State) -> State:
    spares = list(state.characters[event.unit].spare_guns)
    return _in_hand(state, event.unit, spares.pop(event.spare), spares)


@record.register
def _(event: e.Dropped, state: State) -> State:
    one = state.characters[event.unit]
    weapon = one.melee_weapon if event.melee else one.gun
    if weapon is None:
        raise KeyError(f"{one.id}'s weapon")
    state = replace(
        state, loose={**state.loose, event.item: Loose(event.item, weapon, state.unit_of(one).position)}
    )
    if event.melee:
        return character(state, one.id, melee_weapon=None)
    return zone_lifted(character(state, one.id, gun=None, steadied=False, **AIM_LOST), one.id)


@record.register
def _(event: e.PickedUp, state: State) -> State:
    weapon = state.loose[event.item].weapon
    state = replace(state, loose={key: each for key, each in state.loose.items() if key != event.item})
    if isinstance(weapon, Gun):
        return _in_hand(state, event.unit, weapon, list(state.characters[event.unit].spare_guns))
    return character(state, event.unit, melee_weapon=weapon)


@record.register
def _(event: e.Attacked | e.StruckBack, state: State) -> State:
    one = state.characters[event.unit]
    if isinstance(event, e.StruckBack) and event.extra:
        state = character(state, one.id, extra_at=state.clock, extra_actions=one.extra_actions - 1)
    state, heading = alarmed(state, event.target, "attacked"), facing(state, one.id, event.target)
    return zone_lifted(character(state, one.id, heading=heading, fought=True, fought_at=state.clock), one.id)


@record.register
def _(event: e.Contested, state: State) -> State:
    return character(state, event.unit, **ADVANTAGES_SPENT) if event.purpose == "fight" else state


def _fired(state: State, key: str, at: str | Point, rounds: int) -> State:
    if rounds:
        used = gun_in_use(state, key)
        ready_at = state.clock + used.weapon.recharge + 1 if used.weapon.recharge else 0
        state = gun(state, key, rounds=used.rounds - rounds, ready_at=ready_at)
        state = replace(state, gunfire=(*state.gunfire, state.unit_of(state.characters[key]).position))
    return character(
        state, key, heading=facing(state, key, at), steadied=False, **AIM_LOST, **ADVANTAGES_SPENT
    )


def _in_hand(state: State, key: str, taken: Gun, spares: list[Gun]) -> State:
    """The gun that was in hand is slung."""
    slung = tuple(filter(None, (*spares, state.characters[key].gun)))
    return character(state, key, gun=taken, spare_guns=slung, steadied=False, **AIM_LOST)
