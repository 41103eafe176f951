"""What becomes of a file that is dropped on the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from game.content.catalogue import catalogue_folder
from game.content.dropped import Dropped, take_dropped
from game.content.own_maps import remember
from game.errors import BlacktopError
from game.records import read_record
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.screens.crews import Crews
from game.ui.screens.picker import Picker
from game.ui.screens.replay import ReplayScreen
from game.ui.screens.screen import Dialog, Screen, Shell
from game.ui.screens.table import Table
from game.ui.screens.title import Title
from game.ui.session.replay_session import ReplaySession
from game.ui.shell.failures import reading

_WIDTH = 560
_TAKEN = {
    "pack": "It is now among your maps, under New game.",
    "map": "It is now among your maps, under New game.",
    "crew": "It is now among your crews.",
    "record": "It is a record of a game.",
}


def take_in(shell: Shell, path: Path) -> None:
    """Adds or opens a file. It goes there at once only from a screen on which nothing can be lost."""
    if isinstance(shell.screens[-1], DroppedDialog):
        shell.close()
    try:
        with reading(path):
            dropped = take_dropped(path)
            _offer(shell, path.name, dropped)
    except BlacktopError as error:
        shell.open(DroppedDialog(shell, path.name, str(error)))


def _offer(shell: Shell, name: str, dropped: Dropped) -> None:
    if dropped.kind is None:
        raise BlacktopError("This is no map, pack, crew or record, so nothing was done with it.")
    if dropped.kind == "catalogue":
        raise BlacktopError(f"This is a catalogue. To play with it, copy it into {catalogue_folder()}")
    if dropped.kind == "map":
        remember(dropped.path)
    show, under, told = (
        partial(shell.show, _screen_for(shell, dropped)),
        shell.screens[0],
        _TAKEN[dropped.kind],
    )
    if type(under) in (Title, Picker, Crews, ReplayScreen):
        show()
    elif type(under) is Table and under.session.recorder.path and not under.session.unsaved:
        shell.open(DroppedDialog(shell, name, f"{told} Your game is saved, and will be under Load.", show))
    else:
        later = " To watch it, drop it on the title screen." if dropped.kind == "record" else ""
        shell.open(DroppedDialog(shell, name, told + later))


def _screen_for(shell: Shell, dropped: Dropped) -> Screen | ReplaySession:
    if dropped.kind == "record":
        record = read_record(dropped.path)
        return ReplaySession.of(record.open(), dropped.path, record.header.players)
    path = dropped.path.resolve()
    if dropped.kind == "crew":
        crews = Crews(shell)
        crews.chosen = next((each for each in crews.crew_files if each.path.resolve() == path), crews.chosen)
        crews.scroll.first = crews.crew_files.index(crews.chosen)
        return crews
    picker = Picker(shell)
    picker.chosen = next((each for each in picker.cards if each.path.resolve() == path), picker.chosen)
    picker.scroll.first = picker.cards.index(picker.chosen)
    return picker


class DroppedDialog(Dialog):
    def __init__(self, shell: Shell, name: str, text: str, show: Callable[[], None] | None = None) -> None:
        super().__init__(shell)
        self.name, self.text, self.show = name, text[:1200], show

    def draw(self, canvas: Canvas) -> None:
        height = canvas.size_of(self.text, 16, _WIDTH - 48)[1]
        room = self.frame(canvas, (_WIDTH, height + 146), self.name, leave="")
        canvas.paragraph(self.text, room.topleft, 16, theme.TEXT, room.width)
        spot = Rect(room.x, room.bottom - 42, 246, 42)
        canvas.button("Play on" if self.show else "Close", spot, self.back, theme.GOLD, 16)
        if self.show:
            canvas.button("Leave and open it", spot.move_to(right=room.right), self.show, size=16)
