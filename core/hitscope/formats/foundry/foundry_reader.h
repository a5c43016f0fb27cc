#pragma once

#include <hitscope/formats/level/level.h>

namespace hitscope::foundry {

/// A scene as Export Data writes it, in any version from 0.7 to 13.
Level readScene(const QByteArray& bytes, const QString& path, const QString& level,
                ReadContext& reading);

} // namespace hitscope::foundry
