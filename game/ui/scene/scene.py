"""The table as it is looked at: its ground, its camera and what is moving on it."""

from collections.abc import Sequence

from msgspec.structs import replace
from pygame import Rect, Surface

from game.content.tiled import TiledMap
from game.engine.queries import Scenario, State
from game.rules.units import Unit
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.scene import fixtures
from game.ui.scene.backdrop import Backdrop
from game.ui.scene.board_overlay import OVERLAYS, draw_board
from game.ui.scene.camera import Camera
from game.ui.scene.changing_ground import GroundChanges
from game.ui.scene.cut_off import draw_cut_off, warn_of_cut_off
from game.ui.scene.effects import Effects
from game.ui.scene.ground import Ground
from game.ui.scene.labels import Labels
from game.ui.scene.minimap import Minimap
from game.ui.scene.objectives import draw_objectives
from game.ui.scene.pieces import Pieces, prepare_pieces
from game.ui.scene.scars import Scar, draw_scars


class Scene:
    def __init__(self, scenario: Scenario, art: TiledMap | None, view: Rect) -> None:
        ground = Ground(scenario, art)
        self.backdrop, self.minimap = Backdrop(ground), Minimap(ground)
        on_foot = sum(each.profile not in scenario.catalogue.vehicles for each in scenario.units)
        self.camera = Camera(scenario.board.size, view, is_close=2 * on_foot > len(scenario.units))
        self.effects, self._pieces, self._labels = Effects(), Pieces(), Labels()
        self.shows_board = self._is_prepared = False
        self._followed: tuple[object, object] = ground.board, None
        self._changes: GroundChanges | None = None

    def follow(self, state: State) -> None:
        """Paints again whatever scenery differs in this state from the last."""
        if state.terrain is self._followed[0] and state.fired == self._followed[1]:
            return
        self._followed = state.terrain, state.fired
        if self._changes is None:
            if not (state.rubble or state.scenario.triggers):
                return  # most games begin so, and need not wait for the map to be gone through again
            self._changes = GroundChanges(self.backdrop.ground)
        self.backdrop.repaint(self._changes.follow(state))

    def draw_ground(self, canvas: Canvas, state: State, scars: Sequence[Scar] = ()) -> None:
        camera = self.camera
        view, corner = camera.view, camera.pixel((0, 0))
        table = Rect(corner, camera.pixel(camera.table) - corner).inflate(-4, -4).clip(view.inflate(4, 4))
        for margin in (
            Rect(view.topleft, (view.width, table.top - view.top)),
            Rect(view.topleft, (table.left - view.left, view.height)),
            Rect(view.left, table.bottom, view.width, view.bottom - table.bottom),
            Rect(table.right, view.top, view.right - table.right, view.height),
        ):
            if margin.width > 0 and margin.height > 0:
                canvas.box(margin, theme.VOID, radius=0)
        self.backdrop.draw(canvas, camera)
        draw_scars(canvas, camera, scars)
        if self.shows_board:
            draw_board(canvas, camera, replace(state.scenario, board=state.terrain), OVERLAYS)
        else:
            draw_objectives(canvas, camera, state)
        draw_cut_off(canvas, camera, state)
        fixtures.draw_on_the_ground(canvas, camera, state)

    def draw_figures(self, canvas: Canvas, state: State) -> None:
        self._pieces.draw(canvas, self.camera, state, self.effects)
        fixtures.draw_over_the_figures(canvas, self.camera, state)

    def prepare(self, canvas: Canvas, state: State) -> None:
        """Does the slow work before a game's first frame."""
        if not self._is_prepared:
            self._is_prepared = True
            self.backdrop.paint_all()
            unhurried = Canvas(canvas.surface, zoom=canvas.zoom)
            unhurried.styles = canvas.styles
            prepare_pieces(unhurried, self.camera, state)

    def draw_labels(self, canvas: Canvas, state: State, first: Unit | None = None) -> None:
        warn_of_cut_off(canvas, self.camera, state)
        self._labels.draw(canvas, self.camera, state, self.effects.motion, first)


def try_drawing(state: State, art: TiledMap | None) -> None:
    """Draws the place of the first unit, to raise an error that shows only when a map is drawn."""
    canvas = Canvas(Surface((64, 32), depth=32))
    scene = Scene(state.scenario, art, canvas.area)
    scene.camera.jump_to(state.units[0].position)
    scene.draw_ground(canvas, state)
    scene.draw_figures(canvas, state)
