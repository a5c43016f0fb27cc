#pragma once

#include "canvas/canvas_item.h"

#include <hitscope/paint/names.h>

/// The layers that are quick enough to paint anew wherever anything under them is damaged.
namespace hitscope::gui {

/// The pair that the verdict is about, in full detail.
class SubjectLayer final : public Layer {
public:
    explicit SubjectLayer(const Showing& showing) : Layer(showing, Depth::Subject) {}

private:
    void damageChanges(const Showing& before) override;
    void paintPart(QPainter& painter, const QRect& part) override;
};

/// The sight lines; the one that the verdict is about in full detail.
class LineLayer final : public Layer {
public:
    explicit LineLayer(const Showing& showing) : Layer(showing, Depth::Lines) {
        setCacheMode(DeviceCoordinateCache);
    }

private:
    void damageChanges(const Showing& before) override;
    void paintPart(QPainter& painter, const QRect& part) override;
};

/// The names, the picked pixel, and advice while the scene is empty.
class NameLayer final : public Layer {
public:
    explicit NameLayer(const Showing& showing) : Layer(showing, Depth::Names) {}

    const std::vector<NameTag>& tags() const { return tags_; }

private:
    void damageChanges(const Showing& before) override;
    void paintPart(QPainter& painter, const QRect& part) override;

    std::vector<NameTag> tags_;
};

/// What the studies or the tool paint. It cannot tell where that is, so while there is any, every
/// change damages it all.
class GuestLayer final : public Layer {
public:
    GuestLayer(const Showing& showing, Depth depth, std::function<bool()> hasAny,
               std::function<void(QPainter&)> paintAll)
        : Layer(showing, depth), hasAny_(std::move(hasAny)), paintAll_(std::move(paintAll)) {}

    void refresh();

private:
    void damageChanges(const Showing& /*before*/) override { refresh(); }
    void paintPart(QPainter& painter, const QRect& /*part*/) override { paintAll_(painter); }

    std::function<bool()> hasAny_;
    std::function<void(QPainter&)> paintAll_;
    bool hadAny_ = false;
};

} // namespace hitscope::gui
