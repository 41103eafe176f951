"""What a unit can do, a module for each kind: its plan, and the options that it offers."""
