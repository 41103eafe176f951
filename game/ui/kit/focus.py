"""Where the keyboard is. It stands in for the pointer, so all that hovering shows can be seen by keys."""

from pygame import Vector2

from game.ui.kit.canvas import Spot


def find_again(focus: Spot, spots: list[Spot]) -> Spot | None:
    """The focused spot in a new frame: the same one, or else the nearest."""
    near = Vector2(focus.area.center).distance_squared_to
    return min(
        spots,
        key=lambda spot: (spot.area != focus.area, spot.label != focus.label, near(spot.area.center)),
        default=None,
    )


def first(spots: list[Spot]) -> Spot | None:
    pressable = [spot for spot in spots if spot.is_button and spot.press]
    return next((spot for spot in pressable if spot.is_obvious), next(iter(pressable), None))


def after(focus: Spot | None, spots: list[Spot], step: int) -> Spot | None:
    buttons = [spot for spot in spots if spot.is_button]
    if focus not in buttons:
        return first(spots)
    return buttons[(buttons.index(focus) + step) % len(buttons)]


def toward(focus: Spot, spots: list[Spot], way: tuple[int, int]) -> Spot:
    along, across = (0, 1) if way[0] else (1, 0)

    def ahead(spot: Spot) -> int:
        return (spot.area.center[along] - focus.area.center[along]) * sum(way)

    def aside(spot: Spot) -> int:
        low = max(spot.area.topleft[across], focus.area.topleft[across])
        high = min(spot.area.bottomright[across], focus.area.bottomright[across])
        return max(0, low - high + 1)

    beyond = [spot for spot in spots if ahead(spot) > focus.area.size[along] / 2]
    return min(beyond, key=lambda spot: (aside(spot) > 0, ahead(spot) + 3 * aside(spot)), default=focus)
