#include "floor_form.h"

#include "widgets/job_bar.h"
#include "widgets/parts.h"

#include <hitscope/base/phrases.h>
#include <hitscope/maps/wall_tracing.h>
#include <hitscope/scene/walls.h>

#include <QCheckBox>
#include <QFormLayout>
#include <QPainter>
#include <QSlider>

namespace hitscope::gui {
namespace {

QString describeSegments(const std::vector<std::vector<Vec2>>& paths) {
    std::int64_t count = 0;
    for (const std::vector<Vec2>& path : paths)
        count += std::ssize(path) - 1;
    return counted(count, "segment");
}

} // namespace

FloorForm::FloorForm(Workspace& workspace)
    : workspace_(workspace), count_(named(heading({}), "floorCount", {})),
      undo_(textButton("undoFloorMark", "Take Back",
                       [this] {
                           setMarks({marks_.begin(), marks_.end() - 1});
                       })),
      clear_(textButton("clearFloor", "Clear", [this] { setMarks({}); })),
      add_(textButton("addFloorWalls", "Add Walls", [this] { addWalls(); })) {
    auto* form = new QFormLayout;
    form->setVerticalSpacing(4);
    addSlider(form, "floorTolerance", "Tolerance",
              "How far a colour may be from those round a click", {2, 80},
              &FloorOptions::tolerance);
    addSlider(form, "floorFurniture", "Furniture",
              "What stands on the floor and is smaller than this many squares gets no walls",
              {0, 30}, &FloorOptions::furniture);
    addSlider(form, "floorSegments", "Segments",
              "More segments follow the floor's edge more closely", {4, 100},
              &FloorOptions::straying);
    auto* grid =
        named(new QCheckBox("Straighten to the grid"), "floorGrid", "Straighten to the grid");
    grid->setChecked(options_.followsGrid);
    grid->setToolTip("This needs the map's grid. Enter the side of a square in the tool bar.");
    form->addRow(grid);
    undo_->setToolTip("Removes the last click or lasso");
    QVBoxLayout* all = column(
        {quiet(paragraph("Click the floor of each room. Shift-click adds a colour to the room "
                         "beside it. Drag a lasso to add floor, or with Ctrl to exclude it."))});
    all->setSpacing(6);
    all->addLayout(form);
    all->addWidget(count_);
    all->addLayout(row({add_, undo_, clear_}));
    all->addWidget(new JobBar("floorJob", lane_));
    setLayout(all);

    connect(grid, &QCheckBox::toggled, this, [this](bool on) {
        options_.followsGrid = on;
        trace();
    });
    connect(&workspace, &Workspace::floorMarked, this, [this](const FloorMark& mark) {
        marks_.push_back(mark);
        trace();
    });
    connect(&workspace.document, &Document::replaced, this, [this] { setMarks({}); });
    connect(&workspace.document, &Document::edited, this, [this, grid] {
        grid->setEnabled(workspace_.document.scene().board.square.has_value());
        if (!marks_.empty())
            trace();
    });
    connect(&lane_, &JobLane::busyChanged, this, &FloorForm::refresh);
    connect(&lane_, &JobLane::failed, this, [this](const Problem& problem) {
        setMarks({});
        emit workspace_.problemFound(problem);
    });
    refresh();
}

void FloorForm::addSlider(QFormLayout* form, const QString& id, const QString& label,
                          const QString& help, std::pair<int, int> range,
                          int FloorOptions::*value) {
    auto* slider = named(new QSlider(Qt::Horizontal), id, label);
    slider->setRange(range.first, range.second);
    slider->setValue(options_.*value);
    slider->setToolTip(help);
    // Less straying gives more segments, which is to the right.
    slider->setInvertedAppearance(value == &FloorOptions::straying);
    form->addRow(quiet(plainLabel(label)), slider);
    connect(slider, &QSlider::valueChanged, this, [this, value](int number) {
        options_.*value = number;
        trace();
    });
}

void FloorForm::setMarks(std::vector<FloorMark> marks) {
    marks_ = std::move(marks);
    trace();
}

void FloorForm::followScene() {
    const Scene& scene = workspace_.document.scene();
    decltype(source_) now{{}, scene.board};
    std::ranges::copy_if(scene.sprites, std::back_inserter(now.first), isMapArt);
    if (now == source_)
        return;
    source_ = std::move(now);
    lane_.cancel();
    trace_ = {};
}

void FloorForm::trace() {
    if (marks_.empty()) {
        lane_.cancel();
        trace_ = {};
        source_ = {};
        return refresh();
    }
    followScene();
    lane_.submit(
        [scene = workspace_.document.prepared(), image = trace_.image, marks = marks_,
         options = options_](const Progress& progress) {
            const auto used =
                image ? image : std::make_shared<const FloorImage>(makeFloorImage(scene, progress));
            return Trace{used, traceFloorWalls(*used, marks, options, progress)};
        },
        [this](Trace traced) {
            trace_ = std::move(traced);
            refresh();
        });
}

void FloorForm::addWalls() {
    const std::vector<std::vector<Vec2>> paths = trace_.walls.paths;
    const std::vector<Sprite>& art = source_.first;
    const QString module = art.size() == 1 && isModule(art[0]) ? art[0].id : QString();
    if (!workspace_.document.edit("Add Walls",
                                  [&](Scene& scene) { addWallPaths(scene, paths, module); }))
        return;
    setMarks({});
    emit workspace_.noticed("Added " + counted(std::ssize(paths), "wall") + ", with " +
                            describeSegments(paths) + " in all.");
}

void FloorForm::refresh() {
    count_->setText(describeSegments(trace_.walls.paths));
    add_->setEnabled(!trace_.walls.paths.empty() && !lane_.busy());
    undo_->setEnabled(!marks_.empty());
    clear_->setEnabled(!marks_.empty());
    emit workspace_.layersChanged();
}

void FloorForm::paintPreview(QPainter& painter, const Viewport& view) const {
    if (!trace_.image)
        return;
    const Bitmap& floor = trace_.walls.floor;
    QImage tint(reinterpret_cast<const uchar*>(floor.row(0).data()), floor.width(), floor.height(),
                static_cast<qsizetype>(floor.row(0).size_bytes()), QImage::Format_MonoLSB);
    tint.setColorTable({0, faded(toColour(Mark::Hit), 80).rgba()});
    painter.drawImage(
        QRectF(view.toView(trace_.image->toWorld({})),
               view.toView(trace_.image->toWorld(toVec({floor.width(), floor.height()})))),
        tint);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const std::vector<Vec2>& path : trace_.walls.paths) {
        QPolygonF line;
        for (const Vec2 point : path)
            line << view.toView(point);
        for (const QPen& pen : {QPen(QColor::fromRgba(darkEdge), 4), QPen(QColor(wallColour), 2)}) {
            painter.setPen(pen);
            painter.drawPolyline(line);
        }
        painter.setPen(QPen(Qt::white, 4));
        painter.drawPoints(line);
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
}

} // namespace hitscope::gui
