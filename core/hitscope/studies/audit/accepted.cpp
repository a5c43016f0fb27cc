#include <hitscope/studies/audit/accepted.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/io/files.h>
#include <hitscope/io/json.h>
#include <hitscope/io/json_field.h>
#include <hitscope/io/paths.h>

namespace hitscope {
namespace {

constexpr const char* acceptedFileName = "hitscope-accepted.json";

JsonFile readAccepted(const QString& path) {
    JsonFile file =
        parseJson(QFileInfo::exists(path) ? readFile(path) : R"({"findings": []})", path);
    if (const JsonField root(file); !root.isObject() || !root["findings"])
        root.fail(R"(this is no list of accepted findings: it lacks "findings")");
    // Merging two versions of the file can leave it so.
    if (const std::vector<JsonField> lists = JsonField(file).all("findings"); lists.size() > 1)
        lists[1].fail(R"("findings" is repeated; put the entries in one list)");
    return file;
}

QString comparable(const QString& path) {
    return QDir::cleanPath(QFileInfo(path).absoluteFilePath())
        .normalized(QString::NormalizationForm_C);
}

/// Art that is touched up moves its faults a little.
bool liesAbout(const Box& place, const Box& accepted) {
    return accepted.grown(2 + std::max(accepted.width, accepted.height) / 8).encloses(place);
}

/// Whether its frame, kind and place might be those of another fault.
bool isToldByMessage(const ArtFinding& finding) {
    return finding.frame.isEmpty() ||
           std::ranges::any_of(finding.fault.figures, [](const Figure& figure) {
               return QLatin1String(figure.key) == QLatin1String("lacks");
           });
}

/// A figure that tells how bad a fault is, and how far it may grow, as a share, before the fault
/// counts as new.
struct Measure {
    const char* key;
    double slack;
};
constexpr std::array<Measure, 8> measures{{{"alpha", 0},
                                           {"threshold", 0},
                                           {"pixels", 0.125},
                                           {"uncovered", 0.125},
                                           {"empty", 0.125},
                                           {"jump", 0},
                                           {"stride", 0},
                                           {"background", 0}}};

bool hasKey(const Figure& figure, std::string_view key) {
    return figure.key != nullptr && figure.key == key;
}

/// Greater is worse.
double badness(const Figure& figure) {
    double size = 0;
    if (const auto* jump = std::get_if<Point>(&figure.value))
        size = toVec(*jump).length();
    else if (const auto* whole = std::get_if<std::int64_t>(&figure.value))
        size = static_cast<double>(*whole);
    else if (const auto* number = std::get_if<double>(&figure.value))
        size = *number;
    // A thinner part needs a smaller stride.
    return hasKey(figure, "stride") ? -size : size;
}

bool hasWorsened(const ArtFault& fault, const Figure& seen) {
    const auto now = std::ranges::find_if(
        fault.figures, [&](const Figure& figure) { return hasKey(figure, seen.key); });
    if (now == fault.figures.end())
        return false;
    if (std::holds_alternative<QString>(seen.value))
        return now->value != seen.value;
    const Measure measure =
        *std::ranges::find_if(measures, [&](const Measure& one) { return hasKey(seen, one.key); });
    constexpr double rounding = 0.01;
    return badness(*now) > badness(seen) * (1 + measure.slack) + rounding;
}

std::vector<Figure> readMeasures(const JsonField& entry) {
    std::vector<Figure> seen;
    for (const Measure& measure : measures) {
        const JsonField field = entry[measure.key];
        if (!field)
            continue;
        if (std::string_view(measure.key) == "background") {
            seen.push_back({measure.key, field.text()});
        } else if (std::string_view(measure.key) == "jump") {
            const std::vector<JsonField> parts = field.items();
            if (parts.size() != 2)
                field.fail("this must be a list of two: [x, y]");
            seen.push_back({measure.key, Vec2{parts[0].number(), parts[1].number()}.length()});
        } else {
            seen.push_back({measure.key, field.number()});
        }
    }
    return seen;
}

void addMeasures(Json& entry, const ArtFault& fault) {
    for (const Measure& measure : measures) {
        for (const Figure& figure : fault.figures) {
            if (!hasKey(figure, measure.key))
                continue;
            if (const auto* text = std::get_if<QString>(&figure.value))
                entry[measure.key] = *text;
            else if (const auto* jump = std::get_if<Point>(&figure.value))
                entry[measure.key] = *jump;
            else
                entry[measure.key] = snapped(std::abs(badness(figure)), 100);
        }
    }
}

/// What the field leaves out matches any.
bool matchesSettings(const JsonField& field, const AuditSettings& settings) {
    return field["threshold"].integerOr(settings.threshold, 1, limits::threshold) ==
               settings.threshold &&
           field["stride"].integerOr(settings.stride, 1, limits::stride) == settings.stride;
}

/// A file with no comment or layout of the user's loses nothing, since its entries are all written
/// again.
Problems writeAccepted(const QString& path, const Json& root, const Json& earlier) {
    return writeFile(
        path, jsonDocument(root),
        {.mayReplaceInput = true,
         .holdsUsersWork = true,
         .isDispensable = [&](const QByteArray& old) { return old == jsonDocument(earlier); }});
}

std::optional<Box> acceptedPlace(const JsonField& field) {
    if (!field)
        return std::nullopt;
    const std::vector<JsonField> numbers = field.items();
    if (numbers.size() != 4)
        field.fail("this must be a list of four: [x, y, width, height]");
    const auto at = [&](int index) {
        return numbers[index].integer(-limits::coordinate, limits::coordinate);
    };
    return Box{at(0), at(1), at(2), at(3)};
}

} // namespace

AcceptedFindings::AcceptedFindings(const QString& path, const AuditSettings& settings) {
    const JsonFile file = readAccepted(path);
    const JsonField root(file);
    // The audit's own JSON will do, and its paths count from where it was run.
    const bool isReport = bool(root["summary"]);
    const QDir folder = isReport ? QDir::current() : folderOf(path);
    std::vector<JsonField> items = root["findings"].items();
    const std::size_t own = items.size();
    QStringList keys{"file", "frame", "kind", "severity", "at", "message", "note", "settings"};
    for (const Measure& measure : measures)
        keys << measure.key;
    if (isReport)
        std::ranges::copy(root["accepted"].items(), std::back_inserter(items));
    for (std::size_t index = 0; index < items.size(); ++index) {
        const JsonField& item = items[index];
        // A misspelt key would accept more than was meant.
        for (const auto& [key, member] : item.members())
            if (!keys.contains(key) && !isReport)
                member.fail("an entry has only " + listed(keys) + didYouMean(key, keys));
        const QString named = item["file"].text().replace('\\', '/');
        Entry entry{.index = index,
                    .isRemovable = index < own && item["kind"] && !named.contains('*')};
        entry.frame = nameOrNumberOf(item["frame"]);
        entry.at = acceptedPlace(item["at"]);
        if (item["kind"])
            entry.kind = static_cast<ArtFaultKind>(
                item["kind"].choice({artFaultWords.begin(), artFaultWords.end()}));
        if (item["severity"])
            entry.severity =
                std::array{Severity::Note, Severity::Warning,
                           Severity::Error}[item["severity"].choice({"note", "warning", "error"})];
        entry.message = item["message"].textOr({});
        entry.seen = readMeasures(item);
        if (!matchesSettings(item["settings"] || !isReport ? item["settings"] : root["settings"],
                             settings)) {
            ++otherSettings_;
            continue;
        }
        const QString whole = comparable(folder.filePath(named));
        if (named.contains('*'))
            byPattern_.emplace_back(QRegularExpression::anchoredPattern(
                                        QRegularExpression::escape(whole).replace("\\*", ".*")),
                                    entry);
        else
            byFile_.insert(whole, entry);
    }
}

std::vector<AcceptedFindings::Entry> AcceptedFindings::entriesOf(const ArtFinding& finding) const {
    const QString file = comparable(finding.file);
    const auto [first, last] = byFile_.equal_range(file);
    std::vector<Entry> entries(first, last);
    for (const auto& [pattern, entry] : byPattern_)
        if (file.contains(pattern))
            entries.push_back(entry);
    std::erase_if(entries, [&](const Entry& entry) {
        return (!entry.frame.isEmpty() && entry.frame != finding.frame) ||
               entry.kind.value_or(finding.fault.kind) != finding.fault.kind ||
               finding.fault.severity > entry.severity ||
               (!entry.message.isEmpty() && (entry.frame.isEmpty() || isToldByMessage(finding)) &&
                entry.message != finding.fault.sentence) ||
               (entry.at && finding.fault.at && !liesAbout(*finding.fault.at, *entry.at)) ||
               std::ranges::any_of(entry.seen, [&](const Figure& seen) {
                   return hasWorsened(finding.fault, seen);
               });
    });
    return entries;
}

QString acceptedFileFor(const QStringList& audited) {
    QDir own(QFileInfo(audited.front()).isDir() ? audited.front()
                                                : QFileInfo(audited.front()).path());
    for (const QString& path : audited)
        while (own.relativeFilePath(QFileInfo(path).absoluteFilePath()).section('/', 0, 0) ==
                   ".." &&
               own.cdUp())
            own.makeAbsolute();
    QDir folder(own.absolutePath());
    while (!folder.exists(acceptedFileName))
        if (!folder.cdUp())
            return own.filePath(acceptedFileName);
    return folder.filePath(acceptedFileName);
}

Problems acceptFindings(const QString& path, std::span<const ArtFinding> findings,
                        const AuditSettings& settings) {
    const AcceptedFindings known(path, settings);
    const JsonFile file = readAccepted(path);
    Json root = *file.root;
    const QDir folder = root.contains("summary") ? QDir::current() : folderOf(path);
    std::vector<Json> added;
    for (const ArtFinding& finding : findings)
        if (!known.holds(finding)) {
            Json& entry = added.emplace_back(
                Json{{"file", referenceTo(QFileInfo(finding.file).absoluteFilePath(), folder)}});
            if (!finding.frame.isEmpty())
                entry["frame"] = finding.frame;
            entry["kind"] = finding.fault.kindWord();
            entry["severity"] = severityWord(finding.fault.severity);
            if (finding.fault.at)
                entry["at"] = *finding.fault.at;
            if (isToldByMessage(finding))
                entry["message"] = finding.fault.sentence;
            addMeasures(entry, finding.fault);
            entry["settings"] = {{"threshold", settings.threshold}, {"stride", settings.stride}};
        }
    if (added.empty() && QFileInfo::exists(path))
        return {};
    std::ranges::stable_sort(added, {}, [](const Json& entry) { return entry["file"]; });
    std::ranges::move(added, std::back_inserter(root["findings"]));
    return writeAccepted(path, root, *file.root);
}

Problems restoreFinding(const QString& path, const ArtFinding& finding,
                        const AuditSettings& settings) {
    std::vector<AcceptedFindings::Entry> entries =
        AcceptedFindings(path, settings).entriesOf(finding);
    std::ranges::sort(entries, std::greater(), &AcceptedFindings::Entry::index);
    const JsonFile file = readAccepted(path);
    Json root = *file.root;
    for (const AcceptedFindings::Entry& entry : entries) {
        if (!entry.isRemovable)
            throw InputError(path, "entry " + QString::number(entry.index + 1),
                             "this accepts other findings too, so change it in the file");
        root["findings"].erase(entry.index);
    }
    return writeAccepted(path, root, *file.root);
}

} // namespace hitscope
