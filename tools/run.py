"""Start Blacktop, setting up what it needs. Arguments go on to `blacktop`."""

import sys

from venv_setup import hand_over, prepare

if __name__ == "__main__":
    prepare(dev=False)
    # -P keeps a folder named `game` in the working directory from standing in for ours.
    hand_over("-P", "-m", "game", *sys.argv[1:])
