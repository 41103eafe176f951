"""What a unit can do. Each module declares its commands, beside their plans and offers."""

from game.engine.actions import (  # noqa: F401
    abilities,
    climbing,
    conceding,
    declaring,
    demolition,
    doors,
    driving,
    fighting,
    grenades,
    markers,
    orders,
    passengers,
    preparation,
    shooting,
    suppression,
    waiting,
    walking,
    weapon_handling,
)
