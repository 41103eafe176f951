"""Pictures and films, made with no window."""
