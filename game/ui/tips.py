"""A plan in words: what will happen, and at what odds."""

from fractions import Fraction

from game.board.geometry import centimetres
from game.engine.actions.abilities import AbilityPlan
from game.engine.actions.blasts import caught, warhead
from game.engine.actions.doors import BreachPlan
from game.engine.actions.driving import DrivePlan
from game.engine.actions.fighting import Combat, DefencePlan, FightPlan, Struggle
from game.engine.actions.grenades import ThrowPlan
from game.engine.actions.shooting import AimPlan, ShotPlan
from game.engine.actions.shots import LinedUp
from game.engine.actions.suppression import SuppressPlan
from game.engine.actions.walking import ChargePlan, WalkPlan
from game.engine.referee import Attempt, Plan
from game.engine.state import State
from game.records.report import counted, spoken
from game.rules.catalogue import Location
from game.rules.chart import chart_row, vehicle_factor
from game.rules.odds import Odds
from game.rules.pieces import Character, Vehicle
from game.rules.rolls import Roll
from game.ui import theme
from game.ui.canvas import Tip
from game.ui.figures import Colour

_OUTCOMES = "hit / hurt / down / dead"
_MOST_LISTED = 7
_GRENADES = {
    "blast": "{grenade.damage} to all in the blast.",
    "fire": "{grenade.damage} to all in the blast.",
    "stun": "Each tests Ego at {grenade.save} or is stunned.",
    "dazzle": "Each fires blind for {grenade.turns} turns.",
    "smoke": "Spoils shots through it for {grenade.turns} turns.",
}
_ATTEMPTS = {
    "edge": ("Seek an edge", "+1 on the next attack."),
    "force": ("Force the door", "It opens, and is no longer locked."),
    "spot": ("Spot the marker", "It is turned over, and loses its ambush."),
    "rally": ("Rally", "Ends the friend's stun. Once a turn."),
    "steer": ("Steer the crowd", "Bystanders in sight and earshot move toward this spot. Once a turn."),
    "call_in": ("Call in a favour", "One try a game. A stash is found at once; a unit arrives next upkeep."),
    "film": ("Film", "The enemy may not attack with its next action. Once a turn."),
    "jury_rig": ("Jury Rig", "The broken gun works for 2d6 turns. Once a turn."),
    "treat": ("Treat a wound", "Stabilises, and heals the margin. Once a wound, and once a turn."),
    "freeze": ("Freeze", "The enemy loses its next move. Once a turn."),
    "tip_off": ("Expose the markers", "Every enemy marker is turned over. One try a game."),
    "lock": ("Lock the door", "It shuts and locks. Once a turn."),
    "unlock": ("Open the door", "It unlocks and opens. Once a turn."),
}


def percent(chance: Fraction) -> str:
    """Never rounded to a certainty that it is not."""
    text = f"{float(chance):.0%}"
    return {"0%": "<1%", "100%": ">99%"}.get(text, text) if 0 < chance < 1 else text


def odds_colour(chance: Fraction) -> Colour:
    return theme.GOOD if chance >= Fraction(1, 2) else theme.GOLD if chance else theme.QUIET


def moving_phases(mph: int) -> str:
    row = chart_row(vehicle_factor(mph))
    return ", ".join(str(phase) for phase, moves in enumerate(row, start=1) for _ in range(moves)) or "none"


def tip_for(state: State, plan: Plan) -> Tip | None:
    match plan:
        case ShotPlan():
            return _shot(plan)
        case AimPlan():
            chance, note = plan.shot.chance, "The odds of the next single shot, if nobody moves."
            return Tip(f"{percent(chance)}  Aim, then fire", _to_hit(plan.shot), note, odds_colour(chance))
        case ThrowPlan():
            return _throw(state, plan)
        case SuppressPlan():
            return _suppress(state, plan)
        case BreachPlan():
            return _breach(plan)
        case Attempt():
            return _attempt(state, plan)
        case ChargePlan():
            return _under_fire(state, _fight(plan.fight, f"Charge {plan.fight.defender.name}"), plan)
        case FightPlan():
            return _fight(plan, f"Fight {plan.defender.name}")
        case DefencePlan():
            return _defence(plan)
        case WalkPlan():
            climbs = len({state.board.roof_under(point) is None for point in plan.move.path}) > 1
            return _under_fire(
                state, Tip(f"{'Climb,' if climbs else 'Move'} {centimetres(plan.move.distance)}"), plan
            )
        case DrivePlan():
            return _under_fire(state, _drive(state, plan), plan)
    return None


def _rows(roll: Roll, whose: str) -> list[tuple[str, str]]:
    return [
        (whose, f"d{roll.die}"),
        *((f"\N{MIDDLE DOT} {each.reason}", f"{each.value:+d}") for each in roll.modifiers),
    ]


def _outcomes(odds: Odds) -> str:
    return " / ".join(map(percent, (odds.hit, odds.wound, odds.down, odds.kill)))


def _to_hit(shot: LinedUp) -> list[tuple[str, str]]:
    rows, hit = _rows(shot.roll, "Action die"), shot.hit
    rows.append((f"Needs, {spoken(shot.band)} ({centimetres(shot.distance)})", str(shot.needed)))
    margin = " a round" if shot.trigger.mode == "full_auto" else " + margin"
    rows.append(("Damage", f"{hit.dice}{' at most' * hit.point_blank}{margin}"))
    rows += [(f"Less {material.name}", str(material.points)) for material in hit.walls]
    if isinstance(shot.target, Vehicle):
        return [*rows, ("Less SP", str(-hit.stops(None)[-1].value))]
    rows += [(f"Less {material.name}, torso/legs", str(material.points)) for material in hit.low_cover]
    places: tuple[Location, ...] = (hit.called,) if hit.called else ("head", "torso", "left_leg")
    where = spoken(hit.called) if hit.called else "head/torso/legs"
    return [*rows, (f"Less SP, {where}", "/".join(str(-hit.stops(each)[-1].value) for each in places))]


def _held(struggle: Struggle) -> str:
    return f"Counts the contest to break free of {struggle.enemy.name} first. " if struggle.enemy else ""


def _shot(plan: ShotPlan) -> Tip:
    shot, odds = plan.shots[-1], plan.odds()
    rows, note = _to_hit(shot), _held(plan.struggle)
    if len(odds) > 1:
        rows += [
            ("", _OUTCOMES),
            *((each.target.name, _outcomes(its)) for each, its in zip(plan.shots, odds, strict=True)),
        ]
    else:
        fate = {"Damages": odds[0].wound, "Wrecks": odds[0].kill}
        if not isinstance(shot.target, Vehicle):
            fate = {"Wounds": odds[0].wound, "Puts out of action": odds[0].down, "Kills": odds[0].kill}
        rows += [(what, percent(chance)) for what, chance in fate.items()]
    others = [unit for unit, _ in shot.in_the_pattern([each.target.id for each in plan.shots])]
    if shot.weapon.blast_m:
        others = [unit for unit, _ in caught(shot.state, warhead(shot.weapon), shot.target.position)]
    if names := [unit.name for unit in others if unit.id != shot.target.id]:
        note += f"A hit also catches {', '.join(names)}. "
    if shot.trigger.mode == "full_auto":
        note += f"{shot.trigger.rounds} rounds at each target. "
    if shot.weapon.recharge:
        note += f"Then it recharges for {shot.weapon.recharge} phases."
    verb = {"single": "Fire", "burst": "Burst", "full_auto": "Full auto"}[shot.trigger.mode]
    return Tip(
        f"{percent(odds[-1].hit)}  {verb} at {shot.target.name}",
        rows,
        note.strip(),
        odds_colour(odds[-1].hit),
    )


def _throw(state: State, plan: ThrowPlan) -> Tip:
    grenade, rows = plan.grenade, _rows(plan.roll, "Action die")
    rows.append((f"Needs, {spoken(plan.band)} ({centimetres(plan.distance)})", str(plan.needed)))
    reached = ((unit, plan.odds_for(unit)) for unit in state.units)
    at_risk = sorted((each for each in reached if each[1].hit), key=lambda each: -each[1].hit)[:_MOST_LISTED]
    if at_risk:
        rows.append(("", _OUTCOMES if grenade.damage else "caught"))
    for unit, odds in at_risk:
        is_known = grenade.damage and not (isinstance(unit, Character) and unit.is_marker)
        rows.append((unit.name, _outcomes(odds) if is_known else percent(odds.hit)))
    effect = _GRENADES[grenade.effect].format(grenade=grenade)
    if grenade.effect == "fire" and grenade.turns > 1:
        effect += f" Again at the next {counted(grenade.turns - 1, 'upkeep')}."
    note = f"{_held(plan.struggle)}{effect} A miss scatters d10 m, and is counted in."
    return Tip(f"{percent(plan.chance)}  {grenade.name} on the spot", rows, note, odds_colour(plan.chance))


def _suppress(state: State, plan: SuppressPlan) -> Tip:
    laid = plan.laid
    rows = [("Rounds", str(laid.rounds)), ("Width", f"{laid.width_m} m"), ("Save, on Action", str(laid.save))]
    lasts = f"for {state.figures.zone_phases} phases, or until you do something else"
    note = f"{_held(plan.struggle)}Anyone who moves in it, of any side, saves or takes 1d6 rounds; {lasts}."
    return Tip("Suppress this ground", rows, note)


def _breach(plan: BreachPlan) -> Tip:
    door, rows = plan.door, _rows(plan.roll, "Action die")
    rows += [("Plus", plan.dice), ("Less difficulty", str(door.difficulty))]
    rows += [("Breaks the lock", percent(plan.chance))] if door.locked else []
    rows.append(("Destroys the door", percent(plan.chance_to_reach(plan.door_hits))))
    note = f"{_held(plan.struggle)}No roll to hit. Damage adds up from shot to shot."
    return Tip(f"{percent(plan.chance)}  Shoot {door.name}", rows, note, odds_colour(plan.chance))


def _attempt(state: State, plan: Attempt) -> Tip:
    rows = _rows(plan.roll, state.piece(plan.unit).name)
    rows += (
        _rows(plan.opponent[2], state.piece(plan.opponent[0]).name)
        if plan.opponent
        else [("Needs", str(plan.needed))]
    )
    key = plan.command.ability if isinstance(plan, AbilityPlan) else "spot" if plan.opponent else plan.purpose
    title, note = _ATTEMPTS[key]
    return Tip(f"{percent(plan.chance)}  {title}", rows, note, odds_colour(plan.chance))


def _under_fire(state: State, tip: Tip, plan: WalkPlan | ChargePlan | DrivePlan) -> Tip:
    """With what each suppression zone on the way would do."""
    if not plan.gauntlets:
        return tip
    mover, rows = state.piece(plan.move.unit), [*tip.rows, ("", _OUTCOMES)]
    for each in plan.gauntlets:
        is_marker = isinstance(mover, Character) and mover.is_marker
        rows.append(
            (
                f"Zone, save {each.zone.save}",
                "turned over" if is_marker else _outcomes(each.odds(state, mover)),
            )
        )
    return Tip(f"{tip.title}, under fire", rows, tip.note, theme.BAD)


def _both_rolls(combat: Combat) -> list[tuple[str, str]]:
    return _rows(combat.attack, combat.attacker.name) + _rows(combat.defence, combat.defender.name)


def _fight(fight: FightPlan, title: str) -> Tip:
    answer = "may strike back" if fight.may_strike_back else "can only defend"
    note = f"Damage is the margin, less armour. {fight.defender.name} {answer}. No firing after it."
    return Tip(f"{percent(fight.chance)}  {title}", _both_rolls(fight), note, odds_colour(fight.chance))


def _defence(plan: DefencePlan) -> Tip:
    note = "Winning hurts nobody, and you may still fire or fight this turn."
    if plan.strike_back:
        cost = "takes an extra action" if plan.defender.fought else "is your close combat of the turn"
        note = f"Winning deals the margin, less armour. It {cost}: no firing after it."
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
