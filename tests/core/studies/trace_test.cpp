#include "support/suite.h"
#include "traces.h"

#include <hitscope/formats/trace/trace_parser.h>

#include <QStringEncoder>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

namespace {

constexpr const char* cleanTrace = "tick,id,x,y,scaleX,hit\n"
                                   "0,bullet#é,10.5,0,1,\n"
                                   "1,bullet#é,23.5,0,20,wall|big crate\n"
                                   "2,bullet#é,70,-0.25,1,wall\n";

QByteArray inEncoding(QStringConverter::Encoding encoding, bool marked) {
    return QStringEncoder(encoding, marked ? QStringConverter::Flag::WriteBom
                                           : QStringConverter::Flag::Default)(QString(cleanTrace));
}

QByteArray cleanWith(const QByteArray& before, const QByteArray& after) {
    return QByteArray(cleanTrace).replace(before, after);
}

QString joinNotes(const Replay& replay) {
    QStringList notes;
    for (const Problem& warning : replay.warnings())
        notes << warning.place + ": " + warning.cause;
    return notes.join('\n');
}

} // namespace

class TraceTest : public QObject {
    Q_OBJECT

private slots:
    void readsWhatPeopleSave_data() {
        QTest::addColumn<QByteArray>("text");
        const auto add = [](const char* name, const QByteArray& text) {
            QTest::newRow(name) << text;
        };
        add("semicolons", cleanWith(",", ";").replace('.', ','));
        add("tabs", cleanWith(",", "\t"));
        add("tabs and decimal commas", cleanWith(",", "\t").replace('.', ','));
        add("crlf", cleanWith("\n", "\r\n"));
        add("cr", cleanWith("\n", "\r"));
        add("blank rows", cleanWith("\n", "\n\n,,,,,\n  \n"));
        add("spaces", cleanWith(",", " , "));
        add("title", "sep=,\nRun 3, \"final\" x\n\n" + QByteArray(cleanTrace));
        add("header twice", cleanWith("2,bullet", "tick,id,x,y,scaleX,hit\n2,bullet"));
        add("mark", "\xef\xbb\xbf" + QByteArray(cleanTrace));
        add("utf-16", inEncoding(QStringConverter::Utf16LE, true));
        add("utf-16 big-endian, unmarked", inEncoding(QStringConverter::Utf16BE, false));
        add("latin-1", QString(cleanTrace).toLatin1());
        add("short rows", cleanWith(",\n", "\n"));
        add("spelled numbers",
            cleanWith("-0.25", "−2.5e-1").replace("70", "+70").replace("\n2,", "\n2.0,"));
        add("a printed list",
            cleanWith("wall|big crate", "\"['wall', 'big crate']\"").replace(",\n", ",[]\n"));
        add("order, case, extras and quotes", "Note,HIT,Y (px),X,Scale_X,ID,Tick\n"
                                              "\"a \"\"b\"\",\nc\",,0,\"10,5\",1,\"bullet#é\",0\n"
                                              ",\"wall, big crate\",0,\"23,5\",20,bullet#é,1\n"
                                              "z,wall,\"-0,25\",70,1,bullet#é,2\n");
        add("json lines", "Hello from the game\n"
                          "{\"tick\": 0, \"id\": \"bullet#\\u00e9\", \"x\": 10.5, \"y\": 0, "
                          "\"hit\": [], \"z\": {\"a\": [\"}\"]}}\n\n"
                          "{\"ID\":\"bullet#é\",\"tick\":1,\"x\":23.5,\"y\":0,\"scaleX\":20,"
                          "\"hit\":[\"wall\",\"big crate\"]}\r\n"
                          "{\"tick\":2,\"id\":\"bullet#é\",\"x\":\"70\",\"y\":-0.25,\"rotation\":"
                          "null,\"hit\":\"wall\", }");
    }

    void readsWhatPeopleSave() {
        QFETCH(const QByteArray, text);
        const Replay replay = runReplay(text);
        QCOMPARE(describeEvents(replay),
                 (QStringList{
                     "bullet#é and wall touch on tick 1, by 3 px from (24, 0).",
                     "bullet#é and big crate touch on tick 1, by 2 px from (60, 0).",
                     "bullet#é and wall no longer touch on tick 2.",
                     "bullet#é and big crate no longer touch on tick 2.",
                     "The game says that bullet#é hit wall on tick 2, but they do not touch."}));
        QCOMPARE(replay.trace().rows[0].position, (Vec2{10.5, 0}));
        QCOMPARE(replay.trace().rows[2].position, (Vec2{70, -0.25}));
        const QString extra = text.startsWith("Note,")  ? "line 1: the column \"Note\" is not used"
                              : text.contains("\"z\":") ? "line 2: the column \"z\" is not used"
                                                        : "";
        QCOMPARE(joinNotes(replay), extra);
    }

    void notesEachColumnThatIsNotUsed() {
        QCOMPARE(joinNotes(runReplay(
                     "Run 3\n,tick,id,x,y,rot,vx,fram,V Flip,hit,hits\n0,0,wall,1,2,90,1,0,1,,\n")),
                 "line 2: the column \"rot\" is not used; did you mean \"rotation\"?\n"
                 "line 2: the column \"vx\" is not used\n"
                 "line 2: the column \"fram\" is not used; did you mean \"frame\"?\n"
                 "line 2: the column \"V Flip\" is not used; did you mean \"flipY\"?\n"
                 "line 2: the column \"hits\" is not used");
        QCOMPARE(joinNotes(runReplay(R"({"tick":0,"id":"wall","x":1,"y":2}
                                     {"tick":1,"id":"wall","x":1,"y":2,"angle":90}
                                     {"angle":90,"tick":2,"id":"wall","x":1,"y":2})")),
                 "line 2: the column \"angle\" is not used; did you mean \"rotation\"?");
        QByteArray wide = "tick,id,x,y";
        for (int column = 0; column < 500; ++column)
            wide += ",c" + QByteArray::number(column);
        const Problems notes = runReplay(wide + "\n0,wall,1,2\n").warnings();
        QCOMPARE(notes.size(), 21U);
        QCOMPARE(notes.back().cause, "more columns than these are not used");
    }

    void flipsMirrorInPlace() {
        const Scene scene{.settings = {.stride = 1},
                          .sprites = {makeTestSprite("hook", {"#..", "..."}),
                                      makeTestSprite("slab", {"#####", "#####", "#####"}, {9, 0})}};
        for (const auto& [flips, pixel] :
             {std::pair("0,", "(10, 0)"), std::pair("1,False", "(12, 0)"),
              std::pair("no,TRUE", "(10, 1)"), std::pair("true,1.0", "(12, 1)")})
            VERIFY_CONTAINS(
                describeEvents(
                    runReplay(QByteArray("tick,id,x,y,flipX,flip_y\n0,hook,10,0,") + flips + '\n',
                              scene))
                    .at(0),
                pixel);

        const Replay turned =
            runReplay("tick,id,x,y,rotation,scaleX,flipX,flipY\n0,hook,50,7,30,-2,"
                      "0,0\n1,hook,50,7,30,-2,1,1\n",
                      scene);
        QCOMPARE(PreparedScene(turned.sceneAt(1)).rasters()[0].box(),
                 PreparedScene(turned.sceneAt(0)).rasters()[0].box());
        QCOMPARE(turned.sceneAt(0).sprites[0].velocity, Vec2());
        QCOMPARE(turned.sceneAt(1).sprites[0].pose.scale, (Vec2{2, -1}));
    }

    void matchesIdsInAnyNormalForm() {
        const QString text = "tick,id,x,y,hit\n0,épée#é,24,0,Tür\n";
        for (const auto inScene : {QString::NormalizationForm_C, QString::NormalizationForm_D})
            for (const auto inTrace :
                 {QString::NormalizationForm_C, QString::NormalizationForm_D}) {
                Scene scene = rangeScene();
                scene.sprites.edit(0).id = QString("épée").normalized(inScene);
                scene.sprites.edit(1).id = QString("Tür").normalized(inScene);
                const QByteArray trace = text.normalized(inTrace).toUtf8() + "1,épée#é,24,0,Tür\n";
                QCOMPARE(describeEvents(runReplay(trace, scene))
                             .join('\n')
                             .normalized(QString::NormalizationForm_C),
                         "épée#é and Tür touch on ticks 0 to 1, at first by 2 px from (24, 0).");
            }
    }

    void readsThousandsWhereTheyAreUnambiguous() {
        for (const QByteArray row : {"1,200.5;-1,234,567", "1.200,5;-1.234.567",
                                     "1\u00a0200,5;-1 234 567", "1'200.5;-1'234'567"})
            QCOMPARE(runReplay("tick;id;x;y\n0;wall;" + row + '\n').trace().rows[0].position,
                     (Vec2{1200.5, -1234567}));
        VERIFY_CONTAINS(catchRefusal([] { runReplay("tick;id;x;y\n0;wall;1,200.5;1,200\n"); }),
                        "ambiguous");
        VERIFY_CONTAINS(catchRefusal([] { runReplay("tick;id;x;y\n0;wall;1,20.5;1\n"); }),
                        "not a number");
    }

    void namesTheLineAndCause_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        const auto add = [](const QByteArray& text, const char* message) {
            QTest::newRow(message) << text << message;
        };
        const QByteArray head = "tick,id,x,y\r\n0,wall,1.5,2\r\n";
        add("0,wall,1,2\n", "line 1: this is not a trace");
        add("Run\ntick,id,x\n0,wall,1\n", "line 2: the header has no column y");
        add("tick,id,x,y,X\n", "line 1: the header has two columns for x");
        add(head + "1,wall,left,2\n", "line 3: x is \"left\", which is not a number");
        add(head + "1,wall,1,nan\n", "line 3: y is \"nan\", which is not a number");
        add(head + "1,wall,1e9,2\n", "line 3: x is 1e9, which is past the limit");
        add(head + "1.5,wall,1,2\n", "line 3: tick is 1.5, which is not a whole number");
        add(head + "-1,wall,1,2\n", "line 3: tick -1 comes after tick 0");
        add(head + "0,wall,1,2\n", "line 3: \"wall\" is already on tick 0, in line 2");
        add(head + "1,wal,1,2\n",
            "line 3: the id \"wal\" names no sprite or piece of the scene; did you mean \"wall\"");
        add(head + "1,guard#2,1,2\n", "line 3: the id \"guard#2\" would be an instance of a piece");
        add(head + "1,wall,1,5,2,5\n", "line 3: it has 6 cells and the header has 4");
        add(head + "1,wall,1\n2,wall,1,2\n",
            "line 3: it has 3 cells and the header has 4, so it lacks y");
        add(head + "1,,1,2\n", "line 3: it has no id");
        add(head + "1,wall,\"1,234\",2\n", "line 3: x is \"1,234\", which is ambiguous");
        add(head + "1,\"wall,1,2\n2,wall,1,2\n", "line 3: a quote in it never closes");
        add("tick;id;x;y\n0;wall;1,5;1.234\n", "line 2: y is \"1.234\", which is ambiguous");
        add(head + "1,bullet#\u00e9,1,2\n1,bullet#e\u0301,1,2\n",
            "line 4: \"bullet#é\" is already on this tick, in line 3");
        add("tick,id,x,y,flipX\n0,wall,1,2,-1\n",
            "line 2: flipX is \"-1\", which is not 1, 0, true or false");
        add("tick,id,x,y,scaleY\n0,wall,1,2,0\n", "line 2: a scale must not be 0");
        add("tick,id,x,y,scaleY\n0,wall,1,2,1e6\n", "line 2: \"wall\" cannot be placed");
        add("tick,id,x,y,frame\n0,wall,1,2,3\n", "line 2: the art of \"wall\" has no frames");
        add("tick,id,x,y,hit\n0,wall,1,2,ghost\n", "line 2: the hit \"ghost\" names no sprite");
        add("{\"tick\":0,\"id\":\"wall\",\"x\":1}\n", "line 1: it has no y");
        add("{\"tick\":0,\"id\":\"wall\",\"x\":1,\"y\":2,\"X\":3}\n",
            "line 1: it gives \"X\" twice");
        add("\n{\"tick\":0,\"id\":\"wall\",\"x\":1,\n",
            "line 2: each line must be one whole JSON object");
        add("[\n{}]\n", "line 1: this starts a JSON list");
        add(head + QByteArray(3 << 20, '7'), "line 3: it is longer than the limit");
    }

    void namesTheLineAndCause() {
        QFETCH(const QByteArray, text);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(catchRefusal([&] { runReplay(text); }), "run.csv: " + message);
    }

    void aHalfWrittenLastLineIsAWarning() {
        const QByteArray csv = "tick,x,y,id,hit\n0,1,2,wall,\n";
        const QByteArray json = "{\"tick\":0,\"id\":\"wall\",\"x\":1,\"y\":2}\n";
        for (const QByteArray& text :
             QByteArrayList{csv + "1,1", csv + "1,1,2,wall", csv + "1,1,2,wall,bul",
                            csv + "1,1,2,\"wa", json + json.chopped(2), json + "{\"ti"}) {
            const Replay replay = runReplay(text);
            QCOMPARE(replay.trace().rows.size(), 1);
            VERIFY_CONTAINS(replay.warnings().at(0).text(),
                            "the last line is half written and is left out");
        }
        const Replay unended = runReplay(csv + "1,1,2,wall,");
        QCOMPARE(unended.lastTick(), 1);
        VERIFY_CONTAINS(unended.warnings().at(0).text(), "line 3: the last line has no line end");
    }

    void matchesLatin1IdsAsBytes() {
        Scene scene = rangeScene();
        scene.sprites.edit(0).id = "épée";
        scene.sprites.edit(1).id = "Tür";
        const QString text = "tick,id,x,y,hit\n0,épée#é,24,0,Tür\n0,épée#è,60,0,\n";
        const QStringList sentences = describeEvents(runReplay(text.toUtf8(), scene));
        QCOMPARE(sentences.at(0), "épée#é and Tür touch on tick 0, by 2 px from (24, 0).");
        QCOMPARE(describeEvents(runReplay(text.toLatin1(), scene)), sentences);
    }

    void takesTextAByteAtATime() {
        TraceParser parser;
        const QByteArray text = cleanWith("\n", "\r\n").replace("wall|big crate", "\"a\"\"\r\nb\"");
        for (const char byte : text)
            parser.feed({&byte, 1});
        const Trace trace = parser.finished();
        QCOMPARE(trace.hitLists[1], "a\"\r\nb");
        QCOMPARE(trace.rows[2].line, 5);
    }

    void damagedTextGivesAResultOrAnInputError() {
        Dice dice(4);
        const QByteArray json =
            "{\"tick\":0,\"id\":\"wall\",\"x\":1,\"y\":2,\"hit\":[\"bullet\"],\"z\":[{}]}\n";
        int refused = 0;
        for (int round = 0; round < 600; ++round) {
            QByteArray text = round % 2 == 0 ? QByteArray(cleanTrace) : json;
            for (int edits = dice.between(1, 3); edits > 0; --edits)
                text.replace(
                    dice.between(0, int(text.size()) - 1), dice.between(0, 2),
                    dice.pick({"\"", "\\", ",", "\n", "[", "}", "e300", "#", "\xff", "-", ""}));
            const QString refusal = catchRefusal([&] { runReplay(text).sceneAt(0.5); });
            QVERIFY2(refusal.isEmpty() || refusal.contains("run.csv: line "), qPrintable(refusal));
            refused += refusal.isEmpty() ? 0 : 1;
        }
        QVERIFY(refused > 100);
        QVERIFY(refused < 600);
    }
};

HITSCOPE_SUITE(TraceTest)
#include "trace_test.moc"
