"""A new command or event fails here until the lists that must know of it do."""

import msgspec

from game.engine.commands import Command
from game.engine.events import Event
from game.records import read_record
from game.records.report import Reporter
from game.records.validation import LISTING_FIELDS, NAMING_FIELDS, SIDE_FIELDS
from tests.records.test_golden import GOLDEN

NAME_NO_UNIT = {
    *("grenade", "item", "door", "favour", "weapon", "material"),  # other things' keys and names
    *("hazard", "reason", "dice", "rolled", "against", "modifiers"),  # words
    *("trigger", "say", "obstacle", "things"),  # the scenario's own
    *("moves", "chances"),  # only compared, or looked up with care
    *("under", "character"),  # hidden characters, who are not on the table
    *("placement", "given", "command"),  # `check_names` looks inside these
}
SILENT = {
    *(
        "ActionsBegan",
        "Asked",
        "Obeyed",
        "Waited",
        "Noted",
        "Intended",
        "TriggerSet",
        "Shown",
        "Removed",
        "GunReadied",
        "Manned",
    ),  # bookkeeping
    *(
        "Damaged",
        "Wounded",
        "Deflected",
        "Dived",
        "Shoved",
        "DualFired",
        "EdgeGained",
        "SmokeLaid",
    ),  # told already
}


def test_every_text_field_is_classified_as_naming_a_unit_or_not():
    with_text = {
        field.name
        for kind in (*Command.__subclasses__(), *Event.__subclasses__())
        for field in msgspec.structs.fields(kind)
        if "StrType" in repr(msgspec.inspect.type_info(field.type))
    }
    assert with_text == {*NAMING_FIELDS, *LISTING_FIELDS, *SIDE_FIELDS, *NAME_NO_UNIT}


def test_every_event_has_words_in_the_log_or_is_listed_as_silent():
    """The golden records hold every kind of event."""
    told = set()
    for record in map(read_record, GOLDEN):
        reporter = Reporter(record.header.scenario)
        events = (event for line in record.lines for event in line.step.events)
        told |= {type(event).__name__ for event in events if list(reporter.tell([event]))}
    assert {kind.__name__ for kind in Event.__subclasses__()} - told == SILENT
