#pragma once

#include "section.h"

#include <hitscope/pixel/bitmap.h>

#include <QImage>

#include <memory>
#include <optional>

namespace hitscope::bench {

/// The C kernels in pygame's compiled `mask` module, called with no interpreter in between.
struct Pygame {
    /// The size is followed in memory by columns of 64-bit words.
    struct Bitmask {
        int width;
        int height;
    };
    using Owned = std::shared_ptr<Bitmask>;

    /// Looks in the folder that HITSCOPE_PYGAME names, or else in Debian's. Tells `run` when pygame
    /// is missing.
    static std::optional<Pygame> load(Run& run);

    Owned makeCopy(const Bitmap& bits) const;
    static Bitmap makeBitmap(const Bitmask& mask);
    static std::size_t countBytes(int width, int height);
    /// The CPU time of `pygame.mask.from_surface` on each image. This alone needs the interpreter.
    std::optional<std::vector<double>> buildSeconds(const std::vector<QImage>& images) const;

    Bitmask* (*create)(int width, int height) = nullptr;
    void (*destroy)(Bitmask*) = nullptr;
    void (*clear)(Bitmask*) = nullptr;
    int (*overlap)(const Bitmask*, const Bitmask*, int x, int y) = nullptr;
    int (*overlapPosition)(const Bitmask*, const Bitmask*, int x, int y, int* atX,
                           int* atY) = nullptr;
    int (*overlapArea)(const Bitmask*, const Bitmask*, int x, int y) = nullptr;
    void (*convolve)(const Bitmask*, const Bitmask*, Bitmask* out, int x, int y) = nullptr;
    QString folder;
    QString python;
};

} // namespace hitscope::bench
