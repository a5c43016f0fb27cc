#include "exports.h"

#include <support/fixtures.h>
#include <support/suite.h>

#include <hitscope/io/files.h>

#include <QStandardPaths>
#include <QTest>

#ifdef HITSCOPE_HAS_BOX2D
#include <box2d/box2d.h>
#endif

using namespace hitscope;
using namespace hitscope::test;

/// Exports, as the engines themselves read them.
class RealEnginesTest : public QObject {
    Q_OBJECT

    /// Empty when Godot finds at each point the roles that the frames have there.
    static QString godotsObjection(const Sandbox& box, const std::vector<HitboxFrame>& frames,
                                   Dice& dice) {
        std::vector<Vec2> points;
        QStringList texts;
        while (points.size() < 1500) {
            points.push_back(randomSpot(dice));
            texts << QString("[%1, %2]").arg(points.back().x).arg(points.back().y);
        }
        box.write("points.json", '[' + texts.join(',').toUtf8() + ']');
        box.write("check.gd",
                  readFile(HITSCOPE_SOURCE_DIR "/tests/core/engine_files/point_queries.gd"));
        const ProgramRun run =
            runProgram("env", {"HOME=" + box.path(), "timeout", "60", "godot3-server", "--path",
                               box.path(), "-s", "check.gd"});
        int inside = 0;
        for (int frame = 0; frame < std::ssize(frames); ++frame) {
            const QString answers = QString(run.out)
                                        .section(QString("frame %1 of 25x31: ").arg(frame), 1)
                                        .section('\n', 0, 0);
            if (answers.size() != std::ssize(points))
                return run.out + run.err;
            for (int index = 0; index < answers.size(); ++index)
                for (int role = 0; role < 3; ++role) {
                    const double distance = distanceFrom(
                        frames[frame].shapes, points[index], [&](const Hitbox& hitbox) {
                            return static_cast<int>(hitbox.role) == role;
                        });
                    inside += distance < 0 ? 1 : 0;
                    if (std::abs(distance) > 0.1 &&
                        (distance < 0) != ((answers[index].digitValue() >> role & 1) != 0))
                        return QString("frame %1, role %2, at %3")
                            .arg(frame)
                            .arg(role)
                            .arg(texts[index]);
                }
        }
        return inside > 0 ? QString() : "no point was inside";
    }

private slots:
    void godotAnswersPointQueries() {
        if (QStandardPaths::findExecutable("godot3-server").isEmpty())
            QSKIP("godot3-server is not installed");
        for (unsigned seed = 0; seed < 6; ++seed) {
            Dice dice(seed);
            const Sandbox box;
            box.write("project.godot", QByteArray("config_version=4\n"));
            const QString path = box.write("scenes/hero.tscn", QByteArray());
            HitboxSheet sheet = randomSheet(dice, box);
            ShapeExport request{sheet, shapeWriter("godot3"), path,
                                seed % 3 == 0 ? QString() : "run_1"};
            // A scene of the user's, whose sprite is centred, turned and scaled.
            if (seed % 3 == 2)
                request.original = box.write(
                    "scenes/own.tscn",
                    QByteArray(
                        "[gd_scene load_steps=2 format=2]\n[ext_resource path='res://page.png' "
                        "type='Texture' id=1]\n"
                        "[sub_resource type='AtlasTexture' id=1]\natlas = ExtResource( 1 )\nregion "
                        "= Rect2( 0, 0, 20, "
                        "20 )\nmargin = Rect2( 0, 0, 5, 11 )\n"
                        "[node name='Own' type='KinematicBody2D']\n[node name='Sprite' "
                        "type='Sprite' "
                        "parent='.']\nposition = Vector2( 3, 4 )\n"
                        "rotation = 0.5\nscale = Vector2( 2, 1.5 )\ntexture = SubResource( 1 )\n")
                        .replace('\'', '"'));
            exportTo(request);
            QCOMPARE(godotsObjection(
                         box, request.frame.isEmpty() ? sheet.frames : std::vector{sheet.frames[1]},
                         dice),
                     "");
        }
    }

    void tiledReadsTheTileset() {
        if (QStandardPaths::findExecutable("tiled").isEmpty())
            QSKIP("tiled is not installed");
        for (unsigned seed = 0; seed < 4; ++seed) {
            Dice dice(seed);
            const Sandbox box;
            copyFixtures("tilesets", box);
            ShapeExport request{randomSheet(dice, box), shapeWriter("tiled"),
                                box.path(seed == 1 ? "ours.tsj" : "ours.tsx")};
            if (seed == 2) {
                request.original = box.path("shaped.tsx");
                request.sheet = {.image = {request.original},
                                 .frames = {{"0", request.sheet.frames[0].shapes},
                                            {"1", request.sheet.frames[1].shapes}}};
            }
            exportTo(request);
            const ProgramRun run =
                runProgram("env", {"HOME=" + box.path(), "tiled", "--export-tileset", "json",
                                   request.path, box.path("theirs.json")});
            QVERIFY2(run.status == 0, qPrintable(run.err));
            QCOMPARE(sheetIn(box.path("theirs.json")).frames.size(), request.sheet.frames.size());
            QCOMPARE(describeSheetShapes(sheetIn(box.path("theirs.json"))),
                     describeSheetShapes(sheetIn(request.path)));
            QCOMPARE(listFrames(readArt(box.path("theirs.json"))).first(2),
                     listFrames(readArt(request.path)).first(2));
        }
    }

    void box2dBuildsTheParts() {
#ifdef HITSCOPE_HAS_BOX2D
        constexpr float metres = 1 / 32.0F;
        const auto inMetres = [](Vec2 point) {
            return b2Vec2(static_cast<float>(point.x) * metres,
                          static_cast<float>(point.y) * metres);
        };
        for (unsigned seed = 0; seed < 40; ++seed) {
            Dice dice(seed);
            const Sandbox box;
            const HitboxSheet sheet = randomSheet(dice, box);
            exportTo({sheet, shapeWriter("convex"), box.path("parts.hitboxes"), "run_0"});
            b2World world({0, 0});
            const b2BodyDef definition;
            b2Body* body = world.CreateBody(&definition);
            const HitboxSheet parts = sheetIn(box.path("parts.hitboxes"));
            for (const Hitbox& part : parts.frames[0].shapes) {
                if (part.shape.kind() == HitShapeKind::Circle) {
                    b2CircleShape circle;
                    circle.m_p = inMetres(part.shape.point(0));
                    circle.m_radius = static_cast<float>(part.shape.numbers().back()) * metres;
                    body->CreateFixture(&circle, 1);
                    continue;
                }
                std::vector<b2Vec2> corners;
                std::ranges::transform(part.shape.ring(0), std::back_inserter(corners), inMetres);
                QVERIFY(corners.size() <= b2_maxPolygonVertices);
                b2PolygonShape polygon;
                polygon.Set(corners.data(), static_cast<int>(corners.size()));
                QVERIFY(polygon.Validate());
                QVERIFY(std::cmp_equal(polygon.m_count, corners.size()));
                body->CreateFixture(&polygon, 1);
            }
            for (int probe = 0; probe < 300; ++probe) {
                const Vec2 point = randomSpot(dice);
                bool isInside = false;
                for (const b2Fixture* fixture = body->GetFixtureList(); fixture != nullptr;
                     fixture = fixture->GetNext())
                    isInside = isInside || fixture->TestPoint(inMetres(point));
                const double distance =
                    distanceFrom(sheet.frames[0].shapes, point, [](const Hitbox&) { return true; });
                QVERIFY2(std::abs(distance) < 0.1 || (distance < 0) == isInside,
                         qPrintable(QString::number(seed)));
            }
        }
#else
        QSKIP("Box2D 2.4 is not installed");
#endif
    }
};

HITSCOPE_SUITE(RealEnginesTest)
#include "real_engines_test.moc"
