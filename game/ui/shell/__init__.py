"""The window, the settings, the keys and the sound."""
