#pragma once

#include <hitscope/base/progress.h>
#include <hitscope/scene/scene.h>

class QMimeData;

namespace hitscope {
class ArtLibrary;
}

/// Objects and images on the clipboard and in drags.
namespace hitscope::gui {

/// To other programs it is plain text: the scene file of just these objects, which is written only
/// if one asks.
QMimeData* makeSceneMimeData(const Scene& part);
bool containsObjects(const QMimeData& data);
/// The local files that the data names.
QStringList listLocalFiles(const QMimeData& data);

/// Returns the objects, or a sprite of the image. It does all the decoding, on any thread, and
/// throws InputError.
using ObjectReader = std::function<Scene(ArtLibrary&, const Progress&)>;
ObjectReader makeObjectReader(const QMimeData& data);

} // namespace hitscope::gui
