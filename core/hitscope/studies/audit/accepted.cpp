#include <hitscope/studies/audit/accepted.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/io/files.h>
#include <hitscope/io/json.h>
#include <hitscope/io/json_field.h>
#include <hitscope/io/paths.h>
#include <hitscope/studies/audit/audit_files.h>

namespace hitscope {
namespace {

/// macOS stores an accented file name in another Unicode form than other systems do.
bool isSameText(const QString& one, const QString& other) {
    return one.normalized(QString::NormalizationForm_C) ==
           other.normalized(QString::NormalizationForm_C);
}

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

/// Allows a margin, since small edits to the art move its faults a little.
bool isNearAcceptedPlace(const Box& place, const Box& accepted) {
    return accepted.grown(2 + std::max(accepted.width, accepted.height) / 8).encloses(place);
}

/// Whether another fault might have the same frame, kind and place.
bool needsMessageToIdentify(const ArtFinding& finding) {
    if (finding.isInLevel)
        return false;
    return finding.frame.isEmpty() ||
           std::ranges::any_of(finding.fault.figures, [](const Figure& figure) {
               return QLatin1String(figure.key) == QLatin1String("lacks");
           });
}

/// A figure that measures how bad a fault is, and the fraction by which it may grow before the
/// fault counts as new.
struct FaultMetric {
    const char* key;
    double tolerance = 0;
    /// It is a text, which must stay the same.
    bool isText = false;
};
constexpr std::array<FaultMetric, 14> faultMetrics{{{"alpha"},
                                                    {"threshold"},
                                                    {"pixels", 0.125},
                                                    {"uncovered", 0.125},
                                                    {"empty", 0.125},
                                                    {"jump"},
                                                    {"stride"},
                                                    {"background", 0, true},
                                                    {"depth"},
                                                    {"check", 0, true},
                                                    {"layer", 0, true},
                                                    {"subject", 0, true},
                                                    {"places"},
                                                    {"height"}}};

/// A fault in a mask or a tile's shape is the same wherever the node or the tile is put.
bool isTiedToPlace(const ArtFinding& finding) {
    return finding.fault.kind != ArtFaultKind::Layers && finding.check() != "seam" &&
           finding.check() != "shapeless";
}

/// The finding, and those that a report lists with it.
std::vector<const ArtFinding*> listWithOthers(std::span<const ArtFinding> findings) {
    std::vector<const ArtFinding*> all;
    for (const ArtFinding& finding : findings) {
        all.push_back(&finding);
        for (const ArtFinding& other : finding.others)
            all.push_back(&other);
    }
    return all;
}

bool hasKey(const Figure& figure, std::string_view key) {
    return figure.key != nullptr && figure.key == key;
}

/// Greater is worse.
double computeBadness(const Figure& figure) {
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
    const FaultMetric metric = *std::ranges::find_if(
        faultMetrics, [&](const FaultMetric& one) { return hasKey(seen, one.key); });
    constexpr double rounding = 0.01;
    return computeBadness(*now) > computeBadness(seen) * (1 + metric.tolerance) + rounding;
}

std::vector<Figure> readFaultMetrics(const JsonField& entry) {
    std::vector<Figure> seen;
    for (const FaultMetric& metric : faultMetrics) {
        const JsonField field = entry[metric.key];
        if (!field)
            continue;
        if (metric.isText) {
            seen.push_back({metric.key, field.text()});
        } else if (std::string_view(metric.key) == "jump") {
            const std::vector<JsonField> parts = field.items();
            if (parts.size() != 2)
                field.fail("this must be a list of two: [x, y]");
            seen.push_back({metric.key, Vec2{parts[0].number(), parts[1].number()}.length()});
        } else {
            seen.push_back({metric.key, field.number()});
        }
    }
    return seen;
}

void writeFaultMetrics(Json& entry, const ArtFault& fault) {
    for (const FaultMetric& metric : faultMetrics) {
        for (const Figure& figure : fault.figures) {
            if (!hasKey(figure, metric.key) || figure.value.index() == 0)
                continue;
            if (const auto* text = std::get_if<QString>(&figure.value))
                entry[metric.key] = *text;
            else if (const auto* jump = std::get_if<Point>(&figure.value))
                entry[metric.key] = *jump;
            else
                entry[metric.key] = snapped(std::abs(computeBadness(figure)), 100);
        }
    }
}

/// What the field leaves out matches any.
bool matchesSettings(const JsonField& field, const AuditSettings& settings) {
    return field["threshold"].integerOr(settings.threshold, 1, limits::threshold) ==
               settings.threshold &&
           field["stride"].integerOr(settings.stride, 1, limits::stride) == settings.stride;
}

/// No backup is needed if the old file is just what Hitscope would write, with no comments or
/// layout of the user's.
Problems writeAccepted(const QString& path, const Json& root, const Json& earlier) {
    return writeFile(
        path, jsonDocument(root),
        {.mayReplaceInput = true,
         .holdsUsersWork = true,
         .isDispensable = [&](const QByteArray& old) { return old == jsonDocument(earlier); }});
}

std::optional<Box> readAcceptedPlace(const JsonField& field) {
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
    const QDir folder = isReport ? QDir::current() : findReferenceFolder(path);
    std::vector<JsonField> items = root["findings"].items();
    const std::size_t findingCount = items.size();
    QStringList keys{"file", "frame", "kind", "severity", "at", "message", "note", "settings"};
    for (const FaultMetric& metric : faultMetrics)
        keys << metric.key;
    if (isReport) {
        std::ranges::copy(root["accepted"].items(), std::back_inserter(items));
        for (const JsonField& item : std::vector(items))
            std::ranges::copy(item["others"].items(), std::back_inserter(items));
    }
    for (std::size_t index = 0; index < items.size(); ++index) {
        const JsonField& item = items[index];
        // A misspelt key would accept more than was meant.
        for (const auto& [key, member] : item.members())
            if (!keys.contains(key) && !isReport)
                member.fail("an entry has only " + listed(keys) + didYouMean(key, keys));
        const QString named = item["file"].text().replace('\\', '/');
        Entry entry{.index = index,
                    .isRemovable = index < findingCount && item["kind"] && !named.contains('*')};
        entry.frame = readNameOrNumber(item["frame"]);
        entry.at = readAcceptedPlace(item["at"]);
        if (item["kind"])
            entry.kind = static_cast<ArtFaultKind>(
                item["kind"].choice({artFaultWords.begin(), artFaultWords.end()}));
        if (item["severity"]) {
            constexpr std::array severities{Severity::Note, Severity::Warning, Severity::Error};
            entry.severity = severities[item["severity"].choice({"note", "warning", "error"})];
        }
        entry.message = item["message"].textOr({});
        entry.seen = readFaultMetrics(item);
        const bool inheritsSettings = isReport && !item["settings"];
        if (!matchesSettings(inheritsSettings ? root["settings"] : item["settings"], settings)) {
            ++otherSettings_;
            continue;
        }
        const QString whole = toComparablePath(folder.filePath(named));
        if (named.contains('*'))
            byPattern_.emplace_back(makeWildcardPattern(whole), entry);
        else
            byFile_.insert(whole, entry);
    }
}

bool AcceptedFindings::Entry::accepts(const ArtFinding& finding) const {
    const ArtFault& fault = finding.fault;
    if (kind && *kind != fault.kind)
        return false;
    // An entry may name a sheet as the one image that it is, with places in that image. Its
    // severity then went by the whole image, and says nothing of one cell.
    const bool namesSheet =
        finding.inDetectedSheet && isSameText(frame, QFileInfo(finding.file).completeBaseName());
    // The frame of a level's own character may be named without its node.
    const bool namesFrame = isSameText(frame, finding.frame) ||
                            (!finding.art.node.isEmpty() && isSameText(frame, finding.art.frame));
    if (!namesSheet && !frame.isEmpty() && !namesFrame)
        return false;
    if (!namesSheet && fault.severity > severity)
        return false;
    const bool comparesMessage = !message.isEmpty() && !finding.isInLevel &&
                                 (frame.isEmpty() || needsMessageToIdentify(finding));
    if (comparesMessage && !isSameText(message, fault.sentence))
        return false;
    const Point origin = namesSheet ? *finding.inDetectedSheet : Point();
    if (at && fault.at && isTiedToPlace(finding) &&
        !isNearAcceptedPlace(fault.at->moved(origin), *at))
        return false;
    return std::ranges::none_of(seen,
                                [&](const Figure& figure) { return hasWorsened(fault, figure); });
}

std::vector<AcceptedFindings::Entry>
AcceptedFindings::findMatchingEntries(const ArtFinding& finding) const {
    const QString file = toComparablePath(finding.file);
    const auto [first, last] = byFile_.equal_range(file);
    std::vector<Entry> entries(first, last);
    for (const auto& [pattern, entry] : byPattern_)
        if (file.contains(pattern))
            entries.push_back(entry);
    for (const QString& scene : finding.otherScenes)
        for (const Entry& entry : byFile_.values(toComparablePath(scene)))
            if (entry.kind && !entry.frame.isEmpty())
                entries.push_back(entry);
    std::erase_if(entries, [&](const Entry& entry) { return !entry.accepts(finding); });
    return entries;
}

QString findAcceptedFile(const QStringList& audited) {
    const QFileInfo first(audited.front());
    QDir common(first.isDir() ? audited.front() : first.path());
    const auto isOutside = [&](const QString& path) {
        const QString relative = common.relativeFilePath(QFileInfo(path).absoluteFilePath());
        return relative.section('/', 0, 0) == "..";
    };
    for (const QString& path : audited)
        while (isOutside(path) && common.cdUp())
            common.makeAbsolute();
    QDir folder(common.absolutePath());
    while (!folder.exists(acceptedFileName))
        if (!folder.cdUp())
            return common.filePath(acceptedFileName);
    return folder.filePath(acceptedFileName);
}

Problems acceptFindings(const QString& path, std::span<const ArtFinding> findings,
                        const AuditSettings& settings) {
    const AcceptedFindings known(path, settings);
    const JsonFile file = readAccepted(path);
    Json root = *file.root;
    const QDir folder = root.contains("summary") ? QDir::current() : findReferenceFolder(path);
    std::vector<Json> added;
    for (const ArtFinding* each : listWithOthers(findings))
        if (const ArtFinding& finding = *each; !known.holds(finding)) {
            Json& entry = added.emplace_back(
                Json{{"file",
                      makeRelativeReference(QFileInfo(finding.file).absoluteFilePath(), folder)}});
            if (!finding.frame.isEmpty())
                entry["frame"] = finding.frame;
            entry["kind"] = finding.fault.kindWord();
            entry["severity"] = severityWord(finding.fault.severity);
            if (finding.fault.at && isTiedToPlace(finding))
                entry["at"] = *finding.fault.at;
            if (needsMessageToIdentify(finding))
                entry["message"] = finding.fault.sentence;
            writeFaultMetrics(entry, finding.fault);
            entry["settings"] = {{"threshold", settings.threshold}, {"stride", settings.stride}};
        }
    if (added.empty() && QFileInfo::exists(path))
        return {};
    std::ranges::stable_sort(added, {}, [](const Json& entry) { return entry["file"]; });
    std::ranges::move(added, std::back_inserter(root["findings"]));
    return writeAccepted(path, root, *file.root);
}

QStringList readExclusions(const QString& path) {
    const JsonFile file = readAccepted(path);
    QStringList exclusions;
    for (const JsonField& item : JsonField(file)["exclude"].items())
        exclusions << resolveExclusion(item.text(), findReferenceFolder(path));
    return exclusions;
}

Problems addExclusion(const QString& path, const QString& folder) {
    // This refuses a list that is malformed.
    readExclusions(path);
    const JsonFile file = readAccepted(path);
    Json root = *file.root;
    const QString relative =
        makeRelativeReference(QFileInfo(folder).absoluteFilePath(), findReferenceFolder(path));
    root["exclude"].push_back(relative.contains('/') ? relative : "./" + relative);
    return writeAccepted(path, root, *file.root);
}

Problems restoreFinding(const QString& path, const ArtFinding& finding,
                        const AuditSettings& settings) {
    const AcceptedFindings known(path, settings);
    std::map<std::size_t, AcceptedFindings::Entry, std::greater<>> entries;
    for (const ArtFinding* each : listWithOthers({&finding, 1}))
        for (const AcceptedFindings::Entry& entry : known.findMatchingEntries(*each))
            entries.emplace(entry.index, entry);
    const JsonFile file = readAccepted(path);
    Json root = *file.root;
    for (const auto& [index, entry] : entries) {
        if (!entry.isRemovable)
            throw InputError(path, "entry " + QString::number(index + 1),
                             "this accepts other findings too, so change it in the file");
        root["findings"].erase(index);
    }
    return writeAccepted(path, root, *file.root);
}

} // namespace hitscope
