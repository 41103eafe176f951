"""Players' own crews: their files, where they are kept, their record sheets, and random ones."""
