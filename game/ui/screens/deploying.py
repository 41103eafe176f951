"""Setting units out in their zones, side after side."""

from collections.abc import Iterable
from functools import partial

from pygame import Rect

from game.board.geometry import HEADINGS, Point
from game.content.tiled import TiledMap
from game.engine.queries import Scenario, deployable, deployed, set_up
from game.errors import IllegalCommandError
from game.records.lines import Player
from game.rules.units import Unit
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.kit.side_styles import SideStyles
from game.ui.scene import miniatures
from game.ui.scene.fixtures import wash
from game.ui.scene.overlays import draw_ghost
from game.ui.screens.briefing import begin_with_the_briefing
from game.ui.screens.camera_screen import CameraScreen
from game.ui.screens.screen import Screen, Shell
from game.ui.session.game_session import GameSession, Players

_BAR = 64


def may_deploy(scenario: Scenario, players: Players) -> list[str]:
    """The sides that may set out their units: those of people, with a zone."""
    return [
        side for side in scenario.sides if not players.get(side, Player()).bot and deployable(scenario, side)
    ]


class DeployScreen(CameraScreen):
    def __init__(
        self, shell: Shell, scenario: Scenario, art: TiledMap, players: Players, before: Screen
    ) -> None:
        self.scenario, self.state, self.to_come = scenario, set_up(scenario), may_deploy(scenario, players)
        super().__init__(shell, self.state, art)
        self.art, self.players, self.before = art, players, before
        self.styles = SideStyles(scenario.sides, players)
        self.lifted: Unit | None = None
        self.heading = 0
        self._tried: tuple[object, Scenario | str] = None, ""
        self.camera.jump_to(self.centre)

    @property
    def side(self) -> str:
        return self.to_come[0]

    @property
    def question(self) -> object:
        return self.side, self.lifted

    @property
    def asked_side(self) -> str:
        return self.side

    @property
    def centre(self) -> Point:
        return self.lifted.position if self.lifted else deployable(self.scenario, self.side)[0]

    def view_in(self, area: Rect) -> Rect:
        return Rect(0, 0, area.width, area.height - _BAR)

    def points_of_interest(self) -> Iterable[Point]:
        return deployable(self.scenario, self.side)

    def click(self, point: Point, secondary: bool) -> None:
        unit = miniatures.unit_at(self.state, point, self.camera)
        if self.lifted and secondary:
            self._turn(1)
        elif self.lifted and isinstance(moved := self._try(point), Scenario):
            self.scenario, self.state, self.lifted, self._tried = moved, set_up(moved), None, (None, "")
        elif not self.lifted and unit and unit.position in self.points_of_interest():
            self.lifted, self.heading = unit, unit.heading

    def act(self, action: str) -> None:
        if action == "obvious":
            self._done()
        else:
            super().act(action)

    def back(self) -> None:
        if not self.lifted:
            self.shell.show(self.before)
        self.lifted = None

    def draw(self, canvas: Canvas) -> None:
        view, camera, colour = self.lay_out(canvas), self.camera, self.styles.colour(self.side)
        with canvas.within(view):
            self.scene.draw_ground(canvas, self.state)
            for zone in (each for each in self.scenario.territories if each.side == self.side):
                wash(canvas, camera, zone.shape, colour, 40)
                miniatures.outline(canvas, camera, zone.shape, colour)
            self.scene.draw_figures(canvas, self.state)
            point = camera.point(canvas.pointer) if self.is_on_table(canvas) else None
            unit = self.lifted or (miniatures.unit_at(self.state, point, camera) if point else None)
            if unit and unit.position in self.points_of_interest():
                miniatures.outline(canvas, camera, unit.base, theme.TEXT, grow=6)
            self.scene.draw_labels(canvas, self.state, unit)
            if self.lifted and point:
                draw_ghost(canvas, camera, self.lifted, (point, self.heading))
                if isinstance(why_not := self._try(point), str):
                    canvas.tip = Tip(why_not.capitalize(), colour=theme.BAD)
            self.scene.minimap.draw(canvas, camera, self.state)
            canvas.box(view, None, colour, 0, 3)
        self._draw_bar(canvas, Rect(0, view.bottom, view.width + 1, _BAR + 1))

    def _draw_bar(self, canvas: Canvas, bar: Rect) -> None:
        canvas.box(bar, theme.PANEL, radius=0)
        colour, y = self.styles.colour(self.side), bar.y + 13
        canvas.emblem(self.styles.emblem(self.side), (24, bar.centery), 9, colour)
        canvas.text(
            f"{self.styles.name(self.side)} deploy", (46, bar.y + 7), 19, colour, bold=True, width=500
        )
        how = (
            f"Click where it should stand. A right-click or {self.shell.keys.cap('aim')} turns it."
            if self.lifted
            else "Click a figure in your zone to pick it up."
        )
        canvas.text(how, (46, bar.y + 33), 15, theme.QUIET)
        right = bar.right
        for number, (label, step) in enumerate((("Turn left", -1), ("Turn right", 1))):
            canvas.button(
                label,
                Rect(right - 480 + 104 * number, y, 98, 38),
                partial(self._turn, step) if self.lifted else None,
            )
        canvas.button("Back", Rect(right - 250, y, 84, 38), partial(self.shell.show, self.before))
        canvas.button(
            "Next side" if self.to_come[1:] else "Play",
            Rect(right - 158, y, 144, 38),
            self._done,
            theme.GOLD,
            17,
        )

    def _try(self, point: Point) -> Scenario | str:
        assert self.lifted
        if self._tried[0] != (key := (self.lifted.position, point, self.heading)):
            try:
                self._tried = key, deployed(self.scenario, self.side, *key)
            except IllegalCommandError as error:
                self._tried = key, str(error)
        return self._tried[1]

    def _turn(self, step: int) -> None:
        self.heading = (self.heading + step) % HEADINGS

    def _done(self) -> None:
        if not self.to_come[1:]:
            begin_with_the_briefing(self.shell, GameSession.start(self.scenario, self.art, self.players))
            return
        self.to_come, self.lifted, self.cursor = self.to_come[1:], None, None
        self.camera.jump_to(self.centre)
