#pragma once

#include <hitscope/formats/level/level.h>

namespace hitscope::godot {

Level readGodotLevel(const QByteArray& bytes, const QString& path, const QString& name,
                     ReadContext& reading);

} // namespace hitscope::godot
