"""What a game starts from, and setting it out on the table."""
