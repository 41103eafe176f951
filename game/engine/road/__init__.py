"""What befalls a moving vehicle: the ground that it sweeps, hazards, collisions and damage."""
