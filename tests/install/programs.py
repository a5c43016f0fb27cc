"""What the Python tests share. CTest names the build in the environment."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]


class ProgramTest(unittest.TestCase):
    """Runs programs in a folder of its own, which is also their home, with no display."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="hitscope-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()

    def attempt(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        environment = {key: value for key, value in os.environ.items()
                       if not key.startswith(("XDG_", "GIT_")) and not key.endswith("DISPLAY")}
        environment |= {"HOME": str(self.folder), "XDG_RUNTIME_DIR": str(self.folder), "QT_QPA_PLATFORM": "offscreen"}
        return subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, encoding="utf-8",
                              check=False)

    def output(self, *command: str | Path) -> str:
        run = self.attempt(*command)
        self.assertEqual(run.returncode, 0, f"{command}\n{run.stdout}\n{run.stderr}")
        return run.stdout
