"""The menu: pick a scenario, or carry on the last game."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.board.geometry import distance
from game.content.scenarios import scenario_of
from game.content.shipped import shipped_maps
from game.content.tiled import read_map
from game.engine.scenario import TurnSequence
from game.engine.setup import set_up
from game.errors import BlacktopError
from game.records import read_record
from game.records.folders import records_folder
from game.records.lines import SUFFIX
from game.records.report import counted, side_name
from game.rules.chart import PHASES
from game.ui import theme
from game.ui.backdrop import Backdrop
from game.ui.camera import Camera
from game.ui.canvas import Button, Canvas, Tip
from game.ui.effects import Effects
from game.ui.fixtures import draw_on_the_ground
from game.ui.miniatures import draw_pieces
from game.ui.screen import Leave, Screen
from game.ui.sitting import Sitting

_PAGE = Rect(0, 0, 984, 620)
_LIST_WIDTH, _ROW = 300, 62
_PICTURE = Rect(0, 0, _PAGE.width - _LIST_WIDTH - 18, 290)
_RECENT = 5  # records searched for a game to continue
_SEQUENCES: dict[TurnSequence, tuple[str, str]] = {
    "phases": ("Six phases", "Speed buys moves, and everyone has an action in each phase."),
    "firefight": ("Firefight", "High initiative buys actions, on a falling count. Vehicles are parked."),
}


class _Card:
    def __init__(self, path: Path) -> None:
        self.path, self.art = path, read_map(path)
        self.scenario = scenario_of(self.art)
        self.sequence = self.scenario.sequence

    @cached_property
    def picture(self) -> pygame.Surface:
        state, picture = set_up(self.scenario), pygame.Surface(_PICTURE.size)
        camera = Camera(state.board.size, _PICTURE)
        first = state.units[0]
        foes = [unit.position for unit in state.units if state.is_foe(first, unit)] or [first.position]
        x, y = min(foes, key=partial(distance, first.position))
        camera.jump_to(((first.position[0] + x) // 2, (first.position[1] + y) // 2))
        Backdrop(self.scenario, self.art).draw(picture, camera)
        canvas = Canvas(picture, (0, 0))
        draw_on_the_ground(canvas, camera, state)
        draw_pieces(canvas, camera, state, Effects())
        return picture

    @cached_property
    def refusals(self) -> dict[TurnSequence, str]:
        """Why a sequence cannot be played here, for those that cannot."""
        refusals = {}
        for sequence in _SEQUENCES:
            try:
                set_up(replace(self.scenario, sequence=sequence))
            except BlacktopError as error:
                refusals[sequence] = f"{error}."
        return refusals


class Menu(Screen):
    def __init__(self, leave: Leave) -> None:
        self.leave = leave
        self.cards = [_Card(path) for path in shipped_maps().values()]
        self.chosen = self.cards[0]
        self.unfinished = _last_unfinished()
        self.problem = ""

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.VOID)
        page = _PAGE.move_to(center=canvas.surface.get_rect().center)
        title = canvas.text("BLACKTOP", (page.x, page.y - 8), 62, bold=True)
        for phase in range(PHASES):
            dash = Rect(page.x + 4 + phase * title.width // PHASES, title.bottom - 6, title.width // 9, 4)
            pygame.draw.rect(canvas.surface, theme.GOLD, dash)
        motto = "Cars, bikes and pedestrians. Two players, one screen."
        canvas.text(motto, (page.x + _LIST_WIDTH + 18, page.y + 30), 18, theme.QUIET)
        for number, card in enumerate(self.cards):
            self._draw_row(canvas, Rect(page.x, page.y + 90 + number * _ROW, _LIST_WIDTH, _ROW - 6), card)
        self._draw_card(canvas, Rect(page.right - _PICTURE.width - 2, page.y + 90, _PICTURE.width + 2, 460))
        y = page.bottom - 56
        if self.unfinished:
            path, label = self.unfinished
            resume = partial(self._open, partial(Sitting.resume, path))
            canvas.button(label, Rect(page.x, y, _LIST_WIDTH, 40), resume)
        leave = partial(pygame.event.post, pygame.Event(pygame.QUIT))
        canvas.button("Quit", Rect(page.right - 116, y, 116, 40), leave)
        canvas.text(self.problem, (page.x, y + 42), 14, theme.BAD, width=page.width)

    def _draw_row(self, canvas: Canvas, area: Rect, card: _Card) -> None:
        scenario, lit = card.scenario, card is self.chosen or canvas.points_at(area)
        canvas.box(area, theme.RAISED if lit else theme.PANEL, theme.GOLD if card is self.chosen else None)
        canvas.text(scenario.title, (area.x + 14, area.y + 4), 20, bold=True, width=area.width - 28)
        x, y = area.x + 14, area.y + 31
        for side in scenario.sides:
            x = canvas.text(side_name(side), (x, y), 14, theme.side_colour(scenario.sides, side)).right + 10
        canvas.buttons.append(Button(scenario.title, area, partial(setattr, self, "chosen", card)))

    def _draw_card(self, canvas: Canvas, area: Rect) -> None:
        card, scenario = self.chosen, replace(self.chosen.scenario, sequence=self.chosen.sequence)
        canvas.box(area, theme.PANEL, theme.RULE, radius=0)
        canvas.place(card.picture, (area.x + 1, area.y + 1))
        x, y = area.x + 16, area.y + _PICTURE.height + 8
        title = canvas.text(scenario.title, (x, y), 26, bold=True, width=area.width - 140)
        canvas.text(
            counted(scenario.turn_limit, scenario.turn_word), (title.right + 12, y + 11), 15, theme.QUIET
        )
        canvas.place(theme.paragraph(scenario.briefing, 15, theme.QUIET, area.width - 32), (x, y + 38))
        y = area.bottom - 50
        for number, (sequence, (label, note)) in enumerate(_SEQUENCES.items()):
            choose = None if sequence in card.refusals else partial(setattr, card, "sequence", sequence)
            accent = theme.TEXT if sequence == card.sequence else None
            if canvas.button(label, Rect(x + 108 * number, y + 3, 104, 30), choose, accent, size=14):
                canvas.tip = Tip(label, note=card.refusals.get(sequence, note))
        begin = partial(self._open, partial(Sitting.begin, card.path, sequence=card.sequence))
        canvas.button("Play", Rect(area.right - 136, y - 2, 120, 40), begin, theme.GOLD, size=18)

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
                    moment = f"{match.scenario.turn_word} {max(1, match.state.turn)}"
                    return path, f"Continue {match.scenario.title}, {moment}"
    return None
