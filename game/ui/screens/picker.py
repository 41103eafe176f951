"""Choosing a scenario, and who plays each side of it."""

import secrets
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect

from game.bots import USUAL_BOT, bot_choices, pick_bot
from game.content.catalogue import own_catalogue
from game.content.crews.descriptions import strength_of
from game.content.crews.files import own_crews, shipped_crews
from game.content.own_maps import own_maps
from game.content.rule_sets import rule_set
from game.content.scenarios import shop_of
from game.content.shipped import shipped_maps
from game.engine.queries import TurnSequence, sides_with_zones
from game.errors import BlacktopError
from game.records.lines import Player
from game.records.report import side_name
from game.rules.costs import cost_of
from game.rules.limits import broken_limits
from game.text import counted, dollars, spoken
from game.ui.builder.crew_list import crew_files
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Spot, Tip
from game.ui.kit.side_styles import PAINTS
from game.ui.panels.rule_switch import draw_rule_switch
from game.ui.screens.choice_dialog import Choice, ChoiceDialog
from game.ui.screens.deploying import DeployScreen, may_deploy
from game.ui.screens.game_view import briefing
from game.ui.screens.scenario_card import ScenarioCard
from game.ui.screens.screen import PAGE, Screen, Shell
from game.ui.session.game_session import GameSession
from game.ui.shell.failures import reading

_ARENA = "lot"
_LIST, _ROW, _ROWS = 250, 48, 11
_SEAT, _MOST_SEATS = 38, 4
_LONGEST_NAME = 40
_BOT_BUTTONS = 3
_SEQUENCES: dict[TurnSequence, tuple[str, str]] = {
    "phases": ("Six phases", "Speed buys moves, and everyone has an action in each phase."),
    "firefight": ("Firefight", "High initiative buys actions, on a falling count. Vehicles are parked."),
}


def _cards(rules: str | None) -> list[ScenarioCard]:
    shipped = [ScenarioCard(path, True, rules) for path in shipped_maps(rules).values()]
    return shipped + [ScenarioCard(path, False, rules) for path in own_maps()]


class Picker(Screen):
    def __init__(self, shell: Shell, crew: Path | None = None) -> None:
        super().__init__(shell)
        self.cards = _cards(shell.rules)
        self.chosen, self.problem = self.cards[0], ""
        self._bots = bot_choices()
        self._names: dict[Path, str] = {}  # of crews
        if crew:
            self._set_up_a_skirmish(crew)

    def back(self) -> None:
        self.shell.show(None)

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.VOID)
        page = PAGE.move_to(center=canvas.area.center)
        canvas.text("New game", (page.x, page.y - 2), 30, bold=True)
        for number, card in enumerate(self.cards[self.scroll.first :][:_ROWS]):
            self._draw_row(canvas, Rect(page.x, page.y + 46 + number * _ROW, _LIST, _ROW - 4), card)
        self.scroll.draw(canvas, Rect(page.x + 96, page.bottom - 44, _LIST - 96, 34), len(self.cards), _ROWS)
        area = Rect(page.x + _LIST + 16, page.y + 46, page.width - _LIST - 16, page.height - 46)
        card = self.chosen
        rules = rule_set(self.shell.rules).name if card.problem else card.scenario.rules
        draw_rule_switch(canvas, Rect(area.x, page.y + 4, area.width, 32), rules, self._choose_rules)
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
            try:
                with reading(card.path):
                    self._draw_card(canvas, area)
            except BlacktopError as error:  # such as a damaged image, in a part that was not tried
                card.problem, canvas.is_rough = card.told(error), True
        canvas.button("Back", Rect(page.x, page.bottom - 44, 88, 34), self.back)

    def _draw_row(self, canvas: Canvas, area: Rect, card: ScenarioCard) -> None:
        title, about = card.heading
        is_bad = card is self.chosen and card.problem
        canvas.row(title, area, partial(self._select, card), card is self.chosen)
        canvas.text(title, (area.x + 12, area.y), 18, bold=True, width=area.width - 24)
        canvas.text(
            about, (area.x + 12, area.y + 22), 14, theme.BAD if is_bad else theme.QUIET, width=area.width - 24
        )

    def _draw_card(self, canvas: Canvas, area: Rect) -> None:
        card, scenario = self.chosen, self.chosen.scenario
        canvas.styles, sides = card.styles, scenario.sides[:_MOST_SEATS]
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
            canvas.paragraph(briefing(scenario, canvas.styles), words.topleft, 14, theme.QUIET, words.width)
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
        canvas.text(self.problem, (seats.x + 224, y + 22), 14, theme.BAD, width=290, anchor="midleft")
        if self.problem and canvas.spot("problem", Rect(seats.x + 224, y, 290, 42)):
            canvas.tip = Tip("That cannot play here", note=self.problem, colour=theme.BAD)
        begin = partial(GameSession.start, scenario, card.art, card.players)
        canvas.button(
            "Play", Rect(seats.right - 128, y, 128, 42), lambda: self.shell.show(begin()), theme.GOLD, size=18
        )

    def _draw_seat(self, canvas: Canvas, row: Rect, side: str) -> None:
        styles, player = canvas.styles, self.chosen.players.get(side, Player())
        canvas.emblem(styles.emblem(side), (row.x + 10, row.centery), 8, styles.colour(side))
        canvas.text(side_name(side), (row.x + 26, row.centery), 15, theme.QUIET, width=84, anchor="midleft")
        field = Rect(row.x + 112, row.y, 134, row.height)
        self.entries.draw(
            canvas,
            f"Name of the {side}",
            field,
            styles.name(side),
            _LONGEST_NAME,
            lambda name: self._seat(side, name=name),
        )
        crew, has_zone = self.chosen.crews.get(side), side in sides_with_zones(self.chosen.scenario)
        label = self._names.get(crew, crew.stem) if crew else "Map's own units"
        choose = partial(self._choose_crew, side) if has_zone else None
        if canvas.button(
            label, Rect(row.x + 252, row.y, 130, row.height), choose, size=14, called=f"Crew of the {side}"
        ):
            note = (
                "Bring a crew in place of this side's units."
                if has_zone
                else "This side has no zone for one to set out in."
            )
            canvas.tip = Tip("Crew", note=note)
        for number, (name, colour) in enumerate(PAINTS.items()):
            pot = Rect(row.x + 389 + 25 * number, row.y + 4, 24, 24)
            canvas.disc(pot.center, 9, colour)
            if number == styles.paint(side) or canvas.points_at(pot):
                canvas.disc(pot.center, 13, theme.TEXT if number == styles.paint(side) else theme.QUIET, 2)
            canvas.spots.append(
                Spot(f"Paint the {side} {name}", pot, partial(self._paint, side, number), True)
            )
        has_more = len(self._bots) > _BOT_BUTTONS
        who: list[str | None] = [None, *list(self._bots)[: _BOT_BUTTONS - 1 if has_more else _BOT_BUTTONS]]
        spots = [
            Rect(row.right - 70 * back + 4, row.y, 66, row.height) for back in range(1 + _BOT_BUTTONS, 0, -1)
        ]
        for bot, spot in zip(who, spots, strict=False):
            label, accent = bot.capitalize() if bot else "Person", theme.TEXT if bot == player.bot else None
            if canvas.button(label, spot, partial(self._seat, side, bot=bot), accent, 14) and bot:
                canvas.tip = Tip(f"A bot: {bot}", note=self._bots[bot])
        if has_more:
            accent = None if player.bot in who else theme.TEXT
            if canvas.button("Other", spots[-1], partial(self._choose_bot, side), accent, 14):
                canvas.tip = Tip(
                    f"A bot: {player.bot}" if accent else "Another bot", note="Pick from all bots."
                )

    def _choose_bot(self, side: str) -> None:
        now = self.chosen.players.get(side, Player()).bot
        choices = [
            Choice(name, about, partial(self._seat_bot, side, name), chosen=name == now)
            for name, about in self._bots.items()
        ]
        self.shell.open(ChoiceDialog(self.shell, f"A bot for the {spoken(side)}", choices))

    def _seat_bot(self, side: str, name: str) -> None:
        try:
            pick_bot(name)
        except BlacktopError as error:
            self.problem = str(error)
            return
        self.problem = ""
        self._seat(side, bot=name)

    def _select(self, card: ScenarioCard) -> None:
        self.chosen, self.problem = card, ""

    def _choose_rules(self, rules: str) -> None:
        """Lists a rule set's scenarios. The chosen one keeps its players, its crews and its sequence."""
        before, self.shell.rules, self.cards = self.chosen, rules, _cards(rules)
        namesakes = (card for card in self.cards if card.is_shipped and card.path.name == before.path.name)
        same = namesakes if before.is_shipped else (card for card in self.cards if card.path == before.path)
        self._select(card := next(same, self.cards[0]))
        if card.path.name != before.path.name or card.problem:
            return
        card.players = before.players
        shipped = {path.name: path for path in shipped_crews(rules)}
        for side, crew in before.crews.items():
            problem = self.problem
            self._bring(side, crew if crew in own_crews() else shipped.get(crew.name))
            self.problem = self.problem or problem
        if before.asked_for not in card.refusals:
            card.asked_for = before.asked_for

    def _set_up_a_skirmish(self, crew: Path) -> None:
        """Sets up a game of this crew against a bot with a shipped one."""
        self.chosen = next(card for card in self.cards if card.path.stem == _ARENA)
        self.scroll.first = max(0, self.cards.index(self.chosen) - _ROWS + 1)
        if self.chosen.problem:
            return
        rules = self.chosen.scenario.rules
        mine, theirs = self.chosen.scenario.sides
        self._names = {crew_file.path: crew_file.name for crew_file in crew_files(own_catalogue(rules=rules))}
        self._bring(theirs, secrets.choice([each for each in shipped_crews(rules) if each != crew]))
        self._bring(mine, crew)
        self._seat(theirs, bot=USUAL_BOT)

    def _choose_crew(self, side: str) -> None:
        try:
            with reading(self.chosen.path):
                shop = shop_of(self.chosen.art, self.chosen.brought({}))
        except BlacktopError as error:
            self.problem = str(error)
            return
        now = self.chosen.crews.get(side)
        own = partial(self._bring, side, None)
        choices = [Choice("The map's own units", "As its designer set them out.", own, chosen=now is None)]
        for crew_file in crew_files(shop):
            crew, self._names[crew_file.path] = crew_file.crew, crew_file.name
            why_not = crew_file.problem or "\n".join(map(str, broken_limits(crew, shop) if crew else ()))
            about = "not ready to play" if why_not or not crew else f"{strength_of(crew)}. {crew.notes}"
            bring = None if why_not else partial(self._bring, side, crew_file.path)
            choices.append(
                Choice(
                    crew_file.name,
                    about,
                    bring,
                    dollars(cost_of(crew, shop)) if crew else "",
                    why_not,
                    crew_file.path == now,
                )
            )
        hint = "Build your own under Crews, on the title screen."
        self.shell.open(ChoiceDialog(self.shell, f"A crew for the {spoken(side)}", choices, hint))

    def _bring(self, side: str, crew: Path | None) -> None:
        try:
            self.chosen.bring(side, crew)
            self.problem = ""
        except BlacktopError as error:
            self.problem = self.chosen.told(error)

    def _seat(self, side: str, **changes: object) -> None:
        players = self.chosen.players
        players[side] = replace(players.get(side, Player()), **changes)

    def _paint(self, side: str, paint: int) -> None:
        """Gives a side a paint. A side that had it takes the one that is freed."""
        styles = self.chosen.styles
        for other in (each for each in styles.sides if styles.paint(each) == paint):
            self._seat(other, colour=styles.paint(side))
        self._seat(side, colour=paint)

    def _deploy(self) -> None:
        card = self.chosen
        self.shell.show(DeployScreen(self.shell, card.scenario, card.art, card.players, self))
