#!/usr/bin/env python3
"""Run clang-tidy on every source file, skipping what has passed before with the same content.

usage: tidy.py BUILD_FOLDER [PATH ...]

Nearly all of clang-tidy's time goes into Qt's headers, so the files of one folder are checked as one unit.
File-local names must therefore differ within a folder.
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

TIDY = "clang-tidy-19"
ROOT = Path(__file__).resolve().parents[2]
CODE = [ROOT / name for name in ("app", "core", "resources", "tests")]
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "hitscope" / "tidy"
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]', re.MULTILINE)


@dataclass(frozen=True)
class Unit:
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


def stands_alone(source: Path) -> bool:
    """A program's entry point, or a file that Highway compiles once for each instruction set."""
    return re.search(r"\bint main\(|LLVMFuzzerTestOneInput|foreach_target\.h", source.read_text()) is not None


def folder_of(source: Path) -> Path:
    """The many small folders of formats count as one."""
    return source.parent.parent if source.parent.parent == ROOT / "core/hitscope/formats" else source.parent


def find_units(build: Path) -> list[Unit]:
    groups: dict[tuple[Path, tuple[str, ...]], list[Path]] = {}
    seen: set[Path] = set()
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        if source not in seen and any(source.is_relative_to(folder) for folder in CODE):
            seen.add(source)
            group = source if stands_alone(source) else folder_of(source)
            groups.setdefault((group, portable_flags(entry["command"])), []).append(source)
    return [Unit(flags, tuple(sorted(sources))) for (_, flags), sources in groups.items()]


def own_files(unit: Unit) -> list[Path]:
    """The unit's sources and every header of this project that they reach."""
    folders = [Path(flag[2:]) for flag in unit.flags if flag.startswith("-I")]
    found = set(unit.sources)
    waiting = list(unit.sources)
    while waiting:
        file = waiting.pop()
        for name in INCLUDE.findall(file.read_text()):
            for header in ((folder / name).resolve() for folder in [file.parent, *folders]):
                if header not in found and header.is_file() and any(header.is_relative_to(f) for f in CODE):
                    found.add(header)
                    waiting.append(header)
    return sorted(found)


def fingerprint(unit: Unit, version: str) -> str:
    parts = [version, (ROOT / ".clang-tidy").read_text(), *unit.flags]
    parts += [f"{file}\n{file.read_text()}" for file in own_files(unit)]
    return hashlib.sha256("\0".join(parts).replace(str(ROOT), "").encode()).hexdigest()


def check(unit: Unit, build: Path, version: str) -> bool:
    stamp = CACHE / fingerprint(unit, version)
    if stamp.exists():
        return True
    main_file = unit.sources[0]
    if len(unit.sources) > 1:
        main_file = build / "tidy" / f"{stamp.name}.cpp"
        main_file.parent.mkdir(exist_ok=True)
        main_file.write_text("".join(f'#include "{s}" // NOLINT(bugprone-suspicious-include)\n' for s in unit.sources))
    command = [TIDY, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(main_file), "--", *unit.flags]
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
    units = [u for u in find_units(build) if any(s.is_relative_to(w) for s in u.sources for w in wanted)]
    units.sort(key=lambda unit: -len(unit.sources))
    version = subprocess.run([TIDY, "--version"], capture_output=True, text=True, check=True).stdout.splitlines()[0]
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(int(os.environ.get("TIDY_JOBS", os.cpu_count() or 1))) as pool:
        results = list(pool.map(lambda unit: check(unit, build, version), units))
    print(f"clang-tidy: {sum(len(u.sources) for u in units)} files in {len(units)} units, {results.count(False)} bad")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
