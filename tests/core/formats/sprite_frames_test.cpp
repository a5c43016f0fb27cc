#include <core/studies/traces.h>
#include <support/fixtures.h>
#include <support/suite.h>

#include <hitscope/formats/sprite_frames.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class SpriteFramesTest : public QObject {
    Q_OBJECT

    /// Three frames of 4×1 with one solid pixel each. The first two have it at their pivot, and the
    /// last has no pivot.
    static Scene stepping(const Sandbox& sandbox, ArtLibrary& library, Vec2 origin) {
        sandbox.write("page.png", alphaRow({0, 255, 0, 0, 0, 0, 0, 255, 255, 0, 0, 0}));
        const QString atlas =
            sandbox.write("steps.xml", QByteArray(R"(<TextureAtlas imagePath="page.png">
            <SubTexture name="left" x="0" y="0" width="4" height="1" pivotX="1" pivotY="0"/>
            <SubTexture name="right" x="4" y="0" width="4" height="1" pivotX="3" pivotY="0"/>
            <SubTexture name="plain" x="8" y="0" width="4" height="1"/></TextureAtlas>)"));
        Sprite foot{
            .id = "foot", .art = FileArt{{atlas}}, .pose = {.position = {10, 0}, .origin = origin}};
        foot.loaded = library.load(foot);
        return {.settings = {.stride = 1},
                .sprites = {foot, makeTestSprite("nail", QStringList{"#"}, {10, 0})}};
    }

    static QList<int> listLeftEdges(const SpriteFrames& frames) {
        QList<int> lefts;
        for (const Raster& raster : frames.rasters)
            lefts << raster.box().x;
        return lefts;
    }

private slots:
    void anOriginOnThePivotFollowsIt() {
        const Sandbox sandbox;
        ArtLibrary library;
        const PreparedScene pivoted(stepping(sandbox, library, {1, 0}));
        QCOMPARE(listLeftEdges(animatedFrames(pivoted, 0, library)), QList<int>({9, 7, 9}));
        const PreparedScene other(stepping(sandbox, library, {2, 0}));
        QCOMPARE(listLeftEdges(animatedFrames(other, 0, library)), QList<int>({8, 8, 8}));
    }

    void aReplayFollowsThePivotToo() {
        const Sandbox sandbox;
        ArtLibrary library;
        const Replay replay =
            runReplay("tick,id,x,y,frame\n0,foot,10,0,0\n1,foot,10,0,right\n2,foot,10,0,\n"
                      "3,foot,10,0,plain\n",
                      stepping(sandbox, library, {1, 0}));
        QCOMPARE(describeEvents(replay),
                 QStringList({"foot and nail touch on ticks 0 to 2, at first by 1 px from (10, 0).",
                              "foot and nail no longer touch on tick 3."}));
        QCOMPARE(replay.sceneAt(1).sprites[0].pose.origin, Vec2({3, 0}));
    }
};

HITSCOPE_SUITE(SpriteFramesTest)
#include "sprite_frames_test.moc"
