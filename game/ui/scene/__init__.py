"""The table itself: ground, figures, and the marks that are laid over them."""
