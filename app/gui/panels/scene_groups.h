#pragma once

#include <hitscope/scene/scene.h>

namespace hitscope::gui {

enum class ObjectKind { Sprite, Piece, Line, Door, Window, Wall, Obstacle, Layer, Scenery };

ObjectKind classifySprite(const Sprite& sprite);

/// A heading of the Scene panel.
struct SceneGroup {
    ObjectKind kind = ObjectKind::Sprite;
    QString title{};
    /// Indices of pieces, of lines, or else of sprites, the frontmost first.
    std::vector<int> items{};
    QStringList labels{};

    bool holdsSprites() const { return kind != ObjectKind::Piece && kind != ObjectKind::Line; }
};

/// By kind, and within a kind by the layer of the level that they came from. It has only the
/// objects whose name, group or layer contains `filter`.
std::vector<SceneGroup> groupSceneObjects(const Scene& scene, const SharedList<Line>& lines,
                                          const QString& filter);

} // namespace hitscope::gui
