#pragma once

#include "support/sandbox.h"
#include "support/scenes.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/studies/replay/replay_findings.h>
#include <hitscope/studies/replay/trace_file.h>

#include <QFile>

namespace hitscope::test {

/// A 2×1 bullet, a 3×2 wall at x = 24 that blocks sight, a 2×2 "big crate" at (60, 0), and two
/// pieces.
inline Scene rangeScene() {
    Scene scene{.settings = {.stride = 1, .step = 1},
                .sprites = {makeTestSprite("bullet", QStringList{"##"}),
                            makeTestSprite("wall", QStringList{"###", "###"}, {24, 0}),
                            makeTestSprite("big crate", QStringList{"##", "##"}, {60, 0})},
                .pieces = {{"guard", {20, 1}}, {"thief", {20, 9}}}};
    scene.sprites.edit(1).blocksSight = true;
    return scene;
}

inline Replay runReplay(const QByteArray& trace, const Scene& scene = rangeScene(),
                        const ReplayOptions& options = {}) {
    const Sandbox sandbox;
    ArtLibrary library;
    // Not Sandbox::write, which waits for the disk: the tests come here hundreds of times.
    QFile file(sandbox.path("run.csv"));
    if (file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        file.write(trace);
    return *TraceFile(file.fileName()).update(scene, library, options);
}

inline QStringList describeEvents(const Replay& replay) {
    QStringList sentences;
    for (const ReplayEvent& event : replay.events())
        sentences << sentence(replay, event);
    return sentences;
}

} // namespace hitscope::test
