"""Blacktop: a tabletop miniatures game on one screen."""

import os

# pytmx imports pygame, whose banner would land in a command's standard output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
