"""The rows that the builder's pages are made of, laid out from the top down."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from pygame import Rect

from game.content.crews.editing import unused_name
from game.rules.costs import cost_of
from game.rules.crews import LONGEST_NAME, LONGEST_NOTES, Crew, same_name
from game.text import dollars, sentence
from game.ui.builder.draft import Draft
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas, Press, Tip
from game.ui.kit.entry import Entries
from game.ui.screens.choice_dialog import Choice, ChoiceDialog, Group, Picture
from game.ui.screens.screen import Shell

CROSS = "\N{MULTIPLICATION SIGN}"
_LABEL, _HEIGHT, _GAP = 96, 28, 4


class Offer(NamedTuple):
    label: str
    about: str
    crew: Crew  # as it would then be
    picture: Picture | None = None
    group: Group | None = None


Goods = Mapping[Any, tuple[str, str]]  # by key: the name, and what it does


class Form:
    def __init__(self, canvas: Canvas, area: Rect, draft: Draft, shell: Shell, entries: Entries) -> None:
        self.canvas, self.area, self.draft, self.shell, self.entries = canvas, area, draft, shell, entries
        self.shop, self.y = draft.shop, area.y
        self.columns = 1  # of an item list

    def row(self, label: str = "", gap: int = 0) -> Rect:
        """Starts a row with a label. Returns the room to its right."""
        row = Rect(self.area.x + _LABEL, self.y + gap, self.area.width - _LABEL, _HEIGHT)
        self.canvas.text(
            label, (self.area.x, row.centery), 15, theme.QUIET, width=_LABEL - 6, anchor="midleft"
        )
        self.y = row.bottom + _GAP
        return row

    def remark(self, text: str) -> None:
        self.y = (
            self.canvas.paragraph(text, (self.area.x, self.y + 2), 14, theme.QUIET, self.area.width).bottom
            + 6
        )

    def name_and_notes(self) -> None:
        draft, one = self.draft, self.draft.one
        assert one
        self.entries.draw(
            self.canvas, "Name", self.row("Name"), one.name, LONGEST_NAME, partial(rename, draft)
        )
        self.entries.draw(
            self.canvas,
            "Notes",
            self.row("Notes"),
            one.notes,
            LONGEST_NOTES,
            lambda text: draft.edit(notes=text),
        )

    def switch(self, row: Rect, options: Mapping[str, tuple[bool, Press | None]], what: str = "") -> None:
        """Buttons side by side, by label: whether it is the chosen one, and what pressing it does."""
        width = (row.width + _GAP) // len(options)
        for number, (label, (chosen, press)) in enumerate(options.items()):
            area = Rect(row.x + number * width, row.y, width - _GAP, row.height)
            self.canvas.button(
                label, area, press, theme.TEXT if chosen else None, 14, called=f"{what} {label}".strip()
            )

    def stepper(
        self, row: Rect, what: str, value: int, among: range, change: Callable[[int], object]
    ) -> Rect:
        """Draws a number between a minus and a plus button. Returns the rest of the row."""
        less, more = Rect(row.topleft, (32, row.height)), Rect(row.x + 76, row.y, 32, row.height)
        for label, area, to in (
            ("\N{MINUS SIGN}", less, min(value - 1, among[-1])),
            ("+", more, max(value + 1, among[0])),
        ):
            called = f"{'More' if area is more else 'Less'} {what}"
            self.canvas.button(
                label, area, partial(change, to) if to in among else None, size=17, called=called
            )
        self.canvas.text(str(value), (row.x + 54, row.centery), 18, bold=True, anchor="center")
        return Rect(more.right + 10, row.y, row.right - more.right - 10, row.height)

    def beside(self, area: Rect, text: str) -> None:
        self.canvas.text(text, area.midleft, 14, theme.QUIET, width=area.width, anchor="midleft")
        if self.canvas.points_at(area) and self.canvas.width_of(text, 14) > area.width:
            self.canvas.tip = Tip("In full", note=text)

    def offer_list(self, title: str, offers: Callable[[], Iterable[Offer]]) -> Press:
        """What opens a list, with the price of each offer and the limits that it would break."""

        def choices() -> Iterable[Choice]:
            now = cost_of(draft.crew, self.shop)
            for label, about, crew, picture, group in offers():
                more, broken = cost_of(crew, self.shop) - now, draft.would_break(crew)
                sign = "+" if more > 0 else "\N{MINUS SIGN}"
                price = sign + dollars(abs(more)) if more else ""
                warning = "\n".join(sentence(f"{each.problem}; {each.remedy}") for each in broken)
                aside = ", ".join(filter(None, ["breaks a limit" if broken else "", price]))
                buy = partial(draft.become, crew)
                yield Choice(label, about, buy, aside, warning, crew == draft.crew, picture, group)

        draft = self.draft
        return lambda: self.shell.open(ChoiceDialog(self.shell, title, [*choices()]))

    def item_list(
        self,
        label: str,
        field: str,
        goods: Goods,
        most: int,
        for_sale: Sequence[Any] | None = None,
        shown_as: Callable[[Any], tuple[Picture, Group]] | None = None,
    ) -> None:
        """One of the lists that a character or a vehicle has. A click on an item offers others for it."""
        draft, owned = self.draft, getattr(self.draft.one, field)
        is_single = not isinstance(owned, tuple)
        owned = tuple(filter(None, [owned])) if is_single else owned

        def having(place: int, *keys: Any) -> Crew:
            held = (*owned[:place], *keys, *owned[place + 1 :])
            return draft.with_changes(**{field: next(iter(held), None) if is_single else held})

        def sell_one(place: int) -> None:
            draft.become(having(place))

        def offers(place: int) -> Iterator[Offer]:
            for key in goods if for_sale is None else for_sale:
                picture, group = shown_as(key) if shown_as else (None, None)
                yield Offer(*goods[key], having(place, key), picture, group)

        row = self.row(label, gap=4)
        add = self.offer_list(label, partial(offers, len(owned))) if len(owned) < most else None
        self.canvas.button(
            "Add", row.move_to(x=row.right - 50, width=50), add, size=14, called=f"Add {label.lower()}"
        )
        width = (row.width - 50) // self.columns
        if add and not owned:
            self.canvas.row(f"No {label.lower()}", row.move_to(width=row.width - 54), add)
            self.canvas.text("none", (row.x + 8, row.centery), 14, theme.QUIET, anchor="midleft")
        for number, (key, count) in enumerate(Counter(owned).items()):
            row = self.row() if number and not number % self.columns else row
            place, (name, about) = len(owned) - 1 - owned[::-1].index(key), goods[key]
            cell = Rect(row.x + number % self.columns * width, row.y, width - _GAP - 26, row.height)
            self.canvas.row(
                f"Swap {name}", cell, self.offer_list(f"In place of {name}", partial(offers, place))
            )
            shown = f"{count} x {name}" if count > 1 else name
            end = self.canvas.text(
                shown, (cell.x + 8, cell.centery), 14, bold=True, width=cell.width - 12, anchor="midleft"
            ).right
            if self.columns == 1:
                self.canvas.text(
                    about,
                    (end + 8, cell.centery),
                    13,
                    theme.QUIET,
                    width=max(1, cell.right - end - 12),
                    anchor="midleft",
                )
            if self.canvas.points_at(cell):
                self.canvas.tip = Tip(shown, note=sentence(about))
            sell = Rect(cell.right + 1, cell.y, 25, cell.height)
            self.canvas.button(CROSS, sell, partial(sell_one, place), called=f"Sell {name}")


def rename(draft: Draft, name: str) -> None:
    """Renames the one being worked on. A name that is taken gets a number, since seats go by name."""
    if name and draft.one:
        draft.edit(name=name if same_name(name, draft.one.name) else unused_name(draft.crew, name))
