#pragma once

#include <hitscope/geometry/vec2.h>
#include <hitscope/scene/hitbox.h>
#include <hitscope/scene/import_source.h>

namespace hitscope {

/// Why an eye cannot see a pixel, whatever lies between them.
enum class OutOfView { No, ByRange, ByCone };

/// How far and which way an eye looks, measured between pixel centres with the edges included.
struct ViewCone {
    std::optional<double> range{};
    /// Degrees clockwise from the right.
    double facing = 0;
    /// The whole opening in degrees, above 0.
    double angle = 360;

    /// For the pixel that lies at this offset from the eye's.
    OutOfView misses(Point offset) const;

    friend bool operator==(const ViewCone&, const ViewCone&) = default;
};

/// It sees from its centre, is seen, and blocks nothing.
struct Piece {
    QString id{};
    Vec2 position{};
    UnknownKeys unknown{};
    LevelSource source{};
    ViewCone view{};
    QString onModule{};
    /// Its diameter in pixels, or 0 for a point.
    double size = 0;
    QString team{};

    friend bool operator==(const Piece&, const Piece&) = default;
};

/// Each end is the id of a piece or a sprite.
struct Line {
    QString from{};
    QString to{};
    UnknownKeys unknown{};

    friend bool operator==(const Line&, const Line&) = default;
};

} // namespace hitscope
