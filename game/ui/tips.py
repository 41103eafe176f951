"""A plan in words: what will happen, and at what odds."""

from fractions import Fraction

from game.board.geometry import centimetres
from game.engine.actions.driving import DrivePlan
from game.engine.actions.fighting import Combat, DefencePlan, FightPlan
from game.engine.actions.shooting import AimPlan, ShotPlan
from game.engine.actions.walking import ChargePlan, WalkPlan
from game.engine.referee import Plan
from game.engine.state import State
from game.records.report import spoken
from game.rules.armour import stopping_power
from game.rules.chart import chart_row, vehicle_factor
from game.rules.pieces import Vehicle
from game.rules.rolls import Roll
from game.ui import theme
from game.ui.canvas import Tip
from game.ui.figures import Colour


def percent(chance: Fraction) -> str:
    return f"{float(chance):.0%}"


def odds_colour(chance: Fraction) -> Colour:
    return theme.GOOD if chance >= Fraction(1, 2) else theme.GOLD if chance else theme.QUIET


def moving_phases(mph: int) -> str:
    row = chart_row(vehicle_factor(mph))
    return ", ".join(str(phase) for phase, moves in enumerate(row, start=1) for _ in range(moves)) or "none"


def tip_for(state: State, plan: Plan) -> Tip | None:
    match plan:
        case ShotPlan():
            return _shot(state, plan, f"Fire at {plan.target.name}", "Right-click a target to aim instead.")
        case AimPlan():
            return _shot(state, plan.shot, "Aim, then fire", "The odds of the next shot, if nobody moves.")
        case ChargePlan():
            return _fight(plan.fight, f"Charge {plan.fight.defender.name}")
        case FightPlan():
            return _fight(plan, f"Fight {plan.defender.name}")
        case DefencePlan():
            return _defence(plan)
        case WalkPlan():
            return Tip(f"Move {centimetres(plan.move.distance)}")
        case DrivePlan():
            return _drive(state, plan)
    return None


def _rows(roll: Roll, whose: str) -> list[tuple[str, str]]:
    return [
        (whose, f"d{roll.die}"),
        *((f"\N{MIDDLE DOT} {each.reason}", f"{each.value:+d}") for each in roll.modifiers),
    ]


def _shot(state: State, shot: ShotPlan, title: str, note: str) -> Tip:
    rows = _rows(shot.roll, "Action die")
    rows.append((f"Needs, {spoken(shot.band)} ({centimetres(shot.distance)})", str(shot.needed)))
    rows.append(
        ("Damage", f"{shot.weapon.damage}{' at most' if shot.band == 'point_blank' else ''} + margin")
    )
    if isinstance(shot.target, Vehicle):
        rows.append(("Less SP", str(shot.target.chassis.sp)))
    else:
        places = "/".join(str(stopping_power(shot.target, each)) for each in ("head", "torso", "left_leg"))
        rows.append(("Less SP, head/torso/legs", places))
        for material in map(state.material, shot.sight.low_cover):
            rows.append((f"Less {material.name}, torso/legs", str(material.points)))
    if shot.struggle:
        note = f"Counts the contest to break free of {shot.struggle.enemy.name} first. {note}"
    return Tip(f"{percent(shot.chance)}  {title}", rows, note, odds_colour(shot.chance))


def _both_rolls(combat: Combat) -> list[tuple[str, str]]:
    return _rows(combat.attack, combat.attacker.name) + _rows(combat.defence, combat.defender.name)


def _fight(fight: FightPlan, title: str) -> Tip:
    answer = "may strike back" if fight.may_strike_back else "can only defend"
    note = f"Damage is the margin, less armour. {fight.defender.name} {answer}. No firing after it."
    return Tip(f"{percent(fight.chance)}  {title}", _both_rolls(fight), note, odds_colour(fight.chance))


def _defence(plan: DefencePlan) -> Tip:
    note = "Winning hurts nobody, and you may still fire or fight this turn."
    if plan.strike_back:
        note = (
            "Winning deals the margin, less armour. It is your close combat of the turn: no firing after it."
        )
    return Tip(f"{percent(1 - plan.chance)}  to win", _both_rolls(plan), note, odds_colour(1 - plan.chance))


def _drive(state: State, plan: DrivePlan) -> Tip:
    rows = [
        (
            f"{each.pedestrian.name} dives clear",
            percent(each.dive.chance(each.needed) if each.dive else Fraction(0)),
        )
        for each in plan.in_the_path
    ]
    if crash := plan.crash:
        what = state.vehicles[crash.event.into].name if crash.event.into else None
        what = what or ("cover" if crash.event.material else "the table's edge")
        rows.append(("Stops, and takes", f"{crash.blows} \N{MULTIPLICATION SIGN} (d6+{crash.rating})"))
        note = f"Less armour on each die, then times {state.figures.crash_scale}."
        return Tip(
            f"Crash into {what}", rows, note + " So does the other." * bool(crash.event.into), theme.BAD
        )
    if plan.vehicle.reversing:
        return Tip("Reverse and stop", rows)
    mph = plan.vehicle.mph if plan.new_mph is None else plan.new_mph
    rows.append(("Moves in phases", moving_phases(mph)))
    note = "" if plan.new_mph is None else "Changing speed is the driver's action: no shot in this phase."
    return Tip(
        f"Drive on at {mph} mph" if mph else "Drive, then stop",
        rows,
        note,
        theme.TEXT if plan.is_clear else theme.GOLD,
    )
