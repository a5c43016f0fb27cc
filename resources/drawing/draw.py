#!/usr/bin/env python3
"""Draw the examples' art into resources/examples/art."""
from pathlib import Path

import board
import dojo
import dungeon
import space

if __name__ == "__main__":
    folder = Path(__file__).resolve().parents[1] / "examples" / "art"
    for name, easel in (dungeon.pictures() | space.pictures() | board.pictures() | dojo.pictures()).items():
        easel.save(folder / f"{name}.png")
