"""Geometry: bases, terrain, sight lines and paths, in whole tenths of a millimetre."""
