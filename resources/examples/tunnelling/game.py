"""A small shooter that plays itself, with a planted tunnelling bug, and logs a trace for Hitscope.

The shield should stop every bolt. It does, until the ship picks up the boost.

    python3 game.py tunnelling.csv
    hitscope-cli replay tunnelling.hitscope tunnelling.csv

Add --headless to run it at once, with no window.
"""
import argparse
import math
from pathlib import Path
from typing import TextIO

import pygame

TICKS = 360
BOLT_SPEED = 6
BOOSTED_SPEED = 13


class Thing:
    """A sprite whose id is that of its image and, after a #, its number."""

    def __init__(self, name: str, x: int, y: int, speed: int = 0) -> None:
        self.name, self.x, self.y, self.speed = name, x, y, speed
        self.image = pygame.image.load(Path(__file__).with_name(name.split("#")[0] + ".png"))
        self.mask = pygame.mask.from_surface(self.image)
        self.hit: list[str] = []

    def touches(self, other: "Thing") -> bool:
        return self.mask.overlap(other.mask, (other.x - self.x, other.y - self.y)) is not None


class Game:
    def __init__(self) -> None:
        self.ship = Thing("ship", 16, 80)
        self.rock = Thing("rock", 150, 30)
        self.shield = Thing("shield", 232, 38)
        self.drone = Thing("drone", 280, 80)
        self.boosts = [Thing("boost#1", 210, 100)]
        self.bolts: list[Thing] = []
        self.bolt_speed = BOLT_SPEED

    def things(self) -> list[Thing]:
        return [self.rock, self.shield, self.drone, self.ship, *self.boosts, *self.bolts]

    def move(self, tick: int) -> None:
        self.bolts = [bolt for bolt in self.bolts if not bolt.hit and bolt.x < 320]
        self.boosts = [boost for boost in self.boosts if boost.name not in self.ship.hit]
        self.ship.y = 80 + round(58 * math.sin(tick / 28))
        self.drone.y = 80 + round(22 * math.sin(tick / 23 + 2))
        self.rock.y = 30 + tick // 30
        for boost in self.boosts:
            boost.x -= 1
        for bolt in self.bolts:
            # The bug: a bolt goes its whole way at once, and is tested only where it lands.
            bolt.x += bolt.speed
        if tick % 30 == 0:
            self.bolts.append(Thing(f"bolt#{tick // 30 + 1}", self.ship.x + 30, self.ship.y + 8, self.bolt_speed))

    def collide(self) -> None:
        for bolt in self.bolts:
            bolt.hit = [target.name for target in (self.rock, self.shield, self.drone) if bolt.touches(target)]
        self.ship.hit = [boost.name for boost in self.boosts if self.ship.touches(boost)]
        if self.ship.hit:
            self.bolt_speed = BOOSTED_SPEED


def play(trace: TextIO, headless: bool) -> None:
    game = Game()
    space = Thing("space", 0, 0)
    screen = None if headless else pygame.display.set_mode((320, 180), pygame.SCALED)
    clock = pygame.time.Clock()
    print("tick,id,x,y,hit", file=trace)
    for tick in range(TICKS):
        game.move(tick)
        game.collide()
        for thing in game.things():
            print(tick, thing.name, thing.x, thing.y, " ".join(thing.hit), sep=",", file=trace)
        trace.flush()
        if screen is not None:
            if any(event.type == pygame.QUIT for event in pygame.event.get()):
                return
            for thing in (space, *game.things()):
                screen.blit(thing.image, (thing.x, thing.y))
            pygame.display.flip()
            clock.tick(60)


def main() -> None:
    parser = argparse.ArgumentParser(description="A shooter with a tunnelling bug.")
    parser.add_argument("trace", help="the CSV file to write")
    parser.add_argument("--headless", action="store_true", help="run at once, with no window")
    arguments = parser.parse_args()
    with open(arguments.trace, "w", encoding="utf-8", newline="\n") as trace:
        play(trace, arguments.headless)


if __name__ == "__main__":
    main()
