"""What attacks, and the handling of weapons, do to the state."""

from msgspec.structs import replace

from game.board.geometry import Point
from game.engine import events as e
from game.engine.apply.handlers import applies
from game.engine.apply.updates import (
    ADVANTAGES_SPENT,
    AIM_LOST,
    alarmed,
    character,
    facing,
    gun,
    gun_in_use,
    zone_lifted,
)
from game.engine.core.state import State
from game.rules.actions import recharged_at
from game.rules.fixtures import Loose, Zone
from game.rules.units import Gun


@applies(e.Aimed)
def apply_aimed(event: e.Aimed, state: State) -> State:
    aim = {"aim": event.bonus, "aim_target": event.target, "steadied": True}
    return character(state, event.unit, heading=facing(state, event.unit, event.target), **aim)


@applies(e.EdgeGained)
def apply_edge_gained(event: e.EdgeGained, state: State) -> State:
    return character(state, event.unit, edge=True)


@applies(e.Shot)
def apply_shot(event: e.Shot, state: State) -> State:
    return _fired(alarmed(state, event.target, "shot at"), event.unit, event.target, event.rounds)


@applies(e.Suppressed)
def apply_suppressed(event: e.Suppressed, state: State) -> State:
    weapon = gun_in_use(state, event.unit).weapon
    zone = Zone(event.unit, weapon, event.zone, event.rounds, event.save, event.through)
    return _fired(replace(state, zones=(*state.zones, zone)), event.unit, event.zone.centre, event.rounds)


@applies(e.EnteredZone)
def apply_entered_zone(event: e.EnteredZone, state: State) -> State:
    return replace(state, zones_tested=(*state.zones_tested, (event.unit, event.shooter)))


@applies(e.DoorShot)
def apply_door_shot(event: e.DoorShot, state: State) -> State:
    door = state.doors[event.door]
    state = replace(state, doors={**state.doors, door.id: replace(door, damage=door.damage + event.damage)})
    return _fired(state, event.unit, door.shape.centre, 1)


@applies(e.SceneryShot)
def apply_scenery_shot(event: e.SceneryShot, state: State) -> State:
    return _fired(state, event.unit, event.at, 1)


@applies(e.Thrown)
def apply_thrown(event: e.Thrown, state: State) -> State:
    grenades = list(state.characters[event.unit].grenades)
    grenades.remove(event.grenade)
    heading = facing(state, event.unit, event.at)
    return character(
        state, event.unit, grenades=tuple(grenades), heading=heading, **AIM_LOST, **ADVANTAGES_SPENT
    )


@applies(e.Exploded)
def apply_exploded(event: e.Exploded, state: State) -> State:
    return replace(state, gunfire=(*state.gunfire, event.at))


@applies(e.Fumbled)
def apply_fumbled(event: e.Fumbled, state: State) -> State:
    return gun(state, event.unit, jammed=event.result == "jam")


@applies(e.Reloaded)
def apply_reloaded(event: e.Reloaded, state: State) -> State:
    if not event.done:
        return gun(state, event.unit, reloading=event.actions)
    if state.is_firefight:  # it took the whole round
        state = replace(state, counts={**state.counts, event.unit: ()})
    return gun(state, event.unit, reloading=0, rounds=gun_in_use(state, event.unit).weapon.magazine)


@applies(e.GunReadied)
def apply_gun_readied(event: e.GunReadied, state: State) -> State:
    return gun(state, event.unit, jammed=False)


@applies(e.Rigged)
def apply_rigged(event: e.Rigged, state: State) -> State:
    return gun(state, event.unit, rigged_through=event.through)


@applies(e.RigFailed)
def apply_rig_failed(event: e.RigFailed, state: State) -> State:
    return gun(state, event.unit, rigged_through=0)


@applies(e.GunChanged)
def apply_gun_changed(event: e.GunChanged, state: State) -> State:
    spares = list(state.characters[event.unit].spare_guns)
    return _in_hand(state, event.unit, spares.pop(event.spare), spares)


@applies(e.Dropped)
def apply_dropped(event: e.Dropped, state: State) -> State:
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


@applies(e.PickedUp)
def apply_picked_up(event: e.PickedUp, state: State) -> State:
    weapon = state.loose[event.item].weapon
    state = replace(state, loose={key: each for key, each in state.loose.items() if key != event.item})
    if isinstance(weapon, Gun):
        return _in_hand(state, event.unit, weapon, list(state.characters[event.unit].spare_guns))
    return character(state, event.unit, melee_weapon=weapon)


@applies(e.Attacked, e.StruckBack)
def apply_attacked_or_struck_back(event: e.Attacked | e.StruckBack, state: State) -> State:
    one = state.characters[event.unit]
    if isinstance(event, e.StruckBack) and event.extra:
        state = character(state, one.id, extra_at=state.clock, extra_actions=one.extra_actions - 1)
    state, heading = alarmed(state, event.target, "attacked"), facing(state, one.id, event.target)
    return zone_lifted(character(state, one.id, heading=heading, fought=True, fought_at=state.clock), one.id)


@applies(e.Contested)
def apply_contested(event: e.Contested, state: State) -> State:
    return character(state, event.unit, **ADVANTAGES_SPENT) if event.purpose == "fight" else state


def _fired(state: State, key: str, at: str | Point, rounds: int) -> State:
    if rounds:
        used = gun_in_use(state, key)
        state = gun(state, key, rounds=used.rounds - rounds, ready_at=recharged_at(used, state.clock))
        state = replace(state, gunfire=(*state.gunfire, state.unit_of(state.characters[key]).position))
    return character(
        state, key, heading=facing(state, key, at), steadied=False, **AIM_LOST, **ADVANTAGES_SPENT
    )


def _in_hand(state: State, key: str, taken: Gun, spares: list[Gun]) -> State:
    """The gun that was in hand is slung."""
    slung = tuple(filter(None, (*spares, state.characters[key].gun)))
    return character(state, key, gun=taken, spare_guns=slung, steadied=False, **AIM_LOST)
