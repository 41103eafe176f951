"""Aiming and firing: single shots, bursts and full auto."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import combinations, islice

from msgspec.structs import replace

from game.board.geometry import CM, distance
from game.engine.actions.fighting import Struggle, struggle_of
from game.engine.apply import apply
from game.engine.combat.gun_choice import why_not_from_aboard
from game.engine.combat.shots import ShotSolution, solve_shot
from game.engine.commands import Aim, Fire, FullAuto
from game.engine.core.referee import FixedPlan, Payment, Plan, Referee, find, legal, refuse, spend
from game.engine.core.state import State
from game.engine.events import Aimed
from game.errors import IllegalCommandError
from game.rules import automatic, firing
from game.rules.actions import is_able, why_not_aim, why_not_fire, why_not_spend
from game.rules.catalogue import Location
from game.rules.firing import Trigger
from game.rules.odds import Odds
from game.rules.units import BYSTANDERS, Character, Gun, Unit, Vehicle

_BURST = Trigger("burst", automatic.BURST_ROUNDS)
_MOST_TARGETS, _FIRST_SEARCH = 6, 32 * CM


class ShotPlan(Plan, frozen=True):
    acted: Payment
    shots: tuple[ShotSolution, ...]  # several only on full auto
    struggle: Struggle

    @property
    def shot(self) -> ShotSolution:
        return self.shots[0]

    @property
    def chance(self) -> Fraction:
        """To hit the first target, counting the struggle to fire at all."""
        return self.shot.chance * self.struggle.chance

    def odds(self) -> list[Odds]:
        """For each target, counting all that could stop the gun before its turn."""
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
            if not state.in_action(state.piece(shot.carrier.id)):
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
    gun, target = ready_gun(state, shooter, command.burst), _target(state, shooter, command.target)
    if command.burst:
        rounds_to_fire(gun, None, automatic.BURST_ROUNDS)
    shot = solve_shot(state, shooter, gun.weapon, target)
    if command.location or shot.carrier is not target:
        _check_the_call(shot, command.burst, command.location)
    return _plan(
        state, shooter, [replace(shot, trigger=_BURST if command.burst else Trigger(called=command.location))]
    )


def plan_full_auto(state: State, command: FullAuto) -> ShotPlan:
    shooter = state.characters[command.unit]
    gun = ready_gun(state, shooter, is_automatic=True)
    if not command.targets or len(set(command.targets)) != len(command.targets):
        refuse("name each target once")
    targets = [_target(state, shooter, key) for key in command.targets]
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
    target = _target(state, shooter, command.target)
    if firing.aim_at(shooter, target.id) == firing.MOST_AIM:
        refuse(f"{shooter.name} cannot aim any better at {target.name}")
    aimed = Aimed(shooter.id, target.id, firing.aim_at(shooter, target.id) + 1)
    after = apply(state, aimed)
    shot = solve_shot(after, after.characters[shooter.id], gun.weapon, target)
    if shot.sight.walls:
        refuse(f"{target.name} is out of sight, so cannot be aimed at")
    return AimPlan((spend(state, shooter, "aim"), aimed), shot)


def shot_solutions(
    state: State, shooter: Character, among: Iterable[Unit] | None = None
) -> Iterator[ShotSolution]:
    """A shot at each enemy in arc and range: in sight, or behind cover that a round could pass."""
    gun = state.gun_of(shooter)
    if gun is None or why_not_aim(shooter, gun, state.clock) or why_not_from_aboard(state, shooter):
        return
    reach = firing.band_limits(gun.weapon, state.figures)["extreme"]
    for target in state.units_near(shooter, reach) if among is None else among:
        if state.is_foe(shooter, target) and state.in_action(target):
            try:
                shot = solve_shot(state, shooter, gun.weapon, target)
            except IllegalCommandError:
                continue
            if not shot.sight.walls or shot.hit.can_wound:
                yield shot


def shooting_options(state: State, shooter: Character) -> Iterator[Fire | FullAuto | Aim]:
    """Shots that can hit, and aiming where that leads to one.

    In a crowd, only at the nearest few. Called shots are sampled by the head.
    """
    gun, me, sprayed = state.gun_of(shooter), shooter.id, []
    may_aim = not why_not_spend(shooter, "aim", state.clock)
    may_fire = gun is not None and not why_not_fire(shooter, gun, state.clock)
    hopeful = (
        shot for shot in shot_solutions(state, shooter, _nearest_first(state, shooter)) if _has_hope(shot)
    )
    for shot in islice(hopeful, _MOST_TARGETS):
        assert gun
        target = shot.target.id
        if may_fire and shot.is_possible:
            yield Fire(me, target)
            if not (gun.weapon.blast_m or shot.sight.walls):
                yield from _a_called_shot(shot)
        if may_fire and gun.weapon.automatic and gun.rounds >= automatic.BURST_ROUNDS:
            if replace(shot, trigger=_BURST).is_possible:
                yield Fire(me, target, burst=True)
            if replace(shot, trigger=Trigger("full_auto", automatic.most_rounds(gun))).is_possible:
                yield FullAuto(me, (target,))
            sprayed.append(target)
        if may_aim and firing.aim_at(shooter, target) < firing.MOST_AIM and _aim_would_help(shot):
            yield Aim(me, target)
    yield from legal(state, plan_full_auto, (FullAuto(me, pair) for pair in combinations(sprayed[:4], 2)))


def _nearest_first(state: State, shooter: Character) -> Iterator[Unit]:
    """The rivals that may be in range, searching wider and wider so that a first target comes cheaply."""
    gun, here = state.gun_of(shooter), state.unit_of(shooter).position
    reach, met = firing.band_limits(gun.weapon, state.figures)["extreme"] if gun else 0, set[str]()
    for length in sorted({min(reach, _FIRST_SEARCH), reach}):
        found = [each for each in state.rivals_of(shooter, length) if each.id not in met]
        met.update(each.id for each in found)
        yield from sorted(found, key=lambda each: distance(here, each.position))


def _has_hope(shot: ShotSolution) -> bool:
    """Automatic fire is looked into later."""
    return shot.is_possible or shot.weapon.automatic or _aim_would_help(shot)


def _a_called_shot(shot: ShotSolution) -> Iterator[Fire]:
    if isinstance(shot.target, Character):
        called, command = (
            replace(shot, trigger=Trigger(called="head")),
            Fire(shot.shooter.id, shot.target.id, location="head"),
        )
    else:
        one = shot.state.character_of(shot.target)
        called, command = replace(shot, target=one), Fire(shot.shooter.id, one.id)
    yield from [command] if called.is_possible else []


def _plan(state: State, shooter: Character, shots: list[ShotSolution]) -> ShotPlan:
    for shot in shots:
        if not shot.is_possible:
            remedy = "aim or get closer" if _aim_would_help(shot) else "get closer"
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


def _aim_would_help(shot: ShotSolution) -> bool:
    if shot.is_possible:
        return not shot.sight.walls
    aiming = replace(shot.shooter, aim=firing.MOST_AIM, aim_target=shot.target.id, steadied=True)
    return not shot.sight.walls and replace(shot, shooter=aiming).is_possible


def _target(state: State, shooter: Character, key: str) -> Unit:
    target = find(state, key)
    if target.side == shooter.side:
        refuse(f"{target.name} is on the same side")
    if target.side == BYSTANDERS:
        refuse(f"{target.name} is a bystander")
    if not (target.status == "active" if isinstance(target, Character) else state.in_action(target)):
        refuse(f"{target.name} is out of action")
    if not state.is_foe(shooter, target):
        refuse(f"{target.name} must be spotted first")
    return target
