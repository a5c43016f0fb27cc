#pragma once

#include <QStringList>

/// How scene files, options and reports spell enumerators, each list in their order.
namespace hitscope {

inline QStringList cornerWords() {
    return {"closed", "open"};
}

inline QStringList pairTestWords() {
    return {"sampled", "boxes"};
}

inline QStringList sightTestWords() {
    return {"stepped", "exact"};
}

/// By `Expectation::byGame`.
inline QStringList judgeWords() {
    return {"exact", "game"};
}

inline QStringList shapeWords() {
    return {"rectangle", "ellipse", "wall", "polygon"};
}

/// From Door::Closed on.
inline QStringList doorWords() {
    return {"closed", "open"};
}

} // namespace hitscope
