#include "panels/fit_form.h"

#include "document/shape_edits.h"
#include "widgets/job_bar.h"
#include "widgets/number_field.h"
#include "widgets/parts.h"

#include <hitscope/analysis/fitting.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/sprite_frames.h>
#include <hitscope/geometry/coverage.h>
#include <hitscope/scene/hitbox_edits.h>
#include <hitscope/scene/words.h>

#include <QCheckBox>
#include <QComboBox>
#include <QSlider>

#include <numeric>

namespace hitscope::gui {
namespace {

constexpr std::array chartedBudgets{3, 4, 6, 8, 10, 12, 16, 20, 24, 32, 48};

double computeErrorPercent(const Bitmap& solid, const std::vector<HitShape>& shapes) {
    const Coverage coverage = measureCoverage(solid, shapes);
    return coverage.solid > 0 ? 100 * coverage.wrong() / coverage.solid : 0;
}

/// `scope` is 0 for the frame shown, 1 for all frames, and from there on an animation.
std::vector<int> framesInScope(const Sprite& sprite, int scope) {
    if (scope <= 0 || !sprite.loaded.hasFrames())
        return {sprite.loaded.frame};
    std::vector<int> all(sprite.loaded.art->frames.size());
    std::iota(all.begin(), all.end(), 0);
    return scope == 1 ? all : sprite.loaded.art->animations[scope - 2].frames;
}

} // namespace

FitForm::FitForm(Workspace& workspace)
    : workspace_(workspace), kind_(named(new QComboBox, "fitKind", "Kind of shape")),
      mode_(named(new QComboBox, "fitMode", "Fit mode")),
      margin_(new NumberField("fitMargin", "Margin in pixels", {0, limits::fitMargin, 1})),
      parts_(new NumberField("fitParts", "Maximum parts", {1, limits::fittedParts})),
      vertices_(new NumberField("fitVertices", "Maximum vertices", {3, limits::fittedVertices})),
      slider_(named(new QSlider(Qt::Horizontal), "fitSlider", "Maximum vertices")),
      within_(named(new QCheckBox, "fitWithin", "Only within its shapes")), budget_(new QWidget),
      chart_(named(
          new PaintBox([this](QPainter& painter, QSize size) { paintErrorChart(painter, size); },
                       {170, 104}),
          "fitChart", "Error by vertices")),
      scope_(named(new QComboBox, "fitScope", "Frames to fit")),
      fit_(textButton("fitShapes", "Fit", [this] { fit(); })),
      textLabel_(named(quiet(paragraph()), "fitText", {})) {
    kind_->addItems({"Rectangle", "Circle", "Capsule", "Convex polygon", "Polygon"});
    kind_->setCurrentIndex(static_cast<int>(FitOptions().kind));
    mode_->addItems({"Closest to the art", "Cover all of the art", "Stay inside the art by"});
    margin_->setValue(1);
    parts_->setValue(1);
    vertices_->setValue(FitOptions().vertices);
    slider_->setRange(3, chartedBudgets.back());
    for (QComboBox* box : {kind_, mode_, scope_}) {
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        box->setMinimumWidth(100);
    }
    chart_->setMaximumHeight(160);
    chart_->setToolTip(
        "Uncovered and empty area, as a share of the solid.\nClick a bar to use its vertex count.");
    within_->setToolTip("To fit only a weapon, draw a rough shape around it first.");

    const auto rowStretching = [](QWidget* stretched, std::initializer_list<QWidget*> widgets) {
        QHBoxLayout* line = row(widgets);
        line->setStretchFactor(stretched, 1);
        return line;
    };
    QVBoxLayout* budget = column({});
    budget->setSpacing(3);
    budget->addLayout(rowStretching(slider_, {plainLabel("Vertices"), slider_, vertices_}));
    budget->addWidget(chart_);
    budget_->setLayout(budget);

    QVBoxLayout* layout = column({});
    layout->setContentsMargins(4, 4, 4, 4);
    layout->setSpacing(3);
    layout->addLayout(rowStretching(kind_, {kind_, plainLabel("Parts"), parts_}));
    layout->addLayout(rowStretching(mode_, {mode_, margin_}));
    layout->addWidget(budget_);
    layout->addWidget(within_);
    layout->addLayout(rowStretching(scope_, {scope_, fit_}));
    layout->addLayout(row({nullptr, new JobBar("fitting", fitLane_)}));
    layout->addWidget(textLabel_);
    layout->addStretch(1);
    setLayout(layout);

    const auto setBudget = [this](int vertices) {
        vertices_->setValue(vertices);
        refresh();
    };
    chart_->onPress = [this, setBudget](QPointF position) {
        if (const auto vertices = chartXAt(chart_->rect(), chart(), position.x()))
            setBudget(*vertices);
    };
    connect(slider_, &QSlider::valueChanged, this, setBudget);
    for (QComboBox* box : {kind_, mode_})
        connect(box, &QComboBox::activated, this, &FitForm::refresh);
    connect(within_, &QCheckBox::toggled, this, &FitForm::refresh);
    for (NumberField* field : {margin_, parts_, vertices_})
        connect(field, &NumberField::edited, this, &FitForm::refresh);
    connect(&workspace.document, &Document::changed, this, &FitForm::refresh);
    connect(&workspace.document, &Document::replaced, &fitLane_, &JobLane::cancel);
    connect(&workspace.selection, &Selection::changed, this, &FitForm::refresh);
    connect(&workspace, &Workspace::viewChanged, this, &FitForm::refresh);
    connect(&fitLane_, &JobLane::busyChanged, fit_, &QWidget::setDisabled);
    connect(&fitLane_, &JobLane::failed, &workspace, &Workspace::problemFound);
    connect(&previewLane_, &JobLane::failed, this,
            [this](const Problem& problem) { textLabel_->setText(problem.text()); });
}

FitForm::Request FitForm::request(const Sprite& sprite) const {
    const auto mode = static_cast<FitMode>(mode_->currentIndex());
    return {
        sprite.loaded.collision,
        sprite.solid.threshold.value_or(workspace_.document.scene().settings.effectiveThreshold()),
        {static_cast<FitKind>(kind_->currentIndex()), mode, vertices_->wholeValue(),
         parts_->wholeValue(), mode == FitMode::Inside ? margin_->value() : 0},
        findLimitingShapes(sprite, sprite.loaded.frame)};
}

std::optional<std::vector<HitShape>> FitForm::findLimitingShapes(const Sprite& sprite,
                                                                 int frame) const {
    const auto saved = workspace_.document.prepared().find(sprite.id);
    if (!within_->isChecked() || !saved || !saved->isSprite)
        return std::nullopt;
    std::vector<HitShape> shapes;
    if (const HitboxSheetPtr& sheet = workspace_.document.scene().sprites[saved->index].sheet())
        for (const Hitbox& hitbox : sheet->shapesForFrame(sprite.loaded.art.get(), frame))
            if (hitbox.role == workspace_.view().shapes.role && hitbox.shape.isRegion())
                shapes.push_back(hitbox.shape);
    return shapes;
}

PicturePtr FitForm::Request::part() const {
    return within ? clipPictureToShapes(*picture, *within) : picture;
}

Chart FitForm::chart() const {
    Chart made{.title = "Error",
               .xName = "vertices",
               .unit = "%",
               .colour = toColour(Mark::Miss),
               .highlighted = vertices_->wholeValue()};
    for (const auto& [vertices, error] : errors_)
        if (vertices == made.highlighted || std::ranges::count(chartedBudgets, vertices) > 0)
            made.bars.push_back({vertices, error});
    return made;
}

void FitForm::paintErrorChart(QPainter& painter, QSize size) const {
    paintChart(painter, {QPoint(), size}, chart(),
               {palette().color(QPalette::Text), palette().color(QPalette::Base)});
}

void FitForm::showControls(const Sprite& sprite) {
    const FitOptions options = request(sprite).options;
    budget_->setVisible(options.hasVertices());
    within_->setText("Only within its " +
                     roleWords()[static_cast<int>(workspace_.view().shapes.role)] + " shapes");
    margin_->setVisible(options.mode == FitMode::Inside);
    const QSignalBlocker blocker(slider_);
    slider_->setValue(options.vertices);
    if (std::exchange(art_, sprite.loaded.art) == sprite.loaded.art && scope_->count() > 0)
        return;
    scope_->clear();
    scope_->addItem("This frame");
    if (!sprite.loaded.hasFrames())
        return;
    scope_->addItem("All " + counted(std::ssize(art_->frames), "frame"));
    for (const Animation& animation : art_->animations)
        scope_->addItem("Animation " + animation.name);
}

void FitForm::refresh() {
    const bool isShown = isVisible() && isEditingShapes(workspace_) &&
                         workspace_.view().shapes.isFitting &&
                         !workspace_.document.hasOverride(Document::SceneOverride::Trace);
    const Sprite* sprite = isShown ? editedSprite(workspace_) : nullptr;
    if (sprite == nullptr) {
        previewLane_.cancel();
        previewed_ = decltype(previewed_)();
        return workspace_.document.setOverride(Document::SceneOverride::Fit, nullptr);
    }
    showControls(*sprite);
    measureBudgets(request(*sprite));
    if (const std::tuple now(request(*sprite), sprite->id, sprite->loaded.frame,
                             workspace_.view().shapes.role);
        std::exchange(previewed_, now) != now)
        preview(*sprite);
}

void FitForm::preview(const Sprite& sprite) {
    previewLane_.submit(
        [asked = request(sprite)](const Progress& progress) {
            const Bitmap solid = computeSolidBitmap(*asked.part(), asked.threshold);
            const std::vector<HitShape> shapes =
                fitShapes(solid, asked.options, [&] { progress.check(); });
            return std::tuple(asked, shapes, computeErrorPercent(solid, shapes),
                              shapes.empty() && solid.count() > 0);
        },
        [this, sprite, role = workspace_.view().shapes.role](const auto& result) {
            auto [asked, shapes, error, isTooThin] = result;
            // The chart's request is the same but for its vertex budget, which is 0.
            const int vertices = asked.options.vertices;
            asked.options.vertices = 0;
            if (asked == charted_)
                errors_[vertices] = error;
            chart_->update();
            if (isTooThin) {
                textLabel_->setText(
                    "This frame is too thin for that margin, so Fit leaves it as it is.");
                return workspace_.document.setOverride(Document::SceneOverride::Fit, nullptr);
            }
            textLabel_->setText(shapes.empty()
                                    ? "This frame has no solid pixels at this threshold."
                                    : "This is a preview. Click Fit to replace the " +
                                          roleWords()[static_cast<int>(role)] + " shapes.");
            workspace_.document.setOverride(
                Document::SceneOverride::Fit, [sprite, role, fitted = shapes](Scene scene) {
                    for (int index = 0; index < scene.sprites.size(); ++index)
                        if (const Sprite& own = scene.sprites[index];
                            own.id == sprite.id && own.loaded.art == sprite.loaded.art) {
                            const auto sheet = std::make_shared<HitboxSheet>(
                                own.sheet() ? *own.sheet() : HitboxSheet());
                            // The shapes in the art's own file are previewed as if the scene held
                            // them.
                            if (!own.hitboxes)
                                sheet->file = {};
                            applyFittedShapes(*sheet, own.loaded.art.get(), role,
                                              {{sprite.loaded.frame, fitted}});
                            scene.sprites.edit(index).hitboxes = sheet;
                        }
                    return scene;
                });
        });
}

void FitForm::measureBudgets(Request asked) {
    asked.options.vertices = 0;
    if (std::exchange(charted_, asked) == asked || !asked.options.hasVertices())
        return;
    errors_.clear();
    chartLane_.submit(
        [asked](const Progress& progress) {
            const Bitmap solid = computeSolidBitmap(*asked.part(), asked.threshold);
            std::map<int, double> errors;
            FitOptions options = asked.options;
            for (const int vertices : chartedBudgets) {
                options.vertices = vertices;
                errors[vertices] = computeErrorPercent(
                    solid, fitShapes(solid, options, [&] { progress.check(); }));
            }
            return errors;
        },
        [this, asked](std::map<int, double> errors) {
            if (asked == charted_)
                errors_.merge(errors);
            chart_->update();
        });
}

void FitForm::fit() {
    if (editedSprite(workspace_) == nullptr)
        return;
    const Sprite sprite = *editedSprite(workspace_);
    Document& document = workspace_.document;
    std::map<int, std::optional<std::vector<HitShape>>> frames;
    for (const int frame : framesInScope(sprite, scope_->currentIndex()))
        frames[frame] = findLimitingShapes(sprite, frame);
    fitLane_.submit(
        [sprite, asked = request(sprite), frames,
         library = document.library()](const Progress& progress) {
            std::map<int, PicturePtr> pictures;
            for (const auto& [frame, within] : frames) {
                const PicturePtr whole =
                    frame == sprite.loaded.frame
                        ? asked.picture
                        : copyWithFrame(sprite, *library, frame, progress.stage(0, 0))
                              .loaded.collision;
                pictures[frame] = Request{.picture = whole, .within = within}.part();
            }
            return fitFrames(pictures, sprite.loaded.art.get(), asked.threshold, asked.options,
                             progress);
        },
        [this, &document, sprite, count = std::ssize(frames),
         role = workspace_.view().shapes.role](const std::map<int, std::vector<HitShape>>& fitted) {
            const Art* art = sprite.loaded.art.get();
            const auto object = document.prepared().find(sprite.id);
            if (!object || !object->isSprite ||
                document.scene().sprites[object->index].loaded.art.get() != art)
                return emit workspace_.noticed("The art of " + sprite.id +
                                               " changed while it was fitted. Fit it again.");
            const QString tooThin = "The margin is too wide for " +
                                    counted(count - std::ssize(fitted), "frame") +
                                    ", whose shapes stay as they were.";
            if (fitted.empty())
                return emit workspace_.noticed(tooThin);
            Problems losses;
            const auto change = [&](HitboxSheet& sheet) {
                losses = applyFittedShapes(sheet, art, role, fitted);
            };
            const auto editScene = [&](Scene& scene) {
                changeSheet(scene, document, sprite.id, change);
            };
            if (!document.edit("Fit Shapes", editScene))
                return;
            QString message =
                "Fitted " + counted(std::ssize(fitted), "frame") + " of " + sprite.id + '.';
            if (std::ssize(fitted) < count)
                message += ' ' + tooThin;
            workspace_.showNoticeAndNotes(message, losses);
            if (onFitted)
                onFitted();
        });
}

} // namespace hitscope::gui
