"""Holds how often Hitscope disagrees with real engines: engine_shares.py HITSCOPE_CLI FOLDER

Each scene of the folder pins what an engine itself answered. A disagreement must also be marked approximate.
"""
import json
import subprocess
import sys
from pathlib import Path

# In per cent. No pin of any other scene may fail.
ALLOWED = {"gamemaker-scaled": 1}


def holds(cli: str, scene: Path) -> bool:
    run = subprocess.run([cli, "check", str(scene), "--format", "json"], capture_output=True, check=False)
    if run.returncode not in (0, 1):
        sys.exit(run.stderr.decode())
    pins = json.loads(run.stdout)["expect"]
    failed = [pin for pin in pins if not pin["holds"]]
    unmarked = sum(not pin.get("approximate") for pin in failed)
    allowed = ALLOWED.get(scene.stem, 0)
    print(f"{scene.stem}: {len(failed)} of {len(pins)} disagree ({allowed}% may), {unmarked} unmarked")
    return bool(pins) and 100 * len(failed) <= allowed * len(pins) and unmarked == 0


def main(cli: str, folder: str) -> int:
    results = [holds(cli, scene) for scene in sorted(Path(folder).glob("*.hitscope"))]
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
