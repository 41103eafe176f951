"""A plan's chances by name, as a seat gives them. docs/bots.md lists the names."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import prod

from msgspec.structs import asdict, replace

from game.board.geometry import from_metres
from game.board.shapes import circle, gap, overlaps
from game.engine import queries as q
from game.engine.queries import Plan, State
from game.rules.armour import armour_class
from game.rules.control import Risk, bootleg_of
from game.rules.damage import Hit
from game.rules.fixtures import Zone
from game.rules.melee import blow_dice
from game.rules.odds import Landing, Odds, odds_of
from game.rules.rolls import Roll
from game.rules.units import Character, Unit

Chances = dict[str, Fraction]

_FURTHEST_MISS_M = 10


def chances(state: State, plan: Plan | None) -> Chances:
    """`state` is the one that the plan was made in. The result is empty if nothing is rolled."""
    match plan:
        case q.OrderPlan():
            return chances(state, plan.first)
        case q.ShotPlan():
            each = dict(zip((shot.target.id for shot in plan.shots), plan.odds(), strict=True))
            return asdict(each[plan.shot.target.id]) | (_by_unit(each) if len(each) > 1 else {})
        case q.ThrowPlan():
            return _throw(state, plan)
        case q.SuppressPlan():
            return _suppression(state, plan)
        case q.DefencePlan():
            if not plan.strike_back:
                return {"struck": plan.chance}
            return _blow(state, plan.defender, plan.defence, plan.attacker, plan.attack) | {
                "struck": plan.chance
            }
        case q.FightPlan():
            answered = {"struck": 1 - plan.chance} if plan.may_strike_back else {}
            return _blow(state, plan.attacker, plan.attack, plan.defender, plan.defence) | answered
        case q.WalkPlan():
            return _under_fire(state, plan, state.piece(plan.move.unit))
        case q.ChargePlan():
            return chances(state, plan.fight) | _under_fire(state, plan, state.piece(plan.move.unit))
        case q.DrivePlan():
            way = _under_fire(state, plan, plan.travel.vehicle)
            return _driving(plan) | way | chances(state, plan.strike)
        case q.TestPlan() | q.BreachPlan():
            return {"success": plan.chance}
    return {}


def _by_unit(each: Mapping[str, Odds]) -> Chances:
    return {f"{name}:{key}": chance for key, odds in each.items() for name, chance in asdict(odds).items()}


def _area(state: State, attacker: Unit, each: Mapping[str, Odds]) -> Chances:
    """The odds for the enemy who stands to suffer most, and for everyone by name."""
    rivals = {unit.id for unit in state.rivals_of(attacker)}
    worst = max(
        (odds for key, odds in each.items() if key in rivals),
        key=lambda odds: (odds.down, odds.wound, odds.hit),
        default=Odds(),
    )
    return asdict(worst) | _by_unit(each)


def _throw(state: State, plan: q.ThrowPlan) -> Chances:
    reach = from_metres(plan.grenade.radius_m + _FURTHEST_MISS_M + 1)
    each = {}
    for unit in state.units:
        if gap(circle(plan.at, 0), unit.base) <= reach and (odds := plan.odds_for(unit)).hit:
            each[unit.id] = Odds(hit=odds.hit) if unit.is_marker else odds  # its armour is unknown
    return _area(state, state.piece(plan.acted.unit), each) | {"success": plan.chance}


def _suppression(state: State, plan: q.SuppressPlan) -> Chances:
    """What each enemy who stands in the zone would risk by moving."""
    zone, figures, shooter = plan.laid, state.figures, state.characters[plan.laid.unit]
    pinned = [unit for unit in state.rivals_of(shooter) if overlaps(unit.base, zone.zone)]
    each = {}
    for shot in q.shot_solutions(state, shooter, pinned):
        if shot.sight.walls:
            continue
        laid = Zone(zone.unit, shot.weapon, zone.zone, zone.rounds, zone.save, zone.through)
        crossing = q.ZoneCrossing(laid, shot.band, shot.sight)
        save, hit = crossing.save(state, shot.target), crossing.hit(state, shot.target)
        fails = plan.struggle.chance * (1 - save.chance(zone.save) if save else 1)
        landings = [Landing(fails / 6, min(d6, zone.rounds)) for d6 in range(1, 7)]
        each[shot.target.id] = odds_of(hit, landings, state.scenario.knockouts, figures)
    return _area(state, shooter, each)


def _blow(state: State, striker: Character, mine: Roll, victim: Character, theirs: Roll) -> Chances:
    """A blow deals the margin of the contest and any blade's dice, less the armour's class but not its SP."""
    margins = [a - b for a in mine.totals for b in theirs.totals if a != b]
    landings = [Landing(Fraction(1, len(margins)), margin=margin) for margin in margins if margin > 0]
    blade, armour = blow_dice(striker, state.figures), armour_class(victim)
    dice = f"{blade}d6-{armour}" if blade else f"1d1-{1 + armour}"  # damage needs a die, so it is taken off
    bare = replace(victim, sheet=replace(victim.sheet, armour=()))
    return asdict(odds_of(Hit(bare, dice), landings, state.scenario.knockouts, state.figures))


def _under_fire(state: State, plan: q.WalkPlan | q.ChargePlan | q.DrivePlan, mover: Unit) -> Chances:
    crossings = plan.travel.zone_crossings if isinstance(plan, q.DrivePlan) else plan.zone_crossings
    if not crossings:
        return {}
    return {"shot": _any_of(each.odds(state, mover).hit for each in crossings)}


def _driving(plan: q.DrivePlan) -> Chances:
    way, risk = plan.travel, plan.risk
    found: Chances = {}
    if risk != Risk() or way.crash or plan.bootlegger:
        found |= {"lose_control": risk.lost, "panic": risk.panic}
    if way.crash:
        found["collision"] = Fraction(1)
        if way.crash.contest:
            found["success"] = way.crash.outcomes[1].chance
    if plan.bootlegger:
        results = [bootleg_of(total) for total in plan.bootlegger.totals]
        tried = 1 - way.risk.lost - way.risk.panic
        found["success"] = tried * Fraction(results.count("about_face"), len(results))
    if way.in_the_path:
        found["run_down"] = _any_of(
            1 - each.dive.chance(each.needed) if each.dive else Fraction(1) for each in way.in_the_path
        )
    return found


def _any_of(independent: Iterable[Fraction]) -> Fraction:
    return 1 - prod((1 - chance for chance in independent), start=Fraction(1))
