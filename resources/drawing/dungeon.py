"""The art of the first example: a dungeon seen from above."""
from easel import CLEAR, Colour, Easel, cloud, rgb, shade, speckle

INKS = {"s": 0xC9D3E0, "S": 0x8593A8, "d": 0x4B566B, "r": 0xD9454F, "R": 0x96293B, "y": 0xF2C14E, "Y": 0xB98429,
        "b": 0x3F74C9, "B": 0x2A4C8F, "w": 0xFFFFFF, "k": 0x14101C, "g": 0x6FD36A, "G": 0x3C9C52, "l": 0xC4F5A8,
        "p": 0x8A5FC4, "P": 0x583A8C, "n": 0xA8683A, "N": 0x6E3F25}

KNIGHT = """
    .....rrr.......................
    ...rrrRr.......................
    ..rRssssss.....................
    ..R.swsssSS....................
    ...ssssssSS....................
    ...sskkkkkk....................
    ...ssSSkSSS....................
    ...SssSkSSd....................
    ....SSSSSd.....................
    .bbbbSssssSS...y...............
    byyyybsssSSss..y...............
    bBbybbssSSdSsssywwwwwwwwwwwwww.
    byyyybssSS..SSNysssssssssssssss
    bBbybbNyNN.....y...............
    bBBybbrrrR.....Y...............
    .bBBbrrrRR.....................
    ..bbSSd.SSd....................
    ...sSd...sSd...................
    ...sSd...sSd...................
    ...SSdd..SSddd.................
"""
SLIME = """
    ........gggg........
    ......ggllgggg......
    ....ggllllgggggg....
    ...gglwlgggggggGG...
    ..ggllggggggggggGG..
    ..gglggggggggggggG..
    .gggwkgggwkggggggGG.
    .gggkkgggkkggggggGG.
    .gggkkgggkkggggggGG.
    ggggggggggggggggGGGG
    gggggkkkkgggggggGGGG
    GgggggrrgggggggGGGGG
    GGgggggggggggGGGGGGG
    .GGGGGGGGGGGGGGGGGG.
"""
BAT = """
    p............
    pp........p..
    pPpp......pp.
    pPPPpp....ppp
    pPPpPPpp.pppp
    pPPpPPPPppykp
    pP.pPPPPppppp
    p..pP.PPppwpp
    ...p...Pppppp
    ..........ppp
    ..........p..
"""
CHEST = """
    ..nyynnnnn
    .nnyynnnnn
    nnnyynnnnn
    NNNYYNNNNN
    nnnyynnnnn
    yyyyyyyyyy
    kkkYYkkkyy
    nnnyynnnyk
    nnnyynnnyk
    NNNYYNNNYY
    nnnyynnnnn
    nnnyynnnnn
    YYYYYYYYYY
"""


def masonry(x: int, y: int, stone: int, width: int, height: int) -> Colour:
    """Courses of blocks, each with a lit upper edge and a tone of its own."""
    course = y // height
    shifted = x + course % 2 * (width // 2)
    if y % height == height - 1 or shifted % width == width - 1:
        return shade(rgb(stone), 0.68)
    tone = 0.9 + 0.16 * speckle(shifted // width, course) + (0.1 if y % height == 0 else 0)
    return shade(rgb(stone), tone - (0.08 if speckle(x, y, 1) < 0.06 else 0))


def floor() -> Easel:
    def tile(x: int, y: int) -> Colour:
        if y < 14:
            return shade(masonry(x, y, 0x565068, 10, 5), 1 - y / 45)
        mossy = cloud(x / 13, y / 9, 4) + 0.2 * speckle(x, y, 5) > 0.9
        return shade(masonry(x, y - 14, 0x2F4238 if mossy else 0x33374A, 20, 13), min(1.0, 0.6 + (y - 14) / 14))

    easel = Easel(248, 132).paint(tile)
    torch = Easel.from_rows(".y. yyr ywy ryr .N. YYY .N. .N.", INKS).glowing(0xFFA53D, 22, 70)
    for left in (8, 88, 186):
        easel.stamp(torch, left, -20)
    return easel


def pillar() -> Easel:
    def stone(x: int, y: int) -> Colour:
        if not (1 <= x < 25 and 1 <= y < 37):
            return CLEAR
        if y < 25:
            return shade(masonry(x - 1, y - 1, 0x8D90A6, 12, 8), 1.15 if x == 1 or y == 1 else 1)
        return masonry(x - 1, y - 25, 0x5A5670, 8, 4)

    return Easel(26, 38).paint(stone).outlined()


def bars() -> Easel:
    def iron(x: int, y: int) -> Colour:
        post = y % 19 < 3
        return rgb(0xD8DFEA if x <= 1 else 0x76839B) if post or 1 <= x <= 2 else CLEAR

    return Easel(4, 60).paint(iron)


def pictures() -> dict[str, Easel]:
    return {"dungeon": floor(), "pillar": pillar(), "bars": bars(),
            "knight": Easel.from_rows(KNIGHT, INKS).outlined(),
            "slime": Easel.from_rows(SLIME, INKS).outlined().translucent(200, [INKS["w"], INKS["r"]]),
            "bat": Easel.from_rows(BAT, INKS, True).outlined(), "chest": Easel.from_rows(CHEST, INKS, True).outlined()}
