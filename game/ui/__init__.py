"""Everything that is drawn. The only user of pygame."""
