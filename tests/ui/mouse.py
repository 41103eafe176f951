"""Works out where a person would click to give a command."""

import pygame

from game.engine import commands as c
from game.ui.input.buttons import label
from game.ui.screens.table import Table


def clicks_for(app, command):
    """Yields (pixel, mouse button), looking at the screen afresh after each."""
    table = app.screen
    assert isinstance(table, Table)
    state, camera, decision = table.session.state, table.camera, table.decision

    def labelled(text):
        return [each.area.center for each in app.canvas.buttons if each.label in (text, f"{text} (space)")]

    def button(text):
        return labelled(text)[0], 1

    def mode(kind, grenade=""):
        wanted = next(each for each in decision.modes if (each.kind, each.grenade) == (kind, grenade))
        return [] if wanted == decision.mode else [button(wanted.label)]

    def on_table(point, mouse_button=1):
        # As a player would scroll to it.
        is_hidden = table.scene.minimap.area.collidepoint(camera.pixel(point))
        if is_hidden or not camera.view.inflate(-20, -20).collidepoint(camera.pixel(point)):
            camera.jump_to(point)
        while any(panel.collidepoint(camera.pixel(point)) for panel in app.canvas.floating):
            camera.centre += (pygame.Vector2(point) - camera.centre) / 2
        camera.goal = None
        x, y = camera.pixel(point)
        return (round(x), round(y)), mouse_button

    def on_unit(key, mouse_button=1):
        return on_table(state.unit_of(state.piece(key)).position, mouse_button)

    if isinstance(command, c.Fire | c.FullAuto | c.Suppress | c.Aim | c.GiveOrder) and command.mount not in (
        None,
        decision.station,
    ):
        gun = decision.character.gun if command.mount == "hand" else decision.unit.guns[command.mount]
        yield button(gun.name)
    match command:
        case c.Drive(manoeuvre=None):
            if command.mph is not None:
                yield button(str(command.mph))
            if command.and_fire:
                yield button("and fire")
            yield on_table(decision.fan()[command][0])
        case c.Walk():
            yield on_table(command.to)
        case c.Aim():
            yield on_unit(command.target, 3)
        case c.Fire():
            called = command.location or getattr(state.piece(command.target), "aboard", None)
            yield from mode("burst" if command.burst else "called" if called else "single")
            yield on_unit(command.target)
        case c.FullAuto():
            yield from mode("full_auto")
            for target in command.targets:
                yield on_unit(target, 1 if target == command.targets[-1] else 3)
        case c.Suppress():
            yield from mode("suppress")
            yield on_table(command.at)
        case c.Throw():
            yield from mode("throw", command.grenade)
            yield on_table(command.at)
        case c.UseAbility(ability="steer"):
            yield from mode("steer")
            yield on_table(command.at)
        case c.GiveOrder(order="run"):
            yield on_table(command.to)
        case c.GiveOrder(order="fire"):
            yield from mode("burst" if command.burst else "single")
            yield labelled("Repeat")[[shot.target.id for shot, _ in decision.shots].index(command.target)], 1
        case c.PassPhase():
            yield button("Pass phase")
        case c.PassTurn():
            yield button(f"Pass {state.scenario.turn_word}")
        case _:
            if not labelled(label(decision, command)):
                yield button("More")
            yield button(label(decision, command))
