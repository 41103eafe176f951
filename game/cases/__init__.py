"""Cases: short text files in which a tester sets a table, gives commands and says what must follow."""

SUFFIX = ".case"
