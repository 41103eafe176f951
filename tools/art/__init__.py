"""The drawings behind the tilesets. Each is SVG, drawn from a seeded generator."""
