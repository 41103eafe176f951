"""Building a crew: its roster, the pages of whoever is chosen, and what it all comes to."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace
from pygame import Rect

from game.content.crews.editing import changed, joined
from game.content.crews.random_crew import STREET_NAMES, VEHICLE_NAMES
from game.content.crews.shelf import CrewFile
from game.content.toml_reader import Reader
from game.rules.costs import cost_of
from game.rules.crews import LONGEST_NAME, LONGEST_NOTES, MOST_CHARACTERS, MOST_VEHICLES, Budget, Member, Ride
from game.rules.shop import Shop
from game.text import dollars
from game.ui.builder import character, garage
from game.ui.builder.cautions import cautions_of
from game.ui.builder.draft import Draft
from game.ui.builder.form import Form, rename
from game.ui.builder.ready_made import character_choices, vehicle_choices
from game.ui.builder.summary import SIDE, draw_flaws, draw_portrait, draw_summary
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.side_styles import SideStyles
from game.ui.screens.choice_dialog import Choice, ChoiceDialog
from game.ui.screens.screen import PAGE, Screen, Shell

_ROSTER, _SUMMARY, _ROW, _ROWS = 236, 270, 46, 10
_FIRST_CHASSIS = "renegade"
_CHANGEABLE = "You can change anything about it afterwards."

Pages = Mapping[str, Callable[[Form, Any], None]]  # by title


class CrewBuilder(Screen):
    """A season's shop is this screen with its own draft, `draw_top`, `draw_foot`, `pages_of` and `join`."""

    def __init__(
        self, shell: Shell, crew_file: CrewFile, shop: Shop, leave: Callable[[CrewFile], object]
    ) -> None:
        super().__init__(shell)
        self.draft, self.leave, self.styles = Draft(crew_file, shop), leave, SideStyles([SIDE])
        self.page, self.problem = 0, ""

    def act(self, action: str) -> None:
        super().act(action)
        if action == "undo":
            self.draft.undo()
        elif action == "save" and self.draft.unsaved:
            self.draft.save()

    def back(self) -> None:
        """Leaves the builder, unless the crew cannot be saved."""
        self.act("save")
        if not self.draft.unsaved:
            self.leave(self.draft.crew_file)

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.VOID)
        page, draft = PAGE.move_to(center=canvas.area.center), self.draft
        self.draw_top(canvas, page.move_to(height=34))
        body = Rect(page.x, page.y + 44, page.width, page.height - 82)
        self._draw_roster(canvas, body.move_to(width=_ROSTER))
        middle = Rect(body.x + _ROSTER + 10, body.y, body.width - _ROSTER - _SUMMARY - 20, body.height)
        right = body.move_to(x=body.right - _SUMMARY, width=_SUMMARY)
        for panel in (middle, right):
            canvas.box(panel, theme.PANEL, theme.RULE)
        inside, one = right.inflate(-24, -16), draft.one
        if one:
            self._draw_page(canvas, middle.inflate(-24, -20), one)
        else:
            canvas.text(
                "Begin by adding a character or a vehicle.", middle.center, 19, theme.QUIET, anchor="center"
            )
        top = draw_summary(canvas, inside, one, draft.shop) if one else inside.y
        flaws = sorted(draft.flaws, key=lambda flaw: flaw.owner not in ("", one and one.name))
        ones_first = sorted(draft.crew.everyone, key=lambda each: each is not one)
        cautions = [text for each in ones_first for text in cautions_of(each, draft.crew, draft.shop)]
        draw_flaws(canvas, Rect(inside.x, top, inside.width, inside.bottom - top), flaws, cautions)
        self.draw_foot(canvas, Rect(page.x, page.bottom - 30, page.width, 30))

    def draw_top(self, canvas: Canvas, row: Rect) -> None:
        draft, crew = self.draft, self.draft.crew
        self.entries.draw(
            canvas, "Crew's name", row.move_to(width=_ROSTER), crew.name, LONGEST_NAME, self._name
        )
        canvas.text("Budget", (row.x + 258, row.centery), 15, theme.QUIET, anchor="midleft")
        self.entries.draw(
            canvas, "Budget", row.move_to(x=row.x + 312, width=120), dollars(crew.budget), 14, self._budget
        )
        cost = cost_of(crew, draft.shop)
        left, colour = crew.budget - cost, theme.BAD if cost > crew.budget else theme.GOOD
        canvas.text(
            f"{dollars(cost)} spent, at {draft.shop.rules} prices", (row.x + 448, row.y - 1), 15, bold=True
        )
        canvas.text(
            f"{dollars(abs(left))} {'over' if left < 0 else 'left'}",
            (row.x + 838, row.y - 1),
            15,
            colour,
            bold=True,
            anchor="topright",
        )
        canvas.meter(Rect(row.x + 448, row.bottom - 10, 390, 8), cost / max(1, crew.budget), colour)
        canvas.button(
            "Undo", row.move_to(x=row.right - _SUMMARY, width=100), draft.undo if draft.earlier else None
        )
        canvas.button("Done", row.move_to(x=row.right - 160, width=160), self.back, theme.GOLD, 17)

    def _draw_roster(self, canvas: Canvas, area: Rect) -> None:
        draft, crew = self.draft, self.draft.crew
        for row, (place, one) in enumerate([*enumerate(crew.everyone)][self.scroll.first :][:_ROWS]):
            line = Rect(area.x, area.y + row * _ROW, area.width, _ROW - 4)
            canvas.row(one.name, line, partial(setattr, draft, "place", place), one is draft.one)
            draw_portrait(
                canvas, line, one, crew, draft.shop, any(each.owner == one.name for each in draft.flaws)
            )
        self.scroll.draw(canvas, Rect(area.x, area.bottom - 78, area.width, 28), len(crew.everyone), _ROWS)
        half = Rect(area.x, area.bottom - 40, area.width // 2 - 3, 40)
        canvas.button(
            "Add character", half, self._offer_characters if len(crew.characters) < MOST_CHARACTERS else None
        )
        canvas.button(
            "Add vehicle",
            half.move_to(right=area.right),
            self._offer_vehicles if len(crew.vehicles) < MOST_VEHICLES else None,
        )

    def pages_of(self, one: Member | Ride) -> Pages:
        return character.PAGES if isinstance(one, Member) else garage.PAGES

    def _draw_page(self, canvas: Canvas, area: Rect, one: Member | Ride) -> None:
        draft, is_member = self.draft, isinstance(one, Member)
        form = Form(
            canvas, area.move_to(y=area.y + 42, height=area.height - 42), draft, self.shell, self.entries
        )
        pages = self.pages_of(one)
        page = min(self.page, len(pages) - 1)
        form.switch(
            area.move_to(size=(340, 30)),
            {title: (n == page, partial(setattr, self, "page", n)) for n, title in enumerate(pages)},
        )
        has_room = (
            len(draft.crew.characters) < MOST_CHARACTERS
            if is_member
            else len(draft.crew.vehicles) < MOST_VEHICLES
        )
        canvas.button(
            "Copy", Rect(area.right - 160, area.y, 76, 30), self._copy if has_room else None, size=14
        )
        canvas.button("Remove", Rect(area.right - 80, area.y, 80, 30), self._remove, size=14)
        with canvas.within(area.inflate(8, 16)):
            [*pages.values()][page](form, one)

    def draw_foot(self, canvas: Canvas, row: Rect) -> None:
        draft = self.draft
        if draft.unsaved:
            canvas.text(
                f"Not saved. {draft.unsaved}",
                row.midleft,
                14,
                theme.BAD,
                width=row.width - 290,
                anchor="midleft",
            )
            canvas.button("Try again", row.move_to(x=row.right - _SUMMARY, width=100), draft.save, size=14)
            canvas.button(
                "Leave it unsaved",
                row.move_to(x=row.right - 160, width=160),
                partial(self.leave, draft.crew_file),
                size=14,
            )
            return
        canvas.text("About the crew", row.midleft, 15, theme.QUIET, anchor="midleft")
        notes = row.move_to(x=row.x + 110, width=row.width - _SUMMARY - 120)
        self.entries.draw(
            canvas,
            "About the crew",
            notes,
            draft.crew.notes,
            LONGEST_NOTES,
            lambda text: draft.become(replace(draft.crew, notes=text)),
        )
        said = (
            "A change makes a copy of your own."
            if draft.crew_file.is_shipped
            else f"Saved as {draft.crew_file.path.name}"
        )
        canvas.text(
            self.problem or said,
            row.midright,
            14,
            theme.BAD if self.problem else theme.QUIET,
            width=_SUMMARY,
            anchor="midright",
        )

    def _name(self, name: str) -> None:
        self.draft.become(replace(self.draft.crew, name=name or self.draft.crew.name))

    def _budget(self, text: str) -> None:
        budget = (reader := Reader({})).read(text, Budget)
        self.problem = "Give a budget such as 80000, or 80k." if reader.flaws else ""
        if not reader.flaws:
            self.draft.become(replace(self.draft.crew, budget=budget))

    def _offer_characters(self) -> None:
        blank = Choice("From scratch", "Unarmed and unskilled: you choose everything.", self._recruit)
        choices = [blank, *character_choices(self.draft, self._hire)]
        self.shell.open(ChoiceDialog(self.shell, "Add a character", choices, _CHANGEABLE))

    def _offer_vehicles(self) -> None:
        choices = [Choice("From scratch", "A bare chassis, for one of your crew to drive.", self._buy)]
        if len(self.draft.crew.characters) < MOST_CHARACTERS:
            choices += vehicle_choices(self.draft, self._buy_with_a_driver)
        self.shell.open(ChoiceDialog(self.shell, "Add a vehicle", choices, _CHANGEABLE))

    def _hire(self, member: Member) -> None:
        name = next((each for each in STREET_NAMES if not self.draft.crew.called(each)), "Recruit")
        self.join(replace(member, name=name))

    def _recruit(self) -> None:
        member = Member("Recruit", action=10, wits=8, ego=6, hits=0, role="solo")
        self._hire(replace(member, hits=sum(character.roll_hits(member))))

    def _buy_with_a_driver(self, ride: Ride, driver: Member) -> None:
        self._hire(driver)
        crew = self.draft.crew
        name = next((each for each in VEHICLE_NAMES if not crew.called(each)), ride.name)
        self.join(replace(ride, name=name, seats=(crew.characters[-1].name,)))
        self.draft.earlier.pop()  # so that one undo takes back both

    def _buy(self) -> None:
        crew, shop = self.draft.crew, self.draft.shop
        on_foot = [each for each in crew.characters if not crew.ride_of(each)]
        on_foot.sort(key=lambda one: all(shop.specialisms[key].helps != "driving" for key in one.specialisms))
        name = next((each for each in VEHICLE_NAMES if not crew.called(each)), "Vehicle")
        self.join(Ride(name, _FIRST_CHASSIS, tuple(each.name for each in on_foot[:1])))

    def _copy(self) -> None:
        if isinstance(one := self.draft.one, Ride):
            one = replace(
                one, seats=(), weapons={key: replace(each, gunner=None) for key, each in one.weapons.items()}
            )
        if one:
            self.join(one)

    def join(self, one: Member | Ride) -> None:
        """Adds a character or a vehicle, and opens its name for typing."""
        draft, crew = self.draft, joined(self.draft.crew, one)
        draft.become(crew, len(crew.characters if isinstance(one, Member) else crew.everyone) - 1)
        self.page, self.scroll.first = 0, max(0, draft.place - _ROWS + 1)
        self.entries.open("Name", crew.everyone[draft.place].name, LONGEST_NAME, partial(rename, draft))

    def _remove(self) -> None:
        if self.draft.one:
            self.draft.become(changed(self.draft.crew, self.draft.one, None))
