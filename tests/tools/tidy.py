#!/usr/bin/env python3
"""Run clang-tidy on every source file, skipping what has passed before with the same content.

usage: tidy.py BUILD_FOLDER [PATH ...]

It checks the units that the build compiles, most of which include many files. It fails when a source
file is in none of them.
"""
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

TIDY = "clang-tidy-22"
ROOT = Path(__file__).resolve().parents[2]
CODE = [ROOT / name for name in ("app", "core", "resources", "tests")]
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "hitscope" / "tidy"
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]', re.MULTILINE)


@dataclass(frozen=True)
class Unit:
    main_file: Path
    flags: tuple[str, ...]
    sources: tuple[Path, ...]


def portable_flags(command: str) -> tuple[str, ...]:
    """The options that decide what the code means, without the compiler's outputs and precompiled header."""
    words = shlex.split(command)
    flags = ["-Wall", "-Wextra", "-std=c++20", "-fPIC"]
    for word, following in zip(words, words[1:] + [""]):
        if word.startswith(("-D", "-I")):
            flags.append(word)
        elif word == "-isystem":
            flags += [word, following]
    return tuple(flags)


def is_own(file: Path) -> bool:
    return any(file.is_relative_to(folder) for folder in CODE)


def find_units(build: Path) -> list[Unit]:
    units: list[Unit] = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        main_file = Path(entry["file"])
        is_united = main_file.parent.name == "Unity"
        files = [Path(name) for name in INCLUDE.findall(main_file.read_text())] if is_united else [main_file]
        if sources := tuple(file for file in files if is_own(file)):
            units.append(Unit(main_file, portable_flags(entry["command"]), sources))
    return units


def unchecked_sources(units: list[Unit]) -> list[Path]:
    checked = {source for unit in units for source in unit.sources}
    return sorted(file for folder in CODE for file in folder.rglob("*.cpp") if file not in checked)


def own_files(unit: Unit) -> list[Path]:
    """The unit's sources and every header of this project that they reach."""
    folders = [Path(flag[2:]) for flag in unit.flags if flag.startswith("-I")]
    found = set(unit.sources)
    waiting = list(unit.sources)
    while waiting:
        file = waiting.pop()
        for name in INCLUDE.findall(file.read_text()):
            for header in ((folder / name).resolve() for folder in [file.parent, *folders]):
                if header not in found and header.is_file() and is_own(header):
                    found.add(header)
                    waiting.append(header)
    return sorted(found)


def fingerprint(unit: Unit, version: str) -> str:
    parts = [version, (ROOT / ".clang-tidy").read_text(), *unit.flags]
    parts += [f"{file}\n{file.read_text()}" for file in own_files(unit)]
    return hashlib.sha256("\0".join(parts).replace(str(ROOT), "").encode()).hexdigest()


def check(unit: Unit, version: str) -> bool:
    stamp = CACHE / fingerprint(unit, version)
    if stamp.exists():
        return True
    command = [TIDY, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(unit.main_file), "--", *unit.flags]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode != 0:
        print(run.stdout or run.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    build = Path(sys.argv[1]).resolve()
    wanted = [Path(path).resolve() for path in sys.argv[2:]] or CODE
    units = find_units(build)
    if unchecked := unchecked_sources(units):
        sys.exit(f"The build does not compile {', '.join(str(file.relative_to(ROOT)) for file in unchecked)}")
    units = [u for u in units if any(s.is_relative_to(w) for s in u.sources for w in wanted)]
    units.sort(key=lambda unit: -len(unit.sources))
    version = subprocess.run([TIDY, "--version"], capture_output=True, text=True, check=True).stdout.splitlines()[0]
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(int(os.environ.get("TIDY_JOBS", os.cpu_count() or 1))) as pool:
        results = list(pool.map(lambda unit: check(unit, version), units))
    print(f"clang-tidy: {sum(len(u.sources) for u in units)} files in {len(units)} units, {results.count(False)} bad")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
