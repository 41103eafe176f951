"""The pending decision as a player meets it: which command a button or a spot on the table stands for."""

from functools import cached_property

from pygame import Vector2

from game.board.geometry import CM, Point, distance, offset, toward
from game.engine import commands as c
from game.engine.actions.driving import DrivePlan
from game.engine.actions.gun_drill import tasks
from game.engine.actions.shooting import ShotPlan, shots_lined_up
from game.engine.actions.walking import WalkPlan, allowance
from game.engine.events import Asked
from game.engine.facts import apply
from game.engine.match import Match
from game.engine.referee import Plan
from game.engine.state import State
from game.errors import IllegalCommandError
from game.rules import driving
from game.rules.pieces import Character, Unit, Vehicle

_NEAR_ENOUGH = 5 * CM  # a click this far past the reach still means "as far as I can"
_SHORTENING = CM // 4


class Moment:
    def __init__(self, match: Match, asked: Asked) -> None:
        self.match, self.asked = match, asked
        self.state: State = match.view(asked.side)
        self.character = self.state.character_of(self.state.piece(asked.unit))
        self.unit = self.state.unit_of(self.character)
        self.options = match.options()
        self.mph: int | None = None  # chosen, but not yet played
        self._previews: dict[c.Command, Plan | str] = {}

    def preview(self, command: c.Command) -> Plan | str:
        """The plan, or why there is none."""
        if command not in self._previews:
            try:
                self._previews[command] = self.match.preview(command)
            except IllegalCommandError as error:
                self._previews[command] = str(error)
        return self._previews[command]

    def allows(self, command: c.Command) -> bool:
        return isinstance(self.preview(command), Plan)

    @property
    def obvious(self) -> c.Command:
        """What the space bar does."""
        if self.asked.decision == "drive":
            return c.Drive(self.unit.id, 0, self.mph)
        if self.asked.decision == "defend":
            return c.Defend(self.character.id, strike_back=True)
        if self.asked.decision == "act" and (task := next(tasks(self.state, self.character), None)):
            return task
        return c.Wait(self.asked.unit)

    @cached_property
    def shots(self) -> list[ShotPlan]:
        return sorted(shots_lined_up(self.state, self.character), key=lambda shot: -shot.chance)

    def shots_after(self, plan: Plan | None) -> list[ShotPlan]:
        """The odds from where a move would end; from here for any other plan."""
        if not isinstance(plan, WalkPlan | DrivePlan):
            return self.shots
        after = apply(self.state, plan.move)
        return list(shots_lined_up(after, after.characters[self.character.id]))

    def fan(self) -> dict[c.Drive, tuple[Vector2, DrivePlan]]:
        """Each way to steer, with a handle to point at: where the leading end would come to."""
        vehicle, fan = self.unit, {}
        assert isinstance(vehicle, Vehicle)
        for steer in driving.steering_angles(self.state.figures):
            command = c.Drive(vehicle.id, steer, self.mph)
            plan = self.preview(command)
            assert isinstance(plan, DrivePlan)
            position, heading = driving.poses(vehicle, steer)[-1]
            nose = vehicle.chassis.length_mm * CM // 20
            fan[command] = Vector2(offset(position, heading, nose)), plan
        return fan

    def command_at(self, point: Point, unit: Unit | None) -> c.Command | None:
        """What a click means there. It may be illegal, so that the player can be told why."""
        me, decision = self.asked.unit, self.asked.decision
        enemy = unit if unit and unit.side != self.asked.side and self.state.in_action(unit) else None
        if decision == "drive":
            reach = {command: handle.distance_to(point) for command, (handle, _) in self.fan().items()}
            nearest = min(reach, key=reach.__getitem__)
            return nearest if reach[nearest] <= _NEAR_ENOUGH else None
        if decision == "walk" and enemy:
            return c.Charge(me, enemy.id)
        if decision == "walk" and not (unit and self.state.in_action(unit)):
            return self._walk_toward(point)
        if decision == "act" and enemy:
            attacks = c.Fight(me, enemy.id), c.Fire(me, enemy.id), c.Aim(me, enemy.id)
            return next(filter(self.allows, attacks), attacks[1 if self.unit.gun else 0])
        return None

    def _walk_toward(self, point: Point) -> c.Walk | None:
        """To the point, or as far toward it as one may."""
        walker = self.unit
        assert isinstance(walker, Character)
        reach, away = allowance(self.state, walker), distance(walker.position, point)
        if away > reach + _NEAR_ENOUGH:
            return None
        lengths = range(min(away, reach - 1), 0, -_SHORTENING)
        walks = (c.Walk(walker.id, toward(walker.position, point, length)) for length in lengths)
        return next(filter(self.allows, walks), c.Walk(walker.id, point))
