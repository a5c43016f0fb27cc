#include <hitscope/analysis/finding.h>

#include <hitscope/base/phrases.h>
#include <hitscope/scene/unread.h>

#include <map>

namespace hitscope {
namespace {

struct FigureFormatter {
    const char* unit;

    QString operator()(std::monostate /*none*/) const { return "none"; }
    QString operator()(bool value) const { return value ? "yes" : "no"; }
    QString operator()(std::int64_t value) const { return grouped(value) + unit; }
    QString operator()(double value) const { return decimal(value) + unit; }
    QString operator()(const QString& text) const { return text; }
    QString operator()(Point point) const { return pointText(point); }
    QString operator()(Vec2 place) const { return placeText(place); }
    QString operator()(const Box& box) const {
        return sizeText(box.width, box.height) + " at " + pointText(box.topLeft());
    }
    QString operator()(const std::vector<Point>& points) const {
        return counted(std::ssize(points), "point");
    }
    QString operator()(const QStringList& texts) const { return listed(texts); }
};

} // namespace

QString Figure::text() const {
    return std::visit(FigureFormatter{unit}, value);
}

const Figure* findFigure(const std::vector<Figure>& figures, std::string_view name) {
    const auto found = std::ranges::find_if(figures, [&](const Figure& each) {
        const std::string_view key = each.key != nullptr ? each.key : "";
        return key.substr(key.rfind('/') + 1) == name;
    });
    return found == figures.end() ? nullptr : &*found;
}

std::int64_t readCount(const std::vector<Figure>& figures, std::string_view name) {
    const Figure* found = findFigure(figures, name);
    const auto* number = found != nullptr ? std::get_if<std::int64_t>(&found->value) : nullptr;
    return number != nullptr ? *number : 0;
}

bool Finding::fails(const QStringList& failOn) const {
    return severity >= Severity::Error ||
           (fault != nullptr && failOn.contains(QLatin1String(fault)));
}

void Finding::markApproximate(const QString& reason) {
    if (reason.isEmpty())
        return;
    figures.insert(figures.end(), {{"approximate", true}, {"reason", reason}});
    notes << "Approximate: " + reason + '.';
}

Finding unreadFinding(const Problem& problem, const QString& id) {
    const QString subject = id.isEmpty() ? "the scene" : "the art of " + id;
    return {.kind = "unread",
            .severity = Severity::Undecided,
            .verdict = "not read",
            .subjects = id.isEmpty() ? QStringList() : QStringList(id),
            .figures = {{"sprite", id}, {"file", problem.file}, {"reason", problem.text()}},
            .sentence = id.isEmpty()
                            ? problem.text()
                            : id + " cannot be tested, because its art could not be read: " +
                                  problem.text(),
            .name = subject + " can be read"};
}

FindingList unreadInputs(const Scene& scene, const Problems& others) {
    std::vector<Finding> findings;
    for (const UnreadLevelPart& part : scene.unreadLevelParts) {
        findings.push_back(unreadFinding(part.problem));
        findings.back().name = "the level can be read";
    }
    for (const Sprite& sprite : scene.sprites) {
        const Problem* problem = unreadInput(sprite, scene.settings);
        if (problem == nullptr)
            continue;
        Finding& finding = findings.emplace_back(unreadFinding(*problem, sprite.id));
        if (unreadArt(sprite) == nullptr) {
            finding.sentence =
                "The shapes of " + sprite.id + " could not all be read: " + problem->text();
            finding.name = "the shapes of " + sprite.id + " can be read";
        }
    }
    for (const Problem& problem : others) {
        findings.push_back(unreadFinding(problem));
        findings.back().verdict = "undecided";
        findings.back().name = "the scene has something to test";
    }
    const auto shared = std::make_shared<const std::vector<Finding>>(std::move(findings));
    return {"unread", "Inputs", "not tested", shared->size(),
            [shared](std::size_t index) { return (*shared)[index]; }};
}

std::optional<Finding> firstUndecided(const std::vector<FindingList>& lists) {
    for (const FindingList& list : lists)
        for (std::size_t index = 0; index < list.size && list.ceiling == Severity::Undecided;
             ++index)
            if (Finding finding = list.at(index); finding.severity == Severity::Undecided)
                return finding;
    return std::nullopt;
}

QStringList listFailureSentences(const std::vector<FindingList>& lists, const QStringList& failOn) {
    QStringList sentences;
    struct FaultSummary {
        QString firstSentence{};
        std::int64_t count = 0;
    };
    std::map<std::string_view, FaultSummary> faults;
    for (const FindingList& list : lists) {
        if (failOn.isEmpty() && list.ceiling < Severity::Error)
            continue;
        list.forEach([&](const Finding& finding) {
            if (finding.severity == Severity::Error) {
                sentences << finding.sentence;
            } else if (finding.severity < Severity::Error && finding.fails(failOn)) {
                FaultSummary& summary = faults[finding.fault];
                if (summary.count == 0)
                    summary.firstSentence = finding.sentence;
                ++summary.count;
            }
        });
    }
    for (const auto& [fault, summary] : faults) {
        QString text = summary.firstSentence;
        if (summary.count > 1)
            text += " That is the first of " + grouped(summary.count) + '.';
        sentences << text;
    }
    return sentences;
}

QString verdictLabel(const QString& verdict) {
    return verdict == QLatin1String("phantom") ? "false hit" : verdict;
}

} // namespace hitscope
