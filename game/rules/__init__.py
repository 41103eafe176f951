"""The rulebook: pure functions of figures, characters and dice."""
