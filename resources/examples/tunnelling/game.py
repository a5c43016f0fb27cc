"""A small shooter that plays itself, with a planted tunnelling bug.

The shield should stop every bolt. It does, until the ship picks up the boost.

    hitscope-cli record game.py -o run
    hitscope-cli replay run/run.hitscope run/run.csv

Given the name of a CSV file, it also writes a trace of its own, for the scene tunnelling.hitscope:

    python3 game.py tunnelling.csv

Add --headless to run it at once, with no window.
"""
import argparse
import math
import os
from pathlib import Path
from typing import Any, TextIO

import pygame

TICKS = 360
BOLT_SPEED = 6
BOOSTED_SPEED = 13


class Thing:
    """A sprite whose id is that of its image and, after a #, its number."""

    def __init__(self, x: int, y: int, number: int = 0, speed: int = 0) -> None:
        kind = type(self).__name__.lower()
        self.name, self.speed = f"{kind}#{number}" if number else kind, speed
        self.image = pygame.image.load(Path(__file__).with_name(kind + ".png"))
        self.rect = self.image.get_rect(topleft=(x, y))
        self.hit: list[str] = []

    def touches(self: Any, other: Any) -> bool:
        return pygame.sprite.collide_mask(self, other) is not None


class Ship(Thing):
    pass


class Rock(Thing):
    pass


class Shield(Thing):
    pass


class Drone(Thing):
    pass


class Boost(Thing):
    pass


class Bolt(Thing):
    pass


class Game:
    def __init__(self) -> None:
        self.ship = Ship(16, 80)
        self.rock = Rock(150, 30)
        self.shield = Shield(232, 38)
        self.drone = Drone(280, 80)
        self.boosts = [Boost(210, 100, 1)]
        self.bolts: list[Thing] = []
        self.bolt_speed = BOLT_SPEED

    def things(self) -> list[Thing]:
        return [self.rock, self.shield, self.drone, self.ship, *self.boosts, *self.bolts]

    def move(self, tick: int) -> None:
        self.bolts = [bolt for bolt in self.bolts if not bolt.hit and bolt.rect.x < 320]
        self.boosts = [boost for boost in self.boosts if boost.name not in self.ship.hit]
        self.ship.rect.y = 80 + round(58 * math.sin(tick / 28))
        self.drone.rect.y = 80 + round(22 * math.sin(tick / 23 + 2))
        self.rock.rect.y = 30 + tick // 30
        for boost in self.boosts:
            boost.rect.x -= 1
        for bolt in self.bolts:
            # The bug: a bolt goes its whole way at once, and is tested only where it lands.
            bolt.rect.x += bolt.speed
        if tick % 30 == 0:
            self.bolts.append(Bolt(self.ship.rect.x + 30, self.ship.rect.y + 8, tick // 30 + 1, self.bolt_speed))

    def collide(self) -> None:
        for bolt in self.bolts:
            bolt.hit = [target.name for target in (self.rock, self.shield, self.drone) if bolt.touches(target)]
        self.ship.hit = [boost.name for boost in self.boosts if self.ship.touches(boost)]
        if self.ship.hit:
            self.bolt_speed = BOOSTED_SPEED


def play(trace: TextIO, headless: bool) -> None:
    game = Game()
    space = pygame.image.load(Path(__file__).with_name("space.png"))
    screen = None if headless else pygame.display.set_mode((320, 180), pygame.SCALED)
    clock = pygame.time.Clock()
    print("tick,id,x,y,hit", file=trace)
    for tick in range(TICKS):
        game.move(tick)
        game.collide()
        for thing in game.things():
            print(tick, thing.name, thing.rect.x, thing.rect.y, " ".join(thing.hit), sep=",", file=trace)
        trace.flush()
        if screen is not None:
            if any(event.type == pygame.QUIT for event in pygame.event.get()):
                return
            screen.blit(space, (0, 0))
            for thing in game.things():
                screen.blit(thing.image, thing.rect)
            pygame.display.flip()
            clock.tick(60)


def main() -> None:
    parser = argparse.ArgumentParser(description="A shooter with a tunnelling bug.")
    parser.add_argument("trace", nargs="?", default=os.devnull, help="the CSV file to write")
    parser.add_argument("--headless", action="store_true", help="run at once, with no window")
    arguments = parser.parse_args()
    with open(arguments.trace, "w", encoding="utf-8", newline="\n") as trace:
        play(trace, arguments.headless)


if __name__ == "__main__":
    main()
