"""The page on which a person's crew sees its dice, mends, and takes salvage."""

from functools import partial

from pygame import Rect

from game.content.crews import descriptions
from game.rules.crews import Member, Ride
from game.season.facts import Mended, Salvaged, Settled
from game.season.mending import fitted, mend_all
from game.season.state import Aftermath, Casualty, Team, Wreck
from game.text import dollars, spoken
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.kit.theme import Colour
from game.ui.screens.choice_dialog import Choice, ChoiceDialog
from game.ui.screens.screen import Scroll
from game.ui.season.parts import SeasonContext, draw_heading, draw_line, mend_label

_ROW, _ROWS = 43, 9
_FIRST_DIE, _NEXT_DIE, _TUMBLE = 500, 220, 70  # milliseconds
_FATES = {"dead": theme.BAD, "scarred": theme.GOLD, "misses": theme.GOLD, "well": theme.GOOD}


class AftermathPage:
    def __init__(self, context: SeasonContext) -> None:
        self.context, self.age = context, 0
        self._dice = 0  # drawn so far in this frame

    @property
    def is_rolling(self) -> bool:
        return self.age < _FIRST_DIE + _NEXT_DIE * (_ROWS + 1)

    def draw(self, canvas: Canvas, area: Rect, team: Team, scroll: Scroll) -> None:
        aftermath, game = team.aftermath, self.context.season.games[-1]
        assert aftermath
        title = f"{team.name} {team.results[-1]} at {game.job.scenario.title}"
        line = f"Paid {dollars(aftermath.pay)}. Each of the fallen rolls a d6"
        line += f", +{aftermath.bonus} for the Med Tech." if aftermath.bonus else ", and so does each wreck."
        room = draw_heading(canvas, area, title, line, self.context.colour_of(team))
        casualties = sorted(aftermath.casualties, key=lambda each: each.roll is None)
        rows: list[Casualty | Wreck] = [*team.last_wrecks, *casualties]
        self._dice = 0
        for number, each in enumerate(rows[scroll.first :][:_ROWS]):
            row = Rect(room.x, room.y + number * _ROW, room.width, _ROW - 4)
            canvas.box(row, theme.RAISED)
            if isinstance(each, Wreck):
                self._draw_wreck(canvas, row, team, each)
            else:
                self._draw_casualty(canvas, row, team, each, aftermath.bonus)
        scroll.draw(canvas, Rect(area.right - 160, area.y + 24, 160, 28), len(rows), _ROWS)
        self._draw_foot(canvas, Rect(room.x, room.bottom - 42, room.width, 42), team, aftermath)

    def _draw_wreck(self, canvas: Canvas, row: Rect, team: Team, wreck: Wreck) -> None:
        is_rebuilt, loses_on = wreck.name not in team.wrecks, self.context.season.terms.loses_fitting_on
        self._draw_name(canvas, row, team, wreck.name, team.crew.called(wreck.name), not is_rebuilt)
        tip = Tip(f"Rolled {wreck.roll}", note=f"On {loses_on} or less, a wreck loses a fitting.")
        if self._draw_die(canvas, row, wreck.roll, theme.BAD if wreck.lost else theme.GOOD, tip):
            words = "Rebuilt" if is_rebuilt else "Wrecked"
            words += f", and has lost its {wreck.lost}" if wreck.lost else ", with every fitting whole"
            self._draw_words(
                canvas, row, team, wreck.name, words, theme.GOLD if wreck.lost else theme.TEXT, ""
            )

    def _draw_casualty(self, canvas: Canvas, row: Rect, team: Team, casualty: Casualty, bonus: int) -> None:
        showing, terms = casualty.showing, self.context.season.terms
        one = team.crew.called(showing.name) or team.careers[showing.name].member
        self._draw_name(canvas, row, team, showing.name, one, showing.fell)
        if casualty.roll is not None:
            table = [
                ("Dead", f"{terms.dead_on} or less"),
                ("Scarred", str(terms.scarred_on)),
                ("Misses a game", str(terms.misses_on)),
                ("Well", f"{terms.misses_on + 1} or more"),
            ]
            tip = Tip(f"Rolled {casualty.roll} + {bonus}" if bonus else f"Rolled {casualty.roll}", table)
            if not self._draw_die(canvas, row, casualty.roll, _FATES[casualty.fate], tip):
                return
        deeds = [f"+{casualty.experience} experience"]
        if showing.downed:
            deeds.append(f"downed {' and '.join(showing.downed)}")
        if showing.scored:
            deeds.append("scored")
        colour = _FATES[casualty.fate] if showing.fell else theme.TEXT
        if showing.severed and casualty.fate == "well":
            colour = theme.GOLD
        self._draw_words(canvas, row, team, showing.name, _fate(casualty, one), colour, ", ".join(deeds))

    def _draw_name(
        self, canvas: Canvas, row: Rect, team: Team, name: str, one: Member | Ride | None, faint: bool
    ) -> None:
        if one:
            self.context.draw_figure(canvas, team, one, (row.x + 26, row.centery), faint=faint)
        canvas.text(name, (row.x + 52, row.centery), 16, bold=True, width=130, anchor="midleft")

    def _draw_die(self, canvas: Canvas, row: Rect, roll: int, colour: Colour, tip: Tip) -> bool:
        """The dice tumble, and come to rest one after another. Returns whether this one has."""
        has_landed = self.age >= _FIRST_DIE + _NEXT_DIE * self._dice
        self._dice += 1
        face = Rect(0, 0, 28, 28).move_to(center=(row.x + 204, row.centery))
        pips = roll if has_landed else (5 * (self.age // _TUMBLE) + 2 * self._dice) % 6 + 1
        canvas.box(face, colour if has_landed else theme.QUIET, theme.VOID)
        spots = [(-1, -1), (1, 1), (1, -1), (-1, 1), (-1, 0), (1, 0)][: pips // 2 * 2] + [(0, 0)][: pips % 2]
        for x, y in spots:
            canvas.disc((face.centerx + 7 * x - 0.5, face.centery + 7 * y - 0.5), 2.6, theme.VOID)
        if has_landed and canvas.spot(tip.title, face):
            canvas.tip = tip
        return has_landed

    def _draw_words(
        self, canvas: Canvas, row: Rect, team: Team, name: str, words: str, colour: Colour, under: str
    ) -> None:
        right = self.context.draw_buttons(canvas, row.inflate(-10, -10), team, name)
        area = Rect(row.x + 230, row.y, right - row.x - 236, 22 if under else row.height)
        draw_line(canvas, area, words, 15, colour)
        draw_line(canvas, area.move_to(y=row.y + 20, height=17), under, 13, theme.QUIET)

    def _draw_foot(self, canvas: Canvas, row: Rect, team: Team, aftermath: Aftermath) -> None:
        context, mends = self.context, mend_all(self.context.season, team)
        if aftermath.salvage:
            press = partial(self._offer_salvage, team, aftermath)
            canvas.button("Take a piece of salvage", row.move_to(width=220), press, theme.GOOD, 16)
        elif aftermath.salvaged:
            draw_line(canvas, row.move_to(width=380), f"Salvage: {aftermath.salvaged}.", 15, theme.GOOD)
        label = mend_label(context.season, mends) if mends else "Nothing to mend"
        area = row.move_to(x=row.right - 420, width=206)
        if (
            canvas.button(label, area, partial(context.add, *mends) if mends else None, theme.GOLD, 16)
            and mends
        ):
            canvas.tip = Tip("Mend all", [(each.name, str(each.remedy)) for each in mends][:24])
        dying = sum(each.status == "dying" for each in team.careers.values())
        label = f"Bury {dying} and move on" if dying else "Move on"
        press = partial(self._move_on, team, mends)
        is_pointed_at = canvas.button(
            label, area.move_to(right=row.right), press, None if mends else theme.GOLD, 16
        )
        if is_pointed_at and (dying or aftermath.salvage):
            note = (
                "The gear of the dead is sold at its full price, and so is salvage that you have not chosen."
            )
            canvas.tip = Tip(label, note=note)

    def _move_on(self, team: Team, mends: list[Mended]) -> None:
        """A burial cannot be undone, so it asks first if there is another way."""
        context, settled = self.context, Settled(team.name)
        names = " and ".join(each.name for each in mends if each.remedy in ("clinic", "replace"))
        if not names:
            context.shell.say_wait("Finding the next job")
            context.add(settled)
            return
        choices = [
            Choice(
                "Mend all, and move on",
                "The clinic, recruits, wrecks and limbs.",
                partial(context.add, *mends, settled),
            ),
            Choice("Bury the dead", "Their gear is sold at its full price.", partial(context.add, settled)),
        ]
        context.shell.open(ChoiceDialog(context.shell, f"Bury {names}?", choices))

    def _offer_salvage(self, team: Team, aftermath: Aftermath) -> None:
        context, choices = self.context, []
        for key in aftermath.salvage:
            gun = context.season.shop.firearms[key]
            if taker := fitted(context.season, team, key):
                keep = partial(context.add, Salvaged(team.name, key, keep=True))
                choices.append(
                    Choice(
                        f"{gun.name}, for {taker[0].name}",
                        descriptions.of_gun(gun, context.season.shop.figures),
                        keep,
                    )
                )
            sell = partial(context.add, Salvaged(team.name, key, keep=False))
            choices.append(Choice(f"Sell the {gun.name}", "at its full price", sell, f"+{dollars(gun.cost)}"))
        context.shell.open(ChoiceDialog(context.shell, "The winner takes one piece", choices))


def _fate(casualty: Casualty, one: Member | Ride) -> str:
    if casualty.replaced_by:
        return f"Dead. {casualty.replaced_by} takes the gear"
    if casualty.fate == "dead":
        return "Dead, unless the clinic steps in"
    words = {"scarred": "Scarred", "misses": "Misses the next game", "well": "Fell, but is well"}[
        casualty.fate
    ]
    if not casualty.showing.fell:
        words = "Still standing"
    if casualty.showing.severed:
        lost = f"Lost the {' and the '.join(map(spoken, casualty.showing.severed))}"
        words = lost if casualty.fate == "well" else f"{lost}; {words.lower()}"
    for scar in (
        (each for each in one.traits if each.name == casualty.scar) if isinstance(one, Member) else ()
    ):
        words += f" ({scar.name.lower()}: {descriptions.of_trait(scar)})"
    return words
