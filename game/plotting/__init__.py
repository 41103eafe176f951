"""Looking down the road, for players and bots alike. Nothing here is part of a record."""
