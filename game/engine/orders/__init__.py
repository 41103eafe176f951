"""Standing orders. Each gives the command that a player would, or is refused with why it cannot go on."""
