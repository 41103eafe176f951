"""The event loop: it hands input to the buttons and the screens, and draws only when something changed."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pygame

from game.errors import BlacktopError
from game.ui.kit import focus, theme
from game.ui.kit.brush import Pixel
from game.ui.kit.canvas import NOWHERE, Canvas, Spot
from game.ui.screens.dropping import take_in
from game.ui.screens.failure import FailureDialog
from game.ui.screens.game_view import GameView
from game.ui.screens.lesson import table_for
from game.ui.screens.reference import Reference
from game.ui.screens.replay import ReplayScreen
from game.ui.screens.screen import LEAST_AREA, Screen, Shell
from game.ui.screens.table import Table
from game.ui.screens.title import Title
from game.ui.session.bot_thread import making_a_frame
from game.ui.session.game_session import GameSession
from game.ui.session.replay_session import ReplaySession
from game.ui.shell import failures
from game.ui.shell.gestures import Gestures
from game.ui.shell.keys import ARROWS, ENTER, is_a_chord
from game.ui.shell.settings import Settings, load_settings, save_settings, zoom_for
from game.ui.shell.window import Window, fitted_to_desktop, open_display, usual_size

_BUSY, _IDLE, _IDLE_AFTER = 60, 20, 3000  # frames a second, and milliseconds
_LONGEST_TICK = 100
_EFFORT = 3  # for a frame
_REPEAT_AFTER, _REPEAT_EVERY = 320, 45  # milliseconds; only for keys that cannot play a command
_REPEATING = (*ARROWS, pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_TAB)
_ANSWERS = ("obvious", "fire", "aim", "order", "pass_phase", "pass_turn", "hint")  # these can play a command
_LOOKING = ("pan_", "zoom_", "scroll_", "mute", "full_screen")  # every other key skips the staging
_LEAST_DRAWN = pygame.Rect(0, 0, 320, 180)  # some window managers ignore the least size
_NOTICE = 12_000
_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)


class App(Shell):
    def __init__(
        self, size: tuple[int, int] | None = None, session: GameSession | ReplaySession | None = None
    ) -> None:
        settings, notice = load_settings()
        super().__init__(settings)
        self._is_sized = size is not None  # by the command line, which leaves the settings alone
        open_display()
        is_usual = settings.window == Settings().window
        remembered = usual_size(settings.window) if is_usual else settings.window
        self.window = Window(size or fitted_to_desktop(remembered))
        self._opened_at = self.window.size
        self.window.set_full(settings.full_screen and not size)
        self._set_volume()
        self._gestures = Gestures()
        self.canvas = Canvas(self.window.surface, zoom=self._zoom)
        self.area, self.by_keys = self.canvas.area, False
        self.focus: Spot | None = None
        self._mouse: Pixel = NOWHERE
        self._pressed: Spot | None = None
        self._repeating: tuple[pygame.Event, int] | None = None
        self._stale = self._outdated = True  # the picture; and the buttons too
        self._drawn_alone: Screen | None = None  # in the last frame, with nothing over it
        self._notice_left = 0
        if unusable := self.keys.unusable():
            notice += f" The settings give no usable key for: {', '.join(unusable)}."
        try:
            self.show(session)
        except BlacktopError:
            raise
        except Exception as error:
            self._recover(error, session if isinstance(session, GameSession) else None)
        self._notify(notice.strip())

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def has_focus(self) -> bool:
        return self.focus is not None

    def show(self, what: Screen | GameSession | ReplaySession | None) -> None:
        before = self.screens[0] if self.screens else None
        if isinstance(what, GameSession):
            screen: Screen = (table := table_for(self, what))
            if isinstance(before, Table) and what.watch:
                table.take_over_from(before)
            for notice in what.notices:
                print(f"blacktop: {notice}", file=sys.stderr)
        else:
            screen = ReplayScreen(self, what) if isinstance(what, ReplaySession) else what or Title(self)
        self._report_record()
        self.screens, self._stale = [screen], True
        self.point_by_keys(None)
        title = what.match.scenario.title if isinstance(what, GameSession | ReplaySession) else ""
        self.window.set_title(f"Blacktop: {title}" if title else "Blacktop")

    def say_wait(self, doing: str) -> None:
        canvas = Canvas(self.window.surface, zoom=self._zoom)
        canvas.darken(canvas.area, 190)
        canvas.box(pygame.Rect(0, 0, 360, 64).move_to(center=canvas.area.center), theme.PANEL, theme.GOLD)
        canvas.text(f"{doing}\N{HORIZONTAL ELLIPSIS}", canvas.area.center, 22, bold=True, anchor="center")
        self.window.flip()
        self._drawn_alone, self._stale = None, True

    def act(self, action: str) -> None:
        if action == "mute":
            self.change(muted=not self.settings.muted)
            self._notify("Sound is muted." if self.settings.muted else "Sound is on.", _NOTICE // 8)
        elif action == "full_screen":
            self.change(full_screen=not self.window.is_full)
        elif action == "rules" and not isinstance(self.screen, Reference):
            under = self.screens[0]
            self.open(Reference(self, under.state.scenario if isinstance(under, GameView) else None))
        else:
            super().act(action)

    def point_by_keys(self, on: bool | None) -> None:
        self.focus, self.by_keys, self._outdated = None, self.by_keys if on is None else on, True

    def change(self, **settings: Any) -> None:
        super().change(**settings)
        self._set_volume()
        if "full_screen" in settings:
            self.window.set_full(settings["full_screen"])
            self._drawn_alone = None
        self._notify(save_settings(self.settings))

    def run(self) -> None:
        clock, idle = pygame.time.Clock(), 0
        try:
            while True:
                for event in pygame.event.get():
                    with self._last_resort():
                        self._handle(event)
                    if event.type == pygame.QUIT:
                        return
                milliseconds = min(_LONGEST_TICK, clock.tick(_BUSY if idle < _IDLE_AFTER else _IDLE))
                with self._last_resort(), making_a_frame():
                    self._tick(milliseconds)
                    idle = 0 if self._stale else idle + milliseconds
                    if self._stale:
                        self._draw()
                        self._stale = self.canvas.is_rough
                        self.window.flip()
        finally:
            self._report_record()
            if not (self.window.is_full or self._is_sized) and self.window.size != self._opened_at:
                self.change(window=tuple(max(200, min(7680, side)) for side in self.window.size))
            theme.forget_fonts()
            self.window.close()
            pygame.quit()

    @contextmanager
    def _last_resort(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._recover(error, self._session)

    def _recover(self, error: Exception, session: GameSession | None) -> None:
        """Saves the game, writes a report, and says where both are over the title screen."""
        if self.screens and isinstance(self.screen, FailureDialog):  # not even that can be shown
            raise BlacktopError(" ".join(self.screen.paragraphs)) from error
        about_the_game = ""
        if session:
            with suppress(Exception):  # each earlier command is on the disk already
                session.save()
            path = session.recorder.path
            about_the_game = session.unsaved or (f"Your game is saved in {path}" if path else "")
        cause = str(error) if isinstance(error, BlacktopError) else failures.cause_of(error)
        told = [*filter(None, [cause, about_the_game, failures.report(error, about_the_game)])]
        print("blacktop: something went wrong:", "\n".join(told), file=sys.stderr)
        self.screens, self._pressed, self._repeating, self._stale = [], None, None, True
        try:
            self.show(None)
        except Exception as again:
            raise BlacktopError(" ".join(told)) from again
        self.open(FailureDialog(self, told))

    @property
    def _session(self) -> GameSession | None:
        under = self.screens[0] if self.screens else None
        return under.session if isinstance(under, Table) else None

    @property
    def _staging(self) -> GameView | None:
        """The screen, if it is still showing what has happened."""
        return self.screen if isinstance(self.screen, GameView) and self.screen.is_staging else None

    @property
    def _zoom(self) -> float:
        """The surface's pixels to a unit of the layout."""
        return self._points * self.window.density

    @property
    def _points(self) -> float:
        """The system's points to a unit of the layout."""
        return zoom_for(self.window.size, self.settings.scale, LEAST_AREA.size)

    @property
    def _pointer(self) -> Pixel:
        if not self.by_keys:
            return self._mouse
        return self.focus.area.center if self.focus else self.screen.cursor_pixel() or NOWHERE

    def _tick(self, milliseconds: int) -> None:
        self._gestures.tick(milliseconds)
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
        surface, floating = self.window.surface, self.canvas.floating
        if not surface.get_rect().contains(_LEAST_DRAWN):
            surface.fill(theme.VOID)
            self.canvas = Canvas(surface)
            return
        for screen in self.screens if len(self.screens) < 3 else (self.screens[0], self.screen):
            pointer = self._pointer if screen is self.screen else NOWHERE
            self.canvas = canvas = Canvas(surface, pointer, self._zoom, _EFFORT)
            canvas.styles, canvas.held = screen.styles, self._pressed.label if self._pressed else None
            self.area, canvas.is_as_left = canvas.area, self._drawn_alone is screen and not self.screens[1:]
            screen.draw(canvas)
        self._outdated = False
        canvas.is_rough |= canvas.floating != floating  # previews go by the panels of the frame before
        caret = canvas.caret and pygame.Rect([round(each * self._points) for each in canvas.caret])
        self.window.take_text_at(caret)
        if self.focus and (found := focus.find_again(self.focus, canvas.spots)):
            canvas.is_rough |= found.area != self.focus.area
            self.focus = found
            canvas.box(found.area.inflate(8, 8), None, theme.TEXT, 9, 2)
        elif self.by_keys and (cursor := self.screen.cursor_pixel()):
            canvas.disc(cursor, 12, theme.VOID, 4)
            canvas.disc(cursor, 11, theme.TEXT, 2)
            canvas.disc(cursor, 2, theme.TEXT)
        canvas.show_tip()
        self._drawn_alone = None if canvas.tip or self.by_keys or self.screens[1:] else self.screen

    def _spots(self) -> Canvas:
        if self._outdated:  # an earlier event of this frame has changed the buttons
            self._draw()
        return self.canvas

    def _handle(self, event: pygame.Event) -> None:
        self._stale = True
        if event.type not in _MOUSE:  # the system may have given the window a new surface
            self._drawn_alone = None
        if event.type == pygame.KEYDOWN and event.key in _REPEATING:
            self._repeating = event, _REPEAT_AFTER
        if self.screen.intercept(event):
            pass
        elif event.type in _MOUSE:
            self._use_mouse(event)
        elif event.type == pygame.KEYDOWN and not is_a_chord(event):
            self._use_key(event)
        elif event.type == pygame.KEYUP:
            self.held.discard(self.keys.action(event) or "")
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.held.clear()
            self._let_go()
        elif event.type == pygame.DROPFILE:
            self._let_go()
            take_in(self, Path(event.file))
        elif event.type == pygame.WINDOWLEAVE:
            self._mouse = NOWHERE
        self._outdated |= event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.KEYUP)

    def _use_mouse(self, event: pygame.Event) -> None:
        """A button is pressed when the mouse goes down and comes up on it; the rest is the screen's."""
        if event.type != pygame.MOUSEWHEEL:
            self._mouse = event.pos[0] / self._points, event.pos[1] / self._points
            self.focus, self.by_keys = None, False
            self._gestures.move(self._mouse)
        is_down = event.type == pygame.MOUSEBUTTONDOWN
        if (is_down or event.type == pygame.MOUSEBUTTONUP) and event.button <= pygame.BUTTON_RIGHT:
            canvas, question = self._spots(), (self.screen, self.screen.question, bool(self._staging))
            if is_down:
                counts = self._gestures.press(event.button, question)
            else:
                counts = self._gestures.release(event.button, self._mouse, question)
            if not (counts and canvas.spots):
                self._let_go()
                return
            if event.button == pygame.BUTTON_LEFT and self._use_button(
                canvas.button_at(self._mouse), is_down
            ):
                return
        self.screen.mouse(event, self._mouse)

    def _use_button(self, button: Spot | None, is_down: bool) -> bool:
        """Holds or presses the button under the mouse. Returns whether a button took the event."""
        held, self._pressed = self._pressed, button if is_down else None
        if is_down:
            return button is not None
        if held and button and button.press and (button.label, button.area) == (held.label, held.area):
            button.press()
        return held is not None

    def _let_go(self) -> None:
        self._pressed = None
        for screen in self.screens:
            screen.let_go()

    def _use_key(self, event: pygame.Event) -> None:
        screen, key, action = self.screen, event.key, self.keys.action(event)
        is_new = self._gestures.tap(key, (screen, screen.asked_side))
        if not is_new and (key in ENTER or action in _ANSWERS):
            return
        if (staging := self._staging) and not (action or "").startswith(_LOOKING):
            staging.skip()
            if isinstance(staging, Table) and (key in ENTER or action in _ANSWERS):
                return  # the question that it would answer has not been seen yet
        if key not in (pygame.K_TAB, pygame.K_ESCAPE, *ARROWS, *ENTER):
            if action:
                self.held.add(action)
                self.act(action)
            return
        spots, shift = self._spots().spots, bool(event.mod & pygame.KMOD_SHIFT)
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
        if (session := self._session) and (session.recorder.path or session.unsaved):
            print(session.unsaved or f"The game is recorded in {session.recorder.path}", file=sys.stderr)
