"""The art of the fighter: a kick in six frames on one sheet, a straw dummy and their hall."""
import math

from easel import CLEAR, Colour, Easel, cloud, rgb, shade, speckle

Place = tuple[float, float]
FRAME = (72, 64)
SKIN, SUIT, BELT, HAIR = 0xF0B48A, 0xF2EFE6, 0xC8322E, 0x3A2620

# Head, shoulder, hip, then the knee and foot that kick, and the elbow and fist that guard.
POSES: list[tuple[Place, ...]] = [
    ((25, 13), (24, 23), (23, 38), (30, 48), (32, 60), (31, 30), (36, 23)),
    ((23, 13), (23, 23), (23, 38), (34, 38), (31, 50), (30, 29), (34, 22)),
    ((19, 14), (20, 24), (24, 37), (37, 33), (45, 41), (27, 29), (31, 23)),
    ((14, 17), (17, 26), (25, 37), (39, 32), (54, 27), (24, 28), (28, 22)),
    ((15, 16), (18, 25), (25, 37), (39, 33), (53, 30), (25, 29), (29, 23)),
    ((21, 13), (22, 23), (23, 38), (34, 40), (35, 52), (29, 30), (34, 23)),
]


def limb(easel: Easel, start: Place, end: Place, radius: float, ink: int) -> None:
    """A rounded stroke, lit from the top left."""
    along = (end[0] - start[0], end[1] - start[1])
    length = along[0] ** 2 + along[1] ** 2 or 1

    def colour_at(x: int, y: int) -> Colour:
        share = min(1.0, max(0.0, ((x - start[0]) * along[0] + (y - start[1]) * along[1]) / length))
        across, down = x - start[0] - share * along[0], y - start[1] - share * along[1]
        if math.hypot(across, down) > radius:
            return CLEAR
        return shade(rgb(ink), 0.78 if across + down > radius * 0.6 else 1)

    easel.paint(colour_at)


def brawler(pose: tuple[Place, ...]) -> Easel:
    head, shoulder, hip, knee, foot, elbow, fist = pose
    easel = Easel(*FRAME)
    behind = (shoulder[0] - 7, shoulder[1] + 7)
    ankle = (foot[0] * 0.75 + knee[0] * 0.25, foot[1] * 0.75 + knee[1] * 0.25)
    toes = (foot[0] + 3, foot[1] - (3 if foot[1] < 45 else 0))
    waist = (hip[0] * 0.85 + shoulder[0] * 0.15, hip[1] - 2)
    strokes: list[tuple[Place, Place, float, int]] = [
        (shoulder, behind, 2.6, 0xCFCABD), (behind, (behind[0] + 3, behind[1] + 4), 2.2, 0xD29870),
        (hip, (19, 49), 3.8, 0xCFCABD), ((19, 49), (17, 57), 3.2, 0xCFCABD), ((16, 60), (20, 60), 2, 0xD29870),
        (shoulder, hip, 5.6, SUIT), (ankle, foot, 2.2, SKIN), (foot, toes, 2.2, SKIN),
        (hip, knee, 4.2, SUIT), (knee, ankle, 3.3, SUIT),
        ((waist[0] - 5, waist[1] + 1), (waist[0] + 4, waist[1] - 1), 1.3, BELT),
        ((waist[0] - 4, waist[1] + 1), (waist[0] - 8, waist[1] + 6), 1, BELT),
        ((head[0] - 1, head[1] - 2), (head[0] - 1, head[1] - 1), 5.4, HAIR),
        ((head[0] + 1, head[1] + 1), (head[0] + 1, head[1] + 1.5), 4.3, SKIN),
        ((head[0] - 5, head[1] - 2), (head[0] + 4, head[1] - 2), 0.9, BELT),
        ((head[0] - 6, head[1] - 2), (head[0] - 10, head[1] + 1), 0.8, BELT),
        ((head[0] + 3, head[1] + 1), (head[0] + 3, head[1] + 1), 0.5, HAIR),
        (shoulder, elbow, 2.7, 0xE2DDD0), (elbow, fist, 1.9, SKIN), (fist, fist, 2.6, SKIN)]
    for stroke in strokes:
        limb(easel, *stroke)
    return easel.outlined()


def dummy() -> Easel:
    easel = Easel(32, 62)
    strokes: list[tuple[Place, Place, float, int]] = [
        ((16, 20), (16, 57), 2, 0x8A5A34), ((8, 58), (24, 58), 2, 0x6E4526), ((4, 19), (28, 19), 1.6, 0x8A5A34),
        ((16, 23), (16, 36), 6.4, 0xD9B44A), ((16, 8), (16, 9), 5.2, 0xCDB58C),
        ((11, 25), (21, 25), 0.6, 0x7A4B22), ((11, 35), (21, 35), 0.6, 0x7A4B22), ((16, 30), (16, 30), 2.2, BELT)]
    for stroke in strokes:
        limb(easel, *stroke)
    return easel.outlined()


def hall() -> Easel:
    def colour_at(x: int, y: int) -> Colour:
        if y >= 78:
            seam = (y - 78) % 7 == 0 or (x + (y - 78) // 7 * 23) % 56 == 0
            return shade(rgb(0x5A4030), 0.7 if seam else 0.9 + 0.2 * cloud(x / 14, y, 4))
        if x % 44 < 3 or y < 5 or y >= 66:
            return shade(rgb(0x33261F), 0.92 + 0.12 * speckle(x // 3, y))
        return rgb(0x2E3038) if (x % 44 - 2) % 14 == 0 or y % 15 == 5 else rgb(0x3B3F4A)

    return Easel(179, 100).paint(colour_at)


def pictures() -> dict[str, Easel]:
    sheet = Easel(FRAME[0] * len(POSES), FRAME[1])
    for index, pose in enumerate(POSES):
        sheet.stamp(brawler(pose), index * FRAME[0], 0)
    return {"brawler": sheet, "dummy": dummy(), "dojo": hall()}
