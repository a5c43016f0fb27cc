#pragma once

#include "document/shape_edits.h"
#include "driver/window_driver.h"

#include <support/sandbox.h>

namespace hitscope::test {

/// A solid square of 20 px at (0, 0), which has no shapes.
inline QString squareScene(const Sandbox& box) {
    QImage image(20, 20, QImage::Format_ARGB32);
    image.fill(Qt::gray);
    box.write("block.png", image);
    return box.write(
        "block.hitscope",
        QByteArray(
            R"({"hitscope": 1, "sprites": [{"id": "a", "image": "block.png"}, {"id": "b", "image": "block.png", "x": 30}]})"));
}

inline void openHitboxEditor(WindowDriver& user, const QString& id) {
    user.workspace.selection.select({id});
    user.press("H");
}

inline void drawRect(WindowDriver& user) {
    openHitboxEditor(user, "a");
    user.push("rectanglePen");
    user.drag({2.2, 2.2}, {11.8, 24.2});
}

inline std::vector<double> readShapeNumbers(const WindowDriver& user, const QString& id,
                                            int shape) {
    return gui::currentShapes(user.sprite(id)).at(shape).shape.numbers();
}

inline QByteArray sheetWith(const QByteArray& shape) {
    return R"({"hitboxes": 1, "image": "block.png", "frames": [{"name": "block", "shapes": [)" +
           shape + "]}]}";
}

} // namespace hitscope::test
