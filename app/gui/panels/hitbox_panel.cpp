#include "panels/hitbox_panel.h"

#include "document/shape_edits.h"
#include "document/sheets.h"
#include "panels/fit_form.h"
#include "panels/shape_form.h"
#include "widgets/parts.h"
#include "widgets/reach_box.h"

#include <hitscope/analysis/fitting.h>
#include <hitscope/analysis/hitbox_sentences.h>
#include <hitscope/paint/hitbox_painter.h>
#include <hitscope/raster/shape_placing.h>
#include <hitscope/scene/frames.h>
#include <hitscope/scene/hitbox_edits.h>

#include <QFileInfo>
#include <QFormLayout>
#include <QTabWidget>
#include <hitscope/base/phrases.h>

namespace hitscope::gui {
namespace {

constexpr int fitTab = 1;

/// The frames before and after the one shown: in its animation if it is in one, and otherwise in
/// its file.
std::vector<int> findAdjacentFrames(const LoadedArt& loaded) {
    std::vector<int> found;
    if (!loaded.hasFrames())
        return found;
    for (const Animation& animation : loaded.art->animations) {
        const auto own = std::ranges::find(animation.frames, loaded.frame);
        if (own == animation.frames.end())
            continue;
        if (own != animation.frames.begin())
            found.push_back(*std::prev(own));
        if (std::next(own) != animation.frames.end())
            found.push_back(*std::next(own));
        return found;
    }
    found = {loaded.frame - 1, loaded.frame + 1};
    std::erase_if(found,
                  [&](int frame) { return frame < 0 || frame >= std::ssize(loaded.art->frames); });
    return found;
}

bool hasOnlySensors(const Sprite& sprite) {
    return sprite.sheet() && sprite.sheet()->hasOnlySensors();
}

QString describeEditedSprite(const Sprite& sprite, bool isPreview) {
    QStringList parts{sprite.id};
    if (sprite.loaded.hasFrames())
        parts << sprite.loaded.frameName();
    if (const HitboxSheetPtr& sheet = sprite.sheet();
        sheet && !(isPreview && sheet->file.path.isEmpty()))
        parts << (sheet->file.path.isEmpty() ? "in the scene"
                                             : QFileInfo(sheet->file.path).fileName());
    if (const HitboxSheetPtr& engine = sprite.loaded.engineShapes; engine && engine->pixelsPerUnit)
        parts << decimal(*engine->pixelsPerUnit) + " pixels per unit";
    if (std::ranges::any_of(currentShapes(sprite), &Hitbox::isApproximate))
        parts << "an approximation of the outline that the engine generates";
    return parts.join("  ·  ");
}

} // namespace

HitboxPanel::HitboxPanel(Workspace& workspace)
    : workspace_(workspace), title_(named(paragraph(), "hitboxesText", {})), figures_(new QWidget),
      uncovered_(named(plainLabel(), "uncovered", {})), empty_(named(plainLabel(), "empty", {})),
      useTest_(linkButton("useHitboxes", "Use hitboxes as the collision test",
                          [this] {
                              workspace_.document.editSettings(
                                  "Set Collision Test",
                                  [](Settings& settings) { settings.test = PairTest::Hitboxes; });
                          })),
      useSheet_(linkButton("useSheet", "Use this image's existing hitboxes",
                           [this] {
                               if (const HitboxSheetPtr sheet = findUnusedSheet())
                                   workspace_.document.edit("Use Hitboxes", [&](Scene& scene) {
                                       shareSheet(scene, *editedSprite(workspace_), sheet);
                                   });
                           })),
      tabs_(named(new QTabWidget, "hitboxTabs", "Shapes, fit and reach")),
      reach_(new ReachBox(workspace, "reach")) {
    named(this, QString(hitboxEditor) + "Panel", "Hitboxes");
    auto* figures = new QFormLayout(figures_);
    figures->setContentsMargins({});
    figures->setVerticalSpacing(1);
    figures->addRow(quiet(plainLabel("Uncovered art")), uncovered_);
    figures->addRow(quiet(plainLabel("Empty area")), empty_);
    figures_->setToolTip(
        "Against the body and hurt shapes, at this threshold,\nand as a share of the solid area");
    auto* fit = new FitForm(workspace);
    fit->onFitted = [this] { tabs_->setCurrentIndex(0); };
    auto* reachPage = new QWidget;
    QVBoxLayout* reach = column({reach_});
    reach->setContentsMargins(4, 4, 4, 4);
    reach->addStretch(1);
    reachPage->setLayout(reach);
    tabs_->addTab(new ShapeForm(workspace), "Shapes");
    tabs_->addTab(fit, "Fit");
    tabs_->addTab(reachPage, "Reach");
    // The tabs come first, since all that follows comes and goes.
    QVBoxLayout* layout = column({tabs_, title_, figures_, useTest_, useSheet_});
    layout->setSpacing(3);
    layout->setStretch(0, 1);
    setLayout(layout);
    hide();

    connect(tabs_, &QTabWidget::currentChanged, this, [this](int tab) {
        workspace_.changeView([&](ViewOptions& view) {
            view.shapes.isFitting = tab == fitTab;
            if (tab == fitTab)
                view.shapes.pen = std::nullopt;
        });
    });
    connect(&workspace, &Workspace::viewChanged, this, &HitboxPanel::handleViewChange);
    connect(&workspace.document, &Document::changed, this, &HitboxPanel::refresh);
    connect(&workspace.selection, &Selection::changed, this, &HitboxPanel::refresh);
    connect(&coverageLane_, &JobLane::failed, this, [this] {
        uncovered_->setText("too large to measure");
        empty_->clear();
    });
}

void HitboxPanel::handleViewChange(const ViewOptions& before) {
    const bool isFitting = workspace_.view().shapes.isFitting;
    if (isFitting != (tabs_->currentIndex() == fitTab))
        tabs_->setCurrentIndex(isFitting ? fitTab : 0);
    const bool isOpen = isEditingShapes(workspace_);
    if (isOpen == (before.study == hitboxEditor))
        return;
    setVisible(isOpen);
    const auto paint = [this](QPainter& painter, const Viewport& view) {
        paintOverCanvas(painter, view);
    };
    workspace_.setLayer(hitboxEditor, isOpen ? Workspace::Layer(paint) : nullptr);
    // With nothing selected, select the first sprite of the verdict's pair, or the only sprite.
    if (const Answers& answers = workspace_.analysis.answers();
        isOpen && editedSprite(workspace_) == nullptr) {
        const SharedList<Sprite>& sprites = workspace_.document.shown().scene().sprites;
        if (answers.pair || sprites.size() == 1)
            workspace_.selection.select({answers.pair ? answers.subject().front() : sprites[0].id});
    }
    if (const Sprite* sprite = isOpen ? editedSprite(workspace_) : nullptr) {
        const PreparedScene& shown = workspace_.document.shown();
        emit workspace_.enlargeRequested(shown.rasters()[shown.spriteIndex(sprite->id)].box());
    }
    refresh();
}

HitboxSheetPtr HitboxPanel::findUnusedSheet() const {
    const Sprite* sprite = editedSprite(workspace_);
    if (sprite == nullptr || (sprite->hitboxes && !sprite->hitboxes->isForeign))
        return nullptr;
    const auto* art = std::get_if<FileArt>(&sprite->art);
    if (art == nullptr)
        return nullptr;
    return findSheetForArt(workspace_.document.openSheets(), *workspace_.document.library(), *art);
}

void HitboxPanel::refresh() {
    if (!isEditingShapes(workspace_))
        return;
    const Sprite* sprite = editedSprite(workspace_);
    title_->setText(sprite != nullptr
                        ? describeEditedSprite(*sprite, workspace_.view().shapes.isFitting)
                        : "Click a sprite to edit its hitboxes.");
    for (QWidget* part : {figures_, static_cast<QWidget*>(tabs_)})
        part->setVisible(sprite != nullptr);
    useTest_->setVisible(sprite != nullptr && sprite->shapes() &&
                         workspace_.document.scene().settings.test != PairTest::Hitboxes);
    useSheet_->setVisible(findUnusedSheet() != nullptr);
    const QString id = sprite != nullptr ? sprite->id : QString();
    reach_->showSprite(id);
    if (sprite != nullptr)
        measure(*sprite);
    if (std::exchange(sprite_, id) != id)
        chooseShape(workspace_, -1);
}

void HitboxPanel::measure(const Sprite& sprite) {
    const std::pair source(
        sprite.loaded.collision,
        sprite.solid.threshold.value_or(workspace_.document.scene().settings.effectiveThreshold()));
    coverageLane_.submit(
        [source, known = source == solidSource_ ? solid_ : nullptr,
         shapes =
             collectShapesForArt(currentShapes(sprite), hasOnlySensors(sprite))](const Progress&) {
            const std::shared_ptr<const Bitmap> solid =
                known ? known
                      : std::make_shared<Bitmap>(computeSolidBitmap(*source.first, source.second));
            return std::pair(solid, measureCoverage(*solid, shapes));
        },
        [this, source](const std::pair<std::shared_ptr<const Bitmap>, Coverage>& measured) {
            const auto& [solid, coverage] = measured;
            solidSource_ = source;
            solid_ = solid;
            uncovered_->setText(areaPhrase(coverage.uncovered, coverage));
            empty_->setText(areaPhrase(coverage.empty, coverage));
        });
}

void HitboxPanel::paintOverCanvas(QPainter& painter, const Viewport& view) const {
    const Sprite* sprite = editedSprite(workspace_);
    if (sprite == nullptr)
        return;
    const PreparedScene& shown = workspace_.document.shown();
    const ShapeEditing& editing = workspace_.view().shapes;
    const LoadedArt& loaded = sprite->loaded;
    const Engine engine = shown.settings().engine;
    const PlacedHitboxes shapes =
        placeHitboxes(currentShapes(*sprite), toAffine(sprite->pose), engine);
    if (editing.showsCoverage) {
        std::vector<PlacedShape> forArt;
        for (const HitShape& shape :
             collectShapesForArt(currentShapes(*sprite), hasOnlySensors(*sprite)))
            forArt.push_back({shape, toAffine(sprite->pose)});
        paintCoverage(painter, view,
                      shown.rasters()[shown.spriteIndex(sprite->id)].showing(loaded.collision),
                      forArt);
    }
    std::vector<int> neighbours;
    if (editing.showsNeighbours && !editing.isFitting && sprite->sheet())
        neighbours = findAdjacentFrames(loaded);
    for (const int frame : neighbours) {
        Pose pose = sprite->pose;
        pose.origin = computeOriginOnFrame(*loaded.art, frame, loaded.frame, pose.origin);
        const Vec2 scale = loaded.art->frames[frame].scale;
        pose.scale = {pose.scale.x * scale.x / loaded.fileScale().x,
                      pose.scale.y * scale.y / loaded.fileScale().y};
        paintHitboxes(painter, view,
                      placeHitboxes(sprite->sheet()->shapesForFrame(loaded.art.get(), frame),
                                    toAffine(pose), engine),
                      HitboxLook::Faint);
    }
    paintHitboxes(painter, view, shapes, HitboxLook::Outline);
    paintLegend(painter, hitboxLegend(editing.showsCoverage), {6, 6}, view.size.width() - 12);
}

} // namespace hitscope::gui
