#pragma once

#include "document/workspace.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace hitscope {
struct Chart;
struct LegendEntry;
} // namespace hitscope

namespace hitscope::gui {

/// What all studies share: while its panel shows, a study follows the scene in the background, with progress and
/// cancel, says what it found or what it lacks, draws over the canvas, and exports a picture or JSON.
class StudyPanel : public QWidget {
public:
    bool busy() const { return lane_.busy(); }

protected:
    StudyPanel(Workspace& workspace, const QString& id);

    /// Starts the study again if what it depends on has changed.
    virtual void follow() = 0;
    /// Drops the result and whatever `follow` compares, so that the next call starts afresh.
    virtual void forget() = 0;
    virtual void paintOverCanvas(QPainter& painter, const Viewport& view) const = 0;

    /// Called whenever `isFresh` may have changed.
    virtual void enableButtons() {}

    /// Whether there is a result and no newer one is on its way, so that it is safe to act on.
    bool isFresh() const { return section_ && !busy(); }
    /// Lays out the controls in a row, and under them the pictures with the words beside them.
    void arrange(std::initializer_list<QWidget*> controls, std::initializer_list<std::pair<QWidget*, int>> pictures);
    /// Shows a result's sentences, and offers it for export and for reports. Both makers must hold their own data.
    void present(const QStringList& sentences, std::function<StudySection()> section, std::function<QByteArray()> json);
    /// In place of a result: what to add, or why there is none.
    void advise(const QString& text);
    /// Whether the result is for an earlier scene, and a new one is slow in coming.
    bool isStale() const;
    /// The scene to study. A preview is the study's own doing, so it does not count.
    const PreparedScene& studied() const;
    void paintChartIn(QPainter& painter, QSize size, const Chart& chart) const;
    static void paintLegendOnCanvas(QPainter& painter, const std::vector<LegendEntry>& legend);
    void refresh();

    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

    Workspace& workspace_;
    Document& document_;
    JobLane lane_{JobLane::Running::StopsIfSlow, this};

private:
    void exportStudy();

    QString id_;
    QLabel* words_;
    QPushButton* export_;
    QPushButton* again_;
    QWidget* jobBar_;
    std::vector<QWidget*> pictures_;
    std::function<StudySection()> section_;
    std::function<QByteArray()> json_;
};

/// The two sprites of the verdict, the one that the user handles second; empty when the verdict is about no pair.
QStringList chosenPair(const Workspace& workspace);

} // namespace hitscope::gui
