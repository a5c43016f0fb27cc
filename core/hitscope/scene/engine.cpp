#include <hitscope/scene/engine.h>

#include <hitscope/base/phrases.h>

namespace hitscope {

QStringList engineKeys() {
    QStringList keys;
    for (const EngineTraits& facts : engines)
        keys << facts.key;
    return keys;
}

QString thresholdNotation(Engine engine, int threshold) {
    switch (engine) {
    case Engine::Pygame:
    case Engine::Pygame23:
        return QString("alpha > %1").arg(threshold - 1);
    case Engine::GameMaker:
        return QString("alpha > tolerance %1").arg(threshold - 1);
    case Engine::Godot:
    case Engine::Godot3:
        // Any value between two alphas gives the same mask; the one midway survives rounding.
        return "alpha / 255 > " + decimal((threshold - 0.5) / 255, 3);
    case Engine::Canvas:
    case Engine::CanvasSmooth:
        if (threshold == 1)
            return "alpha ≠ 0";
        break;
    case Engine::Flash:
    case Engine::Flixel:
        break;
    }
    return QString("alpha ≥ %1").arg(threshold);
}

} // namespace hitscope
