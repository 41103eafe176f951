"""What the season's pages share: the season that they show, and small things to draw."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, reduce

from pygame import Rect

from game.content.crews import descriptions
from game.errors import BlacktopError
from game.records.lines import Player
from game.rules.costs import cost_of
from game.rules.crews import Member, Ride
from game.season.facts import Advanced, AnyFact, Mended, Remedy
from game.season.folder import SeasonFolder
from game.season.manager import best_advance, bots_business
from game.season.mending import remedies
from game.season.progress import after
from game.season.state import Season, Team
from game.season.trading import advance_name, advances_due, advances_for
from game.text import dollars, sentence
from game.ui.builder.summary import SIDE, figure_of
from game.ui.kit import theme
from game.ui.kit.brush import Pixel
from game.ui.kit.canvas import Canvas, Tip
from game.ui.kit.side_styles import SideStyles
from game.ui.kit.theme import Colour
from game.ui.scene.miniatures import icon
from game.ui.screens.choice_dialog import Choice, ChoiceDialog
from game.ui.screens.screen import Shell

_SMALLEST = 13
_REMEDIES: dict[Remedy, tuple[str, str]] = {
    "clinic": ("Clinic", "The death becomes a scar."),
    "replace": ("Replace", "A recruit of the same sort takes the gear and the seat, but has no experience."),
    "limb": ("Cyber limb", "It ends the penalty for a lost limb, and gives a small bonus."),
    "rebuild": ("Rebuild", "A wreck stays at home until it is rebuilt."),
}


class SeasonContext:
    """The season in a window. A step that fails leaves its cause in `problem`."""

    def __init__(self, shell: Shell, folder: SeasonFolder) -> None:
        self.shell, self.folder, self.problem = shell, folder, ""

    @property
    def season(self) -> Season:
        return self.folder.season

    def attempt(self, step: Callable[[], object]) -> bool:
        try:
            step()
        except BlacktopError as error:
            self.problem = str(error)
            return False
        self.problem = ""
        return True

    def add(self, *facts: AnyFact) -> None:
        """Adds a person's facts, and then whatever the bots do next."""
        if self.attempt(partial(self.folder.add, *facts)):
            self.attempt(lambda: self.folder.add(*bots_business(self.season)))

    def may_change(self, team: Team) -> bool:
        """Whether a person may change this crew now."""
        season = self.season
        return not (
            team.is_bot or season.has_ended or (season.is_playing and team.name in season.fixtures[0])
        )

    def colour_of(self, team: Team) -> Colour:
        return styles_of([*self.season.teams].index(team.name)).colour(SIDE)

    @contextmanager
    def painted(self, canvas: Canvas, team: Team) -> Iterator[None]:
        """Figures that are drawn within this wear the crew's paint."""
        before, canvas.styles = canvas.styles, styles_of([*self.season.teams].index(team.name))
        yield
        canvas.styles = before

    def draw_figure(
        self,
        canvas: Canvas,
        team: Team,
        one: Member | Ride,
        centre: Pixel,
        size: int = 30,
        faint: bool = False,
    ) -> None:
        with self.painted(canvas, team):
            length = size * 6 // 5 if isinstance(one, Ride) else size
            canvas.place(
                icon(canvas, figure_of(one, self.season.shop), length, faint=faint), centre, "center"
            )

    def draw_buttons(self, canvas: Canvas, row: Rect, team: Team, name: str) -> int:
        """Draws, from the right, what can be done for a character or a vehicle. Returns where they begin."""
        right = row.right
        if not self.may_change(team):
            return right
        for remedy, price in reversed(remedies(self.season, team, name).items()):
            title, about = _REMEDIES[remedy]
            label = f"{title} {dollars(price)}"
            width = canvas.width_of(label, 14, bold=True) + 18
            press = partial(self.add, Mended(team.name, name, remedy)) if price <= team.money else None
            if canvas.button(
                label, Rect(right - width, row.y, width, row.height), press, None, 14, f"{title} {name}"
            ):
                canvas.tip = Tip(title, note=about if press else f"{about} The crew cannot pay for it.")
            right -= width + 4
        if advances_due(self.season, team, name) > 0 and self.season.fixtures:
            area = Rect(right - 84, row.y, 84, row.height)
            canvas.button(
                "Advance", area, partial(self._offer_advances, team, name), theme.GOOD, 14, f"Advance {name}"
            )
            right -= 88
        return right

    def _offer_advances(self, team: Team, name: str) -> None:
        season, member = self.season, team.member(name)
        best, choices = best_advance(season, team, member), []
        for fact, then in advances_for(season, team, member).items():
            label = advance_name(season, fact, then)
            price = f"price +{dollars(cost_of(then, season.shop) - cost_of(member, season.shop))}"
            about = _about(season, fact, then)
            choices.append(Choice(label, about, partial(self.add, fact), price, chosen=fact == best))
        hint = "An advance costs no money, but counts against the limit. The one in gold is a bot's choice."
        self.shell.open(ChoiceDialog(self.shell, f"An advance for {name}", choices, hint))


def styles_of(paint: int) -> SideStyles:
    return SideStyles([SIDE], {SIDE: Player(colour=paint)})


def mend_label(season: Season, mends: list[Mended]) -> str:
    crew = mends[0].crew
    left = reduce(after, mends, season).teams[crew].money
    return f"Mend all for {dollars(season.teams[crew].money - left)}"


def draw_heading(canvas: Canvas, area: Rect, title: str, line: str, colour: Colour = theme.TEXT) -> Rect:
    """Draws a page's title and the line under it. Returns the room below."""
    canvas.text(title, (area.x, area.y - 4), 27, colour, bold=True, width=area.width)
    canvas.text(line, (area.x, area.y + 31), 15, theme.QUIET, width=area.width)
    return Rect(area.x, area.y + 60, area.width, area.height - 60)


def draw_line(canvas: Canvas, area: Rect, text: str, size: int, colour: Colour) -> None:
    """Draws a line of text, smaller if it must. If it is still too long, pointing at it shows it all."""
    size = next(
        (each for each in range(size, _SMALLEST, -1) if canvas.width_of(text, each) <= area.width), _SMALLEST
    )
    canvas.text(text, area.midleft, size, colour, width=area.width, anchor="midleft")
    if canvas.points_at(area) and canvas.width_of(text, size) > area.width:
        canvas.tip = Tip("In full", note=text)


def _about(season: Season, fact: Advanced, then: Member) -> str:
    if fact.specialism:
        return descriptions.of_specialism(season.shop.specialisms[fact.specialism])
    if fact.gain == "hit" or then.role is None:
        return "One more Hit"
    for level, gain in descriptions.rungs_of(then.role, season.shop).items():
        if level >= then.level:
            return sentence(f"+1 to its rolls; at +{level}, {gain}")
    return sentence(descriptions.ROLES[then.role])
