#include "analysis.h"

namespace hitscope::gui {
namespace {

/// What the subject of the verdict is chosen from.
struct SubjectCriteria {
    std::vector<ObjectRef> selected;
    bool asLine;
    /// The subject until now.
    QStringList earlier;
    bool earlierWasPair;
};

int scoreVerdict(Verdict verdict) {
    if (verdict == Verdict::Clear)
        return 1;
    if (verdict == Verdict::Filtered)
        return 2;
    if (verdict == Verdict::Found || verdict == Verdict::Detected)
        return 3;
    return 9;
}

/// Picks the highest-scoring finding of the selected objects, or of the scene when none is
/// selected.
void chooseAmongFindings(Answers& answers, const SubjectCriteria& criteria) {
    const PreparedScene& scene = answers.scene();
    std::vector<bool> isSpriteSelected(scene.scene().sprites.size(), criteria.selected.empty());
    std::vector<bool> isPieceSelected(scene.scene().pieces.size(), criteria.selected.empty());
    for (const ObjectRef object : criteria.selected) {
        if (object.isSprite)
            isSpriteSelected[object.index] = true;
        else
            isPieceSelected[object.index] = true;
    }
    const auto earlierOne = scene.find(criteria.earlier.value(0));
    const auto earlierOther = scene.find(criteria.earlier.value(1));

    const auto isSelected = [&](ObjectRef object) -> bool {
        return object.isSprite ? isSpriteSelected[object.index] : isPieceSelected[object.index];
    };
    // A finding that involves no selected object scores 0.
    const auto scoreFinding = [&](ObjectRef one, ObjectRef other, bool isPair, Verdict verdict,
                                  std::optional<ObjectRef> blocker) {
        if (!isSelected(one) && !isSelected(other) && !(blocker && isSelected(*blocker)))
            return 0;
        // A level's box holds everything in it, so a clear pair with it is the last resort.
        const auto& sprites = scene.scene().sprites;
        if (isPair && verdict == Verdict::Clear && !criteria.selected.empty() &&
            (isFixed(sprites[one.index]) || isFixed(sprites[other.index])))
            return 1;
        int score = 1 + scoreVerdict(verdict);
        // The previous subject gets a bonus, so that the user can watch it change. Only a wrong
        // verdict on a selected object outscores it.
        if (isPair == criteria.earlierWasPair && one == earlierOne && other == earlierOther)
            score += criteria.selected.empty() ? 20 : 3;
        return score;
    };

    int bestScore = 0;
    for (const PairFinding& pair : answers.findings->pairs) {
        const int score =
            scoreFinding({true, pair.a}, {true, pair.b}, true, pair.result.verdict(), {});
        if (score > bestScore) {
            bestScore = score;
            answers.pair = pair;
        }
    }
    for (const LineFinding& line : answers.findings->lines) {
        std::optional<ObjectRef> blocker;
        if (line.result.first)
            blocker = ObjectRef{true, line.result.blocker};
        const int score = scoreFinding(line.from, line.to, false, line.result.verdict(), blocker);
        if (score > bestScore) {
            bestScore = score;
            answers.line = line;
            answers.pair.reset();
        }
    }
}

void chooseSubject(Answers& answers, const SubjectCriteria& criteria, const Progress& progress) {
    const PreparedScene& scene = answers.scene();
    if (criteria.selected.size() != 2) {
        chooseAmongFindings(answers, criteria);
        // Keep the previous pair when one sprite is dragged out of the other's box, to show how far
        // apart they are.
        const auto one = scene.find(criteria.earlier.value(0));
        const auto other = scene.find(criteria.earlier.value(1));
        if (!answers.pair && !answers.line && criteria.earlierWasPair && one && other &&
            one->isSprite && other->isSprite && criteria.selected.size() == 1 &&
            (criteria.selected[0] == one || criteria.selected[0] == other))
            answers.pair = evaluatePair(scene, one->index, other->index, progress);
        // Keep the previous line when the door or wall that blocked it is opened or moved.
        if (!answers.pair && !answers.line && !criteria.earlierWasPair)
            for (const LineFinding& line : answers.findings->lines)
                if (line.from == one && line.to == other)
                    answers.line = line;
        return;
    }
    ObjectRef from = criteria.selected[0];
    ObjectRef to = criteria.selected[1];
    if (from.isSprite && to.isSprite && !criteria.asLine) {
        answers.pair = evaluatePair(scene, from.index, to.index, progress);
        return;
    }
    const auto isListed = [&](ObjectRef a, ObjectRef b) {
        return std::ranges::any_of(answers.findings->lines, [&](const LineFinding& line) {
            return line.from == a && line.to == b;
        });
    };
    if (!criteria.asLine && !isListed(from, to) && isListed(to, from))
        std::swap(from, to);
    answers.line = evaluateLine(scene, from, to);
}

} // namespace

QStringList Answers::subject() const {
    if (pair)
        return {scene().objectId({true, pair->a}), scene().objectId({true, pair->b})};
    return line ? QStringList{scene().objectId(line->from), scene().objectId(line->to)}
                : QStringList();
}

QString Answers::doubt() const {
    if (pair)
        return doubtAbout(scene(), Question::Touch, {true, pair->a}, {true, pair->b}, {});
    return line ? doubtAbout(scene(), Question::Sight, line->from, line->to,
                             line->result.findDecidingObstacle())
                : QString();
}

Analysis::Analysis(const Document& document, const Selection& selection)
    : document_(document), selection_(selection) {
    connect(&document, &Document::replaced, this, [this] {
        findingsWorker_.cancel();
        receive({});
    });
    connect(&document, &Document::changed, this, &Analysis::request);
    connect(&selection, &Selection::changed, this, &Analysis::request);
    connect(&findingsWorker_, &JobLane::failed, this, [this](const Problem& problem) {
        failure_ = problem;
        receive({document_.revision(), std::make_shared<Findings>(Findings{document_.shown()})});
    });
}

void Analysis::request() {
    const SubjectCriteria criteria{selection_.objectsIn(document_.shown()), selection_.isLine(),
                                   answers_.subject(), answers_.pair.has_value()};
    // After a failure the findings are empty, not known, so nothing may be carried over from them.
    const Answers earlier = failure_ ? Answers() : answers_;
    findingsWorker_.submit(
        [scene = document_.shown(), revision = document_.revision(), earlier,
         criteria](const Progress& progress) {
            QElapsedTimer clock;
            clock.start();
            Answers answers{revision, earlier.findings, {}, {}, earlier.milliseconds};
            if (earlier.revision != revision) {
                answers.findings =
                    std::make_shared<Findings>(findAll(scene, progress, earlier.findings.get()));
                answers.milliseconds = static_cast<double>(clock.nsecsElapsed()) / 1e6;
            }
            chooseSubject(answers, criteria, progress);
            if (answers.line && answers.line->result.share)
                answers.cover = std::make_shared<CoverField>(
                    computeCoverField(answers.scene(), answers.line->line));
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
        explanationWorker_.cancel();
        explanation_ = {};
    }
    if (answers_.pair || answers_.line)
        explanationWorker_.submit(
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
