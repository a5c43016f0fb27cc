#pragma once

#include "sandbox.h"

/// Small levels for the audit. A level is drawn as rows of 16 px cells:
///   # a wall    o the same art with no collider    _ a wall whose shape starts 0.4 px lower
///   ? a collider with no art    , a floor of another colour    . nothing
namespace hitscope::test {

/// Each also writes tiles.png beside the file, and gives the file's path. `more` is the text of
/// further layers or nodes. In it, and in `writeGodotScene`, ' stands for ".
QString writeTiledLevel(const Sandbox& box, const QString& name, const QByteArrayList& rows,
                        const QByteArray& more = {});
/// With a project.godot. Its nodes may use ExtResource('hero') for hero.tscn.
QString writeGodotLevel(const Sandbox& box, const QString& name, const QByteArrayList& rows,
                        const QByteArray& more = {});
/// Its nodes may use SubResource('box'), of 12×12 px, and ExtResource('art'), a figure of that
/// size. `resources` are further ext_resource lines.
QString writeGodotScene(const Sandbox& box, const QString& name, const QByteArray& nodes,
                        const QByteArray& resources = {});
/// A body or an area with that box. An empty `parent` makes it the root, with the figure.
QByteArray makeGodotObject(const QByteArray& name, const QByteArray& type, const QByteArray& parent,
                           const QByteArray& properties = {});
QImage makeLevelTiles();

} // namespace hitscope::test
