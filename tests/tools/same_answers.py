#!/usr/bin/env python3
"""Run two builds of hitscope-cli on the examples, and fail where their answers differ.

usage: same_answers.py REFERENCE_CLI [LAUNCHER...] OTHER_CLI
"""
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "resources" / "examples"
REPORTS = """
    check .
    check . --engine pygame --test boxes
    check . --engine gamemaker --stride 3 --corners open
    audit .
    explain first-look.hitscope knight slime
    missmap first-look.hitscope knight slime
    engines first-look.hitscope knight slime
    sweep sweep.hitscope
    gaps gaps.hitscope
    safestep crypt.hitscope
    cover tactics.hitscope
    visibility visibility.hitscope ranger
    walk walk/cavern.hitscope miner
    walk walk/cavern.hitscope miner --run 120 --jump 330 --gravity 980
    replay tunnelling/tunnelling.hitscope tunnelling/tunnelling.csv
    replay canvas/recording/run.hitscope canvas/recording/run.csv
    frames art/brawler.json
    hitboxes godot/knight.tscn
    fit art/brawler.json
    fit art/tree.png --shape convex --parts 4
    fit art/bat.png --shape capsule --parts 3
    import godot/project.godot
"""
OTHERS = """
    mend gaps.hitscope
    export art/brawler.hitboxes --to godot4
    export art/brawler.hitboxes --to phaser
"""


def run(program: list[str], words: list[str], folder: Path) -> tuple[int, list[str]]:
    done = subprocess.run([*program, *words], cwd=folder, capture_output=True, check=False)
    # Wine shows this machine's files on drive Z.
    return done.returncode, (done.stdout + done.stderr).decode().replace("Z:/", "/").split("\n")


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    commands = [[*line.split(), "--format", "json"] for line in REPORTS.strip().splitlines()]
    commands += [line.split() for line in OTHERS.strip().splitlines()]
    reference = [str(Path(sys.argv[1]).absolute())]
    other = [*sys.argv[2:-1], str(Path(sys.argv[-1]).absolute())]
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(EXAMPLES, Path(scratch) / "examples")
        for words in commands:
            expected_status, expected = run(reference, words, folder)
            status, lines = run(other, words, folder)
            if expected_status == 2 or (status, lines) != (expected_status, expected):
                failures += 1
                first = next((pair for pair in zip(expected, lines) if pair[0] != pair[1]), expected[-2:])
                print(f"{' '.join(words)}: status {expected_status} and {status}; {first}")
    print(f"{len(commands) - failures} of {len(commands)} commands give the same answers")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
