"""A map as the picker offers it. It is read only when needed, since a user's may be huge, or broken."""

from functools import cached_property
from itertools import cycle
from pathlib import Path
from typing import get_args

from msgspec.structs import replace
from pygame import Rect, Surface

from game.board.geometry import CM, distance
from game.bots import USUAL_BOT
from game.content.crews.files import read_crew, shipped_crews
from game.content.packs.packing import credit
from game.content.scenarios import Brought, crew_names, draft_of, scenario_of, shop_of
from game.content.tiled import TiledMap, read_map
from game.engine.queries import Scenario, TurnSequence, set_up, sides_with_zones
from game.errors import BlacktopError
from game.records.lines import Player
from game.rules.costs import cost_of
from game.ui.builder.cautions import lopsidedness
from game.ui.builder.stock import worth_of_side
from game.ui.kit.canvas import Canvas
from game.ui.kit.side_styles import SideStyles
from game.ui.scene.camera import Camera
from game.ui.scene.scene import Scene, try_drawing
from game.ui.shell.failures import reading
from game.ui.shell.progress import load_progress

_EASIER_BOT = "ganger"
_SECONDS = 20  # that a unit takes in a turn, roughly


class ScenarioCard:
    def __init__(self, path: Path, is_shipped: bool, rules: str | None = None) -> None:
        """With no `rules`, the map is played by those that it names."""
        self.path, self.is_shipped, self.rules = path, is_shipped, rules
        self.asked_for: TurnSequence | None = None
        self.crews: dict[str, Path] = {}
        self._picture: tuple[object, Surface] | None = None

    @cached_property
    def art(self) -> TiledMap:
        return read_map(self.path)

    @cached_property
    def _as_mapped(self) -> Scenario:
        """The map's scenario. A side that has a zone and no units starts with a shipped crew."""
        draft = draft_of(self.art, brought=self.brought({}))
        manned = {unit.side for unit in draft.scenario.units if not unit.empty}
        unmanned = [side for side in sides_with_zones(draft.scenario) if side not in manned]
        self.crews = dict(zip(unmanned, cycle(shipped_crews(draft.scenario.rules)))) | self.crews
        if self.crews or draft.survey.problems:
            return scenario_of(self.art, brought=self.brought(self.crews))
        return draft.scenario

    def brought(self, crews: dict[str, Path]) -> Brought:
        return Brought(crews, rules=self.rules)

    @cached_property
    def beaten(self) -> set[str]:
        """The bots that the player has won against here."""
        return load_progress().beaten_on(self.path)

    @cached_property
    def players(self) -> dict[str, Player]:
        """At first a person has the first side, and the easier bot the rest until it has been beaten."""
        bot = USUAL_BOT if self.beaten & {_EASIER_BOT, USUAL_BOT} else _EASIER_BOT
        return dict.fromkeys(self.scenario.sides[1:], Player(bot=bot))

    def seat(self, side: str, **changes: object) -> None:
        self.players[side] = replace(self.players.get(side, Player()), **changes)

    def paint(self, side: str, paint: int) -> None:
        """Gives a side a paint. A side that had it takes the one that is freed."""
        styles = self.styles
        for other in (each for each in styles.sides if styles.paint(each) == paint):
            self.seat(other, colour=styles.paint(side))
        self.seat(side, colour=paint)

    @property
    def title(self) -> str:
        """With its author, if it names one."""
        return credit(self.art)

    @property
    def forces(self) -> str:
        """Who fights: cars, people on foot or both."""
        scenario = self.scenario
        units = [each for each in scenario.units if each.side in scenario.sides and not each.empty]
        kinds = {
            scenario.catalogue.vehicles[each.profile].kind
            for each in units
            if each.profile in scenario.catalogue.vehicles
        }
        wheels = "Cars" if "car" in kinds else "Bikes"
        if not kinds:
            return "On foot"
        if any(each.profile not in scenario.catalogue.vehicles for each in units):
            return f"{wheels} and on foot"
        return "Cars and bikes" if len(kinds) > 1 else wheels

    @property
    def length(self) -> str:
        """A rough guess at how long a game takes."""
        scenario = self.scenario
        units = sum(each.side in scenario.sides and not each.empty for each in scenario.units)
        minutes = units * scenario.turn_limit * _SECONDS / 60
        return f"{round(minutes / 60)} hours" if minutes > 90 else f"{max(5, 5 * round(minutes / 5))} min"

    @cached_property
    def _worth(self) -> dict[str, int]:
        shop, scenario = shop_of(self.art, self.brought({})), self.scenario
        return {
            side: cost_of(read_crew(self.crews[side], shop), shop)
            if side in self.crews
            else worth_of_side(scenario, side, shop)
            for side in scenario.sides
        }

    @property
    def caution(self) -> str:
        """A warning, if a crew makes the match lopsided. A map's own sides may be meant to differ."""
        if not self.crews:
            return ""
        styles = self.styles
        return lopsidedness([(worth, styles.name(side)) for side, worth in self._worth.items()])

    @cached_property
    def heading(self) -> tuple[str, str]:
        """Its title in the list, and a line about it."""
        if not self.is_shipped:
            return self.path.stem, f"Your map, in {self.path.parent.name}"
        try:
            with reading(self.path):
                scenario = self.scenario
        except BlacktopError:
            return self.path.stem.capitalize(), "Cannot be played"
        return scenario.title, f"{self.forces}, about {self.length}"

    def bring(self, side: str, crew: Path | None) -> None:
        """Gives a side a crew, or with None the map's units. If it cannot play, nothing changes."""
        crews = {each: path for each, path in (self.crews | {side: crew}).items() if path}
        with reading(crew or self.path):
            before = crew_names(self.art, self.brought(self.crews)) if self.crews else {}
            names = crew_names(self.art, self.brought(crews))
            self._as_mapped, self.crews = scenario_of(self.art, brought=self.brought(crews)), crews
        self._picture, self.asked_for = None, None
        self.__dict__.pop("refusals", None)
        self.__dict__.pop("_worth", None)
        for each in self.scenario.sides:
            player = self.players.get(each, Player())
            if player.name == before.get(each, ""):  # a name that was typed stays
                self.players[each] = replace(player, name=names.get(each, ""))

    @property
    def scenario(self) -> Scenario:
        return replace(self._as_mapped, sequence=self.asked_for or self._as_mapped.sequence)

    @property
    def styles(self) -> SideStyles:
        return SideStyles(self.scenario.sides, self.players)

    @cached_property
    def problem(self) -> str:
        """Why the map cannot be played, if it cannot."""
        try:
            with reading(self.path):
                try_drawing(set_up(self.scenario), self.art)
        except BlacktopError as error:
            return self.told(error)
        return ""

    def told(self, error: BlacktopError) -> str:
        """An error's words, without the map's own path."""
        return str(error).replace(f"{self.path}: ", "")

    @cached_property
    def refusals(self) -> dict[TurnSequence, str]:
        """Why a sequence cannot be played here, for those that cannot."""
        refusals = {}
        for sequence in get_args(TurnSequence):
            try:
                set_up(replace(self.scenario, sequence=sequence))
            except BlacktopError as error:
                refusals[sequence] = f"{error}."
        return refusals

    def picture(self, size: tuple[int, int], zoom: float, close: bool = False) -> Surface:
        """A picture of the forces as they are set out; or, `close`, of where they are nearest."""
        styles = self.styles
        key = size, zoom, close, [*map(styles.paint, styles.sides)]
        if self._picture is None or self._picture[0] != key:
            canvas, state = Canvas(Surface(size, depth=32), zoom=zoom), set_up(self.scenario)
            canvas.styles, scene, first = styles, self._scene, state.units[0]
            scene.camera = Camera(state.board.size, canvas.area)
            if not close:
                scene.camera.take_in([unit.position for unit in state.units], least=4)
                scene.camera.scale = max(scene.camera.scale, canvas.area.width * CM / state.board.size[0])
                scene.camera.resize(canvas.area)
            else:
                foes = [unit.position for unit in state.units if state.is_foe(first, unit)] or [
                    first.position
                ]
                x, y = min(foes, key=lambda each: distance(first.position, each))
                scene.camera.jump_to(((first.position[0] + x) // 2, (first.position[1] + y) // 2))
            scene.draw_ground(canvas, state)
            scene.draw_figures(canvas, state)
            self._picture = key, canvas.surface
        return self._picture[1]

    @cached_property
    def _scene(self) -> Scene:
        return Scene(self.scenario, self.art, Rect(0, 0, 1, 1))
