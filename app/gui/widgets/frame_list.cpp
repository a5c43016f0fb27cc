#include "frame_list.h"

#include "widgets/list_model.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <hitscope/base/phrases.h>
#include <hitscope/paint/hitbox_painter.h>
#include <hitscope/paint/pictures.h>
#include <hitscope/scene/words.h>

#include <QApplication>
#include <QDrag>
#include <QMouseEvent>
#include <QPainter>
#include <hitscope/base/short_names.h>

namespace hitscope::gui {
namespace {

constexpr int thumbnailSide = 56;

QString describeRoles(const std::set<HitboxRole>& roles) {
    QStringList words;
    for (const HitboxRole role : roles)
        words << roleWords()[static_cast<int>(role)];
    return words.isEmpty() ? QString() : "It has " + listed(words) + " shapes. ";
}

/// An icon that Qt does not tint with the highlight colour when it is selected.
QIcon makeUntintedIcon(const QPixmap& picture) {
    QIcon icon(picture);
    icon.addPixmap(picture, QIcon::Selected);
    return icon;
}

} // namespace

FrameList::FrameList(const QString& id, const QString& name)
    : model_(new ListModel(this, {"Frame"}, [this](int row, int /*column*/, int role) {
          return frameData(row, role);
      })) {
    named(this, id, name);
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setUniformItemSizes(true);
    setIconSize({thumbnailSide, thumbnailSide});
    setGridSize({thumbnailSide + 10, thumbnailSide + fontMetrics().height() + 10});
    setTextElideMode(Qt::ElideMiddle);
    setFrameShape(NoFrame);
    setSelectionRectVisible(false);
    setMinimumHeight(60);
    setModel(model_);
}

QVariant FrameList::frameData(int row, int role) const {
    const Item& item = items_[row];
    switch (role) {
    case Qt::DisplayRole:
        return labels_.at(row);
    case Qt::DecorationRole:
        return makeUntintedIcon(thumbnail(row));
    case Qt::ToolTipRole:
        return item.name + ", " + sizeText(item.picture->box().width, item.picture->box().height) +
               " px. " + describeRoles(item.roles) + item.tip;
    case Qt::SizeHintRole:
        return viewMode() == ListMode ? QSize(60, iconSize().height() + 4)
                                      : gridSize() - QSize(2, 2);
    default:
        return {};
    }
}

void FrameList::useListLayout() {
    setViewMode(ListMode);
    setGridSize({});
    setIconSize({40, 40});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void FrameList::setItems(std::vector<Item> items) {
    model_->refresh([&] {
        for (const int cached : thumbnails_.keys())
            if (cached >= std::ssize(items) || items[cached].picture != items_[cached].picture ||
                items[cached].verdict != items_[cached].verdict ||
                items[cached].roles != items_[cached].roles)
                thumbnails_.remove(cached);
        items_ = std::move(items);
        updateLabels();
        return static_cast<int>(items_.size());
    });
}

void FrameList::updateLabels() {
    labels_.clear();
    for (const Item& item : items_)
        labels_ << item.name;
    // The list layout mixes files, and has room for whole names.
    if (viewMode() == ListMode)
        return;
    labels_ = dropCommonWords(labels_);
    constexpr int widestCell = 150;
    const auto longest = std::ranges::max_element(labels_, {}, &QString::size);
    const int width = longest != labels_.end() ? fontMetrics().horizontalAdvance(*longest) + 16 : 0;
    setGridSize({std::clamp(width, thumbnailSide + 10, widestCell), gridSize().height()});
}

QPixmap FrameList::thumbnail(int item) const {
    if (const QPixmap* known = thumbnails_.object(item))
        return *known;
    const auto& [name, picture, verdict, tip, roles] = items_[item];
    QPixmap thumb(iconSize() * devicePixelRatio());
    thumb.setDevicePixelRatio(devicePixelRatio());
    QPainter painter(&thumb);
    const QRect whole(QPoint(), iconSize());
    paintChequers(painter, whole);
    if (!picture->box().empty()) {
        const QRectF place = sliceViewport(picture->box(), iconSize()).toView(picture->box());
        const QImage image = picture->read(picture->box());
        const QSize pixels = (place.size() * devicePixelRatio()).toSize().expandedTo({1, 1});
        painter.drawImage(place,
                          image.scaled(pixels, Qt::IgnoreAspectRatio,
                                       pixels.width() < image.width() ? Qt::SmoothTransformation
                                                                      : Qt::FastTransformation));
    }
    if (verdict && *verdict != Verdict::Clear) {
        painter.fillRect(0, thumbnailSide - 4, thumbnailSide, 4, toColour(*verdict));
        verdictIcon(*verdict).paint(&painter, thumbnailSide - 20, 0, 20, 20);
    }
    for (const HitboxRole role : roles)
        paintRoleIcon(painter, role, {7, 7.0 + 12 * static_cast<int>(role)});
    painter.end();
    thumbnails_.insert(item, new QPixmap(thumb));
    return thumb;
}

void FrameList::mousePressEvent(QMouseEvent* event) {
    pressedAt_ = event->pos();
    QListView::mousePressEvent(event);
}

void FrameList::mouseMoveEvent(QMouseEvent* event) {
    const QModelIndex pressed = indexAt(pressedAt_);
    if (!dragData || !event->buttons().testFlag(Qt::LeftButton) || !pressed.isValid()) {
        QListView::mouseMoveEvent(event);
    } else if ((event->pos() - pressedAt_).manhattanLength() >= QApplication::startDragDistance()) {
        auto* drag = new QDrag(this);
        drag->setMimeData(dragData(pressed.row()));
        drag->setPixmap(thumbnail(pressed.row()));
        drag->setHotSpot({iconSize().width() / 2, iconSize().height() / 2});
        drag->exec(Qt::CopyAction);
    }
}

} // namespace hitscope::gui
