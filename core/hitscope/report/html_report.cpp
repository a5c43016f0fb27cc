#include <hitscope/report/writers.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/image/images.h>

#include <report_assets.h>

#include <set>

namespace hitscope {
namespace {

/// A page must stay quick to write and to open. The findings of its first screens get large
/// pictures, the next get small ones, the next none, and the rest are only counted.
constexpr std::size_t firstPageCards = 300;
constexpr std::size_t maxIllustratedCards = 1'000;
constexpr std::size_t maxListedCards = 20'000;

/// The page loads nothing, so it works offline and as an attachment.
constexpr const char* pageHead = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<style>
%1</style>
<title>Hitscope report: %2</title></head>
<body><h1>%3</h1>
)";

constexpr const char* pageControls = R"(<form id="controls" hidden>
<input id="search" type="search" placeholder="Filter by name" aria-label="Filter by name">
<label>Show <select id="show"><option value="">everything</option>%1</select></label>
<label>Sort by <select id="sort"><option value="rank">worst first</option>%2<option value="name">name</option></select></label>
<span id="count" role="status"></span></form>
)";

constexpr const char* countSortOptions =
    R"(<option value="area">overlap</option><option value="reads">reads</option>)";

QString escapeHtml(const QString& text) {
    return printable(text).toHtmlEscaped();
}

QString imageTag(const QImage& image, const QString& description) {
    return QString(R"(<img src="%1" width="%2" height="%3" alt="%4">)")
        .arg(pngDataUri(image), QString::number(image.width()), QString::number(image.height()),
             escapeHtml(description));
}

QString notesHtml(const QStringList& notes) {
    QString text;
    for (const QString& note : notes)
        text += "<p class=\"note\">" + escapeHtml(note) + "</p>";
    return text;
}

const char* severityCssClass(Severity severity) {
    if (severity >= Severity::Warning)
        return "bad";
    return severity == Severity::Note ? "found" : "";
}

/// Leaves the card's <article> and its first <div> open.
QString cardTextHtml(const Finding& finding, const QString& list, const QString& scene) {
    QString text =
        QString(
            R"(<article data-kind="%1" data-verdict="%2" data-area="%3" data-reads="%4"><div><h3><span class="tag %5">%2</span> %6</h3><dl>)")
            .arg(list, escapeHtml(verdictLabel(finding.verdict)),
                 QString::number(finding.count("area")), QString::number(finding.count("reads")),
                 severityCssClass(finding.severity), escapeHtml(finding.sentence));
    for (const Figure& figure : finding.figures)
        if (figure.label != nullptr)
            text += QString("<div><dt>%1</dt><dd>%2</dd></div>")
                        .arg(figure.label, escapeHtml(figure.text()));
    return text +
           (scene.isEmpty() ? "" : "<div><dt>Scene</dt><dd>" + escapeHtml(scene) + "</dd></div>") +
           "</dl>" + notesHtml(finding.notes);
}

QString illustrationHtml(const Illustration& illustration) {
    QString figures;
    for (const auto& [caption, image] : illustration.pictures)
        figures += "<figure>" + imageTag(image, caption) + "<figcaption>" + escapeHtml(caption) +
                   "</figcaption></figure>";
    return figures.isEmpty()
               ? figures
               : notesHtml(illustration.notes) + "</div><div class=\"slices\">" + figures;
}

class HtmlWriter final : public ReportWriter {
public:
    explicit HtmlWriter(bool asList) : asList_(asList) {}

    void add(const ReportPart& part, const Progress& progress) override {
        names_ << part.name;
        heading_ = part.heading;
        if (part.failure) {
            addCards(part, progress);
            unread_ += (R"(<p><span class="tag bad">not read</span> )" +
                        escapeHtml(part.failure->text()) + "</p>\n")
                           .toUtf8();
            return;
        }

        const QString totals = addCards(part, progress);
        // A scene's summary repeats its totals, unless it says what is undecided.
        const bool needsSummary =
            !part.overview || totals.isEmpty() || part.summary.contains("undecided");
        const QString summary =
            needsSummary ? "<p>" + escapeHtml(part.summary) + "</p>" : QString();
        QString text = "<section><h2>" + escapeHtml(part.name) + "</h2><p class=\"quiet\">" +
                       part.settings + "</p><div class=\"totals\">" + totals + "</div>" + summary +
                       notesHtml(part.notes.split('\n', Qt::SkipEmptyParts));
        progress.check();
        if (part.overview)
            text += "<div class=\"scene\">" + imageTag(part.overview({}), "The annotated scene") +
                    "</div>";
        overviews_ += (text + "</section>\n").toUtf8();
        for (const StudySection& study : part.studies) {
            text = "<section class=\"study\"><h2>" + escapeHtml(study.title) + "</h2>";
            for (const QString& words : study.sentences)
                text += "<p>" + escapeHtml(words) + "</p>";
            for (const QImage& picture : study.pictures)
                text += imageTag(picture, study.title);
            // Without an overview, the study takes its place at the top of the page.
            QByteArray& destination = part.overview ? studies_ : overviews_;
            destination += (text + "</section>\n").toUtf8();
        }
    }

    QByteArray finish() override {
        const QString title = names_.size() == 1 ? names_.front() : counted(names_.size(), "scene");
        const QByteArray head =
            QString(pageHead).arg(reportStyle, escapeHtml(title), heading_).toUtf8();
        return head + unread_ + overviews_ + (cards_.empty() ? "" : findingsHtml()) + studies_ +
               "</body></html>\n";
    }

private:
    struct Card {
        std::pair<int, std::int64_t> rank{};
        std::size_t list = 0;
        std::size_t index = 0;
        QByteArray words{};
        QByteArray illustration{};
    };

    /// Returns the part's totals.
    QString addCards(const ReportPart& part, const Progress& progress) {
        QString totals;
        std::vector<Card> added;
        for (std::size_t number = 0; const FindingList& list : part.lists) {
            std::int64_t faults = 0;
            for (std::size_t index = 0; index < list.size; ++index) {
                progress.check();
                const Finding finding = list.at(index);
                if (finding.severity >= Severity::Warning)
                    ++faults;
                added.push_back({finding.rank(), number, index});
                hasCounts_ = hasCounts_ || finding.figure("reads") != nullptr ||
                             finding.figure("area") != nullptr;
                // The filter offers verdicts that are words, and not rank numbers.
                if (!finding.verdict.isEmpty() && finding.verdict.front().isLetter())
                    verdicts_.insert(verdictLabel(finding.verdict));
            }
            ++number;
            if (list.size > 0)
                kinds_.try_emplace(list.key, list.title);
            // For a list that cannot hold faults, such as notes, the total counts every finding.
            const auto shown =
                list.ceiling == Severity::None ? static_cast<std::int64_t>(list.size) : faults;
            if (list.faulty == nullptr)
                totals += QString(R"(<div class="%1"><b>%2</b>%3</div>)")
                              .arg(faults > 0 ? "bad" : "", grouped(shown),
                                   QString(list.title).toLower().chopped(shown == 1 ? 1 : 0));
            else if (list.size > 0)
                totals += QString(R"(<div class="%1"><b>%2 of %3</b>%4 %5</div>)")
                              .arg(faults > 0 ? "bad" : "", grouped(faults), grouped(list.size),
                                   QString(list.title).toLower(), list.faulty);
        }
        std::ranges::stable_sort(added, {}, &Card::rank);
        findingCount_ += added.size();
        added.resize(std::min(added.size(), maxListedCards));
        // Pictures must be drawn now, before the scene is freed, so their size depends on the
        // card's position among the cards so far.
        parallelFor(added.size(), progress, [&](std::size_t addedIndex) {
            Card& card = added[addedIndex];
            const auto firstAfter = std::ranges::upper_bound(cards_, card.rank, {}, &Card::rank);
            const std::size_t place = addedIndex + (firstAfter - cards_.begin());
            const Finding finding = part.lists[card.list].at(card.index);
            card.words =
                cardTextHtml(finding, part.lists[card.list].key, asList_ ? part.name : QString())
                    .toUtf8();
            if (part.illustrate && place < maxIllustratedCards)
                card.illustration =
                    illustrationHtml(part.illustrate(finding, place < firstPageCards ? 140 : 64))
                        .toUtf8();
        });
        const auto middle = cards_.insert(cards_.end(), added.begin(), added.end());
        std::ranges::inplace_merge(cards_, middle, {}, &Card::rank);
        cards_.resize(std::min(cards_.size(), maxListedCards));
        for (std::size_t place = maxIllustratedCards; place < cards_.size(); ++place)
            cards_[place].illustration = {};
        return totals;
    }

    QByteArray findingsHtml() const {
        QString choices;
        for (const QString& verdict : verdicts_)
            choices += "<option>" + escapeHtml(verdict) + "</option>";
        for (const auto& [key, title] : kinds_)
            choices += QString(R"(<option value="%1">%2</option>)").arg(key, title.toLower());
        QString head = "<section><h2>Findings</h2>";
        if (cards_.size() > maxIllustratedCards)
            head +=
                QString("<p class=\"quiet\">The worst %1 have pictures. Hitscope's window shows "
                        "those of the rest.</p>")
                    .arg(grouped(maxIllustratedCards));
        if (findingCount_ > maxListedCards)
            head += QString("<p class=\"quiet\">The worst %1 of %2 are listed. A CSV or JSON "
                            "report lists them all.</p>")
                        .arg(grouped(maxListedCards),
                             grouped(static_cast<std::int64_t>(findingCount_)));
        QByteArray text =
            (head + QString(pageControls).arg(choices, hasCounts_ ? countSortOptions : "") +
             "<div id=\"findings\">\n")
                .toUtf8();
        // The rest wait in a template, which a browser parses but does not lay out.
        for (std::size_t place = 0; place < cards_.size(); ++place)
            text += (place == firstPageCards ? "<template id=\"rest\">" : "") +
                    cards_[place].words + cards_[place].illustration + "</div></article>\n";
        return text + (cards_.size() > firstPageCards ? "</template>" : "") +
               "</div><p><button id=\"more\" hidden>Show more</button></p></section>\n<script>\n" +
               reportScript + "</script>\n";
    }

    bool asList_;
    QStringList names_;
    QString heading_ = ReportPart().heading;
    /// Whether any finding has an overlap or reads to sort by.
    bool hasCounts_ = false;
    /// Comes first, where no picture can push it out of sight.
    QByteArray unread_;
    QByteArray overviews_;
    QByteArray studies_;
    /// The worst first.
    std::vector<Card> cards_;
    std::size_t findingCount_ = 0;
    std::set<QString> verdicts_;
    std::map<QString, QString> kinds_;
};

} // namespace

std::unique_ptr<ReportWriter> makeHtmlWriter(const ReportOptions& options) {
    return std::make_unique<HtmlWriter>(options.asList);
}

} // namespace hitscope
