import json

import pytest
from PIL import Image

from game.content import load_scenario
from game.records.summary import interval
from tests.cli.test_commands import run


@pytest.mark.parametrize(
    ("count", "of", "ends"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))]
)
def test_the_interval_is_wilsons(count, of, ends):
    """Newcombe's (1998) worked examples."""
    assert interval(count, of) == pytest.approx(ends, abs=1e-4)


def test_bots_set_out_only_when_asked(tmp_path):
    def places(*flag):
        run(
            "sim",
            "alley",
            "--games",
            1,
            "--bots",
            "ganger",
            "--record",
            folder := tmp_path / str(flag),
            *flag,
        )
        header = json.loads((folder / "alley-1.jsonl").read_bytes().splitlines()[0])
        return [tuple(unit["position"]) for unit in header["scenario"]["units"]]

    assert places() == [unit.position for unit in load_scenario("alley").units] != places("--deploy")


def test_the_summary_adds_up_to_the_records_for_any_number_of_jobs(tmp_path):
    arguments = "sim", "standoff", "--games", 6, "--bots", "veteran,ganger", "--swap", "--json"
    alone = json.loads(
        run(*arguments, "--jobs", 1, "--record", tmp_path, "--heatmap", tmp_path / "heat.png").stdout
    )
    shared = json.loads(run(*arguments, "--jobs", 2).stdout)
    assert alone | {"seconds": 0} == shared | {"seconds": 0}
    games = [
        [event for line in path.read_bytes().splitlines()[1:] for event in json.loads(line)["events"]]
        for path in sorted(tmp_path.glob("*.jsonl"))
    ]
    hits = [event["hit"] for game in games for event in game if event["type"] == "shot"]
    fallen = sum(len({event["unit"] for event in game if event["type"] == "fell"}) for game in games)
    veterans = sum(
        game[-1]["winner"] == ("edgerunners", "gangers")[number % 2] for number, game in enumerate(games)
    )
    assert (alone["shots"], alone["hit_rate"]) == (len(hits), round(sum(hits) / len(hits), 3))
    assert (sum(alone["causes_of_death"].values()), alone["wins_by_bot"]["veteran"]) == (fallen, veterans)
    with Image.open(tmp_path / "heat.png") as heat:
        assert any(
            red > blue + 100
            for _, (red, _, blue, *_) in heat.crop((0, 0, heat.width, heat.height - 30)).getcolors(10**6)
        )
