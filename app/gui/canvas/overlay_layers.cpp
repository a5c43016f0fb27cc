#include "overlay_layers.h"

#include <hitscope/paint/mark_painter.h>

#include <QPainter>

namespace hitscope::gui {
namespace {

bool isEmpty(const PreparedScene& scene) {
    return scene.scene().sprites.empty() && scene.scene().pieces.empty();
}

void paintEmptyAdvice(QPainter& painter, const QRect& view) {
    const QRect middle = view.adjusted(40, view.height() / 2 - 50, -40, 0);
    const QFont usual = painter.font();
    QFont large = usual;
    large.setPointSizeF(large.pointSizeF() * 1.5);
    painter.setFont(large);
    painter.setPen(QColor(214, 220, 230));
    painter.drawText(middle, Qt::AlignHCenter, "Drop images, an atlas or a level here");
    painter.setFont(usual);
    painter.setPen(QColor(150, 160, 178));
    painter.drawText(middle.adjusted(0, 40, 0, 0), Qt::AlignHCenter | Qt::TextWordWrap,
                     "Drag two sprites together to test a collision.\nFor sight, draw a wall (W) "
                     "and place two pieces "
                     "(P).\nFile › Examples has scenes to explore.");
}

} // namespace

void SubjectLayer::damageChanges(const Showing& before) {
    dimIfStale();
    if (before.answers.findings != showing_.answers.findings ||
        before.answers.pair != showing_.answers.pair ||
        before.options.taken != showing_.options.taken)
        for (const Answers* answers : {&before.answers, &showing_.answers})
            if (const auto& pair = answers->pair)
                damage(smallerBox(answers->scene().rasters()[pair->a],
                                  answers->scene().rasters()[pair->b]));
}

void SubjectLayer::paintPart(QPainter& painter, const QRect& part) {
    const PreparedScene& scene = showing_.answers.scene();
    if (const auto& pair = showing_.answers.pair)
        MarkPainter(painter, showing_.view, part, showing_.options.marks)
            .paintPair(scene.rasters()[pair->a], scene.rasters()[pair->b], pair->result,
                       scene.settings().stride, showing_.options.taken);
}

void LineLayer::damageChanges(const Showing& before) {
    dimIfStale();
    const Answers& now = showing_.answers;
    const std::vector<LineFinding>& lines = now.findings->lines;
    // Qt keeps and lays over a whole picture even of a layer that is blank.
    setVisible(!lines.empty() || now.line);
    const std::vector<LineFinding>& earlier = before.answers.findings->lines;
    // As one box, since Qt draws hairlines quickly only under a clip that is one rectangle.
    Box changed;
    if (before.answers.line != now.line || before.options.taken != showing_.options.taken)
        for (const Answers* answers : {&before.answers, &now})
            if (answers->line)
                changed = enclosing(changed, answers->line->line.crop());
    if (before.answers.findings == now.findings)
        return damage(changed);
    if (lines.size() != earlier.size() ||
        now.scene().settings().step != before.answers.scene().settings().step)
        return damageAll();
    for (std::size_t index = 0; index < lines.size(); ++index)
        if (lines[index] != earlier[index])
            changed =
                enclosing(changed, enclosing(lines[index].line.crop(), earlier[index].line.crop()));
    // A line that comes into view can push another past the limit.
    if (!changed.empty() && lines.size() > MarkPainter::mostLines)
        damageAll();
    damage(changed);
}

void LineLayer::paintPart(QPainter& painter, const QRect& part) {
    const Answers& answers = showing_.answers;

    MarkPainter marks(painter, showing_.view, part, showing_.options.marks);
    marks.paintLines(*answers.findings, answers.line ? &*answers.line : nullptr);
    if (const auto& line = answers.line)
        marks.paintLine(line->line, line->result, answers.scene().settings().step,
                        showing_.options.taken);
}

void NameLayer::damageChanges(const Showing& before) {
    if (isEmpty(before.scene) != isEmpty(showing_.scene) || before.pixel != showing_.pixel)
        damageAll();
    std::vector<NameTag> earlier = std::exchange(tags_, {});
    if (showing_.options.marks[static_cast<std::size_t>(Mark::Name)])
        tags_ = layOutNames(showing_.scene, *showing_.answers.findings, showing_.view,
                            showing_.selected);
    for (const NameTag& tag : tags_)
        if (std::erase(earlier, tag) == 0)
            damage(tag.rect);
    for (const NameTag& tag : earlier)
        damage(tag.rect);
}

void NameLayer::paintPart(QPainter& painter, const QRect& part) {
    for (const NameTag& tag : tags_)
        if (tag.rect.intersects(part))
            paintTag(painter, tag);
    if (showing_.pixel)
        MarkPainter(painter, showing_.view, part).paintCursor(*showing_.pixel);
    if (isEmpty(showing_.scene))
        paintEmptyAdvice(painter, showing_.view.rect());
}

void GuestLayer::refresh() {
    if (const bool had = std::exchange(hadAny_, hasAny_()); had || hadAny_)
        damageAll();
}

} // namespace hitscope::gui
