"""A plan in words: what will happen, and at what odds."""

from game.board.geometry import centimetres
from game.board.paths import path_length
from game.engine.events import Ordered
from game.engine.queries import (
    AimPlan,
    BreachPlan,
    ChargePlan,
    DefencePlan,
    DemolitionPlan,
    DrivePlan,
    FightPlan,
    GetOutPlan,
    OrderPlan,
    Plan,
    ShotPlan,
    State,
    SuppressPlan,
    TestPlan,
    ThrowPlan,
    WalkPlan,
)
from game.rules.chart import MOVE
from game.rules.units import Character
from game.ui.kit import theme
from game.ui.kit.canvas import Tip
from game.ui.tips.attacks import (
    breach_tip,
    defence_tip,
    fight_tip,
    shot_tip,
    suppress_tip,
    throw_tip,
    to_hit_rows,
)
from game.ui.tips.attempts import attempt_tip
from game.ui.tips.driving import drive_tip, jump_tip
from game.ui.tips.odds import OUTCOMES, odds_colour, outcomes, percent
from game.ui.tips.scenery import demolition_tip

__all__ = ["odds_colour", "percent", "tip_for"]

_ORDERS = {
    "cruise": (
        "Cruise",
        "It holds course unasked, until the road bends, something is in the way or it is hit.",
    ),
    "run": ("Run there", "It goes on unasked, until a new enemy is in sight or near, or it is shot at."),
    "reload": (
        "Keep reloading",
        "It stays and spends every action on it, until the gun is full or it is hurt.",
    ),
    "fire": ("Keep firing", "It stays and fires with every action, until the shot is gone or it is hurt."),
    "watch": (
        "Wait for an enemy",
        "It is not asked until a new enemy is in sight or near, or it is shot at.",
    ),
}


def tip_for(state: State, plan: Plan) -> Tip | None:
    match plan:
        case OrderPlan():
            return _order_tip(state, plan)
        case ShotPlan():
            return shot_tip(plan)
        case AimPlan():
            chance, note = plan.shot.chance, "The odds of the next single shot, if nobody moves."
            return Tip(
                f"{percent(chance)}  Aim, then fire", to_hit_rows(plan.shot), note, odds_colour(chance)
            )
        case ThrowPlan():
            return throw_tip(state, plan)
        case SuppressPlan():
            return suppress_tip(state, plan)
        case BreachPlan():
            return breach_tip(plan)
        case DemolitionPlan():
            return demolition_tip(state, plan)
        case TestPlan():
            return attempt_tip(state, plan)
        case ChargePlan():
            return _under_fire(
                state, fight_tip(state, plan.fight, f"Charge {plan.fight.defender.name}"), plan
            )
        case FightPlan():
            return fight_tip(state, plan, f"Fight {plan.defender.name}")
        case DefencePlan():
            return defence_tip(state, plan)
        case WalkPlan():
            climbs = len({state.board.roof_under(point) is None for point in plan.move.path}) > 1
            return _under_fire(
                state, Tip(f"{'Climb,' if climbs else 'Move'} {centimetres(plan.move.distance)}"), plan
            )
        case GetOutPlan() if plan.vehicle.mph:
            return jump_tip(state, plan)
        case DrivePlan():
            return _under_fire(state, drive_tip(state, plan), plan)
    return None


def _order_tip(state: State, plan: OrderPlan) -> Tip:
    ordered = plan.events[0]
    assert isinstance(ordered, Ordered)
    kind, first = ordered.given.order, tip_for(state, plan.first) if plan.first else None
    title, note = _ORDERS[kind]
    if kind == "run":
        length = path_length(plan.route)
        return Tip(f"{title}, {centimetres(length)}", [("Moves, at least", str(-(-length // MOVE)))], note)
    if kind == "fire" and first:
        return Tip(f"{first.title}, and again", first.rows, note, first.colour)
    return Tip(title, note=note)


def _under_fire(state: State, tip: Tip, plan: WalkPlan | ChargePlan | DrivePlan) -> Tip:
    """The tip, with what each suppression zone on the way would do."""
    zone_crossings = plan.travel.zone_crossings if isinstance(plan, DrivePlan) else plan.zone_crossings
    if not zone_crossings:
        return tip
    mover, rows = state.piece(plan.move.unit), [*tip.rows, ("", OUTCOMES)]
    for each in zone_crossings:
        is_marker = isinstance(mover, Character) and mover.is_marker
        rows.append(
            (
                f"Zone, save {each.zone.save}",
                "turned over" if is_marker else outcomes(each.odds(state, mover)),
            )
        )
    return Tip(f"{tip.title}, under fire", rows, tip.note, theme.BAD)
