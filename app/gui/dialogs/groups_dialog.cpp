#include "groups_dialog.h"

#include "widgets/parts.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QTableWidget>

#include <set>

namespace hitscope::gui {
namespace {

constexpr int mostGroupsShown = 100;

QStringList groupsOf(const Scene& scene) {
    std::set<QString> groups;
    for (const Sprite& sprite : scene.sprites)
        if (sprite.collides)
            groups.insert(sprite.group);
    return {groups.begin(), groups.end()};
}

void setTested(Scene& scene, const QString& one, const QString& other, bool tested) {
    std::erase_if(scene.untestedGroups, [&](const GroupPair& pair) {
        return pair == GroupPair(one, other) || pair == GroupPair(other, one);
    });
    if (!tested)
        scene.untestedGroups.emplace_back(one, other);
}

} // namespace

void editCollisionGroups(QWidget* parent, Document& document) {
    const QStringList all = groupsOf(document.scene());
    const QStringList groups = all.mid(0, mostGroupsShown);
    const auto count = static_cast<int>(groups.size());
    QDialog dialog(parent);
    dialog.setObjectName("groupsDialog");
    dialog.setWindowTitle("Collision Groups");
    auto* table = named(new QTableWidget(count, count), "groups", "Groups that are tested against each other");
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
            item->setCheckState(document.scene().testsGroups(groups[one], groups[other]) ? Qt::Checked : Qt::Unchecked);
            item->setData(Qt::AccessibleTextRole, titles[one] + " against " + titles[other]);
            table->setItem(one, other, item);
        }
    QObject::connect(table, &QTableWidget::itemChanged, table, [&](QTableWidgetItem* item) {
        const QString& one = groups[item->row()];
        const QString& other = groups[item->column()];
        document.edit("Set Collision Groups",
                      [&](Scene& scene) { setTested(scene, one, other, item->checkState() == Qt::Checked); });
        const QSignalBlocker silence(table);
        for (QTableWidgetItem* twin : {item, table->item(item->column(), item->row())})
            twin->setCheckState(document.scene().testsGroups(one, other) ? Qt::Checked : Qt::Unchecked);
    });
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(
        paragraph("Two sprites are a pair only when their groups are ticked here. Give sprites a group in Properties." +
                  (all.size() > count ? QString(" Only the first %1 groups are shown.").arg(count) : QString())));
    layout->addWidget(table, 1);
    layout->addWidget(buttons);
    dialog.resize(540, 320);
    dialog.exec();
}

} // namespace hitscope::gui
