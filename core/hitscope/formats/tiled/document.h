#pragma once

#include <hitscope/formats/level/level_fields.h>
#include <hitscope/formats/reading.h>

namespace hitscope::tiled {

/// A map, tileset or template. XML comes back in the shape of Tiled's JSON, so that one reader serves both.
JsonFile parseDocument(const QByteArray& bytes, const QString& path, Reading& reading);

} // namespace hitscope::tiled
