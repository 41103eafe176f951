"""The rulebook: pure functions of figures, characters and dice. In the order of docs/rules.md:

Characters   characters, rolls, dice
The turn     chart, order, actions, firefight
Firing       firing, automatic, damage, armour, odds
Wounds       melee, wounds
Driving      driving, control, collisions, vehicles, criticals
Crews        crews, costs, limits, mustering
The data     catalogue, shop, figures; and in play, pieces and fixtures
"""
