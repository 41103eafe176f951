"""What playing and watching share: the table, with the strip above it and the card and log beside it."""

from collections.abc import Iterable
from functools import partial

import pygame
from pygame import Rect

from game.board.geometry import Point, distance
from game.content.tiled import TiledMap
from game.engine.queries import Scenario, State
from game.records.report import objectives_told
from game.rules.units import Character, Unit
from game.ui.kit import theme
from game.ui.kit.brush import Pixel
from game.ui.kit.cached_panel import CachedPanel
from game.ui.kit.canvas import Canvas, Tip
from game.ui.kit.side_styles import SideStyles
from game.ui.panels.card import CARD_HEIGHT, draw_card
from game.ui.panels.dice_tray import TUMBLE, draw_throws
from game.ui.panels.log import Log
from game.ui.panels.strip import Strip
from game.ui.panels.track import draw_track
from game.ui.scene import fixtures, miniatures, overlays
from game.ui.scene.objectives import draw_points
from game.ui.screens.camera_screen import CameraScreen
from game.ui.screens.screen import Shell
from game.ui.session.history import History, Snapshot
from game.ui.shell.sound import sounds_of

TOP, BOTTOM, SIDE = 86, 118, 340


class GameView(CameraScreen):
    def __init__(self, shell: Shell, history: History, snapshot: Snapshot, art: TiledMap | None) -> None:
        super().__init__(shell, snapshot.view, art)
        self.history, self.log = history, Log()
        self._panels = {name: CachedPanel() for name in ("strip", "card", "log")}
        self.pinned: str | None = None  # the unit whose card was clicked open
        self.tape: Point | None = None  # where its end is hooked
        self.snapshot, self.strip, self.fresh = (
            snapshot,
            Strip(snapshot),
            range(snapshot.entries, snapshot.entries),
        )
        self.age: float = TUMBLE  # of the snapshot, in the animations' time
        self.camera.jump_to(self.centre)

    @property
    def state(self) -> State:
        return self.snapshot.view

    @property
    def deciding(self) -> Unit | None:
        asked = self.state.pending
        return self.state.unit_of(self.state.piece(asked.unit)) if asked else None

    @property
    def centre(self) -> Point:
        return (self.deciding or next(iter(self.state.characters.values()))).position

    def view_in(self, area: Rect) -> Rect:
        return Rect(0, TOP, area.width - SIDE, area.height - TOP - BOTTOM)

    def show_snapshot(self, snapshot: Snapshot, as_it_happens: bool) -> None:
        self.fresh = range(self.snapshot.entries if as_it_happens else snapshot.entries, snapshot.entries)
        self.snapshot, self.strip, self.log.back = snapshot, Strip(snapshot), 0
        self.pinned = self.cursor = None
        self.age = 0 if as_it_happens and not self.shell.settings.reduced_motion else TUMBLE
        if as_it_happens:
            self.scene.effects.show(snapshot.before, snapshot.step.events)
            self.shell.sound.play(sounds_of(snapshot.before, snapshot.step.events))
        else:
            self.scene.effects.skip()

    def tick(self, milliseconds: int) -> bool:
        tumbling = self.age < TUMBLE and bool(self.snapshot.throws)
        self.age += milliseconds * self.shell.settings.pace
        return super().tick(milliseconds) or tumbling

    def mouse(self, event: pygame.Event, pointer: Pixel) -> None:
        if event.type == pygame.MOUSEWHEEL and self.log.area.collidepoint(pointer):
            self.log.scroll(2 * event.y)
        else:
            super().mouse(event, pointer)

    def act(self, action: str) -> None:
        if action == "tape":
            self.tape = None if self.tape else self.centre
        elif action == "ranges":
            self.shell.change(ranges=not self.shell.settings.ranges)
        elif action in ("scroll_up", "scroll_down"):
            self.log.scroll(6 if action == "scroll_up" else -6)
        else:
            super().act(action)

    def click(self, point: Point, secondary: bool) -> None:
        unit = miniatures.unit_at(self.state, point, self.camera)
        if self.tape:
            self.tape = unit.position if unit else point
        else:
            self.pinned = unit.id if unit else None

    def points_of_interest(self) -> Iterable[Point]:
        return sorted(
            (unit.position for unit in self.state.units), key=lambda each: distance(each, self.centre)
        )

    def clear_selection(self) -> bool:
        """Drops the tape, the pinned card and the cursor. Returns whether there was any."""
        any_out = bool(self.tape or self.pinned or self.cursor)
        self.tape = self.pinned = self.cursor = None
        return any_out

    def draw_frame(self, canvas: Canvas, view: Rect) -> Unit | None:
        """Clears the panels and draws the strip. Returns the unit that is pointed at in it."""
        state, area = self.state, canvas.area
        for part in (
            (0, 0, area.w, TOP),
            (0, view.bottom, area.w, BOTTOM + 1),
            (view.right, 0, SIDE + 1, area.h + 1),
        ):
            canvas.box(Rect(part), theme.PANEL, radius=0)
        turn = f"{state.scenario.turn_word.upper()} {state.turn}/{state.scenario.turn_limit}"
        size = 16 if state.is_firefight else 18
        canvas.text(turn if state.turn else "SET-UP", (52, 6), size, bold=True, width=100, anchor="midtop")
        if state.step == "upkeep":
            canvas.text("UPKEEP", (52, 30), 12, theme.GOLD, bold=True, anchor="midtop")
        if canvas.spot("briefing", Rect(0, 0, 104, 48)):
            canvas.tip = Tip(
                state.scenario.title,
                [("Rules", state.scenario.rules)],
                note=briefing(state.scenario, self.styles),
            )
        top = Rect(104, 6, view.width - 100, TOP - 12)
        if state.is_firefight:
            return draw_track(canvas, top, self.snapshot)
        return self._panels["strip"].draw(canvas, top, self.strip, partial(self.strip.draw, canvas, top))

    def draw_card(
        self, canvas: Canvas, side: Rect, pointed: Unit | None, deciding: Character | None = None
    ) -> int:
        """Draws the card of the pointed, pinned or deciding unit. Returns the height used."""
        unit = pointed or (self.state.piece(self.pinned) if self.pinned else self.deciding)
        if unit is None:
            return 6
        card = Rect(side.x + 8, 6, side.width - 16, CARD_HEIGHT)
        draw = partial(
            draw_card, canvas, card, self.snapshot, unit, deciding if self.deciding is unit else None
        )
        self._panels["card"].draw(canvas, card, (self.strip, unit.id), draw)
        return card.bottom + 6

    def draw_log(self, canvas: Canvas, area: Rect) -> None:
        draw = partial(self.log.draw, canvas, area, self.history.entries, self.fresh)
        self._panels["log"].draw(canvas, area, (self.strip, self.log.back, frozenset(self.log.toggled)), draw)

    def draw_scene(self, canvas: Canvas) -> None:
        self.scene.draw_ground(canvas, self.state, self.history.scars[: self.snapshot.scars])

    def draw_over_the_scene(self, canvas: Canvas, pointed: Unit | None) -> None:
        """Labels, effects and whatever floats over the table."""
        camera, state, effects = self.camera, self.state, self.scene.effects
        if pointed:
            miniatures.outline(canvas, camera, pointed.base, theme.QUIET, grow=4, width=1)
        canvas.taken.append(self.scene.minimap.area)
        miniatures.draw_labels(canvas, camera, state, effects, pointed or self.deciding)
        effects.draw(canvas, camera)
        if self.tape and self.is_on_table(canvas):
            overlays.draw_tape(canvas, camera, state, (self.tape, camera.point(canvas.pointer)))
        elif self.is_on_table(canvas) and not (pointed or canvas.tip):
            canvas.tip = fixtures.tip_at(state, camera.point(canvas.pointer))
        self.scene.minimap.draw(canvas, camera, state)
        draw_points(canvas, (camera.view.x + 10, camera.view.y + 40), state)
        draw_throws(canvas, (camera.view.right - 10, camera.view.y + 10), self.snapshot.throws, self.age)


def briefing(scenario: Scenario, styles: SideStyles) -> str:
    return "\n".join([scenario.briefing, *objectives_told(scenario, styles.name)]).strip()
