#pragma once

#include <QStringList>

/// Names for narrow places, cut only where they are alike.
namespace hitscope {

/// Of each path, the fewest last parts that tell it from the others: "Bat2/Hurtbox".
QStringList shortenPaths(const QStringList& paths);
/// Without the words that all begin or end with: "walk_2" for "hero_walk_2.png".
QStringList dropCommonWords(const QStringList& names);

} // namespace hitscope
