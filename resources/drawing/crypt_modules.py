"""The four opaque modules of the crypt, which fit edge to edge on a grid of 32 pixels."""
import math
from collections.abc import Callable

from dungeon import masonry
from easel import Colour, Easel, cloud, over, rgb, shade, speckle, within

SIDE = 320
SQUARE = 32
Floor = Callable[[int, int], bool]


def hall(x: int, y: int) -> bool:
    pillars = any(math.hypot(x - u, y - v) < 13 for u in (112, 208) for v in (112, 208))
    return not pillars and within([(32, 32, 256, 256), (288, 128, 32, 64), (128, 288, 64, 32)], x, y)


def chapel(x: int, y: int) -> bool:
    altar = within([(208, 144, 24, 32)], x, y)
    return not altar and (math.hypot(x - 176, y - 160) < 112 or within([(0, 128, 96, 64), (160, 256, 32, 64)], x, y))


def cells(x: int, y: int) -> bool:
    rooms = [(128, 0, 64, 288), (32, 48, 80, 96), (32, 176, 80, 112), (208, 48, 80, 80), (192, 192, 128, 64)]
    doorways = [(112, 80, 16, 32), (112, 224, 16, 32)]
    # The north-east cell should be walled up, but a crack runs through to the corridor.
    return within([*rooms, *doorways, (192, 90, 16, 2)], x, y)


def cave(x: int, y: int) -> bool:
    edge = 96 + 44 * cloud(x / 46, y / 46, 5) + 5 * cloud(x / 9, y / 9, 6)
    boulder = math.hypot(x - 190, y - 190) < 14 + 9 * cloud(x / 14, y / 14, 7)
    return not boulder and (math.hypot(x - 166, y - 176) < edge or within([(0, 192, 96, 64), (160, 0, 32, 96)], x, y))


def module(is_floor: Floor, stone: int, seed: int) -> Easel:
    floor = [[is_floor(x, y) for x in range(SIDE)] for y in range(SIDE)]

    def is_rock(x: int, y: int) -> bool:
        return not floor[min(max(y, 0), SIDE - 1)][min(max(x, 0), SIDE - 1)]

    def colour_at(x: int, y: int) -> Colour:
        if is_rock(x, y):
            is_rim = not all(is_rock(x + dx, y + dy) for dx in (-4, 0, 4) for dy in (-4, 0, 4))
            return masonry(x, y, 0x3A3744, 8, 4) if is_rim else rgb(0x1C1A23 if (x + y) % 8 else 0x24212C)
        # Rubble is as dark as the walls, so that there are specks to drop.
        if speckle(x // 2, y // 2, seed) < 0.0016:
            return rgb(0x38322E)
        colour = shade(rgb(stone), 0.94 + 0.04 * round(3 * speckle(x // 16, y // 16, seed)))
        colour = shade(colour, 0.82) if is_rock(x - 3, y - 3) else colour
        return over(rgb(0x3A3020, 50), colour) if x % SQUARE == 0 or y % SQUARE == 0 else colour

    return Easel(SIDE, SIDE).paint(colour_at)


def pictures() -> dict[str, Easel]:
    plans = [(hall, 0xCDBF9F), (chapel, 0xC9C3B4), (cells, 0xBDB49E), (cave, 0xB7AE8C)]
    return {f"crypt-{plan.__name__}": module(plan, stone, seed) for seed, (plan, stone) in enumerate(plans)}
