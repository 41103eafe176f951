"""Synthesise the sounds in assets/sounds from noise and oscillators."""

import math
import struct
import wave
from collections.abc import Callable, Iterable
from itertools import accumulate
from random import Random

from game.content.shipped import ASSETS

RATE = 22_050
Wave = list[float]
chance = Random(6)


def times(seconds: float) -> Iterable[float]:
    return (n / RATE for n in range(round(seconds * RATE)))


def noise(seconds: float, cutoff: float) -> Wave:
    """White noise through two low-pass poles."""
    part, samples = 1 - math.exp(-math.tau * cutoff / RATE), [chance.uniform(-1, 1) for _ in times(seconds)]
    for _ in range(2):
        samples = list(accumulate(samples, lambda held, new: held + part * (new - held), initial=0.0))
    return levelled(samples, 1)


def tone(seconds: float, pitch: Callable[[float], float], overtones: int = 1) -> Wave:
    turns = accumulate(math.tau * pitch(t) / RATE for t in times(seconds))
    return levelled([sum(math.sin(n * turn) / n for n in range(1, overtones + 1)) for turn in turns], 1)


def steady(pitch: float) -> Callable[[float], float]:
    return lambda _: pitch


def struck(samples: Wave, dies_in: float, loudness: float = 1) -> Wave:
    return [
        loudness * each * min(1, n / 20) * math.exp(-n / RATE / dies_in) for n, each in enumerate(samples)
    ]


def swelling(samples: Wave, loudness: float = 1) -> Wave:
    return [loudness * each * math.sin(math.pi * (n / len(samples)) ** 0.6) for n, each in enumerate(samples)]


def mixed(*parts: tuple[float, Wave]) -> Wave:
    """Each part begins at its own time."""
    whole = [0.0] * max(round(start * RATE) + len(part) for start, part in parts)
    for start, part in parts:
        for n, each in enumerate(part, start=round(start * RATE)):
            whole[n] += each
    return whole


def levelled(samples: Wave, peak: float) -> Wave:
    most = max(map(abs, samples))
    return [each * peak / most for each in samples]


def bang(weight: float) -> Wave:
    crack, body = (
        struck(noise(0.1, 6000), 0.014),
        struck(noise(0.5 * weight, 1100 / weight), 0.08 * weight, 0.9),
    )
    return mixed((0, crack), (0, body), (0, struck(tone(0.25, lambda t: 150 / weight / (1 + 9 * t)), 0.05)))


def click(pitch: float, loudness: float = 1) -> Wave:
    ring = struck(tone(0.06, steady(pitch), 2), 0.008, loudness)
    return mixed((0, struck(noise(0.04, 7000), 0.004, loudness)), (0, ring))


def clang(pitch: float) -> Wave:
    return mixed(*((0, struck(tone(0.5, steady(pitch * ratio)), 0.09, 0.25)) for ratio in (1, 2.76, 5.4)))


def thud(loudness: float) -> Wave:
    drop = struck(tone(0.3, lambda t: 95 / (1 + 5 * t)), 0.08, loudness)
    return mixed((0, drop), (0, struck(noise(0.3, 520), 0.06, loudness)))


def sounds() -> dict[str, tuple[float, Wave]]:
    """Each with its loudness."""
    revs = tone(0.75, lambda t: 58 + 44 * t + 3 * math.sin(90 * t), 14)
    squeal = tone(0.7, lambda t: 1050 - 260 * t + 35 * math.sin(170 * t), 3)
    glass = ((chance.uniform(0.08, 0.5), click(chance.uniform(2500, 4800), 0.2)) for _ in range(12))
    whirl = tone(0.9, lambda t: 1150 - 420 * t + 190 * math.sin(21 * t), 3)
    grinding = tone(0.5, lambda t: 310 - 160 * t + 120 * math.sin(900 * t), 9)
    bounces = (0, 0.05, 0.11, 0.14, 0.2, 0.24, 0.27, 0.29)
    return {
        "shot": (0.7, bang(1)),
        "cannon": (0.8, bang(1.8)),
        "burst": (0.75, mixed(*((0.075 * n, bang(0.8)) for n in range(5)))),
        "blast": (0.9, mixed((0, bang(2.4)), (0.02, struck(noise(1.5, 190), 0.3, 1.6)))),
        "crash": (
            0.85,
            mixed((0, struck(noise(0.6, 700), 0.11, 1.4)), (0, clang(170)), (0.07, clang(263)), *glass),
        ),
        "skid": (0.35, mixed((0, swelling(squeal)), (0, swelling(noise(0.7, 2400), 0.6)))),
        "engine": (0.35, mixed((0, swelling(revs)), (0, swelling(noise(0.75, 420), 0.5)))),
        "blow": (0.6, mixed((0, swelling(noise(0.1, 1800), 0.3)), (0.09, struck(noise(0.2, 300), 0.04)))),
        "reload": (0.35, mixed((0, click(900)), (0.13, click(620)), (0.16, click(1300, 0.6)))),
        "steps": (0.16, mixed(*((0.12 * n, struck(noise(0.1, 650 + 90 * n), 0.018)) for n in range(3)))),
        "dice": (0.35, mixed(*((at, click(chance.uniform(1300, 2300), 1 - 2.4 * at)) for at in bounces))),
        "handover": (
            0.2,
            mixed(
                *(
                    (0.09 * n, struck(tone(0.45, steady(pitch)), 0.08))
                    for n, pitch in enumerate((587.0, 880.0))
                )
            ),
        ),
        "clang": (0.4, mixed((0, click(2100)), (0, clang(610)))),
        "blade": (0.5, mixed((0, swelling(noise(0.17, 5200), 0.7)), (0.15, clang(1480)))),
        "ram": (0.9, mixed((0, thud(1.8)), (0, clang(120)), (0.06, swelling(grinding, 0.6)))),
        "spin": (0.4, mixed((0, swelling(whirl)), (0, swelling(noise(0.9, 2000), 0.6)))),
        "roll": (
            0.85,
            mixed(
                *((0.4 * n, thud(1.6 - 0.3 * n)) for n in range(3)),
                *((0.4 * n, clang(210 - 35 * n)) for n in range(3)),
                (0.1, swelling(grinding, 0.4)),
            ),
        ),
    }


if __name__ == "__main__":
    (ASSETS / "sounds").mkdir(exist_ok=True)
    for name, (loudness, samples) in sounds().items():
        with wave.open(str(ASSETS / "sounds" / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(
                b"".join(struct.pack("<h", round(each)) for each in levelled(samples, 32767 * loudness))
            )
