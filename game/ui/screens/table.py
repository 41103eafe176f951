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
from game.ui.input.decision import Moment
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
from game.ui.screens.saving import Saving
from game.ui.screens.screen import Stage, draw_notices
from game.ui.session import lessons
from game.ui.session.bot_thread import Thinker
from game.ui.session.game_session import GameSession
from game.ui.session.lessons import Guide
from game.ui.shell.keys import ACTIONS
from game.ui.tips.notes import note_for

_BOT_PAUSE, _LOOK_EVERY = 300, 400  # milliseconds
_ASIDES = {"Hint": "hint", "Tape": "tape", "Ranges": "ranges", "Rules": "rules"}


class Table(GameView):
    def __init__(self, stage: Stage, sitting: GameSession) -> None:
        super().__init__(stage, sitting.chronicle, sitting.chronicle.chapters[-1], sitting.art)
        self.sitting, self.livery = sitting, sitting.livery
        self.handover, self.guide = Handover(), Guide.of(sitting)
        self.moment: Moment | None = None
        self.hint: c.Command | None = None
        self._thinker: Thinker | None = None  # for a bot's side, or for a hint
        self._pointing = Pointing()
        self._unwatched, self._result_shown = 0, False
        self._played_at: object = None
        self._next_moment()
        sitting.sit_down()

    def take_over_from(self, before: "Table") -> None:
        """After a reload the designer is still looking at the same place."""
        self.camera.scale, self.camera.centre = before.camera.scale, before.camera.centre
        self.scene.shows_board, self._followed = before.scene.shows_board, True

    @property
    def player(self) -> Moment | None:
        """The moment, when it is a person's."""
        return None if self.sitting.bot_to_play else self.moment

    def play(self, command: c.Command) -> None:
        if self.guide and self.player:
            self.guide.saw(self.player, command)
        self.sitting.play(command)
        self.turn_to(self.chronicle.chapters[-1], as_it_happens=not isinstance(command, c.Undo))
        self._next_moment()

    def tick(self, milliseconds: int) -> bool:
        changing = super().tick(milliseconds) | self.handover.tick(milliseconds)
        self._unwatched += milliseconds
        if self.sitting.watch and self._unwatched >= _LOOK_EVERY:
            self._unwatched, broken = 0, self.sitting.broken_save
            if fresh := self.sitting.reloaded():
                self.stage.show(fresh)
            changing |= bool(fresh) or broken != self.sitting.broken_save
        if self.scene.effects.wants_watching:
            return changing
        if self.state.ended and not self._result_shown:
            self._show_result()
            return True
        if self.moment and not self._followed:
            self._followed, room = True, 14 if self.moment.asked.decision == "drive" else 9
            self.camera.follow(self.centre, room * CM)
        if self._thinker and self.player and (choice := self._thinker.choice):
            self.hint, self._thinker = choice, None
            return True
        if (
            self._thinker
            and not self.player
            and self.age >= self._bot_pause
            and (choice := self._thinker.choice)
        ):
            self.play(choice)
            return True
        return changing

    def act(self, action: str) -> None:
        player = self.player
        if action == "save":
            self.stage.open(Saving(self.stage, self.sitting))
        elif action == "hint" and player:
            if self.hint:
                self.play(self.hint)
            else:
                self._thinker = self._thinker or Thinker(BOTS[USUAL_BOT](0), self.sitting.match)
        elif action == "undo" and self.sitting.undos:
            self.play(c.Undo())
        elif player and action.startswith("tool_"):
            for tool in player.tools[int(action[-1]) - 1 :][:1]:
                player.take_up(tool)
        elif player and (command := self._command_for(player, action)):
            if isinstance(why_not := player.preview(command), str):
                self.sitting.notices[:] = [sentence(why_not)]
            else:
                self.play(command)
        else:
            super().act(action)

    def arrow(self, way: tuple[int, int], fine: bool) -> None:
        if self.player and self.player.asked.decision == "drive" and not self.tape:
            self.put_cursor(steered(self.player, self.cursor, way) or self.centre)
        else:
            super().arrow(way, fine)

    def sights(self) -> Iterable[Point]:
        """Targets first, and what can be worked last."""
        state, shots = self.state, self.moment.shots if self.moment else []
        foes = {each.position for each in state.rivals_of(self.deciding)} if self.deciding else set()
        yield from (shot.carrier.position for shot, _ in shots)
        yield from sorted(super().sights(), key=lambda each: each not in foes)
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
        if not (self.put_things_away() | bool(hint) | bool(self.player and self.player.put_down())):
            self.stage.open(Pause(self.stage, self.sitting))

    def click(self, point: Point, secondary: bool) -> None:
        player, unit, command = self.player, miniatures.unit_at(self.state, point, self.camera), None
        if player and (player.more_shown or self.hint):  # a click that was not previewed plays nothing
            player.more_shown, self.hint = False, None
        elif player and unit and secondary and player.tool.kind == "full_auto":
            player.share_fire_with(unit)
        else:
            if player and not self.tape:
                command = (unit and player.aim_at(unit.id)) if secondary else player.command_at(point, unit)
            if player and command and player.allows(command):
                self.play(command)
                self._played_at = self.pointer
            else:
                super().click(point, secondary)

    def draw(self, canvas: Canvas) -> None:
        view, player = self.lay_out(canvas), self.player
        controls = Controls(canvas, player, self.play, self.stage.keys) if player else None
        pointed = self.draw_frame(canvas, view)
        self._draw_bottom(canvas, Rect(0, view.bottom, view.width, BOTTOM), controls)
        asides = Rect(view.x + 10, view.y + 10, 64 * len(_ASIDES), 24)
        covered = canvas.points_at(asides) or (controls and controls.covers_pointer)
        point = self.camera.point(canvas.pointer) if self.is_on_table(canvas) and not covered else None
        pointed = miniatures.unit_at(self.state, point, self.camera) if point else pointed
        # The pointer is still on the last target when the next unit comes up, whose card matters more.
        self._played_at = self._played_at if canvas.pointer == self._played_at else None
        side = Rect(view.right, 0, SIDE, canvas.area.height)
        self._draw_side(canvas, side, None if self._played_at else pointed, controls)
        command = controls.pointed if controls else None
        if player and point and not (self.tape or self.hint):
            command = self._pointing.command(canvas, player, point, pointed)
        command = command or self.hint
        plan = self._explain(canvas, command) if command else None
        with canvas.within(view):
            self._draw_table(canvas, plan, pointed)
            self._draw_asides(canvas, asides)
            self.handover.draw(canvas, view)
            self._draw_notices(canvas, view)
        if controls:
            controls.draw_more()
        canvas.button(
            "Menu", Rect(12, 51, 80, 28), lambda: self.stage.open(Pause(self.stage, self.sitting)), size=14
        )

    @property
    def _bot_pause(self) -> int:
        """None after a command that showed nothing."""
        return _BOT_PAUSE if self.fresh or not self.sitting.match.commands else 0

    def _next_moment(self) -> None:
        match = self.sitting.match
        self.moment, self._followed = Moment(match, match.pending) if match.pending else None, False
        bot, self.hint = self.sitting.bot_to_play, None
        self._thinker = Thinker(bot, match) if bot else None
        self.stage.held.discard("peek")  # or the key, still down, would show the next side's markers
        self.stage.point_by_keys(None)
        people = len(self.sitting.players) - len(self.sitting.bots)
        if self.player and self.handover.passes_to(self.player.asked.side if people > 1 else None):
            self.stage.sound.play(["handover"])

    def _show_result(self) -> None:
        self._result_shown = True
        self.stage.open(Result(self.stage, self.sitting))

    def _command_for(self, player: Moment, action: str) -> c.Command | None:
        if action == "fire" and player.may_act and player.shots:
            return player.best_shot
        commands = {
            "obvious": player.default,
            "order": player.standing_order,
            "pass_phase": c.PassPhase(player.asked.side),
            "pass_turn": c.PassTurn(player.asked.side),
        }
        return commands.get(action)

    def _explain(self, canvas: Canvas, command: c.Command) -> Plan | None:
        assert self.player
        plan = self.player.preview(command)
        if isinstance(plan, str):
            canvas.tip = Tip("Not possible", note=sentence(plan), colour=theme.BAD)
            return None
        canvas.tip = self.player.tip(command) or note_for(self.player.state, command)
        if forecast := self.player.forecast(plan):
            forecast.go_on(canvas)
            canvas.tip = canvas.tip and forecast.told(canvas.tip)
        return plan

    def _draw_bottom(self, canvas: Canvas, area: Rect, controls: Controls | None) -> None:
        if self.moment:
            draw_prompt(canvas, area, self.moment, by_bot=controls is None)
        elif ended := self.state.ended:
            result = ". ".join(verdict(ended, self.state.scenario, self.livery.name))
            canvas.text(result, (area.x + 12, area.y + 10), 18, bold=True, width=area.width - 24)
            canvas.button(
                "See the result", Rect(area.x + 12, area.bottom - 42, 130, 34), self._show_result, theme.GOLD
            )
        if controls:
            controls.bar(area)

    def _draw_side(self, canvas: Canvas, area: Rect, pointed: Unit | None, controls: Controls | None) -> None:
        top = self.draw_card(canvas, area, pointed, self.moment.character if self.moment else None)
        if controls and self.pinned:
            top += controls.for_unit(
                Rect(area.x + 8, top, area.width - 16, 26), self.state.piece(self.pinned)
            )
        top += (
            draw_targets(controls, Rect(area.x, top, area.width, area.height - top - 50)) if controls else 0
        )
        row = Rect(area.x + 8, area.bottom - 42, area.width - 16, 34)
        if canvas.button(
            "Undo", Rect(row.topleft, (84, 34)), partial(self.play, c.Undo()) if self.sitting.undos else None
        ):
            canvas.tip = self._undo_tip()
        if controls:
            controls.passing(Rect(row.x + 90, row.y, row.width - 90, row.height))
        self.draw_log(canvas, Rect(row.x, top, row.width, row.y - top - 8))

    def _undo_tip(self) -> Tip | None:
        try:
            self.sitting.match.preview(c.Undo())
        except IllegalCommandError as error:
            return Tip("Not possible", note=sentence(str(error)), colour=theme.BAD)
        return note_for(self.state, c.Undo())

    def _draw_table(self, canvas: Canvas, plan: Plan | None, pointed: Unit | None) -> None:
        state, camera, player = self.state, self.camera, self.player
        self.draw_scene(canvas)
        if player and player.may_walk:
            player.reach.draw(canvas, camera, self.livery.colour(player.asked.side))
        if player and player.may_act and self.stage.settings.ranges and not player.tool.at_the_ground:
            overlays.draw_ranges(canvas, camera, player.armed, player.armed.characters[player.character.id])
        self.scene.draw_figures(canvas, state)
        if player and player.asked.decision == "drive":
            overlays.draw_fan(canvas, camera, player.fan().values())
        for key in player.sharing if player else ():
            miniatures.outline(canvas, camera, state.piece(key).base, theme.BAD, grow=4)
        if unit := self.deciding:
            miniatures.outline(canvas, camera, unit.base, theme.TEXT, grow=6)
            canvas.actor = camera.pixel(unit.position)
        if player:
            forecast = player.forecast(plan)
            overlays.draw_threats(canvas, camera, forecast.worst if forecast else ())
            if plan:
                overlays.draw_plan(canvas, camera, state, plan)
            here = [each for each in player.shots if each[1] or player.may_act]
            overlays.draw_chances(canvas, camera, forecast.shots if forecast else here)
        self.draw_over_the_scene(canvas, pointed)
        if player and ("peek" in self.stage.held or canvas.held == PEEK):
            draw_peek(canvas, camera, self.sitting.match.view(player.asked.side))
        if state.pending:
            canvas.box(camera.view, None, self.livery.colour(state.pending.side), 0, 3)

    def _draw_asides(self, canvas: Canvas, row: Rect) -> None:
        lit = {"hint": bool(self.hint), "tape": bool(self.tape), "ranges": self.stage.settings.ranges}
        for number, (label, action) in enumerate(_ASIDES.items()):
            spot, accent = (
                Rect(row.x + 64 * number, row.y, 60, row.height),
                theme.TEXT if lit.get(action) else None,
            )
            shown = "Do it" if action == "hint" and self.hint else label
            if (
                canvas.button(shown, spot, partial(self.stage.act, action), accent, size=13)
                and shown == label
            ):
                canvas.tip = Tip(f"{ACTIONS[action][1]} ({self.stage.keys.cap(action)})")

    def _draw_notices(self, canvas: Canvas, view: Rect) -> None:
        """In the half of the table that the deciding unit is not in."""
        at_top, sitting = self.camera.pixel(self.centre).y > view.centery, self.sitting
        room = view.inflate(-60, -88 if at_top or self.scene.shows_board else -24)
        opening = (
            "" if sitting.match.commands or self.guide else briefing(sitting.match.scenario, self.livery)
        )
        if self.guide and self.player and self.guide.lesson(self.player):
            room = room.move_to(x=room.x + lessons.WIDTH, width=room.width - lessons.WIDTH)
        if self.hint and self.player:
            room.width -= room.width // 3  # its preview is on the right
            again = f"{self.stage.keys.cap('hint')} does it; Esc declines."
            opening = f"Hint: {hint_words(self.player, self.hint)}. {again}"
        notices = [sitting.unsaved, sitting.broken_save, *self.stage.notices, *sitting.notices, opening]
        draw_notices(canvas, room, [*filter(None, notices)], at_top)
        if self.guide and self.player:
            self.guide.draw(canvas, view, self.player, self.stage.keys, self.camera.pixel(self.centre))
