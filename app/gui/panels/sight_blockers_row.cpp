#include "panels/sight_blockers_row.h"

#include "widgets/parts.h"

#include <hitscope/analysis/contact_sentences.h>
#include <hitscope/collision/shape_groups.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/level/level_import.h>

#include <QMenu>

namespace hitscope::gui {
namespace {

bool doLayersBlockSight(const Scene& scene, const QString& keyStart) {
    if (!scene.import)
        return false;
    const auto first = scene.import->layers.lowerBound(keyStart);
    return first != scene.import->layers.end() && first.key().startsWith(keyStart) &&
           first->role.blocksSight;
}

/// The layers that the scene's obstacles are on.
std::uint32_t collectObstacleLayers(const Scene& scene) {
    std::uint32_t used = 0;
    for (const Sprite& sprite : scene.sprites) {
        if (!sprite.blocksSight)
            continue;
        const Collider collider(chooseColliderGeometry(sprite, {.test = PairTest::Hitboxes}), {},
                                {});
        for (const PlacedHitbox& shape : collider.listRepresentatives())
            used |= shape.layers && shape.role == HitboxRole::Body ? shape.layers->layer : 0;
    }
    return used;
}

} // namespace

SightBlockersRow::SightBlockersRow(Workspace& workspace)
    : document_(workspace.document),
      button_(named(new QPushButton, "sightBlockers", "What blocks sight")) {
    button_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    button_->setMenu(new QMenu(button_));
    setLayout(column({labelledRow(plainLabel("Blocks sight"), {button_})}));
    connect(button_->menu(), &QMenu::aboutToShow, this, &SightBlockersRow::fillMenu);
    connect(&document_, &Document::edited, this, &SightBlockersRow::refresh);
}

void SightBlockersRow::refresh() {
    const Scene& scene = document_.scene();
    const std::uint32_t mask = scene.settings.sightLayers.value_or(0);
    QString text = layersPhrase(mask, {});
    if (doLayersBlockSight(scene, occluderGroup()))
        text = mask == 0 ? "light occluders" : "occluders, " + text;
    constexpr int mostWidth = 140;
    button_->setText(fontMetrics().elidedText(text, Qt::ElideRight, mostWidth));
    button_->setToolTip(text);
}

void SightBlockersRow::setLayers(std::uint32_t mask) {
    document_.editSettings("Set Sight Layers",
                           [mask](Settings& settings) { settings.sightLayers = mask; });
}

void SightBlockersRow::addLevelLayerSwitch(const QString& text, const QString& keyStart) {
    QAction* action = button_->menu()->addAction(text, this, [this, keyStart](bool on) {
        document_.edit("Set What Blocks Sight",
                       [&](Scene& scene) { setLayersBlockSight(scene, keyStart, on); });
    });
    action->setCheckable(true);
    action->setChecked(doLayersBlockSight(document_.scene(), keyStart));
    action->setEnabled(hasImportedLayers(document_.scene(), keyStart));
}

void SightBlockersRow::fillMenu() {
    QMenu* menu = button_->menu();
    menu->clear();
    const Scene& scene = document_.scene();
    const std::shared_ptr<const Level> level = document_.library()->importedLevel(scene);
    LayerNames names = level ? level->layerNames : LayerNames();
    names.insert(collectLayerNames(scene));
    const std::uint32_t mask = scene.settings.sightLayers.value_or(0);
    std::uint32_t listedLayers =
        collectObstacleLayers(scene) | (mask == allCollisionLayers ? 0 : mask);
    for (const int number : names.keys())
        listedLayers |= std::uint32_t{1} << (number - 1);
    for (int number = 1; number <= collisionLayerCount; ++number) {
        const std::uint32_t bit = std::uint32_t{1} << (number - 1);
        if ((listedLayers & bit) == 0)
            continue;
        const QString text =
            QString("Layer %1  %2")
                .arg(QString::number(number), names.value(number).replace('&', "&&"));
        QAction* action = menu->addAction(text.trimmed(), this,
                                          [=, this] { setLayers((mask & listedLayers) ^ bit); });
        action->setCheckable(true);
        action->setChecked((mask & bit) != 0);
    }
    menu->addSeparator();
    addLevelLayerSwitch("Light Occluders", occluderGroup());
    addLevelLayerSwitch("Moving Bodies on These Layers", movingBodiesLayer());
    menu->addSeparator();
    menu->addAction("All Layers", this, [this] { setLayers(allCollisionLayers); });
    menu->addAction("No Layers", this, [this] { setLayers(0); });
    for (const LevelRay& ray : level ? level->rays : std::vector<LevelRay>())
        menu->addAction(QString("Same as Ray " + ray.name + ": " + layersPhrase(ray.mask, names))
                            .replace('&', "&&"),
                        this, [this, scanned = ray.mask] { setLayers(scanned); });
}

} // namespace hitscope::gui
