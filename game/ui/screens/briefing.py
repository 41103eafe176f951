"""The briefing before the first move. Bots wait while it is open."""

from pygame import Rect

from game.records.report import objectives_told
from game.rules.units import Vehicle
from game.text import counted
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.scene.miniatures import icon
from game.ui.screens.screen import Dialog, Shell
from game.ui.session.game_session import GameSession

_WIDTH, _ROW, _MOST_SIDES, _MOST_FIGURES = 760, 44, 4, 8
_MOST_TEXT = 140  # of height, for the story and again for the objectives


def begin_with_the_briefing(shell: Shell, session: GameSession) -> None:
    session.is_briefed = True
    shell.show(session)
    shell.open(Briefing(shell, session))


class Briefing(Dialog):
    def __init__(self, shell: Shell, session: GameSession) -> None:
        super().__init__(shell)
        self.session, self.styles = session, session.styles

    def act(self, action: str) -> None:
        if action == "obvious":
            self.back()

    def draw(self, canvas: Canvas) -> None:
        scenario, width = self.session.match.scenario, _WIDTH - 48
        story, sides = scenario.briefing, scenario.sides[:_MOST_SIDES]
        goals = "\n".join(objectives_told(scenario, self.styles.name))
        heights = [min(_MOST_TEXT, canvas.size_of(each, 16, width)[1]) for each in (story, goals)]
        room = self.frame(canvas, (_WIDTH, sum(heights) + _ROW * len(sides) + 186), scenario.title, leave="")
        with canvas.within(area := room.move_to(height=heights[0])):
            canvas.paragraph(story, area.topleft, 16, theme.TEXT, width)
        heading = canvas.text("TO WIN", (room.x, area.bottom + 10), 13, theme.QUIET, bold=True)
        with canvas.within(area := Rect(room.x, heading.bottom, width, heights[1])):
            canvas.paragraph(goals, area.topleft, 16, theme.GOLD, width)
        for number, side in enumerate(sides):
            self._draw_side(canvas, Rect(room.x, area.bottom + 14 + _ROW * number, width, _ROW - 4), side)
        begin, cap = Rect(room.right - 180, room.bottom - 42, 180, 42), self.shell.keys.cap
        help_line = f"Point at anything to see its odds. {cap('hint')} gives a hint."
        canvas.text(help_line, (room.x, begin.centery), 15, theme.QUIET, width=width - 190, anchor="midleft")
        canvas.button("Begin", begin, self.back, theme.GOLD, 18)

    def _draw_side(self, canvas: Canvas, row: Rect, side: str) -> None:
        session, colour = self.session, self.styles.colour(side)
        canvas.box(row, theme.RAISED)
        canvas.emblem(self.styles.emblem(side), (row.x + 20, row.centery), 7, colour)
        at = row.x + 38, row.centery
        canvas.text(self.styles.name(side), at, 18, colour, bold=True, width=150, anchor="midleft")
        who = "You" if len(session.players) - len(session.bots) == 1 else "A person"
        if bot := session.players[side].bot:
            who = f"The {bot} bot"
        canvas.text(who, (row.x + 196, row.centery), 16, bold=not bot, width=130, anchor="midleft")
        units, x = [each for each in session.state.units if each.side == side], row.x + 330
        for unit in units[:_MOST_FIGURES]:
            picture = icon(canvas, unit, 54 if isinstance(unit, Vehicle) else 32)
            if x + picture.width / canvas.zoom < row.right - 70:
                x = canvas.place(picture, (x, row.centery), "midleft").right + 6
        count = counted(len(units), "unit")
        canvas.text(count, (row.right - 10, row.centery), 14, theme.QUIET, anchor="midright")
