"""The game itself: state, commands, events, the turn, and `Match`, through which everyone plays."""

from game.engine.match import Match

__all__ = ["Match"]
