"""The event loop: it hands input to the buttons and the screens, and draws only when something changed."""

import sys
from typing import Any

import pygame

from game.ui.kit import focus, theme
from game.ui.kit.brush import Pixel
from game.ui.kit.canvas import NOWHERE, Canvas, Spot
from game.ui.screens.reference import Reference
from game.ui.screens.replay import ReplayScreen
from game.ui.screens.screen import LEAST_AREA, Screen, Shell
from game.ui.screens.table import Table
from game.ui.screens.title import Title
from game.ui.session.game_session import GameSession
from game.ui.session.replay_session import ReplaySession
from game.ui.shell.keys import ARROWS, ENTER
from game.ui.shell.settings import Settings, load_settings, save_settings, zoom_for
from game.ui.shell.window import open_display, set_window, usual_size, window

_BUSY, _IDLE, _IDLE_AFTER = 60, 20, 3000  # frames a second, and milliseconds
_LONGEST_TICK = 100
_EFFORT = 3  # for a frame
_REPEAT_AFTER, _REPEAT_EVERY = 320, 45  # milliseconds; only for keys that cannot play a command
_NOTICE = 12_000
_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)


class App(Shell):
    def __init__(
        self, size: tuple[int, int] | None = None, session: GameSession | ReplaySession | None = None
    ) -> None:
        settings, notice = load_settings()
        super().__init__(settings)
        self._is_sized = size is not None  # by the command line, which leaves the settings alone
        self._is_full = settings.full_screen and not size
        open_display()
        is_usual = settings.window == Settings().window
        self._windowed = size or (usual_size(settings.window) if is_usual else settings.window)
        set_window(self._windowed, self._is_full)
        self._set_volume()
        self.canvas = Canvas(window(), zoom=self._zoom)
        self.area, self.by_keys = self.canvas.area, False
        self.focus: Spot | None = None
        self._mouse: Pixel = NOWHERE
        self._pressed: Spot | None = None
        self._repeating: tuple[pygame.Event, int] | None = None
        self._stale = self._outdated = True  # the picture; and the buttons too
        self._notice_left = 0
        self.show(session)
        self._notify(notice)

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def has_focus(self) -> bool:
        return self.focus is not None

    def show(self, what: Screen | GameSession | ReplaySession | None) -> None:
        before = self.screens[0] if self.screens else None
        if isinstance(what, GameSession):
            screen: Screen = (table := Table(self, what))
            if isinstance(before, Table) and what.watch:
                table.take_over_from(before)
            for notice in what.notices:
                print(f"blacktop: {notice}", file=sys.stderr)
        else:
            screen = ReplayScreen(self, what) if isinstance(what, ReplaySession) else what or Title(self)
        self._report_record()
        self.screens = [screen]
        self.point_by_keys(None)
        title = what.match.scenario.title if isinstance(what, GameSession | ReplaySession) else ""
        pygame.display.set_caption(
            f"Blacktop: {''.join(filter(str.isprintable, title))}" if title else "Blacktop"
        )

    def act(self, action: str) -> None:
        if action == "mute":
            self.change(muted=not self.settings.muted)
            self._notify("Sound is muted." if self.settings.muted else "Sound is on.", _NOTICE // 8)
        elif action == "full_screen":
            self.change(full_screen=not self._is_full)
        elif action == "rules" and not isinstance(self.screen, Reference):
            self.open(Reference(self))
        else:
            super().act(action)

    def point_by_keys(self, on: bool | None) -> None:
        self.focus, self.by_keys, self._outdated = None, self.by_keys if on is None else on, True

    def change(self, **settings: Any) -> None:
        super().change(**settings)
        self._set_volume()
        if settings.get("full_screen", self._is_full) != self._is_full:
            self._windowed = self._windowed if self._is_full else window().size
            self._is_full = not self._is_full
            set_window(self._windowed, self._is_full)
        self._notify(save_settings(self.settings))

    def run(self) -> None:
        clock, idle = pygame.time.Clock(), 0
        try:
            while True:
                for event in pygame.event.get():
                    self._handle(event)
                    if event.type == pygame.QUIT:
                        return
                milliseconds = min(_LONGEST_TICK, clock.tick(_BUSY if idle < _IDLE_AFTER else _IDLE))
                self._tick(milliseconds)
                idle = 0 if self._stale else idle + milliseconds
                if self._stale:
                    self._draw()
                    self._stale = self.canvas.is_rough
                    pygame.display.flip()
        finally:
            self._report_record()
            size = tuple(max(200, min(7680, side)) for side in window().size)
            if not (self._is_full or self._is_sized) and size != self.settings.window:
                self.change(window=size)
            theme.forget_fonts()
            pygame.quit()

    @property
    def _zoom(self) -> float:
        return zoom_for(window().size, self.settings.scale, LEAST_AREA.size)

    @property
    def _pointer(self) -> Pixel:
        if not self.by_keys:
            return self._mouse
        return self.focus.area.center if self.focus else self.screen.cursor_pixel() or NOWHERE

    def _tick(self, milliseconds: int) -> None:
        if self._repeating:
            event, wait = self._repeating
            self._repeating = (event, wait - milliseconds) if pygame.key.get_pressed()[event.key] else None
            if self._repeating and wait <= 0:
                self._handle(event)
                self._repeating = event, _REPEAT_EVERY
        self._notice_left -= milliseconds
        if self.notices and self._notice_left <= 0:
            self.notices, self._stale = [], True
        if self.screen.tick(milliseconds):
            self._stale = self._outdated = True

    def _draw(self) -> None:
        for screen in self.screens if len(self.screens) < 3 else (self.screens[0], self.screen):
            pointer = self._pointer if screen is self.screen else NOWHERE
            self.canvas = canvas = Canvas(window(), pointer, self._zoom, _EFFORT)
            canvas.styles, canvas.held = screen.styles, self._pressed.label if self._pressed else None
            self.area = canvas.area
            screen.draw(canvas)
        self._outdated = False
        if self.focus and (found := focus.find_again(self.focus, canvas.spots)):
            canvas.is_rough |= found.area != self.focus.area
            self.focus = found
            canvas.box(found.area.inflate(8, 8), None, theme.TEXT, 9, 2)
        elif self.by_keys and (cursor := self.screen.cursor_pixel()):
            canvas.disc(cursor, 12, theme.VOID, 4)
            canvas.disc(cursor, 11, theme.TEXT, 2)
            canvas.disc(cursor, 2, theme.TEXT)
        canvas.show_tip()

    def _spots(self) -> Canvas:
        if self._outdated:  # an earlier event of this frame has changed the buttons
            self._draw()
        return self.canvas

    def _handle(self, event: pygame.Event) -> None:
        self._stale = True
        if event.type == pygame.KEYDOWN and event.key in (*ARROWS, pygame.K_BACKSPACE, pygame.K_TAB):
            self._repeating = event, _REPEAT_AFTER
        if self.screen.intercept(event):
            pass
        elif event.type in _MOUSE:
            self._use_mouse(event)
        elif event.type == pygame.KEYDOWN:
            self._use_key(event.key, bool(event.mod & pygame.KMOD_SHIFT))
        elif event.type == pygame.KEYUP:
            self.held.discard(self.keys.action(event.key) or "")
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.held.clear()
        elif event.type == pygame.WINDOWLEAVE:
            self._mouse = NOWHERE
        self._outdated |= event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.KEYUP)

    def _use_mouse(self, event: pygame.Event) -> None:
        """A button is pressed when the mouse goes down and comes up on it; the rest is the screen's."""
        if event.type != pygame.MOUSEWHEEL:
            self._mouse = event.pos[0] / self._zoom, event.pos[1] / self._zoom
            self.focus, self.by_keys = None, False
        if (
            event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
            and event.button == pygame.BUTTON_LEFT
        ):
            button, held = self._spots().button_at(self._mouse), self._pressed
            self._pressed = button if event.type == pygame.MOUSEBUTTONDOWN else None
            if (
                button
                and button.press
                and held
                and (button.label, button.area) == (held.label, held.area)
                and not self._pressed
            ):
                button.press()
            if held or self._pressed:
                return
        self.screen.mouse(event, self._mouse)

    def _use_key(self, key: int, shift: bool) -> None:
        screen = self.screen
        if key not in (pygame.K_TAB, pygame.K_ESCAPE, *ARROWS, *ENTER):
            if action := self.keys.action(key):
                self.held.add(action)
                self.act(action)
            return
        spots = self._spots().spots
        if key == pygame.K_TAB:
            self.focus, self.by_keys = focus.after(self.focus, spots, -1 if shift else 1), True
        elif key == pygame.K_ESCAPE:
            if self.focus and screen.has_cursor:
                self.focus = None
            else:
                screen.back()
        elif screen.has_cursor and not self.focus:
            if key in ARROWS:
                screen.arrow(ARROWS[key], shift)
            else:
                screen.enter()
        elif key in ARROWS:
            self.focus = focus.toward(self.focus, spots, ARROWS[key]) if self.focus else focus.first(spots)
            self.by_keys = True
        elif (spot := self.focus or focus.first(spots)) and spot.press:
            spot.press()

    def _set_volume(self) -> None:
        self.sound.volume = 0 if self.settings.muted else self.settings.volume / 100

    def _notify(self, notice: str, milliseconds: int = _NOTICE) -> None:
        if notice:
            self.notices, self._notice_left = [notice], milliseconds

    def _report_record(self) -> None:
        if self.screens and isinstance(table := self.screens[0], Table):
            session = table.session
            if session.recorder.path or session.unsaved:
                print(session.unsaved or f"The game is recorded in {session.recorder.path}", file=sys.stderr)
