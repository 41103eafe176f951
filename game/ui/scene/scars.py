"""What a game leaves on the road."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from game.board.geometry import CM, Point, degrees_between, heading_toward, offset
from game.engine import events as e
from game.engine.queries import State
from game.rules.driving import travel_heading
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.scene.camera import Camera
from game.ui.scene.sprites import figure_for

_HARD_BRAKING = 20  # mph
_MOST_DRAWN = 150


@dataclass(frozen=True)
class Scar:
    sprite: str
    at: Point
    heading: int = 0


def scars_of(state: State, event: e.Event) -> Iterator[Scar]:
    """The marks that an event leaves, given the state before it."""
    vehicle = None
    if isinstance(event, e.Wrecked | e.Crashed | e.Spun | e.Moved | e.SpeedChanged):
        vehicle = state.vehicles.get(event.unit)
    match event:
        case e.Wounded() if not state.characters[event.unit].aboard:
            yield Scar("stain", state.characters[event.unit].position, event.damage * 5 % 24)
        case e.Exploded():
            yield Scar("scorch", event.at)
        case e.Wrecked() | e.Crashed() | e.Spun() if vehicle:
            sprite = {e.Wrecked: "scorch", e.Crashed: "shards", e.Spun: "tracks_spin"}[type(event)]
            yield Scar(sprite, vehicle.position, vehicle.heading)
        case e.Moved() if vehicle and (
            vehicle.out_of_control or event.manoeuvre or degrees_between(event.heading, vehicle.heading) > 15
        ):
            if vehicle.mph > 30 and event.distance > 4 * CM:
                heading = heading_toward(event.path[0], event.path[-1])
                yield Scar(f"tracks_{vehicle.kind}", offset(event.path[-1], heading, -5 * CM), heading)
        case e.SpeedChanged() if vehicle and vehicle.mph - event.mph >= _HARD_BRAKING:
            if event.reason in ("driver", "panic", "skid"):
                heading = travel_heading(vehicle)
                yield Scar(f"tracks_{vehicle.kind}", offset(vehicle.position, heading, -5 * CM), heading)


def draw_scars(canvas: Canvas, camera: Camera, scars: Sequence[Scar]) -> None:
    seen = camera.seen(5 * CM)
    for scar in [each for each in scars if seen.collidepoint(each.at)][-_MOST_DRAWN:]:
        picture = figure_for(canvas, (scar.sprite,), theme.VOID, camera.scale, scar.heading)
        canvas.place(picture, camera.pixel(scar.at), "center")
