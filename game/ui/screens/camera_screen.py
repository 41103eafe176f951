"""A screen that looks at the table: panning, zooming, the keyboard's cursor and the tape."""

from collections.abc import Iterable

import pygame
from pygame import Rect, Vector2

from game.board.geometry import CM, Point
from game.content.tiled import TiledMap
from game.engine.queries import State
from game.ui.kit.brush import Pixel
from game.ui.kit.canvas import Canvas
from game.ui.scene.scene import Scene
from game.ui.screens.screen import Screen, Shell

_DRAG = 6  # pixels that turn a click into a pan
_PANS = {"pan_left": (-1, 0), "pan_right": (1, 0), "pan_up": (0, -1), "pan_down": (0, 1)}
_ZOOMS = {"zoom_in": 1, "zoom_out": -1}
_ZOOM_SETTLES = 120  # milliseconds
_NUDGE = 30  # pixels, for a tap too short to be seen held


class CameraScreen(Screen):
    has_cursor = True
    is_steady = False  # the camera cuts instead of gliding, and never shakes

    def __init__(self, shell: Shell, state: State, art: TiledMap | None) -> None:
        super().__init__(shell)
        self.scene = Scene(state.scenario, art, self.view_in(shell.area))
        self.camera = self.scene.camera
        self.cursor: Point | None = None
        self.pointer: Pixel = (0, 0)
        self._pressed_at: Pixel | None = None
        self._dragging = self._steering = False
        self._drawn_at = self._chosen = self.camera.scale
        self._zooming_for = 0
        self._floating: list[Rect] = []
        self._is_pointer_covered = False

    def view_in(self, area: Rect) -> Rect:
        raise NotImplementedError

    @property
    def centre(self) -> Point:
        """The point that the camera and the cursor start from."""
        raise NotImplementedError

    def click(self, point: Point, secondary: bool) -> None:
        raise NotImplementedError

    def points_of_interest(self) -> Iterable[Point]:
        """Where the key for the next thing takes the cursor."""
        raise NotImplementedError

    def keep_clear(self) -> list[Point]:
        """The places that no panel may cover."""
        return [self.centre]

    def skip(self) -> None:
        self.camera.glide(10_000)

    def is_on_table(self, canvas: Canvas) -> bool:
        on_a_panel = self._dragging or self._is_pointer_covered or canvas.points_at(self.scene.minimap.area)
        return canvas.points_at(self.camera.view) and not on_a_panel

    def lay_out(self, canvas: Canvas) -> Rect:
        if self.camera.chosen != self._chosen:  # another step may follow, which would waste the work
            self._chosen, self._zooming_for = self.camera.chosen, _ZOOM_SETTLES
        if self.camera.scale != self._drawn_at or self._zooming_for:  # everything has to be stretched
            canvas.put_off_slow_work()
        self.pointer, self._drawn_at = canvas.pointer, self.camera.scale
        self.camera.resize(view := self.view_in(canvas.area))
        self.scene.minimap.lay_out(self.camera, self.keep_clear())
        canvas.tip_room = view
        # Panels are drawn last, so this goes by the frame before. The keys' cursor reaches under them.
        is_the_cursor = self.cursor is not None and canvas.pointer == self.cursor_pixel()
        self._is_pointer_covered = self._is_covered(canvas.pointer) and not is_the_cursor
        self._floating = canvas.floating
        return view

    def _is_covered(self, pixel: Pixel) -> bool:
        return any(panel.collidepoint(pixel) for panel in self._floating)

    def let_go(self) -> None:
        self._pressed_at, self._dragging, self._steering = None, False, False

    def tick(self, milliseconds: int) -> bool:
        scene, settings = self.scene, self.shell.settings
        self._zooming_for = max(0, self._zooming_for - milliseconds)
        changing = scene.backdrop.tick(0 if settings.reduced_motion else milliseconds)
        changing |= scene.effects.busy or self.camera.goal is not None
        scene.effects.is_still = settings.reduced_motion
        scene.effects.tick(milliseconds * settings.pace)
        is_steady = self.is_steady or settings.reduced_motion
        self.camera.shaken = Vector2() if is_steady else scene.effects.shaking
        self.camera.glide(10_000 if is_steady else milliseconds * settings.pace)
        for action in self.shell.held & _PANS.keys():
            self.camera.pan(Vector2(_PANS[action]) * milliseconds)
            changing = True
        if not changing:
            scene.backdrop.prepare()
        return changing

    def mouse(self, event: pygame.Event, pointer: Pixel) -> None:
        on_table, minimap = self.camera.view.collidepoint(pointer), self.scene.minimap
        is_clear = on_table and not self._is_covered(pointer)
        if event.type == pygame.MOUSEBUTTONDOWN and is_clear and event.button <= pygame.BUTTON_RIGHT:
            self._pressed_at = pointer
            self._dragging = self._steering = minimap.area.collidepoint(pointer)
        if event.type == pygame.MOUSEBUTTONUP and self._pressed_at and event.button <= pygame.BUTTON_RIGHT:
            if is_clear and not self._dragging and event.button != pygame.BUTTON_MIDDLE:
                self.click(self.camera.point(pointer), event.button == pygame.BUTTON_RIGHT)
            self.let_go()
        elif self._steering:
            self.camera.jump_to(minimap.point((pointer[0], pointer[1])))
        elif event.type == pygame.MOUSEMOTION and self._pressed_at:
            self._dragging |= Vector2(pointer).distance_to(self._pressed_at) > _DRAG
            if self._dragging:
                self.camera.pan(Vector2(self._pressed_at) - pointer)
                self._pressed_at = pointer
        elif event.type == pygame.MOUSEWHEEL and on_table:
            self.camera.zoom(max(-3, min(3, event.y)), pointer)

    def act(self, action: str) -> None:
        if action in _PANS:
            self.camera.pan(Vector2(_PANS[action]) * _NUDGE)
        elif action in _ZOOMS:
            self.camera.zoom(_ZOOMS[action], self.cursor_pixel() or self.camera.view.center)
        elif action == "centre":
            self.camera.goal, self.cursor = Vector2(self.centre), None
        elif action == "board":
            self.scene.shows_board = not self.scene.shows_board
        elif action == "skip":
            self.skip()
            self.scene.effects.skip()
        elif action == "aim" and self.camera.view.collidepoint(self.pointer) and not self._is_pointer_covered:
            self.click(self.camera.point(self.pointer), secondary=True)
        elif action == "next_target" and (
            points_of_interest := list(dict.fromkeys(self.points_of_interest()))
        ):
            self.put_cursor(
                points_of_interest[
                    (points_of_interest.index(self.cursor) + 1) % len(points_of_interest)
                    if self.cursor in points_of_interest
                    else 0
                ]
            )

    def arrow(self, way: tuple[int, int], fine: bool) -> None:
        (x, y), step = (
            self.cursor or self.centre,
            CM // 4 if fine else CM * max(1, round(12 / self.camera.scale)),
        )
        width, height = map(round, self.camera.table)
        self.put_cursor(
            (max(0, min(width - 1, x + way[0] * step)), max(0, min(height - 1, y + way[1] * step)))
        )

    def put_cursor(self, point: Point) -> None:
        self.cursor = point
        self.shell.point_by_keys(True)
        if not self.camera.view.inflate(-60, -60).collidepoint(self.camera.pixel(point)):
            self.camera.jump_to(point)

    def enter(self) -> None:
        if self.cursor:
            self.click(self.cursor, secondary=False)

    def cursor_pixel(self) -> Pixel | None:
        return self.camera.pixel(self.cursor) if self.cursor else None
