"""The menu: pick a scenario, or carry on the last game."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from game.board.geometry import distance
from game.content.scenarios import scenario_of
from game.content.shipped import shipped_maps
from game.content.tiled import read_map
from game.engine.setup import set_up
from game.errors import BlacktopError
from game.records import read_record
from game.records.folders import records_folder
from game.records.lines import SUFFIX
from game.records.report import side_name
from game.rules.chart import PHASES
from game.ui import theme
from game.ui.backdrop import Backdrop
from game.ui.camera import Camera
from game.ui.canvas import Button, Canvas
from game.ui.effects import Effects
from game.ui.miniatures import draw_pieces
from game.ui.screen import Leave, Screen
from game.ui.sitting import Sitting

_CARD = (470, 380)
_PICTURE = Rect(0, 0, _CARD[0] - 2, 226)
_RECENT = 5  # records searched for a game to continue


class _Card:
    def __init__(self, path: Path) -> None:
        art = read_map(path)
        self.path, self.scenario = path, scenario_of(art)
        state = set_up(self.scenario)
        self.picture = pygame.Surface(_PICTURE.size)
        camera = Camera(state.board.size, _PICTURE)
        first = self.scenario.units[0]
        foes = [unit.position for unit in self.scenario.units if unit.side != first.side]
        x, y = min(foes, key=partial(distance, first.position))
        camera.zoom(-2, _PICTURE.center)
        camera.jump_to(((first.position[0] + x) // 2, (first.position[1] + y) // 2))
        Backdrop(self.scenario, art).draw(self.picture, camera)
        draw_pieces(Canvas(self.picture, (0, 0)), camera, state, Effects())


class Menu(Screen):
    def __init__(self, leave: Leave) -> None:
        self.leave = leave
        self.cards = [_Card(path) for path in shipped_maps().values()]
        self.unfinished = _last_unfinished()
        self.problem = ""

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.VOID)
        middle, top = canvas.surface.width // 2, (canvas.surface.height - 620) // 2
        title = canvas.text("BLACKTOP", (middle, top), 76, bold=True, anchor="midtop")
        for phase in range(PHASES):
            pygame.draw.rect(canvas.surface, theme.GOLD, (middle - 170 + phase * 60, title.bottom - 6, 40, 5))
        motto = "Cars, bikes and pedestrians. Six phases a turn. Two players, one screen."
        canvas.text(motto, (middle, title.bottom + 10), 18, theme.QUIET, anchor="midtop")
        step = min(_CARD[0] + 24, (canvas.surface.width - 24) // len(self.cards))
        for number, card in enumerate(self.cards):
            left = middle - step * len(self.cards) // 2 + step * number + 12
            self._draw_card(canvas, Rect(left, top + 160, step - 24, _CARD[1]), card)
        y = top + 180 + _CARD[1]
        if self.unfinished:
            path, label = self.unfinished
            canvas.button(
                label, Rect(middle - 250, y, 360, 42), partial(self._open, partial(Sitting.resume, path))
            )
        quit_area = Rect(middle + 122 if self.unfinished else middle - 64, y, 128, 42)
        canvas.button("Quit", quit_area, partial(pygame.event.post, pygame.Event(pygame.QUIT)))
        canvas.text(self.problem, (middle, y + 46), 14, theme.BAD, width=2 * middle - 24, anchor="midtop")

    def _draw_card(self, canvas: Canvas, area: Rect, card: _Card) -> None:
        scenario, begin = card.scenario, partial(self._open, partial(Sitting.begin, card.path))
        canvas.box(area, theme.PANEL, theme.GOLD if canvas.points_at(area) else theme.RULE, radius=0)
        canvas.surface.blit(card.picture, (area.x + 1, area.y + 1), (0, 0, area.width - 2, _PICTURE.height))
        x, y = area.x + 16, area.y + _PICTURE.height + 8
        canvas.text(scenario.title, (x, y), 26, bold=True, width=area.width - 32)
        canvas.place(theme.paragraph(scenario.briefing, 15, theme.QUIET, area.width - 32), (x, y + 38))
        y = area.bottom - 30
        for side in scenario.sides:
            colour = theme.side_colour(scenario.sides, side)
            x = canvas.text(side_name(side), (x, y), 15, colour, bold=True, anchor="midleft").right + 12
        canvas.text(f"{scenario.turn_limit} turns", (x, y), 15, theme.QUIET, anchor="midleft")
        canvas.buttons.append(Button(scenario.title, area, begin))
        canvas.button("Play", Rect(area.right - 116, y - 18, 100, 36), begin, theme.GOLD, size=17)

    def _open(self, sit: Callable[[], Sitting]) -> None:
        try:
            self.leave(sit())
        except BlacktopError as error:
            self.problem = str(error)


def _last_unfinished() -> tuple[Path, str] | None:
    with suppress(OSError):
        paths = sorted(records_folder().glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime)
        for path in paths[:_RECENT]:
            with suppress(BlacktopError):
                match = read_record(path, allow_torn=True).open()
                if match.commands and match.pending:
                    return path, f"Continue {match.scenario.title}, turn {match.state.turn}"
    return None
