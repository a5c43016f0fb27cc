"""The art of the shooter: ships whose glow is solid at a low threshold."""
import math

from easel import CLEAR, Colour, Easel, cloud, over, rgb, shade, speckle

INKS = {"w": 0xF4F8FF, "s": 0xB4C2D9, "S": 0x6C7C9C, "b": 0x3D8BEB, "B": 0x24509E, "c": 0x8DF2FF, "o": 0xFFB03D,
        "y": 0xFFF1A8, "r": 0xE8506B, "R": 0x9E2850, "d": 0x4A2040, "g": 0x9DFF7A}

FIGHTER = """
    ............w
    ............w
    ...........sw
    ...........sw
    ..........sww
    ..........sbc
    ..........bcc
    .....s...sbcc
    .....s...sBbc
    .....S..SswBB
    ....sSs.Sswww
    c..sbwsSSswsw
    s.sbbwwsSswsw
    ssbbwwwsSsbsw
    sbbwwssSSsbsw
    sbwssSS.SSBss
    ssSS....SSSSS
    S........SoS.
    .........oyo.
    ..........o..
"""
RAIDER = """
    R.......dd.
    rR.....dRRd
    rrR...dRrrr
    rrrRRdRrrrr
    Rrwrrrdrrdd
    Rrrrrrdrdgw
    .RrrRRdrdgg
    .RrR..Rrrdd
    .RrR...Rrrr
    ..rR....Rrr
    ..rR.....Rr
    ..w.......S
"""


def backdrop() -> Easel:
    def sky(x: int, y: int) -> Colour:
        mist = 0.65 * cloud(x / 52, y / 38, 2) + 0.35 * cloud(x / 15, y / 13, 3) + 0.03 * speckle(x, y)
        nebula = rgb(0x4B2D86 if x + y < 300 * mist else 0x17507F, int(max(0.0, mist - 0.4) * 16) * 15)
        colour = over(nebula, rgb(0x0A0C1C))
        planet = math.hypot(x - 226, y - 150)
        if planet < 52:
            return shade(rgb(0x2A6B8F if cloud(x / 22, y / 4, 8) > 0.5 else 0x235A80), round(planet / 8) / 7)
        return over(rgb(0xDDE8FF, int(speckle(x, y, 7) * 230)), colour) if speckle(x, y, 6) < 0.006 else colour

    return Easel(248, 132).paint(sky)


def asteroid() -> Easel:
    def rock(x: int, y: int) -> Colour:
        angle = math.atan2(y - 15, x - 16)
        if math.hypot(x - 16, y - 15) > 12 + 1.6 * math.sin(3 * angle + 1) + math.sin(5 * angle):
            return CLEAR
        crater = any(math.hypot(x - u, y - v) < size for u, v, size in ((11, 11, 3), (21, 17, 3.6), (13, 21, 2)))
        return shade(rgb(0x948577), round(7.5 - (x + y) / 11 + cloud(x / 3, y / 3)) / 5 * (0.72 if crater else 1))

    return Easel(33, 31).paint(rock).outlined()


def pictures() -> dict[str, Easel]:
    return {"space": backdrop(), "asteroid": asteroid(),
            "fighter": Easel.from_rows(FIGHTER, INKS, True).glowing(0x4FC3FF, 8, 150),
            "raider": Easel.from_rows(RAIDER, INKS, True).glowing(0xFF4F7B, 7, 150),
            "laser": Easel.from_rows("w w w w w c c c c b b", INKS).glowing(0x6FE8FF, 3, 170),
            "plasma": Easel.from_rows(".y yw yw .y", INKS, True).glowing(0xFFB03D, 7, 190)}
