#include <hitscope/report/writers.h>

#include <hitscope/io/json.h>

namespace hitscope {

Json figuresToJson(const std::vector<Figure>& figures) {
    Json object = Json::object();
    for (const Figure& figure : figures) {
        if (figure.key == nullptr)
            continue;
        Json* place = &object;
        for (const auto part : QLatin1String(figure.key).tokenize(QLatin1Char('/')))
            place = &(*place)[std::string(part.data(), part.size())];
        std::visit(
            [place]<typename T>(const T& value) {
                if constexpr (!std::is_same_v<T, std::monostate>)
                    *place = value;
            },
            figure.value);
    }
    return object;
}

namespace {

void addList(JsonDocumentWriter& document, const FindingList& list, const Progress& progress,
             const std::function<void(const QByteArray&)>& spill) {
    document.beginArray(list.key);
    formatInParallel(
        list, progress,
        [](const Finding& finding, QByteArray& text) {
            appendJson(text, figuresToJson(finding.figures));
        },
        [&](const QByteArray& text) {
            if (spill && document.size() > spillBytes)
                spill(document.take());
            document.addWrittenItem(text);
        });
}

class JsonWriter final : public ReportWriter {
public:
    explicit JsonWriter(bool asList) : asList_(asList) {}

    void add(const ReportPart& part, const Progress& progress) override {
        if (part.failure)
            return unreadable_.push_back(part.failure->text());
        if (const std::optional<Finding> undecided = firstUndecided(part.lists))
            unreadable_.push_back(part.name + ": " + undecided->sentence);
        JsonDocumentWriter document;
        document.add("version", reportFormat);
        document.add("scene", part.name);
        addFigures(document, part.figures);
        for (const FindingList& list : part.lists)
            addList(document, list, progress, asList_ ? nullptr : spill);
        scenes_ << document.finish();
    }

    QByteArray finish() override {
        if (!asList_ && scenes_.size() == 1)
            return scenes_.front();
        for (QByteArray& scene : scenes_)
            scene.chop(1);
        QByteArray head =
            "{\"version\": " + QByteArray::number(reportFormat) + ", \"unreadable\": ";
        appendJson(head, unreadable_);
        return head + ", \"scenes\": [" + scenes_.join(", ") + "]}\n";
    }

private:
    bool asList_;
    QByteArrayList scenes_;
    Json unreadable_ = Json::array();
};

} // namespace

std::unique_ptr<ReportWriter> makeJsonWriter(const ReportOptions& options) {
    return std::make_unique<JsonWriter>(options.asList);
}

void addFigures(JsonDocumentWriter& document, const std::vector<Figure>& figures) {
    document.addMembers(figuresToJson(figures));
}

void addFindings(JsonDocumentWriter& document, const FindingList& list) {
    addList(document, list, {}, {});
}

} // namespace hitscope
