#pragma once

#include <hitscope/paint/pictures.h>
#include <hitscope/paint/sheet.h>
#include <hitscope/report/report.h>
#include <hitscope/studies/options.h>
#include <hitscope/studies/study_id.h>

#include <any>

namespace hitscope {

class ArtLibrary;
class JsonDocumentWriter;

struct StudyRequest {
    PreparedScene scene{};
    /// Ids, as many as the study's `subjects` call for.
    QStringList subjects{};
    Options options{};
    std::shared_ptr<ArtLibrary> library{};
    /// `StudyResult::computed` for an earlier state of the scene, of which the study may reuse
    /// parts.
    std::any earlier{};
};

/// What a study found. The console, the panel and the reports only present it, on any thread.
struct StudyResult {
    PreparedScene scene{};
    QString title{};
    QStringList sentences{};
    /// For the window, which has room for a few labelled figures and one sentence. That is the
    /// first of `sentences` when `conclusion` is empty.
    std::vector<Figure> figures{};
    QString conclusion{};
    std::vector<LegendEntry> legend{};
    FindingList findings{};
    /// --fail-on goes by these as well as by the findings, but no report lists them.
    FindingList unlistedFaults{};
    /// True when the scene has nothing of the kind to study, which the first sentence then says.
    bool isIdle = false;
    /// By a word of --fail-on: why there may be such a fault although none was found.
    QMap<QString, QString> undecidedFaults{};
    /// The words of --fail-on for which the scene has nothing to test.
    QStringList untestedFaults{};

    // What is costly is made on demand. Any of these may be null.

    /// Adds the study's own members and arrays.
    std::function<void(JsonDocumentWriter&)> addJson{};
    /// Rows of cells, under a row of headings, for the console.
    std::function<std::vector<QStringList>()> table{};
    std::function<std::vector<QImage>()> pictures{};
    std::function<void(QPainter&, const Viewport&)> paintOverlay{};
    /// For a finding's card on a web page.
    std::function<Illustration(const Finding&, int side)> illustrate{};

    /// Only from `Study::runFirstPart`, when there is more to find: gives the whole result.
    std::function<StudyResult(const Progress&)> finish{};
    /// A `std::shared_ptr<const T>` to what the study computed, for its own buttons and panel.
    std::any computed{};

    /// Null when `computed` is of another type.
    template <typename T>
    const T* details() const {
        const auto* held = std::any_cast<std::shared_ptr<const T>>(&computed);
        return held != nullptr ? held->get() : nullptr;
    }
};

/// A row of the table of studies. The command, the panel and the report section all follow from it.
struct Study {
    /// `Viewers` are any number of eyes, and `Body` is one sprite.
    enum class Subjects { None, Viewers, Pair, Body };

    StudyId id{};
    QString command{};
    QString title{};
    QString shortcut{};
    QString summary{};
    /// The text of its link in the verdict panel, and the kind of verdict that shows the link.
    QString offer{};
    Question about = Question::Touch;
    /// The study in whose panel the window shows it, if it has none of its own.
    std::optional<StudyId> partOf{};
    Subjects subjects = Subjects::None;
    /// Its panel waits for an obstacle, and keeps the result while the obstacles stay the same.
    bool readsOnlyWalls = false;
    /// What its panel says while there is nothing to study.
    QString advice{};
    std::vector<Option> options{};
    /// The words that --fail-on takes.
    QStringList faults{};
    /// The headings of the panel's list of findings: one for the verdict, then labels of figures.
    QStringList columns{};
    bool hasPictures = true;
    /// Each is what follows "hitscope-cli ".
    QStringList examples{};
    /// Throws InputError.
    StudyResult (*run)(const StudyRequest&, const Progress&) = nullptr;
    /// For a study whose last part is much slower than the rest, which the window shows first.
    StudyResult (*runFirstPart)(const StudyRequest&, const Progress&) = nullptr;

    std::vector<ReportFormat> formats() const;
};

const std::vector<Study>& allStudies();
/// The study whose id has this name; null when there is none.
const Study* findStudy(const QString& name);

/// Names what could not be read and might change the study's result. Such a study is not run. Empty
/// when nothing might.
QString whyUndecided(const Study& study, const StudyRequest& request);
StudySection makeStudySection(const StudyResult& result);
/// In one of the study's formats. `name` is the scene's.
QByteArray writeStudy(const Study& study, const StudyResult& result, const QString& name,
                      ReportFormat format);

} // namespace hitscope
