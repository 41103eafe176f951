"""The two turn sequences, and what they share."""
