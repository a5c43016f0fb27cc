#pragma once

#include <hitscope/paint/viewport.h>
#include <hitscope/report/findings.h>

class QPainter;

/// The names of sprites and pieces, on tags beside them.
namespace hitscope {

struct NameTag {
    /// In the view.
    QRect rect{};
    QString text{};

    friend bool operator==(const NameTag&, const NameTag&) = default;
};

/// A tag covers no art, no contact and no other tag, and a name for which there is no such place is
/// left out. The ids in `selected` are placed first, clear of their handles. When there are too
/// many objects, only they are named.
std::vector<NameTag> layOutNames(const PreparedScene& scene, const Findings& findings,
                                 const Viewport& view, const QStringList& selected = {});

/// A tag with its top centred on `at`.
NameTag makeNameTag(QPoint at, const QString& text);
void paintTag(QPainter& painter, const NameTag& tag);

} // namespace hitscope
