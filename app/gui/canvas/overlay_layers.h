#pragma once

#include "canvas/canvas_item.h"

#include <hitscope/paint/names.h>

/// The layers that are quick enough to paint anew wherever anything under them is damaged.
namespace hitscope::gui {

/// The pair that the verdict is about, in full detail.
class SubjectLayer final : public Layer {
public:
    explicit SubjectLayer(const CanvasState& state) : Layer(state, Depth::Subject) {}

private:
    void damageChanges(const CanvasState& before) override;
    void paintPart(QPainter& painter, const QRect& part) override;
};

/// The sight lines; the one that the verdict is about in full detail.
class LineLayer final : public Layer {
public:
    explicit LineLayer(const CanvasState& state) : Layer(state, Depth::Lines) {
        setCacheMode(DeviceCoordinateCache);
    }

private:
    void damageChanges(const CanvasState& before) override;
    void paintPart(QPainter& painter, const QRect& part) override;
};

/// The names, the picked pixel, and advice while the scene is empty.
class NameLayer final : public Layer {
public:
    explicit NameLayer(const CanvasState& state) : Layer(state, Depth::Names) {}

    const std::vector<NameTag>& tags() const { return tags_; }

private:
    void damageChanges(const CanvasState& before) override;
    void paintPart(QPainter& painter, const QRect& part) override;

    std::vector<NameTag> tags_;
};

/// Paints through a callback, for the studies or the tool. The painted area is unknown, so while
/// there is content, every change damages the whole layer.
class CallbackLayer final : public Layer {
public:
    CallbackLayer(const CanvasState& state, Depth depth, std::function<bool()> checkContent,
                  std::function<void(QPainter&)> paintAll)
        : Layer(state, depth), checkContent_(std::move(checkContent)),
          paintAll_(std::move(paintAll)) {}

    void refresh();

private:
    void damageChanges(const CanvasState& /*before*/) override { refresh(); }
    void paintPart(QPainter& painter, const QRect& /*part*/) override { paintAll_(painter); }

    std::function<bool()> checkContent_;
    std::function<void(QPainter&)> paintAll_;
    bool hasContent_ = false;
};

} // namespace hitscope::gui
