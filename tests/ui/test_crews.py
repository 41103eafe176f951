import pygame
from msgspec.structs import replace

from game.content.catalogue import shipped_catalogue
from game.content.crews.files import as_toml, legal_crew, own_crews, read_crew, shipped_crews
from game.content.crews.shelf import CrewFile
from game.records import read_record, verify
from game.ui.app import App
from game.ui.screens.crews import Crews
from game.ui.screens.result import Result
from tests.crews.shop import SHAVE, car, crew, member
from tests.ui.hands import key, labels, press, typing
from tests.ui.monkey import rampage

SHOP = shipped_catalogue()


def doing(app, *steps):
    """A label is pressed, and a list of words is typed and entered."""
    for step in steps:
        yield typing(step[0]) + key(pygame.K_RETURN) if isinstance(step, list) else press(app, step)
        yield []


def the_only_crew():
    (path,) = own_crews()
    return read_crew(path, SHOP)


def test_shave_is_built_in_the_window_saved_and_played_in_a_verified_game(drive, home):
    shave = legal_crew(SHAVE, SHOP).characters[0]

    def script(app):
        yield []
        yield from doing(
            app, "Crews", "New crew", "Crew's name", ["Équipe"], "Add character", "From scratch", [shave.name]
        )
        yield from doing(app, "Action d8", "Wits d10", "Fixer", "Roll d8 + d10")
        while (hits := app.screen.draft.one.hits) != 12:
            yield from doing(app, "More Hits" if hits < 12 else "Less Hits")
        yield from doing(app, "Specialisms", "Add from the list", "Handgun")
        for each in shave.colour:
            yield from doing(app, "Add in your own words", [each.name], f"{each.name} +{each.bonus}")
        yield from doing(app, "Add from the list", "Boosted Arms", "Kit", "Add guns", "Dai Lung")
        assert the_only_crew().characters == (shave,)
        yield from doing(
            app, "Add character", "From scratch", ["Wheels"], "Specialisms", "Add from the list", "Driving"
        )
        yield from doing(
            app, "Add vehicle", "From scratch", ["Mule"], "Chassis: change", "Sedan", "Seat 2", "Superficial"
        )
        yield from doing(
            app, "Weapons", "Roof: weapon", "4.2mm", "Roof: way", "Turret", "Roof: gunner", "Superficial"
        )
        yield from doing(
            app, "Add passives", "Oil", "Fittings", "More front", "Add upgrades", "Charger", "Done"
        )
        yield from doing(app, "Play", "Crew of the east", "The map's own", "Veteran", "Play", "Begin")
        app.change(pace=8)
        for _ in range(5000):
            if isinstance(app.screen, Result):
                break
            yield key(pygame.K_x)
        assert isinstance(app.screen, Result)

    drive(App((1280, 720)), script)
    (ride,) = the_only_crew().vehicles
    assert (ride.seats, ride.upgrades, ride.armour) == (
        ("Wheels", shave.name),
        ("turret", "charger"),
        {"front": 1},
    )
    (path,) = (home / "records").iterdir()
    record = read_record(path)
    assert verify(record) is None
    assert (record.header.players["west"].name, record.header.players["east"].name) == ("Équipe", "")
    state = record.table().state
    assert [(one.name, one.mount) for one in state.crew_of(state.vehicles["mule"])] == [
        ("Wheels", None),
        (shave.name, 0),
    ]


def test_a_broken_limit_is_shown_before_and_after_and_can_be_undone(drive):
    CrewFile.new(crew(member(), car(), budget=500_000))

    def script(app):
        yield []
        yield from doing(app, "Crews", "Edit", "Mule", "Weapons", "Left wing: weapon")
        warnings = {each.label: each.warning for each in app.screen.choices}
        assert ("medium at most" in warnings["Chain gun"], warnings["Laser"]) == (True, "")
        yield from doing(app, "Chain gun")
        assert [each.field for each in app.screen.draft.flaws] == ["vehicles[Mule].weapons.left_wing"]
        yield from doing(app, "Done")
        assert "Play" not in labels(app)
        yield from doing(app, "Edit", "Name", ["Zoë"])
        assert the_only_crew().vehicles[0].seats == ("Zoë",)
        yield from doing(app, "Remove")
        assert the_only_crew().vehicles[0].seats == ()
        yield from doing(app, "Undo", "Undo")
        assert the_only_crew().vehicles[0].seats == ("Vega",)

    drive(App((1280, 720)), script)


def test_copying_renaming_deleting_and_printing_lose_nothing(drive, home):
    shipped = [path.read_bytes() for path in shipped_crews()]

    def names():
        return [read_crew(path, SHOP).name for path in own_crews()]

    def script(app):
        yield []
        yield from doing(app, "Crews", "Arclight")
        assert "Delete" not in labels(app)
        yield from doing(app, "Edit", "Budget", ["350k"], "Done", "Copy", "Rename", ["Arclight 2"])
        assert sorted(names()) == ["Arclight 2", "Arclight 2 2"]
        yield from doing(app, "Rename", ["B team"], "Print", "Delete")
        assert names() == ["Arclight 2"]
        yield from doing(app, "Undo delete", "Random crew")
        assert {"Arclight 2", "B team"} < {*names()}
        assert {legal_crew(path, SHOP).budget for path in own_crews()} == {350_000}

    drive(App((1280, 720)), script)
    assert [path.name for path in (home / "sheets").iterdir()] == ["B team.html"]
    assert [path.read_bytes() for path in shipped_crews()] == shipped


def test_closing_the_window_keeps_a_name_that_is_being_typed(drive):
    def script(app):
        yield []
        yield from doing(app, "Crews", "New crew", "Add character", "From scratch")
        yield typing("Half")

    drive(App((1280, 720)), script)
    assert the_only_crew().characters[0].name == "Half"


def test_a_crew_that_cannot_be_saved_is_not_left_unawares(drive, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    def script(app):
        yield []
        yield from doing(app, "Crews", "New crew")
        with monkeypatch.context() as patch:
            patch.setattr("os.fsync", full)
            yield from doing(app, "Add character", "From scratch", ["Vega"], "Done")
            assert "No space" in app.screen.draft.unsaved
        yield from doing(app, "Done")
        assert isinstance(app.screen, Crews)

    drive(App((1280, 720)), script)
    assert the_only_crew().characters[0].name == "Vega"


def test_a_broken_catalogue_file_is_named_and_the_others_work_without_it(drive, home):
    (home / "catalogue").mkdir(parents=True)
    bad = home / "catalogue" / "mine.toml"
    bad.write_text(text := '[firearms.ronin]\ndamge = "9d6"\n')
    (home / "catalogue" / "tough.toml").write_text("[vehicles.interceptor]\nhits = 99\n")

    def script(app):
        yield []
        yield from doing(app, "Crews")
        assert [*app.screen.bad] == [bad]
        assert "firearms.ronin.damge" in app.screen.bad[bad]
        yield from doing(app, "Try again", "Go on without it")
        assert app.screen.shop.vehicles["interceptor"].hits == 99
        yield from doing(app, "Back", "New game", "Play")
        assert app.screen.session.match.scenario.catalogue.vehicles["interceptor"].hits == 99

    drive(App((1280, 720)), script)
    assert bad.with_name("mine.toml.off").read_text() == text


def test_random_input_in_the_builder_leaves_every_file_readable(home):
    (home / "crews").mkdir(parents=True)
    (home / "crews" / "unreadable.toml").write_text("[")
    (home / "crews" / "all wrong.toml").write_text(
        as_toml(replace(crew(member(action=0, hits=99), car(seats=("x", "y", "z"))), budget=0))
    )
    assert rampage(700, 1, Crews)["CrewBuilder"] > 20
    assert all(read_crew(path, SHOP) for path in own_crews() if path.stem != "unreadable")
