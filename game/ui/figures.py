"""The miniatures: SVG drawn sharp at any zoom, and painted in a side's colour.

A sprite faces east, is centred, and measures in millimetres. Three magentas stand for the side's paint.
"""

import io
import re
from functools import cache, lru_cache

import pygame

from game.board.geometry import DEGREES_PER_HEADING
from game.content.shipped import ASSETS
from game.rules.catalogue import Catalogue, Chassis
from game.rules.melee import best_melee_weapon
from game.rules.pieces import Character, recruit

Colour = tuple[int, int, int]

_LARGEST_STRETCHED = 512
_SHADES = {"#ff00ff": ("black", 0.0), "#880088": ("black", 0.45), "#ffaaff": ("white", 0.6)}


def vehicle_sprites(chassis: Chassis, ridden: bool) -> tuple[str, ...]:
    # A record may name a sprite that this release lacks.
    sprite = (
        chassis.sprite if chassis.sprite in _sources() else {"car": "renegade", "bike": "bike"}[chassis.kind]
    )
    return (sprite, "rider") if chassis.kind == "bike" and ridden else (sprite,)


def pedestrian_sprites(character: Character) -> tuple[str, ...]:
    gun, blade = character.gun, best_melee_weapon(character)
    if character.is_marker:
        return ("marker",)
    if character.is_down:
        return ("fallen",)
    if character.prone:
        return "base", "prone"
    if gun is None or (blade and blade.grade == "heavy" and gun.weapon.grade == "light"):
        return "base", "blade" if blade else "unarmed"
    return "base", "pistol" if gun.weapon.kind == "handgun" else "long_gun"


def figure_picture(catalogue: Catalogue, key: str, paint: Colour, scale: float) -> pygame.Surface:
    """A stock vehicle or character, as it comes out of the box."""
    if chassis := catalogue.vehicles.get(key):
        return figure(vehicle_sprites(chassis, ridden=True), paint, scale, 0)
    return figure(pedestrian_sprites(recruit(catalogue, key, key, key, "", (0, 0))), paint, scale, 0)


@lru_cache(maxsize=512)
def figure(sprites: tuple[str, ...], paint: Colour, scale: float, heading: int) -> pygame.Surface:
    """Sprites of one size laid over each other, at `scale` pixels a centimetre."""
    large = _at_twice_the_size(sprites, paint, scale)
    heading = 0 if sprites == ("marker",) else heading  # it has no front
    turned = pygame.transform.rotozoom(large, -heading * DEGREES_PER_HEADING, 1) if heading else large
    return pygame.transform.smoothscale_by(turned, 0.5)


@lru_cache(maxsize=64)
def stretched(sprite: str, size: tuple[int, int], degrees: int) -> pygame.Surface:
    """A sprite drawn out to a size in pixels, and turned."""
    length = max(8, min(_LARGEST_STRETCHED, 2 * max(size)))
    large = pygame.image.load_sized_svg(io.BytesIO(_sources()[sprite].encode()), (length, length))
    sized = pygame.transform.smoothscale(large, size)
    return pygame.transform.rotozoom(sized, -degrees, 1) if degrees else sized


@lru_cache(maxsize=512)
def shadow(sprites: tuple[str, ...], scale: float, heading: int) -> pygame.Surface:
    picture = figure(sprites, (0, 0, 0), scale, heading).copy()
    picture.fill((0, 0, 0, 95), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


@lru_cache(maxsize=64)
def _at_twice_the_size(sprites: tuple[str, ...], paint: Colour, scale: float) -> pygame.Surface:
    first, *others = (_render(name, paint, 2 * scale) for name in sprites)
    for picture in others:
        first.blit(picture, (0, 0))
    return first


def _render(name: str, paint: Colour, scale: float) -> pygame.Surface:
    svg = _sources()[name]
    shades = {key: pygame.Color(paint).lerp(*mix) for key, mix in _SHADES.items()}
    svg = re.sub("|".join(shades), lambda key: "#{:02x}{:02x}{:02x}".format(*shades[key[0]]), svg)
    width, height = (int(side) * scale / 10 for side in re.findall(r' (?:width|height)="(\d+)"', svg)[:2])
    return pygame.image.load_sized_svg(
        io.BytesIO(svg.encode()), (max(4, round(width)), max(4, round(height)))
    )


@cache
def _sources() -> dict[str, str]:
    return {path.stem: path.read_text(encoding="utf-8") for path in (ASSETS / "sprites").glob("*.svg")}
