"""The best way for a character to shoot at one enemy: with which gun, in what way, and after how much aim."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from game.board.shapes import is_within
from game.engine import commands as c
from game.engine.combat.blasts import caught, warhead
from game.engine.combat.gun_choice import at_station, stations
from game.engine.combat.shots import ShotSolution
from game.engine.combat.targets import BURST, HopefulRange, nearest_rivals, shot_at, triggers_of, usable_gun
from game.engine.core.state import State
from game.rules import automatic, firing
from game.rules.actions import RELOAD_ACTIONS
from game.rules.characters import speed_on_foot
from game.rules.chart import PHASES, moves_in_phase, pedestrian_factor, vehicle_factor
from game.rules.estimates import harm_of, of_several
from game.rules.figures import notice_reach
from game.rules.firing import MOST_AIM, Trigger
from game.rules.rolls import bonus_of
from game.rules.units import Character, Gun, Unit, Vehicle

_MOST_NOTICED = 12
_ACTION = 10  # what one costs; ammunition is counted in tenths of one
_LEAST_HARM = 20  # thousandths; a hit that does less is not worth a word


class Attack(Struct, frozen=True):
    shot: ShotSolution  # as it stands now, in the way in which it is to be fired
    station: c.Station
    aims: int  # actions to spend first
    chance: int  # in a hundred, after those
    worth: int  # thousandths of the target, for each action that it takes

    @property
    def command(self) -> c.Fire | c.FullAuto | c.Aim:
        """The next thing to do."""
        unit, target, mode = self.shot.shooter.id, self.shot.target.id, self.shot.trigger.mode
        if self.aims:
            return c.Aim(unit, target, self.station)
        if mode == "full_auto":
            return c.FullAuto(unit, (target,), mount=self.station)
        return c.Fire(unit, target, burst=mode == "burst", mount=self.station)


def noticed_foes(state: State, unit: Unit) -> Iterator[Unit]:
    """The enemies that an order takes note of: the nearest few within `notice_cm`, nearest first."""
    base, reach = state.unit_of(unit).base, notice_reach(state.figures)
    foes = (each for each in nearest_rivals(state, unit, reach) if state.is_foe(unit, each))
    return (each for each in islice(foes, _MOST_NOTICED) if is_within(base, each.base, reach))


def best_attack(
    state: State, one: Character, target: Unit, given: c.GiveOrder | None = None
) -> Attack | None:
    """The best that has a fair chance, with any gun that is ready to hand. `given` may narrow the choice."""
    chosen = stations(state, one) if given is None or given.mount is None else [given.mount]
    attacks = []
    for station in chosen:
        there = at_station(state, one.id, station)
        shooter = there.characters[one.id]
        gun = usable_gun(there, shooter)
        if gun and (attack := attack_with(there, shooter, gun, target, given is not None and given.burst)):
            attacks.append(replace(attack, station=station))
    return max(attacks, key=lambda each: each.worth, default=None)


def fair_attacks(state: State, one: Character) -> Iterator[Attack]:
    """The best attack on each noticed enemy that there is a fair chance of hurting."""
    if one.gun or one.aboard:
        yield from filter(None, (best_attack(state, one, foe) for foe in noticed_foes(state, one)))


def attack_with(state: State, one: Character, gun: Gun, target: Unit, bursts: bool = False) -> Attack | None:
    """The best attack with one gun, as if that were in hand and ready."""
    if not HopefulRange(state, one, gun).holds(target):
        return None
    shot = shot_at(state, one, gun, target)
    if shot is None or (harm := harm_of(shot.hit)) < _LEAST_HARM or _endangers_a_friend(shot):
        return None
    triggers = triggers_of(gun)
    if bursts and len(triggers) > 1:
        triggers = (BURST,)
    aiming, die, best = _ways_of_aiming(shot, gun), shot.roll.die, None
    for trigger in triggers:
        spare = shot.bonus_with(trigger) - shot.needed
        for aims, bonus, took in aiming:
            faces = firing.hitting_faces(die, spare + bonus, 0)
            if (chance := 100 * faces // die) >= max(1, state.figures.fair_chance_pct):
                rounds = _rounds_that_land(trigger, gun, max(0, die + spare + bonus) // 2, state)
                worth = _ACTION * of_several(harm, rounds) * faces // (die * _cost(gun, trigger, took))
                if best is None or worth > best.worth:
                    best = Attack(shot.fired_with(trigger), None, aims, chance, worth)
    return best


def _ways_of_aiming(shot: ShotSolution, gun: Gun) -> list[tuple[int, int, int]]:
    """For each: the actions to spend on it, what they add to the roll, and the actions that it then took."""
    state, shooter = shot.state, shot.shooter
    aim = firing.aim_at(shooter, shot.target.id)
    waiting = max(0, gun.ready_at - state.clock)
    ways = [(0, 0, aim + waiting)]
    if shot.sight.walls or shooter.dual_at == state.clock:  # a dual action holds only a shot
        return ways
    now, still = (
        bonus_of(firing.aim_modifiers(aim, shooter.steadied, state.figures)),
        _still_phases(state, shooter),
    )
    if not (still or shooter.steadied):  # the move will spoil the aim, but the shot will not be unaimed
        ways.append((1, -now, max(1, waiting)))
    for more in range(1, min(still, MOST_AIM - aim) + 1):
        ways.append((more, aim + more - now, aim + max(more, waiting)))
    return ways


def _cost(gun: Gun, trigger: Trigger, took: int) -> int:
    """Half of the reloading that a shot leads to is counted, since the fight may be over first."""
    return _ACTION * (took + 1) + _ACTION * RELOAD_ACTIONS * trigger.rounds // (2 * gun.weapon.magazine)


def _rounds_that_land(trigger: Trigger, gun: Gun, margin: int, state: State) -> int:
    if trigger.mode == "full_auto":
        return automatic.full_auto_hits(margin, trigger.rounds, state.figures)
    return 2 if trigger.mode == "burst" else gun.weapon.linked


def _still_phases(state: State, one: Character) -> int:
    """How many of the coming phases pass before the character next moves, up to a full aim."""
    unit, order = state.unit_of(one), state.orders.get(one.id)
    if state.is_firefight:
        return MOST_AIM
    if isinstance(unit, Vehicle):
        factor = vehicle_factor(unit.mph)
    elif order and order.given.order == "go":
        factor = pedestrian_factor(speed_on_foot(one, state.figures))
    else:
        return MOST_AIM
    coming = ((state.phase + ahead) % PHASES + 1 for ahead in range(MOST_AIM))
    return next((ahead for ahead, phase in enumerate(coming) if moves_in_phase(factor, phase)), MOST_AIM)


def _endangers_a_friend(shot: ShotSolution) -> bool:
    others = shot.in_the_pattern() if shot.weapon.patterns else []
    if shot.weapon.blast_m:
        others += caught(shot.state, warhead(shot.weapon), shot.carrier.position)
    return any(unit.side == shot.shooter.side and not isinstance(unit, Vehicle) for unit, _ in others)
