#pragma once

#include <hitscope/scene/scene.h>

/// The files of the examples exist only inside the program, so a scene that is written cannot name
/// them as they are.
namespace hitscope::gui {

/// For this program to read back. Pictures and shapes are embedded; art with frames, which cannot
/// be, stays built in.
Scene withExampleArtEmbedded(const Scene& scene);
/// For saving as `path`. The art with frames is copied too, into a folder beside it. Throws
/// InputError.
Scene withExampleArtCopied(const Scene& scene, const QString& path);

/// Copies a folder of resources/examples to the user's data folder, and returns the copy's path.
/// Files that are there already are kept.
QString copyExampleFolder(const QString& name, const QString& copyName);

} // namespace hitscope::gui
