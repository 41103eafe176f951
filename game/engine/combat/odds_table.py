"""One attacker and one target on a bare table, so that odds come from the very plans that a game uses."""

from typing import Literal, cast, get_args

from msgspec import Struct
from msgspec.structs import replace

from game.board.geometry import CM, HEADINGS, MM
from game.board.shapes import box
from game.board.terrain import OFF_ROAD, Board, Height, Obstacle
from game.engine.actions.grenades import plan_throw
from game.engine.actions.shooting import plan_full_auto, plan_shot
from game.engine.actions.suppression import plan_suppress
from game.engine.apply import apply, updates
from game.engine.combat.zones import zone_crossings
from game.engine.commands import Fire, FullAuto, Suppress, Throw
from game.engine.core.state import State
from game.engine.events import TurnBegan
from game.engine.scenario.model import Placement, Scenario
from game.engine.scenario.setup import set_up
from game.rules.catalogue import Catalogue, Location
from game.rules.firing import Band
from game.rules.odds import Odds
from game.rules.rolls import Roll

Mode = Literal["single", "burst", "full_auto", "suppression", "throw"]

_ATTACKER, _TARGET = "attacker", "target"
_MARGIN = 10 * CM
_COVER_DEPTH = 2  # so thin that it fits between bases at any range
NEAREST = 3 * MM  # any nearer and the two would be in contact


class Chances(Struct, frozen=True):
    band: Band
    roll: Roll | None  # the attacker's; under suppression, the target's save
    needed: int
    odds: Odds


class OddsTable(Struct, frozen=True):
    """`attacker` and `target` are profiles; the target may also be a vehicle."""

    catalogue: Catalogue
    attacker: str
    weapon: str  # a firearm or a grenade
    target: str
    cover: str | None = None
    full_cover: bool = False
    aim: int = 0
    called: Location | None = None
    rounds: int | None = None
    dim: bool = False
    prone: bool = False

    def modes(self) -> tuple[Mode, ...]:
        if self.weapon in self.catalogue.grenades:
            return ("throw",)
        automatic = self.catalogue.firearms[self.weapon].automatic and not self.called
        return cast(tuple[Mode, ...], get_args(Mode)[:4]) if automatic else ("single",)

    def chances(self, mode: Mode, distance: int) -> Chances:
        """Raises IllegalCommandError when the attack could not be made."""
        state = self.table(distance, to_the_centre=mode in ("throw", "suppression"))
        target = state.piece(_TARGET)
        if mode == "throw":
            throw = plan_throw(state, Throw(_ATTACKER, self.weapon, target.position))
            return Chances(throw.band, throw.roll, throw.needed, throw.odds_for(target))
        if mode == "suppression":
            state = apply(
                state, plan_suppress(state, Suppress(_ATTACKER, target.position, None, self.rounds)).laid
            )
            (crossing,) = zone_crossings(state, target, [target.position] * 2)
            return Chances(
                crossing.band, crossing.save(state, target), crossing.zone.save, crossing.odds(state, target)
            )
        if mode == "full_auto":
            plan = plan_full_auto(state, FullAuto(_ATTACKER, (_TARGET,), self.rounds))
        else:
            plan = plan_shot(state, Fire(_ATTACKER, _TARGET, mode == "burst", self.called))
        return Chances(plan.shot.band, plan.shot.roll, plan.shot.needed, plan.odds()[0])

    def table(self, distance: int, to_the_centre: bool = False) -> State:
        """In the first phase, with `distance` between the bases, or to the target's centre."""
        catalogue, radius = self.catalogue, self.catalogue.figures.pedestrian_mm * MM // 2
        thrown = self.weapon in catalogue.grenades
        kit = {"gun": None, "grenades": (self.weapon,)} if thrown else {"gun": self.weapon}
        armed = replace(catalogue.profiles[self.attacker], **kit)
        catalogue = replace(catalogue, profiles={**catalogue.profiles, "-armed-": armed})
        chassis = catalogue.vehicles.get(self.target)
        half = chassis.length_mm * MM // 2 if chassis else radius
        near_edge = _MARGIN + radius + (max(NEAREST, distance - half) if to_the_centre else distance)
        cover = box((near_edge - _COVER_DEPTH, _MARGIN), 0, _COVER_DEPTH, _MARGIN)
        height: Height = "full" if self.full_cover else "low"
        obstacles = (Obstacle(self.cover, height, cover),) if self.cover else ()
        units = (
            Placement(_ATTACKER, armed.name, "attackers", "-armed-", (_MARGIN, _MARGIN)),
            Placement(
                _TARGET,
                (chassis or catalogue.profiles[self.target]).name,
                "targets",
                self.target,
                (near_edge + half, _MARGIN),
                HEADINGS // 2,
            ),
        )
        board = Board((near_edge + 2 * half + _MARGIN, 2 * _MARGIN), (OFF_ROAD,), obstacles)
        scenario = Scenario("range", "Range", ("attackers", "targets"), 1, board, units, catalogue)
        state = apply(set_up(replace(scenario, light="dim" if self.dim else "day")), TurnBegan(1))
        state = updates.character(state, _ATTACKER, aim=self.aim, aim_target=_TARGET, steadied=self.aim > 0)
        return state if chassis else updates.character(state, _TARGET, prone=self.prone)
