#pragma once

#include <QStringList>

/// How scene files, options and reports spell enumerators, each list in their order.
namespace hitscope {

inline QStringList cornerWords() {
    return {"closed", "open"};
}

inline QStringList pairTestWords() {
    return {"sampled", "boxes", "hitboxes"};
}

inline QStringList sightTestWords() {
    return {"stepped", "exact", "any"};
}
inline QStringList coverWords() {
    return {"none", "half", "three-quarters", "total"};
}
inline QStringList blockingSideWords() {
    return {"both", "left", "right"};
}

/// By `Expectation::byGame`.
inline QStringList judgeWords() {
    return {"exact", "game"};
}

inline QStringList shapeWords() {
    return {"rectangle", "ellipse", "wall", "polygon"};
}

inline QStringList hitShapeWords() {
    return {"rect", "circle", "ellipse", "capsule", "polygon", "line", "halfPlane"};
}

inline QStringList roleWords() {
    return {"body", "hit", "hurt", "sensor"};
}

/// From BodyType::Moving on.
inline QStringList bodyTypeWords() {
    return {"moving", "static", "animatable"};
}

/// By `FileArt::sliceKeysLastOneFrame`.
inline QStringList sliceKeyWords() {
    return {"held", "frame"};
}

inline QStringList solidByWords() {
    return {"pixels", "shapes", "property", "cells"};
}

inline QStringList fitKindWords() {
    return {"rect", "circle", "capsule", "convex", "polygon"};
}

inline QStringList sideWords() {
    return {"right", "left", "up", "down"};
}

inline QStringList obstaclesByWords() {
    return {"darkness", "lightness", "wand"};
}

/// From OutOfView::ByRange on.
inline QStringList outOfViewWords() {
    return {"range", "cone"};
}

/// From Door::Closed on.
inline QStringList doorWords() {
    return {"closed", "open"};
}

} // namespace hitscope
