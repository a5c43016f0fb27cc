#!/usr/bin/env python3
"""Write the binary files of tests/fixtures, and the Tiled maps whose data is packed. Needs Pillow and zstd.

In the pictures here and in the tests, r, g, b, w and k are colours, and a dot is transparent.
"""
import base64
import gzip
import io
import json
import struct
import subprocess
import zlib
from pathlib import Path
from typing import Any

from PIL import Image

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
COLOURS = {".": (0, 0, 0, 0), "r": (255, 0, 0, 255), "g": (0, 255, 0, 255), "b": (0, 0, 255, 255),
           "w": (255, 255, 255, 255), "k": (0, 0, 0, 255)}
FLAG = "rg./b.w"
FILM = ["rr./...", "rr./.g.", "..b/.g."]


def rgba(picture: str) -> bytes:
    return bytes(channel for letter in picture if letter != "/" for channel in COLOURS[letter])


def indices(picture: str) -> bytes:
    return bytes(list(COLOURS).index(letter) for letter in picture if letter != "/")


def size(picture: str) -> tuple[int, int]:
    rows = picture.split("/")
    return len(rows[0]), len(rows)


def image(picture: str) -> Image.Image:
    return Image.frombytes("RGBA", size(picture), rgba(picture))


def encoded(picture: Image.Image, kind: str, **options: Any) -> bytes:
    buffer = io.BytesIO()
    picture.save(buffer, kind, **options)
    return buffer.getvalue()


def write(name: str, content: bytes) -> None:
    (FIXTURES / name).write_bytes(content)


def png_chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def gif_frame(picture: str, at: tuple[int, int], disposal: int, hundredths: int) -> bytes:
    """With 8-bit codes and a clear code before each pixel, the LZW data is plain bytes."""
    control = struct.pack("<BBBBHBB", 0x21, 0xF9, 4, disposal << 2 | ("." in picture), hundredths, 0, 0)
    codes = b"".join(bytes([128, index]) for index in indices(picture)) + bytes([129])
    return control + b"," + struct.pack("<HHHHB", *at, *size(picture), 0) + bytes([7, len(codes)]) + codes + b"\0"


def write_images() -> None:
    flag = image(FLAG)
    film = [image(frame) for frame in FILM]
    write("images/flag@2x.png", encoded(flag, "png"))
    write("images/flag.webp", encoded(flag, "webp", lossless=True))
    write("images/flag.tiff", encoded(flag, "tiff"))
    write("images/pages.tiff", encoded(flag, "tiff", save_all=True, append_images=film))
    write("images/flag-rle.tga", encoded(flag, "tga", rle=True, id_section=b"an id")[:-26])
    write("images/solid.bmp", encoded(flag.convert("RGB"), "bmp"))
    palette = b"".join(bytes((b, g, r, a)) for r, g, b, a in COLOURS.values())
    write("images/flag-palette.tga",
          struct.pack("<BBBHHBHHHHBB", 0, 1, 1, 0, 6, 32, 0, 0, 3, 2, 8, 0x28) + palette + indices(FLAG))
    deep = b"".join(b"\0" + b"".join(bytes(COLOURS[letter][:3]).replace(b"\0", b"\0\0").replace(b"\xff", b"\xff\xff")
                                     for letter in row) for row in FLAG.split("/"))
    write("images/flag-16-bit.png", b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR", struct.pack(">IIBB3x", 3, 2, 16, 2))
          + png_chunk(b"tRNS", bytes(6)) + png_chunk(b"IDAT", zlib.compress(deep)) + png_chunk(b"IEND", b""))
    turn = Image.Exif()
    turn[0x0112] = 6
    halves = image("wk").resize((16, 8), Image.Resampling.NEAREST).convert("RGB")
    write("images/turned.jpg", encoded(halves, "jpeg", exif=turn, quality=100))
    timing = {"save_all": True, "append_images": film[1:], "duration": [100, 200, 50]}
    write("images/film.webp", encoded(film[0], "webp", lossless=True, **timing))
    write("images/film.png", encoded(film[0], "png", **timing))
    colours = b"".join(bytes(colour[:3]) for colour in COLOURS.values()).ljust(24, b"\0")
    write("images/disposal.gif", b"GIF89a" + struct.pack("<HHBBB", 3, 2, 0x82, 4, 0) + colours
          + gif_frame("rrr/rrr", (0, 0), 1, 10) + gif_frame("g", (0, 0), 3, 20) + gif_frame("bb", (1, 1), 2, 5)
          + gif_frame(".w", (0, 0), 1, 5) + b";")


def text(value: str) -> bytes:
    return struct.pack("<H", len(value)) + value.encode()


def chunk(kind: int, data: bytes) -> bytes:
    return struct.pack("<IH", len(data) + 6, kind) + data


def layer(name: str, flags: int = 1, kind: int = 0, level: int = 0, opacity: int = 255, blend: int = 0) -> bytes:
    fields = struct.pack("<HHH4xHB3x", flags, kind, level, blend, opacity)
    return chunk(0x2004, fields + text(name) + (bytes(4) if kind == 2 else b""))


def cel(index: int, kind: int, data: bytes, at: tuple[int, int] = (0, 0), opacity: int = 255, lift: int = 0) -> bytes:
    return chunk(0x2005, struct.pack("<HhhBHh5x", index, *at, opacity, kind, lift) + data)


def raw(picture: str) -> bytes:
    return struct.pack("<HH", *size(picture)) + rgba(picture)


def aseprite(width: int, height: int, depth: int, flags: int, frames: list[list[bytes]]) -> bytes:
    body = b""
    for number, chunks in enumerate(frames):
        data = b"".join(chunks)
        body += struct.pack("<IHHH2xI", len(data) + 16, 0xF1FA, len(chunks), 100 + number, len(chunks)) + data
    header = struct.pack("<IHHHHHIH", len(body) + 128, 0xA5E0, len(frames), width, height, depth, flags, 100)
    return header.ljust(128, b"\0") + body


def write_aseprite() -> None:
    tags = chunk(0x2018, struct.pack("<H8x", 2) + struct.pack("<HHB12x", 0, 2, 2) + text("bounce")
                 + struct.pack("<HHB12x", 1, 2, 1) + text("back"))
    pivot = chunk(0x2022, struct.pack("<II4x", 1, 2) + text("foot") + struct.pack("<IiiIIii", 1, 1, 0, 2, 2, 1, 2))
    write("images/layers.aseprite", aseprite(3, 2, 32, 1, [
        [layer("body"), layer("hidden", flags=0), layer("shut", flags=0, kind=1), layer("inside", level=1),
         layer("sketch", flags=65), layer("top", blend=1), tags, pivot,
         cel(0, 2, struct.pack("<HH", 3, 2) + zlib.compress(rgba(FLAG)))]
        + [cel(index, 0, raw("kkk/kkk")) for index in (1, 3, 4)],
        [cel(0, 1, struct.pack("<H", 0)), cel(5, 0, raw("bw"), (-1, 0))],
        [cel(0, 0, raw("r"), lift=5), cel(5, 0, raw("gg"))]]))
    write("images/opacity.aseprite", aseprite(3, 1, 32, 3, [
        [layer("half", opacity=128), layer("group", kind=1, opacity=128), layer("a", level=1), layer("b", level=1),
         cel(0, 0, raw("rr"), opacity=128), cel(2, 0, raw("gg"), (1, 0)), cel(3, 0, raw("bb"), (1, 0))]]))
    write("images/grey.aseprite",
          aseprite(2, 1, 16, 1, [[layer("grey"), cel(0, 0, struct.pack("<HH4B", 2, 1, 255, 255, 90, 7))]]))
    translucent = chunk(0x2019, struct.pack("<III8x", 3, 0, 2) + b"".join(
        struct.pack("<H4B", 0, *colour) for colour in ((0, 0, 0, 255), (255, 0, 0, 255), (0, 0, 255, 40))))
    write("images/indexed.aseprite", aseprite(3, 1, 8, 3, [
        [translucent, layer("faded", opacity=90), layer("group", kind=1, opacity=90), layer("above", level=1),
         cel(0, 0, struct.pack("<HH3B", 3, 1, 1, 1, 1), opacity=90),
         cel(2, 0, struct.pack("<HH2B", 2, 1, 2, 0), (1, 0))]]))
    palette = chunk(0x2019, struct.pack("<III8x", 6, 0, 5) + b"".join(
        struct.pack("<H4B", 0, *colour[:3], 255) for colour in COLOURS.values()))
    tiles = zlib.compress(indices("../../rg/b."))
    tileset = chunk(0x2023, struct.pack("<IIIHH16x", 0, 6, 2, 2, 2) + text("") + struct.pack("<I", len(tiles)) + tiles)
    cells = struct.pack("<HHHIIII10x", 4, 1, 32, 0x1FFFFFFF, 1 << 31, 1 << 30, 1 << 29)
    cells += zlib.compress(struct.pack("<4I", 1, 0, 1 | 1 << 31, 1 | 1 << 29))
    write("images/tiles.aseprite", aseprite(8, 2, 8, 1, [[palette, tileset, layer("map", kind=2), cel(0, 3, cells)]]))


def write_levels() -> None:
    # FLAG upright, turned clockwise and turned the other way.
    write("atlases/page.png", encoded(image("rg.br.w/b.w.gg./...w.rb"), "png"))
    write("atlases/other.png", encoded(image("kw"), "png"))
    tiles = encoded(image("rgww/b.wk"), "png")
    for name in ("tiled/tiles.png", "levels/tiles.png", "scenes/tiles.png"):
        write(name, tiles)
    write("tiled/flag.png", encoded(image(FLAG), "png"))
    gids = struct.pack("<4I", 1, 2, 0, 1 | 1 << 31)
    zstd = subprocess.run(["zstd", "-q"], input=gids, capture_output=True, check=True).stdout
    packed = {"": gids, "zlib": zlib.compress(gids), "gzip": gzip.compress(gids, mtime=0), "zstd": zstd}
    for name, data in packed.items():
        write(f"tiled/encoding-{name or 'base64'}.tmx", (
            '<map orientation="orthogonal" width="2" height="2" tilewidth="2" tileheight="2">\n'
            ' <tileset firstgid="1" source="tiles.tsx"/>\n <layer name="Walls" width="2" height="2">\n'
            f'  <data encoding="base64" compression="{name}">{base64.b64encode(data).decode()}</data>\n'
            ' </layer>\n</map>\n').encode())

    def points(*pairs: tuple[float, float]) -> list[dict[str, float]]:
        return [{"x": x, "y": y} for x, y in pairs]

    write("levels/room.uvtt", json.dumps({
        "format": 0.3,
        "resolution": {"map_origin": {"x": 2, "y": 1}, "map_size": {"x": 4, "y": 3}, "pixels_per_grid": 10},
        "line_of_sight": [points((4, 1), (4, 2)), points((4, 3), (4, 4))],
        "objects_line_of_sight": [points((5, 3), (5.5, 3.5))],
        "portals": [{"bounds": points((4, 2), (4, 3)), "closed": True}],
        "lights": [{"position": {"x": 3, "y": 2.5}}],
        "image": base64.b64encode(encoded(Image.new("RGB", (40, 30), "white"), "png")).decode()}).encode() + b"\n")


if __name__ == "__main__":
    write_images()
    write_aseprite()
    write_levels()
