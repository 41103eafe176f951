"""Cutting any simple polygon into the convex shapes that the board is made of."""

from collections.abc import Sequence

from game.board.geometry import Point, side_of
from game.board.shapes import Shape, hull


def convex_pieces(outline: Sequence[Point]) -> list[Shape]:
    """Few of them, since each is one thickness of cover. Raises ValueError if there is no such cut."""
    ring = _without_straights(list(outline))
    edges = list(zip(ring, ring[1:] + ring[:1], strict=True))
    if any(_cross(a, b) for number, a in enumerate(edges) for b in edges[number + 2 :]):
        raise ValueError("its outline crosses itself")
    if len(ring) < 3:
        raise ValueError("it has no area")
    if sum(side_of((0, 0), a, b) for a, b in edges) < 0:
        ring.reverse()
    pieces: list[list[Point]] = []
    while len(ring) >= 3:
        pieces.append(_bite(ring))
        ring = _without_straights(ring)
    return [hull(piece) for piece in pieces]


def _bite(ring: list[Point]) -> list[Point]:
    """Takes off the first corner that holds no other, and as many after it as leave the piece convex."""
    for _ in ring:
        length = 2
        while length < len(ring) and _is_empty_and_convex(ring[: length + 1], ring[length + 1 :]):
            length += 1
        if length > 2:
            piece = ring[:length]
            del ring[1 : length - 1]
            return piece
        ring.append(ring.pop(0))
    raise ValueError("its outline touches itself")


def _is_empty_and_convex(piece: list[Point], others: list[Point]) -> bool:
    turns = (piece[-3:], [*piece[-2:], piece[0]], [piece[-1], *piece[:2]])
    if any(side_of(*turn) <= 0 for turn in turns):
        return False
    added = [(piece[0], piece[-2]), (piece[-2], piece[-1]), (piece[-1], piece[0])]
    return not any(all(side_of(a, b, point) >= 0 for a, b in added) for point in others if point not in piece)


def _without_straights(ring: list[Point]) -> list[Point]:
    ring = [point for point, after in zip(ring, ring[1:] + ring[:1], strict=True) if point != after]
    return [
        point for at, point in enumerate(ring) if side_of(ring[at - 1], point, ring[(at + 1) % len(ring)])
    ]


def _cross(a: tuple[Point, Point], b: tuple[Point, Point]) -> bool:
    return side_of(*a, b[0]) * side_of(*a, b[1]) < 0 and side_of(*b, a[0]) * side_of(*b, a[1]) < 0
