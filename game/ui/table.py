"""The screen on which a game is played."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect, Vector2

from game.board.geometry import CM
from game.engine import commands as c
from game.engine.referee import Plan
from game.engine.scenario import Scenario
from game.records.report import verdict
from game.rules.pieces import Character, Unit, Vehicle
from game.ui import fixtures, miniatures, overlays, theme
from game.ui.backdrop import Backdrop
from game.ui.board_overlay import OVERLAYS, draw_board
from game.ui.camera import Camera
from game.ui.canvas import Canvas, Pixel, Tip
from game.ui.card import CARD_HEIGHT, draw_card
from game.ui.controls import PEEK, Controls
from game.ui.effects import Effects
from game.ui.log import draw_log
from game.ui.moment import Moment
from game.ui.peek import draw_peek
from game.ui.prompt import draw_prompt
from game.ui.screen import Leave, Screen
from game.ui.sitting import Sitting
from game.ui.strip import draw_strip, turn_orders
from game.ui.targets import draw_targets
from game.ui.tips.notes import note_for
from game.ui.track import draw_track
from game.ui.victory import draw_victory

_TOP, _BOTTOM, _SIDE = 86, 118, 340
_DRAG = 6  # pixels that turn a click into a pan
_BOT_PAUSE, _LOOK_EVERY = 300, 400  # milliseconds
_PAN_KEYS = {
    (-1, 0): (pygame.K_LEFT, pygame.K_a),
    (1, 0): (pygame.K_RIGHT, pygame.K_d),
    (0, -1): (pygame.K_UP, pygame.K_w),
    (0, 1): (pygame.K_DOWN, pygame.K_s),
}
_ZOOM_KEYS = {
    pygame.K_EQUALS: 1,
    pygame.K_PLUS: 1,
    pygame.K_KP_PLUS: 1,
    pygame.K_MINUS: -1,
    pygame.K_KP_MINUS: -1,
}


class Table(Screen):
    def __init__(self, sitting: Sitting, size: tuple[int, int], leave: Leave) -> None:
        self.sitting, self.leave = sitting, leave
        self.backdrop = Backdrop(sitting.match.scenario, sitting.art)
        self.camera = Camera(sitting.state.board.size, _view(size))
        self.effects = Effects()
        self.moment: Moment | None = None
        self.pinned: str | None = None  # the unit whose card was clicked open
        self.result_hidden = self.shows_board = False
        self._unwatched = 0
        self._log_area, self._log_back = Rect(), 0
        self._pressed_at: Pixel | None = None
        self._played_at: Pixel | None = None
        self._dragging = self._peeking = False
        self._next_moment()
        self.camera.jump_to((self.moment.unit if self.moment else sitting.state.units[0]).position)
        sitting.sit_down()

    def take_over_from(self, before: "Table") -> None:
        """After a reload the designer is still looking at the same place."""
        self.camera.scale, self.camera.centre = before.camera.scale, before.camera.centre
        self.shows_board, self._followed = before.shows_board, True

    @property
    def player(self) -> Moment | None:
        """The moment, when it is a person's."""
        return None if self.sitting.bot_to_play else self.moment

    def play(self, command: c.Command) -> None:
        before = self.sitting.match.state  # not the view: the events may turn a marker over
        self.effects.show(before, self.sitting.play(command))
        self.pinned, self._log_back = None, 0
        self._next_moment()

    def _next_moment(self) -> None:
        match = self.sitting.match
        self.moment = Moment(match, match.pending) if match.pending else None
        self._orders = [] if self.sitting.state.is_firefight else turn_orders(match, self.sitting.state)
        self._followed, self._waited = False, 0
        self._peeking = False  # or the key, still down, would show the next side's markers

    def tick(self, milliseconds: int) -> bool:
        changing = self.backdrop.tick(milliseconds) or self.effects.busy or self.camera.goal is not None
        self._unwatched += milliseconds
        if self.sitting.watch and self._unwatched >= _LOOK_EVERY:
            self._unwatched, changing = 0, True
            if fresh := self.sitting.reloaded():
                self.leave(fresh)
                return True
        self.effects.tick(milliseconds)
        self.camera.glide(milliseconds)
        keys = pygame.key.get_pressed()
        for (x, y), either in _PAN_KEYS.items():
            if any(keys[key] for key in either):
                self.camera.pan((x * milliseconds, y * milliseconds))
                changing = True
        if self.moment and not self.effects.wants_watching:
            if not self._followed:
                self._followed = True
                self.camera.follow(
                    self.moment.unit.position, (14 if self.moment.asked.decision == "drive" else 9) * CM
                )
            self._waited += milliseconds
            if (bot := self.sitting.bot_to_play) and self._waited >= _BOT_PAUSE:
                self.play(bot.choose(self.sitting.match))
                return True
        return changing

    def handle(self, event: pygame.Event, pointer: tuple[int, int]) -> None:
        on_table = self.camera.view.collidepoint(pointer)
        if event.type == pygame.MOUSEBUTTONDOWN and on_table and event.button <= pygame.BUTTON_RIGHT:
            self._pressed_at, self._dragging = pointer, False
        elif event.type == pygame.MOUSEMOTION and self._pressed_at:
            self._dragging |= Vector2(pointer).distance_to(self._pressed_at) > _DRAG
            if self._dragging:
                self.camera.pan((self._pressed_at[0] - pointer[0], self._pressed_at[1] - pointer[1]))
                self._pressed_at = pointer
        elif event.type == pygame.MOUSEBUTTONUP and self._pressed_at and event.button <= pygame.BUTTON_RIGHT:
            if on_table and not self._dragging:
                self._click(pointer, event.button)
            self._pressed_at, self._dragging = None, False
        elif event.type == pygame.MOUSEWHEEL and on_table:
            self.camera.zoom(max(-3, min(3, event.y)), pointer)
        elif event.type == pygame.MOUSEWHEEL and self._log_area.collidepoint(pointer):
            self._log_back = max(0, min(len(self.sitting.log) - 1, self._log_back + 2 * event.y))
        elif event.type == pygame.KEYDOWN:
            self._key(event.key)
        elif event.type == pygame.WINDOWFOCUSLOST or (event.type == pygame.KEYUP and event.key == pygame.K_p):
            self._peeking = False

    def _key(self, key: int) -> None:
        if key == pygame.K_SPACE and self.player:
            self.play(self.player.default)
        elif key == pygame.K_c and self.moment:
            self.camera.goal = Vector2(self.moment.unit.position)
        elif key == pygame.K_ESCAPE:
            self.pinned = None
            if self.player:
                self.player.put_down()
        elif key == pygame.K_b:
            self.shows_board = not self.shows_board
        elif key == pygame.K_p:
            self._peeking = True
        elif pygame.K_1 <= key <= pygame.K_9 and self.player:
            for tool in self.player.tools[key - pygame.K_1 :][:1]:
                self.player.take_up(tool)
        elif key in _ZOOM_KEYS:
            self.camera.zoom(_ZOOM_KEYS[key], self.camera.view.center)

    def _click(self, pixel: Pixel, button: int) -> None:
        point, player = self.camera.point(pixel), self.player
        unit = miniatures.unit_at(self.sitting.state, point, self.camera)
        command = None
        if player and player.more_shown:
            player.more_shown = False
            return
        if player and button == pygame.BUTTON_LEFT:
            command = player.command_at(point, unit)
        elif player and unit and button == pygame.BUTTON_RIGHT and player.tool.kind == "full_auto":
            player.share_fire_with(unit)
            return
        elif player and unit and button == pygame.BUTTON_RIGHT:
            command = player.aim_at(unit.id)
        if player and command and player.allows(command):
            self.play(command)
            self._played_at = pixel
        else:
            self.pinned = unit.id if unit else None

    def draw(self, canvas: Canvas) -> None:
        state, view = self.sitting.state, _view(canvas.surface.size)
        self.camera.resize(view)
        canvas.tip_room = view
        canvas.surface.fill(theme.PANEL)
        controls = Controls(canvas, self.player, self.play) if self.player else None
        pointed = self._draw_top(canvas, view)
        self._draw_bottom(canvas, Rect(0, view.bottom, view.width, _BOTTOM), controls)
        point = self.camera.point(canvas.pointer)
        on_table = (
            canvas.points_at(view) and not self._dragging and not (controls and controls.covers_pointer)
        )
        pointed = miniatures.unit_at(state, point, self.camera) if on_table else pointed
        # The pointer is still on the last target when the next unit comes up, whose card matters more.
        self._played_at = self._played_at if canvas.pointer == self._played_at else None
        inspected = None if self._played_at else pointed
        self._draw_side(canvas, Rect(view.right, 0, _SIDE, canvas.surface.height), inspected, controls)
        command = controls.pointed if controls else None
        if self.player and on_table:
            command = self.player.command_at(point, pointed)
        plan = self._explain(canvas, command) if command else None
        if on_table and not plan and not pointed:
            canvas.tip = fixtures.tip_at(state, point) or canvas.tip
        canvas.surface.set_clip(view)
        self._draw_table(canvas, plan, pointed)
        if self.player and (self._peeking or canvas.held == PEEK):
            draw_peek(canvas, self.camera, self.sitting.match.view(self.player.asked.side))
        canvas.surface.set_clip(None)
        self._draw_notices(canvas, view)
        if controls:
            controls.draw_more()
        if state.ended and not self.result_hidden and not self.effects.wants_watching:
            choices: dict[str, Callable[[], object]] = {
                "Play again": lambda: self.leave(self.sitting.rematch()),
                "See the table": partial(setattr, self, "result_hidden", True),
                "Menu": partial(self.leave, None),
            }
            draw_victory(canvas, view, self.sitting, choices)

    def _explain(self, canvas: Canvas, command: c.Command) -> Plan | None:
        assert self.player
        plan = self.player.preview(command)
        if isinstance(plan, str):
            canvas.tip = Tip("Not possible", note=f"{plan[0].upper()}{plan[1:]}.", colour=theme.BAD)
            return None
        canvas.tip = self.player.tip(command) or note_for(self.player.state, command)
        return plan

    def _draw_top(self, canvas: Canvas, view: Rect) -> Unit | None:
        state = self.sitting.state
        turn = f"{state.scenario.turn_word.upper()} {state.turn}/{state.scenario.turn_limit}"
        size = 16 if state.is_firefight else 18
        canvas.text(turn if state.turn else "SET-UP", (52, 6), size, bold=True, width=100, anchor="midtop")
        if state.step == "upkeep":
            canvas.text("UPKEEP", (52, 30), 12, theme.GOLD, bold=True, anchor="midtop")
        if canvas.points_at(Rect(0, 0, 104, 48)):
            canvas.tip = Tip(state.scenario.title, note=_briefing(state.scenario))
        canvas.button("Menu", Rect(12, 51, 80, 28), partial(self.leave, None), size=14)
        area = Rect(104, 6, view.width - 100, _TOP - 12)
        if state.is_firefight:
            return draw_track(canvas, area, state, self.sitting.match.steps)
        return draw_strip(canvas, area, state, self._orders)

    def _draw_bottom(self, canvas: Canvas, area: Rect, controls: Controls | None) -> None:
        if self.moment:
            draw_prompt(canvas, area, self.moment, by_bot=controls is None)
        elif ended := self.sitting.state.ended:
            canvas.text(
                ". ".join(verdict(ended, self.sitting.state.scenario)),
                (area.x + 12, area.y + 10),
                18,
                bold=True,
                width=area.width - 24,
            )
            if self.result_hidden:
                spot = Rect(area.x + 12, area.bottom - 42, 130, 34)
                canvas.button("See the result", spot, partial(setattr, self, "result_hidden", False))
        if controls:
            controls.bar(area)

    def _draw_side(self, canvas: Canvas, area: Rect, pointed: Unit | None, controls: Controls | None) -> None:
        state = self.sitting.state
        pinned = state.piece(self.pinned) if self.pinned else None
        unit = pointed or pinned or (self.moment.unit if self.moment else None)
        if unit:
            card = Rect(area.x + 8, 6, area.width - 16, CARD_HEIGHT)
            deciding = self.moment.character if self.moment and unit.id == self.moment.unit.id else None
            draw_card(canvas, card, state, unit, deciding)
            if controls and unit is pinned:
                controls.wake(Rect(card.right - 70, card.y + 8, 62, 26), miniatures.people_of(state, unit))
        top = CARD_HEIGHT + 14 if unit else 6
        top += draw_targets(controls, Rect(area.x, top, area.width, area.height - top)) if controls else 0
        self._log_area = Rect(area.x + 8, top, area.width - 16, area.height - top - 8)
        draw_log(canvas, self._log_area, self.sitting.log, self._log_back, state.scenario.sides)

    def _draw_table(self, canvas: Canvas, plan: Plan | None, pointed: Unit | None) -> None:
        state, camera, moment = self.sitting.state, self.camera, self.moment
        canvas.surface.fill(theme.VOID)
        self.backdrop.draw(canvas.surface, camera)
        if self.shows_board:
            draw_board(canvas, camera, state.scenario, OVERLAYS)
        else:
            miniatures.draw_objectives(canvas, camera, state)
        fixtures.draw_on_the_ground(canvas, camera, state)
        decision = self.player.asked.decision if self.player else None
        if self.player and moment and moment.may_walk and isinstance(moment.unit, Character):
            overlays.draw_reach(canvas, camera, state, moment.unit)
        elif moment and decision == "drive":
            overlays.draw_fan(canvas, camera, list(moment.fan().values()))
        elif moment and decision == "act" and isinstance(moment.unit, Vehicle):
            overlays.draw_arc(canvas, camera, moment.armed, moment.armed.characters[moment.character.id])
        miniatures.draw_pieces(canvas, camera, state, self.effects)
        fixtures.draw_over_the_figures(canvas, camera, state)
        for key in moment.sharing if moment else ():
            miniatures.outline(canvas, camera, state.piece(key).base, theme.BAD, grow=4)
        if pointed:
            miniatures.outline(canvas, camera, pointed.base, theme.QUIET, grow=4, width=1)
        if moment:
            miniatures.outline(canvas, camera, moment.unit.base, theme.TEXT, grow=5)
            x, y = camera.pixel(moment.unit.position)
            canvas.actor = x, y
        miniatures.draw_labels(canvas, camera, state, self.effects)
        if plan:
            overlays.draw_plan(canvas, camera, state, plan)
        if moment and decision in ("walk", "drive", "act", "declare", "count"):
            overlays.draw_chances(canvas, camera, moment.shots_after(plan))
        self.effects.draw(canvas, camera)
        if moment:
            pygame.draw.rect(canvas.surface, miniatures.colour_of(state, moment.unit), camera.view, 3)

    def _draw_notices(self, canvas: Canvas, view: Rect) -> None:
        """In the half of the table that the deciding unit is not in."""
        at_top = not self.moment or self.camera.pixel(self.moment.unit.position).y > view.centery
        free = view.inflate(0, -64 if self.shows_board else -24)  # clear of the overlay's key
        briefing = "" if self.sitting.match.commands else _briefing(self.sitting.match.scenario)
        for notice in filter(
            None, [self.sitting.unsaved, self.sitting.broken_save, *self.sitting.notices, briefing]
        ):
            words = theme.paragraph(notice, 15, theme.GOLD, view.width - 60)
            area = (
                words.get_rect(center=view.midtop if at_top else view.midbottom).inflate(20, 12).clamp(free)
            )
            canvas.box(area, theme.VOID, theme.GOLD)
            canvas.place(words, area.center, "center")
            free = Rect(
                free.x, free.y + (area.height + 6) * at_top, free.width, free.height - area.height - 6
            )


def _briefing(scenario: Scenario) -> str:
    last = f"{scenario.turn_word} {scenario.turn_limit}"
    limit = f"After {last} the side with the fewest losses (wrecks, and people down) wins."
    return f"{scenario.briefing} {limit}".strip()


def _view(size: tuple[int, int]) -> Rect:
    return Rect(0, _TOP, size[0] - _SIDE, size[1] - _TOP - _BOTTOM)
