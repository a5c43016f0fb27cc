"""Prints pygame's overlap area for each placement in a JSON file: [image, x, y, image, x, y]."""
import importlib
import json
import os
import sys

NO_PYGAME = 77


def main(path: str) -> int:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    try:
        pygame = importlib.import_module("pygame")
    except ImportError:
        return NO_PYGAME

    class Placed:
        def __init__(self, image: str, x: float, y: float) -> None:
            surface = pygame.image.load(image)
            self.mask = pygame.mask.from_surface(surface)
            self.rect = pygame.Rect(x, y, *surface.get_size())

    with open(path, encoding="utf-8") as file:
        placements = json.load(file)
    for placement in placements:
        a, b = Placed(*placement[:3]), Placed(*placement[3:])
        area = a.mask.overlap_area(b.mask, (b.rect.x - a.rect.x, b.rect.y - a.rect.y))
        touch = pygame.sprite.collide_mask(a, b) is not None
        print(a.rect.x, a.rect.y, b.rect.x, b.rect.y, area, int(touch))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
