"""The screen on which a game is played."""

from collections.abc import Iterable
from functools import partial

from pygame import Rect

from game.board.geometry import CM, Point
from game.bots import BOTS, USUAL_BOT
from game.engine import commands as c
from game.engine.queries import Plan
from game.errors import IllegalCommandError
from game.records.report import verdict
from game.rules.units import Unit
from game.text import sentence
from game.ui.input.buttons import hint_words
from game.ui.input.decision import Decision
from game.ui.input.pointer import Pointing, steered
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.panels.controls import PEEK, Controls
from game.ui.panels.handover import Handover
from game.ui.panels.prompt import draw_prompt
from game.ui.panels.targets import draw_targets
from game.ui.scene import miniatures, overlays
from game.ui.scene.peek import draw_peek
from game.ui.screens.game_view import BOTTOM, SIDE, GameView, briefing
from game.ui.screens.pause import Pause
from game.ui.screens.result import Result
from game.ui.screens.saving import SaveDialog
from game.ui.screens.screen import Shell, draw_notices
from game.ui.session import lessons
from game.ui.session.bot_thread import BotThread
from game.ui.session.game_session import GameSession
from game.ui.session.lessons import Guide
from game.ui.shell.keys import ACTIONS
from game.ui.tips.notes import note_for

_BOT_PAUSE, _LOOK_EVERY = 300, 400  # milliseconds
_HELP_BUTTONS = {"Hint": "hint", "Tape": "tape", "Ranges": "ranges", "Rules": "rules"}


class Table(GameView):
    def __init__(self, shell: Shell, session: GameSession) -> None:
        super().__init__(shell, session.history, session.history.snapshots[-1], session.art)
        self.session, self.styles = session, session.styles
        self.handover, self.guide = Handover(), Guide.of(session)
        self.decision: Decision | None = None
        self.hint: c.Command | None = None
        self._bot_thread: BotThread | None = None  # for a bot's side, or for a hint
        self._pointing = Pointing()
        self._unwatched, self._result_shown = 0, False
        self._played_at: object = None
        self._dismissals = 0  # of notices
        self._next_decision()
        session.open_record()

    def take_over_from(self, before: "Table") -> None:
        """Keeps the camera of the table that a reload replaces."""
        self.camera.scale, self.camera.centre = before.camera.scale, before.camera.centre
        self.scene.shows_board, self._followed = before.scene.shows_board, True

    @property
    def persons_decision(self) -> Decision | None:
        """The pending decision, if a person is to make it."""
        return None if self.session.bot_to_play else self.decision

    @property
    def question(self) -> object:
        return self.decision, self.hint, self.decision and self.decision.more_shown, self._dismissals

    @property
    def asked_side(self) -> str | None:
        return self.handover.side

    def play(self, command: c.Command) -> None:
        if self.guide and self.persons_decision:
            self.guide.saw(self.persons_decision, command)
        self.session.play(command)
        self.show_snapshot(self.history.snapshots[-1], as_it_happens=not isinstance(command, c.Undo))
        self._next_decision()

    def tick(self, milliseconds: int) -> bool:
        changing = super().tick(milliseconds) | self.handover.tick(milliseconds)
        self._unwatched += milliseconds
        if self.session.watch and self._unwatched >= _LOOK_EVERY:
            self._unwatched, broken = 0, self.session.broken_save
            if fresh := self.session.reloaded():
                self.shell.show(fresh)
            changing |= bool(fresh) or broken != self.session.broken_save
        if self.scene.effects.wants_watching:
            return changing
        if self.state.ended and not self._result_shown:
            self._show_result()
            return True
        if self.decision and not self._followed:
            self._followed, room = True, 14 if self.decision.asked.decision == "drive" else 9
            self.camera.follow(self.centre, room * CM)
        if self._bot_thread and self.persons_decision and (choice := self._bot_thread.choice):
            self.hint, self._bot_thread = choice, None
            return True
        if (
            self._bot_thread
            and not self.persons_decision
            and self.age >= self._bot_pause
            and (choice := self._bot_thread.choice)
        ):
            self.play(choice)
            return True
        return changing

    def act(self, action: str) -> None:
        decision = self.persons_decision
        if action == "save":
            self.shell.open(SaveDialog(self.shell, self.session))
        elif action == "hint" and decision:
            if self.hint:
                self.play(self.hint)
            else:
                self._bot_thread = self._bot_thread or BotThread(BOTS[USUAL_BOT](0), self.session.match)
        elif action == "undo" and self.session.undos:
            self.play(c.Undo())
        elif decision and action.startswith("tool_"):
            for mode in decision.modes[int(action[-1]) - 1 :][:1]:
                decision.select_mode(mode)
        elif decision and (command := self._command_for(decision, action)):
            if isinstance(why_not := decision.preview(command), str):
                self.session.notices[:] = [sentence(why_not)]
            else:
                self.play(command)
        else:
            super().act(action)

    def arrow(self, way: tuple[int, int], fine: bool) -> None:
        if self.persons_decision and self.persons_decision.asked.decision == "drive" and not self.tape:
            self.put_cursor(steered(self.persons_decision, self.cursor, way) or self.centre)
        else:
            super().arrow(way, fine)

    def points_of_interest(self) -> Iterable[Point]:
        """Where the key for the next thing takes the cursor: targets first, then the rest."""
        state, shots = self.state, self.decision.shots if self.decision else []
        foes = {each.position for each in state.rivals_of(self.deciding)} if self.deciding else set()
        yield from (shot.carrier.position for shot, _ in shots)
        yield from sorted(super().points_of_interest(), key=lambda each: each not in foes)
        yield from (
            each.centre
            for each in (
                *(door.shape for door in state.doors.values()),
                *(ladder.shape for ladder in state.board.ladders),
            )
        )
        yield from (zone.centre for objective in state.scenario.objectives for zone in objective.zones)
        yield from (item.position for item in state.items.values() if not item.holder)

    def back(self) -> None:
        hint, self.hint = self.hint, None
        if not (
            self.clear_selection()
            | bool(hint)
            | bool(self.persons_decision and self.persons_decision.clear_mode())
        ):
            self.shell.open(Pause(self.shell, self.session))

    def click(self, point: Point, secondary: bool) -> None:
        decision, unit, command = (
            self.persons_decision,
            miniatures.unit_at(self.state, point, self.camera),
            None,
        )
        if decision and (decision.more_shown or self.hint):  # a click that was not previewed plays nothing
            decision.more_shown, self.hint = False, None
        elif decision and unit and secondary and decision.mode.kind == "full_auto":
            decision.share_fire_with(unit)
        else:
            if decision and not self.tape:
                command = (
                    (unit and decision.aim_at(unit.id)) if secondary else decision.command_at(point, unit)
                )
            if decision and command and decision.allows(command):
                self.play(command)
                self._played_at = self.pointer
            else:
                super().click(point, secondary)

    def draw(self, canvas: Canvas) -> None:
        view, decision = self.lay_out(canvas), self.persons_decision
        controls = Controls(canvas, decision, self.play, self.shell.keys) if decision else None
        pointed = self.draw_frame(canvas, view)
        self._draw_bottom(canvas, Rect(0, view.bottom, view.width, BOTTOM), controls)
        help_buttons = Rect(view.x + 10, view.y + 10, 64 * len(_HELP_BUTTONS), 24)
        canvas.floating.append(help_buttons)
        point = self.camera.point(canvas.pointer) if self.is_on_table(canvas) else None
        pointed = miniatures.unit_at(self.state, point, self.camera) if point else pointed
        # The pointer is still on the last target when the next unit comes up, whose card matters more.
        self._played_at = self._played_at if canvas.pointer == self._played_at else None
        side = Rect(view.right, 0, SIDE, canvas.area.height)
        self._draw_side(canvas, side, None if self._played_at else pointed, controls)
        command = controls.pointed if controls else None
        if decision and point and not (self.tape or self.hint):
            command = self._pointing.command(canvas, decision, point, pointed)
        command = command or self.hint
        plan = self._explain(canvas, command) if command else None
        with canvas.within(view):
            self._draw_table(canvas, plan, pointed)
            self._draw_help_buttons(canvas, help_buttons)
            self.handover.draw(canvas, view)
            self._draw_notices(canvas, view)
        if controls:
            controls.draw_more()
        canvas.button(
            "Menu", Rect(12, 51, 80, 28), lambda: self.shell.open(Pause(self.shell, self.session)), size=14
        )

    @property
    def _bot_pause(self) -> int:
        """How long a bot waits: no time after a command that showed nothing."""
        return _BOT_PAUSE if self.fresh or not self.session.match.commands else 0

    def _next_decision(self) -> None:
        match = self.session.match
        self.decision, self._followed = Decision(match, match.pending) if match.pending else None, False
        bot, self.hint = self.session.bot_to_play, None
        self._bot_thread = BotThread(bot, match) if bot else None
        self.shell.held.discard("peek")  # or the key, still down, would show the next side's markers
        self.shell.point_by_keys(None)
        people = len(self.session.players) - len(self.session.bots)
        if self.persons_decision and self.handover.passes_to(
            self.persons_decision.asked.side if people > 1 else None
        ):
            self.shell.sound.play(["handover"])

    def _show_result(self) -> None:
        self._result_shown = True
        self.shell.open(Result(self.shell, self.session))

    def _command_for(self, decision: Decision, action: str) -> c.Command | None:
        if action == "fire" and decision.may_act and decision.shots:
            return decision.best_shot
        commands = {
            "obvious": decision.default,
            "order": decision.standing_order,
            "pass_phase": c.PassPhase(decision.asked.side),
            "pass_turn": c.PassTurn(decision.asked.side),
        }
        return commands.get(action)

    def _explain(self, canvas: Canvas, command: c.Command) -> Plan | None:
        assert self.persons_decision
        plan = self.persons_decision.preview(command)
        if isinstance(plan, str):
            canvas.tip = Tip("Not possible", note=sentence(plan), colour=theme.BAD)
            return None
        canvas.tip = self.persons_decision.tip(command) or note_for(self.persons_decision.state, command)
        if forecast := self.persons_decision.forecast(plan):
            forecast.go_on(canvas)
            canvas.tip = canvas.tip and forecast.told(canvas.tip)
        return plan

    def _draw_bottom(self, canvas: Canvas, area: Rect, controls: Controls | None) -> None:
        if self.decision:
            draw_prompt(canvas, area, self.decision, by_bot=controls is None)
        elif ended := self.state.ended:
            result = ". ".join(verdict(ended, self.state.scenario, self.styles.name))
            canvas.text(result, (area.x + 12, area.y + 10), 18, bold=True, width=area.width - 24)
            canvas.button(
                "See the result", Rect(area.x + 12, area.bottom - 42, 130, 34), self._show_result, theme.GOLD
            )
        if controls:
            controls.bar(area)

    def _draw_side(self, canvas: Canvas, area: Rect, pointed: Unit | None, controls: Controls | None) -> None:
        top = self.draw_card(canvas, area, pointed, self.decision.character if self.decision else None)
        if controls and self.pinned:
            top += controls.for_unit(
                Rect(area.x + 8, top, area.width - 16, 26), self.state.piece(self.pinned)
            )
        top += (
            draw_targets(controls, Rect(area.x, top, area.width, area.height - top - 50)) if controls else 0
        )
        row = Rect(area.x + 8, area.bottom - 42, area.width - 16, 34)
        if canvas.button(
            "Undo", Rect(row.topleft, (84, 34)), partial(self.play, c.Undo()) if self.session.undos else None
        ):
            canvas.tip = self._undo_tip()
        if controls:
            controls.passing(Rect(row.x + 90, row.y, row.width - 90, row.height))
        self.draw_log(canvas, Rect(row.x, top, row.width, row.y - top - 8))

    def _undo_tip(self) -> Tip | None:
        try:
            self.session.match.preview(c.Undo())
        except IllegalCommandError as error:
            return Tip("Not possible", note=sentence(str(error)), colour=theme.BAD)
        return note_for(self.state, c.Undo())

    def _draw_table(self, canvas: Canvas, plan: Plan | None, pointed: Unit | None) -> None:
        state, camera, decision = self.state, self.camera, self.persons_decision
        self.draw_scene(canvas)
        if decision and decision.may_walk:
            decision.reach.draw(canvas, camera, self.styles.colour(decision.asked.side))
        if decision and decision.may_act and self.shell.settings.ranges and not decision.mode.at_the_ground:
            overlays.draw_ranges(
                canvas, camera, decision.armed, decision.armed.characters[decision.character.id]
            )
        self.scene.draw_figures(canvas, state)
        if decision and decision.asked.decision == "drive":
            overlays.draw_fan(canvas, camera, decision.fan().values())
        for key in decision.sharing if decision else ():
            miniatures.outline(canvas, camera, state.piece(key).base, theme.BAD, grow=4)
        if unit := self.deciding:
            miniatures.outline(canvas, camera, unit.base, theme.TEXT, grow=6)
            canvas.actor = camera.pixel(unit.position)
        if decision:
            forecast = decision.forecast(plan)
            overlays.draw_threats(canvas, camera, forecast.worst if forecast else ())
            if plan:
                overlays.draw_plan(canvas, camera, state, plan)
            here = [each for each in decision.shots if each[1] or decision.may_act]
            overlays.draw_chances(canvas, camera, forecast.shots if forecast else here)
        self.draw_over_the_scene(canvas, pointed)
        if decision and ("peek" in self.shell.held or canvas.held == PEEK):
            draw_peek(canvas, camera, self.session.match.view(decision.asked.side))
        if state.pending:
            canvas.box(camera.view, None, self.styles.colour(state.pending.side), 0, 3)

    def _draw_help_buttons(self, canvas: Canvas, row: Rect) -> None:
        lit = {"hint": bool(self.hint), "tape": bool(self.tape), "ranges": self.shell.settings.ranges}
        for number, (label, action) in enumerate(_HELP_BUTTONS.items()):
            spot, accent = (
                Rect(row.x + 64 * number, row.y, 60, row.height),
                theme.TEXT if lit.get(action) else None,
            )
            shown = "Do it" if action == "hint" and self.hint else label
            if (
                canvas.button(shown, spot, partial(self.shell.act, action), accent, size=13)
                and shown == label
            ):
                canvas.tip = Tip(f"{ACTIONS[action][1]} ({self.shell.keys.cap(action)})")

    def _dismiss_notices(self) -> None:
        """Puts away all but those of a fault that is still there."""
        self._dismissals += 1
        self.shell.notices, self.session.notices, self.hint = [], [], None

    def _draw_notices(self, canvas: Canvas, view: Rect) -> None:
        """Draws notices and the lesson, in the half of the table that the deciding unit is not in."""
        at_top, session = self.camera.pixel(self.centre).y > view.centery, self.session
        room = view.inflate(-60, -88 if at_top or self.scene.shows_board else -24)
        has_begun = session.match.commands or self._dismissals
        opening = "" if has_begun or self.guide else briefing(session.match.scenario, self.styles)
        if self.guide and self.persons_decision and self.guide.lesson(self.persons_decision):
            room = room.move_to(x=room.x + lessons.WIDTH, width=room.width - lessons.WIDTH)
        if self.hint and self.persons_decision:
            room.width -= room.width // 3  # its preview is on the right
            again = f"{self.shell.keys.cap('hint')} does it; Esc declines."
            opening = f"Hint: {hint_words(self.persons_decision, self.hint)}. {again}"
        notices = [session.unsaved, session.broken_save, *self.shell.notices, *session.notices, opening]
        draw_notices(canvas, room, [*filter(None, notices)], at_top, self._dismiss_notices)
        if self.guide and self.persons_decision:
            self.guide.draw(
                canvas, view, self.persons_decision, self.shell.keys, self.camera.pixel(self.centre)
            )
