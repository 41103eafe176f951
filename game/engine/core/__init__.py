"""The state, and how a command is checked, planned and carried out."""
