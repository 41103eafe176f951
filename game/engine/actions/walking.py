"""Moving on foot, and charging."""

from collections.abc import Iterator

from game.board.geometry import CM, HEADINGS, Point, centimetres, distance, heading_toward, offset
from game.board.paths import Footing, Path, path_length
from game.engine.actions.fighting import FightPlan, enemies_within, opponent, square_up
from game.engine.commands import Charge, Walk
from game.engine.events import Acted, Moved
from game.engine.facts import apply
from game.engine.referee import Plan, Referee, refuse
from game.engine.state import State
from game.errors import IllegalCommandError
from game.rules.actions import why_not_fight
from game.rules.characters import speed_on_foot
from game.rules.chart import MOVE
from game.rules.pieces import Character


class WalkPlan(Plan, frozen=True):
    move: Moved

    def carry_out(self, referee: Referee) -> None:
        referee.note(Acted(self.move.unit, "move"))
        referee.note(self.move)


class ChargePlan(Plan, frozen=True):
    move: Moved
    fight: FightPlan

    def carry_out(self, referee: Referee) -> None:
        referee.note(self.move)
        self.fight.carry_out(referee)


def allowance(state: State, walker: Character) -> int:
    """How far this move may go: 8 cm, or what is left of the turn's speed."""
    return max(0, min(MOVE, speed_on_foot(walker, state.figures) * CM - walker.walked))


def footing(state: State, walker: Character) -> Footing:
    return Footing(state.board, walker.base, allowance(state, walker), state.bases_but(walker))


def plan_walk(state: State, command: Walk) -> WalkPlan:
    walker = state.characters[command.unit]
    if command.to == walker.position:
        refuse(f"{walker.name} is already there")
    return WalkPlan(_move(walker, _path(footing(state, walker), walker, command.to)))


def plan_charge(state: State, command: Charge) -> ChargePlan:
    attacker = state.characters[command.unit]
    defender = opponent(state, attacker, command.target)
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
    return ChargePlan(move, square_up(state, attacker, defender))


def walking_options(state: State, walker: Character) -> Iterator[Walk | Charge]:
    """Every charge, and a sample of straight walks."""
    ground = footing(state, walker)
    if not why_not_fight(walker):
        for enemy in enemies_within(state, walker, ground.reach):
            if ground.path_to_touch(state.unit_of(enemy).base):
                yield Charge(walker.id, enemy.id)
    for heading in range(0, HEADINGS, 2):
        # One short, as rounding may lengthen a slanting line.
        spots = (offset(walker.position, heading, ground.reach // part - 1) for part in (1, 2, 4))
        clear = (spot for spot in spots if spot != walker.position and ground.is_clear(walker.position, spot))
        if spot := next(clear, None):
            yield Walk(walker.id, spot)


def _path(ground: Footing, walker: Character, goal: Point) -> Path:
    if path := ground.path_to(goal):
        return path
    reach = centimetres(ground.reach)
    if distance(walker.position, goal) > ground.reach:
        raise IllegalCommandError(f"that is too far: {walker.name} can move {reach}")
    if not ground.is_free(goal):
        raise IllegalCommandError(f"there is no room for {walker.name} there")
    raise IllegalCommandError(f"the way round is longer than {reach}")


def _move(walker: Character, path: Path) -> Moved:
    heading = heading_toward(*path[-2:]) if path[-2] != path[-1] else walker.heading
    return Moved(walker.id, path, heading, path_length(path))
