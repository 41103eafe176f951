"""The pending decision as a player meets it: which command a button or a spot on the table stands for."""

from functools import cached_property

from msgspec.structs import replace
from pygame import Vector2

from game.board.geometry import CM, Point, distance, offset, toward
from game.engine import commands as c
from game.engine.actions.driving import DrivePlan
from game.engine.actions.gun_drill import tasks
from game.engine.actions.shooting import shots_lined_up
from game.engine.actions.shots import LinedUp
from game.engine.actions.walking import WalkPlan, allowance, footing
from game.engine.events import Asked, Declared
from game.engine.facts import apply
from game.engine.match import Match
from game.engine.referee import Plan, Routine
from game.engine.state import State
from game.errors import IllegalCommandError
from game.rules import automatic, driving
from game.rules.catalogue import Location
from game.rules.firing import Trigger
from game.rules.pieces import BYSTANDERS, Character, Unit, Vehicle
from game.ui import fixtures
from game.ui.canvas import Tip
from game.ui.tips import tip_for
from game.ui.tools import SINGLE, Tool, tools_of

_NEAR_ENOUGH = 5 * CM  # a click this far past the reach still means "as far as I can"
_SHORTENING = CM // 4


class Moment:
    def __init__(self, match: Match, asked: Asked) -> None:
        self.match, self.asked = match, asked
        self.state: State = match.view(None)
        self.character = self.state.character_of(self.state.piece(asked.unit))
        self.unit = self.state.unit_of(self.character)
        self.options = match.options()
        self.may_act = asked.decision in ("act", "count")
        self.tools = tools_of(self.state, self.character) if self.may_act else []
        # Chosen, but not yet played.
        self.mph: int | None = None
        self.tool = SINGLE
        self.location: Location = "head"
        self.rounds: int | None = None
        self.width_m: int | None = None
        self.sharing: list[str] = []  # further targets of full auto
        self.more_shown = False
        self._previews: dict[c.Command, Plan | str] = {}
        self._tips: dict[c.Command, Tip | None] = {}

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

    def tip(self, command: c.Command) -> Tip | None:
        """Kept, because exact odds are too dear to count again each frame."""
        if command not in self._tips:
            plan = self.preview(command)
            self._tips[command] = tip_for(self.state, plan) if isinstance(plan, Plan) else None
        return self._tips[command]

    def take_up(self, tool: Tool) -> None:
        self.tool, self.sharing = tool, []

    def put_down(self) -> None:
        self.take_up(SINGLE)
        self.more_shown = False

    def share_fire_with(self, unit: Unit) -> None:
        if unit.id in self.sharing:
            self.sharing.remove(unit.id)
        elif self.state.is_foe(self.unit, unit) and self.state.in_action(unit):
            self.sharing.append(unit.id)

    @property
    def may_walk(self) -> bool:
        return self.asked.decision in ("walk", "count") and not (
            self.tool.at_the_ground or self.character.frozen
        )

    @cached_property
    def obvious(self) -> c.Command:
        """What the space bar does, but for a change of speed."""
        me = self.asked.unit
        match self.asked.decision:
            case "drive":
                return c.Drive(me)
            case "defend":
                return c.Defend(me, strike_back=True)
            case "declare":
                return c.Declare(me, 1)
            case "fast_draw":
                return c.FastDraw(me, on=False)
        return next(tasks(self.state, self.character), c.Wait(me)) if self.may_act else c.Wait(me)

    @property
    def default(self) -> c.Command:
        return c.Drive(self.unit.id, 0, self.mph) if self.asked.decision == "drive" else self.obvious

    @property
    def shots(self) -> list[LinedUp]:
        """With the tool in hand, best first."""
        return sorted(
            (replace(shot, trigger=self._trigger()) for shot in self._shots), key=lambda s: -s.chance
        )

    def shots_after(self, plan: Plan | None) -> list[LinedUp]:
        """The odds from where a move would end, or after a declaration; from here for any other plan."""
        if isinstance(plan, WalkPlan | DrivePlan):
            after = apply(self.state, plan.move)
        elif isinstance(plan, Routine) and isinstance(plan.events[0], Declared):
            after = apply(self.state, plan.events[0])
        else:
            return [] if self.tool.at_the_ground else self.shots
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

    def fire_at(self, target: str) -> c.Command:
        me = self.character.id
        if self.tool.kind == "full_auto":
            return c.FullAuto(me, tuple(dict.fromkeys([*self.sharing, target])), self.rounds)
        return c.Fire(
            me, target, self.tool.kind == "burst", self.location if self.tool.kind == "called" else None
        )

    def command_at(self, point: Point, unit: Unit | None) -> c.Command | None:
        """What a click means there. It may be illegal, so that the player can be told why."""
        me, standing = self.asked.unit, unit if unit and self.state.in_action(unit) else None
        if self.asked.decision == "drive":
            reach = {command: handle.distance_to(point) for command, (handle, _) in self.fan().items()}
            nearest = min(reach, key=reach.__getitem__)
            return nearest if reach[nearest] <= _NEAR_ENOUGH else None
        spot = standing.position if standing else point
        match self.tool.kind:
            case "suppress":
                return c.Suppress(me, spot, self.width_m, self.rounds)
            case "throw":
                return c.Throw(me, self.tool.grenade, spot)
            case "steer":
                return c.UseAbility(me, "steer", at=spot)
        if standing and standing.side not in (self.asked.side, BYSTANDERS):
            meant = self._against(standing)
        elif isinstance(unit, Character) and unit.side == self.asked.side and unit.untreated:
            meant = self._to_help(unit)
        else:
            meant = [] if standing else self._with_the_table(point)
        return next(filter(self.allows, meant), meant[0] if meant else None)

    def _against(self, enemy: Unit) -> list[c.Command]:
        me = self.asked.unit
        charge: list[c.Command] = [c.Charge(me, enemy.id)] if self.may_walk else []
        if not self.may_act:
            return charge
        if not self.state.is_foe(self.unit, enemy):
            return [c.Spot(me, enemy.id)]
        if self.tool != SINGLE:
            return [self.fire_at(enemy.id)]
        if self.allows(fight := c.Fight(me, enemy.id)) or not self.unit.gun:
            return [fight] if self.allows(fight) else [*charge, fight]
        return [c.Fire(me, enemy.id), c.Aim(me, enemy.id), *charge]

    def _to_help(self, friend: Character) -> list[c.Command]:
        me = self.character
        if me.sheet.profile.role != "med_tech" or friend.status == "dead":
            return self._with_the_table(friend.position) if friend.is_down else []
        meant: list[c.Command] = [c.UseAbility(me.id, "treat", friend.id)] if self.may_act else []
        if self.may_walk and friend is not me:
            path = footing(self.state, me).path_to_touch(friend.base)
            meant += [c.Walk(me.id, path[-1])] if path else self._walk_toward(friend.position)
        return meant

    def _with_the_table(self, point: Point) -> list[c.Command]:
        me, state = self.asked.unit, self.state
        meant: list[c.Command] = []
        if self.may_act and (door := fixtures.door_at(state, point)):
            hacking = [c.UseAbility(me, "unlock", door.id)] * (
                self.character.sheet.profile.role == "netrunner"
            )
            opening = [*hacking, c.ShootDoor(me, door.id)] if door.locked else []
            meant += [*opening, c.UseDoor(me, door.id)]
        if self.may_act and (weapon := fixtures.weapon_at(state, point)):
            meant.append(c.PickUp(me, weapon.id))
        if self.may_walk and (ladder := fixtures.ladder_at(state, point)) is not None:
            meant.append(c.Climb(me, ladder))
        return meant + (self._walk_toward(point) if self.may_walk else [])

    def _walk_toward(self, point: Point) -> list[c.Command]:
        """To the point, or as far toward it as one may."""
        walker = self.character
        reach, away = allowance(self.state, walker), distance(walker.position, point)
        if away > reach + _NEAR_ENOUGH:
            return []
        lengths = range(min(away, reach - 1), 0, -_SHORTENING)
        walks = (c.Walk(walker.id, toward(walker.position, point, length)) for length in lengths)
        return [next(filter(self.allows, walks), c.Walk(walker.id, point))]

    @cached_property
    def _shots(self) -> list[LinedUp]:
        return list(shots_lined_up(self.state, self.character))

    def _trigger(self) -> Trigger:
        gun = self.unit.gun
        if self.tool.kind == "full_auto" and gun:
            return Trigger(
                "full_auto", (self.rounds or automatic.most_rounds(gun)) // (1 + len(self.sharing))
            )
        if self.tool.kind == "burst":
            return Trigger("burst", automatic.BURST_ROUNDS)
        return Trigger(called=self.location if self.tool.kind == "called" else None)
