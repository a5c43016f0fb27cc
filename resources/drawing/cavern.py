"""The art of the Walk example: a cavern seen from the side."""
from easel import CLEAR, Colour, Easel, cloud, rgb, shade, speckle

INKS = {"y": 0xF2C14E, "Y": 0xB98429, "w": 0xFFFFFF, "f": 0xF0C8A0, "k": 0x14101C, "r": 0xD9454F, "R": 0x96293B,
        "b": 0x3F74C9, "B": 0x2A4C8F, "n": 0x6E3F25}

MINER = """
    ...yyyy...
    ..yyyyyww.
    .YyyyyyYY.
    ..nffkfk..
    ..nfffff..
    ...ffff...
    ..rrbrrb..
    .rrRbbbbr.
    .rRbbbbbr.
    .ffbbbbbf.
    ..BbbbbB..
    ..BbBBbB..
    ..Bb..bB..
    ..Bb..bB..
    ..nn..nn..
    ..nnn.nnn.
"""
COIN = """
    ..yyyy..
    .ywyyyY.
    ywyYYyyY
    yyyYyyyY
    yyyYyyyY
    yyyYYyyY
    .yyyyyY.
    ..YYYY..
"""


def rock(x: int, y: int) -> Colour:
    is_joint = y % 8 == 7 or (x + y // 8 * 8) % 16 == 15
    return shade(rgb(0x7A7088), 0.68 if is_joint else 0.9 + 0.2 * speckle(x, y))


def moss(x: int, y: int) -> Colour:
    return shade(rgb(0x5FAE5A), 1.15 - 0.1 * y) if y < 2 + 3 * speckle(x, 0, 1) else rock(x, y)


def plank(x: int, y: int) -> Colour:
    return shade(rgb(0xA8683A), 0.7 if y == 3 or x % 8 == 7 else 1) if y < 4 else CLEAR


def backdrop(x: int, y: int) -> Colour:
    return shade(rgb(0x2B2740), 0.85 + 0.4 * cloud(x / 40, y / 28))


def pictures() -> dict[str, Easel]:
    # The last two tiles look like the first two, and their collision is at fault.
    tiles = Easel(80, 16)
    for index, colour_at in enumerate((rock, moss, plank, rock, moss)):
        tiles.stamp(Easel(16, 16).paint(colour_at), 16 * index, 0)
    return {"tiles": tiles, "backdrop": Easel(480, 224).paint(backdrop),
            "miner": Easel.from_rows(MINER, INKS).outlined(), "coin": Easel.from_rows(COIN, INKS).outlined()}
