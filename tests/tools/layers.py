#!/usr/bin/env python3
"""Check that each folder includes only what docs/architecture.md allows it, and that type names are unique."""
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CORE = ["pixel", "geometry", "base", "scene", "raster", "collision", "sight", "analysis", "io", "formats", "paint",
        "report", "maps", "studies"]
# This header's path is promised, and what it declares belongs to another folder.
COUNTED_AS = {"report/findings.h": "analysis"}
WITHOUT_QT = ["pixel", "geometry"]
WINDOW: dict[str, list[str]] = {
    "document": [],
    "widgets": ["document"],
    "dialogs": ["document", "widgets"],
    "tools": ["document", "widgets"],
    "canvas": ["document", "widgets", "tools"],
    "panels": ["document", "widgets", "dialogs"],
    "studies": ["document", "widgets", "dialogs"],
}


def text_of(file: Path) -> str:
    text = file.read_text(encoding="utf-8")
    for header, folder in COUNTED_AS.items():
        text = text.replace(f"<hitscope/{header}>", f"<hitscope/{folder}/{Path(header).name}>")
    return text


def breaches(folder: Path, pattern: str, allowed: list[str]) -> list[str]:
    return [f"{file.relative_to(ROOT)} includes {name}/"
            for file in sorted(folder.rglob("*")) if file.suffix in (".h", ".cpp")
            for name in re.findall(pattern, text_of(file)) if name not in [folder.name, *allowed]]


def repeated_types() -> list[str]:
    """Two types of one name break the one-definition rule, which no compiler reports across units."""
    files_by_type: dict[str, set[str]] = {}
    for file in sorted(path for top in ("core", "app") for path in (ROOT / top).rglob("*.[hc]*")):
        namespaces: list[str] = []
        for line in file.read_text(encoding="utf-8").splitlines():
            if opened := re.match(r"namespace ?([\w:]*) \{$", line):
                namespaces.append(opened[1])
            elif line.startswith("} // namespace"):
                namespaces.pop()
            elif defined := re.match(r"(?:struct|class|enum class|enum) (\w+)( final)?( :[^:].*| \{.*)$", line):
                if "" not in namespaces:
                    name = "::".join([*namespaces, defined[1]])
                    files_by_type.setdefault(name, set()).add(str(file.relative_to(ROOT)))
    return [f"{name} is defined in {sorted(files)}" for name, files in files_by_type.items() if len(files) > 1]


def main() -> int:
    found = repeated_types()
    for folder in sorted(path for path in (ROOT / "core/hitscope").iterdir() if path.is_dir()):
        found += breaches(folder, r"#include <hitscope/(\w+)/", CORE[:CORE.index(folder.name)])
    for header, counted in COUNTED_AS.items():
        included = re.findall(r"#include <hitscope/(\w+)/", text_of(ROOT / "core/hitscope" / header))
        found += [f"{header} includes {name}/" for name in included if CORE.index(name) > CORE.index(counted)]
    for name in WITHOUT_QT:
        found += breaches(ROOT / "core/hitscope" / name, r"#include <(Q\w+)>", [])
    for name, allowed in WINDOW.items():
        found += breaches(ROOT / "app/gui" / name, r'#include "(\w+)/', allowed)
    for line in found:
        print(line)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
