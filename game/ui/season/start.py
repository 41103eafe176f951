"""Starting a season, or opening one that has begun."""

import secrets
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from pygame import Rect

from game.content.catalogue import own_catalogue
from game.content.crews import descriptions
from game.content.crews.shelf import CrewFile
from game.errors import BlacktopError
from game.rules.costs import cost_of
from game.rules.crews import Crew
from game.rules.limits import broken_limits
from game.season.facts import LEAST_CREWS, MOST_CREWS, Entrant
from game.season.folder import SeasonFolder
from game.season.founding import new_header, new_terms
from game.season.shelf import free_folder, known_seasons
from game.season.terms import Terms
from game.text import counted, dollars
from game.ui.builder.crew_list import crew_files
from game.ui.builder.summary import SIDE, draw_line_up
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Tip
from game.ui.screens.choice_dialog import Choice, ChoiceDialog
from game.ui.screens.screen import PAGE, Screen, Shell, draw_notices
from game.ui.season.parts import styles_of
from game.ui.season.screen import SeasonScreen
from game.ui.shell.failures import reading

_LEFT, _CARD, _COLUMNS, _ROWS = 790, 168, 3, 3
_MOST_LISTED = 22  # seasons


class SavedSeason:
    """A season on the disk, as a list shows it. It is opened only when it is looked at."""

    def __init__(self, path: Path, played: float) -> None:
        self.path, self.played, self.problem = path, played, ""

    @cached_property
    def folder(self) -> SeasonFolder | None:
        try:
            with reading(self.path):
                return SeasonFolder(self.path)
        except BlacktopError as error:
            self.problem = str(error)
            return None

    @property
    def status(self) -> str:
        if self.folder is None:
            return "cannot be opened"
        season = self.folder.season
        return (
            f"won by {season.champion.name}" if season.champion else season.round_name(season.round).lower()
        )

    def screen(self, shell: Shell) -> SeasonScreen:
        with reading(self.path):
            return SeasonScreen(shell, SeasonFolder(self.path))


def saved_seasons() -> list[SavedSeason]:
    return [SavedSeason(*each) for each in known_seasons().items()][:_MOST_LISTED]


def unfinished_season(since: float) -> SavedSeason | None:
    """The season that was last played, if that was after a timestamp and it is not over."""
    latest = next((each for each in saved_seasons() if each.played >= since), None)
    return latest if latest and latest.folder and not latest.folder.season.has_ended else None


@dataclass
class _Place:
    crew_file: CrewFile
    is_bot: bool


class NewSeason(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shop, self.problem = own_catalogue(rules=shell.rules), ""
        self.terms, self.saved = new_terms(self.shop), saved_seasons()
        self.crew_files = [each for each in crew_files(self.shop) if each.crew and each.crew.everyone]
        self.refusals = {each: self._refusal(_crew_in(each)) for each in self.crew_files}
        self.able = [each for each in self.crew_files if not self.refusals[each]]
        if not self.able:
            raise BlacktopError(
                f"no crew is within every limit and {dollars(self.terms.first_limit)}; build one"
            )
        self.places, self.place = [_Place(self.able[0], False)], 0
        self._add()
        self.place = 0

    def back(self) -> None:
        self.shell.show(None)

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.VOID)
        page, terms = PAGE.move_to(center=canvas.area.center), self.terms
        title = canvas.text("A new season", (page.x, page.y - 2), 28, bold=True)
        about = f"{terms.rounds} rounds and a final, with crews that are paid, scarred and promoted."
        canvas.text(about, (title.right + 16, page.y + 11), 16, theme.QUIET)
        canvas.button("Back", Rect(page.right - 100, page.y + 2, 100, 36), self.back)
        if self.saved:
            canvas.button("Your seasons", Rect(page.right - 250, page.y + 2, 140, 36), self._offer_saved)
        for number, crew_file in enumerate(
            self.crew_files[self.scroll.first * _COLUMNS :][: _COLUMNS * _ROWS]
        ):
            row, column = divmod(number, _COLUMNS)
            width = (_LEFT + 8) // _COLUMNS
            self._draw_crew(
                canvas,
                Rect(page.x + column * width, page.y + 52 + row * (_CARD + 8), width - 8, _CARD),
                crew_file,
            )
        rows = -(-len(self.crew_files) // _COLUMNS)
        if rows < _ROWS:
            _draw_outline(canvas, Rect(page.x, page.bottom - 196, _LEFT, 196), terms)
        self.scroll.draw(canvas, Rect(page.x, page.bottom - 36, 200, 36), rows, _ROWS)
        self._draw_places(
            canvas, Rect(page.x + _LEFT + 12, page.y + 52, page.width - _LEFT - 12, page.height - 52)
        )
        notices = [*self.shell.notices, *filter(None, [self.problem])]
        draw_notices(canvas, page.move_to(width=_LEFT), notices, at_top=False)

    def _draw_crew(self, canvas: Canvas, card: Rect, crew_file: CrewFile) -> None:
        crew, refusal = _crew_in(crew_file), self.refusals[crew_file]
        if refusal:
            canvas.box(card, theme.PANEL)
        else:
            canvas.row(
                crew.name,
                card,
                partial(self._choose, crew_file),
                self.places[self.place].crew_file is crew_file,
            )
        paints = [number for number, each in enumerate(self.places) if each.crew_file is crew_file]
        canvas.styles = styles_of(paints[0] if paints else 5)
        draw_line_up(canvas, Rect(card.x + 8, card.y + 8, card.width - 16, 72), crew, self.shop)
        cost = canvas.text(
            dollars(cost_of(crew, self.shop)),
            (card.right - 10, card.y + 87),
            14,
            theme.GOLD,
            anchor="topright",
        )
        canvas.text(crew.name, (card.x + 10, card.y + 83), 18, bold=True, width=cost.left - card.x - 16)
        words = refusal or crew.notes or descriptions.strength_of(crew)
        with canvas.within(Rect(card.x, card.y + 108, card.width, 55)):
            ink = theme.BAD if refusal else theme.QUIET
            drawn = canvas.paragraph(words, (card.x + 10, card.y + 108), 14, ink, card.width - 20)
        if drawn.height > 56 and canvas.points_at(card):
            canvas.tip = Tip(crew.name, note=words)

    def _draw_places(self, canvas: Canvas, panel: Rect) -> None:
        canvas.box(panel, theme.PANEL, theme.RULE)
        area = panel.inflate(-24, -24)
        canvas.text("Who takes part", area.topleft, 20, bold=True)
        canvas.text("Click a place, and then a crew for it.", (area.x, area.y + 27), 14, theme.QUIET)
        for number, place in enumerate(self.places):
            row = Rect(area.x, area.y + 56 + 84 * number, area.width, 78)
            canvas.row(f"Place {number + 1}", row, partial(self._select, number), number == self.place)
            colour = styles_of(number).colour(SIDE)
            canvas.text(
                place.crew_file.name, (row.x + 12, row.y + 6), 19, colour, bold=True, width=row.width - 24
            )
            for column, (label, is_bot) in enumerate((("Person", False), ("Bot", True))):
                button = Rect(row.x + 12 + 84 * column, row.y + 40, 80, 28)
                accent = theme.TEXT if place.is_bot == is_bot else None
                canvas.button(
                    label, button, partial(self._seat, place, is_bot), accent, 14, f"{label} {number + 1}"
                )
            if len(self.places) > LEAST_CREWS:
                button = Rect(row.right - 88, row.y + 40, 76, 28)
                canvas.button(
                    "Remove", button, partial(self._remove, number), size=14, called=f"Remove {number + 1}"
                )
        if len(self.places) < MOST_CREWS:
            canvas.button(
                "Add a crew", Rect(area.x, area.y + 56 + 84 * len(self.places), area.width, 36), self._add
            )
        rules = f"{self.shop.rules.capitalize()} rules. Every step is saved."
        canvas.text(rules, (area.centerx, area.bottom - 74), 14, theme.QUIET, anchor="midtop")
        canvas.button(
            "Start the season", Rect(area.x, area.bottom - 48, area.width, 48), self._start, theme.GOLD, 19
        )

    def _refusal(self, crew: Crew) -> str:
        if cost_of(crew, self.shop) > self.terms.first_limit:
            return f"A season starts with {dollars(self.terms.first_limit)}."
        return "It breaks a limit. Mend it under Crews." if broken_limits(crew, self.shop) else ""

    def _select(self, place: int) -> None:
        self.place = place

    def _seat(self, place: _Place, is_bot: bool) -> None:
        place.is_bot = is_bot

    def _choose(self, crew_file: CrewFile) -> None:
        self.places[self.place].crew_file = crew_file

    def _add(self) -> None:
        taken = [each.crew_file for each in self.places]
        self.places.append(
            _Place(min(self.able, key=lambda each: (each in taken, not each.is_shipped)), True)
        )
        self.place = len(self.places) - 1

    def _remove(self, place: int) -> None:
        del self.places[place]
        self.place = 0

    def _offer_saved(self) -> None:
        choices = []
        for saved in self.saved:
            about = ", ".join(saved.folder.season.teams) if saved.folder else saved.problem
            choices.append(
                Choice(saved.path.name, about, partial(self._open, saved), saved.status, saved.problem)
            )
        self.shell.open(ChoiceDialog(self.shell, "Your seasons", choices))

    def _open(self, saved: SavedSeason) -> None:
        try:
            self.shell.show(saved.screen(self.shell))
        except BlacktopError as error:
            self.problem = str(error)

    def _start(self) -> None:
        entrants = [Entrant(_crew_in(each.crew_file), each.is_bot) for each in self.places]
        self.shell.say_wait("Finding jobs for the season")
        try:
            header = new_header(entrants, self.shop, secrets.randbelow(10**9))
            folder = SeasonFolder.create(free_folder(entrants[0].crew.name), header)
        except BlacktopError as error:
            self.problem = str(error)
        else:
            self.shell.show(SeasonScreen(self.shell, folder))


def _draw_outline(canvas: Canvas, area: Rect, terms: Terms) -> None:
    steps = {
        "Take a job": (
            "The crew lower in the table picks the job and its side, and the weaker crew gets hired guns. "
            f"A win is {counted(terms.win_points, 'point')}. Conceding saves whoever still stands."
        ),
        "Count the cost": (
            "The fallen roll to see who is dead, scarred, laid up or well. "
            "One button pays for the clinic and rebuilds the wrecks, and the winner takes salvage."
        ),
        "Come back stronger": (
            f"Every crew is paid {dollars(terms.pay)} a round, and the limit on what it fields rises. "
            "Experience buys a specialism, a Hit, or a level of a role's ability."
        ),
    }
    width = (area.width + 8) // len(steps)
    for number, (title, words) in enumerate(steps.items()):
        x = area.x + number * width + 10
        canvas.box(Rect(x, area.y, width - 28, 3), theme.GOLD, radius=0)
        canvas.text(title, (x, area.y + 10), 20, bold=True)
        canvas.paragraph(words, (x, area.y + 42), 15, theme.QUIET, width - 28)


def _crew_in(crew_file: CrewFile) -> Crew:
    assert crew_file.crew
    return crew_file.crew
