#pragma once

#include <QStringList>

namespace hitscope {

class MapSource;
struct Scene;

/// One way to export a scene's map. It is defined in its format's folder and listed in its
/// `Format`.
struct MapWriter {
    struct MenuEntry {
        int order;
        const char* text;
        const char* hint;
    };

    /// The value of `--to`.
    const char* word;
    /// Its place in lists of the words.
    int order;
    /// The usual one first. Empty when the scene cannot be exported so.
    QStringList (*suffixes)(const Scene& scene);
    /// Throws InputError.
    QByteArray (*write)(MapSource& map);
    /// Whether the window asks for a grid when the scene has none. Null for never.
    bool (*needsGrid)(const Scene& scene) = nullptr;
    /// Whether it writes terrain walls and one-way walls as plain ones.
    bool lacksWallRules = false;
    /// Whether it can also write into the level itself and the files that it uses.
    bool changesOwnFiles = false;

    /// What the window shows.
    MenuEntry menu;
    const char* fileType;
    /// Added to the map's name to suggest one for the export.
    const char* nameEnding;
    /// A sentence to follow the message that the map was exported.
    const char* nextStep = nullptr;
};

} // namespace hitscope
