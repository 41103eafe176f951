"""A user's crews on the disk. Nothing is ever erased: what is deleted or written over goes to `bin`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from game.content.crews.files import SUFFIX, as_toml, crews_folder, own_crews, read_crew, shipped_crews
from game.content.toml_file import MOST_MEGABYTES
from game.errors import BlacktopError
from game.files import file_name, read_at_most, write_new, write_over
from game.rules.crews import LONGEST_NAME, Crew, same_name
from game.rules.shop import Shop
from game.text import numbered


@dataclass(eq=False)
class CrewFile:
    """A crew's file, as it was last read or written."""

    path: Path
    crew: Crew | None = None
    problem: str = ""  # why it cannot be read
    _data: bytes = field(default=b"", repr=False)

    @classmethod
    def read(cls, path: Path, shop: Shop) -> "CrewFile":
        try:
            return cls(path, _data=read_at_most(path, MOST_MEGABYTES), crew=read_crew(path, shop))
        except BlacktopError as error:
            return cls(path, problem=str(error).replace(f"{path}: ", ""))

    @classmethod
    def new(cls, crew: Crew) -> "CrewFile":
        with _writing(crew.name):
            data = as_toml(crew).encode()
            return cls(write_new(crews_folder(), file_name(crew.name), SUFFIX, data), crew, _data=data)

    @property
    def name(self) -> str:
        return self.crew.name if self.crew else self.path.stem

    @property
    def is_shipped(self) -> bool:
        return self.path.parent != crews_folder()

    def saved(self, crew: Crew) -> "CrewFile":
        """Saves the crew: in a new file, if this one is shipped or has changed meanwhile."""
        with _writing(crew.name):
            if (
                self.is_shipped
                or not (self.crew and self.path.is_file())
                or self.path.read_bytes() != self._data
            ):
                return CrewFile.new(crew)
            if self._data != as_toml(self.crew).encode():  # it was typed, and may have comments
                self._to_the_bin()
            write_over(self.path, data := as_toml(crew).encode())
            if file_name(crew.name).casefold() == file_name(self.crew.name).casefold():
                return CrewFile(self.path, crew, _data=data)
            renamed = CrewFile.new(crew)
            self.path.unlink()
            return renamed

    def deleted(self) -> Path:
        """Moves the file to the bin, and returns its path there."""
        with _writing(self.name):
            binned = self._to_the_bin()
            self.path.unlink()
            return binned

    def _to_the_bin(self) -> Path:
        return write_new(crews_folder() / "bin", self.path.stem, SUFFIX, self.path.read_bytes())


def restore(binned: Path) -> Path:
    with _writing(binned.stem):
        path = write_new(crews_folder(), binned.stem, SUFFIX, binned.read_bytes())
        binned.unlink()
        return path


def shelf(shop: Shop) -> list[CrewFile]:
    """Every crew file, the user's own before the shipped ones."""
    return [CrewFile.read(path, shop) for path in (*own_crews(), *shipped_crews(shop.rules))]


def under_a_free_name(crew: Crew, others: list[CrewFile]) -> Crew:
    names = numbered(crew.name, LONGEST_NAME - 4)
    return replace(
        crew, name=next(name for name in names if not any(same_name(name, each.name) for each in others))
    )


@contextmanager
def _writing(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BlacktopError(f"{crews_folder()}: cannot write {name}: {error.strerror}") from error
