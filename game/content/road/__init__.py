"""A road made of pieces: finding and reading them, and joining their art."""
