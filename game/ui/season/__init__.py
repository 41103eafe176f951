"""The screens of a season."""
