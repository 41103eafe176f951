"""What a vehicle's move would meet, and what it would risk."""

from collections.abc import Iterator
from fractions import Fraction

from game.engine.events import DualDeclared
from game.engine.queries import Crash, DrivePlan, GetOutPlan, State
from game.rules import control
from game.rules.catalogue import Facing
from game.rules.chart import chart_row, vehicle_factor
from game.rules.collisions import Fate, crash_terms
from game.rules.units import Vehicle
from game.text import spoken
from game.ui.kit import theme
from game.ui.kit.canvas import Tip
from game.ui.kit.theme import Colour
from game.ui.tips.odds import percent
from game.ui.tips.scenery import Havoc, breaking, havoc_of, havoc_rows, name_of

_RISKY: Colour = (255, 160, 80)
_CRASHES = {"head_on": "Head-on into", "shunt": "Shunt", "sideswipe": "Sideswipe", "side": "Ram the side of"}
_SIGNS = {1: "Win", 0: "Tie", -1: "Lose"}


def moving_phases(mph: int) -> str:
    row = enumerate(chart_row(vehicle_factor(mph)), start=1)
    listed = (
        f"{phase}\N{MULTIPLICATION SIGN}{moves}" if moves > 1 else str(phase) for phase, moves in row if moves
    )
    return ", ".join(listed) or "none"


def drive_colour(plan: DrivePlan) -> Colour:
    if plan.travel.crash or plan.travel.swept.leaves or plan.risk.lost >= Fraction(1, 2):
        return theme.BAD
    if any(each.obstacle.blast for each in plan.travel.smashes):
        return theme.BAD
    if plan.risk.lost:
        return _RISKY
    return theme.TEXT if plan.is_clear else theme.GOLD


def havoc_of_a_drive(state: State, plan: DrivePlan) -> Havoc:
    return havoc_of(state, [breaking(each.obstacle) for each in plan.travel.smashes])


def smash_rows(state: State, plan: DrivePlan) -> Iterator[tuple[str, str]]:
    """What it would go through, at what cost, and what that would set off."""
    way = plan.travel
    for smash in way.smashes:
        verb = "Blows up" if smash.obstacle.blast else "Goes through"
        yield verb, name_of(state, smash.obstacle)
        yield "\N{MIDDLE DOT} your front takes", _damage(state, 1, smash.rating, way.vehicle, "front")
    if way.smashes:
        havoc = havoc_of_a_drive(state, plan)
        caught = (*(each for each in havoc.caught if each.id != way.vehicle.id), way.vehicle)
        yield from havoc_rows(state, Havoc(havoc.broken, caught), [each.obstacle for each in way.smashes])


def drive_tip(state: State, plan: DrivePlan) -> Tip:
    way = plan.travel
    if way.swept.leaves:
        return Tip("Leave the table", note="It does not come back, and counts as one loss.", colour=theme.BAD)
    rows = [*_risks(plan), *_in_the_way(state, plan)]
    rows.append(("Speed afterwards", f"{plan.mph_after} mph"))
    rows += [("Moves in phases", moving_phases(plan.mph_after))] if plan.mph_after else []
    notes = ["Damage is after armour, and before any critical."] if way.crash else []
    if any(isinstance(each, DualDeclared) for each in plan.begun):
        notes.append("A dual action: -1 to hit and on hazard rolls.")
    elif plan.begun:
        notes.append("It takes the driver's action.")
    return Tip(_title(state, plan), rows, " ".join(notes), drive_colour(plan))


def jump_tip(state: State, plan: GetOutPlan) -> Tip:
    least, most = (
        max(
            0,
            face
            + sum(each.value for each in control.tumble_terms(face, plan.vehicle.mph, False, state.figures)),
        )
        for face in (1, 6)
    )
    return Tip(
        f"Jump at {plan.vehicle.mph} mph",
        [("Damage, less armour class", f"{least} to {most}")],
        colour=theme.BAD,
    )


def _title(state: State, plan: DrivePlan) -> str:
    crash = plan.travel.crash
    if crash and crash.other:
        return f"{_CRASHES.get(crash.event.kind, 'Crash into')} {crash.other.name}"
    if crash:
        verb = "Scrape along" if crash.event.kind == "scrape" else "Crash into"
        return f"{verb} {state.scenario.catalogue.materials[crash.event.material or ''].name}"
    if smashes := plan.travel.smashes:
        return f"Smash through {name_of(state, smashes[0].obstacle)}"
    if plan.strike:
        return f"{percent(plan.strike.chance)}  Strike {plan.strike.defender.name} in passing"
    if plan.manoeuvre:
        return manoeuvre_name(plan.manoeuvre)
    return "Reverse and stop" if plan.travel.vehicle.reversing else f"Drive at {plan.travel.vehicle.mph} mph"


def manoeuvre_name(manoeuvre: str) -> str:
    return spoken(manoeuvre).capitalize().replace("U turn", "U-turn")


def _risks(plan: DrivePlan) -> Iterator[tuple[str, str]]:
    way, risk = plan.travel, plan.risk
    for hazard in control.in_turn(way.hazards):
        yield f"Safe for {hazard.name}", f"{hazard.safe_mph} mph"
    if not way.hazards and not (way.crash or plan.manoeuvre):
        yield "Safe at", "any speed"
    if plan.bootlegger:
        results = [control.bootleg_of(total) for total in plan.bootlegger.totals]
        tried = 1 - way.risk.lost - way.risk.panic
        yield "About-face", percent(tried * Fraction(results.count("about_face"), len(results)))
        yield "Slide, and a wheel critical", percent(tried * Fraction(results.count("slide"), len(results)))
    if risk.panic:
        yield "Panic braking", percent(risk.panic)
    yield "Loses control", percent(risk.lost)


def _in_the_way(state: State, plan: DrivePlan) -> Iterator[tuple[str, str]]:
    way = plan.travel
    for each in way.in_the_path:
        dives = percent(each.dive.chance(each.needed) if each.dive else Fraction(0))
        yield f"{each.pedestrian.name} dives clear", "turned over" if each.pedestrian.is_marker else dives
    if kinds := [patch.kind for patch in way.patches if patch.kind in ("spikes", "mines", "wire")]:
        yield "Crosses", ", ".join(kinds)
    yield from smash_rows(state, plan)
    if way.crash:
        yield from _collision(state, way.crash)


def _collision(state: State, crash: Crash) -> Iterator[tuple[str, str]]:
    if crash.contest:
        yield "Win / tie / lose", " / ".join(percent(crash.outcomes[sign].chance) for sign in _SIGNS)
        tie = crash.outcomes[0]
        yield "Unless you win, you take", _taken(state, tie.mine, crash.vehicle, "side")
        if crash.other:
            yield "Unless it wins, it takes", _taken(state, tie.theirs, crash.other, "side")
        return
    (outcome,) = crash.outcomes.values()
    yield f"Your {crash.facings[0]} takes", _taken(state, outcome.mine, crash.vehicle, crash.facings[0])
    if crash.other:
        yield f"Its {crash.facings[1]} takes", _taken(state, outcome.theirs, crash.other, crash.facings[1])
    for whose, fate in (("Your", outcome.mine), ("Its", outcome.theirs)):
        if fate.throws_rider:
            yield f"{whose} rider is thrown", "bike lost" if fate.destroyed else ""
    if outcome.theirs.loses_control:
        yield "It loses control", "100%"


def _taken(state: State, fate: Fate, vehicle: Vehicle, facing: Facing) -> str:
    return _damage(state, fate.blows, fate.rating, vehicle, facing)


def _damage(state: State, blows: int, rating: int, vehicle: Vehicle, facing: Facing) -> str:
    """From all ones to all sixes, with the hits that the vehicle has left."""
    least, most = (
        sum(faces) + sum(each.value for each in crash_terms(faces, rating, vehicle, facing, state.figures))
        for faces in ((1,) * blows, (6,) * blows)
    )
    return f"{least} to {most} of {vehicle.hits} Hits" if most else "nothing"
