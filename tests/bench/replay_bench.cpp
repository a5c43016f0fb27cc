#include "timing.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/report/findings.h>
#include <hitscope/studies/replay/trace_file.h>

#include <QElapsedTimer>
#include <QFile>
#include <QTemporaryDir>

#include <random>

namespace hitscope::bench {
namespace {

constexpr int tracedObjects = 100;
constexpr Point arena{1280, 720};

struct TraceCase {
    const char* name;
    bool turning;
    bool jsonLines;
};

Sprite drawnSprite(const QString& id, const Shape& shape, Vec2 position) {
    const PicturePtr picture = shapePicture(shape);
    return {.id = id,
            .art = shape,
            .loaded = {picture, picture},
            .pose = {.position = position, .origin = {shape.width / 2.0, shape.height / 2.0}}};
}

/// Templates for ships, rocks and bullets, eight thin walls, and sight lines from four guards to a
/// player.
Scene arenaScene() {
    Scene scene;
    scene.sprites = {
        drawnSprite("ship", {ShapeKind::Polygon, 32, 32, {{0, 0}, {32, 16}, {0, 32}, {9, 16}}}, {}),
        drawnSprite("rock", {ShapeKind::Ellipse, 56, 44}, {}),
        drawnSprite("bullet", {ShapeKind::Ellipse, 8, 4}, {})};
    scene.sprites.push_back(scene.sprites[0]);
    scene.sprites.edit(3).id = "player";
    for (int wall = 0; wall < 8; ++wall) {
        scene.sprites.push_back(drawnSprite(QString("wall%1").arg(wall),
                                            {ShapeKind::Rectangle, 4, 160},
                                            {150.0 + 140 * wall, 200.0 + 320 * (wall % 2)}));
        scene.sprites.edit(4 + wall).blocksSight = true;
    }
    scene.lines.emplace();
    for (int guard = 0; guard < 4; ++guard) {
        scene.pieces.push_back({QString("guard%1").arg(guard), {200.0 + 290 * guard, 360}});
        scene.lines->push_back({scene.pieces[guard].id, "player"});
    }
    return scene;
}

/// Every object bounces round the arena at a fraction of a pixel: bullets at up to 20 px a tick,
/// the rest at 3.
class ArenaGame {
public:
    explicit ArenaGame(const TraceCase& traceCase) : case_(traceCase) {
        for (int index = 0; index < tracedObjects; ++index) {
            const std::array kinds{"ship#", "rock#", "bullet#"};
            const double speed = index % 3 == 2 ? 20 : 3;
            objects_.push_back(
                {index == 0 ? "player" : kinds[index % 3] + QByteArray::number(index),
                 {between(0, arena.x), between(0, arena.y)},
                 {between(-speed, speed), between(-speed, speed)},
                 traceCase.turning ? between(-4, 4) : 0});
        }
    }

    void play(int ticks, QFile& file) {
        if (tick_ == 0 && !case_.jsonLines)
            file.write("tick,id,x,y,rotation,hit\n");
        const std::array<const char*, 6> csv{"", ",", ",", ",", ",", ",\n"};
        const std::array<const char*, 6> json{"{\"tick\": ",      ", \"id\": \"",
                                              "\", \"x\": ",      ", \"y\": ",
                                              ", \"rotation\": ", ", \"hit\": []}\n"};
        const auto& marks = case_.jsonLines ? json : csv;
        for (const int end = tick_ + ticks; tick_ < end; ++tick_) {
            QByteArray rows;
            for (Object& object : objects_) {
                object.move();
                rows += marks[0] + QByteArray::number(tick_) + marks[1] + object.id + marks[2] +
                        QByteArray::number(object.at.x, 'f', 2) + marks[3] +
                        QByteArray::number(object.at.y, 'f', 2) + marks[4] +
                        QByteArray::number(std::fmod(object.spin * tick_, 360), 'f', 1) + marks[5];
            }
            file.write(rows);
        }
        file.flush();
    }

private:
    struct Object {
        QByteArray id;
        Vec2 at;
        Vec2 velocity;
        double spin;

        void move() {
            at = at + velocity;
            velocity = {at.x < 0 || at.x > arena.x ? -velocity.x : velocity.x,
                        at.y < 0 || at.y > arena.y ? -velocity.y : velocity.y};
        }
    };

    double between(double least, double most) {
        return least + (most - least) * double(random_() % 10'000) / 10'000;
    }

    TraceCase case_;
    std::mt19937 random_{7};
    std::vector<Object> objects_;
    int tick_ = 0;
};

template <typename Work>
double wallSeconds(const Work& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return double(timer.nsecsElapsed()) / 1e9;
}

/// Checks ticks as scenes of their own, which must find the same contacts.
void checkContacts(Run& run, const Replay& replay) {
    for (Tick tick = 0; tick <= replay.lastTick(); tick += replay.lastTick() / 10) {
        const Tally pairs = findAll(PreparedScene(replay.sceneAt(double(tick)))).pairTally();
        const auto contacts = std::ranges::count_if(replay.events(), [&](const ReplayEvent& event) {
            return event.kind == EventKind::Contact && event.tick <= tick && tick <= event.lastTick;
        });
        if (contacts != pairs.found + pairs.missed)
            run.addFailure("the replay's contacts differ from those of tick " +
                           std::to_string(tick) + " as a scene");
    }
}

void measureTrace(Run& run, const TraceCase& traceCase) {
    const int ticks = run.quick ? 900 : 36'000;
    const QTemporaryDir folder;
    QFile file(folder.filePath("trace"));
    if (!file.open(QIODevice::WriteOnly))
        return run.addFailure("a trace cannot be written to the temporary folder");
    ArenaGame game(traceCase);
    game.play(ticks, file);

    const Scene scene = arenaScene();
    ArtLibrary library;
    TraceFile trace(file.fileName());
    std::shared_ptr<const Replay> replay;
    const auto update = [&] { replay = trace.update(scene, library); };
    const std::string name = std::string("replay.") + traceCase.name;
    run.addFigure(name + ".seconds", wallSeconds(update),
                  "s for " + std::to_string(ticks * tracedObjects) + " rows");
    run.addFigure(name + ".events", replay->events().size(), "events");
    constexpr int scrubs = 100;
    const double scrubbing = wallSeconds([&] {
        for (int scrub = 0; scrub < scrubs; ++scrub)
            replay->sceneAt(scrub * 7919 % ticks);
    });
    run.addFigure(name + ".sceneAt", scrubbing / scrubs * 1e3, "ms");
    game.play(60, file);
    run.addFigure(name + ".follow", wallSeconds(update) * 1e3, "ms for 60 more ticks");
    checkContacts(run, *replay);
}

void measureReplay(Run& run) {
    resetPeakMemory();
    for (const TraceCase& traceCase :
         {TraceCase{"csv", false, false}, TraceCase{"jsonLines", false, true},
          TraceCase{"turning", true, false}})
        measureTrace(run, traceCase);
    if (const auto peak = peakMegabytes())
        run.addFigure("replay.peakMemory", *peak, "MB");
}

} // namespace

HITSCOPE_BENCH_SECTION("motion.replay", measureReplay)

} // namespace hitscope::bench
