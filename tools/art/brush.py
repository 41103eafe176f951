"""What the drawings share."""

import io
import math
from dataclasses import dataclass, field
from random import Random

import pygame

TILE = 64  # pixels to 2 cm


@dataclass(frozen=True)
class Piece:
    """One tile of a tileset."""

    name: str
    picture: pygame.Surface
    kind: str = ""
    properties: dict[str, str] = field(default_factory=dict)
    corners: tuple[int, ...] = ()  # that its terrain covers, clockwise from the top right
    terrain: str = "Road"


def paint(body: str, width: int = TILE, height: int = TILE, grain: int = 0) -> pygame.Surface:
    """Render SVG, and roughen each pixel by up to `grain` so that it does not look drawn with a ruler."""
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{body}</svg>'
    picture = pygame.image.load(io.BytesIO(svg.encode()), "tile.svg")
    chance = Random(body)
    for y in range(height if grain else 0):
        for x in range(width):
            *colour, alpha = picture.get_at((x, y))
            shift = round((chance.random() - chance.random()) * grain)
            if alpha:
                picture.set_at((x, y), (*(min(255, max(0, part + shift)) for part in colour), alpha))
    return picture


def rect(x: float, y: float, width: float, height: float, fill: str, more: str = "") -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{fill}" {more}/>'


def disc(x: float, y: float, radius: float, fill: str, more: str = "") -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{fill}" {more}/>'


def line(path: str, colour: str, width: float, opacity: float = 1) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" opacity="{opacity}"/>'


def ink(colour: str = "#15151a", width: float = 2) -> str:
    return f'stroke="{colour}" stroke-width="{width}" stroke-linejoin="round"'


def blob(chance: Random, x: float, y: float, radius: float, fill: str, rough: float, more: str = "") -> str:
    """A ragged disc."""
    turns = [step * math.tau / 14 for step in range(14)]
    reaches = [radius * (1 - rough * chance.random()) for _ in turns]
    points = " ".join(
        f"{x + reach * math.cos(turn):.1f},{y + reach * math.sin(turn):.1f}"
        for turn, reach in zip(turns, reaches, strict=True)
    )
    return f'<polygon points="{points}" fill="{fill}" {more}/>'


def haze(x: float, y: float, radius: float, colour: str, opacity: float) -> str:
    """A disc that fades to nothing."""
    name = f"haze{x:.0f}_{y:.0f}_{radius:.0f}"
    stops = "".join(
        f'<stop offset="{at}" stop-color="{colour}" stop-opacity="{opacity * part:.3f}"/>'
        for at, part in ((0, 1), (0.35, 0.62), (0.7, 0.17), (1, 0))
    )
    place = f'gradientUnits="userSpaceOnUse" cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}"'
    return f'<defs><radialGradient id="{name}" {place}>{stops}</radialGradient></defs>' + disc(
        x, y, radius, f"url(#{name})"
    )


def specks(chance: Random, count: int, colours: list[str], largest: float, size: int = TILE) -> str:
    return "".join(
        disc(
            chance.uniform(3, size - 3),
            chance.uniform(3, size - 3),
            chance.uniform(0.5, largest),
            chance.choice(colours),
            'opacity=".6"',
        )
        for _ in range(count)
    )
