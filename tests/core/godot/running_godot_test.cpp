#include "godot_support.h"
#include "random_scenes.h"

#include <support/suite.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/sprite_frames.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/engine_shapes.h>

#include <QStandardPaths>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

namespace {

/// A project in a sandbox, and the real engine to ask about it.
class GodotGame {
public:
    GodotGame(QString program, int version) : program_(std::move(program)), version_(version) {
        QImage art = blankImage(64, 16);
        art.fill(Qt::gray);
        box.write("art.png", art);
        box.write("project.godot", "config_version=" + QByteArray::number(version + 1) + '\n');
        box.write(
            "answer.gd",
            readFile(QString(HITSCOPE_SOURCE_DIR "/tests/core/godot/answer%1.gd").arg(version)));
    }

    /// Empty when, after each step, the engine has at random points the layers that the step's
    /// scene has there.
    QString compare(const QString& file, const Json& steps, const std::vector<Scene>& expected,
                    int extent, Dice& dice) const {
        std::vector<Vec2> points(900);
        for (Vec2& point : points)
            point = toVec({dice.between(-100 * extent, 100 * extent),
                           dice.between(-100 * extent, 100 * extent)}) *
                    0.01;
        box.write("question.json",
                  jsonDocument({{"scene", "res://" + file}, {"steps", steps}, {"points", points}}));
        QStringList arguments{"timeout",     "100", program_, "--path",   box.path(),
                              "--fixed-fps", "60",  "-s",     "answer.gd"};
        if (version_ == 3)
            arguments.prepend("HOME=" + box.path());
        else
            arguments << "--headless";
        const ProgramRun run = runProgram("env", arguments);
        const QStringList answers = QString(run.out).split('\n').filter("ANSWER ");
        if (answers.size() != std::ssize(expected) || run.err.contains(file))
            return run.out + run.err;
        int solidPoints = 0;
        for (int step = 0; step < answers.size(); ++step) {
            const PreparedScene scene(expected[step]);
            const QStringList layers = answers[step].split(' ').mid(1);
            for (int index = 0; index < layers.size(); ++index) {
                const std::uint32_t found = layers[index].toUInt();
                solidPoints += found != 0 ? 1 : 0;
                const bool mayCancel = version_ == 4 && isInSeveralTiles(scene, points[index]);
                if (!mayCancel && !isPossible(scene, points[index], found))
                    return QString("step %1 at %2: Godot has %3\n")
                               .arg(step)
                               .arg(placeText(points[index]))
                               .arg(found) +
                           readFile(box.path(file));
            }
        }
        return solidPoints > 0 ? QString() : "no point was inside a shape";
    }

    Sandbox box;

private:
    /// Godot 4.6 merges the polygons of a tile map, and two that overlap may cancel there.
    static bool isInSeveralTiles(const PreparedScene& scene, Vec2 point) {
        if (!isLevelLayer(scene.scene().sprites[0]))
            return false;
        const HitShape dot(HitShapeKind::Circle, {point.x, point.y, 1e-3});
        const PlacedShape placed{dot, {}};
        return std::ranges::count_if(
                   Collider(scene.rasters()[0]).listPartsIn(placed.box()),
                   [&](const PlacedHitbox& part) { return meet(part.placed, placed); }) > 1;
    }

    /// Near an edge, either answer will do.
    static bool isPossible(const PreparedScene& scene, Vec2 point, std::uint32_t found) {
        constexpr double margin = 0.2;
        std::uint32_t surely = allCollisionLayers;
        for (const double x : {-margin, 0.0, margin})
            for (const double y : {-margin, 0.0, margin})
                surely &= findLayersIn(scene, point + Vec2{x, y}, {1e-3, 1e-3}, true);
        const std::uint32_t nearby =
            findLayersIn(scene, point - Vec2{margin, margin}, {2 * margin, 2 * margin}, true);
        return (surely & ~found) == 0 && (found & ~nearby) == 0;
    }

    QString program_;
    int version_;
};

/// Plays both animations through, and then breaks each off for the other.
QString compareAnimations(const GodotGame& game, const Sprite& hero, ArtLibrary& library,
                          Dice& dice) {
    Json steps = Json::array();
    std::vector<Scene> expected;
    for (const auto& [name, frames] : {std::pair("a", 4), {"b", 4}, {"a", 2}, {"b", 3}, {"a", 1}}) {
        const Animation& animation =
            *std::ranges::find(hero.loaded.art->animations, name, &Animation::name);
        for (int frame = 0; frame < frames; ++frame) {
            steps.push_back(frame == 0 ? Json{{"play", name}, {"advance", 2e-5}}
                                       : Json{{"advance", 0.1}});
            expected.push_back(
                {.settings = {.test = PairTest::Hitboxes},
                 .sprites = {copyWithFrame(hero, library, animation.frames.at(frame))}});
        }
    }
    return game.compare("hero.tscn", steps, expected, 32, dice);
}

Sprite loadHero(const QString& path, ArtLibrary& library) {
    Sprite hero{.id = "hero", .art = FileArt{{path}}};
    hero.setLoaded(library.load(hero));
    if (hero.loaded.failure)
        throw InputError(*hero.loaded.failure);
    hero.pose.origin = hero.loaded.art->frames[hero.loaded.frame].pivot.value();
    return hero;
}

/// Moves, reshapes, removes or adds a shape: on one frame that is played, or on all.
void editAtRandom(HitboxSheet& sheet, const Art& art, Dice& dice) {
    const Animation& animation = art.animations[dice.between(0, 1)];
    Hitboxes& shapes = sheet.frames[animation.frames[dice.between(0, 3)]].shapes;
    const int kind = dice.between(0, 4);
    if (shapes.empty() || kind == 0) {
        shapes.push_back({.shape = randomShape(dice, 14),
                          .name = "Spark",
                          .role = HitboxRole::Hit,
                          .layers = CollisionLayers{8, 1}});
        return;
    }
    const auto chosen = shapes.begin() + dice.between(0, static_cast<int>(shapes.size()) - 1);
    const Vec2 move = toVec({dice.between(3, 6), dice.between(-6, 6)});
    const QString name = chosen->name;
    if (kind == 1)
        chosen->shape = chosen->shape.moved(move);
    else if (kind == 2)
        chosen->shape = randomShape(dice, 14);
    else if (kind == 3)
        shapes.erase(chosen);
    for (HitboxFrame& frame : sheet.frames)
        for (Hitbox& hitbox : frame.shapes)
            if (kind == 4 && hitbox.name == name)
                hitbox.shape = hitbox.shape.moved(move);
}

} // namespace

/// Godot 3 is always asked, and Godot 4 where HITSCOPE_GODOT4 names its program.
class RunningGodotTest : public QObject {
    Q_OBJECT

    static unsigned countSeeds() {
        const int asked = qEnvironmentVariableIntValue("HITSCOPE_GODOT_SEEDS");
        return asked > 0 ? asked : 10;
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<int>("version");
        if (QStandardPaths::findExecutable("godot3-server").isEmpty())
            QSKIP("godot3-server is not installed");
        QTest::newRow("godot3") << "godot3-server" << 3;
        if (!qEnvironmentVariableIsEmpty("HITSCOPE_GODOT4"))
            QTest::newRow("godot4") << qEnvironmentVariable("HITSCOPE_GODOT4") << 4;
    }

    void theGamesAnimationsPlayAsReadAndAsExported() {
        QFETCH_GLOBAL(const QString, program);
        QFETCH_GLOBAL(const int, version);
        for (unsigned seed = 0; seed < countSeeds(); ++seed) {
            Dice dice(seed);
            const GodotGame game(program, version);
            const QString path =
                writeGodotFile(game.box, "hero.tscn", makeRandomCharacter(dice, version));
            for (int round = 0; round < 2; ++round) {
                const QString context = QString("seed %1, round %2: ").arg(seed).arg(round);
                ArtLibrary library;
                Sprite hero = loadHero(path, library);
                QString objection =
                    round == 0 ? compareAnimations(game, hero, library, dice) : QString();
                QVERIFY2(objection.isEmpty(), qPrintable(context + "as read, " + objection));

                HitboxSheet sheet = *hero.sheet();
                for (int count = dice.between(1, 4); count > 0; --count)
                    editAtRandom(sheet, *hero.loaded.art, dice);
                exportIntoGodotFile(sheet, version);
                hero.hitboxes = std::make_shared<HitboxSheet>(
                    HitboxSheet{.frames = sheet.frames, .neverUsesBox = true});
                objection = compareAnimations(game, hero, library, dice);
                QVERIFY2(objection.isEmpty(), qPrintable(context + "as exported, " + objection));
                QCOMPARE(readFile(path).count("type=\"AnimationPlayer\""), 1);
            }
        }
    }

    void tilesLieAsReadAndAsExported() {
        QFETCH_GLOBAL(const QString, program);
        QFETCH_GLOBAL(const int, version);
        for (unsigned seed = 0; seed < countSeeds(); ++seed) {
            Dice dice(seed);
            const GodotGame game(program, version);
            const QString path =
                writeGodotFile(game.box, "level.tscn", makeRandomTileLevel(dice, version));
            const Json once = Json::array({Json::object()});
            Scene scene = importGodotLevel(path);
            QString objection = game.compare("level.tscn", once, {scene}, 70, dice);
            QVERIFY2(objection.isEmpty(),
                     qPrintable(QString("seed %1, as read, ").arg(seed) + objection));

            ArtLibrary library;
            Sprite tiles{
                .id = "tiles", .art = FileArt{.file = {path}, .node = "."}, .collides = false};
            tiles.setLoaded(library.load(tiles));
            HitboxSheet sheet{.frames = tiles.sheet()->frames};
            sheet.frames[0].shapes[0].shape = HitShape({{1, 1}, {15, 2}, {8, 6}, {3, 14}});
            sheet.frames[1].shapes.push_back({.shape = {HitShapeKind::Rect, {0, 12, 16, 4}},
                                              .layers = sheet.frames[1].shapes[0].layers});
            tiles.hitboxes = std::make_shared<HitboxSheet>(sheet);
            scene.sprites.push_back(tiles);
            scene.sprites.edit(0).pose.position = {3, -7};
            exportIntoGodotLevel(scene);
            const Scene exported = importGodotLevel(path);
            QCOMPARE(exported.sprites[0].pose.position, (Vec2{3, -7}));
            tiles.setLoaded(ArtLibrary().load(tiles));
            QVERIFY2(copyState(tiles) == CopyState::Same,
                     qPrintable(describeSheetShapes(*tiles.loaded.engineShapes).join('\n')));
            objection = game.compare("level.tscn", once, {exported}, 70, dice);
            QVERIFY2(objection.isEmpty(),
                     qPrintable(QString("seed %1, as exported, ").arg(seed) + objection));
        }
    }

    void shapesInsideAnInstanceSurviveTheNextSave() {
        QFETCH_GLOBAL(const QString, program);
        QFETCH_GLOBAL(const int, version);
        const GodotGame game(program, version);
        const QString header = QString("[gd_scene format=%1]\n\n").arg(version - 1);
        writeGodotFile(
            game.box, "parts.tscn",
            header +
                "[sub_resource type='CircleShape2D' id=1]\n\n[node name='Parts' type='Node2D']\n\n"
                "[node name='Hurtbox' type='Area2D' parent='.']\n\n"
                "[node name='S' type='CollisionShape2D' parent='Hurtbox']\nshape = "
                "SubResource(1)\n");
        const QString path = writeGodotFile(
            game.box, "hero.tscn",
            header + "[ext_resource path='res://art.png' type='Texture' id=1]\n[ext_resource "
                     "path='res://parts.tscn' type='PackedScene' id=2]\n\n"
                     "[node name='Hero' type='Node2D']\n\n[node name='Sprite' type='Sprite' "
                     "parent='.']\ntexture = ExtResource(1)\n\n"
                     "[node name='Parts' parent='.' instance=ExtResource(2)]\n");
        ArtLibrary library;
        Sprite hero = loadHero(path, library);
        HitboxSheet sheet = *hero.sheet();
        Hitboxes& shapes = sheet.frames[0].shapes;
        shapes.push_back(shapes[0]);
        shapes[0].shape = {HitShapeKind::Circle, {40, 8, 6}};
        shapes[1].shape = {HitShapeKind::Rect, {10, 0, 9, 9}};
        shapes[1].name = "Tail";
        VERIFY_CONTAINS(exportIntoGodotFile(sheet, version), "+[editable path=\"Parts\"]");
        hero.hitboxes = std::make_shared<HitboxSheet>(HitboxSheet{.frames = sheet.frames});
        Dice dice(1);
        QCOMPARE(game.compare("hero.tscn", Json::array({Json::object()}),
                              {{.settings = {.test = PairTest::Hitboxes}, .sprites = {hero}}}, 24,
                              dice),
                 "");
    }
};

HITSCOPE_SUITE(RunningGodotTest)
#include "running_godot_test.moc"
