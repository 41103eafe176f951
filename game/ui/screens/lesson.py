"""A lesson's table. Its advice has a band of its own above the table, so that it covers nothing."""

from collections.abc import Iterable
from functools import partial

from pygame import Rect

from game.board.geometry import CM, Point
from game.ui.input.ordering import Ordering
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.screens.picker import Picker
from game.ui.screens.screen import Dialog, Shell
from game.ui.screens.table import Table
from game.ui.session.game_session import GameSession
from game.ui.session.lessons import LESSONS, Advice, Lesson, LessonSession
from game.ui.shell.keys import ACTIONS

_BAND, _RING = 74, 24


class LessonTable(Table):
    session: LessonSession

    @property
    def advice(self) -> Advice | None:
        if self.is_staging or not isinstance(self.decision, Ordering):
            return None
        return self.session.advice(self.decision)

    def view_in(self, area: Rect) -> Rect:
        view = super().view_in(area)
        return Rect(view.x, view.y + _BAND, view.width, view.height - _BAND)

    def look_at_the_decision(self, targets: Iterable[Point] = ()) -> None:
        self.camera.frame([self.centre, *self._places], 5 * CM)

    def keep_clear(self) -> list[Point]:
        return [*super().keep_clear(), *self._places]

    def points_of_interest(self) -> Iterable[Point]:
        if (advice := self.advice) and advice.spot:
            yield advice.spot
        yield from super().points_of_interest()

    def draw(self, canvas: Canvas) -> None:
        view, advice = self.view_in(canvas.area), self.advice
        band = Rect(view.x, view.y - _BAND, view.width, _BAND)
        if advice and advice.spot:  # so that labels keep clear of the ring
            canvas.taken.append(
                Rect(0, 0, 2 * _RING, 2 * _RING).move_to(center=self.camera.pixel(advice.spot))
            )
        super().draw(canvas)
        self._draw_band(canvas, band, advice)
        if advice and advice.spot:
            with canvas.within(view):
                canvas.disc(self.camera.pixel(advice.spot), _RING + 2, theme.VOID, 8)
                canvas.disc(self.camera.pixel(advice.spot), _RING, theme.GOOD, 4)
        for spot in canvas.buttons:
            if advice and spot.label.partition(" (")[0] == advice.button:
                canvas.box(spot.area.inflate(8, 8), None, theme.GOOD, 9, 3)

    @property
    def _places(self) -> list[Point]:
        """What the lesson is about: its objective or else its raider, and the spot that is advised."""
        state, advice = self.state, self.advice
        places = [zone.centre for each in state.scenario.objectives for zone in each.zones]
        places = places or [each.position for each in state.units]
        return [*places, advice.spot] if advice and advice.spot else places

    def _draw_band(self, canvas: Canvas, band: Rect, advice: Advice | None) -> None:
        lesson = self.session.lesson
        canvas.box(band, theme.PANEL, radius=0)
        panel = Rect(band.x + 12, band.y, band.width - 13, band.height - 5)
        canvas.box(panel, theme.VOID, theme.GOOD, 8, 2)
        count = f"Lesson {LESSONS.index(lesson) + 1} of {len(LESSONS)}"
        canvas.text(count, (panel.x + 14, panel.y + 8), 14, theme.QUIET)
        canvas.text(lesson.title, (panel.x + 14, panel.y + 26), 22, theme.GOOD, bold=True)
        text = lesson.goal
        if advice:
            text = advice.text.format(**{action: self.shell.keys.cap(action) for action in ACTIONS})
        left, width = panel.x + 170, panel.width - 170 - 92
        top = panel.centery - canvas.size_of(text, 16, width)[1] // 2
        canvas.paragraph(text, (left, top), 16, theme.TEXT, width)
        again = Rect(panel.right - 82, panel.y + 8, 72, 24)
        canvas.button("Restart", again, partial(_start_again, self.shell, self.session), size=13)
        canvas.button("Skip", again.move(0, 29), partial(_go_on, self.shell, self.session), size=13)

    def _show_result(self) -> None:
        self._result_shown = True
        self.shell.open(LessonResult(self.shell, self.session))


class LessonResult(Dialog):
    def __init__(self, shell: Shell, session: LessonSession) -> None:
        super().__init__(shell)
        self.session = session

    def draw(self, canvas: Canvas) -> None:
        shell, session, lesson = self.shell, self.session, self.session.lesson
        following, count = session.next_lesson, f"{LESSONS.index(lesson) + 1} of {len(LESSONS)}"
        again = partial(_start_again, shell, session)
        go_on = partial(_go_on, shell, session)
        onward = f"Next: {following.title}" if following else "Play a duel"
        if session.is_passed:
            title, text = f"Lesson {count} passed", lesson.moral(session.match.scenario)
            choices = {onward: go_on, "Again": again}
            if not following:
                cap = shell.keys.cap
                text += (
                    f"\n\nThat was the last lesson. In any game, {cap('hint')} gives a hint, {cap('undo')} "
                    f"takes back a move and {cap('rules')} opens the rules."
                )
        else:
            title, text = "Not this time", f"{lesson.goal} Follow the green marks, and try again."
            choices = {"Try again": again, "Skip it": go_on}
        text = "\n".join([text, *session.notices])
        room = self.frame(canvas, (600, 146 + canvas.size_of(text, 17, 552)[1]), title, leave="")
        canvas.paragraph(text, room.topleft, 17, theme.TEXT, room.width)
        (first, press), (second, other) = choices.items()
        row = Rect(room.x, room.bottom - 42, 280, 42)
        canvas.button(first, row, press, theme.GOLD, 17)
        canvas.button(second, row.move_to(x=row.right + 10, width=126), other, size=16)
        canvas.button("Menu", row.move_to(x=room.right - 126, width=126), partial(shell.show, None), size=16)

    def act(self, action: str) -> None:
        if action == "obvious" and self.session.is_passed:
            _go_on(self.shell, self.session)


def table_for(shell: Shell, session: GameSession) -> Table:
    return LessonTable(shell, session) if isinstance(session, LessonSession) else Table(shell, session)


def first_lesson_left(passed: set[str]) -> Lesson:
    """The first that has not been passed; once all have, the first of all."""
    return next((each for each in LESSONS if each.name not in passed), LESSONS[0])


def _start_again(shell: Shell, session: LessonSession) -> None:
    shell.show(session.rematch())


def _go_on(shell: Shell, session: LessonSession) -> None:
    if session.next_lesson:
        shell.show(LessonSession(session.next_lesson))
    else:
        shell.rules = None
        shell.show(Picker(shell))
