"""A decision where orders stand: a click gives an order, to the asked unit or to selected ones."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property

from game.board.geometry import Point
from game.engine import commands as c
from game.engine.events import Asked
from game.engine.match import Match
from game.engine.queries import Attack, OrderPlan, Plan, apply, as_drive, best_attack, noticed_foes
from game.plotting.forecast import Leg, forecast
from game.rules import driving
from game.rules.units import Character, Unit, Vehicle
from game.ui.input.attack_modes import CHARGE, ENGAGE, ONE_BLOW, ONE_SHOT, AttackMode
from game.ui.input.decision import Decision
from game.ui.input.forecast import Chance, Forecast
from game.ui.input.plotter import Plotter
from game.ui.input.reasons import why_asked
from game.ui.kit.canvas import Tip
from game.ui.scene.miniatures import people_of
from game.ui.tips.orders import chance_of, engage_tip, order_tip, route_tip

_MOST_PREVIEWED = 4  # of a group whose ways are searched for while the pointer moves


class Ordering(Decision):
    def __init__(self, match: Match, asked: Asked, by_hand: bool = False) -> None:
        """`by_hand` makes a plain click a single move or shot."""
        self.by_hand = by_hand
        self.usual_mode = ONE_SHOT if by_hand else ENGAGE
        self.selected: list[Unit] = []
        self._plotters: dict[str, Plotter] = {}
        self._legs: dict[c.Command, list[Leg]] = {}
        self._attacks: dict[tuple[str, str], Attack | None] = {}
        self._engagements: dict[str, list[Attack]] = {}
        super().__init__(match, asked)

    @property
    def may_select(self) -> bool:
        return self.asked.decision not in ("defend", "fast_draw")

    @cached_property
    def own_units(self) -> list[Unit]:
        return [
            each for each in self.state.units if each.side == self.asked.side and self.state.in_action(each)
        ]

    def owns(self, unit: Unit | None) -> bool:
        return self.may_select and unit is not None and any(each.id == unit.id for each in self.own_units)

    def select(self, units: Iterable[Unit]) -> None:
        """Selecting just the unit that is asked goes back to its question."""
        self.selected = [each for each in units if self.owns(each)]
        is_the_asked = [each.id for each in self.selected] == [self.asked.unit]
        if is_the_asked and not (self.by_hand or self.asked.decision == "review"):
            self.selected = []
        self.mph, self.more_shown = None, False
        self.select_mode(self.usual_mode)

    def toggle(self, unit: Unit) -> None:
        """Adds a unit to those that take the next order, or takes it out."""
        before = self.selected or self.commanded
        others = [each for each in before if each.id != unit.id]
        self.select(others if len(others) < len(before) else [*others, unit])

    def select_next(self) -> None:
        keys = [each.id for each in self.own_units]
        last = self.commanded[-1].id if self.commanded else None
        place = keys.index(last) + 1 if last in keys else 0
        self.select([self.own_units[place % len(keys)]] if keys else [])

    @property
    def commanded(self) -> list[Unit]:
        """The units that a click is an order for."""
        return self.selected or ([] if self.asked.decision == "review" else [self.unit])

    @property
    def plotter(self) -> Plotter | None:
        """That of the vehicle whose route a click on the road would plot."""
        is_driving = self.asked.decision in ("drive", "move_off") and not self.by_hand
        if len(self.commanded) != 1 or not (self.selected or is_driving) or self.state.is_firefight:
            return None
        vehicle = self.commanded[0]
        if not isinstance(vehicle, Vehicle) or vehicle.reversing:
            return None
        if vehicle.id not in self._plotters:
            self._plotters[vehicle.id] = Plotter(self.state, vehicle)
        return self._plotters[vehicle.id]

    @cached_property
    def reason(self) -> str:
        """Why the unit is asked, as a sentence; or nothing, if it simply has no order."""
        return why_asked(self.match, self.state, self.asked)

    def clear_mode(self) -> bool:
        """Takes back the last point of a route, or else drops the selection and the mode."""
        if self.plotter and self.plotter.points:
            self.plotter.points.pop()
            return True
        had_any, was_open = bool(self.selected), super().clear_mode()
        if had_any:
            self.select([])
        return had_any or was_open

    @property
    def may_walk(self) -> bool:
        return super().may_walk and not self.selected

    @property
    def may_run(self) -> bool:
        """Whether the asked character could be told to go somewhere."""
        is_free = self.may_act and not (self.character.aboard or self.character.frozen)
        return is_free and not self.mode.at_the_ground

    @property
    def is_running(self) -> bool:
        order = self.state.orders.get(self.character.id)
        return order is not None and order.given.order in ("go", "charge")

    @property
    def hold(self) -> c.Command:
        """The one way of staying. For one who is running or aboard, it holds fire and no more."""
        if self.selected:
            return self.for_the_selected("hold")
        me = self.asked.unit
        only_its_fire = self.may_act and (self.character.aboard or self.is_running)
        if self.by_hand or only_its_fire or self.asked.decision == "review":
            return c.Wait(me)
        return c.GiveOrder(me, "hold")

    @property
    def default(self) -> c.Command:
        plotter = self.plotter
        if plotter and (plotter.vehicle.mph or plotter.points or self.mph):
            return plotter.onward(self.mph) or self.hold
        if self.selected:
            return self.hold
        usual = super().default
        return self.hold if isinstance(usual, c.Wait) else usual

    @property
    def standing_order(self) -> c.Command:
        if self.selected or self.asked.decision in ("drive", "review"):
            return self.default
        return c.GiveOrder(self.asked.unit, "hold") if self.by_hand else self.hold

    @property
    def picked_mph(self) -> int | None:
        """For a single move: as near to the picked speed as one action gets."""
        vehicle = self.unit
        if self.mph is None or not isinstance(vehicle, Vehicle) or len(super().speeds) == 1:
            return None
        reach = driving.speed_range(vehicle, self.state.figures)
        nearest = max(reach[0], min(reach[-1], self.mph))
        return None if nearest == vehicle.mph else nearest

    @property
    def speeds(self) -> list[int]:
        return self.plotter.speeds if self.plotter else super().speeds

    @property
    def has_a_fan(self) -> bool:
        return super().has_a_fan and not (self.selected or (self.plotter and self.plotter.points))

    def legs(self, command: c.Command | None) -> list[Leg]:
        """Those of a route; none for any other command."""
        if not (isinstance(command, c.GiveOrder) and command.moves):
            return []
        if command not in self._legs:
            drives = [as_drive(command.unit, move) for move in command.moves]
            self._legs[command] = forecast(self.state, self.state.vehicles[command.unit], drives)
        return self._legs[command]

    @property
    def is_engaging(self) -> bool:
        """Whether a click on an enemy is an order to engage it."""
        if self.selected:
            return True
        is_driving = self.asked.decision in ("drive", "move_off")
        return self.mode == ENGAGE and (self.may_act or is_driving) and not self.character.is_marker

    @property
    def engagements(self) -> list[Attack]:
        """What engaging each enemy would come to, best first. A group has none listed."""
        if len(self.commanded) != 1:
            return []
        unit = self.selected[0] if self.selected else self.state.piece(self.asked.unit)
        if unit.id not in self._engagements:
            foes = () if unit.is_marker else noticed_foes(self.state, unit)
            each_best = (max(self._attacks_on(foe, [unit]), key=_worth, default=None) for foe in foes)
            self._engagements[unit.id] = sorted(filter(None, each_best), key=_worth, reverse=True)
        return self._engagements[unit.id]

    @property
    def shots(self) -> list[Chance]:
        if self.is_engaging:
            return [(each.shot, chance_of(each)) for each in self.engagements]
        if self.mode == CHARGE or self.asked.decision == "review":
            return []
        return [each for each in super().shots if each[1]]

    def aims_at(self, target: str) -> int:
        listed = self.engagements if self.is_engaging else []
        return next((each.aims for each in listed if each.shot.target.id == target), 0)

    @property
    def best_shot(self) -> c.Command | None:
        if self.is_engaging and self.engagements:
            return self.engage(self.engagements[0].shot.target.id)
        return None if self.selected else super().best_shot

    def engage(self, target: str) -> c.Command:
        if self.selected:
            return self.for_the_selected("engage", target)
        if self.may_act:
            return c.GiveOrder(self.character.id, "engage", target)
        return c.OrderGroup((self.unit.id,), "engage", target)

    def is_slow_to_preview(self, command: c.Command) -> bool:
        return isinstance(command, c.OrderGroup) and len(command.units) > _MOST_PREVIEWED

    def forecast(self, plan: Plan | None) -> Forecast | None:
        """For a route of one turn, from where it ends. No other order's end is known well enough."""
        if not isinstance(plan, OrderPlan):
            return super().forecast(plan)
        if plan is not self._forecast[0]:
            command = next((each for each in self._legs if self._previews.get(each) is plan), None)
            legs, after = self.legs(command), None
            if legs and not legs[-1].is_last and legs[-1].moment.turn == legs[0].moment.turn:
                there, vehicle = apply(legs[-1].state, legs[-1].plan.move), legs[-1].plan.travel.vehicle
                after = Forecast(there, there.character_of(vehicle).id)
            self._forecast = plan, after
        return self._forecast[1]

    def _tip_of(self, command: c.Command, plan: Plan) -> Tip | None:
        if legs := self.legs(command):
            return route_tip(self.state, legs)
        if isinstance(command, c.GiveOrder | c.OrderGroup) and isinstance(plan, OrderPlan):
            if command.order == "engage":
                return self._engage_tip(command, plan)
            if command.order in ("go", "charge", "hold"):
                return order_tip(self.state, command, plan)
        return super()._tip_of(command, plan)

    def _engage_tip(self, command: c.GiveOrder | c.OrderGroup, plan: OrderPlan) -> Tip:
        keys = command.units if isinstance(command, c.OrderGroup) else (command.unit,)
        target = self.state.piece(command.target or "")
        attacks = self._attacks_on(target, map(self.state.piece, keys))
        first = None
        if keys == (self.asked.unit,) and self.may_act:
            blow = c.Fight(self.asked.unit, target.id)
            if self.allows(blow) and (self.character.melee_weapon or not attacks):
                first, attacks = self.tip(blow), []
            elif attacks and not attacks[0].aims:
                first = self.tip(attacks[0].command)
        return engage_tip(target, attacks, plan, first)

    def _attacks_on(self, foe: Unit, units: Iterable[Unit]) -> list[Attack]:
        people = [one for unit in units for one in people_of(self.state, unit) if one.status == "active"]
        for one in people:
            if (one.id, foe.id) not in self._attacks:
                self._attacks[one.id, foe.id] = None if one.is_marker else best_attack(self.state, one, foe)
        return [attack for one in people if (attack := self._attacks[one.id, foe.id])]

    def for_the_selected(
        self, order: c.GroupOrder, target: str | None = None, to: Point | None = None
    ) -> c.Command:
        keys = [each.id for each in self.selected]
        if isinstance(self.selected[0], Vehicle):
            return c.OrderGroup(tuple(keys[: c.MOST_IN_A_GROUP]), order, target, to)
        return order_for(keys, order, target, to)

    def _modes_of(self, shooter: Character) -> list[AttackMode]:
        if shooter.is_marker:
            return []
        charge = [] if shooter.aboard else [CHARGE]
        once = ONE_SHOT if self.state.gun_of(shooter) else ONE_BLOW
        return [ENGAGE, once, *super()._modes_of(shooter)[1:], *charge]


def order_for(
    keys: list[str], order: c.GroupOrder, target: str | None = None, to: Point | None = None
) -> c.Command:
    if len(keys) == 1:
        return c.GiveOrder(keys[0], order, target, to)
    return c.OrderGroup(tuple(keys[: c.MOST_IN_A_GROUP]), order, target, to)


def _worth(attack: Attack) -> tuple[int, Fraction]:
    return attack.worth, chance_of(attack)
