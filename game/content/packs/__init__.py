"""A pack is a map and all that it uses, as one zip file. It is only data."""
