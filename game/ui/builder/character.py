"""The pages on which a character is made."""

import secrets
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace
from pygame import Rect

from game.content.crews import descriptions
from game.content.crews.editing import rolled_hits
from game.rules.actions import augmented_reactions_cost
from game.rules.catalogue import DICE, MOST_EXTRA_ACTIONS, SPECIALISM_POINTS, Attribute, specialism_points
from game.rules.crews import LONGEST_NAME, MOST_GRENADES, MOST_GUNS, MOST_KIT, MOST_PIECES, Colour, Member
from game.rules.dice import Dice
from game.rules.limits import PLAYERS_ROLES
from game.rules.mustering import LEAST_HITS
from game.text import dollars, sentence
from game.ui.builder.form import CROSS, Form, Offer
from game.ui.builder.guns import group_of, picture_of
from game.ui.kit import theme
from game.ui.kit.canvas import Press, Tip

_ATTRIBUTES: dict[Attribute, str] = {
    "action": "shooting, fighting, driving and initiative",
    "wits": "spotting, and most roles' abilities",
    "ego": "saves against stun and death",
}
_MOST_LISTED = 12


def roll_hits(member: Member) -> tuple[int, int]:
    return rolled_hits(member, Dice(secrets.randbits(48)))


def person(form: Form, member: Member) -> None:
    canvas, draft = form.canvas, form.draft
    form.name_and_notes()
    for attribute, is_for in _ATTRIBUTES.items():
        row, has = form.row(attribute.title()), getattr(member, attribute)
        dice = {
            f"d{die}": (die == has, partial(draft.edit, **_with_die(member, attribute, die))) for die in DICE
        }
        form.switch(row.move_to(width=164), dice, attribute.title())
        form.beside(Rect(row.x + 176, row.y, row.width - 176, row.height), is_for)
    possible = range(LEAST_HITS, max(LEAST_HITS, member.action + member.wits) + 1)
    rest = form.stepper(form.row("Hits"), "Hits", member.hits, possible, lambda hits: draft.edit(hits=hits))
    roll = f"Roll d{member.action} + d{member.wits}"
    canvas.button(roll, rest.move_to(width=122), lambda: draft.edit(hits=sum(roll_hits(member))), size=14)
    prices = form.shop.prices
    form.beside(
        rest.move_to(x=rest.x + 132, width=rest.width - 132),
        f"{dollars(prices.hit)} for each over {prices.free_hits}",
    )
    for number, role in enumerate(PLAYERS_ROLES):
        row = form.row(gap=-2) if number else form.row("Role", gap=4)
        canvas.row(descriptions.role_name(role), row, partial(draft.edit, role=role), role == member.role)
        canvas.text(descriptions.role_name(role), (row.x + 8, row.centery), 15, bold=True, anchor="midleft")
        price = dollars(prices.roles[role]) if prices.roles.get(role) else ""
        end = canvas.text(price, (row.right - 8, row.centery), 14, theme.GOLD, anchor="midright").left
        canvas.text(
            descriptions.ROLES[role],
            (row.x + 88, row.centery),
            13,
            theme.QUIET,
            width=end - row.x - 92,
            anchor="midleft",
        )
        if canvas.points_at(row):
            canvas.tip = Tip(descriptions.role_name(role), note=sentence(descriptions.of_role(role)))


def specialisms(form: Form, member: Member) -> None:
    draft, spent = form.draft, specialism_points(member.bonuses)
    form.remark(f"{spent} of {SPECIALISM_POINTS} points are spent. A +2 takes three, and a +1 takes one.")
    for key, bonus in [*member.specialisms.items()][:_MOST_LISTED]:
        specialism, others = (
            form.shop.specialisms[key],
            {k: v for k, v in member.specialisms.items() if k != key},
        )
        row = _bonus_row(
            form,
            specialism.name,
            bonus,
            lambda to, key=key: draft.edit(specialisms=member.specialisms | {key: to}),  # type: ignore[misc]
            partial(draft.edit, specialisms=others),
        )
        form.canvas.text(specialism.name, row.midleft, 15, bold=True, width=112, anchor="midleft")
        form.beside(row.move_to(x=row.x + 116, width=row.width - 116), descriptions.of_specialism(specialism))
    for number, colour in enumerate(member.colour[: max(0, _MOST_LISTED - len(member.specialisms))]):
        change = partial(_change_colour, form, number)
        drop = partial(draft.edit, colour=member.colour[:number] + member.colour[number + 1 :])
        row = _bonus_row(form, colour.name, colour.bonus, partial(change, "bonus"), drop)
        form.entries.draw(
            form.canvas,
            f"Words {number + 1}",
            row.move_to(width=row.width - 182),
            colour.name,
            LONGEST_NAME,
            partial(change, "name"),
        )
        tied = {
            each.title(): (each == colour.attribute, partial(change, "attribute", each))
            for each in get_args(Attribute)
        }
        form.switch(row.move_to(x=row.right - 176, width=176), tied, colour.name)
    if len(member.bonuses) < _MOST_LISTED:
        row, bonus = form.row(gap=4), 2 if spent + 3 <= SPECIALISM_POINTS else 1

        def offers() -> Iterator[Offer]:
            for key, each in form.shop.specialisms.items():
                if key not in member.specialisms:
                    yield Offer(
                        each.name,
                        descriptions.of_specialism(each),
                        draft.with_changes(specialisms=member.specialisms | {key: bonus}),
                    )

        area = Rect(form.area.x, row.y, 170, row.height)
        form.canvas.button("Add from the list", area, form.offer_list("Specialisms", offers), size=14)
        if form.canvas.button(
            "Add in your own words", area.move(176, 0), partial(_add_colour, form, member, bonus), size=14
        ):
            form.canvas.tip = Tip("For colour", note="It takes its points, and changes no roll.")


def kit(form: Form, member: Member) -> None:
    shop, draft = form.shop, form.draft
    lines = sum(
        max(1, len({*each})) for each in (member.guns, member.grenades, member.armour, member.cyberware)
    )
    if lines > 15:
        form.columns = 4
    elif lines > 9:
        form.columns = 2
    guns = {key: (each.name, descriptions.of_gun(each, shop.figures)) for key, each in shop.firearms.items()}
    form.item_list(
        "Guns",
        "guns",
        guns,
        MOST_GUNS,
        [key for key in guns if shop.firearms[key].kind != "mounted"],
        lambda key: (picture_of(key, shop), group_of(key, member, shop)),
    )
    implants = [key for each in shop.cyberware.values() for key in (each.melee_weapon, each.armour)]
    blades = {
        key: (each.name, descriptions.of_melee_weapon(each)) for key, each in shop.melee_weapons.items()
    }
    form.item_list("Melee weapon", "melee_weapon", blades, 1, [key for key in blades if key not in implants])
    grenades = {key: (each.name, descriptions.of_grenade(each)) for key, each in shop.grenades.items()}
    form.item_list("Grenades", "grenades", grenades, MOST_GRENADES)
    armour = {key: (each.name, descriptions.of_armour(each)) for key, each in shop.armour.items()}
    form.item_list(
        "Armour",
        "armour",
        armour,
        MOST_PIECES,
        [key for key in armour if key not in (*implants, *member.armour)],
    )
    cyberware = {
        key: (each.name, descriptions.of_cyberware(each, shop)) for key, each in shop.cyberware.items()
    }
    form.item_list(
        "Cyberware",
        "cyberware",
        cyberware,
        MOST_PIECES,
        [key for key in cyberware if key not in member.cyberware],
    )
    has = member.augmented_reactions
    rest = form.stepper(
        form.row("Reactions", gap=4),
        "Reactions",
        has,
        range(MOST_EXTRA_ACTIONS + 1),
        lambda to: draft.edit(augmented_reactions=to),
    )
    further = augmented_reactions_cost(has + 1) - augmented_reactions_cost(has)
    price = f"; the next is {dollars(further)}" if has < MOST_EXTRA_ACTIONS else ""
    form.beside(rest, f"Augmented: extra actions a turn{price}")
    if member.role == "med_tech" or member.medical_kit:
        rest = form.stepper(
            form.row("Medical kit"),
            "kit",
            member.medical_kit,
            range(MOST_KIT + 1),
            lambda to: draft.edit(medical_kit=to),
        )
        form.beside(rest, f"adds to treating a wound; {dollars(shop.prices.medical_kit)} a level")
    if member.guns[1:] or member.armour[1:]:
        form.remark("The first gun is in hand, and the first armour is worn innermost.")


PAGES: dict[str, Callable[[Form, Member], None]] = {"Person": person, "Specialisms": specialisms, "Kit": kit}


def _with_die(member: Member, attribute: Attribute, die: int) -> dict[str, int]:
    """The changes that give an attribute a die. The attribute that had it takes the one that is freed."""
    dice = {each: getattr(member, each) for each in _ATTRIBUTES}
    if sorted(dice.values()) != [*DICE]:
        dice = dict(zip(_ATTRIBUTES, DICE, strict=True))
    swapped: dict[str, int] = {each: dice[attribute] if has == die else has for each, has in dice.items()}
    swapped[attribute] = die
    return swapped | {"hits": min(member.hits, swapped["action"] + swapped["wits"])}


def _bonus_row(form: Form, name: str, bonus: int, change: Callable[[int], object], drop: Press) -> Rect:
    """Draws a specialism's bonus and the button that drops it. Returns the room left for its words."""
    row = form.row().move_to(x=form.area.x, width=form.area.width)
    form.switch(
        row.move_to(width=76), {f"+{each}": (each == bonus, partial(change, each)) for each in (1, 2)}, name
    )
    form.canvas.button(CROSS, row.move_to(x=row.right - 28, width=28), drop, called=f"Drop {name}")
    return row.move_to(x=row.x + 86, width=row.width - 122)


def _add_colour(form: Form, member: Member, bonus: Any) -> None:
    number = len(member.colour)
    form.draft.edit(colour=(*member.colour, Colour(name := f"Pastime {number + 1}", bonus, "wits")))
    form.entries.open(
        f"Words {number + 1}", name, LONGEST_NAME, partial(_change_colour, form, number, "name")
    )


def _change_colour(form: Form, number: int, field: str, value: object) -> None:
    member = form.draft.one
    if value and isinstance(member, Member):
        changed = (
            replace(each, **{field: value}) if place == number else each
            for place, each in enumerate(member.colour)
        )
        form.draft.edit(colour=tuple(changed))
