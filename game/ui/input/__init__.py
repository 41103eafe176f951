"""From a click or a key to a command."""
