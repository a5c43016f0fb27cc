#pragma once

#include <hitscope/scene/art.h>

#include <QMap>

namespace hitscope {

/// Where in the level of `Scene::import` an object came from. Both are empty for what the user
/// added.
struct LevelSource {
    QString layer{};
    /// Its id in the level's editor, or "#3" for the layer's third where there are no ids. Empty
    /// for a whole layer.
    QString object{};

    /// Stands for an object that the level no longer has. Scenes save it.
    static QString removedObject() { return "gone"; }

    bool empty() const { return layer.isEmpty(); }

    friend bool operator==(const LevelSource&, const LevelSource&) = default;
};

/// What a level's layer becomes in a scene. One that is imported, and neither collides nor blocks
/// sight, is a backdrop.
struct LayerRole {
    bool imported = true;
    bool collides = false;
    bool blocksSight = false;
    SolidBy solidBy = SolidBy::Pixels;

    friend bool operator==(const LayerRole&, const LayerRole&) = default;
};

struct ImportedLayer {
    LayerRole role{};
    /// Whether the user gave the role, which otherwise follows the level.
    bool chosen = false;
    /// A digest of each object as the level had it, by `LevelSource::object`. It tells the level's
    /// changes from the user's.
    QMap<QString, QString> stamps{};
    /// The layer's id in the level's editor, by which it is known when renamed. Empty where it has
    /// none.
    QString editorId{};

    friend bool operator==(const ImportedLayer&, const ImportedLayer&) = default;
};

/// The level that a scene was made from, as it then was.
struct LevelImport {
    FilePath file{};
    /// Empty for a file that can hold only one.
    QString level{};
    QMap<QString, ImportedLayer> layers{};

    friend bool operator==(const LevelImport&, const LevelImport&) = default;
};

/// Something of an imported level that could not be read, or all of it, and the answers that depend
/// on it.
struct UnreadLevelPart {
    Problem problem{};
    bool collides = true;
    bool blocksSight = true;

    friend bool operator==(const UnreadLevelPart&, const UnreadLevelPart&) = default;
};

} // namespace hitscope
