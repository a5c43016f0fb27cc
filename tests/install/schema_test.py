"""The schemas accept what Hitscope reads and writes, name all its keys, and refuse what it refuses."""
import json
import os
import unittest
from typing import Any

from programs import SOURCE, ProgramTest

try:
    import jsonschema
except ImportError:
    HAS_JSONSCHEMA = False
else:
    HAS_JSONSCHEMA = True

EXAMPLES = SOURCE / "resources" / "examples"
IMAGE = str(EXAMPLES / "tunnelling" / "ship.png")
EVERY_KEY: dict[str, Any] = {
    "hitscope": 1,
    "settings": {"threshold": 9, "stride": 3, "step": 4, "corners": "open", "engine": "flash"},
    "sprites": [
        {"id": "a", "image": IMAGE, "grid": {"cell": [8, 8], "margin": 1, "spacing": 1}, "frame": 1, "x": 1, "y": 2.5,
         "rotation": 30, "scale": [-1, 2], "origin": [4, 4], "velocity": [1, 0], "threshold": 5, "mask": IMAGE,
         "colourKey": "#ff00FF", "brightnessAsAlpha": True, "group": "g", "locked": True, "hidden": True,
         "opacity": 0.5},
        {"id": "b", "rows": ["##.", "#"], "scale": 2, "blocksSight": True, "door": "closed"},
        {"id": "c", "shape": "wall", "points": [[0, 0], [9, 9]], "thickness": 2, "colour": "#102030"},
        {"id": "d", "shape": "ellipse", "size": [5, 6], "collides": False, "blocksSight": True, "rotation": 10},
    ],
    "pieces": [{"id": "p", "x": -5, "y": 2}, {"id": "q", "x": 20, "y": 2}],
    "lines": [{"from": "p", "to": "q"}, {"from": "q", "to": "q"}],
    "expect": [{"pair": ["b", "c"], "touch": True}, {"line": ["p", "q"], "sees": False}],
    "untestedGroups": [["g", "g"]],
}
BAD_SPRITES: list[dict[str, Any]] = [
    {"id": ""}, {"x": 2e7}, {"scale": 0}, {"scale": [1, 0]}, {"origin": [1]}, {"threshold": 256}, {"rows": ["#x"]},
    {"rows": ["#"], "image": IMAGE}, {"rows": ["#"], "frame": "a"}, {"shape": "ellipse"}, {"door": "ajar"},
    {"shape": "wall", "points": []}, {"levelFile": "a.tmx"}, {"opacity": 2}, {"colourKey": "red"}, {"collides": 1},
    {"image": IMAGE, "grid": {"cell": [8, 8], "gap": 1}},
]
BAD_SCENES: list[dict[str, Any]] = [
    {"hitscope": 4}, {"hitscope": 2, "import": {}}, {"settings": {"stride": 0}},
    {"settings": {"step": 1.5}}, {"settings": {"engine": "other"}},
    {"pieces": [{"x": 1}]}, {"lines": [{"from": "p"}]}, {"expect": [{"line": ["p", "q"], "touch": True}]},
    {"untestedGroups": [["g"]]}, {"hitscope": 2, "testedGroups": [["g"]]}, {"hitscope": 2, "settings": {"test": "x"}},
    {"hitscope": 2, "expect": [{"pair": ["b", "c"], "touch": True, "by": "me"}]},
    *({"sprites": [{"id": "s", **sprite}], "expect": []} for sprite in BAD_SPRITES),
]


def closed(schema: Any) -> Any:
    """The schema with unknown keys forbidden, so that a key that it does not describe fails."""
    if not isinstance(schema, dict):
        return schema
    inner = {key: closed(value) for key, value in schema.items()}
    return {"additionalProperties": False, **inner} if "type" in schema and "properties" in schema else inner


@unittest.skipUnless(HAS_JSONSCHEMA, "jsonschema is not installed")
class Schemas(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.cli = os.environ["HITSCOPE_CLI"]
        self.scenes, self.reports = self.validator("scene"), self.validator("report")

    def validator(self, name: str) -> Any:
        schema = json.loads((SOURCE / "resources" / "schemas" / f"{name}.schema.json").read_bytes())
        jsonschema.Draft202012Validator.check_schema(schema)
        return jsonschema.Draft202012Validator(closed(schema))

    def write(self, name: str, document: Any) -> str:
        (self.folder / name).write_text(json.dumps(document), encoding="utf-8")
        return name

    def report(self, *arguments: str) -> Any:
        run = self.attempt(self.cli, *arguments, "--format", "json")
        self.assertIn(run.returncode, (0, 1), run.stderr)
        self.assertNotIn("unknown", run.stderr)
        report = json.loads(run.stdout)
        self.reports.validate(report)
        return report

    def test_examples_and_their_reports(self) -> None:
        examples = sorted(EXAMPLES.rglob("*.hitscope"))
        for example in examples:
            with self.subTest(example.name):
                self.scenes.validate(json.loads(example.read_bytes()))
        self.assertEqual(len(self.report("check", str(EXAMPLES))["scenes"]), len(examples))
        self.assertEqual(len(self.report("pair", IMAGE, IMAGE, "--offset", "3,3")["pairs"]), 1)

    def test_every_key_read_reported_and_saved(self) -> None:
        self.scenes.validate(EVERY_KEY)
        report = self.report("check", self.write("all.hitscope", EVERY_KEY))
        self.assertTrue(any("approximate" in finding for finding in report["pairs"]))
        del report["pairs"][0]["verdict"]
        self.assertFalse(self.reports.is_valid(report))
        trace = self.write("run.jsonl", {"tick": 0, "id": "a", "x": 1, "y": 1})
        self.output(self.cli, "replay", "all.hitscope", trace, "--tick", "0", "--save", "saved.hitscope")
        self.scenes.validate(json.loads((self.folder / "saved.hitscope").read_bytes()))

    def test_the_keys_of_the_games_test(self) -> None:
        scene = {**EVERY_KEY, "hitscope": 2, "settings": {"test": "boxes", "sight": "exact", "engine": "pygame-2.3"},
                 "sprites": [{**sprite, "maskPerFrame": True} for sprite in EVERY_KEY["sprites"]],
                 "testedGroups": [["", ""]], "expect": [{"pair": ["b", "c"], "touch": True, "by": "game"}]}
        self.scenes.validate(scene)
        self.assertEqual(self.report("check", self.write("two.hitscope", scene))["expect"][0]["by"], "game")

    def test_hitboxes_and_their_pins(self) -> None:
        for sheet in EXAMPLES.rglob("*.hitboxes"):
            self.validator("hitboxes").validate(json.loads(sheet.read_bytes()))
        shapes = [{"role": "hit", "circle": [0, 0, 4]}]
        scene = {"hitscope": 2, "settings": {"test": "hitboxes"}, "expect": [{"reach": "a", "pixels": 4}],
                 "sprites": [{"id": "a", "rows": ["#"], "hitboxes": shapes}, {"id": "b", "rows": ["#"], "x": 3}]}
        self.scenes.validate(scene)
        report = self.report("check", self.write("shapes.hitscope", scene))
        self.assertEqual((report["pairs"][0]["gap"], report["expect"][0]["holds"]), (2, True))

    def test_the_keys_of_levels_and_layers(self) -> None:
        folder = SOURCE / "tests" / "fixtures" / "format-3"
        self.scenes.validate(json.loads((folder / "everything.hitscope").read_bytes()))
        self.validator("hitboxes").validate(json.loads((folder / "knight.hitboxes").read_bytes()))
        verdicts = {pair["verdict"] for pair in self.report("check", str(folder / "everything.hitscope"))["pairs"]}
        self.assertLessEqual({"detected", "filtered"}, verdicts)

    def test_pinned_walks(self) -> None:
        pins = [{"walk": "a", "target": "p", "reached": True}, {"walk": "a", "escapes": False},
                {"walk": "a", "falls": True}]
        walk = {"run": 60, "jump": 90, "airJumps": 1, "starts": [[1, 0]]}
        scene = {"hitscope": 3, "expect": pins, "pieces": [{"id": "p", "x": 2.5, "y": 0.5}],
                 "sprites": [{"id": "a", "rows": ["#"], "walk": walk},
                             {"id": "floor", "rows": ["####"], "y": 1, "solidInWalk": True}]}
        self.scenes.validate(scene)
        report = self.report("check", self.write("walk.hitscope", scene))
        self.assertEqual([pin["holds"] for pin in report["expect"]], [True, False, False])

    def test_cover(self) -> None:
        wall = {"id": "w", "shape": "wall", "points": [[1, 1], [1, 9]], "x": 20, "blocksSight": True}
        scene = {"hitscope": 3, "settings": {"sight": "any"}, "expect": [{"line": ["a", "b"], "cover": "none"}],
                 "pieces": [{"id": "a"}, {"id": "b", "x": 40, "size": 9, "team": "red"}],
                 "sprites": [{**wall, "terrain": True, "blocksFrom": "right"}]}
        self.scenes.validate(scene)
        report = self.report("check", self.write("cover.hitscope", scene))
        self.assertEqual((report["lines"][0]["visible"], report["expect"][0]["holds"]), (1, True))

    def test_an_imported_level(self) -> None:
        tileset = {"firstgid": 1, "name": "t", "image": IMAGE, "imagewidth": 28, "imageheight": 19, "tilewidth": 8,
                   "tileheight": 8, "columns": 3, "tilecount": 6}
        layer = {"id": 1, "type": "tilelayer", "name": "walls", "width": 2, "height": 1, "data": [1, 2]}
        level = self.write("level.tmj", {"type": "map", "orientation": "orthogonal", "width": 2, "height": 1,
                                         "tilewidth": 8, "tileheight": 8, "tilesets": [tileset], "layers": [layer]})
        self.output(self.cli, "import", level, "-o", "level.hitscope")
        scene = json.loads((self.folder / "level.hitscope").read_bytes())
        self.assertIn("levelFile", scene["sprites"][0])
        self.scenes.validate(scene)
        scene["sprites"].append({"id": "box", "shape": "rectangle", "size": [16, 8]})
        [pair] = self.report("check", self.write("more.hitscope", scene))["pairs"]
        self.assertRegex(pair["sources"][0], r'^level.tmj, layer walls, cell \([01], 0\), tile 0 of "t", used in \d')

    def test_both_refuse_the_same(self) -> None:
        for change in BAD_SCENES:
            with self.subTest(change):
                scene = {**EVERY_KEY, **change}
                self.assertFalse(self.scenes.is_valid(scene))
                self.assertEqual(self.attempt(self.cli, "check", self.write("bad.hitscope", scene)).returncode, 2)


if __name__ == "__main__":
    unittest.main()
