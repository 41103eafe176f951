"""What playing and watching share: the table, with the strip above it and the card and log beside it."""

from collections.abc import Iterable
from functools import partial

import pygame
from pygame import Rect

from game.board.geometry import CM, Point, distance, offset
from game.content.tiled import TiledMap
from game.engine.queries import Scenario, State
from game.records.report import objectives_told
from game.rules.chart import MOVE, vehicle_factor
from game.rules.driving import travel_heading
from game.rules.units import Character, Unit, Vehicle
from game.ui.kit import theme
from game.ui.kit.brush import Pixel
from game.ui.kit.cached_panel import CachedPanel, Same
from game.ui.kit.canvas import Canvas, Spot, Tip
from game.ui.kit.side_styles import SideStyles
from game.ui.panels.card import CARD_HEIGHT, draw_card
from game.ui.panels.dice_tray import TUMBLE, draw_throws, tray_height
from game.ui.panels.log import Log
from game.ui.panels.standing import draw_standing
from game.ui.panels.strip import Strip
from game.ui.panels.track import draw_track
from game.ui.scene import fixtures, miniatures, overlays
from game.ui.scene.beats import caption_of, parties
from game.ui.scene.director import Director
from game.ui.screens.camera_screen import CameraScreen
from game.ui.screens.screen import Shell, draw_notices
from game.ui.screens.story import Story
from game.ui.session.history import History, Snapshot

TOP, BOTTOM, SIDE = 80, 118, 312
_LEAST_LOG = 96  # of its height, which the dice leave it
_FURTHEST_AHEAD = 6  # moves


class GameView(CameraScreen):
    """`state` is the game as it is. While it `is_staging`, the table and the panels show it as it was."""

    standing_from = 104  # where the line of objectives begins, after the buttons

    def __init__(self, shell: Shell, history: History, snapshot: Snapshot, art: TiledMap | None) -> None:
        super().__init__(shell, snapshot.view, art)
        self.story = Story()
        self.history, self.log, self.snapshot = history, Log(), snapshot
        self.director = Director(snapshot, self.camera, self.scene.effects, shell.sound.play)
        self._panels = {name: CachedPanel() for name in ("strip", "standing", "card", "log")}
        self._panels["dice"] = CachedPanel(may_wait=False)
        self._is_newly_shown = False
        self._strip = Strip(snapshot)
        self._left: tuple[object, list[Spot]] | None = None  # what the panels were left showing a spectator
        self.pinned: str | None = None  # the unit whose card was clicked open
        self.tape: Point | None = None  # where its end is hooked
        self.camera.jump_to(self.centre)

    @property
    def state(self) -> State:
        return self.snapshot.view

    @property
    def shown(self) -> State:
        return self.director.shown.view

    @property
    def is_staging(self) -> bool:
        return self.director.is_busy

    @property
    def deciding(self) -> Unit | None:
        asked = self.state.pending
        return self.state.unit_of(self.state.piece(asked.unit)) if asked else None

    @property
    def centre(self) -> Point:
        return (self.deciding or next(iter(self.state.characters.values()))).position

    @property
    def caption(self) -> str:
        beat = self.director.beat
        return caption_of(beat.events, beat.before) if beat else ""

    def view_in(self, area: Rect) -> Rect:
        return Rect(0, TOP, area.width - SIDE, area.height - TOP - BOTTOM)

    def show_snapshot(self, snapshot: Snapshot, as_it_happens: bool) -> None:
        self.snapshot, self.log.back = snapshot, 0
        self.pinned = self.cursor = None
        self._is_newly_shown = as_it_happens
        self.scene.effects.is_still = self.shell.settings.reduced_motion
        if as_it_happens:
            self.director.stage(snapshot)
        else:
            self.director.cut_to(snapshot)

    def skip(self) -> None:
        self.director.skip()
        super().skip()

    def look_at_the_decision(self, targets: Iterable[Point] = ()) -> None:
        """Frames the deciding unit with the road ahead of it, and as many of some targets as fit well."""
        self.camera.frame([self.centre], 9 * CM, [*self._road_ahead(), *targets], self.camera.chosen / 1.65)

    def keep_clear(self) -> list[Point]:
        if self.director.beat:
            return self.director.places
        return [self.centre, *self._road_ahead()] if self.deciding else []

    def tick(self, milliseconds: int) -> bool:
        director = self.director
        changing = director.is_busy or (director.dice_age < TUMBLE and bool(director.throws))
        changing |= super().tick(round(milliseconds * (hurry := director.hurry)))
        director.tick(milliseconds * hurry * self.shell.settings.pace)
        return changing

    def mouse(self, event: pygame.Event, pointer: Pixel) -> None:
        if event.type == pygame.MOUSEWHEEL and self.log.area.collidepoint(pointer):
            self.log.scroll(2 * event.y)
        elif event.type == pygame.MOUSEBUTTONUP and self.is_staging and not self._dragging:
            self.let_go()
            self.skip()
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
        state, area, shown, self._left = self.shown, canvas.area, self.director.shown, None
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
            canvas.text("UPKEEP", (52, 28), 12, theme.GOLD, bold=True, anchor="midtop")
        if canvas.spot("briefing", Rect(0, 0, 104, 48)):
            canvas.tip = Tip(
                state.scenario.title,
                [("Rules", state.scenario.rules)],
                note=briefing(state.scenario, self.styles),
            )
        if self._strip.state is not state:
            self._strip = Strip(shown, self._strip)
        line = Rect(self.standing_from, TOP - 28, view.width - self.standing_from - 1, 24)
        self._panels["standing"].draw(canvas, line, self._strip, partial(draw_standing, canvas, line, state))
        top = Rect(104, 4, view.width - 100, TOP - 36)
        draw = (
            partial(draw_track, canvas, top, shown)
            if state.is_firefight
            else partial(self._strip.draw, canvas, top)
        )
        return self._panels["strip"].draw(canvas, top, self._strip, draw)

    def draw_card(
        self, canvas: Canvas, side: Rect, pointed: Unit | None, deciding: Character | None = None
    ) -> int:
        """Draws the card of the pointed, pinned, attacked or deciding unit. Returns the height used."""
        unit = pointed or self._on_show(self.pinned) or self._in_the_spotlight
        if unit is None:
            return 6
        card = Rect(side.x + 8, 6, side.width - 16, CARD_HEIGHT)
        whose = deciding if self.deciding is unit and not self.is_staging else None
        draw = partial(draw_card, canvas, card, self.director.shown, unit, whose)
        self._panels["card"].draw(canvas, card, (self._strip, unit.id, whose and whose.id), draw)
        return card.bottom + 6

    def draw_log(self, canvas: Canvas, area: Rect) -> None:
        """Draws the last dice, and the log under them."""
        director = self.director
        if height := tray_height(director.throws, area.height - _LEAST_LOG):
            tray, age = Rect(area.topleft, (area.width, height)), min(TUMBLE, director.dice_age)
            draw = partial(draw_throws, canvas, tray, director.throws, age)
            self._panels["dice"].draw(canvas, tray, (director.throws, age), draw)
            if director.are_dice_old:
                canvas.darken(tray, 205)
            area = Rect(area.x, tray.bottom + 4, area.width, area.height - height - 4)
        fresh = range(director.fresh_from, director.shown.entries)
        newest = self.history.entries[fresh.stop - 1 : fresh.stop]
        key = fresh.start, fresh.stop, newest, self.log.back, frozenset(self.log.toggled)
        self._panels["log"].draw(
            canvas, area, key, partial(self.log.draw, canvas, area, self.history.entries, fresh)
        )

    def draw_scene(self, canvas: Canvas) -> None:
        self.scene.follow(self.shown)
        if canvas.is_hurried:
            self.scene.prepare(canvas, self.shown)
        self.scene.draw_ground(canvas, self.shown, self.history.scars[: self.director.shown.scars])

    def draw_over_the_scene(self, canvas: Canvas, pointed: Unit | None) -> None:
        """Labels, effects and whatever floats over the table."""
        camera, state, effects = self.camera, self.shown, self.scene.effects
        if pointed:
            miniatures.outline(canvas, camera, pointed.base, theme.QUIET, grow=4, width=1)
        words = effects.lay_out_words(canvas, camera)
        canvas.taken += [self.scene.minimap.area, *(area for _, area in words)]
        self.scene.draw_labels(canvas, state, pointed or self._in_the_spotlight)
        effects.draw(canvas, camera)
        for picture, area in words:
            canvas.place(picture, area.topleft)
        if self.tape and self.is_on_table(canvas):
            overlays.draw_tape(canvas, camera, state, (self.tape, camera.point(canvas.pointer)))
        elif self.is_on_table(canvas) and not (pointed or canvas.tip or self.is_staging):
            canvas.tip = fixtures.tip_at(state, camera.point(canvas.pointer))
        self.scene.minimap.draw(canvas, camera, state)

    def draw_as_a_spectator(self, canvas: Canvas) -> Rect:
        """Draws the window with nothing to choose, and an empty bar. Returns the table's area."""
        view, director, pointed = self.lay_out(canvas), self.director, None
        if canvas.is_hurried:  # the panels take turns, and none shares a frame with the working of a command
            canvas.panels_left, self._is_newly_shown = 0 if self._is_newly_shown else 1, False
        if self.is_on_table(canvas) and not director.beat:
            pointed = miniatures.unit_at(self.shown, self.camera.point(canvas.pointer), self.camera)
        key = (
            *map(Same, (director.shown, pointed or self._in_the_spotlight)),
            (min(TUMBLE, director.dice_age), director.are_dice_old, self.pinned, self.log.back, canvas.zoom),
            None if canvas.points_at(view) else canvas.pointer,
        )
        if canvas.is_as_left and self._left and self._left[0] == key and not canvas.points_at(self.log.area):
            canvas.spots += self._left[1]
            canvas.box(Rect(0, view.bottom, view.width, BOTTOM + 1), theme.PANEL, radius=0)
        else:
            pointed = self.draw_frame(canvas, view) or pointed
            side = Rect(view.right, 0, SIDE, canvas.area.height)
            top = self.draw_card(canvas, side, pointed)
            self.draw_log(canvas, Rect(side.x + 8, top, SIDE - 16, side.height - top - 8))
            self._left = (key, [*canvas.spots]) if canvas.panels_left >= 0 else None
        with canvas.within(view):
            self.draw_scene(canvas)
            self.draw_orders(canvas)
            self._mark_the_parties(canvas)
            self.scene.draw_figures(canvas, self.shown)
            self.draw_over_the_scene(canvas, pointed)
            self.draw_story(canvas, view)
        return view

    def draw_orders(self, canvas: Canvas) -> None:
        """The orders that one who only watches is shown: none, while the game is still being played."""

    def draw_story(self, canvas: Canvas, view: Rect) -> None:
        """What the triggers have lately said, for one who only watches."""
        put_away = partial(self.story.put_away, self.shown)
        draw_notices(canvas, view.inflate(-60, -24), self.story.notices(self.shown), False, put_away)

    @property
    def _in_the_spotlight(self) -> Unit | None:
        """While staging, whoever is on the receiving end, or else is acting; then the deciding unit."""
        if not self.is_staging:
            return self.deciding
        actor, target = parties(self.director.latest.events)
        asked = self.state.pending
        return self._on_show(target or actor or (asked.unit if asked else None))

    def _on_show(self, key: str | None) -> Unit | None:
        piece = self.shown.vehicles.get(key or "") or self.shown.characters.get(key or "")
        return piece and self.shown.unit_of(piece)

    def _mark_the_parties(self, canvas: Canvas) -> None:
        actor, target = map(self._on_show, parties(self.director.beat.events if self.director.beat else ()))
        if actor and target and actor is not target:
            for unit, colour in ((actor, theme.TEXT), (target, theme.BAD)):
                miniatures.bracket(
                    canvas, self.camera, unit, self.scene.effects.motion.pose(unit).position, colour
                )

    def _road_ahead(self) -> list[Point]:
        """Where the deciding vehicle is heading: the faster it goes, the further."""
        vehicle = self.deciding
        if not (isinstance(vehicle, Vehicle) and self.state.step == "move"):
            return []
        moves = min(_FURTHEST_AHEAD, vehicle_factor(vehicle.mph) + 2)
        return [
            offset(vehicle.position, travel_heading(vehicle), MOVE * each) for each in range(1, moves + 1)
        ]


def briefing(scenario: Scenario, styles: SideStyles) -> str:
    return "\n".join([scenario.briefing, *objectives_told(scenario, styles.name)]).strip()
