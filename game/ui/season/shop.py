"""The builder as a season's shop: within the crew's money, and only the gear of those who have played."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.content.crews.shelf import CrewFile
from game.errors import BlacktopError, Flaw
from game.rules.costs import cost_of
from game.rules.crews import Crew, Member, Ride
from game.season.facts import Shopped
from game.season.folder import SeasonFolder
from game.season.mending import recruit_name
from game.season.state import Team
from game.season.trading import bill_for, objections
from game.text import dollars
from game.ui.builder import character
from game.ui.builder.draft import Draft
from game.ui.builder.form import Form
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.screens.crew_builder import CrewBuilder, Pages
from game.ui.screens.screen import Shell
from game.ui.season.careers import draw_career
from game.ui.season.parts import styles_of


class SeasonDraft(Draft):
    """Each change is a fact of the season at once, unless it breaks a limit or cannot be paid for."""

    def __init__(self, folder: SeasonFolder, name: str) -> None:
        self.folder, self.name = folder, name
        super().__init__(CrewFile(folder.file, self.team.crew), folder.season.shop)

    @property
    def team(self) -> Team:
        return self.folder.season.teams[self.name]

    def flaws_of(self, crew: Crew) -> list[Flaw]:
        return objections(self.folder.season, self.team, crew)

    def save(self) -> None:
        self.unsaved = ""
        if not self.flaws and self.crew != self.team.crew:
            try:
                self.folder.add(Shopped(self.name, self.crew))
            except BlacktopError as error:
                self.unsaved = str(error)


class SeasonShop(CrewBuilder):
    draft: SeasonDraft

    def __init__(self, shell: Shell, folder: SeasonFolder, name: str, leave: Callable[[], object]) -> None:
        draft = SeasonDraft(folder, name)
        super().__init__(shell, draft.crew_file, draft.shop, lambda _: leave())
        self.draft, self.styles, self.page = draft, styles_of([*folder.season.teams].index(name)), 2

    def back(self) -> None:
        if not self.draft.flaws:
            super().back()

    def pages_of(self, one: Member | Ride) -> Pages:
        if isinstance(one, Member) and one.name in self.draft.team.careers:
            return {"Career": self._draw_career, "Kit": character.kit}
        return super().pages_of(one)

    def draw_top(self, canvas: Canvas, row: Rect) -> None:
        draft, season = self.draft, self.draft.folder.season
        canvas.text(draft.name, row.midleft, 23, bold=True, width=236, anchor="midleft")
        money, value = (
            draft.team.money - bill_for(season, draft.team, draft.crew),
            cost_of(draft.crew, draft.shop),
        )
        words, colour = (
            (f"{dollars(money)} to spend", theme.GOOD)
            if money >= 0
            else (f"{dollars(-money)} short", theme.BAD)
        )
        canvas.text(words, (row.x + 258, row.centery), 19, colour, bold=True, anchor="midleft")
        colour = theme.GOLD if value > season.limit else theme.GOOD
        canvas.text(f"Worth {dollars(value)}", (row.x + 448, row.y - 1), 15, bold=True)
        limit = f"may field {dollars(season.limit)}"
        canvas.text(limit, (row.x + 838, row.y - 1), 15, colour, bold=True, anchor="topright")
        canvas.meter(Rect(row.x + 448, row.bottom - 10, 390, 8), value / max(1, season.limit), colour)
        canvas.button(
            "Undo", row.move_to(x=row.right - 270, width=100), draft.undo if draft.earlier else None
        )
        canvas.button(
            "Done",
            row.move_to(x=row.right - 160, width=160),
            None if draft.flaws else self.back,
            theme.GOLD,
            17,
        )

    def draw_foot(self, canvas: Canvas, row: Rect) -> None:
        if self.draft.unsaved:
            super().draw_foot(canvas, row)
        elif self.draft.flaws:
            words = "This change is not bought until it is within every limit."
            canvas.text(words, row.midleft, 15, theme.BAD, anchor="midleft")
            press = partial(self.leave, self.draft.crew_file)
            canvas.button("Leave without it", row.move_to(x=row.right - 160, width=160), press, size=14)
        else:
            words = "Gear and vehicles sell for what they cost. A fee for one who has played is not returned."
            canvas.text(words, row.midleft, 15, theme.QUIET, anchor="midleft")

    def join(self, one: Member | Ride) -> None:
        """A recruit, even a copy of one who has played, has no past and a name of its own."""
        if isinstance(one, Member):
            team = replace(self.draft.team, crew=self.draft.crew)
            one = replace(one.as_recruited, name=recruit_name(self.draft.folder.season, team))
        super().join(one)

    def _draw_career(self, form: Form, member: Member) -> None:
        draw_career(
            form.canvas, form.area, self.draft.folder.season, member, self.draft.team.careers[member.name]
        )
