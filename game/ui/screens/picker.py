"""Choosing a scenario, and who plays each side of it."""

import secrets
from functools import partial
from pathlib import Path

from pygame import Rect

from game.bots import USUAL_BOT
from game.content.catalogue import own_catalogue
from game.content.crews.descriptions import strength_of
from game.content.crews.files import own_crews, shipped_crews
from game.content.own_maps import own_maps
from game.content.rule_sets import rule_set
from game.content.scenarios import shop_of
from game.content.shipped import shipped_maps
from game.engine.queries import TurnSequence
from game.errors import BlacktopError
from game.rules.costs import cost_of
from game.rules.limits import broken_limits
from game.text import counted, dollars, spoken
from game.ui.builder.crew_list import crew_files
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.panels.rule_switch import draw_rule_switch
from game.ui.screens.briefing import begin_with_the_briefing
from game.ui.screens.choice_dialog import Choice, ChoiceDialog
from game.ui.screens.deploying import DeployScreen, may_deploy
from game.ui.screens.game_view import briefing
from game.ui.screens.scenario_card import ScenarioCard
from game.ui.screens.screen import PAGE, Screen, Shell
from game.ui.screens.seats import Seats
from game.ui.session.game_session import GameSession
from game.ui.shell.failures import reading

_ARENA = "lot"
_LIST, _ROW, _ROWS = 250, 44, 12
_SEAT, _MOST_SEATS = 38, 4
_LEAST_WORDS, _LEAST_PICTURE = 98, 120  # in height; a long briefing takes room from the picture
_SEQUENCES: dict[TurnSequence, tuple[str, str]] = {
    "phases": ("Six phases", "Speed buys moves, and everyone has an action in each phase."),
    "firefight": ("Firefight", "High initiative buys actions, on a falling count. Vehicles are parked."),
}


def simple_to_large(rules: str | None) -> list[Path]:
    """A rule set's scenarios, in the order of their namesakes in the usual set."""
    places = {name: place for place, name in enumerate(shipped_maps())}
    return sorted(shipped_maps(rules).values(), key=lambda path: places.get(path.stem, len(places)))


def _cards(rules: str | None) -> list[ScenarioCard]:
    shipped = [ScenarioCard(path, True, rules) for path in simple_to_large(rules)]
    return shipped + [ScenarioCard(path, False, rules) for path in own_maps()]


class Picker(Screen):
    def __init__(self, shell: Shell, crew: Path | None = None, scenario: Path | None = None) -> None:
        """It opens on a skirmish for `crew`, on `scenario`, or else on the first scenario."""
        super().__init__(shell)
        self.cards, self.problem = _cards(shell.rules), ""
        self._seats = Seats(self, self._choose_crew, partial(setattr, self, "problem"))
        self._names: dict[Path, str] = {}  # of crews
        wanted = rule_set(shell.rules).maps / f"{_ARENA}.tmx" if crew else scenario
        self.chosen = next((card for card in self.cards if card.path == wanted), self.cards[0])
        self.scroll.first = max(0, self.cards.index(self.chosen) - _ROWS + 1)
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
        width = area.width - (50 if card.beaten else 24)
        canvas.text(title, (area.x + 12, area.y), 17, bold=True, width=width)
        canvas.text(about, (area.x + 12, area.y + 20), 14, theme.BAD if is_bad else theme.QUIET, width=width)
        if card.beaten:
            x, y = area.right - 22, area.centery
            canvas.disc((x, y), 11, theme.GOLD if USUAL_BOT in card.beaten else theme.GOOD)
            canvas.lines([(x - 5, y), (x - 1, y + 4), (x + 6, y - 4)], theme.VOID, 3)
            if canvas.points_at(area):
                canvas.tip = Tip(f"Won against the {' and the '.join(sorted(card.beaten))} bot")

    def _draw_card(self, canvas: Canvas, area: Rect) -> None:
        card, scenario = self.chosen, self.chosen.scenario
        canvas.styles, sides = card.styles, scenario.sides[:_MOST_SEATS]
        seats = Rect(area.x + 16, area.bottom - 62 - _SEAT * len(sides), area.width - 32, _SEAT - 6)
        told = briefing(scenario, canvas.styles)
        needed = canvas.size_of(told, 14, seats.width)[1]
        height = max(_LEAST_WORDS, min(needed, seats.y - area.y - 50 - _LEAST_PICTURE))
        picture = Rect(area.x + 1, area.y + 1, area.width - 2, seats.y - area.y - 50 - height)
        canvas.place(card.picture(canvas.on_screen(picture).size, canvas.zoom), picture.topleft)
        turns = counted(scenario.turn_limit, scenario.turn_word)
        facts = f"{card.forces}; {len(scenario.units)} units; up to {turns}, about {card.length}"
        about = canvas.text(facts, (seats.right, picture.bottom + 17), 15, theme.GOLD, anchor="topright")
        title = canvas.text(
            card.title, (seats.x, picture.bottom + 6), 26, bold=True, width=about.left - seats.x - 12
        )
        with canvas.within(words := Rect(seats.x, title.bottom + 2, seats.width, height)):
            canvas.paragraph(told, words.topleft, 14, theme.QUIET, words.width)
        for number, side in enumerate(sides):
            crew = card.crews.get(side)
            name = self._names.get(crew, crew.stem) if crew else ""
            self._seats.draw(canvas, seats.move(0, _SEAT * number), card, side, name)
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
        self._draw_warning(canvas, Rect(seats.x + 224, y - 2, 290, 46))
        canvas.button("Play", Rect(seats.right - 128, y, 128, 42), self._play, theme.GOLD, size=18)

    def _draw_warning(self, canvas: Canvas, area: Rect) -> None:
        text, colour = self.problem or self.chosen.caution, theme.BAD if self.problem else theme.GOLD
        with canvas.within(area.move_to(y=area.y + 4, height=37)):
            canvas.paragraph(text, (area.x, area.y + 4), 14, colour, area.width)
        if text and canvas.spot("problem", area):
            canvas.tip = Tip("That cannot play here" if self.problem else "Uneven sides", [], text, colour)

    def _select(self, card: ScenarioCard) -> None:
        self.chosen, self.problem = card, ""

    def _choose_rules(self, rules: str) -> None:
        """Lists a rule set's scenarios. The chosen one keeps its players, its crews and its sequence."""
        before, self.shell.rules, self.cards = self.chosen, rules, _cards(rules)
        namesakes = (card for card in self.cards if card.is_shipped and card.path.name == before.path.name)
        same = namesakes if before.is_shipped else (card for card in self.cards if card.path == before.path)
        self._select(card := next(same, self.cards[0]))
        if card.path.name != before.path.name or card.problem or before.problem:
            return
        card.players |= before.players
        shipped = {path.name: path for path in shipped_crews(rules)}
        for side, crew in before.crews.items():
            problem = self.problem
            self._bring(side, crew if crew in own_crews() else shipped.get(crew.name))
            self.problem = self.problem or problem
        if before.asked_for not in card.refusals:
            card.asked_for = before.asked_for

    def _set_up_a_skirmish(self, crew: Path) -> None:
        """Sets up a game of this crew against a bot with a shipped one."""
        if self.chosen.problem:
            return
        rules = self.chosen.scenario.rules
        mine, theirs = self.chosen.scenario.sides
        self._names = {each.path: each.name for each in crew_files(own_catalogue(rules=rules))}
        self._bring(theirs, secrets.choice([each for each in shipped_crews(rules) if each != crew]))
        self._bring(mine, crew)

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

    def _play(self) -> None:
        card = self.chosen
        begin_with_the_briefing(self.shell, GameSession.start(card.scenario, card.art, card.players))

    def _deploy(self) -> None:
        card = self.chosen
        self.shell.show(DeployScreen(self.shell, card.scenario, card.art, card.players, self))
