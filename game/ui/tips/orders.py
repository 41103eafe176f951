"""What a lasting order would come to."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from game.board.geometry import centimetres
from game.board.paths import path_length
from game.engine import commands as c
from game.engine.events import Ordered
from game.engine.queries import Attack, ChargePlan, OrderPlan, State
from game.plotting.forecast import Leg
from game.rules.chart import MOVE
from game.rules.units import Unit
from game.text import counted
from game.ui.kit import theme
from game.ui.kit.canvas import Tip
from game.ui.tips.attacks import fight_tip, to_hit_rows
from game.ui.tips.driving import drive_colour, drive_tip, manoeuvre_name, smash_rows
from game.ui.tips.odds import odds_colour, percent
from game.ui.tips.scenery import havoc_of_a_hit, havoc_rows

_MOST_LISTED = 6
_AIMS = {1: "aims once", 2: "aims twice"}
_KEEPS_AT_IT = "Keeps at it: aims, fires and reloads until the target is down or lost."
_NOTES = {
    "go": "Opens doors and climbs. You are asked on arriving, or if a new enemy is a threat.",
    "charge": "Runs at it, charges, and fights on.",
    "hold": "Stays put and holds fire. You are asked when it has a new shot or is in new danger.",
}


def chance_of(attack: Attack) -> Fraction:
    """To hit, after any aim."""
    if not attack.aims:
        return attack.shot.chance
    die = attack.shot.roll.die
    return Fraction(ceil(attack.chance * die / 100), die)  # `chance` was rounded down from so many faces


def aiming(aims: int) -> str:
    return _AIMS.get(aims, f"aims {aims} times")


def attack_words(attack: Attack) -> str:
    chance = percent(chance_of(attack))
    return f"{aiming(attack.aims)}, then {chance}" if attack.aims else chance


def engage_tip(target: Unit, attacks: Sequence[Attack], plan: OrderPlan, first: Tip | None) -> Tip:
    """`first` is the tip of the shot or blow with which it would begin at once."""
    title = f"Engage {target.name}"
    if first:
        return Tip(
            title, [("First", first.title), *first.rows], f"{first.note} {_KEEPS_AT_IT}".strip(), first.colour
        )
    if not attacks:
        return Tip(title, note="No fair shot yet. It fires as soon as it has one, and first readies its gun.")
    colour = odds_colour(max(map(chance_of, attacks)))
    if len(attacks) == 1:
        (attack,) = attacks
        rows = [(attack.shot.weapon.name, attack_words(attack)), *to_hit_rows(attack.shot)]
        rows += havoc_rows(attack.shot.state, havoc_of_a_hit(attack.shot))
        return Tip(title, rows, f"The roll is as things stand. {_KEEPS_AT_IT}", colour)
    rows = [(each.shot.shooter.name, attack_words(each)) for each in attacks[:_MOST_LISTED]]
    return Tip(title, [*rows, ("Take the order", str(_takers(plan)))], _KEEPS_AT_IT, colour)


def order_tip(state: State, command: c.GiveOrder | c.OrderGroup, plan: OrderPlan | None) -> Tip:
    """For an order to go, charge or hold. With no plan, it says only what is asked for."""
    name = state.piece(command.target).name if command.target else ""
    title = {"go": "Go there", "hold": "Hold"}.get(command.order, f"{command.order.capitalize()} {name}")
    note = _NOTES.get(command.order, _KEEPS_AT_IT)
    if isinstance(command, c.OrderGroup):
        rows = [("Take the order", str(_takers(plan)))] if plan else [("Selected", str(len(command.units)))]
        return Tip(title, rows, note)
    if plan and isinstance(plan.first, ChargePlan):
        return fight_tip(state, plan.first.fight, title)
    if not (plan and plan.route):
        return Tip(title, note=note)
    length = path_length(plan.route)
    rows = [("Distance", centimetres(length)), ("Moves, at least", str(-(-length // MOVE)))]
    if command.to and (state.board.roof_under(command.to) is None) == state.on_roof(
        state.piece(command.unit)
    ):
        rows[0] = "To the ladder", centimetres(length)
    return Tip(title, rows, note)


def leg_words(leg: Leg) -> str:
    """What is done in a move, but for steering."""
    parts = [manoeuvre_name(leg.move.manoeuvre).split()[0].lower()] if leg.move.manoeuvre else []
    if smashes := leg.plan.travel.smashes:
        parts.append("explosion" if any(each.obstacle.blast for each in smashes) else "smashes through")
    if leg.move.mph is not None:
        parts.append(f"{leg.plan.mph_after} mph")
    return ", ".join(parts)


def route_tip(state: State, legs: Sequence[Leg]) -> Tip:
    last, safe, rows = legs[-1], Fraction(1), []
    for leg in legs:
        risk, when = leg.plan.risk, f"Phase {leg.moment.phase}"
        safe *= 1 - risk.lost - risk.panic
        if risk.lost or risk.panic:
            hazards = ", ".join(each.name for each in leg.plan.travel.hazards) or "collision"
            rows.append((f"{when}, {hazards}", f"{percent(risk.lost + risk.panic)} fails"))
        if not (leg is last and leg.plan.travel.crash):  # whose own tip follows
            rows += smash_rows(leg.state, leg.plan)
        if met := [_name(state, each) for each in leg.move.meets if not leg.is_last]:
            rows.append((f"{when}, meets", ", ".join(met)))
    rows = rows[:_MOST_LISTED]
    when = f"phase {last.moment.phase}" + (
        "" if last.moment.turn == state.turn else f" of turn {last.moment.turn}"
    )
    if last.plan.travel.crash or last.plan.travel.swept.leaves:
        end = drive_tip(last.state, last.plan)
        note = f"In {when}, if the others keep their courses. {end.note}"
        return Tip(end.title, [*rows, *end.rows], note, end.colour)
    rows += [("Ends in", when), ("Speed then", f"{last.plan.mph_after} mph")]
    rows.append(("Passes every hazard", percent(safe)) if safe < 1 else ("Hazards", "none"))
    colours = [drive_colour(leg.plan) for leg in legs]
    colour = next((each for each in colours if each != theme.TEXT), theme.TEXT)
    return Tip(f"Route of {counted(len(legs), 'move')}", rows, colour=colour)


def _name(state: State, thing: str) -> str:
    return state.piece(thing).name if thing in state.characters or thing in state.vehicles else thing


def _takers(plan: OrderPlan) -> int:
    return sum(isinstance(each, Ordered) for each in plan.events)
