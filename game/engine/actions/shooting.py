"""Aiming and firing: single shots, bursts and full auto."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import islice

from msgspec.structs import replace

from game.board.geometry import CM, distance
from game.engine.actions.fighting import Struggle, struggle_of
from game.engine.apply import apply
from game.engine.combat.gun_choice import why_not_from_aboard
from game.engine.combat.shots import ShotSolution, solve_shot
from game.engine.combat.targets import (
    BURST,
    HopefulRange,
    aim_would_help,
    nearest_rivals,
    shot_at,
    shot_solutions,
    triggers_of,
    usable_gun,
)
from game.engine.commands import Aim, Command, Fire, FullAuto
from game.engine.core.checks import Payment, find, legal, refuse, spend
from game.engine.core.plans import FixedPlan, Plan
from game.engine.core.referee import Referee
from game.engine.core.specs import InParts, Spec, declare
from game.engine.core.state import State
from game.engine.events import Aimed
from game.errors import IllegalCommandError
from game.rules import automatic, firing
from game.rules.actions import is_able, why_not_aim, why_not_fire, why_not_spend
from game.rules.catalogue import Location
from game.rules.firing import Trigger
from game.rules.odds import Odds
from game.rules.units import BYSTANDERS, Character, Gun, Unit, Vehicle

_MOST_LOOKED_AT = 6  # for a shot that stops the turn; records depend on it
_MOST_OFFERED = 10
_BESIDE = 16 * CM


class ShotPlan(Plan, frozen=True):
    acted: Payment
    shots: tuple[ShotSolution, ...]  # several only on full auto
    struggle: Struggle

    @property
    def shot(self) -> ShotSolution:
        return self.shots[0]

    @property
    def chance(self) -> Fraction:
        """The chance to hit the first target, counting the struggle to fire at all."""
        return self.shot.chance * self.struggle.chance

    def odds(self) -> list[Odds]:
        """The odds for each target, counting all that could stop the gun before its turn."""
        odds, fired = [], self.struggle.chance
        for shot in self.shots:
            odds.append(shot.odds(fired))
            fired *= 1 - shot.chance_of_a_stoppage
        return odds

    def carry_out(self, referee: Referee) -> None:
        if not self.struggle.won_after(referee, self.acted):
            return
        for shot in self.shots:
            # A wreck's fireball may have put the shooter down, or the next target.
            state = referee.state
            if not is_able(state.characters[shot.shooter.id], state.clock):
                break
            if not state.can_be_hurt(state.piece(shot.carrier.id)):
                continue
            if not shot.fire(referee, spared=[each.target.id for each in self.shots]):
                break


class AimPlan(FixedPlan, frozen=True):
    shot: ShotSolution  # as it would be after this action, if nothing else changed


def gun_at_hand(state: State, character: Character) -> Gun:
    gun = state.gun_of(character)
    if gun is None:
        raise IllegalCommandError(f"{character.name} has no gun in hand")
    return gun


def ready_gun(state: State, shooter: Character, is_automatic: bool = False) -> Gun:
    gun = gun_at_hand(state, shooter)
    refuse(why_not_fire(shooter, gun, state.clock) or why_not_from_aboard(state, shooter))
    if is_automatic and not gun.weapon.automatic:
        refuse(f"the {gun.name} is not an automatic weapon")
    return gun


def rounds_to_fire(gun: Gun, asked_for: int | None, least: int) -> int:
    most = automatic.most_rounds(gun)
    if most < least:
        refuse(f"that takes {least} rounds, and the {gun.name} can fire {most}")
    if asked_for is not None and not least <= asked_for <= most:
        refuse(f"the {gun.name} can fire {least} to {most} rounds that way")
    return most if asked_for is None else asked_for


def plan_shot(state: State, command: Fire) -> ShotPlan:
    shooter = state.characters[command.unit]
    gun, target = ready_gun(state, shooter, command.burst), find_target(state, shooter, command.target)
    if command.burst:
        rounds_to_fire(gun, None, automatic.BURST_ROUNDS)
    shot = solve_shot(state, shooter, gun.weapon, target)
    if command.location or shot.carrier is not target:
        _check_the_call(shot, command.burst, command.location)
    return _plan(
        state, shooter, [replace(shot, trigger=BURST if command.burst else Trigger(called=command.location))]
    )


def plan_full_auto(state: State, command: FullAuto) -> ShotPlan:
    shooter = state.characters[command.unit]
    gun = ready_gun(state, shooter, is_automatic=True)
    if not command.targets or len(set(command.targets)) != len(command.targets):
        refuse("name each target once")
    targets = [find_target(state, shooter, key) for key in command.targets]
    if any(state.unit_of(target) is not target for target in targets):
        refuse("only a single bullet can pick out one of a crew")
    each = rounds_to_fire(gun, command.rounds, max(automatic.BURST_ROUNDS, len(targets))) // len(targets)
    if not automatic.within_spread(
        state.unit_of(shooter).position, [t.position for t in targets], state.figures
    ):
        refuse(f"the targets must lie within {state.figures.spread_degrees} degrees of each other")
    shots = [solve_shot(state, shooter, gun.weapon, target) for target in targets]
    return _plan(state, shooter, [replace(shot, trigger=Trigger("full_auto", each)) for shot in shots])


def plan_aim(state: State, command: Aim) -> AimPlan:
    shooter = state.characters[command.unit]
    gun = gun_at_hand(state, shooter)
    refuse(why_not_aim(shooter, gun, state.clock) or why_not_from_aboard(state, shooter))
    target = find_target(state, shooter, command.target)
    if firing.aim_at(shooter, target.id) == firing.MOST_AIM:
        refuse(f"{shooter.name} cannot aim any better at {target.name}")
    aimed = Aimed(shooter.id, target.id, firing.aim_at(shooter, target.id) + 1)
    after = apply(state, aimed)
    shot = solve_shot(after, after.characters[shooter.id], gun.weapon, target)
    if shot.sight.walls:
        refuse(f"{target.name} is out of sight, so cannot be aimed at")
    return AimPlan((spend(state, shooter, "aim"), aimed), shot)


def _has_a_shot(state: State, shooter: Character) -> bool:
    """Whether it could hit one of the nearest few enemies, now or by aiming."""
    gun = usable_gun(state, shooter)
    if gun is None:
        return False
    passed_over, hopeful = list[Unit](), HopefulRange(state, shooter, gun)
    for target in nearest_rivals(state, shooter, hopeful.limits["extreme"]):
        if hopeful.holds(target):
            shot = shot_at(state, shooter, gun, target)
            if shot and (_may_aim(shot) or _ways_to_hit(shot, gun)):
                return len(passed_over) < _MOST_LOOKED_AT or _is_looked_at(state, shooter, passed_over)
        passed_over.append(target)
    return False


def _is_looked_at(state: State, shooter: Character, nearer: list[Unit]) -> bool:
    """Whether few enough of the nearer enemies take up the shooter's attention."""
    shots = shot_solutions(state, shooter, nearer)
    hopeful = (shot for shot in shots if shot.weapon.automatic or shot.is_possible or aim_would_help(shot))
    return len(list(islice(hopeful, _MOST_LOOKED_AT))) < _MOST_LOOKED_AT


def _ways_to_hit(shot: ShotSolution, gun: Gun) -> list[Trigger]:
    """The ways of firing now that could hit."""
    if why_not_fire(shot.shooter, gun, shot.state.clock):
        return []
    return [each for each in triggers_of(gun) if shot.is_possible_with(each)]


def _may_aim(shot: ShotSolution) -> bool:
    shooter = shot.shooter
    if why_not_spend(shooter, "aim", shot.state.clock):
        return False
    return firing.aim_at(shooter, shot.target.id) < firing.MOST_AIM and aim_would_help(shot)


def _at_each_target(
    state: State, shooter: Character, offers_at: Callable[[ShotSolution, Gun], Iterable[Command]]
) -> Iterable[Command]:
    """In a crowd, only the nearest few are offered."""
    gun = usable_gun(state, shooter)
    if gun is None:
        return ()
    hopeful = HopefulRange(state, shooter, gun)

    def offers(target: Unit) -> Iterable[Command]:
        shot = shot_at(state, shooter, gun, target) if hopeful.holds(target) else None
        return offers_at(shot, gun) if shot else ()

    return InParts(islice(nearest_rivals(state, shooter, hopeful.limits["extreme"]), _MOST_OFFERED), offers)


def _shots_at(shot: ShotSolution, gun: Gun) -> Iterator[Fire]:
    """A single shot and a burst, if they could hit. Called shots are sampled by the head."""
    me, target = shot.shooter.id, shot.target
    if why_not_fire(shot.shooter, gun, shot.state.clock):
        return
    if shot.is_possible:
        yield Fire(me, target.id)
    if BURST in triggers_of(gun) and shot.is_possible_with(BURST):
        yield Fire(me, target.id, burst=True)
    if not shot.is_possible or gun.weapon.blast_m or shot.sight.walls:
        return
    if isinstance(target, Character):
        if shot.fired_with(Trigger(called="head")).is_possible:
            yield Fire(me, target.id, location="head")
    elif replace(shot, target=(one := shot.state.character_of(target))).is_possible:
        yield Fire(me, one.id)


def _sprays_at(shot: ShotSolution, gun: Gun) -> Iterator[FullAuto]:
    """At the target alone, and shared with the enemy who stands nearest to it."""
    state, shooter, target = shot.state, shot.shooter, shot.target
    if any(way.mode == "full_auto" for way in _ways_to_hit(shot, gun)):
        yield FullAuto(shooter.id, (target.id,))
        beside = (
            each
            for each in state.units_near(target, _BESIDE)
            if each is not target and state.is_foe(shooter, each)
        )
        if other := min(beside, key=lambda each: distance(each.position, target.position), default=None):
            yield from legal(state, plan_full_auto, [FullAuto(shooter.id, (target.id, other.id))])


def _aims_at(shot: ShotSolution, gun: Gun) -> list[Aim]:
    return [Aim(shot.shooter.id, shot.target.id)] if _may_aim(shot) else []


def _shots(state: State, shooter: Character) -> Iterable[Command]:
    return _at_each_target(state, shooter, _shots_at)


def _sprays(state: State, shooter: Character) -> Iterable[Command]:
    gun = state.gun_of(shooter)
    return _at_each_target(state, shooter, _sprays_at) if gun and gun.weapon.automatic else ()


def _aims(state: State, shooter: Character) -> Iterable[Command]:
    return _at_each_target(state, shooter, _aims_at)


def _plan(state: State, shooter: Character, shots: list[ShotSolution]) -> ShotPlan:
    for shot in shots:
        if not shot.is_possible:
            remedy = "aim or get closer" if aim_would_help(shot) else "get closer"
            best = max(shot.roll.totals)
            refuse(f"{shot.target.name} cannot be hit: it takes {shot.needed}, at best {best}; {remedy}")
    return ShotPlan(spend(state, shooter, "fire"), tuple(shots), struggle_of(state, shooter))


def _check_the_call(shot: ShotSolution, burst: bool, location: Location | None) -> None:
    if burst or shot.weapon.blast_m:
        refuse("only a single bullet can be called")
    if isinstance(shot.target, Vehicle):
        refuse(f"{shot.target.name} is a vehicle, and has no location to call; name one of its crew")
    if location and shot.target is not shot.carrier:
        refuse(f"picking out {shot.target.name} is the call; no location can be called besides")
    if shot.sight.walls:
        refuse(f"{shot.target.name} is out of sight, so no location can be called")


def find_target(state: State, shooter: Character, key: str) -> Unit:
    target = find(state, key)
    if state.is_abandoned(target):
        return target
    if target.side == shooter.side:
        refuse(f"{target.name} is on the same side")
    if target.side == BYSTANDERS:
        refuse(f"{target.name} is a bystander")
    if not state.is_standing(target):
        refuse(f"{target.name} is out of action")
    if not state.is_foe(shooter, target):
        refuse(f"{target.name} must be spotted first")
    return target


declare(
    Spec(Fire, plan_shot, _shots, _has_a_shot),
    Spec(FullAuto, plan_full_auto, _sprays),
    Spec(Aim, plan_aim, _aims),
)
