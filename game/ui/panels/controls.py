"""The two rows of buttons under the table: what to click with, and what to do."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import get_args

from pygame import Rect

from game.board.geometry import centimetres, from_metres
from game.engine import commands as c
from game.engine.queries import at_station, gun_at_hand, must_be_asked
from game.rules.actions import is_broken
from game.rules.automatic import ROUNDS_PER_STEP, most_rounds
from game.rules.catalogue import Location
from game.rules.units import Gun, Unit, Vehicle
from game.rules.vehicles import why_not_work
from game.text import spoken
from game.ui.input.buttons import choices, is_seldom
from game.ui.input.decision import Decision
from game.ui.input.ordering import Ordering
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.kit.theme import Colour
from game.ui.panels import icons
from game.ui.scene.miniatures import people_of
from game.ui.shell.keys import Keys
from game.ui.tips.driving import moving_phases
from game.ui.tips.notes import note_for

PEEK = "Hold to peek"
_MENU_ROW, _MENU_WIDTH = 30, 270
_AND_FIRE = "and fire"
_GAP, _BETWEEN_GROUPS = 6, 9
_WITH_AN_ICON = 38  # of padding
_WITH_SETTINGS = ("called", "full_auto", "suppress")
_WIDER_ZONES = (0, 2, 4, 8)  # metres


class Controls:
    """Draws the buttons for a decision, and notes the command under the pointer for previewing."""

    def __init__(
        self, canvas: Canvas, decision: Decision, play: Callable[[c.Command], None], keys: Keys
    ) -> None:
        self.canvas, self.decision, self.play, self.keys = canvas, decision, play, keys
        self.pointed: c.Command | None = None
        self._menu: list[tuple[str, Rect, c.Command]] = []

    def button(self, label: str, area: Rect, command: c.Command, accent: Colour | None = None) -> None:
        press = partial(self.play, command) if self.decision.allows(command) else None
        if self.canvas.button(label, area, press, accent, size=15 if area.height > _MENU_ROW else 14):
            self.pointed = command

    def _pictured(self, label: str, area: Rect, command: c.Command, accent: Colour | None = None) -> None:
        """A button with its command's picture at the left."""
        canvas, picture = self.canvas, icons.look_of(command)[1]
        if not picture:
            self.button(label, area, command, accent)
            return
        if isinstance(command, c.Wait) and self.decision.asked.decision == "review":
            picture = "on"
        press = partial(self.play, command) if self.decision.allows(command) else None
        if canvas.button("", area, press, accent, called=label):
            self.pointed = command
        ink = theme.VOID if accent else theme.TEXT
        if not press:
            ink = theme.mix(theme.QUIET, theme.PANEL, 0.35)
        drawn = icons.icon_picture(picture, canvas.pixels(icons.SIZE), ink)
        canvas.place(drawn, (area.x + 8, area.centery), "midleft")
        size = 15 if area.height > _MENU_ROW else 14
        at = area.x + 13 + icons.SIZE, area.centery
        canvas.text(label, at, size, ink, bold=True, width=area.right - at[0] - 2, anchor="midleft")

    def bar(self, area: Rect) -> None:
        decision, asked = self.decision, self.decision.asked
        upper = Rect(area.x + 12, area.y + 41, area.width - 24, 28)
        lower = Rect(area.x + 12, area.bottom - 42, area.width - 24, 34)
        self._commands(lower)
        hiding = any(one.is_marker and one.side == asked.side for one in decision.state.pedestrians)
        if hiding and self.canvas.button(PEEK, _cut(upper, PEEK, from_the_right=True), lambda: None, size=14):
            self.canvas.tip = Tip(
                f"Peek ({self.keys.cap('peek')})",
                note="Ask the others to look away first.",
            )
        ordering = decision if isinstance(decision, Ordering) else None
        if ordering and ordering.plotter:
            self._route_speeds(upper, ordering.plotter.vehicle)
        elif ordering and (ordering.selected or asked.decision == "review"):
            self._selecting(upper, ordering)
        elif asked.decision == "drive":
            self._speeds(upper)
        elif decision.may_act:
            if len(decision.stations) > 1 or (
                decision.gun and self._fault_of(decision.gun, decision.station)
            ):
                self._guns(upper)
            if len(decision.modes) > 1:
                self._modes(upper)
        elif not ordering and (
            asked.decision == "move_off"
            or (asked.decision == "walk" and not must_be_asked(decision.state, decision.character))
        ):
            self._stay_to_act(upper)

    def passing(self, row: Rect) -> None:
        state, side = self.decision.state, self.decision.asked.side
        if self.decision.asked.decision == "review":
            return
        if not state.is_firefight:
            self.button("Pass phase", Rect(row.topleft, (row.width // 2 - 3, row.height)), c.PassPhase(side))
            row = Rect(row.centerx + 3, row.y, row.width // 2 - 3, row.height)
        self.button(f"Pass {state.scenario.turn_word}", row, c.PassTurn(side))

    def for_unit(self, row: Rect, unit: Unit) -> int:
        """Draws the commands that a unit and its crew take out of turn. Returns the height used."""
        state = self.decision.state
        people = [one.id for one in people_of(state, unit)]
        striking = any(key in state.striking_back for key in people)
        calls: dict[str, list[c.Command]] = {
            "Wake": [c.Wake(key) for key in people],
            "Cancel order": [c.CancelOrder(key) for key in dict.fromkeys((unit.id, *people))],
            "Ask to defend" if striking else "Always strike back": [
                c.AlwaysStrikeBack(key, not striking) for key in people
            ],
        }
        allowed = {label: [*filter(self.decision.allows, commands)] for label, commands in calls.items()}
        for label, commands in (each for each in allowed.items() if each[1]):
            if self.canvas.button(
                label, _cut(row, label, padding=8), partial(self._play_all, commands), size=14
            ):
                self.canvas.tip = note_for(state, commands[0])
        return row.height + _GAP if any(allowed.values()) else 0

    def _play_all(self, commands: list[c.Command]) -> None:
        for command in commands:
            self.play(command)

    def draw_more(self) -> None:
        """Draws the open More menu. Call it last, since the menu lies over the table."""
        if self._menu:
            frame = self._menu[0][1].unionall([area for _, area, _ in self._menu])
            self.canvas.cover(frame)
            self.canvas.floating.append(frame.inflate(12, 12))
            self.canvas.box(frame.inflate(12, 12), theme.PANEL, theme.RULE)
            self.canvas.tip_room = self.canvas.tip_room.clip(0, 0, max(320, frame.left - 4), frame.bottom)
        for label, area, command in self._menu:
            self._pictured(label, area, command)

    def _commands(self, row: Rect) -> None:
        decision, offered = self.decision, choices(self.decision)
        offered[0] = f"{offered[0][0]} ({self.keys.cap('obvious').lower()})", offered[0][1]
        seldom = any(is_seldom(decision, command) for _, command in offered)
        needed = sum(_width(label, _WITH_AN_ICON) + _GAP + _BETWEEN_GROUPS for label, _ in offered)
        more = _cut(row, "More", from_the_right=True) if seldom or needed > row.width else None
        group = icons.look_of(offered[0][1])[0]
        while offered and not is_seldom(decision, offered[0][1]):
            label, command = offered[0]
            if _width(label, _WITH_AN_ICON) + _BETWEEN_GROUPS > row.width:
                break
            del offered[0]
            if group != (group := icons.look_of(command)[0]):
                self.canvas.line((row.x + 2, row.y + 5), (row.x + 2, row.bottom - 5), theme.RULE)
                _cut(row, "", padding=0, gap=_BETWEEN_GROUPS)
            accent = self.canvas.styles.colour(decision.asked.side) if command == decision.default else None
            self._pictured(label, _cut(row, label, padding=_WITH_AN_ICON, gap=4), command, accent)
        if isinstance(decision, Ordering) and decision.selected:
            self._for_the_selected(row, decision)
        if more:
            toggle = partial(setattr, decision, "more_shown", not decision.more_shown)
            self.canvas.button("More", more, toggle, theme.TEXT if decision.more_shown else None)
            self._lay_out_menu(offered if decision.more_shown else [], more)

    def _for_the_selected(self, row: Rect, decision: Ordering) -> None:
        state = decision.state
        keys = (each.id for unit in decision.selected for each in (unit, *people_of(state, unit)))
        cancels: list[c.Command] = [
            c.CancelOrder(key) for key in dict.fromkeys(keys) if state.has_orders(key)
        ]
        label = "Cancel orders"
        press = partial(self._play_all, cancels) if cancels else None
        if self.canvas.button(label, _cut(row, label), press):
            self.canvas.tip = Tip(label, note="Each is asked again at its next move or new shot.")
        label = "Back (esc)"
        self.canvas.button(label, _cut(row, label), partial(decision.select, []))

    def _selecting(self, row: Rect, decision: Ordering) -> None:
        for words, action, press in (
            ("Next unit", "select_next", decision.select_next),
            ("Select all", "select_all", partial(decision.select, decision.own_units)),
        ):
            label = f"{words} ({self.keys.cap(action).lower()})"
            self.canvas.button(label, _cut(row, label, padding=12), press, size=14)
        how = "Shift-click adds a unit; Shift-drag selects a box."
        self.canvas.text(
            how, (row.x + 4, row.centery), 14, theme.QUIET, width=row.width - 4, anchor="midleft"
        )

    def _route_speeds(self, row: Rect, vehicle: Vehicle) -> None:
        decision, canvas = self.decision, self.canvas
        canvas.text("mph", _cut(row, "mph", padding=0).midleft, 14, theme.QUIET, anchor="midleft")
        pick = partial(setattr, decision, "mph")
        accent = theme.TEXT if decision.mph is None else None
        if canvas.button("Auto", _cut(row, "Auto", padding=14), partial(pick, None), accent, size=14):
            note = "Speeds up for a spot beyond this turn's reach, and brakes only for danger."
            canvas.tip = Tip("The route picks its speed", note=note)
        speeds = decision.speeds
        step = min(44, (row.width - _width(_AND_FIRE) - _GAP) // len(speeds))
        for number, mph in enumerate(speeds):
            spot = Rect(row.x + number * step, row.y, step - 3, row.height)
            accent = theme.GOLD if mph == decision.mph else None
            if canvas.button(str(mph), spot, partial(pick, mph), accent, size=14):
                note = "It will not brake for hazards. Each change of speed takes the driver's action."
                canvas.tip = Tip(f"Keep to {mph} mph", [("Moves in phases", moving_phases(mph))], note)
                if not mph:
                    canvas.tip = Tip("Stop", note="It brakes as hard as it can. Then click, or drive on.")
            if mph == vehicle.mph:
                canvas.line((spot.x + 5, spot.bottom - 3), (spot.right - 5, spot.bottom - 3), theme.TEXT, 2)
        if decision.has_a_fan:
            self._and_fire(row.x + len(speeds) * step + _GAP, row)

    def _lay_out_menu(self, offered: list[tuple[str, c.Command]], more: Rect) -> None:
        table = self.canvas.tip_room
        for number, (label, command) in enumerate(offered):
            column, row = divmod(number, (table.height - 16) // _MENU_ROW)
            area = Rect(0, table.bottom - 8 - (row + 1) * _MENU_ROW, _MENU_WIDTH, _MENU_ROW - 3)
            area.right = more.right - column * (_MENU_WIDTH + _GAP)
            self._menu.append((label, area, command))
            self.pointed = command if self.canvas.points_at(area) else self.pointed

    def _stay_to_act(self, row: Rect) -> None:
        me, label = self.decision.asked.unit, "Stay, and be asked to act"

        def stay() -> None:
            self.play(c.Wake(self.decision.character.id))
            self.play(c.Wait(me))

        if self.decision.allows(c.Wake(me)) and self.canvas.button(label, _cut(row, label), stay, size=14):
            self.canvas.tip = Tip(
                label, note="With no target it would be skipped. This lets it reload, lie down or get out."
            )

    def _modes(self, row: Rect) -> None:
        decision, gun = self.decision, self.decision.gun
        is_crowded = isinstance(decision, Ordering) and len(decision.modes) + len(decision.stations) > 5
        for number, mode in enumerate(decision.modes, start=1):
            accent = theme.TEXT if mode == decision.mode else None
            if (
                decision.mode.kind in _WITH_SETTINGS
                and mode not in (decision.mode, decision.usual_mode)
                and is_crowded
            ):
                continue
            spot = _cut(row, mode.label, padding=8, gap=3)
            if self.canvas.button(mode.label, spot, partial(decision.select_mode, mode), accent, size=14):
                self.canvas.tip = Tip(
                    f"{mode.label} ({self.keys.cap(f'tool_{min(9, number)}')})", note=mode.help
                )
        if decision.mode.kind == "called":
            places = {
                place: spoken(place).replace("right", "R").replace("left", "L")
                for place in get_args(Location)
            }
            self._setting(row, "at", "location", places.items())
        if gun and decision.mode.kind in ("full_auto", "suppress"):
            fewer = range(ROUNDS_PER_STEP, most_rounds(gun), ROUNDS_PER_STEP)
            self._setting(
                row,
                "rounds",
                "rounds",
                [*((each, str(each)) for each in fewer), (None, str(most_rounds(gun)))],
            )
        if decision.mode.kind == "suppress":
            least = decision.state.figures.zone_width_m
            self._setting(
                row,
                "cm wide",
                "width_m",
                [
                    (least + more if more else None, centimetres(from_metres(least + more)).split()[0])
                    for more in _WIDER_ZONES
                ],
            )

    def _setting(self, row: Rect, title: str, name: str, values: Iterable[tuple[object, str]]) -> None:
        """Draws buttons that set one of the decision's choices."""
        self.canvas.text(title, _cut(row, title, padding=10, gap=0).center, 14, theme.QUIET, anchor="center")
        for value, label in values:
            accent = theme.GOLD if getattr(self.decision, name) == value else None
            press = partial(setattr, self.decision, name, value)
            self.canvas.button(label, _cut(row, label, padding=8, gap=2), press, accent, size=14)

    def _guns(self, row: Rect) -> None:
        decision = self.decision
        for station in decision.stations:
            there = at_station(decision.state, decision.character.id, station)
            gun = gun_at_hand(there, there.characters[decision.character.id])
            fault = self._fault_of(gun, station)
            name = f"{gun.name}: {fault}" if fault else gun.name
            accent = theme.GOLD if station == decision.station else None
            if fault and accent:
                accent = theme.BAD
            spot = _cut(row, name, padding=6, gap=3)
            self.canvas.button(name, spot, partial(decision.select_gun, station), accent, size=14)
            if fault:
                self.canvas.box(spot, None, theme.BAD)
        _cut(row, "", padding=8)

    def _fault_of(self, gun: Gun, station: c.Station) -> str:
        vehicle = self.decision.unit
        if isinstance(vehicle, Vehicle) and isinstance(station, int) and why_not_work(vehicle, station):
            return "lost"
        if is_broken(gun, self.decision.state.clock):
            return "broken"
        if gun.jammed:
            return "jammed"
        return "empty" if gun.reloading or not gun.rounds else ""

    def _speeds(self, row: Rect) -> None:
        decision, vehicle = self.decision, self.decision.unit
        assert isinstance(vehicle, Vehicle)
        speeds = decision.speeds
        if len(speeds) == 1:
            self.canvas.text("The driver can only steer.", row.midleft, 14, theme.QUIET, anchor="midleft")
            return
        self.canvas.text("mph", _cut(row, "mph", padding=0).midleft, 14, theme.QUIET, anchor="midleft")
        step = min(48, (row.width - _width(_AND_FIRE) - _GAP) // len(speeds))
        for number, mph in enumerate(speeds):
            choice = None if mph == vehicle.mph else mph
            lit = theme.TEXT if choice is None else theme.GOLD
            accent = lit if choice == decision.mph else None
            spot = Rect(row.x + number * step, row.y, step - 3, row.height)
            if self.canvas.button(str(mph), spot, partial(setattr, decision, "mph", choice), accent, size=14):
                note = "The driver stays free to act." if choice is None else "Takes the driver's action."
                self.canvas.tip = Tip(
                    f"{mph} mph after this move", [("Moves in phases", moving_phases(mph))], note
                )
        self._and_fire(row.x + len(speeds) * step + _GAP, row)

    def _and_fire(self, x: int, row: Rect) -> None:
        decision, spot = self.decision, Rect(x, row.y, _width(_AND_FIRE), row.height)
        toggle = partial(setattr, decision, "and_fire", not decision.and_fire)
        may_fire = any(isinstance(option, c.Drive) and option.and_fire for option in decision.options)
        if self.canvas.button(
            _AND_FIRE, spot, toggle if may_fire else None, theme.GOLD if decision.and_fire else None, 14
        ):
            note = "Fire as well as changing speed or drifting: -1 to hit and on hazard rolls."
            self.canvas.tip = Tip("A dual action", note=note)


def _width(label: str, padding: int = 22) -> int:
    return theme.lettering(label, 15, theme.TEXT, True).width + padding


def _cut(row: Rect, label: str, from_the_right: bool = False, padding: int = 22, gap: int = _GAP) -> Rect:
    """Room for a label, taken out of the row."""
    piece = Rect(row.x, row.y, _width(label, padding), row.height)
    if from_the_right:
        piece.right = row.right
    else:
        row.x += piece.width + gap
    row.width -= piece.width + gap
    return piece
