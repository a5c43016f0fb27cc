#include "analysis.h"

namespace hitscope::gui {
namespace {

struct SubjectWish {
    std::vector<ObjectRef> selected;
    bool asLine;
    /// The subject until now.
    QStringList earlier;
    bool earlierWasPair;
};

/// The most telling finding of the selected objects, or of the scene when none is selected.
void chooseAmongFindings(Answers& answers, const SubjectWish& wish) {
    const PreparedScene& scene = answers.scene();
    std::vector<bool> spriteChosen(scene.scene().sprites.size(), wish.selected.empty());
    std::vector<bool> pieceChosen(scene.scene().pieces.size(), wish.selected.empty());
    for (const ObjectRef object : wish.selected)
        (object.isSprite ? spriteChosen : pieceChosen)[object.index] = true;
    const auto earlierOne = scene.find(wish.earlier.value(0));
    const auto earlierOther = scene.find(wish.earlier.value(1));

    int best = 0;
    const auto isBetter = [&](ObjectRef one, ObjectRef other, bool isPair, Verdict verdict,
                              std::optional<ObjectRef> through) {
        const auto chosen = [&](ObjectRef object) {
            return bool((object.isSprite ? spriteChosen : pieceChosen)[object.index]);
        };
        if (!chosen(one) && !chosen(other) && !(through && chosen(*through)))
            return false;
        // Staying with the same subject lets the user watch it change; only a miss of the selection
        // draws it away.
        const bool same =
            isPair == wish.earlierWasPair && one == earlierOne && other == earlierOther;
        const int rank = verdict == Verdict::Clear ? 1 : verdict == Verdict::Found ? 3 : 9;
        const int score = rank + (!same ? 0 : wish.selected.empty() ? 20 : 3);
        return score > best && (best = score) > 0;
    };
    for (const PairFinding& pair : answers.findings->pairs)
        if (isBetter({true, pair.a}, {true, pair.b}, true, pair.result.verdict(), {}))
            answers.pair = pair;
    for (const LineFinding& line : answers.findings->lines)
        if (isBetter(line.from, line.to, false, line.result.verdict(),
                     line.result.first ? std::optional(ObjectRef{true, line.result.blocker})
                                       : std::nullopt)) {
            answers.line = line;
            answers.pair.reset();
        }
}

void chooseSubject(Answers& answers, const SubjectWish& wish, const Progress& progress) {
    const PreparedScene& scene = answers.scene();
    if (wish.selected.size() != 2) {
        chooseAmongFindings(answers, wish);
        // Dragging a sprite out of the other's box should say how far apart they are, not fall
        // silent.
        const auto one = scene.find(wish.earlier.value(0));
        const auto other = scene.find(wish.earlier.value(1));
        if (!answers.pair && !answers.line && wish.earlierWasPair && one && other &&
            one->isSprite && other->isSprite && wish.selected.size() == 1 &&
            (wish.selected[0] == one || wish.selected[0] == other))
            answers.pair = pairOf(scene, one->index, other->index, progress);
        // Nor should opening the door, or moving the wall, that stood in a line's way.
        if (!answers.pair && !answers.line && !wish.earlierWasPair)
            for (const LineFinding& line : answers.findings->lines)
                if (line.from == one && line.to == other)
                    answers.line = line;
        return;
    }
    ObjectRef from = wish.selected[0];
    ObjectRef to = wish.selected[1];
    if (from.isSprite && to.isSprite && !wish.asLine) {
        answers.pair = pairOf(scene, from.index, to.index, progress);
        return;
    }
    const auto listed = [&](ObjectRef a, ObjectRef b) {
        return std::ranges::any_of(answers.findings->lines, [&](const LineFinding& line) {
            return line.from == a && line.to == b;
        });
    };
    if (!listed(from, to) && listed(to, from))
        std::swap(from, to);
    answers.line = lineOf(scene, from, to);
}

} // namespace

QStringList Answers::subject() const {
    if (pair)
        return {scene().idOf({true, pair->a}), scene().idOf({true, pair->b})};
    return line ? QStringList{scene().idOf(line->from), scene().idOf(line->to)} : QStringList();
}

QString Answers::doubt() const {
    if (pair)
        return doubtAbout(scene(), Question::Touch, {true, pair->a}, {true, pair->b}, {});
    return line ? doubtAbout(scene(), Question::Sight, line->from, line->to, line->result.first)
                : QString();
}

Analysis::Analysis(const Document& document, const Selection& selection)
    : document_(document), selection_(selection) {
    connect(&document, &Document::replaced, this, [this] {
        live_.cancel();
        receive({});
    });
    connect(&document, &Document::changed, this, &Analysis::request);
    connect(&selection, &Selection::changed, this, &Analysis::request);
    connect(&live_, &JobLane::failed, this, [this](const Problem& problem) {
        failure_ = problem;
        receive({document_.revision(), std::make_shared<Findings>(Findings{document_.shown()})});
    });
}

void Analysis::request() {
    const SubjectWish wish{selection_.objectsIn(document_.shown()), selection_.isLine(),
                           answers_.subject(), answers_.pair.has_value()};
    // After a failure the findings are empty, not known, so nothing may be carried over from them.
    const Answers earlier = failure_ ? Answers() : answers_;
    live_.submit(
        [scene = document_.shown(), revision = document_.revision(), earlier,
         wish](const Progress& progress) {
            QElapsedTimer clock;
            clock.start();
            Answers answers{revision, earlier.findings, {}, {}, earlier.milliseconds};
            if (earlier.revision != revision) {
                answers.findings =
                    std::make_shared<Findings>(findAll(scene, progress, earlier.findings.get()));
                answers.milliseconds = static_cast<double>(clock.nsecsElapsed()) / 1e6;
            }
            chooseSubject(answers, wish, progress);
            return answers;
        },
        [this](Answers answers) {
            failure_.reset();
            receive(std::move(answers));
        });
}

void Analysis::receive(Answers answers) {
    const bool sameSubject =
        answers.subject() == answers_.subject() && answers.question() == answers_.question();
    answers_ = std::move(answers);
    if (!sameSubject) {
        explaining_.cancel();
        explanation_ = {};
    }
    if (answers_.pair || answers_.line)
        explaining_.submit(
            [asked = answers_](const Progress& progress) {
                return asked.pair ? explain(asked.scene(), *asked.pair, progress)
                                  : explain(asked.scene(), *asked.line, progress);
            },
            [this](Explanation explanation) {
                explanation_ = std::move(explanation);
                emit explained();
            });
    emit answered();
    if (!sameSubject)
        emit explained();
}

} // namespace hitscope::gui
