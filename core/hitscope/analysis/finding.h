#pragma once

#include <hitscope/scene/scene.h>

#include <functional>

/// All that lists, report writers and --fail-on know of what was found.
namespace hitscope {

struct Figure {
    using Value = std::variant<std::monostate, bool, std::int64_t, double, QString, Point, Box,
                               std::vector<Point>, QStringList, Vec2>;

    /// Its path in JSON, such as "exact/area". Null for a figure that is only for people.
    const char* key = nullptr;
    Value value{};
    /// Null for a figure that is only for programs.
    const char* label = nullptr;
    const char* unit = "";

    /// The value and unit, for people.
    QString text() const;
};

template <typename T>
Figure::Value orNull(const std::optional<T>& value) {
    return value ? Figure::Value(*value) : Figure::Value();
}

/// The figure whose key is, or ends in, `name`; null when there is none.
const Figure* findFigure(const std::vector<Figure>& figures, std::string_view name);
/// That figure's whole number, or 0.
std::int64_t readCount(const std::vector<Figure>& figures, std::string_view name);

/// It holds no pixels and no scene.
struct Finding {
    /// "pair", "line", "gap", …
    const char* kind = "";
    Severity severity = Severity::None;
    /// "hit", "missed", "holds", …
    QString verdict{};
    /// The word by which --fail-on asks for it; null when it is no fault.
    const char* fault = nullptr;
    /// Ids, and whether two of them are taken as a pair or as the ends of a line.
    QStringList subjects{};
    Question question = Question::Touch;
    /// In the world: what it is about, and the pixel that decides it.
    Box place{};
    std::optional<Point> at{};
    std::vector<Figure> figures{};
    QString sentence{};
    QStringList notes{};
    /// Stays the same when the verdict changes, as a test's name must.
    QString name{};

    const Figure* figure(std::string_view name) const { return findFigure(figures, name); }
    std::int64_t count(std::string_view name) const { return readCount(figures, name); }
    bool fails(const QStringList& failOn) const;
    /// Sorts the worst first.
    std::pair<int, std::int64_t> rank() const {
        return {-static_cast<int>(severity), -count("area")};
    }
    /// Unless `reason` is empty, says that the scene's engine might answer otherwise.
    void markApproximate(const QString& reason);
};

/// Findings of one kind. There may be a million, so each is made when it is asked for, on any
/// thread, from results that must outlive the list.
struct FindingList {
    /// Of its array in JSON.
    const char* key = "";
    /// "Sight lines"
    const char* title = "";
    /// How its faults are counted: "missed". Null for a list of nothing but faults, which is
    /// counted even when empty.
    const char* faulty = "";
    std::size_t size = 0;
    std::function<Finding(std::size_t)> at{};
    /// An upper bound on their severity, so that a check can skip the list without building each
    /// finding.
    Severity ceiling = Severity::Undecided;

    template <typename Visit>
    void forEach(const Visit& visit) const {
        for (std::size_t index = 0; index < size; ++index)
            visit(at(index));
    }
};

/// For a sprite whose art or shapes, or with no `id` for a file, that could not be read.
Finding unreadFinding(const Problem& problem, const QString& id = {});
/// All that could not be read of the scene's level, art and shapes, and then `others`.
FindingList unreadInputs(const Scene& scene, const Problems& others = {});

/// A sentence for each failed expectation, and one for each fault in `failOn` that there is.
QStringList listFailureSentences(const std::vector<FindingList>& lists, const QStringList& failOn);
/// The first finding that is undecided or says what could not be read. A check passes only when
/// there is none.
std::optional<Finding> firstUndecided(const std::vector<FindingList>& lists);

/// A finding's verdict for people, where scripts have a keyword.
QString verdictLabel(const QString& verdict);

} // namespace hitscope
