"""Objectives, and how a game ends."""
