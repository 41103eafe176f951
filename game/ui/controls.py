"""The bar that says whose moment it is, the buttons on it, and the list of targets."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.engine import commands as c
from game.engine.actions.fighting import Combat
from game.engine.actions.shooting import ShotPlan
from game.records.report import side_name, spoken
from game.rules.actions import RELOAD_ACTIONS
from game.rules.pieces import Vehicle
from game.ui import theme
from game.ui.canvas import Canvas, Tip
from game.ui.figures import Colour
from game.ui.miniatures import colour_of, icon
from game.ui.moment import Moment
from game.ui.tips import moving_phases, odds_colour, percent

_ROW = 32
_MOST_TARGETS = 4
_PROMPTS = {
    "move_off": "is stopped. Move off? It takes the driver's action of phase 1.",
    "drive": "must move. Click a spoke to steer; pick a new speed first if you want one.",
    "walk": "may move: click the ground, or an enemy to charge. Stay, to act later in this phase.",
    "act": "may act. Click an enemy to attack it; right-click to aim.",
}
NOTES: dict[type[c.Command], Tip] = {
    c.PassTurn: Tip(
        "Pass the rest of the turn",
        note="Your pedestrians wait and your vehicles hold course. You are still asked to defend, "
        "and before a collision.",
    ),
    c.Reload: Tip("Reload", note=f"Takes {RELOAD_ACTIONS} actions, and the gun cannot fire until the last."),
    c.Wake: Tip(
        "Wake", note="Idle characters are skipped. This one will be asked at its next chance to act."
    ),
}


class Controls:
    """Draws the buttons for a moment, and notes the command under the pointer for previewing."""

    def __init__(self, canvas: Canvas, moment: Moment, play: Callable[[c.Command], None]) -> None:
        self.canvas, self.moment, self.play = canvas, moment, play
        self.pointed: c.Command | None = None

    def button(self, label: str, area: Rect, command: c.Command, accent: Colour | None = None) -> None:
        press = partial(self.play, command) if self.moment.allows(command) else None
        if self.canvas.button(label, area, press, accent, size=15 if area.height > _ROW else 14):
            self.pointed = command

    def bar(self, area: Rect) -> None:
        moment, asked = self.moment, self.moment.asked
        row = Rect(area.x + 12, area.bottom - 46, 0, 36)
        for label, command in self._choices():
            obvious = command == moment.obvious
            label += " (space)" * obvious
            row.width = theme.font(15, True).size(label)[0] + 28
            self.button(label, row.copy(), command, colour_of(moment.state, moment.unit) if obvious else None)
            row.x += row.width + 8
        passing = Rect(area.right - 108, row.y, 96, row.height)
        if asked.decision != "defend":
            self.button("Pass turn", passing, c.PassTurn(asked.side))
        if asked.decision == "drive":
            self._speeds(Rect(row.x + 6, row.y, passing.x - row.x - 18, row.height))

    def targets(self, area: Rect) -> int:
        """Lists them from the top of `area`, and returns the height used."""
        shots = self.moment.shots if self.moment.asked.decision == "act" else []
        if not shots:
            return 0
        listed = shots[: min(_MOST_TARGETS, max(1, (area.height - 130) // _ROW))]
        more = f" ({len(shots) - len(listed)} more on the table)" if shots[len(listed) :] else ""
        self.canvas.text(f"TARGETS{more}", (area.x + 12, area.y + 2), 12, theme.QUIET, bold=True)
        for number, shot in enumerate(listed):
            self._target(Rect(area.x + 12, area.y + 20 + number * _ROW, area.width - 24, _ROW - 4), shot)
        return 28 + len(listed) * _ROW

    def _target(self, row: Rect, shot: ShotPlan) -> None:
        canvas, me, target = self.canvas, self.moment.asked.unit, shot.target
        if canvas.points_at(row):
            self.pointed = c.Fire(me, target.id)
        canvas.place(icon(self.moment.state, target, 26), (row.x + 14, row.centery), "center")
        name = canvas.text(target.name, (row.x + 34, row.centery), bold=True, width=70, anchor="midleft")
        band = (name.right + 6, row.centery)
        canvas.text(
            spoken(shot.band), band, 13, theme.QUIET, width=row.right - 148 - band[0], anchor="midleft"
        )
        colour = odds_colour(shot.chance)
        canvas.text(
            percent(shot.chance), (row.right - 104, row.centery), 16, colour, bold=True, anchor="midright"
        )
        self.button("Fire", Rect(row.right - 96, row.y, 46, row.height), c.Fire(me, target.id))
        self.button("Aim", Rect(row.right - 46, row.y, 46, row.height), c.Aim(me, target.id))

    def _choices(self) -> list[tuple[str, c.Command]]:
        """The obvious one first. Charges and fights that find no room are still a click on the enemy."""
        obvious = self.moment.obvious
        others = [option for option in self.moment.options if option != obvious and self._label(option)]
        others.sort(key=lambda option: isinstance(option, c.Charge | c.Fight))
        return [
            (self._label(obvious) or "Hold course", obvious),
            *((self._label(each), each) for each in others[:3]),
        ]

    def _label(self, command: c.Command) -> str:
        gun = self.moment.unit.gun
        match command:
            case c.MoveOff():
                return f"{'Reverse' if command.reverse else 'Move off'} at {command.mph} mph"
            case c.Charge() | c.Fight():
                plan = self.moment.preview(command)
                fight = getattr(plan, "fight", plan)
                assert isinstance(fight, Combat)
                return f"{type(command).__name__} {fight.defender.name[:14]} {percent(fight.chance)}"
            case c.Reload() if gun:
                return f"Reload ({gun.reloading + 1} of {RELOAD_ACTIONS})"
            case c.Unjam():
                return "Unjam"
            case c.PickUp():
                return "Pick up gun"
            case c.Defend():
                return "Strike back" if command.strike_back else "Only defend"
            case c.Wait():
                return "Wait" if self.moment.asked.decision == "act" else "Stay"
        return ""

    def _speeds(self, area: Rect) -> None:
        moment, vehicle = self.moment, self.moment.unit
        assert isinstance(vehicle, Vehicle)
        choices = {option.mph for option in moment.options if isinstance(option, c.Drive)}
        if len(choices) == 1:
            self.canvas.text("The driver's action is spent", area.midleft, 14, theme.QUIET, anchor="midleft")
            return
        area.x = self.canvas.text("mph", area.midleft, 14, theme.QUIET, anchor="midleft").right + 6
        step = min(50, (area.width - 32) // len(choices))
        for number, mph in enumerate(sorted(vehicle.mph if each is None else each for each in choices)):
            choice = None if mph == vehicle.mph else mph
            accent = (theme.TEXT if choice is None else theme.GOLD) if choice == moment.mph else None
            spot = Rect(area.x + number * step, area.y, step - 3, area.height)
            if self.canvas.button(str(mph), spot, partial(setattr, moment, "mph", choice), accent):
                note = "The driver stays free to act." if choice is None else "Takes the driver's action."
                self.canvas.tip = Tip(
                    f"{mph} mph after this move", [("Moves in phases", moving_phases(mph))], note
                )


def draw_prompt(canvas: Canvas, area: Rect, moment: Moment, by_bot: bool) -> None:
    asked, colour = moment.asked, colour_of(moment.state, moment.unit)
    label = theme.lettering(side_name(asked.side).upper(), 16, theme.VOID, True, 160)
    tab = Rect(area.x + 12, area.y + 10, label.width + 20, 26)
    canvas.box(tab, colour, radius=4)
    canvas.place(label, tab.center, "center")
    who = moment.state.piece(asked.unit).name
    name = canvas.text(who, (tab.right + 10, tab.centery), 17, colour, bold=True, width=200, anchor="midleft")
    if by_bot:
        prompt = "is played by the bot."
    elif asked.attacker:
        prompt = f"is attacked by {moment.state.piece(asked.attacker).name}. Strike back, or only defend?"
    elif asked.decision == "act" and not (
        moment.shots or any(isinstance(it, c.Fight) for it in moment.options)
    ):
        prompt = "may act, but has no shot."
    else:
        prompt = _PROMPTS[asked.decision]
    canvas.text(
        prompt, (name.right + 5, tab.centery + 1), width=area.right - name.right - 14, anchor="midleft"
    )
