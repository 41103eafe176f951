"""Works out where a person would click to give a command."""

from game.engine import commands as c
from game.ui.table import Table


def clicks_for(app, command):
    """Yields (pixel, mouse button), looking at the screen afresh after each."""
    table = app.screen
    assert isinstance(table, Table)
    state, camera = table.sitting.state, table.camera

    def button(label):
        return next(each.area.center for each in app.canvas.buttons if each.label.startswith(label)), 1

    def on_table(point, mouse_button=1):
        # As a player would scroll to it.
        if not camera.view.inflate(-20, -20).collidepoint(camera.pixel(point)):
            camera.jump_to(point)
        camera.goal = None
        x, y = camera.pixel(point)
        return (round(x), round(y)), mouse_button

    match command:
        case c.Drive():
            if command.mph is not None:
                yield next(
                    (each.area.center, 1) for each in app.canvas.buttons if each.label == str(command.mph)
                )
            yield on_table(table.moment.fan()[command][0])
        case c.Walk():
            yield on_table(command.to)
        case c.Charge() | c.Fight():
            yield button(f"{type(command).__name__} {state.piece(command.target).name[:14]}")
        case c.Fire() | c.Aim():
            yield on_table(state.piece(command.target).position, 1 if isinstance(command, c.Fire) else 3)
        case c.MoveOff():
            yield button("Reverse" if command.reverse else "Move off")
        case c.Defend():
            yield button("Strike back" if command.strike_back else "Only defend")
        case c.Wait():
            yield button(("Wait", "Stay"))
        case _:
            yield button(
                {c.Reload: "Reload", c.Unjam: "Unjam", c.PickUp: "Pick up", c.PassTurn: "Pass"}[type(command)]
            )
