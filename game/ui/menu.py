"""The menu: pick a scenario, or carry on the last game."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.board.geometry import distance
from game.content.own_maps import own_maps
from game.content.scenarios import scenario_of
from game.content.shipped import shipped_maps
from game.content.tiled import TiledMap, read_map
from game.engine.scenario import Scenario, TurnSequence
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
_LIST_WIDTH, _ROW = 300, 54
_ROWS = 8
_PICTURE = Rect(0, 0, _PAGE.width - _LIST_WIDTH - 18, 290)
_RECENT = 5  # records searched for a game to continue
_SEQUENCES: dict[TurnSequence, tuple[str, str]] = {
    "phases": ("Six phases", "Speed buys moves, and everyone has an action in each phase."),
    "firefight": ("Firefight", "High initiative buys actions, on a falling count. Vehicles are parked."),
}


class _Card:
    """Read only when it is needed, since a user's map may be huge, or broken."""

    def __init__(self, path: Path, is_shipped: bool) -> None:
        self.path, self.is_shipped = path, is_shipped
        self.asked_for: TurnSequence | None = None

    @cached_property
    def art(self) -> TiledMap:
        return read_map(self.path)

    @cached_property
    def scenario(self) -> Scenario:
        return scenario_of(self.art)

    @cached_property
    def problem(self) -> str:
        try:
            self.picture.get_size()
        except BlacktopError as error:
            return str(error).replace(f"{self.path}: ", "")
        return ""

    @property
    def sequence(self) -> TurnSequence:
        return self.asked_for or self.scenario.sequence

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
        self.cards = [
            *(_Card(path, True) for path in shipped_maps().values()),
            *(_Card(path, False) for path in own_maps()),
        ]
        self.first_row = 0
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
        for number, card in enumerate(self.cards[self.first_row : self.first_row + _ROWS]):
            self._draw_row(canvas, Rect(page.x, page.y + 90 + number * _ROW, _LIST_WIDTH, _ROW - 6), card)
        if self.cards[_ROWS:]:
            for step, label in ((-1, "Up"), (1, "Down")):
                spot = Rect(
                    page.x + (_LIST_WIDTH // 2 + 2) * (step > 0),
                    page.y + 90 + _ROWS * _ROW,
                    _LIST_WIDTH // 2 - 2,
                    26,
                )
                can = 0 <= self.first_row + step <= len(self.cards) - _ROWS
                canvas.button(label, spot, partial(self._scroll, step * _ROWS) if can else None, size=14)
        self._draw_card(canvas, Rect(page.right - _PICTURE.width - 2, page.y + 90, _PICTURE.width + 2, 460))
        y = page.bottom - 56
        if self.unfinished:
            path, label = self.unfinished
            resume = partial(self._open, partial(Sitting.resume, path))
            canvas.button(label, Rect(page.x, y, _LIST_WIDTH, 40), resume)
        leave = partial(pygame.event.post, pygame.Event(pygame.QUIT))
        canvas.button("Quit", Rect(page.right - 116, y, 116, 40), leave)
        canvas.text(self.problem, (page.x, y + 42), 14, theme.BAD, width=page.width)

    def handle(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._scroll(-event.y)

    def _scroll(self, rows: int) -> None:
        self.first_row = max(0, min(len(self.cards) - _ROWS, self.first_row + rows))

    def _draw_row(self, canvas: Canvas, area: Rect, card: _Card) -> None:
        lit = card is self.chosen or canvas.points_at(area)
        canvas.box(area, theme.RAISED if lit else theme.PANEL, theme.GOLD if card is self.chosen else None)
        title, sides = (card.scenario.title, card.scenario.sides) if card.is_shipped else (card.path.stem, ())
        canvas.text(title, (area.x + 14, area.y + 2), 19, bold=True, width=area.width - 28)
        x, y = area.x + 14, area.y + 26
        for side in sides:
            x = canvas.text(side_name(side), (x, y), 14, theme.side_colour(sides, side)).right + 10
        if not card.is_shipped:
            canvas.text(
                f"Your map, in {card.path.parent.name}", (x, y), 14, theme.QUIET, width=area.width - 28
            )
        canvas.buttons.append(Button(title, area, partial(setattr, self, "chosen", card)))

    def _draw_card(self, canvas: Canvas, area: Rect) -> None:
        card = self.chosen
        canvas.box(area, theme.PANEL, theme.RULE, radius=0)
        if card.problem:
            canvas.text(
                f"{card.path.name} cannot be played",
                (area.x + 16, area.y + 12),
                22,
                bold=True,
                width=area.width - 32,
            )
            canvas.place(
                theme.paragraph(card.problem, 15, theme.BAD, area.width - 32), (area.x + 16, area.y + 52)
            )
            return
        scenario = replace(card.scenario, sequence=card.sequence)
        canvas.place(card.picture, (area.x + 1, area.y + 1))
        x, y = area.x + 16, area.y + _PICTURE.height + 8
        title = canvas.text(scenario.title, (x, y), 26, bold=True, width=area.width - 140)
        canvas.text(
            counted(scenario.turn_limit, scenario.turn_word), (title.right + 12, y + 11), 15, theme.QUIET
        )
        canvas.place(theme.paragraph(scenario.briefing, 15, theme.QUIET, area.width - 32), (x, y + 38))
        y = area.bottom - 50
        for number, (sequence, (label, note)) in enumerate(_SEQUENCES.items()):
            choose = None if sequence in card.refusals else partial(setattr, card, "asked_for", sequence)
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
                match = read_record(path).open()
                if match.commands and match.pending:
                    moment = f"{match.scenario.turn_word} {max(1, match.state.turn)}"
                    return path, f"Continue {match.scenario.title}, {moment}"
    return None
