"""Draw the manual's pictures into docs/pictures: all of them, or those that are named."""

from pathlib import Path

import click
import pygame
from manual.diagrams import DIAGRAMS
from manual.sketch import small_png

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice([*DIAGRAMS]))
def main(names: tuple[str, ...]) -> None:
    pygame.font.init()
    for name in names or DIAGRAMS:
        (PICTURES / f"{name}.png").write_bytes(small_png(DIAGRAMS[name]().surface, 64))


if __name__ == "__main__":
    main()
