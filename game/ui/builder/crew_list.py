"""The crews that the window lists. One that cannot be read or shown is listed as bad."""

from pathlib import Path

from game.content.crews.files import own_crews, shipped_crews
from game.content.crews.shelf import CrewFile
from game.errors import BlacktopError
from game.rules.costs import cost_of
from game.rules.limits import broken_limits
from game.rules.shop import Shop
from game.text import dollars
from game.ui.shell.failures import reading


def crew_files(shop: Shop) -> list[CrewFile]:
    """The user's own crews, and then those of the catalogue's rule set."""
    return [_read(path, shop) for path in (*own_crews(), *shipped_crews(shop.rules))]


def _read(path: Path, shop: Shop) -> CrewFile:
    try:
        with reading(path):
            crew_file = CrewFile.read(path, shop)
            if crew_file.crew:  # every list goes on to work these out
                broken_limits(crew_file.crew, shop)
                dollars(cost_of(crew_file.crew, shop))
    except BlacktopError as error:
        return CrewFile(path, problem=str(error).replace(f"{path}: ", ""))
    return crew_file
