"""What events do to vehicles: their speed, their control, their crews and their damage."""

from typing import cast

from msgspec.structs import replace

from game.board.geometry import DEGREES_PER_HEADING, HEADINGS
from game.engine import events as e
from game.engine.apply.handlers import applies
from game.engine.apply.updates import AIM_LOST, character, mounted_gun, on_route, vehicle, zone_lifted
from game.engine.core.state import State
from game.rules.control import BRAKING, COSTS_THE_ACTION
from game.rules.criticals import BLOWS_UP
from game.rules.driving import travel_heading
from game.rules.fixtures import FOR_GOOD, Cloud, Patch
from game.rules.units import Fault, FaultName
from game.rules.vehicles import mounts_of


@applies(e.MovedOff)
def apply_moved_off(event: e.MovedOff, state: State) -> State:
    state = vehicle(state, event.unit, mph=event.mph, reversing=event.reverse)
    return replace(state, moving_off=(*state.moving_off, event.unit))


@applies(e.SpeedChanged)
def apply_speed_changed(event: e.SpeedChanged, state: State) -> State:
    one = state.vehicles[event.unit]
    braked = one.braked
    if event.reason in BRAKING:
        braked += max(0, one.mph - event.mph)
    state = vehicle(state, one.id, mph=event.mph, reversing=False, braked=braked)
    if event.reason not in ("driver", "coasting", "smash"):
        state = on_route(state, one.id)
    if event.reason in COSTS_THE_ACTION and one.driver:
        state = character(state, one.driver, normal_at=state.clock, dual_at=0)
    return state if event.mph else _control(state, one.id, lost=False)


@applies(e.ControlLost, e.ControlRegained)
def apply_control_lost_or_control_regained(event: e.ControlLost | e.ControlRegained, state: State) -> State:
    return _control(state, event.unit, lost=isinstance(event, e.ControlLost))


@applies(e.Skidded, e.Shoved, may_decide=True)
def apply_skidded_or_shoved(event: e.Skidded | e.Shoved, state: State) -> State:
    return on_route(vehicle(state, event.unit, position=event.to), event.unit)


@applies(e.Deflected, may_decide=True)
def apply_deflected(event: e.Deflected, state: State) -> State:
    return on_route(vehicle(state, event.unit, heading=event.heading), event.unit)


@applies(e.Spun, may_decide=True)
def apply_spun(event: e.Spun, state: State) -> State:
    one = state.vehicles[event.unit]
    heading = (one.heading + event.degrees // DEGREES_PER_HEADING) % HEADINGS
    return vehicle(state, one.id, heading=heading, sliding=travel_heading(one))


@applies(e.LeftTheTable, may_decide=True)
def apply_left_the_table(event: e.LeftTheTable, state: State) -> State:
    for one in state.crew_of(state.vehicles[event.unit]):
        state = character(state, one.id, status="gone") if one.status == "active" else state
    return _control(vehicle(state, event.unit, gone=True, mph=0), event.unit, lost=False)


@applies(e.Laid)
def apply_laid(event: e.Laid, state: State) -> State:
    carrier = state.vehicles[state.characters[event.unit].aboard or ""]
    state = vehicle(state, carrier.id, laid=(*carrier.laid, event.passive))
    if event.passive == "smoke":
        return replace(state, clouds=(*state.clouds, Cloud(event.shape, FOR_GOOD)))
    return replace(state, patches=(*state.patches, Patch(event.passive, event.shape)))


@applies(e.PatchCleared)
def apply_patch_cleared(event: e.PatchCleared, state: State) -> State:
    patches = list(state.patches)
    patches.remove(event.patch)
    return replace(state, patches=tuple(patches))


@applies(e.Manned)
def apply_manned(event: e.Manned, state: State) -> State:
    if event.mount not in (
        None,
        *mounts_of(state.vehicles[state.characters[event.unit].aboard or ""], event.unit),
    ):
        raise KeyError(f"{event.unit}'s mount {event.mount}")
    return zone_lifted(
        character(state, event.unit, mount=event.mount, steadied=False, **AIM_LOST), event.unit
    )


@applies(e.Seated, may_decide=True)
def apply_seated(event: e.Seated, state: State) -> State:
    seats = list(state.vehicles[event.vehicle].seats)
    if event.unit in seats:
        seats[seats.index(event.unit)] = seats[event.seat]
    moved = [key for key in (event.unit, seats[event.seat]) if key]
    seats[event.seat] = event.unit
    state = vehicle(
        state, event.vehicle, seats=tuple(seats), lane=None, side=state.characters[event.unit].side
    )
    for key in moved:
        mount = next(iter(mounts_of(state.vehicles[event.vehicle], key)), None)
        state = character(
            state, key, aboard=event.vehicle, mount=mount, prone=False, frozen=False, **AIM_LOST
        )
    return _control(state, event.vehicle, lost=state.vehicles[event.vehicle].out_of_control)


@applies(e.BailedOut, may_decide=True)
def apply_bailed_out(event: e.BailedOut, state: State) -> State:
    left = state.vehicles[state.characters[event.unit].aboard or ""]
    state = vehicle(state, left.id, seats=tuple(None if key == event.unit else key for key in left.seats))
    afoot = {
        "aboard": None,
        "mount": None,
        "fighting_for_control": False,
        "dual_at": 0,
        "prone": event.how == "thrown",
    }
    return zone_lifted(character(state, event.unit, position=event.to, **afoot, **AIM_LOST), event.unit)


@applies(e.Damaged)
def apply_damaged(event: e.Damaged, state: State) -> State:
    return vehicle(state, event.unit, damage=state.vehicles[event.unit].damage + event.damage)


@applies(e.CriticalHit)
def apply_critical_hit(event: e.CriticalHit, state: State) -> State:
    if event.result == "gun_jammed":
        return mounted_gun(state, event.unit, event.mount or 0, jammed=True)
    if event.result is None:
        return state
    name = cast(FaultName, "dead_engine" if event.result in BLOWS_UP else event.result)
    return _with_fault(state, event.unit, Fault(name, event.mount))


@applies(e.StallRolled)
def apply_stall_rolled(event: e.StallRolled, state: State) -> State:
    return _with_fault(state, event.unit, Fault("dead_engine")) if event.stalled else state


@applies(e.PartRigged, e.PartFailed)
def apply_part_rigged_or_part_failed(event: e.PartRigged | e.PartFailed, state: State) -> State:
    faults = list(state.vehicles[event.unit].faults)
    through = event.through if isinstance(event, e.PartRigged) else 0
    faults[event.place] = replace(faults[event.place], rigged_through=through)
    return vehicle(state, event.unit, faults=tuple(faults))


@applies(e.Wrecked, may_decide=True)
def apply_wrecked(event: e.Wrecked, state: State) -> State:
    return _control(vehicle(state, event.unit, wrecked=True, mph=0, reversing=False), event.unit, lost=False)


def _with_fault(state: State, key: str, fault: Fault) -> State:
    return vehicle(state, key, faults=(*state.vehicles[key].faults, fault))


def _control(state: State, key: str, lost: bool) -> State:
    one = state.vehicles[key]
    for aboard in one.crew:
        state = character(state, aboard, fighting_for_control=lost and aboard == one.driver)
    return vehicle(state, key, out_of_control=lost, sliding=one.sliding if lost else None)
