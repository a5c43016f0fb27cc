"""Prints pygame's version, then the two rectangles and the overlap area of each placement in a JSON file.

A placement is two sprites, each [image, x, y, scale x, scale y, degrees clockwise, whether x and y are its centre].
"""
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
        def __init__(self, image: str, x: float, y: float, across: float, down: float, degrees: float,
                     centred: bool) -> None:
            surface = pygame.image.load(image)
            width, height = surface.get_size()
            surface = pygame.transform.scale(surface, (int(width * abs(across)), int(height * abs(down))))
            surface = pygame.transform.flip(surface, across < 0, down < 0)
            surface = pygame.transform.rotate(surface, -degrees)
            self.mask = pygame.mask.from_surface(surface)
            self.rect = surface.get_rect(center=(x, y)) if centred else surface.get_rect(topleft=(x, y))

    with open(path, encoding="utf-8") as file:
        placements = json.load(file)
    print(pygame.version.ver)
    for first, second in placements:
        a, b = Placed(*first), Placed(*second)
        area = a.mask.overlap_area(b.mask, (b.rect.x - a.rect.x, b.rect.y - a.rect.y))
        touch = pygame.sprite.collide_mask(a, b) is not None
        print(*a.rect, *b.rect, area, int(touch))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
