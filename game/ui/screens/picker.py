"""Choosing a scenario, and who plays each side of it."""

from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.bots import BOTS
from game.content.own_maps import own_maps
from game.content.shipped import shipped_maps
from game.engine.scenario import TurnSequence
from game.records.lines import Player
from game.records.report import side_name
from game.ui.keys import ENTER
from game.ui.kit import theme
from game.ui.kit.brush import Pixel
from game.ui.kit.canvas import Canvas, Spot, Tip
from game.ui.kit.entry import Entry, draw_entry
from game.ui.kit.livery import PAINTS
from game.ui.scenario_card import ScenarioCard
from game.ui.screens.deploying import Deploying, may_deploy
from game.ui.screens.game_view import briefing
from game.ui.screens.screen import Screen, Scroll, Stage
from game.ui.sitting import Sitting
from game.words import counted

_PAGE = Rect(0, 0, 1120, 624)
_LIST, _ROW, _ROWS = 250, 52, 10
_SEAT, _MOST_SEATS = 38, 4
_LONGEST_NAME = 24
_SEQUENCES: dict[TurnSequence, tuple[str, str]] = {
    "phases": ("Six phases", "Speed buys moves, and everyone has an action in each phase."),
    "firefight": ("Firefight", "High initiative buys actions, on a falling count. Vehicles are parked."),
}


class Picker(Screen):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.cards = [
            *sorted(
                (ScenarioCard(path, True) for path in shipped_maps().values()),
                key=lambda card: card.scenario.title,
            ),
            *(ScenarioCard(path, False) for path in own_maps()),
        ]
        self.chosen, self.scroll = self.cards[0], Scroll()
        self._naming: tuple[str, Entry] | None = None

    def intercept(self, event: pygame.Event) -> bool:
        if self._naming is None:
            return False
        side, entry = self._naming
        if entry.type(event):
            self._seat(side, name=entry.text.strip())
            return True
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            self._naming = None
        return event.type == pygame.KEYDOWN and event.key in (*ENTER, pygame.K_ESCAPE)

    def mouse(self, event: pygame.Event, pointer: Pixel) -> None:
        self.scroll.mouse(event)

    def act(self, action: str) -> None:
        self.scroll.act(action)

    def back(self) -> None:
        self.stage.show(None)

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.VOID)
        page = _PAGE.move_to(center=canvas.area.center)
        canvas.text("New game", (page.x, page.y - 2), 30, bold=True)
        for number, card in enumerate(self.cards[self.scroll.first :][:_ROWS]):
            self._draw_row(canvas, Rect(page.x, page.y + 48 + number * _ROW, _LIST, _ROW - 5), card)
        self.scroll.draw(canvas, Rect(page.x + 96, page.bottom - 44, _LIST - 96, 34), len(self.cards), _ROWS)
        area = Rect(page.x + _LIST + 16, page.y, page.width - _LIST - 16, page.height)
        canvas.box(area, theme.PANEL, theme.RULE, radius=0)
        if problem := self.chosen.problem:
            canvas.text(
                f"{self.chosen.path.name} cannot be played",
                (area.x + 16, area.y + 12),
                22,
                bold=True,
                width=area.width - 32,
            )
            canvas.paragraph(problem, (area.x + 16, area.y + 52), 15, theme.BAD, area.width - 32)
        else:
            self._draw_card(canvas, area)
        canvas.button("Back", Rect(page.x, page.bottom - 44, 88, 34), self.back)

    def _draw_row(self, canvas: Canvas, area: Rect, card: ScenarioCard) -> None:
        title, about = card.path.stem, f"Your map, in {card.path.parent.name}"
        if card.is_shipped:
            scenario = card.scenario
            title, about = scenario.title, f"{len(scenario.sides)} sides, {len(scenario.units)} units"
        canvas.row(title, area, partial(setattr, self, "chosen", card), card is self.chosen)
        canvas.text(title, (area.x + 12, area.y + 1), 18, bold=True, width=area.width - 24)
        canvas.text(about, (area.x + 12, area.y + 24), 14, theme.QUIET, width=area.width - 24)

    def _draw_card(self, canvas: Canvas, area: Rect) -> None:
        card, scenario = self.chosen, self.chosen.scenario
        canvas.livery, sides = card.livery, scenario.sides[:_MOST_SEATS]
        seats = Rect(area.x + 16, area.bottom - 62 - _SEAT * len(sides), area.width - 32, _SEAT - 6)
        picture = Rect(area.x + 1, area.y + 1, area.width - 2, seats.y - area.y - 148)
        canvas.place(card.picture(canvas.on_screen(picture).size, canvas.zoom), picture.topleft)
        title = canvas.text(
            scenario.title, (seats.x, picture.bottom + 6), 26, bold=True, width=area.width - 140
        )
        canvas.text(
            counted(scenario.turn_limit, scenario.turn_word),
            (title.right + 12, title.y + 11),
            15,
            theme.QUIET,
        )
        with canvas.within(words := Rect(seats.x, title.bottom + 2, seats.width, 98)):
            canvas.paragraph(briefing(scenario, canvas.livery), words.topleft, 14, theme.QUIET, words.width)
        for number, side in enumerate(sides):
            self._draw_seat(canvas, seats.move(0, _SEAT * number), side)
        y = area.bottom - 52
        for number, (sequence, (label, note)) in enumerate(_SEQUENCES.items()):
            choose = None if sequence in card.refusals else partial(setattr, card, "asked_for", sequence)
            accent = theme.TEXT if sequence == scenario.sequence else None
            if canvas.button(label, Rect(seats.x + 108 * number, y + 6, 104, 32), choose, accent, size=14):
                canvas.tip = Tip(label, note=card.refusals.get(sequence, note))
        deploy = self._deploy if may_deploy(scenario, card.players) else None
        if canvas.button("Deploy, then play", Rect(seats.right - 300, y, 164, 42), deploy, size=16):
            note = (
                "Each person sets out their own units, within their zone."
                if deploy
                else "No person here has a zone to set out in."
            )
            canvas.tip = Tip("Deployment", note=note)
        begin = partial(Sitting.start, scenario, card.art, card.players)
        canvas.button(
            "Play", Rect(seats.right - 128, y, 128, 42), lambda: self.stage.show(begin()), theme.GOLD, size=18
        )

    def _draw_seat(self, canvas: Canvas, row: Rect, side: str) -> None:
        livery, player = canvas.livery, self.chosen.players.get(side, Player())
        canvas.emblem(livery.emblem(side), (row.x + 10, row.centery), 8, livery.colour(side))
        canvas.text(side_name(side), (row.x + 28, row.centery), 15, theme.QUIET, width=98, anchor="midleft")
        shown = self._naming[1] if self._naming and self._naming[0] == side else livery.name(side)
        naming = partial(setattr, self, "_naming", (side, Entry(livery.name(side), _LONGEST_NAME)))
        draw_entry(canvas, f"Name of the {side}", Rect(row.x + 130, row.y, 180, row.height), shown, naming)
        for number, (name, colour) in enumerate(PAINTS.items()):
            pot = Rect(row.x + 326 + 28 * number, row.y + 4, 24, 24)
            canvas.disc(pot.center, 9, colour)
            if number == livery.paint(side) or canvas.points_at(pot):
                canvas.disc(pot.center, 13, theme.TEXT if number == livery.paint(side) else theme.QUIET, 2)
            canvas.spots.append(
                Spot(f"Paint the {side} {name}", pot, partial(self._paint, side, number), True)
            )
        who: list[str | None] = [None, *BOTS]
        for number, bot in enumerate(who):
            spot = Rect(row.right - 78 * (len(who) - number) + 4, row.y, 74, row.height)
            label, accent = bot.capitalize() if bot else "Person", theme.TEXT if bot == player.bot else None
            if canvas.button(label, spot, partial(self._seat, side, bot=bot), accent, 14) and bot:
                canvas.tip = Tip(f"A bot: {bot}", note=BOTS[bot].__doc__ or "")

    def _seat(self, side: str, **changes: object) -> None:
        players = self.chosen.players
        players[side] = replace(players.get(side, Player()), **changes)

    def _paint(self, side: str, paint: int) -> None:
        """A side that had the paint takes the one that is freed."""
        livery = self.chosen.livery
        for other in (each for each in livery.sides if livery.paint(each) == paint):
            self._seat(other, colour=livery.paint(side))
        self._seat(side, colour=paint)

    def _deploy(self) -> None:
        card = self.chosen
        self.stage.show(Deploying(self.stage, card.scenario, card.art, card.players, self))
