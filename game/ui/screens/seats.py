"""A side's row in New game: its name, its crew, its paint and who plays it."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.bots import bot_choices, pick_bot
from game.engine.queries import sides_with_zones
from game.errors import BlacktopError
from game.records.lines import Player
from game.records.report import side_name
from game.text import spoken
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Spot, Tip
from game.ui.kit.side_styles import PAINTS
from game.ui.screens.choice_dialog import Choice, ChoiceDialog
from game.ui.screens.scenario_card import ScenarioCard
from game.ui.screens.screen import Screen

_LONGEST_NAME = 40
_ON_BUTTONS = {"ganger": "The easier bot", "veteran": "The harder bot"}
_PERSON, _BOT = 66, 92  # the widths of their buttons


class Seats:
    def __init__(
        self, screen: Screen, choose_crew: Callable[[str], None], tell: Callable[[str], None]
    ) -> None:
        """`tell` is given a problem, or nothing once it has gone."""
        self.shell, self.entries, self.choose_crew, self.tell = (
            screen.shell,
            screen.entries,
            choose_crew,
            tell,
        )
        self._bots = bot_choices()

    def draw(self, canvas: Canvas, row: Rect, card: ScenarioCard, side: str, crew: str) -> None:
        styles = canvas.styles
        canvas.emblem(styles.emblem(side), (row.x + 10, row.centery), 8, styles.colour(side))
        canvas.text(side_name(side), (row.x + 24, row.centery), 14, theme.QUIET, width=72, anchor="midleft")
        self.entries.draw(
            canvas,
            f"Name of the {side}",
            Rect(row.x + 98, row.y, 110, row.height),
            styles.name(side),
            _LONGEST_NAME,
            lambda name: card.seat(side, name=name),
        )
        has_zone = side in sides_with_zones(card.scenario)
        choose = partial(self.choose_crew, side) if has_zone else None
        spot = Rect(row.x + 212, row.y, 116, row.height)
        if canvas.button(crew or "Map's own units", spot, choose, size=14, called=f"Crew of the {side}"):
            note = (
                "Bring a crew in place of this side's units."
                if has_zone
                else "This side has no zone for one to set out in."
            )
            canvas.tip = Tip("Crew", note=note)
        for number, (name, colour) in enumerate(PAINTS.items()):
            pot = Rect(row.x + 333 + 23 * number, row.y + 4, 22, 24)
            canvas.disc(pot.center, 8, colour)
            if number == styles.paint(side) or canvas.points_at(pot):
                canvas.disc(pot.center, 12, theme.TEXT if number == styles.paint(side) else theme.QUIET, 2)
            canvas.spots.append(
                Spot(f"Paint the {side} {name}", pot, partial(card.paint, side, number), True)
            )
        self._draw_players(canvas, row, card, side)

    def _draw_players(self, canvas: Canvas, row: Rect, card: ScenarioCard, side: str) -> None:
        now = card.players.get(side, Player()).bot
        spot = Rect(row.right - 3 * (_BOT + 3) - _PERSON, row.y, _PERSON, row.height)
        if canvas.button("Person", spot, partial(card.seat, side, bot=None), None if now else theme.TEXT, 14):
            canvas.tip = Tip("A person", note="You, or a friend at this screen.")
        for bot, title in _ON_BUTTONS.items():
            spot = spot.move_to(x=spot.right + 3, width=_BOT)
            press, accent = partial(card.seat, side, bot=bot), theme.TEXT if bot == now else None
            if canvas.button(f"{bot.capitalize()} bot", spot, press, accent, 14):
                canvas.tip = Tip(title, note=self._bots[bot])
        other = None if now in _ON_BUTTONS else now
        label, accent = (other, theme.TEXT) if other else ("Other bot\N{HORIZONTAL ELLIPSIS}", None)
        choose = partial(self._choose_bot, card, side)
        if canvas.button(label, spot.move(_BOT + 3, 0), choose, accent, 14, f"Other bot for the {side}"):
            canvas.tip = Tip(label, note="Pick from all the bots, with any that you have installed.")

    def _choose_bot(self, card: ScenarioCard, side: str) -> None:
        now = card.players.get(side, Player()).bot
        choices = [
            Choice(name, about, partial(self._seat_bot, card, side, name), chosen=name == now)
            for name, about in self._bots.items()
        ]
        hint = "An installed bot is a program, and runs once you pick it."
        self.shell.open(ChoiceDialog(self.shell, f"A bot for the {spoken(side)}", choices, hint))

    def _seat_bot(self, card: ScenarioCard, side: str, name: str) -> None:
        try:
            pick_bot(name)
        except BlacktopError as error:
            self.tell(str(error))
            return
        self.tell("")
        card.seat(side, bot=name)
