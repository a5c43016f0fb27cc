"""Runs a pygame script unchanged, and logs its sprites and collision calls for `hitscope-cli record`.

A tick ends when the game shows a frame. A sprite is logged where it was when the game tested it, since by the
end of the tick a hit may have pushed it away or killed it. docs/recording.md describes the log.
"""
from __future__ import annotations

import abc
import array
import atexit
import base64
import builtins
import ctypes
import functools
import gc
import json
import linecache
import os
import re
import runpy
import sys
import threading
import time
import types
import weakref
import zlib
from typing import Any, Callable, Tuple

import pygame

TICKS_PER_FILE = 600
# Two rects that miss each other are looked up only this often, since a game may compare thousands a tick.
TICKS_PER_PAIR_CHECK = 120
# A game may paint on a surface that it already shows, so this many bytes of them are compared again each tick.
BYTES_CHECKED = 128 * 1024
# How the game tests, and the ratio of its rects or circles.
Test = Tuple[str, float]
colliderect = pygame.Rect.colliderect


class Tracked:
    __slots__ = ("ref", "number", "image_name", "was_in_group", "groups", "kind", "key", "look")

    def __init__(self, sprite: Any, number: int) -> None:
        self.ref = weakref.ref(sprite)
        self.number = number
        self.image_name = ""
        self.was_in_group = False
        self.groups: set[str] = set()
        self.kind = ""
        self.key: Any = None
        self.look = 0


class Recorder:
    def __init__(self, folder: str, last_tick: int) -> None:
        self.folder, self.last_tick = folder, last_tick
        self.tick = self.count = self.depth = 0
        self.tracked: dict[int, Tracked] = {}
        self.surfaces: weakref.WeakKeyDictionary[Any, tuple[int, int]] = weakref.WeakKeyDictionary()
        self.unchecked: list[weakref.ref[Any]] = []
        self.numbers: dict[Any, int] = {}
        self.group_names: dict[int, str] = {}
        self.rect_pairs: set[tuple[int, int]] = set()
        self.usual_groups: dict[type, set[str]] = {}
        self.tested_groups: set[str] = set()
        self.file = open(os.path.join(folder, "0.hitlog"), "w", encoding="utf-8")
        self.write({"hitscopeLog": 1, "engine": "pygame-2.3" if pygame.version.vernum >= (2, 3) else "pygame"})
        self.begin_tick()

    def begin_tick(self) -> None:
        self.rows: dict[int, tuple[float, ...]] = {}
        self.hits: list[tuple[int, int, int, bool]] = []
        self.tested: set[int] = set()
        self.in_a_hit: set[int] = set()
        self.has_unknown_hit = False
        self.kinds_in_group: dict[int, set[str]] = {}
        self.rect_owners: dict[int, Any] | None = None

    def write(self, record: dict[str, Any]) -> None:
        self.file.write(json.dumps(record) + "\n")

    def define(self, word: str, key: Any, describe: Callable[[], dict[str, Any]]) -> int:
        """Logs a picture, look or test the first time that it is seen, and returns its number."""
        if (word, key) not in self.numbers:
            number = self.numbers[word, key] = len(self.numbers) + 1
            self.write({word: number, **describe()})
        return self.numbers[word, key]

    def track(self, sprite: Any) -> Tracked:
        entry = self.tracked.get(id(sprite))
        if entry is None or entry.ref() is not sprite:
            self.count += 1
            entry = self.tracked[id(sprite)] = Tracked(sprite, self.count)
        return entry

    def name_kind(self, entry: Tracked, sprite: Any) -> str:
        """One class in different groups, such as the player's bullets and the enemies', is tested differently."""
        groups = {self.group_names.get(id(group), "") for group in list_groups(sprite)
                  if not isinstance(group, pygame.sprite.GroupSingle)}
        # Groups that it joins later are mostly made for one test.
        entry.groups = entry.groups or groups
        usual = self.usual_groups.setdefault(type(sprite), set())
        usual.update(() if usual else entry.groups)
        left = [f"not {name}" for name in sorted((entry.groups - groups) & self.tested_groups)]
        others = left or sorted(entry.groups - usual)
        entry.kind, entry.key = " ".join([type(sprite).__name__, *others[:1]]), None
        return entry.kind

    def picture(self, surface: Any) -> int:
        if surface not in self.surfaces:
            size = surface.get_size()
            pixels = read_pixels(surface)
            number = self.define("picture", (size, zlib.crc32(pixels), zlib.adler32(pixels)),
                                 lambda: {"size": size, "rgba": base64.b64encode(pixels).decode()})
            self.surfaces[surface] = number, zlib.crc32(surface.get_buffer())
        return self.surfaces[surface][0]

    def check(self, surface: Any) -> None:
        if surface in self.surfaces and self.surfaces[surface][1] != zlib.crc32(surface.get_buffer()):
            del self.surfaces[surface]
            for entry in list(self.tracked.values()):
                if entry.key and entry.key[0] is surface:
                    entry.key = None

    def row(self, entry: Tracked, sprite: Any) -> tuple[float, ...]:
        """Empty for an object that has no rect yet, or whose own properties fail."""
        try:
            return self.read_row(entry, sprite)
        except Exception:
            entry.key = None
            return ()

    def read_row(self, entry: Tracked, sprite: Any) -> tuple[float, ...]:
        kind = entry.kind or self.name_kind(entry, sprite)
        rect = sprite.rect
        if not entry.image_name:
            names = ("image", "surf", "surface", "img")
            entry.image_name = next((name for name in names if is_picture(read_attribute(sprite, name))), "")
        image = getattr(sprite, entry.image_name) if entry.image_name else None
        key = image, rect.size, read_attribute(sprite, "radius")
        if key != entry.key:
            image, size, radius = entry.key = key
            picture = self.picture(image) if is_picture(image) else 0
            radius = radius if isinstance(radius, (int, float)) else None
            entry.look = self.define("look", (kind, picture, size, radius), lambda: {
                "kind": kind, "parts": [{"picture": picture}] if picture else [], "rect": size, "radius": radius})
        return entry.number, entry.look, 1, 0, 0, 1, float(rect.x), float(rect.y)

    def test_number(self, a: str, b: str, test: Test) -> int:
        return self.define("test", (a, b, test), lambda: {"a": a, "b": b, "by": test[0], "ratio": test[1]})

    def note_test(self, sprite: Any, others: Any, test: Test) -> None:
        subject = self.track(sprite)
        self.tested.add(subject.number)
        if subject.number not in self.in_a_hit:
            self.rows[subject.number] = self.row(subject, sprite)
        kinds = self.kinds_in_group.get(id(others))
        if kinds is None:
            kinds = set()
            if isinstance(others, pygame.sprite.AbstractGroup):
                self.kinds_in_group[id(others)] = kinds
                self.tested_groups.add(self.group_names.get(id(others), ""))
            for other in filter(can_track, others):
                entry = self.track(other)
                if entry.number not in self.rows or not entry.kind:
                    self.rows[entry.number] = self.row(entry, other)
                kinds.add(entry.kind)
        for kind in kinds:
            if ("test", (subject.kind, kind, test)) not in self.numbers:
                self.test_number(subject.kind, kind, test)

    def note_hit(self, a: Any, b: Any, test: Test) -> None:
        if not can_track(b):
            self.has_unknown_hit = True
            return
        has_moved = False
        one, other = self.track(a), self.track(b)
        for entry, sprite in ((one, a), (other, b)):
            row = self.row(entry, sprite)
            if entry.number not in self.in_a_hit:
                self.in_a_hit.add(entry.number)
                self.rows[entry.number] = row
            has_moved = has_moved or row != self.rows[entry.number]
        self.hits.append((one.number, other.number, self.test_number(one.kind, other.kind, test), has_moved))

    def find_owner(self, rect: Any) -> Any:
        if self.rect_owners is None:
            sprites = (entry.ref() for entry in list(self.tracked.values()))
            self.rect_owners = {id(read_attribute(sprite, "rect")): sprite for sprite in sprites}
        owner = self.rect_owners.get(id(rect), rect)
        return owner if id(owner) in self.tracked and (owner is rect or read_attribute(owner, "rect") is rect) else None

    def note_rect_test(self, rect: Any, other: Any, is_hit: bool) -> None:
        a, b = self.find_owner(rect), self.find_owner(other)
        if a is None or b is None:
            self.has_unknown_hit |= is_hit
            return
        if is_hit:
            self.note_hit(a, b, ("rect", 1))
        elif self.track(a).kind and self.track(b).kind:
            self.test_number(self.track(a).kind, self.track(b).kind, ("rect", 1))
        else:
            self.rect_pairs.discard((id(rect), id(other)))

    def end_tick(self) -> None:
        budget = BYTES_CHECKED
        self.unchecked = self.unchecked or self.surfaces.keyrefs()
        while budget > 0 and self.unchecked:
            surface = self.unchecked.pop()()
            size = surface.get_pitch() * surface.get_height() if surface is not None else 0
            budget -= max(size, 4096)
            if 0 < size <= 4 * BYTES_CHECKED:
                self.check(surface)
        numbers: list[float] = []
        for key, entry in list(self.tracked.items()):
            sprite = entry.ref()
            row = self.rows.pop(entry.number, None)
            if sprite is None:
                del self.tracked[key]
            elif row is None:
                is_killed = entry.was_in_group and not list_groups(sprite)
                row = None if is_killed else self.row(entry, sprite)
            numbers += row or ()
        self.write({"tick": self.tick, "ms": int(time.monotonic() * 1000), "tested": list(self.tested),
                    "hits": self.hits, "unknownHit": self.has_unknown_hit,
                    "rows": base64.b64encode(array.array("f", numbers)).decode()})
        self.file.flush()
        self.begin_tick()
        self.tick += 1
        if self.tick % TICKS_PER_PAIR_CHECK == 0:
            self.rect_pairs.clear()
        if self.tick == self.last_tick:
            # The game may tidy up, but not catch this and go on.
            timer = threading.Timer(3, os._exit, [0])
            timer.daemon = True
            timer.start()
            sys.exit(0)
        if self.tick % TICKS_PER_FILE == 0:
            self.file.close()
            self.file = open(os.path.join(self.folder, f"{self.tick // TICKS_PER_FILE}.hitlog"), "w", encoding="utf-8")


def read_attribute(sprite: Any, name: str) -> Any:
    try:
        return getattr(sprite, name, None)
    except Exception:
        return None


def can_track(sprite: Any) -> bool:
    return hasattr(type(sprite), "__weakref__")


def list_groups(sprite: Any) -> Any:
    # Games often use the names `groups` and `alive` for their own ends, and some never call Sprite.__init__.
    return read_attribute(sprite, "_Sprite__g") or ()


def is_picture(surface: Any) -> bool:
    return isinstance(surface, pygame.Surface) and surface.get_abs_parent() is not pygame.display.get_surface()


def read_pixels(surface: Any) -> Any:
    if surface.get_masks()[3] == 0:
        # Some versions give alpha 0 for a surface that has none.
        opaque, surface = surface.copy(), pygame.Surface(surface.get_size(), pygame.SRCALPHA, 32)
        opaque.set_alpha(None)
        surface.blit(opaque, (0, 0))
    return pygame.image.tostring(surface, "RGBA")


def describe_test(collided: Any) -> Test:
    if collided is None:
        return "rect", 1
    name = getattr(collided, "__name__", type(collided).__name__)
    if getattr(collided, "__module__", "") != "pygame.sprite":
        return "other", 1
    return name.split("_")[1], getattr(collided, "ratio", 1)


def patch_objects(recorder: Recorder) -> None:
    """Finds every Sprite, and the objects of the game's other classes that use a rect."""
    def track_instances(kind: Any) -> None:
        create = kind.__new__

        def create_and_track(cls: Any, /, *arguments: Any, **options: Any) -> Any:
            created = create(cls) if create is object.__new__ else create(cls, *arguments, **options)
            if can_track(created):
                recorder.track(created)
            return created
        kind.__new__ = staticmethod(create_and_track)

    def build_class(*arguments: Any, **options: Any) -> Any:
        kind = build(*arguments, **options)
        members = vars(kind) if type(kind) in (type, abc.ABCMeta) else {}
        methods = (member for member in members.values() if isinstance(member, types.FunctionType))
        if "rect" in members.get("__annotations__", ()) or any("rect" in each.__code__.co_names for each in methods):
            track_instances(kind)
        return kind

    def note_groups_after(change: Any) -> Any:
        def change_and_note(sprite: Any, group: Any) -> None:
            change(sprite, group)
            entry = recorder.track(sprite)
            entry.was_in_group = True
            if list_groups(sprite):
                entry.kind = ""
        return change_and_note

    def create_group(group: Any) -> None:
        """A group goes by the variable that the game's own line assigns it to."""
        initialise_group(group)
        frame = sys._getframe(1)
        while frame.f_back and frame.f_locals.get("self") is group:
            frame = frame.f_back
        assigned = re.search(r"(\w+)\s*(:[^=]*)?=", linecache.getline(frame.f_code.co_filename, frame.f_lineno))
        recorder.group_names[id(group)] = assigned[1] if assigned else f"group {frame.f_lineno}"

    module: Any = pygame.sprite
    build, initialise_group = builtins.__build_class__, module.AbstractGroup.__init__
    setattr(builtins, "__build_class__", build_class)
    track_instances(module.Sprite)
    module.AbstractGroup.__init__ = create_group
    module.Sprite.add_internal = note_groups_after(module.Sprite.add_internal)
    module.Sprite.remove_internal = note_groups_after(module.Sprite.remove_internal)


def replace_method(kind: Any, name: str, wrap: Callable[[Any], Any]) -> None:
    """The methods of a C type can be replaced only in its own dictionary."""
    if sys.implementation.name == "cpython" and hasattr(kind, name):
        gc.get_referents(kind.__dict__)[0][name] = wrap(getattr(kind, name))
        ctypes.pythonapi.PyType_Modified(ctypes.py_object(kind))


def patch_collisions(recorder: Recorder) -> None:
    def call_unlogged(function: Any, *arguments: Any) -> Any:
        recorder.depth += 1
        try:
            return function(*arguments)
        finally:
            recorder.depth -= 1

    def test_group(function: Any, sprite: Any, group: Any, flags: tuple[Any, ...], collided: Any) -> Any:
        can_log = isinstance(group, (pygame.sprite.AbstractGroup, list, tuple)) and can_track(sprite)
        if recorder.depth or not can_log:
            return function(sprite, group, *flags, collided)
        test, subject = describe_test(collided), sprite
        recorder.note_test(sprite, group, test)
        if collided is None and type(sprite.rect) is pygame.Rect:
            # The loop over the group then runs at its usual speed, with pygame's own colliderect.
            subject = types.SimpleNamespace(rect=types.SimpleNamespace(colliderect=colliderect.__get__(sprite.rect)))
        found = call_unlogged(function, subject, group, *flags, originals.get(id(collided), collided))
        for other in found if flags else [found] * (found is not None):
            recorder.note_hit(sprite, other, test)
        if not flags and found is not None:
            # spritecollideany stops at its first hit, and says nothing of the rest.
            recorder.tested.discard(recorder.track(sprite).number)
        return found

    def log_pairs(function: Any, is_method: bool) -> Any:
        @functools.wraps(function)
        def test_pair(*arguments: Any, **options: Any) -> Any:
            if recorder.depth or options or not all(map(can_track, arguments)):
                return function(*arguments, **options)
            test = describe_test(arguments[0] if is_method else function)
            recorder.note_test(arguments[-2], arguments[-1:], test)
            found = call_unlogged(function, *arguments)
            if found:
                recorder.note_hit(arguments[-2], arguments[-1], test)
            return found
        originals[id(test_pair)] = function
        return test_pair

    def test_rects(rect: Any, *other: Any) -> Any:
        found = colliderect(rect, *other)
        pair = id(rect), id(other[0])
        if not recorder.depth and (found or pair not in recorder.rect_pairs):
            recorder.rect_pairs.add(pair)
            recorder.note_rect_test(rect, other[0], bool(found))
        return found

    def note_unknown_hits(method: Any, misses: tuple[Any, ...]) -> Any:
        """For a test whose objects cannot be told. The replay then does not assume that other pairs were skipped."""
        def test(*arguments: Any, **options: Any) -> Any:
            found = method(*arguments, **options)
            if not recorder.depth and found not in misses:
                recorder.has_unknown_hit = True
            return found
        return test

    originals: dict[int, Any] = {}
    module: Any = pygame.sprite
    find_all, find_any = module.spritecollide, module.spritecollideany

    @functools.wraps(find_all)
    def spritecollide(sprite: Any, group: Any, dokill: Any, collided: Any = None) -> Any:
        return test_group(find_all, sprite, group, (dokill,), collided)

    @functools.wraps(find_any)
    def spritecollideany(sprite: Any, group: Any, collided: Any = None) -> Any:
        return test_group(find_any, sprite, group, (), collided)

    module.spritecollide, module.spritecollideany = spritecollide, spritecollideany
    for name in ("collide_rect", "collide_circle", "collide_mask"):
        setattr(module, name, log_pairs(getattr(module, name), False))
    for kind in (module.collide_rect_ratio, module.collide_circle_ratio):
        kind.__call__ = log_pairs(kind.__call__, True)
    replace_method(pygame.Rect, "colliderect", lambda _: test_rects)
    replace_method(pygame.Rect, "collidelist", lambda method: note_unknown_hits(method, (-1,)))
    for name in ("collidelistall", "collidedict", "collidedictall", "collideobjects", "collideobjectsall"):
        replace_method(pygame.Rect, name, lambda method: note_unknown_hits(method, (None, [])))
    for name in ("overlap", "overlap_area"):
        replace_method(pygame.mask.Mask, name, lambda method: note_unknown_hits(method, (None, 0)))


def patch_display(recorder: Recorder) -> None:
    def end_tick_after(show: Any) -> Any:
        def show_and_log(*arguments: Any, **options: Any) -> None:
            show(*arguments, **options)
            recorder.end_tick()
        return show_and_log

    def log_unshown_hits() -> None:
        """The hit that ends a game is often never shown."""
        if recorder.hits:
            recorder.end_tick()

    def end_tick_before(close: Any) -> Any:
        def log_and_close() -> None:
            log_unshown_hits()
            close()
        return log_and_close

    for name in ("flip", "update"):
        setattr(pygame.display, name, end_tick_after(getattr(pygame.display, name)))
    for module in (pygame, pygame.display):
        setattr(module, "quit", end_tick_before(getattr(module, "quit")))
    atexit.register(log_unshown_hits)


def main() -> None:
    recorder = Recorder(os.environ["HITSCOPE_LOG"], int(os.environ["HITSCOPE_TICKS"]))
    patch_objects(recorder)
    patch_collisions(recorder)
    patch_display(recorder)
    del sys.argv[0]
    sys.path[0] = os.path.dirname(sys.argv[0])
    runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main()
