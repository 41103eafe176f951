"""The list of crews: making, copying, renaming, printing and deleting them."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect

from game.content.catalogue import catalogue_folder, own_catalogue
from game.content.crews.descriptions import strength_of
from game.content.crews.random_crew import random_crew
from game.content.crews.sheets import write_sheets
from game.content.crews.shelf import CrewFile, restore, under_a_free_name
from game.content.rule_sets import rule_set
from game.errors import BlacktopError
from game.rules.costs import cost_of
from game.rules.crews import LONGEST_NAME, USUAL_BUDGET, Crew
from game.rules.limits import broken_limits
from game.rules.shop import Shop
from game.text import dollars
from game.ui.builder.cautions import crew_cautions
from game.ui.builder.crew_list import crew_files
from game.ui.builder.summary import SIDE, draw_flaws, draw_line_up, draw_portrait
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Press, Tip
from game.ui.kit.side_styles import SideStyles
from game.ui.panels.rule_switch import draw_rule_switch
from game.ui.screens.crew_builder import CrewBuilder
from game.ui.screens.picker import Picker
from game.ui.screens.screen import PAGE, Screen, Shell
from game.ui.shell.failures import reading

_LIST, _ROW, _ROWS = 250, 52, 9
_MOST_SHOWN = 21


def _catalogue(rules: str | None) -> Shop:
    with reading(catalogue_folder()):
        return own_catalogue(rules=rules)


class Crews(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.shop, self.styles = _catalogue(shell.rules), SideStyles([SIDE])
        self.said, self.problem = "", ""
        self.binned: list[Path] = []
        self._look_for(None)

    @property
    def question(self) -> object:
        return self.chosen

    def back(self) -> None:
        self.shell.show(None)

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.VOID)
        page = PAGE.move_to(center=canvas.area.center)
        canvas.text("Crews", (page.x, page.y - 2), 30, bold=True)
        for number, crew_file in enumerate(self.crew_files[self.scroll.first :][:_ROWS]):
            row = Rect(page.x, page.y + 48 + number * _ROW, _LIST, _ROW - 5)
            canvas.row(
                crew_file.name, row, partial(setattr, self, "chosen", crew_file), crew_file is self.chosen
            )
            canvas.text(crew_file.name, (row.x + 12, row.y + 1), 18, bold=True, width=row.width - 24)
            about, colour = self._status[crew_file]
            canvas.text(about, (row.x + 12, row.y + 24), 14, colour, width=row.width - 24)
        half = Rect(page.x, page.bottom - 96, _LIST // 2 - 3, 42)
        canvas.button("New crew", half, self._safely(self._new), size=16)
        if canvas.button(
            "Random crew", half.move_to(right=page.x + _LIST), self._safely(self._random), size=16
        ):
            canvas.tip = Tip(
                "A legal random crew", note=f"For {dollars(self._budget)}, the chosen crew's budget."
            )
        self.scroll.draw(
            canvas, Rect(page.x + 96, page.bottom - 44, _LIST - 96, 34), len(self.crew_files), _ROWS
        )
        area = Rect(page.x + _LIST + 16, page.y + 48, page.width - _LIST - 16, page.height - 48)
        draw_rule_switch(
            canvas,
            Rect(area.x, page.y + 4, area.width, 32),
            self.shop.rules,
            lambda rules: self._safely(partial(self._choose_rules, rules))(),
        )
        canvas.box(area, theme.PANEL, theme.RULE, radius=0)
        try:
            with reading(self.chosen.path):
                self._draw_crew(canvas, area.inflate(-32, -24))
        except BlacktopError as error:
            self.chosen.crew, self.chosen.problem, canvas.is_rough = None, str(error), True
            self._status[self.chosen] = self._status_of(self.chosen)
        canvas.button("Back", Rect(page.x, page.bottom - 44, 88, 34), self.back)

    @property
    def _budget(self) -> int:
        return self.chosen.crew.budget if self.chosen.crew else USUAL_BUDGET

    def _draw_crew(self, canvas: Canvas, area: Rect) -> None:
        crew_file, crew = self.chosen, self.chosen.crew
        flaws = broken_limits(crew, self.shop) if crew else []
        if crew and not crew_file.is_shipped:
            self.entries.draw(
                canvas, "Rename", area.move_to(size=(400, 36)), crew.name, LONGEST_NAME, self._rename
            )
        else:
            canvas.text(crew_file.name, area.topleft, 26, bold=True, width=area.width - 260)
        if crew:
            cost = cost_of(crew, self.shop)
            spent = f"{dollars(cost)} of {dollars(crew.budget)}"
            if cost > crew.budget and not flaws:
                spent += ", but legal at 1.0 prices"
            canvas.text(spent, (area.right, area.y + 6), 19, theme.GOLD, bold=True, anchor="topright")
            canvas.text(
                crew.notes or strength_of(crew), (area.x, area.y + 42), 15, theme.QUIET, width=area.width
            )
            rows, top = -(-min(_MOST_SHOWN, len(crew.everyone)) // 3), area.y + 74
            if 0 < rows <= 4:
                draw_line_up(canvas, Rect(area.x, top, area.width, 142), crew, self.shop)
                top += 152
            for number, one in enumerate(crew.everyone[:_MOST_SHOWN]):
                cell = Rect(
                    area.x + number % 3 * (area.width + 6) // 3,
                    top + number // 3 * 48,
                    (area.width - 12) // 3,
                    43,
                )
                canvas.box(cell, theme.RAISED)
                draw_portrait(
                    canvas, cell, one, crew, self.shop, any(each.owner == one.name for each in flaws)
                )
            top += 48 * rows + 8
            cautions = crew_cautions(crew, self.shop)
            draw_flaws(canvas, Rect(area.x, top, area.width, area.bottom - 76 - top), flaws, cautions)
        else:
            canvas.paragraph(
                f"{crew_file.path} cannot be read, and is left as it is.\n{crew_file.problem}",
                (area.x, area.y + 48),
                15,
                theme.BAD,
                area.width,
            )
        canvas.text(
            self.problem or self.said,
            (area.x, area.bottom - 70),
            14,
            theme.BAD if self.problem else theme.QUIET,
            width=area.width,
        )
        choices: dict[str, Press | None] = {
            "Copy": self._copy if crew else None,
            "Rename": partial(self.entries.open, "Rename", crew_file.name, LONGEST_NAME, self._rename)
            if crew and not crew_file.is_shipped
            else None,
            "Print": self._print if crew else None,
            "Delete": None if crew_file.is_shipped else self._delete,
        } | ({"Undo delete": self._restore} if self.binned else {})
        for number, (label, press) in enumerate(choices.items()):
            canvas.button(
                label,
                Rect(area.x + 102 * number, area.bottom - 38, 96, 34),
                press and self._safely(press),
                size=14,
            )
        play = (
            self._safely(lambda: self.shell.show(Picker(self.shell, crew_file.path)))
            if crew and not flaws
            else None
        )
        canvas.button("Play", Rect(area.right - 264, area.bottom - 42, 128, 42), play, size=17)
        canvas.button(
            "Edit",
            Rect(area.right - 128, area.bottom - 42, 128, 42),
            self._edit if crew else None,
            theme.GOLD,
            18,
        )

    def _choose_rules(self, rules: str) -> None:
        self.shop = _catalogue(rules)
        self.shell.rules, before = rules, self.chosen
        namesake = rule_set(rules).crews / before.path.name
        self._look_for(namesake if before.is_shipped else before.path)

    def _safely(self, press: Press) -> Callable[[], None]:
        def attempt() -> None:
            self.said = self.problem = ""
            try:
                press()
            except BlacktopError as error:
                self.problem = str(error)

        return attempt

    def _look_for(self, path: Path | None) -> None:
        """Reads the crews again, and chooses the one at `path`."""
        self.crew_files = crew_files(self.shop)
        self.chosen = next((each for each in self.crew_files if each.path == path), self.crew_files[0])
        self.scroll.first = max(0, self.crew_files.index(self.chosen) - _ROWS + 1)
        self._status = {each: self._status_of(each) for each in self.crew_files}

    def _status_of(self, crew_file: CrewFile) -> tuple[str, theme.Colour]:
        if not crew_file.crew or broken_limits(crew_file.crew, self.shop):
            return "Not ready to play" if crew_file.crew else "Cannot be read", theme.BAD
        whose = "Shipped" if crew_file.is_shipped else "Yours"
        return (
            f"{whose}, {dollars(cost_of(crew_file.crew, self.shop))}",
            theme.QUIET,
        )

    def _add(self, crew: Crew) -> None:
        self._look_for(CrewFile.new(under_a_free_name(crew, self.crew_files)).path)

    def _new(self) -> None:
        self._add(Crew("My crew", rules=self.shop.rules))
        self._edit()

    def _random(self) -> None:
        self._add(random_crew(self.shop, self._budget, secrets.randbits(40)))

    def _copy(self) -> None:
        if self.chosen.crew:
            self._add(self.chosen.crew)

    def _rename(self, name: str) -> None:
        crew_file, crew = self.chosen, self.chosen.crew
        if crew and name and name != crew.name:
            renamed = under_a_free_name(
                replace(crew, name=name), [each for each in self.crew_files if each is not crew_file]
            )
            self._safely(lambda: self._look_for(crew_file.saved(renamed).path))()

    def _print(self) -> None:
        if self.chosen.crew:
            self.said = f"Open this in a browser, and print it: {write_sheets(self.chosen.crew, self.shop)}"

    def _delete(self) -> None:
        self.binned.append(self.chosen.deleted())
        self.said = f"{self.chosen.name} is now {self.binned[-1]}"
        self._look_for(None)

    def _restore(self) -> None:
        self._look_for(restore(self.binned.pop()))

    def _edit(self) -> None:
        self.shell.show(CrewBuilder(self.shell, self.chosen, self.shop, self._come_back))

    def _come_back(self, crew_file: CrewFile) -> None:
        self._look_for(crew_file.path)
        self.shell.show(self)
