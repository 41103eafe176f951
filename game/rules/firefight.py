"""The count: how many actions an initiative allows, and when they fall."""

COUNTS_APART = 10


def most_actions(initiative: int) -> int:
    """One below 10, two at 10, three at 20, and so on."""
    return 1 + max(0, initiative) // COUNTS_APART


def counts(initiative: int, actions: int) -> tuple[int, ...]:
    return tuple(initiative - COUNTS_APART * number for number in range(actions))
