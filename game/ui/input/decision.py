"""The pending decision as a player meets it: what is picked so far, and the commands that this makes."""

from functools import cached_property

from msgspec.structs import replace
from pygame import Vector2

from game.board.geometry import CM, offset
from game.engine import commands as c
from game.engine.events import Asked, Declared
from game.engine.match import Match
from game.engine.queries import (
    DrivePlan,
    FixedPlan,
    OrderPlan,
    Plan,
    ShotSolution,
    State,
    WalkPlan,
    apply,
    at_station,
    footing,
    options,
    shot_solutions,
    speeds_offered,
    stations,
    tasks,
    with_each_gun,
)
from game.errors import IllegalCommandError
from game.rules import automatic, driving
from game.rules.catalogue import Location
from game.rules.firing import Trigger
from game.rules.units import Character, Unit, Vehicle
from game.ui.input.attack_modes import SINGLE, AttackMode, modes_of
from game.ui.input.forecast import Chance, Forecast
from game.ui.kit.canvas import Tip
from game.ui.scene.reach import Reach
from game.ui.tips import tip_for

_MOST_PREVIEWS = 3000


class Decision:
    usual_mode = SINGLE

    def __init__(self, match: Match, asked: Asked) -> None:
        self.match, self.asked = match, asked
        self.state: State = match.view(None)
        self.character = self.state.character_of(self.state.piece(asked.unit))
        self.unit = self.state.unit_of(self.character)
        may_act_instead = asked.decision == "walk" and self.state.figures.orders_stand
        self.may_act = may_act_instead or asked.decision in ("act", "count")
        self.stations = stations(self.state, self.character)
        # Chosen, but not yet played.
        self.mph: int | None = None
        self.and_fire = False
        self.mode = self.usual_mode
        self.location: Location = "head"
        self.rounds: int | None = None
        self.width_m: int | None = None
        self.sharing: list[str] = []  # further targets of full auto
        self.more_shown = False
        self._previews: dict[c.Command, Plan | str] = {}
        self._tips: dict[c.Command, Tip | None] = {}
        self._shots_by_mode: dict[object, list[Chance]] = {}
        self._forecast: tuple[Plan | None, Forecast | None] = None, None
        self.offered: dict[object, list[tuple[str, c.Command]]] = {}  # kept for `buttons.choices`
        self.select_gun(max(self.stations, key=self._usefulness) if self.stations[1:] else self.stations[0])

    @cached_property
    def options(self) -> list[c.Command]:
        return options(self.state)

    def select_gun(self, station: c.Station) -> None:
        """Choose among the guns of one who is aboard."""
        self.station, self.armed = station, at_station(self.state, self.character.id, station)
        shooter = self.armed.characters[self.character.id]
        self.gun = self.armed.gun_of(shooter)
        self.modes = self._modes_of(shooter) if self.may_act else []
        self.rounds = None
        self.select_mode(self.usual_mode)

    def preview(self, command: c.Command) -> Plan | str:
        """The plan, or why there is none."""
        if command not in self._previews:
            if len(self._previews) > _MOST_PREVIEWS:
                self._previews, self._tips = {}, {}
            try:
                self._previews[command] = self.match.preview(command)
            except IllegalCommandError as error:
                self._previews[command] = str(error)
        return self._previews[command]

    def allows(self, command: c.Command) -> bool:
        return isinstance(self.preview(command), Plan)

    def tip(self, command: c.Command) -> Tip | None:
        """The command's tip. It is cached, because exact odds are too slow to count each frame."""
        if command not in self._tips:
            plan = self.preview(command)
            self._tips[command] = self._tip_of(command, plan) if isinstance(plan, Plan) else None
        return self._tips[command]

    def select_mode(self, mode: AttackMode) -> None:
        self.mode, self.sharing = mode, []

    def clear_mode(self) -> bool:
        """Goes back to the usual mode and shuts the More menu. Returns whether that changed anything."""
        was_open, self.more_shown = self.more_shown or self.mode != self.usual_mode, False
        self.select_mode(self.usual_mode)
        return was_open

    def share_fire_with(self, unit: Unit) -> None:
        if unit.id in self.sharing:
            self.sharing.remove(unit.id)
        elif self.state.is_foe(self.unit, unit) and self.state.in_action(unit):
            self.sharing.append(unit.id)

    @property
    def may_walk(self) -> bool:
        return self.asked.decision in ("walk", "count") and not (
            self.mode.at_the_ground or self.character.frozen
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
        if not self.may_act:
            return c.Wait(me)
        can_attack = any(isinstance(option, c.Fire | c.Aim) for option in self.options)
        pending_tasks = with_each_gun(self.state, self.character, tasks)
        quickest = sorted(() if can_attack else pending_tasks, key=lambda each: isinstance(each, c.Reload))
        task = next(filter(self.allows, quickest), c.Wait(me))
        if isinstance(task, c.Reload) and not self.state.is_firefight:
            return c.GiveOrder(me, "reload", mount=task.mount)
        return task

    @property
    def default(self) -> c.Command:
        return self.drive() if self.asked.decision == "drive" else self.obvious

    @property
    def speeds(self) -> list[int]:
        """Those that can be picked, with the present one."""
        vehicle = self.unit
        assert isinstance(vehicle, Vehicle)
        return sorted([*speeds_offered(self.state, vehicle), vehicle.mph])

    @property
    def picked_mph(self) -> int | None:
        """The new speed of a single move."""
        return self.mph

    @property
    def has_a_fan(self) -> bool:
        return self.asked.decision == "drive"

    def drive(self, steer: int = 0) -> c.Drive:
        """The command to steer so, at the speed that has been picked."""
        mph = self.picked_mph
        return c.Drive(self.unit.id, steer, mph, and_fire=self.and_fire and mph is not None)

    def stunt(self, command: c.Drive) -> c.Drive:
        """The manoeuvre with the speed or shot that has been picked, which only a drift can take."""
        return (
            replace(command, mph=self.picked_mph, and_fire=self.and_fire)
            if command.manoeuvre in driving.DRIFTS
            else command
        )

    @property
    def shots(self) -> list[Chance]:
        """The shots that the selected attack mode has, best first."""
        key = self.mode, self.location, self.rounds, len(self.sharing), self.station
        if key not in self._shots_by_mode:
            shooter = self.armed.characters[self.character.id]
            plain = () if self.mode.at_the_ground else shot_solutions(self.armed, shooter)
            shots = [each for shot in plain for each in self._in_the_mode(shot)]
            self._shots_by_mode[key] = sorted(
                ((shot, shot.chance) for shot in shots), key=lambda s: (-s[1], s[0].distance)
            )
        return self._shots_by_mode[key]

    def aims_at(self, target: str) -> int:
        """The actions of aiming that its chance in `shots` counts on."""
        return 0

    def is_slow_to_preview(self, command: c.Command) -> bool:
        return False

    def forecast(self, plan: Plan | None) -> Forecast | None:
        """The shots and threats after a move or a declaration; None for any other plan."""
        plan = plan.first if isinstance(plan, OrderPlan) else plan
        if plan is not self._forecast[0]:
            after = None
            if isinstance(plan, WalkPlan) or (isinstance(plan, DrivePlan) and not plan.travel.swept.leaves):
                after = apply(self.armed, plan.move)
            elif isinstance(plan, FixedPlan) and isinstance(plan.events[0], Declared):
                after = apply(self.state, plan.events[0])
            self._forecast = plan, Forecast(after, self.character.id) if after else None
        return self._forecast[1]

    @cached_property
    def reach(self) -> Reach:
        return Reach(footing(self.state, self.character))

    @property
    def standing_order(self) -> c.Command:
        """The standing order that needs no target: cruise, or wait for an enemy."""
        return c.GiveOrder(self.asked.unit, "cruise" if self.asked.decision == "drive" else "watch")

    @property
    def best_shot(self) -> c.Command | None:
        """The command to fire at the best target, or to aim at it if it cannot be hit yet."""
        if not (self.may_act and self.shots):
            return None
        target = self.shots[0][0].target.id
        both = self.fire_at(target), self.aim_at(target)
        return next(filter(self.allows, both), both[0])

    def keep_firing_at(self, target: str) -> c.GiveOrder:
        return c.GiveOrder(
            self.character.id, "fire", target, burst=self.mode.kind == "burst", mount=self.station
        )

    def knows(self, command: c.Command) -> bool:
        return command in self._previews

    def fan(self) -> dict[c.Drive, tuple[Vector2, DrivePlan]]:
        """Each way to steer, with a handle to point at: where the leading end would come to."""
        vehicle, fan = self.unit, {}
        assert isinstance(vehicle, Vehicle)
        for steer in driving.steering_angles(vehicle, self.state.figures):
            command = self.drive(steer)
            plan = self.preview(command)
            # A sharp turn that is sure to lose control would only clutter the table.
            if not isinstance(plan, DrivePlan) or (
                abs(steer) > self.state.figures.steer_degrees and plan.risk.lost == 1
            ):
                continue
            position, heading = driving.poses(vehicle, steer)[-1]
            nose = vehicle.chassis.length_mm * CM // 20
            fan[command] = Vector2(offset(position, heading, nose)), plan
        return fan

    def fire_at(self, target: str) -> c.Command:
        me = self.character.id
        if self.mode.kind == "full_auto":
            return c.FullAuto(me, tuple(dict.fromkeys([*self.sharing, target])), self.rounds, self.station)
        unit = self.state.piece(target)
        if self.mode.kind == "called" and isinstance(self.state.unit_of(unit), Vehicle):
            return c.Fire(me, self.state.character_of(unit).id, mount=self.station)
        return c.Fire(
            me,
            target,
            self.mode.kind == "burst",
            self.location if self.mode.kind == "called" else None,
            self.station,
        )

    def aim_at(self, target: str) -> c.Aim:
        unit = self.state.piece(target)
        picks_out = self.mode.kind == "called" and self.state.in_action(unit)
        return c.Aim(
            self.character.id, self.state.character_of(unit).id if picks_out else target, self.station
        )

    def _modes_of(self, shooter: Character) -> list[AttackMode]:
        return modes_of(self.armed, shooter)

    def _tip_of(self, command: c.Command, plan: Plan) -> Tip | None:
        return tip_for(self.state, plan)

    def _usefulness(self, station: c.Station) -> tuple[bool, bool, bool]:
        """Ranks a gun: one that can fire, then one that can aim, then the one being aimed."""
        offered = {
            type(each) for each in self.options if isinstance(each, c.WithAGun) and each.mount == station
        }
        return (
            c.Fire in offered,
            c.Aim in offered,
            station == self.character.mount and self.character.steadied,
        )

    def _in_the_mode(self, shot: ShotSolution) -> list[ShotSolution]:
        if self.mode.kind == "called" and isinstance(shot.target, Vehicle):
            return [
                replace(shot, target=one) for one in self.state.crew_of(shot.target) if one.status == "active"
            ]
        return [replace(shot, trigger=self._trigger())]

    def _trigger(self) -> Trigger:
        gun = self.gun
        if self.mode.kind == "full_auto" and gun:
            return Trigger(
                "full_auto", (self.rounds or automatic.most_rounds(gun)) // (1 + len(self.sharing))
            )
        if self.mode.kind == "burst":
            return Trigger("burst", automatic.BURST_ROUNDS)
        return Trigger(called=self.location if self.mode.kind == "called" else None)
