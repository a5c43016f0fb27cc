#pragma once

#include "document/document.h"
#include "document/job_lane.h"
#include "document/selection.h"

#include <hitscope/analysis/explanation.h>
#include <hitscope/sight/cover.h>

namespace hitscope::gui {

/// The findings for one revision of the document, and the one of them that the verdict is about.
struct Answers {
    std::uint64_t revision = 0;
    std::shared_ptr<const Findings> findings = std::make_shared<Findings>();
    /// At most one is set. It need not be among the findings: any two objects can be asked about.
    std::optional<PairFinding> pair{};
    std::optional<LineFinding> line{};
    double milliseconds = 0;
    /// Null unless the line has a target with a size.
    std::shared_ptr<const CoverField> cover{};

    const PreparedScene& scene() const { return findings->scene; }
    Question question() const { return pair ? Question::Touch : Question::Sight; }
    /// The ids of the subject's two objects; empty when there is no subject.
    QStringList subject() const;
    /// Why the subject has no verdict, when it turns on art that could not be read.
    QString doubt() const;
    /// The subject's pixel reads; 0 when the game's test is not a sampled one.
    std::int64_t reads() const {
        if (pair && !pair->result.unsampled)
            return pair->result.reads;
        if (line && !line->result.unsampled)
            return line->result.reads;
        return 0;
    }
};

/// Recomputes the answers on a worker thread whenever the document or the selection changes.
class Analysis : public QObject {
    Q_OBJECT

public:
    Analysis(const Document& document, const Selection& selection);

    /// They may be for an earlier revision: see `isCurrent`.
    const Answers& answers() const { return answers_; }
    bool isCurrent() const { return answers_.revision == document_.revision(); }
    /// Why the current revision has no findings, such as too many pairs.
    const std::optional<Problem>& failure() const { return failure_; }
    const Explanation& explanation() const { return explanation_; }
    bool busy() const { return findingsWorker_.busy() || explanationWorker_.busy(); }

signals:
    void answered();
    void explained();

private:
    void request();
    void receive(Answers answers);

    const Document& document_;
    const Selection& selection_;
    Answers answers_;
    std::optional<Problem> failure_;
    Explanation explanation_;
    JobLane findingsWorker_{JobLane::Running::StopsIfVerySlow};
    JobLane explanationWorker_;
};

} // namespace hitscope::gui
