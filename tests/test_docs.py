"""What the manual shows must work."""

import json
import re
import shlex
from pathlib import Path

import click
import pygame
import pytest

from game.cli import blacktop
from game.content.shipped import shipped_maps
from game.engine import commands as command_types
from game.engine import events as event_types
from game.ui.screens.reference import chapters
from tests.cli.test_commands import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)


def commands(group):
    for command in getattr(group, "commands", {}).values():
        yield command
        yield from commands(command)


def test_every_command_and_option_has_help():
    every = [*commands(blacktop)]
    options = [each for command in every for each in command.params if isinstance(each, click.Option)]
    assert len(every) > 10
    assert [each.name for each in (*every, *options) if not each.help] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.is_file(), file
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_every_picture_is_shown():
    shown = "".join(page.read_text("utf-8") for page in PAGES)
    assert [each.name for each in (ROOT / "docs" / "pictures").iterdir() if each.name not in shown] == []


@pytest.mark.parametrize("book", ["Rules", "Playing"])
def test_the_game_can_load_each_picture_of_its_reference(book):
    shown = [block.file for blocks in chapters(book).values() for block in blocks if block.kind == "picture"]
    assert shown == re.findall(r"!\[.*\]\((.*)\)", (ROOT / "docs" / f"{book.lower()}.md").read_text("utf-8"))
    assert shown
    assert all(pygame.image.load(ROOT / "docs" / file).width for file in shown)


def test_the_command_line_s_page_names_every_command_and_option():
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    every = [*commands(blacktop)]
    options = [each for command in every for each in command.params if isinstance(each, click.Option)]
    assert [each.name for each in every if not re.search(rf"`(\w+ )?{each.name}\b", page)] == []
    assert [each.name for each in options if not any(flag in page for flag in each.opts)] == []


@pytest.mark.parametrize(
    ("heading", "base"), [("Commands", command_types.Command), ("Events", event_types.Event)]
)
def test_the_record_format_names_every_type_with_its_fields(heading, base):
    page = (ROOT / "docs" / "record-format.md").read_text("utf-8")
    lines = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0].splitlines()
    module = command_types if heading == "Commands" else event_types
    kinds = [each for each in vars(module).values() if isinstance(each, type) and issubclass(each, base)]
    kinds = [each for each in kinds if not each.__subclasses__() or each is event_types.Asked]
    assert len(kinds) > 30
    for kind in kinds:
        names = {kind.__struct_config__.tag, *kind.__struct_fields__} - {"unit"}
        assert any(names <= set(re.findall(r"`(\w+)`", line)) for line in lines), kind


def test_the_tester_s_changed_figure_does_what_the_page_says(tmp_path):
    (tmp_path / "harder.toml").write_text(blocks(ROOT / "docs" / "replays.md", "toml")[0], "utf-8")
    shot = ["odds", "--attacker", "solo", "--target", "ganger", "--range", "medium", "--json"]
    before, after = (
        json.loads(run(*shot, *more).stdout)["rows"][0]["hit"]
        for more in ([], ["--catalogue", tmp_path / "harder.toml"])
    )
    assert f"falls from {before:.0%} to {after:.0%}" in (ROOT / "docs" / "replays.md").read_text("utf-8")


def test_the_examples_of_a_crew_and_of_a_catalogue_are_sound(tmp_path):
    for text in blocks(ROOT / "docs" / "crews.md", "toml")[:2]:
        (tmp_path / "a.toml").write_text(text, "utf-8")
        assert run("crew", "check", tmp_path / "a.toml").exit_code == 0


def test_the_manual_s_commands_take_the_options_shown():
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]
    shown = [
        shlex.split(line.partition(" > ")[0], comments=True) for line in lines if line.startswith("blacktop ")
    ]
    assert len(shown) > 20
    for _, *words in shown:
        command = blacktop
        while words and isinstance(command, click.Group):
            command = command.commands[words.pop(0)]
        command.make_context("blacktop", words)


@pytest.mark.parametrize("group", [[], ["crew"], ["map"]])
def test_no_summary_in_the_help_is_cut_short(group):
    assert not re.search(r"\w\.\.\.$", run(*group, "--help").stdout.partition("Commands:")[2], re.M)


def test_the_list_keeps_names_apart_from_titles():
    assert [line.split()[0] for line in run("list").stdout.splitlines()] == [*shipped_maps()]
