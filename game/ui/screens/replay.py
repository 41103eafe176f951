"""The screen on which a game is watched again."""

from functools import partial

import pygame
from pygame import Rect

from game.engine import events as e
from game.records.report import verdict, when
from game.ui.kit import theme
from game.ui.kit.brush import Pixel
from game.ui.kit.canvas import Canvas, Tip
from game.ui.scene import routes
from game.ui.screens.game_view import BOTTOM, GameView
from game.ui.screens.screen import Shell, draw_notices
from game.ui.screens.table_marks import draw_order_tokens
from game.ui.session.game_session import PLAIN_NOTICE
from game.ui.session.replay_session import ReplaySession

_SPEEDS = (0.5, 1, 2, 4, 8)
_MOST_A_FRAME = 6  # commands, when they hold nothing up


class ReplayScreen(GameView):
    def __init__(self, shell: Shell, replay: ReplaySession) -> None:
        super().__init__(shell, replay.history, replay.snapshot, replay.art)
        self.replay, self.styles = replay, replay.styles
        self.playing, self.speed = replay.place == 0 and replay.last > 0, 1.0
        self.has_buttons = True
        self._timeline, self._scrubbing = Rect(), False
        events = [
            (place, event) for place, each in enumerate(self.history.snapshots) for event in each.step.events
        ]
        self._turns = {event.turn: place for place, event in events if isinstance(event, e.TurnBegan)}
        self._losses = [
            (place, event.unit) for place, event in events if isinstance(event, e.Fell | e.Wrecked)
        ]

    def go_to(self, place: int, pause: bool = True) -> None:
        before = self.replay.place
        if pause and self.is_staging:
            self.skip()
        self.replay.go_to(place)
        self.playing &= not pause and self.replay.place < self.replay.last
        if self.replay.place != before:
            is_next = self.replay.place == before + 1
            self.show_snapshot(self.replay.snapshot, as_it_happens=is_next)
            if not is_next:
                self.look_at_the_decision()

    def tick(self, milliseconds: int) -> bool:
        changing = super().tick(round(milliseconds * self.speed))
        for _ in range(_MOST_A_FRAME):
            if not self.playing or self.is_staging:
                break
            self.go_to(self.replay.place + 1, pause=False)
            changing = True
        return changing

    def mouse(self, event: pygame.Event, pointer: Pixel) -> None:
        if (
            event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
            and event.button == pygame.BUTTON_LEFT
        ):
            self._scrubbing = event.type == pygame.MOUSEBUTTONDOWN and self._timeline.inflate(
                20, 30
            ).collidepoint(pointer)
        if self._scrubbing:
            self.go_to(round((pointer[0] - self._timeline.x) / self._timeline.width * self.replay.last))
        else:
            super().mouse(event, pointer)

    def let_go(self) -> None:
        super().let_go()
        self._scrubbing = False

    def act(self, action: str) -> None:
        if action == "obvious":
            self._toggle()
        elif action in ("pass_turn", "undo"):
            self._by_turns(1 if action == "pass_turn" else -1)
        else:
            super().act(action)

    def arrow(self, way: tuple[int, int], fine: bool) -> None:
        if self.cursor or self.tape:
            super().arrow(way, fine)
        elif way[0]:
            self.go_to(self.replay.place + way[0])
        else:
            self.speed = _SPEEDS[max(0, min(len(_SPEEDS) - 1, _SPEEDS.index(self.speed) - way[1]))]

    def back(self) -> None:
        if not self.clear_selection():
            self.shell.show(None)

    def draw(self, canvas: Canvas) -> None:
        view = self.draw_as_a_spectator(canvas)
        self._draw_bar(canvas, Rect(0, view.bottom, view.width, BOTTOM))
        with canvas.within(view):
            notices = list(self.shell.notices)
            if self.has_buttons and not (self.replay.art or self.replay.place):
                notices.append(PLAIN_NOTICE)
            draw_notices(canvas, view.inflate(-60, -24), notices, at_top=False)
        if self.has_buttons:
            canvas.button("Menu", Rect(12, 52, 80, 24), partial(self.shell.show, None), size=14)

    def draw_orders(self, canvas: Canvas) -> None:
        """Every side's. A moving piece is not where its lines would start, so they wait for it."""
        if not self.has_buttons or self.shown.ended or self.scene.effects.motion.busy:
            return
        for side in self.shown.scenario.sides:
            routes.draw_orders(canvas, self.camera, self.shown, side)
        draw_order_tokens(canvas, self.camera, self.shown)

    def _toggle(self) -> None:
        if self.replay.place == self.replay.last:
            self.go_to(0)
        self.playing = not self.playing and self.replay.last > 0

    def _by_turns(self, way: int) -> None:
        here = self.replay.place
        marks = [each for each in (0, *self._turns.values(), self.replay.last) if (each - here) * way > 0]
        self.go_to(min(marks, key=lambda each: abs(each - here), default=here))

    def _draw_bar(self, canvas: Canvas, area: Rect) -> None:
        replay, state = self.replay, self.shown
        told = self.caption or when(state).capitalize()
        if state.ended:
            told = ". ".join(verdict(state.ended, state.scenario, self.styles.name))
        count = f"Command {replay.place} of {replay.last}"
        count_at = canvas.text(count, (area.right - 12, area.y + 7), 15, theme.QUIET, anchor="topright")
        canvas.text(
            f"{state.scenario.title}: {told}", (area.x + 12, area.y + 5), 17, bold=True, width=count_at.x - 30
        )
        self._draw_timeline(canvas, Rect(area.x + 20, area.y + 44, area.width - 40, 8))
        if not self.has_buttons:
            return
        place, x, y = replay.place, area.x + 12, area.bottom - 42
        word = state.scenario.turn_word
        for label, width, press, can in (
            (f"Last {word}", 92, partial(self._by_turns, -1), place > 0),
            ("Back", 58, partial(self.go_to, place - 1), place > 0),
            ("Pause" if self.playing else "Play", 76, self._toggle, replay.last > 0),
            ("Step", 58, partial(self.go_to, place + 1), place < replay.last),
            (f"Next {word}", 92, partial(self._by_turns, 1), place < replay.last),
        ):
            canvas.button(
                label, Rect(x, y, width, 34), press if can else None, theme.GOLD if width == 76 else None
            )
            x += width + 5
        for number, speed in enumerate(_SPEEDS):
            label, accent = f"{speed:g}\N{MULTIPLICATION SIGN}", theme.TEXT if speed == self.speed else None
            canvas.button(
                label,
                Rect(x + 12 + 43 * number, y + 3, 40, 28),
                partial(setattr, self, "speed", speed),
                accent,
                14,
            )
        play_on = None if self.state.ended else lambda: self.shell.show(replay.play_on())
        if canvas.button("Play on from here", Rect(area.right - 156, y, 144, 34), play_on):
            note = (
                "The game is over here; go back first."
                if self.state.ended
                else "In a new record; this one stays as it is."
            )
            canvas.tip = Tip("Play on from here", note=note)

    def _draw_timeline(self, canvas: Canvas, line: Rect) -> None:
        self._timeline, last = line, max(1, self.replay.last)
        canvas.meter(line, self.replay.place / last, theme.GOLD)
        free = line.x
        for turn, place in self._turns.items():
            if (x := line.x + line.width * place / last) >= free:
                canvas.box(Rect(x, line.y - 2, 1, 22), theme.QUIET, radius=0)
                free = canvas.text(str(turn), (x + 4, line.bottom), 12, theme.QUIET).right + 6
        for place, key in self._losses:
            side = self.history.snapshots[place].view.piece(key).side
            canvas.emblem(
                self.styles.emblem(side),
                (line.x + line.width * place / last, line.y - 8),
                4,
                self.styles.colour(side),
            )
        knob = line.x + line.width * self.replay.place / last, line.centery
        canvas.disc(knob, 9, theme.VOID)
        canvas.disc(knob, 7, theme.TEXT)
