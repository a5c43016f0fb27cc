#pragma once

#include <hitscope/collision/pair.h>

#include <QCache>
#include <QListView>
#include <set>

namespace hitscope::gui {

class ListModel;

/// Thumbnails of frames, made as they scroll into view.
class FrameList : public QListView {
public:
    struct Item {
        QString name{};
        PicturePtr picture{};
        /// Shown as a badge.
        std::optional<Verdict> verdict{};
        QString tip{};
        /// The roles of its hitboxes, shown as small symbols.
        std::set<HitboxRole> roles{};
    };

    FrameList(const QString& id, const QString& name);

    /// One frame to a row, with room for its name.
    void useListLayout();
    void setItems(std::vector<Item> items);
    const std::vector<Item>& items() const { return items_; }
    /// Returns the data for a drag of an item. Items can be dragged only when it is set.
    std::function<QMimeData*(int item)> dragData;

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QVariant frameData(int row, int role) const;
    void updateLabels();
    QPixmap thumbnail(int item) const;

    std::vector<Item> items_;
    QStringList labels_;
    ListModel* model_;
    mutable QCache<int, QPixmap> thumbnails_{600};
    QPoint pressedAt_;
};

} // namespace hitscope::gui
