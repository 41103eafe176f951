"""A crew that is being built. Every change is saved at once, and can be undone."""

from typing import Any

from msgspec.structs import replace

from game.content.crews.editing import changed
from game.content.crews.shelf import CrewFile, under_a_free_name
from game.errors import BlacktopError, Flaw
from game.rules.crews import Crew, Member, Ride
from game.rules.limits import broken_limits
from game.rules.shop import Shop
from game.ui.builder.crew_list import crew_files


class Draft:
    def __init__(self, crew_file: CrewFile, shop: Shop) -> None:
        assert crew_file.crew
        self.crew_file, self.shop, self.crew = crew_file, shop, crew_file.crew
        self.flaws = self.flaws_of(self.crew)
        self.place = 0  # in `crew.everyone`, of the one who is being worked on
        self.unsaved = ""  # why, if so
        self.earlier: list[tuple[Crew, int]] = []

    @property
    def one(self) -> Member | Ride | None:
        everyone = self.crew.everyone
        return everyone[min(self.place, len(everyone) - 1)] if everyone else None

    def with_changes(self, **changes: Any) -> Crew:
        """The crew as it would be with these changes to the one who is being worked on."""
        assert self.one
        return changed(self.crew, self.one, replace(self.one, **changes))

    def edit(self, **changes: Any) -> None:
        self.become(self.with_changes(**changes))

    def become(self, crew: Crew, place: int | None = None) -> None:
        if crew != self.crew:
            self.earlier.append((self.crew, self.place))
            self._take(crew, self.place if place is None else place)

    def undo(self) -> None:
        if self.earlier:
            self._take(*self.earlier.pop())

    def flaws_of(self, crew: Crew) -> list[Flaw]:
        return broken_limits(crew, self.shop)

    def would_break(self, crew: Crew) -> list[Flaw]:
        return [flaw for flaw in self.flaws_of(crew) if flaw not in self.flaws]

    def save(self) -> None:
        try:
            if self.crew_file.is_shipped:
                self.crew = under_a_free_name(self.crew, crew_files(self.shop))
                self.earlier = [(replace(crew, name=self.crew.name), place) for crew, place in self.earlier]
            self.crew_file, self.unsaved = self.crew_file.saved(self.crew), ""
        except BlacktopError as error:
            self.unsaved = str(error)

    def _take(self, crew: Crew, place: int) -> None:
        self.crew, self.place, self.flaws = crew, place, self.flaws_of(crew)
        self.save()
