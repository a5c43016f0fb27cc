#!/usr/bin/env python3
"""Draw the examples' art into resources/examples."""
from pathlib import Path

import board
import cavern
import crypt_modules
import dojo
import dungeon
import space

if __name__ == "__main__":
    folder = Path(__file__).resolve().parents[1] / "examples" / "art"
    for drawing in (dungeon, space, board, dojo, crypt_modules):
        for name, easel in drawing.pictures().items():
            easel.save(folder / f"{name}.png")
    for name, easel in cavern.pictures().items():
        easel.save(folder.parent / "walk" / f"{name}.png")
