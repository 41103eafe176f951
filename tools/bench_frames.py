"""Measure the window's frames, beside those of release 1.0. docs/performance.md has the results.

Each release runs in a process of its own, with no display, on its own `gridlock` at 1920x1080. They take
turns, so that a busy moment slows them alike. A frame's time is the processor time of the whole process
from one `Clock.tick` to the next, so it includes all that a bot's thread takes from it.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import time
from importlib import import_module
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import click

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "b3c3b15"  # the commit of 1.0
CASES = {"bots": "the veterans play, while zooming", "person": "a person's turn, pointing and zooming"}
_FRAME = 16  # milliseconds


def opened(case: str) -> Any:
    """The window, at a point where the fighting is thick. The two releases name things differently."""
    from game.bots import BOTS

    is_release = not Path("game/ui/session").is_dir()
    if not is_release:
        import_module("game.collector").collect_rarely()  # as the command does
    module = import_module("game.ui.sitting" if is_release else "game.ui.session.game_session")
    session = (module.Sitting if is_release else module.GameSession).begin(
        "gridlock", 1, ["all"] if case == "bots" else []
    )
    match, bot = session.match, BOTS["veteran"](1)
    while match.pending and (match.state.turn < 2 or match.pending.decision != "walk"):
        match.play(bot.choose(match))
    (session.chronicle if is_release else session.history).catch_up()
    return import_module("game.ui.app").App((1920, 1080), session), match


def measure(case: str, frames: int) -> dict[str, Any]:
    import pygame

    with patch.object(pygame.display, "get_desktop_sizes", lambda: [(3840, 1200)]):
        app, match = opened(case)
    table, work, commands = app.screen, list[float](), match.commands

    class Clock:
        began = 0.0

        def tick(self, _: int) -> int:
            spent = time.process_time() - self.began
            work.append(1000 * spent)
            frame, camera = len(work), table.camera
            if case == "person":  # it circles the deciding unit, and points beside it
                centre = pygame.Vector2(match.state.piece(match.pending.unit).position)
                camera.jump_to(centre + pygame.Vector2(20_000 / camera.scale, 0).rotate(2 * frame))
                spot = camera.pixel(centre + pygame.Vector2(500, 0).rotate(7 * frame))
            else:
                spot = pygame.Vector2(camera.view.center)
            pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=spot * app.canvas.zoom))
            if frame % 5 == 0:
                pygame.event.post(pygame.Event(pygame.MOUSEWHEEL, y=1 if (frame // 5 + 4) % 20 >= 10 else -1))
            if frame > frames:
                pygame.event.post(pygame.Event(pygame.QUIT))
            time.sleep(max(0.001, _FRAME / 1000 - spent))  # as the real clock does; a bot thinks meanwhile
            self.began = time.process_time()
            return max(_FRAME, min(100, round(1000 * spent)))

    with patch.object(pygame.time, "Clock", Clock):
        app.run()
    if not any(each is table for each in app.screens):
        raise click.ClickException("the window left the table before the end")
    return {"work": work[2:], "commands": match.commands - commands, "megabytes": most_memory()}


def most_memory() -> float:
    """In megabytes, or 0 where it cannot be told."""
    if sys.platform != "linux":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def measured_in(tree: Path, case: str, frames: int) -> Any:
    with TemporaryDirectory() as home:
        quiet = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "BLACKTOP_HOME": home}
        done = subprocess.run(
            [sys.executable, "-B", __file__, "--here", case, "--frames", str(frames)],
            cwd=tree,
            env=os.environ | quiet | {"PYTHONPATH": str(tree)},
            capture_output=True,
            text=True,
            check=False,
        )
    if done.returncode:
        raise click.ClickException(f"the run in {tree} failed:\n{done.stderr}")
    return json.loads(done.stdout.splitlines()[-1])


def unpack_release(folder: Path) -> Path:
    done = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=False)
    if done.returncode:
        raise click.ClickException(f"git cannot find commit {RELEASE}; give 1.0's folder with --release")
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        archive.extractall(folder, filter="data")
    return folder


def compare(trees: dict[str, Path], case: str, frames: int, rounds: int) -> None:
    runs = [{name: measured_in(tree, case, frames) for name, tree in trees.items()} for _ in range(rounds)]
    slow = {}
    print(f"{CASES[case]}:")
    for name in trees:
        work = [each for run in runs for each in run[name]["work"]]
        slow[name] = quantiles(work, n=20)[-1]
        print(
            f"  {name}: median {median(work):.1f} ms, 95th percentile {slow[name]:.1f} ms,"
            f" {max(run[name]['megabytes'] for run in runs):.0f} MB,"
            f" {sum(run[name]['commands'] for run in runs)} commands in {len(work)} frames"
        )
    print(f"  the 95th percentile is {slow['today'] / slow['1.0']:.2f} x that of 1.0")


@click.command(help=__doc__)
@click.argument("cases", nargs=-1, type=click.Choice([*CASES]))
@click.option(
    "--release", type=click.Path(exists=True, file_okay=False, path_type=Path), help="1.0's source."
)
@click.option("--frames", type=click.IntRange(20), default=600, show_default=True, help="In each round.")
@click.option("--rounds", type=click.IntRange(1), default=2, show_default=True)
@click.option("--here", is_flag=True, hidden=True)
def main(cases: tuple[str, ...], release: Path | None, frames: int, rounds: int, here: bool) -> None:
    if here:
        print(json.dumps(measure(cases[0], frames)))
        return
    with TemporaryDirectory() as folder:
        trees = {"1.0": release.resolve() if release else unpack_release(Path(folder)), "today": ROOT}
        for case in cases or CASES:
            compare(trees, case, frames, rounds)


if __name__ == "__main__":
    main()
