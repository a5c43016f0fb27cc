#pragma once

#include <hitscope/paint/pictures.h>
#include <hitscope/paint/sheet.h>
#include <hitscope/report/report.h>
#include <hitscope/studies/options.h>

namespace hitscope {

class ArtLibrary;
class JsonDocumentWriter;

struct StudyRequest {
    PreparedScene scene{};
    /// Ids, as many as the study's `subjects` call for.
    QStringList subjects{};
    Options options{};
    std::shared_ptr<ArtLibrary> library{};
};

/// What a study found, in each form that the console, the panel and the reports want. Any thread
/// may use it.
class StudyResult {
public:
    explicit StudyResult(PreparedScene studied) : scene(std::move(studied)) {}
    virtual ~StudyResult() = default;

    PreparedScene scene;

    virtual QString title() const = 0;
    virtual QStringList sentences() const = 0;
    /// For the window, which has room for a few labelled figures and one sentence.
    virtual std::vector<Figure> figures() const { return {}; }
    virtual QString conclusion() const { return sentences().front(); }
    /// The members of its JSON, apart from the findings.
    virtual void addJson(JsonDocumentWriter& document) const = 0;
    virtual FindingList findings() const { return {}; }
    /// The arrays of its JSON, which may divide the findings otherwise.
    virtual std::vector<FindingList> jsonLists() const;
    /// What --fail-on goes by.
    virtual FindingList faults() const { return findings(); }
    /// For a finding's card on a web page.
    virtual Illustration illustrate(const Finding& /*finding*/, int /*side*/) const { return {}; }
    /// Rows of cells, under a row of headings, for the console.
    virtual std::vector<QStringList> table() const { return {}; }
    virtual std::vector<QImage> pictures() const { return {}; }
    virtual void paintOverlay(QPainter& /*painter*/, const Viewport& /*view*/) const {}
    virtual std::vector<LegendEntry> legend() const { return {}; }
    /// True when the scene has nothing of the kind to study, which the first sentence then says.
    virtual bool isIdle() const { return false; }
};

using StudyResultPtr = std::shared_ptr<const StudyResult>;

/// A row of the table of studies. The command, the panel and the report section all follow from it.
struct Study {
    /// `Viewers` are any number of eyes.
    enum class Subjects { None, Viewers, Pair };

    QString command{};
    /// Of its panel.
    QString id{};
    QString title{};
    QString shortcut{};
    QString summary{};
    /// What the user would ask, and beside which kind of verdict.
    QString offer{};
    Question about = Question::Touch;
    Subjects subjects = Subjects::None;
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
    StudyResultPtr (*run)(const StudyRequest&, const Progress&) = nullptr;

    std::vector<ReportFormat> formats() const;
};

const std::vector<Study>& allStudies();

/// Names what could not be read and might change the study's result. Such a study is not run. Empty
/// when nothing might.
QString whyUndecided(const Study& study, const StudyRequest& request);
StudySection sectionOf(const StudyResult& result);
/// In one of the study's formats. `name` is the scene's.
QByteArray writeStudy(const Study& study, const StudyResult& result, const QString& name,
                      ReportFormat format);

} // namespace hitscope
