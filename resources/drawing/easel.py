"""A small RGBA canvas that writes PNG files, so that drawing the examples' art needs only Python."""
import math
import struct
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

Colour = tuple[int, int, int, int]
CLEAR: Colour = (0, 0, 0, 0)


def rgb(value: int, alpha: int = 255) -> Colour:
    return (value >> 16, value >> 8 & 255, value & 255, alpha)


def shade(colour: Colour, factor: float) -> Colour:
    red, green, blue = (min(255, round(part * factor)) for part in colour[:3])
    return (red, green, blue, colour[3])


def over(top: Colour, under: Colour) -> Colour:
    behind = under[3] * (255 - top[3]) / 255
    alpha = top[3] + behind
    if alpha == 0:
        return CLEAR
    red, green, blue = (round((top[i] * top[3] + under[i] * behind) / alpha) for i in range(3))
    return (red, green, blue, round(alpha))


def speckle(x: int, y: int, seed: int = 0) -> float:
    """A fixed value from 0 to 1 for each place."""
    value = zlib.crc32(struct.pack("<3i", x, y, seed)) * 0x9E3779B1 & 0xFFFFFFFF
    return ((value ^ value >> 15) * 0x85EBCA6B & 0xFFFFFFFF) / 2**32


def cloud(x: float, y: float, seed: int = 0) -> float:
    """Speckle at whole coordinates, blended smoothly between them."""
    left, top = math.floor(x), math.floor(y)
    u, v = (t * t * (3 - 2 * t) for t in (x - left, y - top))
    upper, lower = (speckle(left, row, seed) * (1 - u) + speckle(left + 1, row, seed) * u for row in (top, top + 1))
    return upper * (1 - v) + lower * v


class Easel:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.pixels = [[CLEAR] * width for _ in range(height)]

    @staticmethod
    def from_rows(rows: str, inks: dict[str, int], mirrored: bool = False) -> "Easel":
        """One letter a pixel, with a clear margin of one. `mirrored` rows are the left half only."""
        lines = [line + line[::-1] if mirrored else line for line in rows.split()]
        easel = Easel(max(map(len, lines)) + 2, len(lines) + 2)
        for y, line in enumerate(lines):
            for x, letter in enumerate(line):
                if letter != ".":
                    easel.put(x + 1, y + 1, rgb(inks[letter]))
        return easel

    def places(self) -> Iterator[tuple[int, int]]:
        return ((x, y) for y in range(self.height) for x in range(self.width))

    def solid(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height and self.pixels[y][x][3] == 255

    def put(self, x: int, y: int, colour: Colour) -> None:
        if 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[y][x] = over(colour, self.pixels[y][x])

    def paint(self, colour_at: Callable[[int, int], Colour]) -> "Easel":
        for x, y in self.places():
            self.put(x, y, colour_at(x, y))
        return self

    def stamp(self, other: "Easel", left: int, top: int) -> "Easel":
        for x, y in other.places():
            self.put(left + x, top + y, other.pixels[y][x])
        return self

    def outlined(self, ink: int = 0x14101C) -> "Easel":
        edge = {(x, y) for x, y in self.places() if not self.solid(x, y)
                and any(self.solid(x + dx, y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)))}
        return self.paint(lambda x, y: rgb(ink) if (x, y) in edge else CLEAR)

    def glowing(self, ink: int, reach: int, strength: int) -> "Easel":
        """With a halo whose alpha falls from `strength` to nothing over `reach` pixels."""
        solids = [(x + reach, y + reach) for x, y in self.places() if self.solid(x, y)]

        def halo(x: int, y: int) -> Colour:
            distance = min(math.hypot(x - u, y - v) for u, v in solids)
            return rgb(ink, round(strength * max(0.0, 1 - distance / (reach + 1)) ** 2))

        return Easel(self.width + 2 * reach, self.height + 2 * reach).paint(halo).stamp(self, reach, reach)

    def translucent(self, alpha: int, opaque: Sequence[int]) -> "Easel":
        """All inks but the `opaque` ones get this alpha."""
        kept = [CLEAR, *map(rgb, opaque)]
        self.pixels = [[pixel if pixel in kept else (*pixel[:3], alpha) for pixel in row] for row in self.pixels]
        return self

    def save(self, path: Path) -> None:
        def chunk(kind: bytes, body: bytes) -> bytes:
            return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

        rows = b"".join(b"\0" + bytes(part for pixel in row for part in pixel) for row in self.pixels)
        header = struct.pack(">2I5B", self.width, self.height, 8, 6, 0, 0, 0)
        path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9))
                         + chunk(b"IEND", b""))


def within(boxes: Sequence[tuple[int, int, int, int]], x: int, y: int) -> bool:
    return any(left <= x < left + width and top <= y < top + height for left, top, width, height in boxes)
