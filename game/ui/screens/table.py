"""The screen on which a game is played."""

from collections.abc import Iterable
from functools import partial

import pygame
from pygame import Rect

from game.board.geometry import CM, Point
from game.bots import BOTS, USUAL_BOT
from game.engine import commands as c
from game.engine.queries import Plan
from game.records.report import verdict, when
from game.rules.units import Unit
from game.text import sentence
from game.ui.input.buttons import hint_words
from game.ui.input.clicks import command_at
from game.ui.input.decision import Decision
from game.ui.input.ordering import Ordering
from game.ui.input.pointer import Pointing, change_speed, command_for_key, places_to_point_at, steered
from game.ui.input.selection_box import SelectionBox
from game.ui.kit import theme
from game.ui.kit.brush import Pixel
from game.ui.kit.canvas import Canvas
from game.ui.panels.controls import PEEK, Controls
from game.ui.panels.handover import Handover
from game.ui.panels.prompt import draw_prompt
from game.ui.panels.targets import draw_targets
from game.ui.scene import miniatures
from game.ui.scene.peek import draw_peek
from game.ui.scene.trigger_marks import draw_trigger_areas
from game.ui.screens import table_marks
from game.ui.screens.game_view import BOTTOM, SIDE, GameView
from game.ui.screens.lost_objectives import LostObjectives
from game.ui.screens.pause import Pause
from game.ui.screens.result import Result
from game.ui.screens.saving import SaveDialog
from game.ui.screens.screen import Shell
from game.ui.screens.table_notices import TableNotices
from game.ui.screens.table_tips import explain, undo_tip
from game.ui.screens.top_buttons import TOP_BUTTONS_WIDTH, draw_top_buttons
from game.ui.session.bot_thread import BotThread
from game.ui.session.game_session import GameSession

_LOOK_EVERY = 400  # milliseconds
_ROUTE_STEP = 2 * CM  # of the cursor


class Table(GameView):
    decision: Decision | None = None  # a person's
    standing_from = TOP_BUTTONS_WIDTH

    def __init__(self, shell: Shell, session: GameSession) -> None:
        super().__init__(shell, session.history, session.history.snapshots[-1], session.art)
        self.session, self.styles = session, session.styles
        self.director.favoured = set(session.players) - set(session.bots)
        self.handover = Handover()
        self.hint: c.Command | None = None
        self._bot_thread: BotThread | None = None  # for a bot's side, or for a hint
        self._pointing = Pointing()
        self._unwatched, self._result_shown = 0, False
        self._played_at: object = None
        self._lost = LostObjectives(shell, session, self.play)
        self._notices = TableNotices(shell, session, self.story, self._lost)
        self._shift = False
        self._box = SelectionBox()
        self._next_decision()
        session.open_record()

    def take_over_from(self, before: "Table") -> None:
        """Keeps the camera of the table that a reload replaces."""
        self.camera.scale, self.camera.centre = before.camera.scale, before.camera.centre
        self.camera.chosen = before.camera.chosen
        self.scene.shows_board, self._followed = before.scene.shows_board, True

    @property
    def ordering(self) -> Ordering | None:
        """The same, if the person can give orders at it."""
        decision = self.decision
        return decision if isinstance(decision, Ordering) and decision.may_select else None

    @property
    def question(self) -> object:
        selected = self.ordering and [each.id for each in self.ordering.selected]
        return (
            self.decision,
            self.hint,
            self.decision and self.decision.more_shown,
            self._notices.dismissals,
            selected,
        )

    @property
    def centre(self) -> Point:
        decision = self.decision
        return (
            decision.selected[-1].position
            if isinstance(decision, Ordering) and decision.selected
            else super().centre
        )

    @property
    def asked_side(self) -> str | None:
        return self.handover.side

    def play(self, command: c.Command) -> None:
        if not isinstance(command, c.Undo):
            self._send_the_setting()
        self.session.play(command)
        self.show_snapshot(self.history.snapshots[-1], as_it_happens=not isinstance(command, c.Undo))
        self._next_decision()

    def tick(self, milliseconds: int) -> bool:
        changing = super().tick(milliseconds) | self.handover.tick(0 if self.is_staging else milliseconds)
        self._unwatched += milliseconds
        self._shift = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
        if self.session.watch and self._unwatched >= _LOOK_EVERY:
            self._unwatched, broken = 0, self.session.broken_save
            if fresh := self.session.reloaded():
                self.shell.show(fresh)
            changing |= bool(fresh) or broken != self.session.broken_save
        if self.is_staging:
            return changing
        if self.ordering and self.ordering.by_hand != self.shell.settings.ask_always:
            self._next_decision()
            return True
        is_still_told = self.scene.effects.motion.busy or self.story.has_last_words(self.state)
        if self.state.ended and not (self._result_shown or is_still_told):
            self._show_result()
            return True
        if self.decision and not self._followed:
            self._followed = True
            self.look_at_the_decision(shot.carrier.position for shot, chance in self.decision.shots if chance)
            changing = True
        if self._bot_thread and (choice := self._bot_thread.choice):
            if self.decision:
                self.hint, self._bot_thread = choice, None
                if self.ordering and (legs := self.ordering.legs(choice)):
                    self.camera.frame(
                        [self.centre, *(leg.plan.travel.swept.poses[-1][0] for leg in legs)], 9 * CM
                    )
            else:
                self.play(choice)
            return True
        return changing

    def intercept(self, event: pygame.Event) -> bool:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):  # Shift may be up again by the end of the frame
            self._shift = bool(event.dict.get("mod", 0) & pygame.KMOD_SHIFT)
        return super().intercept(event)

    def mouse(self, event: pygame.Event, pointer: Pixel) -> None:
        """With Shift, a drag selects units instead of panning."""
        is_left = event.dict.get("button") == pygame.BUTTON_LEFT
        if event.type == pygame.MOUSEBUTTONDOWN and is_left and self._shift and self.ordering:
            self._box.corner = pointer if self.camera.view.collidepoint(pointer) else None
        elif self._box.corner and self.ordering:
            if self._box.mouse(event, pointer, self.camera, self.ordering):
                self.let_go()
            if event.type == pygame.MOUSEMOTION:
                return
        super().mouse(event, pointer)

    def let_go(self) -> None:
        self._box.corner = None
        super().let_go()

    def act(self, action: str) -> None:
        decision = self.decision
        if action == "save":
            self.shell.open(SaveDialog(self.shell, self.session))
        elif action == "hint" and decision:
            if self.hint:
                self.play(self.hint)
            else:
                self._bot_thread = self._bot_thread or BotThread(BOTS[USUAL_BOT](0), self.session.match)
        elif action == "undo" and self.session.undos:
            self.play(c.Undo())
        elif self.ordering and action == "select_all":
            self.ordering.select(self.ordering.own_units)
        elif self.ordering and action == "select_next":
            self.ordering.select_next()
            self.pinned = next((each.id for each in self.ordering.selected), None)
            self.cursor, self._followed = None, False
        elif decision and action in ("slower", "faster"):
            change_speed(decision, 1 if action == "faster" else -1)
        elif decision and action.startswith("tool_"):
            for mode in decision.modes[int(action[-1]) - 1 :][:1]:
                decision.select_mode(mode)
        elif decision and (command := command_for_key(decision, action)):
            if isinstance(why_not := decision.preview(command), str):
                self.session.notices[:] = [sentence(why_not)]
            else:
                self.play(command)
        else:
            super().act(action)

    def arrow(self, way: tuple[int, int], fine: bool) -> None:
        if self.ordering and self.ordering.plotter and not (fine or self.tape):
            x, y = self.cursor or self.centre
            self.cursor = x + way[0] * _ROUTE_STEP, y + way[1] * _ROUTE_STEP
            super().arrow((0, 0), fine)
        elif self.decision and self.decision.has_a_fan and not self.tape:
            self.put_cursor(steered(self.decision, self.cursor, way) or self.centre)
        else:
            super().arrow(way, fine)

    def points_of_interest(self) -> Iterable[Point]:
        return places_to_point_at(self.state, self.decision, super().points_of_interest())

    def back(self) -> None:
        hint, self.hint = self.hint, None
        if not (self.clear_selection() | bool(hint) | bool(self.decision and self.decision.clear_mode())):
            self._pause()

    def click(self, point: Point, secondary: bool) -> None:
        decision, unit = self.decision, miniatures.unit_at(self.state, point, self.camera)
        if decision and (decision.more_shown or self.hint):  # a click that was not previewed plays nothing
            decision.more_shown, self.hint = False, None
        elif decision and unit and secondary and decision.mode.kind == "full_auto":
            decision.share_fire_with(unit)
        elif self.tape or not decision:
            super().click(point, secondary)
        elif not ((secondary or self._shift) and self._add(point, unit)):
            self._answer(decision, point, unit, secondary)

    def _answer(self, decision: Decision, point: Point, unit: Unit | None, secondary: bool) -> None:
        """Plays what a click means. If it means nothing, it selects the unit there and opens its card."""
        command: c.Command | None
        if secondary:
            command = decision.aim_at(unit.id) if unit else None
        else:
            command = command_at(decision, point, unit, self._shift)
        if command and decision.allows(command):
            self.play(command)
            self._played_at = self.pointer
            return
        if self.ordering and unit and self.ordering.owns(unit):
            self.ordering.select([unit])
        super().click(point, secondary)

    def _add(self, point: Point, unit: Unit | None) -> bool:
        """Adds a unit to the selection, or a point to the route. Returns whether there was one to add."""
        ordering = self.ordering
        if ordering and unit and ordering.owns(unit):
            ordering.toggle(unit)
            return True
        if ordering and ordering.plotter and not (unit and self.state.in_action(unit)):
            ordering.plotter.add(point, ordering.mph)
            return True
        return False

    def _pause(self) -> None:
        self.shell.open(Pause(self.shell, self.session, self.play))

    def _send_the_setting(self) -> None:
        """Tells the game, before a person's command, if that side is now to be asked more or less often."""
        if ordering := self.ordering:
            side, wanted = ordering.asked.side, self.shell.settings.ask_always
            if (side in ordering.state.asking_always) != wanted:
                self.session.play(c.AskAlways(side, wanted))

    def draw(self, canvas: Canvas) -> None:
        if self.is_staging or self.session.bot_to_play:
            self._draw_while_waiting(canvas)
            return
        view, decision = self.lay_out(canvas), self.decision
        controls = Controls(canvas, decision, self.play, self.shell.keys) if decision else None
        pointed = self.draw_frame(canvas, view)
        self._draw_bottom(canvas, Rect(0, view.bottom, view.width, BOTTOM), controls)
        point = self.camera.point(canvas.pointer) if self.is_on_table(canvas) else None
        pointed = miniatures.unit_at(self.state, point, self.camera) if point else pointed
        # The pointer is still on the last target when the next unit comes up, whose card matters more.
        self._played_at = self._played_at if canvas.pointer == self._played_at else None
        side = Rect(view.right, 0, SIDE, canvas.area.height)
        self._draw_side(canvas, side, None if self._played_at else pointed, controls)
        command = controls.pointed if controls else None
        if decision and point and not (self.tape or self.hint or self._box.reaching(canvas.pointer)):
            command = self._pointing.command(canvas, decision, point, pointed, self._shift)
        command = command or self.hint
        plan = explain(canvas, decision, command) if decision and command else None
        with canvas.within(view):
            self._draw_table(canvas, command, plan, pointed)
            self._lost.draw_button(canvas, Rect(view.x + 10, view.y + 10, 76, 24))
            self.handover.draw(canvas, view)
            self._draw_notices(canvas, view)
        if controls:
            controls.draw_more()
        self._draw_top_buttons(canvas)

    def _draw_while_waiting(self, canvas: Canvas) -> None:
        """Draws the window while what has happened is being shown, or a bot is choosing."""
        view, asked = self.draw_as_a_spectator(canvas), self.shown.pending
        caption = self.caption or when(self.shown).capitalize()
        if asked and not self.is_staging:
            caption = f"{self.styles.name(asked.side)}: the bot is choosing"
        canvas.text(caption, (view.x + 16, view.bottom + 8), 20, bold=True, width=view.width - 32)
        if self.is_staging:
            canvas.text("Click or press a key to skip ahead.", (16, view.bottom + 40), 14, theme.QUIET)
        self._draw_top_buttons(canvas)
        with canvas.within(view):
            self._notices.draw_while_waiting(canvas, view, self.shown)

    def _next_decision(self) -> None:
        match = self.session.match
        self.decision, self._followed = None, False
        bot, self.hint = self.session.bot_to_play, None
        if match.pending and not bot:
            if match.state.figures.orders_stand:
                self.decision = Ordering(match, match.pending, self.shell.settings.ask_always)
            else:
                self.decision = Decision(match, match.pending)
        self._bot_thread = BotThread(bot, match) if bot else None
        self.shell.held.discard("peek")  # or the key, still down, would show the next side's markers
        self.shell.point_by_keys(None)
        people = len(self.session.players) - len(self.session.bots)
        if self.decision and self.handover.passes_to(self.decision.asked.side if people > 1 else None):
            self.shell.sound.play(["handover"])

    def _show_result(self) -> None:
        self._result_shown = True
        self.shell.open(Result(self.shell, self.session))

    def _draw_bottom(self, canvas: Canvas, area: Rect, controls: Controls | None) -> None:
        if self.decision:
            draw_prompt(canvas, area, self.decision)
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
            canvas.tip = undo_tip(self.session.match, self.state)
        if controls:
            controls.passing(Rect(row.x + 90, row.y, row.width - 90, row.height))
        self.draw_log(canvas, Rect(row.x, top, row.width, row.y - top - 8))

    def _draw_table(
        self, canvas: Canvas, command: c.Command | None, plan: Plan | None, pointed: Unit | None
    ) -> None:
        state, camera, decision = self.state, self.camera, self.decision
        self.draw_scene(canvas)
        if self.session.watch and self.scene.shows_board:
            draw_trigger_areas(canvas, camera, state.scenario, state.fired)
        if decision:
            table_marks.draw_under_the_figures(canvas, camera, decision, self.shell.settings.ranges)
        self.scene.draw_figures(canvas, state)
        if (unit := self.deciding) and state.pending and state.pending.decision != "review":
            miniatures.outline(canvas, camera, unit.base, theme.TEXT, grow=6)
        canvas.actor = camera.pixel(self.centre)
        if decision:
            table_marks.draw_over_the_figures(canvas, camera, decision, command, plan)
        if box := self._box.reaching(canvas.pointer):
            canvas.box(box, None, theme.GOLD, 0, 2)
        self.draw_over_the_scene(canvas, pointed)
        if decision and ("peek" in self.shell.held or canvas.held == PEEK):
            draw_peek(canvas, camera, self.session.match.view(decision.asked.side))
        if state.pending:
            canvas.box(camera.view, None, self.styles.colour(state.pending.side), 0, 3)

    def _draw_top_buttons(self, canvas: Canvas) -> None:
        draw_top_buttons(canvas, self.shell, self._pause, bool(self.hint), bool(self.tape))

    def _dismiss_notices(self) -> None:
        self.hint = None
        self._notices.put_away(self.shown)

    def draw_story(self, canvas: Canvas, view: Rect) -> None:
        """Here it is among the notices."""

    def _draw_notices(self, canvas: Canvas, view: Rect) -> None:
        """Draws notices, in the half of the table that the deciding unit is not in."""
        at_top = self.camera.pixel(self.centre).y > view.centery
        room = view.inflate(-60, -88 if self.scene.shows_board else -24)
        room = room.clip(view.move(0, self.handover.depth + 6))
        room = self.scene.minimap.beside(room, at_top)
        hint = hint_words(self.decision, self.hint) if self.decision and self.hint else ""
        self._notices.draw(canvas, view, room, self.shown, hint, at_top, self._dismiss_notices)
