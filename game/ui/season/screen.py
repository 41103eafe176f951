"""A season between its games: the standings beside whatever is to be done next."""

import time
from collections.abc import Iterator
from functools import partial
from typing import Literal

from pygame import Rect

from game.engine.queries import Scenario
from game.errors import BlacktopError
from game.records.report import when
from game.season.folder import SeasonFolder
from game.season.games import OpenGame, begin, players_of, resume
from game.season.lineups import scenario_for
from game.season.manager import best_job, bots_business
from game.season.mending import mend_all
from game.season.state import Season, Team
from game.season.tactics import table_for
from game.season.trading import advances_due
from game.text import counted, dollars
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.screens.deploying import may_deploy
from game.ui.screens.screen import PAGE, Screen, Shell, draw_notices
from game.ui.season.aftermath import AftermathPage
from game.ui.season.careers import CrewPage
from game.ui.season.jobs import JobPages
from game.ui.season.parts import SeasonContext, mend_label
from game.ui.season.playing import SeasonDeployment, SeasonSession
from game.ui.season.results import draw_games, draw_honours
from game.ui.season.shop import SeasonShop

Tab = Literal["next", "crew", "games"]

_SIDEBAR, _TEAM = 250, 92
_BOTS_SECONDS = 0.03  # of each frame, for a game between bots
_RESULTS = {"won": theme.GOOD, "drew": theme.QUIET, "lost": theme.BAD}


class SeasonScreen(Screen):
    def __init__(self, shell: Shell, folder: SeasonFolder) -> None:
        super().__init__(shell)
        self.context = context = SeasonContext(shell, folder)
        self.aftermath, self.jobs, self.crew = AftermathPage(context), JobPages(context), CrewPage(context)
        self.tab: Tab = "next"
        self.chosen = min(self.season.teams.values(), key=lambda team: team.is_bot).name
        self._is_picking_again = False
        self._bots_game: tuple[OpenGame, Iterator[None]] | None = None
        self._stage: object = None
        self._catch_up()

    @property
    def season(self) -> Season:
        return self.context.season

    @property
    def question(self) -> object:
        return len(self.context.folder.facts), self.tab, self._is_picking_again

    def back(self) -> None:
        if self.tab == "next":
            self.shell.show(None)
        else:
            self._turn_to("next")

    def tick(self, milliseconds: int) -> bool:
        if self._bots_game:
            if not self.context.attempt(self._let_the_bots_play):
                self._bots_game = None
            return True
        was_rolling = self.aftermath.is_rolling
        self.aftermath.age += milliseconds
        return was_rolling and bool(self.season.unsettled)

    def draw(self, canvas: Canvas) -> None:
        self._follow_the_stage()
        canvas.surface.fill(theme.VOID)
        page = PAGE.move_to(center=canvas.area.center)
        self._draw_top(canvas, page.move_to(height=40))
        body = Rect(page.x, page.y + 52, page.width, page.height - 52)
        self._draw_standings(canvas, body.move_to(width=_SIDEBAR))
        panel = Rect(body.x + _SIDEBAR + 12, body.y, body.width - _SIDEBAR - 12, body.height)
        canvas.box(panel, theme.PANEL, theme.RULE)
        area = panel.inflate(-32, -32)
        if self.tab == "crew":
            self.crew.draw(canvas, area, self.season.teams[self.chosen], self.scroll)
        elif self.tab == "games":
            draw_games(canvas, area, self.context, self.scroll)
        else:
            self._draw_next(canvas, area)
        notices = [*self.shell.notices, *filter(None, [self.context.problem])]
        draw_notices(canvas, area.inflate(-80, -120), notices, False, self._dismiss)

    def _dismiss(self) -> None:
        self.context.problem, self.shell.notices = "", []

    def _follow_the_stage(self) -> None:
        """When the season moves on, the dice roll afresh, and the crew whose go it is is chosen."""
        season = self.season
        whose = next((team for team in season.unsettled if not team.is_bot), None)
        if whose is None and season.fixtures and not season.picker.is_bot:
            whose = season.picker
        stage = len(season.games), whose and whose.name, bool(season.unsettled)
        if stage != self._stage:
            self._stage, self.aftermath.age, self.scroll.first = stage, 0, 0
            self.chosen = whose.name if whose else self.chosen

    def _draw_top(self, canvas: Canvas, row: Rect) -> None:
        season = self.season
        now = season.games[-1].round if season.unsettled else season.round
        title = "Season over" if season.has_ended else season.round_name(now)
        canvas.text(title, row.midleft, 28, bold=True, anchor="midleft")
        step = min(20, 100 // season.terms.rounds)
        for number in range(1, season.terms.rounds + 2):
            centre, is_final = (
                (row.x + _SIDEBAR - 8 - step * (season.terms.rounds + 1 - number), row.centery + 2),
                number > season.terms.rounds,
            )
            colour = theme.GOLD if number <= now else theme.RULE
            if not season.has_ended:
                canvas.emblem(
                    "star" if is_final else "round", centre, 6, theme.TEXT if number == now else colour
                )
        tabs: dict[Tab, str] = {"next": self._next_title(), "crew": "Crew", "games": "Games"}
        for number, (tab, label) in enumerate(tabs.items()):
            area = Rect(row.x + _SIDEBAR + 12 + 134 * number, row.y + 2, 128, 36)
            canvas.button(
                label, area, partial(self._turn_to, tab), theme.TEXT if tab == self.tab else None, 16
            )
        if season.fixtures:
            limit = f"{season.round_name(season.round)}: a crew may field {dollars(season.limit)}"
            canvas.text(limit, (row.right - 116, row.centery), 15, theme.QUIET, anchor="midright")
        if canvas.button("Menu", Rect(row.right - 100, row.y + 2, 100, 36), partial(self.shell.show, None)):
            canvas.tip = Tip(
                "Every step is saved", note=f"Continue takes the season up from {self.context.folder.path}"
            )

    def _next_title(self) -> str:
        if self.season.unsettled:
            return "Aftermath"
        return "Honours" if self.season.has_ended else "Next game"

    def _draw_standings(self, canvas: Canvas, area: Rect) -> None:
        season = self.season
        for place, team in enumerate(season.table):
            card, colour = (
                Rect(area.x, area.y + place * (_TEAM + 6), area.width, _TEAM),
                self.context.colour_of(team),
            )
            canvas.row(f"See {team.name}", card, partial(self._look_at, team.name), team.name == self.chosen)
            canvas.box(Rect(card.x + 8, card.y + 10, 4, card.height - 20), colour, radius=2)
            points = canvas.text(
                str(team.points), (card.right - 12, card.y), 32, bold=True, anchor="topright"
            )
            canvas.text("points", (card.right - 12, card.y + 38), 12, theme.QUIET, anchor="topright")
            canvas.text(
                team.name, (card.x + 22, card.y + 6), 18, colour, bold=True, width=points.left - card.x - 28
            )
            who = canvas.text("Bot" if team.is_bot else "Person", (card.x + 22, card.y + 32), 14, theme.QUIET)
            for number, result in enumerate(team.results[-7:]):
                at = who.right + 14 + 15 * number, who.centery
                canvas.text(result[0].upper(), at, 14, _RESULTS[result], bold=True, anchor="center")
            canvas.text(dollars(team.money), (card.x + 22, card.y + 60), 16, theme.GOLD, bold=True)
            worth = f"worth {dollars(season.value_of(team))}"
            canvas.text(worth, (card.right - 12, card.y + 62), 14, theme.QUIET, anchor="topright")
        self._draw_business(canvas, Rect(area.x, area.bottom - 90, area.width, 42), season.teams[self.chosen])

    def _draw_business(self, canvas: Canvas, row: Rect, team: Team) -> None:
        if not (self.context.may_change(team) and self.season.fixtures):
            return
        due = [one.name for one in team.crew.characters if advances_due(self.season, team, one.name) > 0]
        if due and not team.aftermath:
            label = f"{counted(len(due), 'character')} may advance"
            canvas.button(label, row, partial(self._look_at, team.name, due[0]), theme.GOOD, 16)
        if not team.aftermath and (mends := mend_all(self.season, team)):
            mend = partial(self.context.add, *mends)
            canvas.button(
                mend_label(self.season, mends), row.move(0, -48 if due else 0), mend, theme.GOLD, 16
            )
        press = None if team.aftermath else partial(self._shop, team.name)
        if canvas.button(f"Shop for {team.name}", row.move(0, 48), press, size=16) and not press:
            canvas.tip = Tip("The shop opens after the aftermath")

    def _draw_next(self, canvas: Canvas, area: Rect) -> None:
        season = self.season
        if season.unsettled:
            team = min(season.unsettled, key=lambda team: team.is_bot)
            self.aftermath.draw(canvas, area, team, self.scroll)
            if team.is_bot:  # its own steps could not be written
                canvas.button(
                    "Try again", Rect(area.x, area.bottom - 42, 220, 42), self.context.add, theme.GOLD
                )
        elif season.has_ended:
            draw_honours(canvas, area, self.context)
        elif season.picked is None or self._is_picking_again:
            self.jobs.draw_offers(canvas, area, partial(self._pick_again, False))
        else:
            self.jobs.draw_line_ups(canvas, area, self.scroll)
            self._draw_play(canvas, Rect(area.right - 220, area.bottom - 42, 220, 42))

    def _draw_play(self, canvas: Canvas, area: Rect) -> None:
        season = self.season
        if self._bots_game:
            state = self._bots_game[0].match.state
            canvas.text(
                f"The bots are playing: {when(state)}", area.move(-16, 0).midleft, 16, anchor="midright"
            )
            canvas.meter(area.inflate(0, -30), state.turn / state.scenario.turn_limit, theme.GOLD)
            return
        label = "Go on with the game" if season.is_playing else "Play"
        if all(season.teams[name].is_bot for name in season.fixtures[0]):
            label = "Let the bots play"
        canvas.button(label, area, partial(self.context.attempt, self._play), theme.GOLD, 18)
        if season.picker.is_bot:
            words = f"{season.picker.name} picked the job."
            canvas.text(words, area.move(-16, 0).midleft, 15, theme.QUIET, width=400, anchor="midright")
        elif not season.is_playing:
            canvas.button(
                "Pick again", area.move_to(x=area.x - 140, width=130), partial(self._pick_again, True)
            )

    def _turn_to(self, tab: Tab) -> None:
        self.tab, self.scroll.first = tab, 0

    def _look_at(self, crew: str, name: str = "") -> None:
        self.chosen, self.crew.chosen = crew, name
        self._turn_to("crew")

    def _pick_again(self, is_picking: bool) -> None:
        self._is_picking_again = is_picking

    def _shop(self, crew: str) -> None:
        self.shell.show(SeasonShop(self.shell, self.context.folder, crew, partial(self.shell.show, self)))

    def _catch_up(self) -> None:
        """Enters the result of a game that is over, and lets the bots do their business."""
        if self.context.attempt(self._enter_a_result):
            self.context.add()

    def _enter_a_result(self) -> None:
        game = resume(self.context.folder) if self.season.is_playing else None
        if game and game.match.ended:
            game.finish()

    def _come_back(self) -> None:
        self._catch_up()
        self.shell.show(self)

    def _play(self) -> None:
        season = self.season
        assert season.picked
        try:
            scenario = scenario_for(season)
        except BlacktopError:
            if season.picker.is_bot:  # a crew has outgrown the job since it was picked
                self.context.folder.add(best_job(season))
            raise
        self.shell.say_wait("Setting the table")
        has_begun = season.is_playing and resume(self.context.folder) is not None
        if (
            not has_begun
            and may_deploy(scenario, players_of(season))
            and (art := self.jobs.art_of(season.picked.job))
        ):
            self.shell.show(
                SeasonDeployment(self.context, table_for(season), art, self, self._start_deployed)
            )
        else:
            self._start(None)

    def _start_deployed(self, scenario: Scenario) -> None:
        if not self.context.attempt(partial(self._start, scenario)):
            self.shell.show(self)

    def _start(self, deployed: Scenario | None) -> None:
        game, season = begin(self.context.folder, deployed), self.season
        assert season.picked
        if all(season.teams[name].is_bot for name in season.fixtures[0]):
            self._bots_game = game, game.play_with_bots()
        else:
            self.shell.show(SeasonSession(game, self.jobs.art_of(season.picked.job), self._come_back))

    def _let_the_bots_play(self) -> None:
        assert self._bots_game
        (game, commands), until = self._bots_game, time.monotonic() + _BOTS_SECONDS
        for _ in commands:
            if time.monotonic() > until:
                return
        self._bots_game = None
        game.finish()
        self.context.folder.add(*bots_business(self.season))
