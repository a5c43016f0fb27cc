#include "overlay_layers.h"

#include <hitscope/paint/cover_painter.h>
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
                     "and place two pieces (P).");
}

} // namespace

void SubjectLayer::damageChanges(const CanvasState& before) {
    dimIfStale();
    if (before.answers.findings != state_.answers.findings ||
        before.answers.pair != state_.answers.pair || before.options.taken != state_.options.taken)
        for (const Answers* answers : {&before.answers, &state_.answers})
            if (const auto& pair = answers->pair)
                damage(smallerBox(answers->scene().rasters()[pair->a],
                                  answers->scene().rasters()[pair->b]));
}

void SubjectLayer::paintPart(QPainter& painter, const QRect& part) {
    const PreparedScene& scene = state_.answers.scene();
    if (const auto& pair = state_.answers.pair)
        MarkPainter(painter, state_.view, part, state_.options.marks)
            .paintPair(scene.rasters()[pair->a], scene.rasters()[pair->b], pair->result,
                       scene.settings().stride, state_.options.taken);
}

void LineLayer::damageChanges(const CanvasState& before) {
    dimIfStale();
    const Answers& now = state_.answers;
    const std::vector<LineFinding>& lines = now.findings->lines;
    // Hide a blank layer, since Qt would still cache and composite a full pixmap for it.
    setVisible(!lines.empty() || now.line);
    const std::vector<LineFinding>& earlier = before.answers.findings->lines;
    // As one box, since Qt draws hairlines quickly only under a clip that is one rectangle.
    Box changed;
    if (before.answers.line != now.line || before.answers.cover != now.cover ||
        before.options.taken != state_.options.taken)
        for (const Answers* answers : {&before.answers, &now})
            if (answers->line)
                changed = enclosing(changed, answers->line->line.bounds());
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
    if (!changed.empty() && lines.size() > MarkPainter::maxPaintedLines)
        damageAll();
    damage(changed);
}

void LineLayer::paintPart(QPainter& painter, const QRect& part) {
    const Answers& answers = state_.answers;

    MarkPainter marks(painter, state_.view, part, state_.options.marks);
    if (answers.cover && state_.options.marks[static_cast<std::size_t>(Mark::Diagonal)])
        paintCover(painter, state_.view, answers.line->line.from, *answers.cover);
    marks.paintLines(*answers.findings, answers.line ? &*answers.line : nullptr);
    if (const auto& line = answers.line)
        marks.paintLine(line->line, line->result, answers.scene().settings().step,
                        state_.options.taken);
}

void NameLayer::damageChanges(const CanvasState& before) {
    if (isEmpty(before.scene) != isEmpty(state_.scene) || before.pixel != state_.pixel)
        damageAll();
    std::vector<NameTag> earlier = std::exchange(tags_, {});
    if (state_.options.marks[static_cast<std::size_t>(Mark::Name)])
        tags_ = layOutNames(state_.scene, *state_.answers.findings, state_.view, state_.selected);
    for (const NameTag& tag : tags_) {
        const bool isUnchanged = std::erase(earlier, tag) > 0;
        if (!isUnchanged)
            damage(tag.rect);
    }
    for (const NameTag& tag : earlier)
        damage(tag.rect);
}

void NameLayer::paintPart(QPainter& painter, const QRect& part) {
    for (const NameTag& tag : tags_)
        if (tag.rect.intersects(part))
            paintTag(painter, tag);
    if (state_.pixel)
        MarkPainter(painter, state_.view, part).paintCursor(*state_.pixel);
    if (isEmpty(state_.scene))
        paintEmptyAdvice(painter, state_.view.rect());
}

void CallbackLayer::refresh() {
    const bool hadContent = hasContent_;
    hasContent_ = checkContent_();
    if (hadContent || hasContent_)
        damageAll();
}

} // namespace hitscope::gui
