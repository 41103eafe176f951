"""The first game's lessons. Each waits for a decision that it fits, whatever the order of play."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import Rect, Vector2

from game.content.scenarios import scenario_of
from game.content.shipped import FIRST_GAME
from game.content.tiled import read_map
from game.engine import commands as c
from game.records.lines import Player
from game.ui.input.decision import Decision
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.session.game_session import GameSession
from game.ui.shell.keys import ACTIONS, Keys

_SEED, WIDTH = 3, 330


@dataclass(frozen=True)
class Lesson:
    title: str
    text: str  # with the names of actions, which stand for their keys
    fits: Callable[[Decision], bool]


def _asked(kind: str) -> Callable[[Decision], bool]:
    return lambda decision: decision.asked.decision == kind


def _can(kind: type[c.Command]) -> Callable[[Decision], bool]:
    return lambda decision: any(isinstance(option, kind) for option in decision.options)


LESSONS = (
    Lesson(
        "Drive",
        "You are blue: stop the raiders. Point at the road to see your car's route there, a ghost for each "
        "move, and click to drive it. White is safe; a percentage is a risk.",
        _asked("drive"),
    ),
    Lesson(
        "Move on foot",
        "The blue patch is where this figure can get to. Point at it: red lines show who could shoot at you "
        "there. Click a spot behind the barrier. Moving is its action for this phase; {undo} takes it back.",
        _asked("walk"),
    ),
    Lesson(
        "Fire",
        "Point at an enemy to see the chance to hit and every modifier. Click to engage it, or press {fire} "
        "for the best target: your figure keeps at it. A line of the log opens to show its roll.",
        _can(c.Fire),
    ),
    Lesson(
        "Aim",
        "Hits are rare and grave. Right-click an enemy, or press Aim beside it, to spend this action aiming: "
        "it adds 1 and lifts any penalty for an unaimed shot, until you move or fire.",
        _can(c.Aim),
    ),
    Lesson(
        "Six phases",
        "The strip at the top is the turn. Every 20 mph buys a move in one more phase, and everyone has an "
        "action in all six. Pick a speed below, then a spot. Or press {obvious}, and it drives on safely.",
        _asked("drive"),
    ),
    Lesson(
        "Fewer clicks",
        "{obvious} makes the highlighted choice. A click beyond the blue patch goes there. You are asked "
        "again only when there is news, and can click any of your units to change its order.",
        lambda decision: decision.asked.decision in ("walk", "act"),
    ),
    Lesson(
        "Close combat",
        "Both roll, and the loser takes the difference. Striking back can hurt the attacker, but you cannot "
        "fire for the rest of the turn. Point at each button to see the odds.",
        _asked("defend"),
    ),
    Lesson(
        "Finish it",
        "With nothing to do, pass the phase ({pass_phase}) or the turn ({pass_turn}). Put every raider out "
        "of action to win. {rules} opens the rules, and Esc the menu. The game saves itself.",
        lambda decision: decision.asked.decision != "defend",
    ),
)


def first_game() -> GameSession:
    art = read_map(FIRST_GAME)
    return GameSession.start(scenario_of(art), art, {"raiders": Player(bot="ganger")}, _SEED)


class Guide:
    def __init__(self) -> None:
        self.to_come = list(LESSONS)

    @classmethod
    def of(cls, session: GameSession) -> "Guide | None":
        return cls() if session.match.scenario.name == FIRST_GAME.stem else None

    def lesson(self, decision: Decision) -> Lesson | None:
        """The first unseen lesson that fits. The last waits until the common ones have been seen."""
        ready = self.to_come if len(self.to_come) <= 3 else self.to_come[:-1]
        return next((each for each in ready if each.fits(decision)), None)

    def saw(self, decision: Decision, command: c.Command) -> None:
        if (lesson := self.lesson(decision)) and not isinstance(command, c.Undo):
            self.to_come.remove(lesson)

    def draw(self, canvas: Canvas, view: Rect, decision: Decision, keys: Keys, clear_of: Vector2) -> None:
        lesson = self.lesson(decision)
        if lesson is None:
            return
        text = lesson.text.format(**{action: keys.cap(action) for action in ACTIONS})
        panel = Rect(view.x + 10, 0, WIDTH, canvas.size_of(text, 15, WIDTH - 24)[1] + 46)
        panel.bottom = view.bottom - 10 if clear_of.y < view.centery + 20 else view.y + 44 + panel.height
        canvas.box(panel, theme.VOID, theme.GOOD, 8, 2)
        canvas.text(lesson.title, (panel.x + 12, panel.y + 7), 18, theme.GOOD, bold=True)
        count = f"{len(LESSONS) - len(self.to_come) + 1} of {len(LESSONS)}"
        canvas.text(count, (panel.right - 12, panel.y + 11), 13, theme.QUIET, anchor="topright")
        canvas.paragraph(text, (panel.x + 12, panel.y + 34), 15, theme.TEXT, WIDTH - 24)
        canvas.taken.append(panel)
        canvas.floating.append(panel)
