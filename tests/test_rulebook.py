"""The figures that docs/rules.md quotes are those of the catalogues."""

import re
from pathlib import Path

import pytest
from msgspec.structs import asdict

from game.content.catalogue import own_catalogue

PAGE = (Path(__file__).parents[1] / "docs" / "rules.md").read_text("utf-8")
WORDS = " ".join(re.sub(r"^> |\*\*| ~", "", PAGE, flags=re.M).split())
STANDARD, BOOK, FIRST = (own_catalogue((), rules) for rules in ("standard", "book", "1.0"))
NUMBERS = {2: "two", 3: "three", 6: "six"}


class Noting:
    """Stands in for some figures, and notes which of them are read."""

    def __init__(self, figures):
        self.unread, self._figures = set(asdict(figures)), figures

    def __getattr__(self, name):
        self.unread.discard(name)
        return getattr(self._figures, name)


def row(*cells):
    return "| " + " | ".join(map(str, cells)) + " |"


def on_foot(f):
    yield f"a pedestrian's is {f.pedestrian_mm / 10} cm across"
    yield f"{f.walk_cm} cm, and {f.running_cm} more for each level of Running"
    yield f"costs 1 on Action rolls, and {f.encumbrance_cm} cm of speed"
    yield f"pick up a weapon | from within {f.reach_mm // 10} cm"
    yield f"gets a character up, for {f.rise_cm} cm"
    yield f"a ladder for {f.ladder_cm} cm of a move, or stairs for {f.stairs_cm} cm"
    yield f"leaves the roof within {f.brink_mm // 10} cm"
    yield f"The lock breaks at {f.lock_hits} damage in all. The door is gone at {f.lock_hits} plus"
    yield f"critical | {f.critical_wound} on every roll"
    yield f"Without a leg, speed is {f.crawl_cm} cm"
    yield f"{f.stun_damage} damage anywhere stuns"
    yield f"within {f.ability_cm} cm and in sight rolls Wits against a d{f.marker_die}"
    yield f"within {f.ability_cm} cm. Unless it is a contest, the roll needs {f.ability_needs}"
    yield f"gunfire within {f.panic_cm} cm, each runs {f.scatter_cm} cm"
    yield f"a round is {NUMBERS[f.round_phases]} phases"
    yield f"has a {f.fair_chance_pct}% chance to hit"
    yield f"within {f.notice_cm} cm ({BOOK.figures.notice_cm} under `book`)"


def firing(f):
    yield f"1 cm for every {f.metres_per_cm} m."
    yield f"has not aimed since its last shot | {f.unaimed};"
    yield row("An unaimed shot", f.unaimed, BOOK.figures.unaimed or "no penalty", FIRST.figures.unaimed)
    yield row("moved on foot this turn", f.moved_on_foot)
    yield row("calls the shot, to pick the location", f.called_shot)
    yield row("is partly behind cover", f.behind_cover)
    yield row("is prone", f.prone)
    yield row("is in dim light", f.dim_light)
    yield row("is behind smoke, or is fired at blind", f.blind)
    yield f"nearest the line of fire, within {f.stray_mm // 10} cm"
    yield f"targets within {f.spread_degrees} degrees of each other"
    yield f"The number of hits is {({2: 'half', 3: 'a third of'})[f.margin_per_hit]} the margin"
    yield f"The zone is {f.zone_depth_cm} cm deep and at least {f.zone_width_m} m wide"
    yield f"It lasts for {NUMBERS[f.zone_phases]} phases"
    yield f"A fixed gun covers {f.arc_degrees} degrees"
    yield f"fire within {f.window_degrees} degrees of a car's sides"


def driving(f):
    yield f"Steering up to {f.steer_degrees} degrees is free"
    yield f"runs straight on and loses {f.coasting_mph} mph a move"
    yield f"skill is {f.drive_skill} + Driving"
    yield f"{f.mine} to the floor"
    yield f"tests Driving against {f.wire_needs}"
    slight, about, beyond = f.spin_mph
    yield row("Loses, in mph", slight, slight, slight, about, f"{beyond} in all")
    yield f"The damage is {({2: 'twice', 3: 'three times'})[f.tumble_scale]} that sum"
    yield f"with {f.belted_in} on the roll"
    yield f"The total of the blows is {({2: 'doubled', 3: 'tripled'})[f.crash_scale]}"
    yield f"a turn of up to {f.scrape_degrees} degrees on the spot"
    yield f"against {f.dive_base} + the speed factor"
    yield f"The patch is {f.patch_cm} cm across"
    yield f"explodes, for {f.fireball} within {f.fireball_m} m"
    yield f"From a collision, one takes {f.crash_injury}"
    yield f"steers only {f.damaged_steering} degrees"
    yield f"| handling {f.damaged_handling} |"
    yield f"the driver fires at {f.shattered_screen}"
    yield f"is {({1: 'one chance', 2: 'two chances'})[f.stalls_on]} in six"
    yield f"dead engine, a vehicle loses {f.dead_engine_mph} mph"
    yield from (row(facing, *parts) for facing, parts in asdict(f.parts_hit).items())


def safe_speeds(safe):
    yield row("Safe up to, in mph", *safe.turns)
    yield f"A lane is 2 cm | {safe.drift} mph"
    yield f"and another lane | {safe.swerve} mph"
    yield f"control is lost | {safe.u_turn} mph"
    yield f"spikes and mines | {safe.dodge} mph"
    for name in ("off_road", "smoke", "mines", "sand", "debris", "spikes"):
        yield row(name.replace("_", " "), getattr(safe, name))
    yield f"| oil | {safe.oil}; or {safe.oil_straight}, going straight"
    yield f"| an explosion | {safe.explosion}; or {safe.heavy_explosion}, if"
    yield f"| a wound to the driver | {safe.driver_hurt}; or {safe.driver_injured}, if"
    yield row("a shattered screen", safe.screen)
    yield row("a burst tyre", safe.burst_tyre)
    yield f"safe up to {safe.shunt}, at which the one in front"
    yield f"The other has a hazard, safe up to {safe.side_impact}"
    yield f"The loser has a hazard, safe up to {safe.sideswipe}"
    yield f"{safe.sideswipe} for the winner and {safe.opposed_sideswipe} for the loser"


def house_rules(f):
    book, (fast,) = BOOK.figures, f.mounted_at_speed
    yield f"at {f.per_speed_factor} for each of the target's speed factors, down to {f.most_for_speed}"
    yield f"A stopped vehicle is {f.target_standing:+} to hit"
    yield f"a mounted gun is at {fast.modifier} above {fast.over_mph} mph"
    slow, quick = f.moved_at_speed
    yield f"aboard is at {slow.modifier}, or {quick.modifier} above {quick.over_mph} mph"
    slow, quick = book.moved_at_speed
    yield f"It is {slow.modifier} up to {quick.over_mph} mph and {quick.modifier} above"
    yield f"is a further {f.after_a_stunt} to hit. Book and 1.0: {book.after_a_stunt or 'no penalty'}"
    yield f"A bike is {f.target_bike} to hit, and a car is {f.target_car or 'no easier'} to hit"
    yield f"a car is {book.target_car:+}, and a bike has {book.target_bike or 'no modifier'}"
    yield f"takes each of its blows at {f.ram_bonus:+} to the rating"
    yield f"Cover of up to {f.breaks_up_to} points"
    yield f"1 for each full {f.hits_per_weight} Hits"
    yield f"Going through costs {f.smash_mph} mph"
    yield f"safe up to {book.safe_mph.explosion} mph, or {book.safe_mph.heavy_explosion} if"


def equipment():
    yield f"An autocannon's is {STANDARD.firearms['autocannon'].range_spaces} spaces"
    yield f"for an autocannon is {BOOK.firearms['autocannon'].range_spaces} spaces"
    yield f"whose listed range is {8 * STANDARD.firearms['autocannon'].range_spaces} cm"
    car = STANDARD.vehicles["interceptor"]
    yield f"SP {car.sp} in front, {car.facings['side']} at the sides and {car.facings['rear']} at the rear"
    yield f"An Interceptor has weight {car.hits // STANDARD.figures.hits_per_weight}"
    car = STANDARD.vehicles["renegade"]
    yield f"A Renegade has {car.sp}, {car.facings['side']} and {car.facings['rear']}"
    for key in ("frag", "incendiary", "molotov"):
        grenade = STANDARD.grenades[key]
        yield f"{key[1:]} | {grenade.radius_m} m | takes {grenade.damage}"
    yield from (row(key, f"{STANDARD.grenades[key].radius_m} m") for key in ("stun", "dazzle", "smoke"))


def test_the_rulebook_quotes_every_figure_rightly():
    figures = Noting(STANDARD.figures)
    safe = Noting(figures.safe_mph)
    quoted = [*on_foot(figures), *firing(figures), *driving(figures), *house_rules(figures)]
    assert [each for each in (*quoted, *safe_speeds(safe), *equipment()) if each not in WORDS] == []
    numbers = {name for name in figures.unread if not isinstance(getattr(STANDARD.figures, name), bool)}
    assert numbers | safe.unread == {"touching_mm"}  # a tolerance of the tape, and no rule


SWITCHES = {
    "speed_protects": "House rule: speed protects",
    "blades_roll_damage": "House rule: blades roll damage",
    "blades_hold_off_shots": "House rule: blades hold off shots",
    "bikes_ram_lightly": "House rule: a bike is no battering ram",
    "scenery_breaks": "House rule: scenery breaks",
}


def test_each_switch_that_only_the_standard_rules_throw_is_marked_as_a_house_rule():
    book = asdict(BOOK.figures)
    thrown = {name for name, value in asdict(STANDARD.figures).items() if value is True and not book[name]}
    assert thrown == set(SWITCHES)
    assert [heading for heading in SWITCHES.values() if heading not in WORDS] == []


@pytest.mark.parametrize("points", sorted({each.points for each in STANDARD.materials.values()}))
def test_the_table_of_cover_has_every_strength(points):
    assert f"| {points} | " in PAGE.partition("| Points | Material |")[2].partition("\n\n")[0]
