"""What the window shows, and what a screen may ask of the window."""

from functools import partial
from typing import Any

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.ui.kit import theme
from game.ui.kit.brush import Pixel
from game.ui.kit.canvas import Canvas, Press
from game.ui.kit.entry import Entries
from game.ui.kit.side_styles import SideStyles
from game.ui.session.game_session import GameSession
from game.ui.session.replay_session import ReplaySession
from game.ui.shell.keys import Keys
from game.ui.shell.settings import Settings
from game.ui.shell.sound import Sound

LEAST_AREA = Rect(0, 0, 1152, 648)  # every screen is laid out to fit this
PAGE = Rect(0, 0, 1120, 624)


class Shell:
    """What screens share: settings, keys, sound and notices. `App` adds a window to it."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.keys, self.sound = settings, Keys(settings.keys), Sound()
        self.notices: list[str] = []
        self.rules: str | None = None  # the rule set that was chosen for new games and crews
        self.area = LEAST_AREA
        self.held: set[str] = set()  # the actions whose keys are down
        self.screens: list[Screen] = []  # a screen, and the dialogs over it

    def show(self, what: "Screen | GameSession | ReplaySession | None") -> None:
        """Replaces all that is shown; with None, by the title screen."""
        raise NotImplementedError

    def say_wait(self, doing: str) -> None:
        """Shows at once that slow work is about to hold the window up. The next frame takes it away."""

    def act(self, action: str) -> None:
        """Does an action, as if its key were pressed."""
        self.screens[-1].act(action)

    def open(self, dialog: "Screen") -> None:
        self.screens.append(dialog)
        self.point_by_keys(None)

    def close(self) -> None:
        self.screens.pop()
        self.point_by_keys(None)

    @property
    def has_focus(self) -> bool:
        """Whether the keyboard has been taken to a button."""
        return False

    def point_by_keys(self, on: bool | None) -> None:
        """Takes the focus off its button; with True, the screen's own cursor becomes the pointer."""

    def change(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)
        self.keys = Keys(self.settings.keys)


class Screen:
    has_cursor = False  # the arrow keys move about the table, not from button to button

    def __init__(self, shell: Shell) -> None:
        self.shell, self.styles = shell, SideStyles()
        self.scroll, self.entries = Scroll(), Entries()  # for those that have a list, or text to type

    @property
    def question(self) -> object:
        """What the screen is asking. Once it changes, the rest of a double click is ignored."""
        return None

    @property
    def asked_side(self) -> str | None:
        """The side whose go it is, where people take turns at the keys."""
        return None

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def tick(self, milliseconds: int) -> bool:
        """Whether time has changed the picture."""
        return False

    def intercept(self, event: pygame.Event) -> bool:
        """Sees an event first. Returns whether it took it, as typing or as a key being chosen."""
        return self.entries.intercept(event)

    def mouse(self, event: pygame.Event, pointer: Pixel) -> None:
        """Handles a mouse event that no button took."""
        self.scroll.mouse(event)

    def let_go(self) -> None:
        """Ends a press of the mouse that is not to be a click."""

    def act(self, action: str) -> None:
        """Does one of `keys.ACTIONS`."""
        self.scroll.act(action)

    def arrow(self, way: tuple[int, int], fine: bool) -> None:
        """Moves the cursor, on a screen that has one."""

    def enter(self) -> None:
        """Clicks at the cursor, on a screen that has one."""

    def cursor_pixel(self) -> Pixel | None:
        return None

    def back(self) -> None:
        """Does what Esc asks."""


class Dialog(Screen):
    def frame(self, canvas: Canvas, size: tuple[int, int], title: str, leave: str = "Close") -> Rect:
        """Draws the dialog's panel and title. Returns the room inside."""
        canvas.darken(canvas.area, 165)
        panel = Rect((0, 0), size).move_to(center=canvas.area.center)
        canvas.box(panel, theme.PANEL, theme.RULE, radius=10)
        canvas.text(title, (panel.x + 24, panel.y + 12), 26, bold=True, width=panel.width - 150)
        if leave:
            canvas.button(leave, Rect(panel.right - 104, panel.y + 16, 80, 30), self.back, size=14)
        return Rect(panel.x + 24, panel.y + 60, panel.width - 48, panel.height - 80)

    def back(self) -> None:
        self.shell.close()


def draw_notices(
    canvas: Canvas, room: Rect, notices: list[str], at_top: bool, dismiss: Press | None = None
) -> None:
    for notice in notices:
        size = canvas.size_of(notice, 15, room.width - 20)
        area = (
            Rect(0, 0, size[0] + 20, size[1] + 12)
            .move_to(center=room.midtop if at_top else room.midbottom)
            .clamp(room)
        )
        canvas.box(area, theme.VOID, theme.GOLD)
        canvas.floating.append(area)
        if dismiss:
            canvas.spot("Dismiss the notice", area, dismiss)
        canvas.paragraph(notice, (area.x + 10, area.y + 6), 15, theme.GOLD, room.width - 20)
        used = area.height + 6
        room = Rect(room.x, room.y + used if at_top else room.y, room.width, room.height - used)


class Scroll:
    """How far down a list is."""

    def __init__(self, step: int = 1) -> None:
        self.first = self.most = 0
        self.step, self.page = step, step

    def by(self, rows: int) -> None:
        self.first = max(0, min(self.most, self.first + rows))

    def mouse(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self.by(-event.y * self.step)

    def act(self, action: str) -> None:
        self.by({"scroll_up": -self.page, "scroll_down": self.page}.get(action, 0))

    def draw(self, canvas: Canvas, row: Rect, length: int, page: int) -> None:
        """Draws Up and Down buttons, if the list is longer than its room."""
        self.most, self.page = max(0, length - page), page
        self.by(0)
        for step, label in ((-1, "Up"), (1, "Down")) if self.most else ():
            left = row.x + row.width // 2 + 2 if step > 0 else row.x
            spot = Rect(left, row.y, row.width // 2 - 2, row.height)
            press: Press = partial(self.by, step * page)
            canvas.button(label, spot, press if 0 <= self.first + step <= self.most else None, size=14)
