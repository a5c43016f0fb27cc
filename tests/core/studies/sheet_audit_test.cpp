#include "support/faulty_art.h"
#include "support/faulty_levels.h"
#include "support/suite.h"

#include <hitscope/studies/audit/audit_report.h>
#include <hitscope/studies/audit/sheet_cells.h>

#include <QPainter>
#include <QTest>

using namespace hitscope;
using namespace hitscope::test;

class SheetAuditTest : public QObject {
    Q_OBJECT

    /// Cells of 24×32 px: # a figure, . none, ^ one that is lifted, * one with a stray pixel, and >
    /// one whose arm reaches into the next cell.
    static QImage drawSheet(const QByteArrayList& rows) {
        QImage sheet = blankImage(24 * static_cast<int>(rows.front().size()),
                                  32 * static_cast<int>(rows.size()));
        QPainter painter(&sheet);
        for (int row = 0; row < rows.size(); ++row)
            for (int column = 0; column < rows[row].size(); ++column) {
                const char cell = rows[row][column];
                const QPoint corner(24 * column, 32 * row);
                if (cell != '.')
                    painter.fillRect(QRect(8, cell == '^' ? 6 : 12, 10, 18).translated(corner),
                                     Qt::blue);
                if (cell == '*')
                    painter.fillRect(QRect(1, 2, 1, 1).translated(corner), Qt::white);
                if (cell == '>')
                    painter.fillRect(QRect(18, 16, 9, 5).translated(corner), Qt::blue);
            }
        return sheet;
    }

    static QStringList audited(const QString& path, Severity least = Severity::Warning) {
        const AuditReport report({}, Auditor().run({path}, {}), AcceptedFindings({}, {}));
        QStringList all;
        for (const ArtFinding& finding : report.open)
            if (finding.fault.severity >= least)
                all << QString("%1 %2 x%3")
                           .arg(finding.fault.kindWord(), finding.frame)
                           .arg(finding.countPlaces());
        all.sort();
        return all;
    }

private slots:
    void evidentCellsAreFound() {
        for (const char* picture : {"####", "#.#^#*", "#>##", "###.. #####", "# # # #"})
            QCOMPARE(detectSheetCells(drawSheet(QByteArray(picture).split(' '))), (Grid{24, 32}));
        QImage filled(96, 16, QImage::Format_ARGB32);
        filled.fill(Qt::red);
        QCOMPARE(detectSheetCells(filled), std::nullopt);
        QCOMPARE(detectSheetCells(filled, "spin (16x16)"), (Grid{16, 16}));
        QCOMPARE(detectSheetCells(filled, "spin_strip4"), (Grid{24, 16}));
    }

    void oneFigureIsNoSheet() {
        for (const char* name : {"slime", "knight"})
            QCOMPARE(detectSheetCells(paddedArt(name, {96, 48}, {30, 2})), std::nullopt);
        QImage fence = blankImage(64, 64);
        for (int x = 4; x < 64; x += 32)
            QPainter(&fence).fillRect(x, 2, 20, 60, Qt::gray);
        QCOMPARE(detectSheetCells(fence), std::nullopt);
    }

    void aStripHasTheFaultsOfItsFrames() {
        const Sandbox box;
        QCOMPARE(audited(box.write("walk.png", drawSheet({"#.*#^###."}))),
                 (QStringList{"empty 1 x1", "jitter 4 x1", "stray 2 x1"}));
        QCOMPARE(audited(box.write("idle.png", drawSheet({"****"}))), QStringList("stray 0 x4"));
    }

    void artThatCrossesABorderIsOneFinding() {
        const Sandbox box;
        const QString path = box.write("punch.png", drawSheet({"#>##"}));
        QCOMPARE(audited(path, Severity::Note), QStringList("spill 1 x1"));
        QCOMPARE(Auditor().run({path}, {})->findings.at(0).fault.at, (Box{24, 16, 3, 5}));
    }

    void aSheetAcceptedAsOneImageStaysAccepted() {
        const Sandbox box;
        const QString path = box.write("walk.png", drawSheet({"##*#"}));
        const AcceptedFindings accepted(
            box.write("a.json", QByteArray(R"({"findings": [{"file": "walk.png", "frame": "walk",
                "kind": "stray", "severity": "note", "at": [49, 2, 1, 1], "alpha": 255}]})")),
            {});
        QVERIFY(accepted.holds(Auditor().run({path}, {})->findings.at(0)));
        box.write("walk.png", drawSheet({"#*##"}));
        QVERIFY(!accepted.holds(Auditor().run({path}, {})->findings.at(0)));
    }

    void onlyFramesThatTheGameShowsCount() {
        const Sandbox box;
        box.write("walk.png", drawSheet({"##.*."}));
        box.write("unused.png", blankImage(16, 16));
        const auto writeHero = [&](const QByteArray& frames) {
            writeGodotScene(
                box, "hero.tscn",
                "[sub_resource type='Animation' id='walk']\nlength = 4\ntracks/0/type = 'value'\n"
                "tracks/0/path = NodePath('Sprite:frame')\ntracks/0/keys = {'times': "
                "PackedFloat32Array(0, 1, 2), 'update': 1, 'values': [" +
                    frames +
                    "]}\n[sub_resource type='AnimationLibrary' id='all']\n_data = {'walk': "
                    "SubResource('walk')}\n[node name='Hero' type='CharacterBody2D']\n"
                    "[node name='Sprite' type='Sprite2D' parent='.']\ntexture = "
                    "ExtResource('walk')\n"
                    "hframes = 5\n[node name='Shape' type='CollisionShape2D' parent='.']\n"
                    "position = Vector2(1, 5)\nshape = SubResource('box')\n[node name='Player' "
                    "type='AnimationPlayer' parent='.']\nlibraries = {'': SubResource('all')}\n",
                "[ext_resource type='Texture2D' path='res://walk.png' id='walk']\n");
        };
        writeHero("0, 1, 0");
        QCOMPARE(audited(box.path()), QStringList());
        writeHero("0, 2, 3");
        QCOMPARE(audited(box.path()), (QStringList{"empty 2 x1", "stray 3 x1"}));

        // An entry may name a level that shows the frame.
        writeGodotLevel(box, "cave.tscn", {"###"},
                        "[node name='Hero' parent='.' instance=ExtResource('hero')]\nposition = "
                        "Vector2(20, -40)\n");
        const QString accepted = box.write(
            "a.json",
            QByteArray(R"({"findings": [{"file": "cave.tscn", "frame": "3", "kind": "stray"}]})"));
        const AuditReport report({}, Auditor().run({box.path()}, {}),
                                 AcceptedFindings(accepted, {}));
        QCOMPARE(report.accepted.size(), 1U);
        QCOMPARE(report.accepted.front().title(), box.path("hero.tscn") + ", frame 3");
    }
};

HITSCOPE_SUITE(SheetAuditTest)
#include "sheet_audit_test.moc"
