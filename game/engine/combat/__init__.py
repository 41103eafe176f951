"""Sight lines, shots, blasts and wounds, which several actions share."""
