"""The pages that look back: the games so far, and at the end the champion and the roll of honour."""

from functools import partial

from pygame import Rect

from game.records import read_record
from game.season.honours import honours, the_dead
from game.season.state import Game
from game.text import counted
from game.ui.builder.summary import draw_line_up
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.screens.replay import ReplayScreen
from game.ui.screens.screen import Scroll, Shell
from game.ui.season.parts import SeasonContext, draw_heading, draw_line
from game.ui.session.replay_session import ReplaySession

_ROW, _ROWS = 38, 12


def draw_games(canvas: Canvas, area: Rect, context: SeasonContext, scroll: Scroll) -> None:
    season, terms = context.season, context.season.terms
    line = (
        f"A win is {counted(terms.win_points, 'point')} and a draw {terms.draw_points}. "
        f"After {counted(terms.rounds, 'round')} the top two meet in a final, "
        f"worth {terms.win_points * terms.final_times}."
    )
    room = draw_heading(canvas, area, "The games so far", line)
    if not season.games:
        canvas.text("None has been played yet.", room.center, 19, theme.QUIET, anchor="center")
    for number, game in enumerate(season.games[scroll.first :][:_ROWS]):
        row = Rect(room.x, room.y + number * _ROW, room.width, _ROW - 4)
        canvas.box(row, theme.RAISED)
        canvas.text(
            season.round_name(game.round), (row.x + 10, row.centery), 15, theme.QUIET, anchor="midleft"
        )
        title = game.job.scenario.title
        canvas.text(title, (row.x + 90, row.centery), 16, bold=True, width=160, anchor="midleft")
        first, second = sorted(game.crews.values(), key=lambda name: name != game.winner)
        x = row.x + 260
        for words in (first, "beat" if game.winner else "drew with", second):
            colour = context.colour_of(season.teams[words]) if words in (first, second) else theme.QUIET
            x = canvas.text(words, (x, row.centery), 16, colour, width=180, anchor="midleft").right + 6
        press = partial(context.attempt, partial(_watch, context, game))
        area_of_button = Rect(row.right - 78, row.y + 3, 74, row.height - 6)
        canvas.button("Watch", area_of_button, press, size=14, called=f"Watch {game.record}")
    scroll.draw(canvas, Rect(area.right - 160, area.y, 160, 28), len(season.games), _ROWS)


def draw_honours(canvas: Canvas, area: Rect, context: SeasonContext) -> None:
    season, champion = context.season, context.season.champion
    assert champion
    canvas.text("CHAMPIONS", (area.centerx, area.y), 17, theme.GOLD, bold=True, anchor="midtop")
    colour = context.colour_of(champion)
    canvas.text(
        champion.name, (area.centerx, area.y + 14), 52, colour, bold=True, width=area.width, anchor="midtop"
    )
    wins = f"{counted(champion.points, 'point')}, from {counted(champion.results.count('won'), 'win')}"
    canvas.text(wins, (area.centerx, area.y + 80), 16, theme.QUIET, anchor="midtop")
    if champion.crew.everyone:
        with context.painted(canvas, champion):
            draw_line_up(canvas, Rect(area.x, area.y + 110, area.width, 130), champion.crew, season.shop)
    left = Rect(area.x, area.y + 254, area.width // 2 + 40, area.height - 254)
    canvas.text("Roll of honour", left.topleft, 20, bold=True)
    for number, honour in enumerate(honours(season)):
        row = Rect(left.x, left.y + 32 + 48 * number, left.width, 44)
        canvas.box(row, theme.RAISED)
        context.draw_figure(canvas, honour.team, honour.member, (row.x + 26, row.centery))
        canvas.text(honour.title, (row.x + 52, row.y + 2), 13, theme.GOLD)
        canvas.text(honour.member.name, (row.x + 52, row.y + 18), 17, bold=True, width=190)
        ink = context.colour_of(honour.team)
        canvas.text(honour.team.name, (row.right - 10, row.y + 2), 13, ink, width=180, anchor="topright")
        canvas.text(honour.deed, (row.right - 10, row.y + 19), 15, anchor="topright")
    right = Rect(left.right + 20, left.y, area.right - left.right - 20, left.height)
    canvas.text("In memory", right.topleft, 20, bold=True)
    dead = the_dead(season)
    for number, (team, career) in enumerate(dead[:10]):
        row = Rect(right.x, right.y + 32 + 22 * number, 140, 22)
        draw_line(canvas, row, career.member.name, 15, context.colour_of(team))
        deeds = f"{counted(career.games, 'game')}, {counted(career.kills, 'kill')}"
        canvas.text(deeds, (right.right, row.centery), 15, theme.QUIET, anchor="midright")
    if dead[10:]:
        canvas.text(f"and {len(dead) - 10} more", (right.x, right.y + 252), 15, theme.QUIET)
    elif not dead:
        canvas.text("Everybody lived.", (right.x, right.y + 32), 15, theme.QUIET)


def _watch(context: SeasonContext, game: Game) -> None:
    record = read_record(context.folder.games / game.record)
    replay = ReplaySession.of(record.open(), record.path, record.header.players)
    context.shell.show(_SeasonReplay(context.shell, replay))


class _SeasonReplay(ReplayScreen):
    """A replay from which Esc leads back to the season."""

    def __init__(self, shell: Shell, replay: ReplaySession) -> None:
        super().__init__(shell, replay)
        self.before = shell.screens[0]

    def back(self) -> None:
        if not self.clear_selection():
            self.shell.show(self.before)
