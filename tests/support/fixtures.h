#pragma once

#include "sandbox.h"

#include <hitscope/formats/level/level_import.h>

namespace hitscope::test {

/// A file under tests/fixtures.
QString fixturePath(const QString& name);
QByteArray fixtureBytes(const QString& name);
/// Copies a folder of fixtures into the sandbox's root.
void copyFixtures(const QString& folder, const Sandbox& sandbox);
/// Writes a Tiled map of two cells, such as "1,2", from a tileset with collision shapes. Gives its
/// path.
QString writeShapedMap(const Sandbox& sandbox, const QByteArray& layer, const QByteArray& cells);

/// Rows joined by "/": r, g, b, w and k for the opaque pure colours, "." for transparent and "?"
/// for anything else.
QString letters(const QImage& image);
QString letters(const Picture& picture);
/// Each frame as "name=letters".
QStringList listFrames(const Art& art);
/// Each animation as "name=0,1,2".
QStringList describeAnimations(const Art& art);
/// Each frame as "name: role kind name numbers; …".
QStringList describeSheetShapes(const HitboxSheet& sheet);
/// One to a line.
QString joinProblems(const Problems& problems);

/// What `hitscope-cli render` draws of a level.
QImage renderedLevel(const QString& path, const QString& level = {});

} // namespace hitscope::test
