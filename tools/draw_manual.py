"""Draw the manual's pictures into docs/pictures: all of them, or those that are named."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import pygame
from manual.diagrams import DIAGRAMS
from manual.screens import SCREENS
from PIL import Image

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"


def as_image(picture: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB"))


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice([*DIAGRAMS, *SCREENS]))
def main(names: tuple[str, ...]) -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    pygame.font.init()
    for name in names or (*DIAGRAMS, *SCREENS):
        if name in DIAGRAMS:
            diagram = as_image(DIAGRAMS[name]().surface).quantize(64, Image.Quantize.MAXCOVERAGE, kmeans=2)
            diagram.save(PICTURES / f"{name}.png", optimize=True)
            continue
        with TemporaryDirectory() as folder:
            os.environ["BLACKTOP_HOME"] = folder  # so that nobody's own saves and settings are in it
            for each, picture in SCREENS[name](Path(folder)):
                as_image(picture).save(PICTURES / f"{each}.webp", quality=88)


if __name__ == "__main__":
    main()
