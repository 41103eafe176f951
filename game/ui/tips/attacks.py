"""What an attack would do, and at what odds."""

from game.board.geometry import centimetres, from_metres
from game.engine.queries import (
    BreachPlan,
    Combat,
    DefencePlan,
    FightPlan,
    ShotPlan,
    ShotSolution,
    State,
    Struggle,
    SuppressPlan,
    ThrowPlan,
    caught,
    warhead,
)
from game.rules.catalogue import Location
from game.rules.melee import blow_dice
from game.rules.units import Character, Vehicle
from game.text import counted, spoken
from game.ui.kit.canvas import Tip
from game.ui.tips.odds import OUTCOMES, odds_colour, outcomes, percent, roll_rows
from game.ui.tips.scenery import harm_by_a_blast, havoc_of, havoc_of_a_hit, havoc_rows

_MOST_LISTED = 7
_GRENADES = {
    "blast": "{grenade.damage} to all in the blast.",
    "fire": "{grenade.damage} to all in the blast.",
    "stun": "Each tests Ego at {grenade.save} or is stunned.",
    "dazzle": "Each fires blind for {grenade.turns} turns.",
    "smoke": "Spoils shots through it for {grenade.turns} turns.",
}


def to_hit_rows(shot: ShotSolution) -> list[tuple[str, str]]:
    rows, hit = roll_rows(shot.roll, "Action die"), shot.hit
    rows.append((f"Needs at {centimetres(shot.distance)}, {spoken(shot.band)}", str(shot.needed)))
    margin = " a round" if shot.trigger.mode == "full_auto" else " + margin"
    rows.append(("Damage", f"{hit.dice}{' at most' if hit.point_blank else ''}{margin}"))
    rows += [(f"Less {material.name}", str(material.points)) for material in hit.walls]
    if isinstance(shot.target, Vehicle):
        return [*rows, (f"Less SP, {hit.facing}", str(-hit.stops(None)[-1].value))]
    rows += [(f"Less {material.name}, torso/legs", str(material.points)) for material in hit.low_cover]
    places: tuple[Location, ...] = (hit.called,) if hit.called else ("head", "torso", "left_leg")
    where = spoken(hit.called) if hit.called else "head/torso/legs"
    return [*rows, (f"Less SP, {where}", "/".join(str(-hit.stops(each)[-1].value) for each in places))]


def _held(struggle: Struggle) -> str:
    return f"Counts the contest to break free of {struggle.enemy.name} first. " if struggle.enemy else ""


def shot_tip(plan: ShotPlan) -> Tip:
    shot, odds = plan.shots[-1], plan.odds()
    rows, note = to_hit_rows(shot), _held(plan.struggle)
    if len(odds) > 1:
        rows += [
            ("", OUTCOMES),
            *((each.target.name, outcomes(its)) for each, its in zip(plan.shots, odds, strict=True)),
        ]
    else:
        fate = {"Damages": odds[0].wound, "Wrecks outright": odds[0].kill}
        if isinstance(shot.target, Vehicle) and (shot.hit.mounted or shot.hit.explosive):
            note += "One hit in six is a critical, whatever the armour. "
        if not isinstance(shot.target, Vehicle):
            fate = {"Wounds": odds[0].wound, "Puts out of action": odds[0].down, "Kills": odds[0].kill}
        rows += [(what, percent(chance)) for what, chance in fate.items()]
    rows += havoc_rows(shot.state, havoc_of_a_hit(shot))
    others = [unit for unit, _ in shot.in_the_pattern([each.target.id for each in plan.shots])]
    if shot.weapon.blast_m:
        others = [unit for unit, _ in caught(shot.state, warhead(shot.weapon), shot.carrier.position)]
    if names := [unit.name for unit in others if unit.id != shot.carrier.id]:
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


def throw_tip(state: State, plan: ThrowPlan) -> Tip:
    grenade, rows = plan.grenade, roll_rows(plan.roll, "Action die")
    rows.append((f"Needs at {centimetres(plan.distance)}, {spoken(plan.band)}", str(plan.needed)))
    reached = ((unit, plan.odds_for(unit)) for unit in state.units)
    at_risk = sorted((each for each in reached if each[1].hit), key=lambda each: -each[1].hit)[:_MOST_LISTED]
    if at_risk:
        rows.append(("", OUTCOMES if grenade.damage else "caught"))
    for unit, odds in at_risk:
        is_known = grenade.damage and not (isinstance(unit, Character) and unit.is_marker)
        rows.append((unit.name, outcomes(odds) if is_known else percent(odds.hit)))
    rows += havoc_rows(state, havoc_of(state, harm_by_a_blast(state, grenade, plan.at)))
    effect = _GRENADES[grenade.effect].format(grenade=grenade)
    if grenade.effect == "fire" and grenade.turns > 1:
        effect += f" Again at the next {counted(grenade.turns - 1, 'upkeep')}."
    scatter = f"up to {centimetres(from_metres(10))}"
    note = f"{_held(plan.struggle)}{effect} A miss scatters {scatter}, and is counted in."
    return Tip(f"{percent(plan.chance)}  {grenade.name} on the spot", rows, note, odds_colour(plan.chance))


def suppress_tip(state: State, plan: SuppressPlan) -> Tip:
    laid = plan.laid
    rows = [
        ("Rounds", str(laid.rounds)),
        ("Width", centimetres(from_metres(laid.width_m))),
        ("Save, on Action", str(laid.save)),
    ]
    lasts = f"for {state.figures.zone_phases} phases, or until you do something else"
    note = f"{_held(plan.struggle)}Anyone who moves in it, of any side, saves or takes 1d6 rounds; {lasts}."
    return Tip("Suppress this ground", rows, note)


def breach_tip(plan: BreachPlan) -> Tip:
    door, rows = plan.door, roll_rows(plan.roll, "Action die")
    rows += [("Plus", plan.dice), ("Less difficulty", str(door.difficulty))]
    rows += [("Breaks the lock", percent(plan.chance))] if door.locked else []
    rows.append(("Destroys the door", percent(plan.chance_to_reach(plan.door_hits))))
    note = f"{_held(plan.struggle)}No roll to hit. Damage adds up from shot to shot."
    return Tip(f"{percent(plan.chance)}  Shoot {door.name}", rows, note, odds_colour(plan.chance))


def _both_rolls(combat: Combat) -> list[tuple[str, str]]:
    return roll_rows(combat.attack, combat.attacker.name) + roll_rows(combat.defence, combat.defender.name)


def _blow(state: State, winner: Character) -> str:
    dice = blow_dice(winner, state.figures)
    return f"{dice}d6 + margin" if dice else "the margin"


def fight_tip(state: State, fight: FightPlan, title: str) -> Tip:
    answer = "may strike back" if fight.may_strike_back else "can only defend"
    blow = _blow(state, fight.attacker)
    note = f"Damage is {blow}, less armour. {fight.defender.name} {answer}. No firing after it."
    return Tip(f"{percent(fight.chance)}  {title}", _both_rolls(fight), note, odds_colour(fight.chance))


def defence_tip(state: State, plan: DefencePlan) -> Tip:
    note = "Winning hurts nobody, and you may still fire or fight this turn."
    if plan.strike_back:
        cost = "takes an extra action" if plan.defender.fought else "is your close combat of the turn"
        note = f"Winning deals {_blow(state, plan.defender)}, less armour. It {cost}: no firing after it."
    rows = [*_both_rolls(plan), (f"{plan.attacker.name} wins", percent(plan.chance))]
    rows.append(("and deals, less armour", _blow(state, plan.attacker)))
    title = f"{percent(1 - plan.chance)}  {plan.defender.name} wins"
    return Tip(title, rows, note, odds_colour(1 - plan.chance))
