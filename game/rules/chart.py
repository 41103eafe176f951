"""The movement chart: which phases a speed moves in."""

from functools import cache

from game.board.geometry import CM

PHASES = 6
FILL_ORDER = (1, 3, 6, 5, 2, 4)
MOVE_CM = 8
MOVE = MOVE_CM * CM
MPH_PER_FACTOR = 20
TOP_MPH = 360


def vehicle_factor(mph: int) -> int:
    return -(-mph // MPH_PER_FACTOR)


def pedestrian_factor(speed_cm: int) -> int:
    return max(1, -(-speed_cm // MOVE_CM))


@cache
def moves_in_phase(speed_factor: int, phase: int) -> int:
    """Every six factors give a move in each phase; the rest fill phases in the chart's order."""
    rounds, spare = divmod(speed_factor, PHASES)
    return rounds + (phase in FILL_ORDER[:spare])


def chart_row(speed_factor: int) -> tuple[int, ...]:
    return tuple(moves_in_phase(speed_factor, phase) for phase in range(1, PHASES + 1))
