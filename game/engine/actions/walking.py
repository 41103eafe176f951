"""Moving on foot, and charging."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from game.board.geometry import CM, HEADINGS, Point, centimetres, distance, heading_toward, offset
from game.board.paths import Footing, Path, path_length
from game.engine.actions.fighting import FightPlan, enemies_within, fight_rolls, opponent_of, square_up
from game.engine.apply import apply
from game.engine.combat.zones import ZoneCrossing, cross_zones, zone_crossings
from game.engine.commands import Charge, Command, Walk
from game.engine.core.checks import Payment, on_foot, refuse, spend
from game.engine.core.plans import Plan
from game.engine.core.referee import Referee
from game.engine.core.specs import MOVING, InParts, Spec, declare
from game.engine.core.state import State
from game.engine.events import Moved
from game.errors import IllegalCommandError
from game.rules.actions import is_able, why_not_charge, why_not_spend
from game.rules.characters import speed_on_foot
from game.rules.chart import MOVE
from game.rules.units import Character
from game.rules.wounds import is_critical


class WalkPlan(Plan, frozen=True):
    acted: Payment
    move: Moved
    zone_crossings: tuple[ZoneCrossing, ...]

    def carry_out(self, referee: Referee) -> None:
        referee.emit(self.acted)
        referee.emit(self.move)
        cross_zones(referee, self.move.unit, self.zone_crossings)


class ChargePlan(Plan, frozen=True):
    move: Moved
    fight: FightPlan
    zone_crossings: tuple[ZoneCrossing, ...]

    def carry_out(self, referee: Referee) -> None:
        referee.emit(self.move)
        referee.emit(self.fight.acted)
        cross_zones(referee, self.move.unit, self.zone_crossings)
        state = referee.state
        attacker = state.characters[self.move.unit]
        if is_able(attacker, state.clock):  # it may have been cut down, or hurt, on the way
            attack, _ = fight_rolls(state, attacker, self.fight.defender)
            replace(self.fight, attack=attack).attack_now(referee)


def allowance(state: State, walker: Character) -> int:
    """How far this move may go: 8 cm, or what is left of the turn's speed; less to get up first."""
    figures = state.figures
    speed = speed_on_foot(walker, figures) * CM
    if state.is_firefight:
        most = min(MOVE // 2 if is_critical(walker) else MOVE, speed)
    else:
        most = max(0, min(MOVE, speed - walker.walked))
    return max(min(most, figures.crawl_cm * CM), most - figures.rise_cm * CM) if walker.prone else most


def footing(state: State, walker: Character, less: int = 0) -> Footing:
    reach = max(0, allowance(state, walker) - less)
    return Footing(state.board, walker.base, reach, state.bases_but(walker, reach), state.on_roof(walker))


def walk(state: State, walker: Character, move: Moved) -> WalkPlan:
    return WalkPlan(spend(state, walker, "move"), move, zone_crossings(state, walker, move.path))


def plan_walk(state: State, command: Walk) -> WalkPlan:
    walker = on_foot(state, command.unit)
    if command.to == walker.position:
        refuse(f"{walker.name} is already there")
    return walk(state, walker, _move(walker, _path(footing(state, walker), walker, command.to)))


def plan_charge(state: State, command: Charge) -> ChargePlan:
    attacker = on_foot(state, command.unit)
    refuse(why_not_charge(attacker, state.clock))
    defender = opponent_of(state, attacker, command.target)
    ground = footing(state, attacker)
    if command.to is not None:
        path: Path | None = _path(ground, attacker, command.to)
    elif defender in enemies_within(state, attacker, 0):
        path = (attacker.position, attacker.position)
    else:
        path = ground.path_to_touch(state.unit_of(defender).base)
    if path is None:
        raise IllegalCommandError(f"{defender.name} is beyond a charge of {centimetres(ground.reach)}")
    move = _move(attacker, path)
    arrived = apply(state, move)
    if defender not in enemies_within(arrived, arrived.characters[attacker.id], 0):
        refuse(f"the move does not end touching {defender.name}")
    return ChargePlan(move, square_up(state, attacker, defender), zone_crossings(state, attacker, path))


def _charges(state: State, walker: Character) -> Iterator[Charge]:
    if why_not_charge(walker, state.clock):
        return
    if enemies := list(enemies_within(state, walker, allowance(state, walker))):
        ground = footing(state, walker)
        for enemy in enemies:
            if ground.path_to_touch(state.unit_of(enemy).base):
                yield Charge(walker.id, enemy.id)


def _walks(state: State, walker: Character) -> Iterable[Command]:
    """A sample of straight walks, and the way to each friend who needs a hand."""
    if why_not_spend(walker, "move", state.clock):
        return ()
    ground = footing(state, walker)

    def walks_to(goal: int | Character) -> Iterator[Walk]:
        if isinstance(goal, Character):
            if (path := ground.path_to_touch(goal.base)) and path[-1] != walker.position:
                yield Walk(walker.id, path[-1])
            return
        for part in (1, 2, 4):
            # One short, as rounding may lengthen a slanting line.
            spot = offset(walker.position, goal, ground.reach // part - 1)
            if spot != walker.position and ground.is_clear(walker.position, spot):
                yield Walk(walker.id, spot)
                return

    goals: list[int | Character] = [*_patients(state, walker), *range(0, HEADINGS, 2)]
    return InParts(goals, walks_to)


def _patients(state: State, medic: Character) -> list[Character]:
    if medic.sheet.profile.role != "med_tech":
        return []
    friends = (one for one in state.characters.values() if one.side == medic.side and one is not medic)
    return [one for one in friends if one.untreated and one.status != "dead"]


def _path(ground: Footing, walker: Character, goal: Point) -> Path:
    if path := ground.path_to(goal):
        return path
    reach = centimetres(ground.reach)
    if distance(walker.position, goal) > ground.reach:
        raise IllegalCommandError(f"that is too far: {walker.name} can move {reach}")
    if ground.on_roof != (ground.board.roof_under(goal) is not None):
        raise IllegalCommandError(f"the way {'down' if ground.on_roof else 'up'} is by a ladder or stairs")
    if not ground.is_free(goal):
        raise IllegalCommandError(f"there is no room for {walker.name} there")
    raise IllegalCommandError(f"the way round is longer than {reach}")


def _move(walker: Character, path: Path) -> Moved:
    heading = heading_toward(*path[-2:]) if path[-2] != path[-1] else walker.heading
    return Moved(walker.id, path, heading, path_length(path))


declare(
    Spec(Charge, plan_charge, _charges, answers=MOVING),
    Spec(Walk, plan_walk, _walks, answers=MOVING, for_markers=True),
)
