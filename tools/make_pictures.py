"""Make the README's picture and film, from the best ten seconds of some veterans' games."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import click
from pygame import Surface

from game.bots import BOTS, play_out
from game.content.scenarios import find_map, scenario_of
from game.content.tiled import read_map
from game.engine import Match
from game.engine import events as e
from game.ui.export.map_images import as_png
from game.ui.export.replay_images import Offscreen, as_gif
from game.ui.scene.beats import rough_length
from game.ui.session.history import Beat
from game.ui.session.replay_session import ReplaySession

DOCS = Path(__file__).resolve().parent.parent / "docs"
_LENGTH, _FRAME, _AFTER_IMPACT = 10_000, 60, 200  # milliseconds
_PICTURE, _FILM = (1280, 720), (960, 540)
_WORTH: dict[type[e.Event], int] = {
    e.Wrecked: 10,
    e.RolledOver: 10,
    e.Crashed: 10,
    e.Spun: 7,
    e.Exploded: 5,
    e.Dived: 5,
    e.Skidded: 4,
    e.Fell: 4,
    e.CriticalHit: 3,
    e.Contested: 3,
    e.Struck: 1,
    e.Shot: 1,
}
_AGAIN = 0.6  # of its worth, for each time that the same kind of thing has been seen
_A_MOVE_AT = 100  # the mph at which a move is worth 1


@dataclass(frozen=True)
class Excerpt:
    worth: float
    replay: ReplaySession
    beats: Sequence[Beat]


def worth_of(beats: Sequence[Beat]) -> float:
    """How good some beats are to watch: for what happens, its variety, and speed."""
    events = [(beat.before, event) for beat in beats for event in beat.events]
    seen = Counter(type(event) for _, event in events)
    moved = (state.vehicles.get(event.unit) for state, event in events if isinstance(event, e.Moved))
    speed = sum(vehicle.mph for vehicle in moved if vehicle) / _A_MOVE_AT
    return speed + sum(worth * _AGAIN**times for kind, worth in _WORTH.items() for times in range(seen[kind]))


def excerpts(name: str, seed: int) -> Iterator[Excerpt]:
    art = read_map(find_map(name))
    match = Match.start(scenario_of(art), seed)
    for _ in play_out(match, dict.fromkeys(match.scenario.sides, BOTS["veteran"](seed))):
        pass
    replay = ReplaySession(match, art, None)
    beats = [beat for snapshot in replay.history.snapshots[1:] for beat in snapshot.beats]
    lengths = [rough_length(beat.events) for beat in beats]
    for first in (number for number, length in enumerate(lengths) if length):
        last = first + 1
        while last < len(beats) and sum(lengths[first : last + 1]) <= _LENGTH:
            last += 1
        yield Excerpt(worth_of(beats[first:last]), replay, beats[first:last])


def wound_on_to(replay: ReplaySession, beat: Beat, size: tuple[int, int]) -> Offscreen:
    """The replay, playing, as a beat is about to be shown."""
    snapshots = replay.history.snapshots
    place = next(n for n, each in enumerate(snapshots) if any(one is beat for one in each.beats))
    replay.go_to(max(0, place - 2))
    offscreen = Offscreen(replay, size)
    offscreen.screen.playing = True
    while not _has_reached(offscreen, beat):
        offscreen.screen.tick(10)
    return offscreen


def _has_reached(offscreen: Offscreen, beat: Beat) -> bool:
    director = offscreen.screen.director
    is_over = not (offscreen.screen.playing or director.is_busy)
    return is_over or director.beat is beat or director.shown.entries >= beat.after.entries


def picture(best: Excerpt) -> bytes:
    """Just after the impact of its best beat."""
    beat = max(best.beats, key=lambda each: worth_of([each]))
    offscreen = wound_on_to(best.replay, beat, _PICTURE)
    while offscreen.screen.director.beat is beat and offscreen.screen.shown is not beat.after.view:
        offscreen.screen.tick(10)
    offscreen.wait(_AFTER_IMPACT)
    return as_png(offscreen.render())


def frames(best: Excerpt) -> Iterator[tuple[Surface, int]]:
    offscreen = wound_on_to(best.replay, best.beats[0], _FILM)
    screen, filmed = offscreen.screen, 0
    while screen.director.beat or (filmed < _LENGTH and (screen.playing or screen.is_staging)):
        beat = screen.director.beat
        yield offscreen.render(), _FRAME
        offscreen.wait(_FRAME)
        filmed += _FRAME
        if filmed >= _LENGTH and screen.director.beat is not beat:  # it ends between two beats
            break
    yield offscreen.render(), 1200


@click.command(help=__doc__)
@click.argument("scenarios", nargs=-1)
@click.option(
    "--seeds", type=click.IntRange(1), default=12, show_default=True, help="Games of each scenario."
)
@click.option("--to", type=click.Path(exists=True, file_okay=False, path_type=Path), default=DOCS)
def main(scenarios: tuple[str, ...], seeds: int, to: Path) -> None:
    games = ((name, seed) for name in scenarios or ("duel", "highway", "roadblock") for seed in range(seeds))
    best = max((each for game in games for each in excerpts(*game)), key=lambda each: each.worth)
    (to / "screenshot.png").write_bytes(picture(best))
    (to / "play.gif").write_bytes(film := as_gif(frames(best)))
    match, turn = best.replay.match, best.beats[0].before.turn
    print(f"{match.scenario.name}, seed {match.seed}, turn {turn}; the film is {len(film) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
