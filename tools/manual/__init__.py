"""The manual's pictures, which tools/draw_manual.py writes."""
