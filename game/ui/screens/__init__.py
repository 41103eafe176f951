"""A module for each screen and dialog."""
