#include <support/sandbox.h>
#include <support/suite.h>

#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class StudyCommandsTest : public QObject {
    Q_OBJECT

    Sandbox sandbox_;
    QString pair_ = write("pair.hitscope",
                          "{'hitscope': 1, 'sprites': ["
                          "{'id': 'a', 'rows': ['.#']}, {'id': 'b', 'rows': ['##'], 'x': -0.75}]}");
    QString room_ =
        write("room.hitscope", "{'hitscope': 1, 'sprites': ["
                               "{'id': 'wall', 'rows': ['#####.#####'], 'y': 3, 'blocksSight': "
                               "true}], 'pieces': [{'id': 'guard', 'x': 1}]}");

    /// Single quotes stand for double ones.
    QString write(const QString& name, QByteArray text) const {
        return sandbox_.write(name, text.replace('\'', '"'));
    }
    static QByteArray json(const QStringList& words) {
        return runCli(words + QStringList{"--format", "json"}).out;
    }

private slots:
    void missmap() {
        const QByteArray out =
            json({"missmap", pair_, "a", "b", "--stride", "40", "--tolerance", "1"});
        QCOMPARE(jsonAt(out, "touching"), "2");
        QCOMPARE(jsonAt(out, "strides/0/missed"), "0");
        QCOMPARE(jsonAt(out, "strides/15/stride"), "16");
        QCOMPARE(jsonAt(out, "strides/15/missed"), "1");
        QCOMPARE(jsonAt(out, "strides/15/largestMissed"), "1");
        QCOMPARE(jsonAt(out, "strides/16"), "");
        QCOMPARE(jsonAt(out, "sceneStride/stride"), "40");
        QCOMPARE(jsonAt(out, "recommended"), "2");
        VERIFY_CONTAINS(runCli({"missmap", pair_, "a", "b"}).out, "1 px, after moving b by (1, 0)");
    }

    void missmapOverFrames() {
        QImage sheet(6, 1, QImage::Format_ARGB32);
        sheet.fill(0);
        for (const int x : {0, 4, 5})
            sheet.setPixel(x, 0, 0xffffffff);
        sandbox_.write("sheet.png", sheet);
        write("atlas.json", "{'meta': {'image': 'sheet.png'}, 'frames': {"
                            "'stand': {'frame': {'x': 0, 'y': 0, 'w': 3, 'h': 1}},"
                            "'kick': {'frame': {'x': 3, 'y': 0, 'w': 3, 'h': 1}}}}");
        const QString scene = write(
            "frames.hitscope",
            "{'hitscope': 1, 'sprites': ["
            "{'id': 'a', 'image': 'atlas.json', 'frame': 'stand'}, {'id': 'b', 'rows': ['###']}]}");
        QCOMPARE(jsonAt(json({"missmap", scene, "a", "b"}), "sceneStride/missed"), "0");
        const QByteArray out = json({"missmap", scene, "a", "b", "--frames"});
        QCOMPARE(jsonAt(out, "touching"), "7");
        QCOMPARE(jsonAt(out, "sceneStride/largestMissed"), "2");
        QCOMPARE(jsonAt(out, "sceneStride/worst/frameA"), "\"kick\"");
    }

    void visibility() {
        const QByteArray out = json({"visibility", room_, "guard", "--area", "0,2,3,4"});
        QCOMPARE(jsonAt(out, "visible"), "3");
        QCOMPARE(jsonAt(out, "leaked"), "6");
        QCOMPARE(jsonAt(out, "largestSafeStep"), "3");
        QCOMPARE(jsonAt(json({"visibility", room_, "guard", "--range", "1", "--cone", "180"}),
                        "visible"),
                 "4");
    }

    void gaps() {
        const QByteArray out = json({"gaps", room_});
        QCOMPARE(jsonAt(out, "gaps/0/at").replace(' ', ""), "[5,3]");
        QCOMPARE(jsonAt(out, "gaps/0/width"), "1");
        QCOMPARE(jsonAt(out, "gaps/0/witness").replace(' ', ""), "[[5,-8],[5,14]]");
        QCOMPARE(jsonAt(out, "gaps/1"), "");
        QCOMPARE(runCli({"gaps", room_}).status, 0);
        QCOMPARE(runCli({"gaps", room_, "--fail-on", "gaps"}).status, 1);
    }

    void engines() {
        const QByteArray out = json({"engines", pair_, "a", "b"});
        QCOMPARE(jsonAt(out, "engines/0/verdict"), "\"clear\"");
        QCOMPARE(jsonAt(out, "engines/1/verdict"), "\"missed\"");
        QCOMPARE(jsonAt(out, "engines/3/approximate") + jsonAt(out, "engines/5/approximate"),
                 "falsetrue");
        QCOMPARE(jsonAt(out, "disputed"), "1");
        VERIFY_CONTAINS(runCli({"engines", pair_, "a", "b"}).out,
                        "touch in pygame, Flash and HaxeFlixel, but not in");
    }

    void everyStudyMakesAPicture() {
        for (const QStringList& words : {QStringList{"missmap", pair_, "a", "b"},
                                         QStringList{"gaps", room_},
                                         QStringList{"engines", pair_, "a", "b"},
                                         {"visibility", room_, "guard"}}) {
            const QString path = sandbox_.path(words[0] + ".png");
            QCOMPARE(runCli(words + QStringList{"-o", path}).status, 0);
            const QImage picture = QImage(path).convertToFormat(QImage::Format_RGB32);
            const auto* pixels = reinterpret_cast<const QRgb*>(picture.constBits());
            const auto isPink = [](QRgb colour) {
                return qRed(colour) > qGreen(colour) + 60 && qBlue(colour) > 130;
            };
            QVERIFY2(std::any_of(pixels, pixels + picture.width() * picture.height(), isPink),
                     qPrintable(words[0]));
        }
    }

    void saysWhatToAdd() {
        VERIFY_CONTAINS(runCli({"gaps", pair_}).out, "Add a wall");
        VERIFY_CONTAINS(runCli({"gaps", pair_, "--format", "json"}).err, "Add a wall");
        VERIFY_CONTAINS(runCli({"visibility", pair_, "a"}).out, "Add a wall");
    }

    void refusesWithTheCause() {
        const std::vector<std::pair<QStringList, QString>> cases{
            {{"visibility", room_, "guard", "--area", "0,0,100000,100000"}, "limit of 268,435,456"},
            {{"visibility", room_, "guard", "--area", "0,0,0,5"}, "at least 1"},
            {{"visibility", room_, "guard", "--cone", "0"}, "above 0"},
            {{"visibility", room_, "gaurd"}, "did you mean \"guard\""},
            {{"gaps", room_, "--max-width", "65"}, "1 to 64"},
            {{"missmap", room_, "wall", "guard"}, "is a piece"},
            {{"missmap", pair_, "a", "a"}, "two different sprites"},
            {{"missmap", pair_, "a", "b", "--animation", "run"}, "animation called \"run\""}};
        for (const auto& [words, cause] : cases) {
            const ProgramRun run = runCli(words);
            QCOMPARE(run.status, 2);
            VERIFY_CONTAINS(run.err, cause);
        }
    }
};

HITSCOPE_SUITE(StudyCommandsTest)
#include "studies_test.moc"
