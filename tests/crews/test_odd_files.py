"""Crews and catalogues that are ambiguous, or past a limit."""

from typing import Any

import pytest
from msgspec import inspect

from game.content.catalogue import extended
from game.content.crews.files import read_crew
from game.errors import BlacktopError, suggest
from game.rules.crews import Crew
from game.rules.figures import Figures
from game.rules.shop import Shop
from tests.cli.test_commands import run
from tests.crews.shop import SHOP

ONE = 'name = "{}"\naction = 6\nwits = 8\nego = 10\nhits = 5\n'


def written(folder, text):
    (path := folder / "a.toml").write_text(text, "utf-8")
    return path


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cost = 30.000", "cost: '30.000' is ambiguous, as it may mean 30 or 30000"),
        ('range_m = "1.500 m"', "range_m: '1.500 m' is ambiguous, as it may mean 1.5 or 1500"),
        ("hands = 1.000", "hands: it cannot be '1.000'"),
        ('range_m = "600 ft"', "range_m: '600 ft' is not a whole number; give a whole number of metres"),
        ('range_m = "600mm"', "give a whole number of metres"),
        ('magazine = "a few"', "magazine: 'a few' is not a whole number; write it in digits alone"),
        ('cost = "dear"', 'write it as 30000 or "$30,000"'),
        (f"rof = {'9' * 400}", "rof: a number of over 30 digits is too much; give 100 or less"),
        (f"cost = -{'9' * 400}", "cost: a number of over 30 digits is too little"),
        (f"name = 0x{'f' * 5000}", "name: 'a number of over 30 digits' is not text"),
        (f"cost = {'9' * 5000}", "a number has thousands of digits"),
        ("cost = 1e300", "cost: 1e300 is too much"),
        ("cost = nan", "cost: 'nan' is not a whole number"),
        (f'name = "{"x" * 1001}"', "it has 1001 letters; shorten it to 1000"),
        ("a." * 25_000 + "a = 1", "nested more than 16 deep"),
        ("'a' . " * 25_000 + "a = 1", "nested more than 16 deep"),
        ("a = " + "[" * 20 + "]" * 20, "nested more than 16 deep"),
        ("a = " + "[" * 5000, "nested more than 16 deep"),
        ("a = [" + "1," * 400_000 + "]", "more than 400,000 keys and values"),
    ],
    ids=lambda value: value[:24],
)
def test_what_cannot_be_taken_is_refused_with_a_remedy_that_fits(tmp_path, line, message):
    with pytest.raises(BlacktopError, match=r"a\.toml: ") as caught:
        extended(SHOP, written(tmp_path, f"[firearms.streetmaster]\n{line}"))
    assert message in str(caught.value)


@pytest.mark.parametrize("text", ['"600m"', '"600 Metres"', "600.0", "600.00", "6e2"])
def test_a_length_may_have_its_unit(tmp_path, text):
    shop = extended(SHOP, written(tmp_path, f"firearms.streetmaster.range_m = {text}"))
    assert shop.firearms["streetmaster"].range_m == 600


def test_headings_in_two_letter_cases_are_one_list(tmp_path):
    text = f"[[characters]]\n{ONE.format('A')}[[Characters]]\n{ONE.format('B')}"
    text += f"[characters.specialisms]\ngrit = 2\n[[characters]]\n{ONE.format('C')}"
    crew = read_crew(written(tmp_path, text), SHOP)
    assert [(each.name, each.specialisms) for each in crew.characters] == [
        ("A", {}),
        ("B", {"grit": 2}),
        ("C", {}),
    ]


def test_a_file_of_nothing_but_errors_is_not_read_to_its_end(tmp_path):
    with pytest.raises(BlacktopError, match="and 195 more"):
        extended(
            SHOP, written(tmp_path, "".join(f"firearms.gun{number}.cost = 1\n" for number in range(999)))
        )


@pytest.mark.parametrize(
    ("word", "meant"),
    [("wounds", None), ("price", None), ("hist", "hits"), ("gun", "guns"), ("rde", "red"), ("Red", "red")],
)
def test_a_suggestion_is_a_likely_slip(word, meant):
    hint = suggest(word, ["guns", "hits", "piercing", "red"])
    assert hint == (f"did you mean '{meant}'?" if meant else "choose from: guns, hits, piercing, red")


def test_every_number_of_a_crew_and_a_catalogue_has_bounds():
    seen, unbounded = {Figures}, []

    def visit(kind: Any, where):
        if isinstance(kind, inspect.IntType):
            if kind.le is None or (kind.ge is None and kind.gt is None):
                unbounded.append(where)
        elif isinstance(kind, inspect.StructType):
            if kind.cls not in seen:
                seen.add(kind.cls)
                for field in kind.fields:
                    visit(field.type, f"{kind.cls.__name__}.{field.name}")
        else:
            inner = [getattr(kind, name, None) for name in ("type", "item_type", "value_type")]
            for each in filter(None, [*inner, *getattr(kind, "types", ()), *getattr(kind, "item_types", ())]):
                visit(each, where)

    visit(inspect.type_info(Shop), "")
    visit(inspect.type_info(Crew), "")
    assert (unbounded, len(seen) > 20) == ([], True)


@pytest.mark.parametrize("command", [("check",), ("check", "--json"), ("sheet", "-o", "-")])
def test_an_escape_code_in_a_name_does_not_reach_the_terminal(tmp_path, command):
    name = r"a\u001b]0;b\u0007\u009bc"
    path = written(tmp_path, f'name = "{name}"\n[[characters]]\n{ONE.format(name)}')
    output = run("crew", command[0], path, *command[1:]).output
    assert "]0;b" in output
    assert not {"\x1b", "\x07", "\x9b"} & {*output}
