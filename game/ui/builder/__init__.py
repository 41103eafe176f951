"""The parts of the screen on which a crew is built."""
