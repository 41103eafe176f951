"""Telling of catalogue files that cannot be used, and offering to go on without them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from pygame import Rect

from game.content.catalogue import catalogue_folder, extended, own_catalogue, shipped_catalogue
from game.errors import BlacktopError
from game.files import files_in
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.screens.screen import Dialog, Shell
from game.ui.shell.failures import reading

_WIDTH, _MOST_LINES = 760, 10


def after_checking_the_catalogue(shell: Shell, go_on: Callable[[], object]) -> None:
    """Goes on at once if every file is good, and otherwise asks first."""
    if bad := _bad_files(shell.rules):
        shell.open(BadCatalogue(shell, bad, go_on))
    else:
        go_on()


def _bad_files(rules: str | None) -> dict[Path, str]:
    """Each with the reason. A file that needs an entry of a bad one is bad too."""
    with suppress(BlacktopError), reading(catalogue_folder()):
        own_catalogue(rules=rules)  # which is kept, so it is the quick way to find none
        return {}
    paths, bad = files_in(catalogue_folder(), ".toml"), {}
    while paths:
        try:
            with reading(catalogue_folder()):
                extended(shipped_catalogue(rules), *paths)
            break
        except BlacktopError as error:
            path = next((each for each in paths if str(error).startswith(str(each))), paths[-1])
            bad[path] = str(error).replace(f"{path}: ", "")
            paths.remove(path)
    return bad


def _set_aside(path: Path) -> None:
    """Gives a file a free name that is not a catalogue's."""
    endings = (".off" if number == 1 else f".off{number}" for number in count(1))
    names = (path.with_name(path.name + ending) for ending in endings)
    path.rename(next(each for each in names if not each.exists()))


class BadCatalogue(Dialog):
    def __init__(self, shell: Shell, bad: dict[Path, str], go_on: Callable[[], object]) -> None:
        super().__init__(shell)
        self.bad, self.go_on, self.problem = bad, go_on, ""

    def draw(self, canvas: Canvas) -> None:
        lines = [f"{path.name}: {line}" for path, why in self.bad.items() for line in why.splitlines()]
        if more := len(lines[_MOST_LINES:]):
            lines[_MOST_LINES:] = [f"And {more} more."]
        are_several, width = len(self.bad) > 1, _WIDTH - 48
        title = "Some catalogue files cannot be used" if are_several else "A catalogue file cannot be used"
        them, causes = "them" if are_several else "it", "\n".join(filter(None, [*lines, self.problem]))
        offer = (
            f"Mend {them}, in {catalogue_folder()}, and try again. Or go on without {them}: that adds .off "
            "to the name, and you can take that off later. Your other files still count."
        )
        height = canvas.size_of(causes, 15, width)[1] + canvas.size_of(offer, 16, width)[1]
        room = self.frame(canvas, (_WIDTH, height + 156), title, leave="Cancel")
        told = canvas.paragraph(causes, room.topleft, 15, theme.BAD, width)
        canvas.paragraph(offer, (room.x, told.bottom + 14), 16, theme.TEXT, width)
        row = Rect(room.x, room.bottom - 42, 250, 42)
        canvas.button(f"Go on without {them}", row, self._go_on_without, theme.GOLD, 16)
        again = partial(after_checking_the_catalogue, self.shell, self.go_on)
        canvas.button("Try again", row.move(260, 0), partial(self._close_and, again), size=16)

    def _go_on_without(self) -> None:
        try:
            for path in filter(Path.exists, self.bad):
                _set_aside(path)
        except OSError as error:
            self.problem = f"{error.filename} cannot be renamed: {error.strerror}"
            return
        self._close_and(self.go_on)

    def _close_and(self, then: Callable[[], object]) -> None:
        self.shell.close()
        then()
