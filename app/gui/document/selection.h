#pragma once

#include <hitscope/raster/prepared_scene.h>

#include <QObject>
#include <QSet>

namespace hitscope::gui {

/// What the user has chosen, shared by the canvas and every panel. It holds ids, and keeps those of
/// objects that are gone for now, so undoing a deletion or scrubbing a trace finds them selected
/// again.
class Selection : public QObject {
    Q_OBJECT

public:
    /// In the order in which they were chosen.
    const QStringList& ids() const { return ids_; }
    const QSet<QString>& idSet() const { return set_; }
    bool contains(const QString& id) const { return set_.contains(id); }
    /// Whether two were chosen as the sight line between them, and not as objects.
    bool isLine() const { return isLine_; }
    std::vector<ObjectRef> objectsIn(const PreparedScene& scene) const;
    std::vector<int> spritesIn(const PreparedScene& scene) const;

    void select(QStringList ids);
    void selectLine(const QString& from, const QString& to);
    void toggle(const QString& id);

    /// The pixel under the loupe.
    std::optional<Point> pixel() const { return pixel_; }
    void pickPixel(std::optional<Point> pixel);

signals:
    void changed();
    void pixelChanged();

private:
    void assign(QStringList ids, bool isLine);

    QStringList ids_;
    QSet<QString> set_;
    bool isLine_ = false;
    std::optional<Point> pixel_;
};

} // namespace hitscope::gui
