#include "workspace.h"

#include <hitscope/io/files.h>
#include <hitscope/paint/mark_painter.h>
#include <hitscope/raster/board.h>
#include <hitscope/studies/walk/walk_study.h>

#include <QFileInfo>

namespace hitscope::gui {
namespace {

/// Whether study results stay valid. It lists the fields to ignore, so that a new field of `Scene`
/// counts by default.
bool isSameToStudies(const Scene& before, Scene now) {
    if (now.sprites.size() != before.sprites.size())
        return false;
    for (const int index : now.sprites.differences(before.sprites))
        if (resetDisplaySettings(now.sprites[index]) != resetDisplaySettings(before.sprites[index]))
            return false;
    now.sprites = before.sprites;
    now.lines = before.lines;
    now.expectations = before.expectations;
    now.leakNotes = before.leakNotes;
    now.reportNotes = before.reportNotes;
    return now == before;
}

} // namespace

int countSnapParts(Snap snap) {
    if (snap == Snap::Off)
        return 100;
    return snap == Snap::HalfPixels ? 2 : 1;
}

Sprite resetDisplaySettings(Sprite sprite) {
    sprite.display.locked = false;
    sprite.display.hidden = false;
    sprite.display.opacity = 1;
    return sprite;
}

SnapGrid computeSnapGrid(const PreparedScene& scene, const ViewOptions& view) {
    const Board& board = scene.scene().board;
    if (!board.square)
        return {Vec2(), static_cast<double>(view.gridSize)};
    const Box map = computeMapBounds(scene).value_or(Box());
    return {toVec(map.topLeft()), *board.square};
}

Workspace::Workspace() {
    const auto stopStepping = [this] { changeView([](ViewOptions& view) { view.taken.reset(); }); };
    connect(&document, &Document::changed, this, stopStepping);
    connect(&selection, &Selection::changed, this, stopStepping);
    connect(&document, &Document::changed, this, &Workspace::dropOutdatedStudies);
    connect(&document, &Document::replaced, this, [this] {
        selection.select({});
        selection.pickPixel({});
        changeView([](ViewOptions& view) { view.studyUnderEditor.clear(); });
        openStudy({});
        setKind(chooseWorkspaceKind(document.scene()));
    });
    connect(&exporting, &JobLane::failed, this, &Workspace::problemFound);
}

void Workspace::dropOutdatedStudies() {
    const Scene before = std::exchange(studied_, document.shownWithoutPreviews().scene());
    if (!studies.empty() && !isSameToStudies(before, studied_))
        studies.clear();
}

void Workspace::changeView(const std::function<void(ViewOptions&)>& change) {
    const ViewOptions before = view_;
    change(view_);
    if (view_ != before)
        emit viewChanged(before);
}

void Workspace::setKind(WorkspaceKind kind) {
    changeView([&](ViewOptions& view) { view.kind = kind; });
}

void Workspace::leaveAudit() {
    if (view_.kind == WorkspaceKind::Audit)
        setKind(traceFile.isEmpty() ? chooseWorkspaceKind(document.scene())
                                    : WorkspaceKind::Replay);
}

void Workspace::openStudy(const QString& id) {
    changeView([&](ViewOptions& view) {
        if (id == view.study)
            return;
        const QString under = std::exchange(view.studyUnderEditor, {});
        if (id == hitboxEditor && view.isOpen(walkStudyId))
            view.studyUnderEditor = view.study;
        view.study = id.isEmpty() ? under : id;
    });
}

void Workspace::setLayer(const QString& name, Layer layer) {
    if (layer)
        layers[name] = std::move(layer);
    else
        layers.erase(name);
    emit layersChanged();
}

void Workspace::write(const QString& path, std::function<QByteArray(const Progress&)> make,
                      const QString& remark) {
    // The worker holds only one waiting job, and no export may be dropped.
    if (exporting.hasWaiting())
        exporting.finish(QEventLoop::ExcludeUserInputEvents);
    exporting.submit(
        [path, make = std::move(make)](const Progress& progress) {
            const QByteArray bytes = make(progress);
            progress.check();
            return writeFile(path, bytes, {.isDispensable = isReport(bytes) ? isReport : nullptr});
        },
        [this, path, remark](const Problems& notes) {
            showNoticeAndNotes("Exported " + QFileInfo(path).fileName() + remark + '.', notes);
        });
}

void Workspace::showNoticeAndNotes(const QString& notice, const Problems& notes) {
    for (const Problem& note : notes)
        emit problemFound(note);
    // A backup is no problem.
    if (std::ranges::any_of(notes,
                            [](const Problem& note) { return note.severity > Severity::Note; }))
        emit panelRequested("problems");
    emit noticed(notes.size() == 1 && notes[0].severity == Severity::Note
                     ? notice + ' ' + QFileInfo(notes[0].file).fileName() + ": " + notes[0].cause +
                           '.'
                     : notice);
}

void Workspace::show(const Finding& finding, bool closely) {
    const bool isLine = finding.question == Question::Sight;
    if (isLine)
        selection.selectLine(finding.subjects[0], finding.subjects[1]);
    else if (!finding.subjects.isEmpty())
        selection.select(finding.subjects);
    const auto first = document.shown().find(finding.subjects.value(0));
    const Point focus = finding.at.value_or(first ? document.shown().eyePixel(*first) : Point());
    const bool nearFocus = finding.place.empty() || (isLine && closely && finding.at);
    emit revealRequested(nearFocus ? Box::spanning(focus, focus).grown(8) : finding.place, closely);
}

void Workspace::showMoment(const Finding& finding) {
    Finding framed = finding;
    const PreparedScene& shown = document.shown();
    const auto a = shown.find(finding.subjects.value(0));
    const auto b = shown.find(finding.subjects.value(1));
    if (finding.question == Question::Touch && a && b && a->isSprite && b->isSprite)
        framed.place = enclosing(finding.place,
                                 smallerBox(shown.rasters()[a->index], shown.rasters()[b->index]));
    show(framed, true);
}

bool Workspace::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (...) {
        emit problemFound(currentProblem());
    }
    return false;
}

bool Workspace::editViews(const QString& label, const QStringList& ids,
                          const std::function<void(ViewCone&)>& change) {
    return editPieces(label, ids, [&](Piece& piece) { change(piece.view); });
}

bool Workspace::editPieces(const QString& label, const QStringList& ids,
                           const std::function<void(Piece&)>& change) {
    const auto changeAll = [&](Scene& scene) {
        for (const QString& id : ids)
            if (const auto object = document.prepared().find(id); object && !object->isSprite)
                change(scene.pieces.edit(object->index));
    };
    return document.edit(label, changeAll, document.continueGesture(label));
}

bool Workspace::editSprites(const QString& label, const std::function<void(Sprite&)>& change,
                            Gesture gesture) {
    return document.edit(
        label,
        [&](Scene& scene) {
            for (const int index : selection.spritesIn(document.prepared()))
                change(scene.sprites.edit(index));
        },
        gesture);
}

} // namespace hitscope::gui
