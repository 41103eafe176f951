"""A game as this screen holds it: being played, watched or listed."""
