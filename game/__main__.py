from multiprocessing import freeze_support

from game.cli import main

if __name__ == "__main__":
    freeze_support()  # in the bundle, each process of `sim --jobs` starts here too
    main()
