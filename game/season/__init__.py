"""A short campaign for two to four crews. docs/season.md has its rules and its files.

A season is a header and a list of `facts`. `progress.after` derives the `Season` that follows from each, and
refuses one that the rules do not allow. `folder` keeps the facts and the games' records on the disk.
"""
