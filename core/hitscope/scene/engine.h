#pragma once

#include <QStringList>

#include <array>

namespace hitscope {

/// Whose rules decide the default threshold and how a pose becomes pixels.
enum class Engine {
    Canvas,
    Pygame,
    Flash,
    Flixel,
    GameMaker,
    Godot,
    CanvasSmooth,
    Pygame23,
    Godot3
};

struct EngineTraits {
    Engine engine;
    /// As scene files and options spell it.
    const char* key;
    const char* title;
    int lowestSolidAlpha;
};

constexpr std::array<EngineTraits, 9> engines{{
    {Engine::Canvas, "canvas", "HTML canvas", 1},
    {Engine::Pygame, "pygame", "pygame", 128},
    {Engine::Flash, "flash", "Flash", 1},
    {Engine::Flixel, "flixel", "HaxeFlixel", 255},
    {Engine::GameMaker, "gamemaker", "GameMaker", 1},
    {Engine::Godot, "godot", "Godot", 26},
    {Engine::CanvasSmooth, "canvas-smooth", "Smoothed canvas", 1},
    {Engine::Pygame23, "pygame-2.3", "pygame 2.3+", 128},
    {Engine::Godot3, "godot3", "Godot 3", 26},
}};

constexpr const EngineTraits& engineTraits(Engine engine) {
    return engines[static_cast<std::size_t>(engine)];
}

/// In the order of the enumerators.
QStringList engineKeys();
/// "alpha >= threshold" as the engine's own programmers would write it.
QString thresholdNotation(Engine engine, int threshold);

} // namespace hitscope
