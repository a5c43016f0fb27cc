"""The art of the tactics board: a ruined farm on a grid."""
import math

from dungeon import masonry
from easel import CLEAR, Colour, Easel, cloud, over, rgb, shade, speckle, within

# The north wall has a slit two pixels wide, and the east wall stops one pixel short of it.
RUIN_WALLS = [(0, 0, 50, 12), (52, 0, 60, 12), (0, 0, 12, 84), (0, 72, 40, 12), (66, 72, 46, 12), (100, 13, 12, 71)]


def field() -> Easel:
    def ground(x: int, y: int) -> Colour:
        road = abs(y - 166 + 14 * math.sin(x / 55)) + 5 * cloud(x / 6, y / 6, 1) < 13
        colour = rgb(0x3C5A38 if cloud(x / 19, y / 19, 2) + 0.15 * speckle(x, y) > 0.6 else 0x365233)
        if within([(132, 48, 104, 76)], x, y):
            colour = shade(masonry(x, y, 0x5C4836, 28, 6), 0.95)
        elif road:
            colour = shade(rgb(0x6B5B41), 0.92 + 0.12 * round(speckle(x // 2, y, 3)))
        elif speckle(x, y // 2, 4) < 0.02:
            colour = rgb(0x527844)
        return over(rgb(0x0C140C, 46), colour) if x % 28 == 0 or y % 28 == 0 else colour

    return Easel(365, 197).paint(ground)


def ruin() -> Easel:
    def stone(x: int, y: int) -> Colour:
        if not within(RUIN_WALLS, x, y):
            return CLEAR
        lit = not within(RUIN_WALLS, x, y - 1) or not within(RUIN_WALLS, x - 1, y)
        dark = not within(RUIN_WALLS, x, y + 2) or not within(RUIN_WALLS, x + 1, y)
        return shade(masonry(x, y, 0x9A9A9E, 8, 4), 0.55 if dark else 1.2 if lit else 1)

    return Easel(112, 84).paint(stone)


def tree() -> Easel:
    boughs = [(19 + 10 * math.cos(n * 0.9), 19 + 10 * math.sin(n * 0.9)) for n in range(7)] + [(18.0, 18.0)]

    def leaves(x: int, y: int) -> Colour:
        for u, v in reversed(boughs):
            if math.hypot(x - u, y - v) < 7 + 1.5 * speckle(x // 2, y // 2):
                return shade(rgb(0x4E9A4A), round(5 - (x - u + y - v) / 5 + speckle(x, y, 2)) / 6)
        return CLEAR

    return Easel(39, 39).paint(leaves).outlined(0x142412)


def fence() -> Easel:
    def wood(x: int, y: int) -> Colour:
        return rgb(0xD2A263 if x <= 1 else 0x8C6238) if y % 14 < 4 or 1 <= x <= 2 else CLEAR

    return Easel(4, 88).paint(wood)


def pictures() -> dict[str, Easel]:
    return {"field": field(), "ruin": ruin(), "tree": tree(), "fence": fence()}
