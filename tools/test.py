"""Run the tests, setting up what they need. Arguments go on to pytest."""

import os
import sys

from venv_setup import ROOT, hand_over, prepare

if __name__ == "__main__":
    prepare(dev=True)
    os.chdir(ROOT)
    hand_over("-m", "pytest", "-n", "auto", "--dist", "worksteal", *sys.argv[1:])
