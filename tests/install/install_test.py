"""Hitscope as users get it: installed and moved, from its packages, and fetched from a git URL."""
import json
import os
import re
import shutil
import unittest
from pathlib import Path

from programs import SOURCE, ProgramTest

BUILD = Path(os.environ["HITSCOPE_BUILD"])
CMAKE = Path(os.environ["HITSCOPE_CMAKE"])
HAS_WINDOW = os.environ["HITSCOPE_HAS_WINDOW"] == "1"
WITHOUT_QT = "-DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON"
EXAMPLE = "share/hitscope/examples/sweep.hitscope"


class InstallTest(ProgramTest):
    def configure_consumer(self, name: str, *options: str) -> list[str | Path]:
        shutil.copytree(SOURCE / "tests" / "consumer", self.folder / "game", dirs_exist_ok=True)
        return [CMAKE, "-S", "game", "-B", name, *options]

    def build_consumer(self, name: str, *options: str) -> Path:
        self.output(*self.configure_consumer(name, *options))
        self.output(CMAKE, "--build", name, "--parallel", "2")
        self.assertEqual(self.output(self.folder / name / "pixel_example"), "2 px from 2, 1\n")
        self.assertNotIn("Qt", self.output("ldd", self.folder / name / "pixel_example"))
        return self.folder / name

    def check_programs(self, prefix: Path) -> None:
        report = json.loads(self.output(prefix / "bin/hitscope-cli", "check", prefix / EXAMPLE, "--format", "json"))
        self.assertEqual(report["scene"], "sweep.hitscope")
        # Every example finds its art. Some have an expectation that fails on purpose.
        self.assertIn(self.attempt(prefix / "bin/hitscope-cli", "check", (prefix / EXAMPLE).parent).returncode, (0, 1))
        self.check_mending(prefix)
        if HAS_WINDOW:
            picture = self.folder / "window.png"
            self.output(prefix / "bin/hitscope", prefix / EXAMPLE, "--screenshot", picture)
            self.assertTrue(picture.read_bytes().startswith(b"\x89PNG"))
            picture.unlink()

    def check_mending(self, prefix: Path) -> None:
        cli = prefix / "bin/hitscope-cli"
        shutil.copytree((prefix / EXAMPLE).parent, self.folder / "examples", dirs_exist_ok=True)
        self.output(cli, "fit", "examples/art/slime.png", "-o", "slime.hitboxes")
        self.output(cli, "export", "slime.hitboxes", "--to", "godot4", "-o", "slime.tscn")
        self.assertIn("polygon", self.output(cli, "hitboxes", "slime.tscn"))
        self.output(cli, "mask", "examples/art/slime.png", "-o", "mask.png")
        self.output(cli, "mend", "examples/gaps.hitscope", "-o", "mended.hitscope")
        self.output(cli, "gaps", "mended.hitscope", "--fail-on", "leaks")
        self.output(cli, "export", "mended.hitscope", "--to", "uvtt", "-o", "map.uvtt")
        self.assertTrue(json.loads((self.folder / "map.uvtt").read_text())["line_of_sight"])
        self.output(cli, "audit", "examples/art", "-o", "audit.html")
        self.assertIn("<style>", (self.folder / "audit.html").read_text(encoding="utf-8"))

    def check_core(self, prefix: Path) -> None:
        consumer = self.build_consumer("with-core", f"-DCMAKE_PREFIX_PATH={prefix}")
        ours = json.loads(self.output(consumer / "core_example", prefix / EXAMPLE))
        theirs = json.loads(self.output(prefix / "bin/hitscope-cli", "check", prefix / EXAMPLE, "--format", "json"))
        self.assertEqual({**ours, "scene": ""}, {**theirs, "scene": ""})
        released = SOURCE / "tests/fixtures/format-1/everything.hitscope"
        self.assertEqual(self.output(consumer / "interface_test", released, "copy.hitscope").splitlines(), [
            "12 1 1 1 17",
            'sprite "a": its art is not loaded; pass the scene through loadArt',
            "2 1",
            "the stride must be at least 1",
            "the step must be at least 1",
            "HTML and PNG reports draw text, so they need a QGuiApplication",
            "settings: the stride and the step must be at least 1"])

    def need(self, program: str) -> None:
        if not shutil.which(program):
            self.skipTest(f"{program} is not installed")


class MovedPrefix(InstallTest):
    def setUp(self) -> None:
        super().setUp()
        self.output(CMAKE, "--install", BUILD, "--prefix", self.folder / "first")
        self.prefix = (self.folder / "first").rename(self.folder / "moved here")

    def test_programs_and_libraries(self) -> None:
        self.check_programs(self.prefix)
        self.check_core(self.prefix)
        path = f"-DCMAKE_PREFIX_PATH={self.prefix}"
        self.assertFalse((self.build_consumer("without-qt", path, WITHOUT_QT) / "core_example").exists())
        refused = self.attempt(*self.configure_consumer("needs-core", path, WITHOUT_QT, "-DHITSCOPE_COMPONENTS=core"))
        self.assertIn("The component core is not available", refused.stderr)
        for file in self.prefix.rglob("*.cmake"):
            self.assertNotRegex(file.read_text(), f"{re.escape(str(SOURCE))}/|{re.escape(str(BUILD))}/|/usr/lib/")

    def test_headers_are_those_of_the_interface_and_no_more(self) -> None:
        include = self.prefix / "include"
        reached = [f"hitscope/{name}.h" for name in
                   ("pixel/mask", "pixel/sight", "formats/scene_file", "report/findings", "report/report")]
        for header in reached:
            named = re.findall(r"#include <(hitscope/.*)>", (include / header).read_text(encoding="utf-8"))
            reached += [name for name in named if name not in reached]
        self.assertCountEqual(reached, [file.relative_to(include).as_posix() for file in include.rglob("*.h")])

    def test_manuals_name_every_option(self) -> None:
        self.need("groff")
        cli = self.prefix / "bin/hitscope-cli"
        commands = re.findall(r"^  ([a-z]+)  ", self.output(cli, "--help"), re.MULTILINE)
        self.assertIn("check", commands)
        helps = {"hitscope-cli": "".join(self.output(cli, command, "--help") for command in commands)}
        if HAS_WINDOW:
            helps["hitscope"] = self.output(self.prefix / "bin/hitscope", "--help")
        for program, text in helps.items():
            page = self.prefix / f"share/man/man1/{program}.1"
            self.assertEqual(self.attempt("groff", "-man", "-Tutf8", "-ww", "-z", page).stderr, "")
            for option in re.findall(r"--[a-z-]+", text):
                self.assertIn(option.replace("-", "\\-"), page.read_text(encoding="utf-8"))

    if HAS_WINDOW:
        def test_desktop_files_are_valid(self) -> None:
            for tool in ("desktop-file-validate", "update-mime-database", "appstreamcli"):
                self.need(tool)
            share = self.prefix / "share"
            self.assertEqual(self.output("desktop-file-validate", share / "applications/hitscope.desktop"), "")
            self.assertTrue((share / "icons/hicolor/scalable/apps/hitscope.svg").is_file())
            self.output("update-mime-database", share / "mime")
            self.assertIn("application/x-hitscope+json:*.hitscope", (share / "mime/globs2").read_text())
            verdict = self.attempt("appstreamcli", "validate", "--no-net", "--no-color", *share.glob("metainfo/*"))
            self.assertIn("Validation", verdict.stdout + verdict.stderr)
            # The project has no homepage to name.
            self.assertLessEqual(set(re.findall(r"^[EW]: \S+ (\S+)", verdict.stdout, re.MULTILINE)),
                                 {"url-homepage-missing"})


class Packages(InstallTest):
    def package(self, generator: str, pattern: str) -> Path:
        self.output(CMAKE.with_name("cpack"), "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B",
                    self.folder / "packages")
        [package] = (self.folder / "packages").glob(pattern)
        return package

    def test_deb(self) -> None:
        self.need("dpkg-shlibdeps")
        package = self.package("DEB", "hitscope_*.deb")
        depends = self.output("dpkg-deb", "--field", package, "Depends")
        for name in ("libhwy1", "libqt6gui6", "libqt6svg6", "qt6-qpa-plugins", "qt6-image-formats-plugins"):
            self.assertIn(name, depends)
        self.output("dpkg-deb", "--extract", package, "root")
        self.assertTrue((self.folder / "root/usr/share/man/man1/hitscope-cli.1.gz").is_file())
        self.check_programs(self.folder / "root/usr")
        self.check_core(self.folder / "root/usr")

    def test_tgz(self) -> None:
        package = self.package("TGZ", "hitscope-*.tar.gz")
        self.output("tar", "-xf", package)
        self.check_programs(self.folder / package.name.removesuffix(".tar.gz"))


class GitUrl(InstallTest):
    def test_fetching_builds_only_the_kernels(self) -> None:
        self.need("git")
        # A repository of its own holds the files as they are now, whether or not they are committed.
        clone = self.folder / "clone"
        for folder in ("app", "core", "resources", "tests"):
            shutil.copytree(SOURCE / folder, clone / folder)
        shutil.copy(SOURCE / "CMakeLists.txt", clone)
        for words in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Test"]):
            self.output("git", "-C", clone, "-c", "user.name=Test", "-c", "user.email=", *words)
        consumer = self.build_consumer("fetched", f"-DHITSCOPE_GIT_URL={clone.as_uri()}", WITHOUT_QT)
        self.assertEqual([file.name for file in consumer.rglob("*.a")], ["libhitscope_pixel.a"])
        self.output(CMAKE, "--install", consumer, "--prefix", self.folder / "prefix")
        self.assertFalse((self.folder / "prefix").exists())

    def test_the_docs_show_the_programs_that_are_compiled(self) -> None:
        shown = re.findall(r"```cpp\n(.*?)```", (SOURCE / "docs/library.md").read_text(encoding="utf-8"), re.DOTALL)
        self.assertCountEqual(shown, [file.read_text("utf-8") for file in (SOURCE / "tests/consumer").glob("*.cpp")])


if __name__ == "__main__":
    unittest.main()
