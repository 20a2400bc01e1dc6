"""A small mission and a small melee, as the text of their files."""

ESCORT = """\
name = "Convoy"

[rules]
round_limit = 6

[sides]
sun = ["A", "B", "C"]
moon = ["D"]

[ai]
B = "normal"
D = "easy"

[board]
width = 20
height = 12
reefs = 0

[starts]
4 = [[2, 2, "E"], [1, 6, "E"], [2, 10, "E"], [18, 1, "S"]]

[opening]
loaded = true

[mission]
team = "sun"
protect = ["B"]
harbour = { ships = ["B"], area = [[10, 4], [13, 8]] }

[stars]
no_losses = true
by_round = 5
"""

MELEE = """\
name = "Brawl"

[rules]
round_limit = 5
damage = "full"

[board]
width = 12
height = 12
reefs = 0

[starts]
3 = [[2, 6, "N"], [8, 2, "SE"], [8, 9, "SW"]]

[opening]
loaded = true

[melee]
berths = [[1, 1, "SE"], [10, 1, "SW"], [10, 10, "NW"], [1, 10, "NE"]]
fall_costs = 4
"""
