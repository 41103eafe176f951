"""The miniatures: SVG drawn sharp at any zoom, and painted in a side's colour.

A sprite faces east, is centred, and measures in millimetres. Three magentas stand for the side's paint.
"""

import io
import re
from functools import cache, lru_cache

import pygame

from game.board.geometry import DEGREES_PER_HEADING
from game.content.shipped import ASSETS
from game.rules.catalogue import OWN_SPRITE, Catalogue, Chassis
from game.rules.melee import best_melee_weapon
from game.rules.units import Character, recruit
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import Colour
from game.ui.scene import own_sprites

_LARGEST_STRETCHED = 512
_SHADES = {"#ff00ff": ("black", 0.0), "#880088": ("black", 0.45), "#ffaaff": ("white", 0.6)}
_LARGER_THAN_LIFE = 1.4  # people overhang their bases, as miniatures do
_OWN_CHARACTER_MM = 10  # so that the rim of its base shows
_ARMS = {"handgun": "pistol", "smg": "smg", "rifle": "rifle", "shotgun": "shotgun"}
_STAND_INS = {"car": "renegade", "bike": "bike"}
_MOST_KEPT = 12_000_000  # pixels
_EFFORT = 1 / 9000  # for a pixel

_Look = tuple[tuple[str, ...], Colour, int, float]  # sprites, paint, heading, and the shadow's length in cm


def vehicle_sprites(chassis: Chassis, ridden: bool, emblem: str | None = None) -> tuple[str, ...]:
    if own_sprites.can_draw(chassis.sprite):
        sprite = own_sprites.layer_name(chassis.sprite, chassis.length_mm, chassis.width_mm, needs_base=True)
    elif chassis.sprite in _sources():
        sprite = chassis.sprite
    else:
        sprite = _STAND_INS[chassis.kind]
    if chassis.kind == "bike":
        return (sprite, "rider") if ridden else (sprite,)
    return (sprite, f"emblem_{emblem}") if emblem else (sprite,)


def pedestrian_sprites(character: Character, emblem: str | None = None) -> tuple[str, ...]:
    gun, base = character.gun, f"base_{emblem or 'round'}"
    if character.is_down:
        return ("fallen",)
    if character.is_marker or character.prone:
        return base, "marker" if character.is_marker else "prone"
    sprite = character.sheet.profile.sprite or ""
    if own_sprites.can_draw(sprite):
        return base, own_sprites.layer_name(sprite, _OWN_CHARACTER_MM, _OWN_CHARACTER_MM)
    blade = best_melee_weapon(character) if gun is None or gun.weapon.grade == "light" else None
    if gun is None or (blade and blade.grade == "heavy"):
        arms = "blade" if blade else "unarmed"
    else:
        arms = _ARMS.get(gun.weapon.kind, "heavy_gun")
    if sprite in _sources():
        return base, arms, sprite
    return base, arms, f"body_{character.sheet.profile.role or _dress(character)}"


def _dress(character: Character) -> str:
    """The name of the body drawn for a character who has no role."""
    profile = character.sheet.profile
    if any("head" in layer.covers for layer in character.sheet.armour):
        return "trooper"
    if not (profile.gun or profile.melee_weapon):
        return "bystander"
    return "ganger" if profile.melee_weapon else "plain"


def figure_picture(catalogue: Catalogue, key: str, paint: Colour, scale: float) -> pygame.Surface:
    """A stock vehicle or character, as it comes out of the box."""
    return untrimmed(stock_sprites(catalogue, key), paint, scale)


def stock_sprites(catalogue: Catalogue, key: str) -> tuple[str, ...]:
    if chassis := catalogue.vehicles.get(key):
        return vehicle_sprites(chassis, ridden=True)
    return pedestrian_sprites(recruit(catalogue, key, key, key, "", (0, 0)))


def untrimmed(sprites: tuple[str, ...], paint: Colour, scale: float) -> pygame.Surface:
    """A figure at the full size of its drawing, for a tileset."""
    return _made(sprites, paint, 0, 0, scale)


def figure(
    sprites: tuple[str, ...], paint: Colour, scale: float, heading: int, shadow: float = 0
) -> pygame.Surface:
    """Sprites laid over each other, at `scale` pixels a centimetre."""
    return _cache.take((sprites, paint, 0 if "marker" in sprites else heading, shadow), scale, None)


def figure_for(
    canvas: Canvas, sprites: tuple[str, ...], paint: Colour, scale: float, heading: int, shadow: float = 0
) -> pygame.Surface:
    """As `figure`, at the canvas's zoom. A busy frame gets the last size, stretched."""
    return _cache.take(
        (sprites, paint, 0 if "marker" in sprites else heading, shadow), scale * canvas.zoom, canvas
    )


class _SpriteCache:
    def __init__(self) -> None:
        self.kept: dict[tuple[_Look, float], pygame.Surface] = {}
        self.latest: dict[_Look, float] = {}
        self.last_heading: dict[tuple[tuple[str, ...], Colour, float], int] = {}
        self.pixels = 0

    def take(self, look: _Look, scale: float, canvas: Canvas | None) -> pygame.Surface:
        picture = self.kept.pop((look, scale), None)
        if picture is None:
            if canvas and not canvas.affords(0) and (stand_in := self._stand_in(look, scale)):
                return stand_in
            picture, self.latest[look] = _trimmed(_made(*look, scale)), scale
            self.pixels += picture.width * picture.height
            self.last_heading[look[0], look[1], look[3]] = look[2]
            if canvas:
                canvas.affords(0.3 + _EFFORT * picture.width * picture.height)
            while self.pixels > _MOST_KEPT and self.kept:
                oldest = self.kept.pop(next(iter(self.kept)))
                self.pixels -= oldest.width * oldest.height
        self.kept[look, scale] = picture
        return picture

    def _stand_in(self, look: _Look, scale: float) -> pygame.Surface | None:
        """A picture that was made for another size or heading, roughly fitted."""
        sprites, paint, heading, shadow = look
        if look not in self.latest:
            look = sprites, paint, self.last_heading.get((sprites, paint, shadow), heading), shadow
        other = self.kept.get((look, self.latest.get(look, 0)))
        return other and _fitted_for_now(other, scale / self.latest[look], heading - look[2])


_cache = _SpriteCache()


@lru_cache(maxsize=192)
def _fitted_for_now(picture: pygame.Surface, factor: float, turn: int) -> pygame.Surface:
    sized = pygame.transform.scale(picture, [max(1, round(side * factor)) for side in picture.size])
    return pygame.transform.rotate(sized, -turn * DEGREES_PER_HEADING) if turn else sized


def _trimmed(picture: pygame.Surface) -> pygame.Surface:
    """The picture without its clear margins, which are slow to draw. Its middle stays."""
    used, whole = picture.get_bounding_rect(), picture.get_rect()
    spare = min(used.left, whole.right - used.right), min(used.top, whole.bottom - used.bottom)
    return picture.subsurface(whole.inflate(-2 * spare[0], -2 * spare[1])).copy() if used else picture


def _made(
    sprites: tuple[str, ...], paint: Colour, heading: int, shadow: float, scale: float
) -> pygame.Surface:
    is_soft = sprites[0] in ("beams", "scorch")  # these gain nothing from being drawn large
    large = _laid_over(sprites, paint, scale if is_soft else 2 * scale)
    turned = pygame.transform.rotozoom(large, -heading * DEGREES_PER_HEADING, 1) if heading else large
    picture = turned if is_soft else pygame.transform.smoothscale_by(turned, 0.5)
    if not (cast := round(shadow * scale)):
        return picture
    shade = picture.copy()
    shade.fill((0, 0, 0, 58), special_flags=pygame.BLEND_RGBA_MULT)
    both = pygame.Surface((picture.width + 4 * cast, picture.height + 4 * cast), pygame.SRCALPHA)
    both.blits([(shade, (3.3 * cast,) * 2), (shade, (2.6 * cast,) * 2), (picture, (2 * cast,) * 2)])
    return both


@lru_cache(maxsize=64)
def stretched(sprite: str, size: tuple[int, int], degrees: int) -> pygame.Surface:
    """A sprite drawn out to a size in pixels, and turned."""
    length = max(8, min(_LARGEST_STRETCHED, 2 * max(size)))
    large = pygame.image.load_sized_svg(io.BytesIO(_sources()[sprite].encode()), (length, length))
    sized = pygame.transform.smoothscale(large, size)
    return pygame.transform.rotozoom(sized, -degrees, 1) if degrees else sized


@lru_cache(maxsize=48)
def _laid_over(sprites: tuple[str, ...], paint: Colour, scale: float) -> pygame.Surface:
    on_a_base = sprites[0].startswith("base_") and "marker" not in sprites
    layers = [
        _render(name, paint, scale * (_LARGER_THAN_LIFE if on_a_base and number else 1))
        for number, name in enumerate(sprites)
    ]
    whole = pygame.Surface([max(layer.size[axis] for layer in layers) for axis in (0, 1)], pygame.SRCALPHA)
    whole.blits([(layer, layer.get_rect(center=whole.get_rect().center)) for layer in layers])
    return whole


@lru_cache(maxsize=96)
def _render(name: str, paint: Colour, scale: float) -> pygame.Surface:
    if name.startswith(OWN_SPRITE):
        return own_sprites.layer(name, paint, scale)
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
