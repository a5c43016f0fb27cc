#include "groups_dialog.h"

#include "widgets/parts.h"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QTableWidget>

#include <set>

namespace hitscope::gui {
namespace {

constexpr int mostGroupsShown = 100;

QStringList listCollisionGroups(const Scene& scene) {
    std::set<QString> groups;
    for (const Sprite& sprite : scene.sprites)
        if (sprite.collides)
            groups.insert(sprite.group);
    return {groups.begin(), groups.end()};
}

void setTested(Scene& scene, const QString& one, const QString& other, bool tested) {
    const auto isThisPair = [&](const GroupPair& pair) {
        return pair == GroupPair(one, other) || pair == GroupPair(other, one);
    };
    std::erase_if(scene.untestedGroups, isThisPair);
    if (scene.testedGroups)
        std::erase_if(*scene.testedGroups, isThisPair);
    // A scene lists either the pairs that are tested, or those that are not.
    if (tested && scene.testedGroups)
        scene.testedGroups->emplace_back(one, other);
    else if (!tested && !scene.testedGroups)
        scene.untestedGroups.emplace_back(one, other);
}

Qt::CheckState groupPairCheckState(const Scene& scene, const QString& one, const QString& other) {
    return scene.testsGroups(one, other) ? Qt::Checked : Qt::Unchecked;
}

/// Switches between listing the tested pairs and listing the untested ones, without changing which
/// pairs of `groups` are tested.
void setListsTested(Scene& scene, const QStringList& groups, bool listsTested) {
    const Scene before = scene;
    scene.untestedGroups.clear();
    scene.testedGroups = listsTested ? std::optional(std::vector<GroupPair>()) : std::nullopt;
    auto& pairs = listsTested ? *scene.testedGroups : scene.untestedGroups;
    for (qsizetype one = 0; one < groups.size(); ++one)
        for (qsizetype other = one; other < groups.size(); ++other)
            if (before.testsGroups(groups[one], groups[other]) == listsTested)
                pairs.emplace_back(groups[one], groups[other]);
}

} // namespace

void editCollisionGroups(QWidget* parent, Document& document) {
    const QStringList all = listCollisionGroups(document.scene());
    const QStringList groups = all.mid(0, mostGroupsShown);
    const auto count = static_cast<int>(groups.size());
    QDialog dialog(parent);
    dialog.setObjectName("groupsDialog");
    dialog.setWindowTitle("Collision Groups");
    auto* table = named(new QTableWidget(count, count), "groups",
                        "Groups that are tested against each other");
    QStringList titles = groups;
    if (!titles.isEmpty() && titles.front().isEmpty())
        titles.front() = "(no group)";
    table->setHorizontalHeaderLabels(titles);
    table->setVerticalHeaderLabels(titles);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setTabKeyNavigation(false);
    for (int one = 0; one < count; ++one)
        for (int other = 0; other < count; ++other) {
            auto* item = new QTableWidgetItem;
            item->setCheckState(groupPairCheckState(document.scene(), groups[one], groups[other]));
            item->setData(Qt::AccessibleTextRole, titles[one] + " against " + titles[other]);
            table->setItem(one, other, item);
        }
    QObject::connect(table, &QTableWidget::itemChanged, table, [&](QTableWidgetItem* item) {
        const QString& one = groups[item->row()];
        const QString& other = groups[item->column()];
        document.commit("Set Collision Groups", [&](Scene& scene) {
            setTested(scene, one, other, item->checkState() == Qt::Checked);
        });
        const QSignalBlocker blocker(table);
        for (QTableWidgetItem* cell : {item, table->item(item->column(), item->row())})
            cell->setCheckState(groupPairCheckState(document.scene(), one, other));
    });
    auto* onlyTicked = named(new QCheckBox("New groups collide with nothing until they are ticked"),
                             "onlyTicked", "Test only what is ticked");
    onlyTicked->setChecked(document.scene().testedGroups.has_value());
    QObject::connect(onlyTicked, &QCheckBox::clicked, table, [&](bool on) {
        document.commit("Set Collision Groups",
                        [&](Scene& scene) { setListsTested(scene, all, on); });
        onlyTicked->setChecked(document.scene().testedGroups.has_value());
    });
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* untickAll = named(buttons->addButton("Untick All", QDialogButtonBox::ActionRole),
                                   "untickAll", "Untick all");
    QObject::connect(untickAll, &QPushButton::clicked, table, [&] {
        document.commit("Set Collision Groups", [](Scene& scene) {
            scene.untestedGroups.clear();
            scene.testedGroups.emplace();
        });
        const QSignalBlocker blocker(table);
        onlyTicked->setChecked(document.scene().testedGroups.has_value());
        for (int one = 0; one < count; ++one)
            for (int other = 0; other < count; ++other)
                table->item(one, other)
                    ->setCheckState(
                        groupPairCheckState(document.scene(), groups[one], groups[other]));
    });
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(
        paragraph("Two sprites collide only when their groups are ticked here. Set a sprite's "
                  "group in Properties." +
                  (all.size() > count ? QString(" Only the first %1 groups are shown.").arg(count)
                                      : QString())));
    layout->addWidget(table, 1);
    layout->addWidget(onlyTicked);
    layout->addWidget(buttons);
    dialog.resize(540, 320);
    dialog.exec();
}

} // namespace hitscope::gui
