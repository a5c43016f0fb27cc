#include "audit_panel.h"

#include "dialogs/file_prompts.h"
#include "panels/contact_sheet.h"
#include "widgets/job_bar.h"
#include "widgets/number_field.h"
#include "widgets/parts.h"

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <hitscope/paint/marks.h>
#include <hitscope/studies/audit/fault_picture.h>

namespace hitscope::gui {
namespace {

constexpr int pollMilliseconds = 700;
constexpr QSize previewSize(300, 260);

QString listFolderNames(const QStringList& folders) {
    QStringList names;
    for (const QString& folder : folders)
        names << QDir(folder).dirName();
    return listed(names);
}

} // namespace

struct AuditPanel::AuditCache {
    Auditor auditor{};
    FileStamp acceptedStamp{};
    std::shared_ptr<const AuditReport> report{};
};

AuditPanel::AuditPanel(Workspace& workspace)
    : workspace_(workspace), sheet_(new ContactSheet), title_(named(paragraph(), "auditTitle", {})),
      summary_(named(paragraph(), "auditSummary", {})),
      scope_(named(paragraph(), "auditScope", {})),
      preview_(named(plainLabel(), "auditPreview", "The chosen frame")),
      detail_(named(paragraph(), "auditDetail", {})),
      threshold_(
          new NumberField("auditThreshold", "The audit's alpha threshold", {1, limits::threshold})),
      stride_(new NumberField("auditStride", "The audit's stride", {1, limits::stride})),
      samples_(
          named(new QCheckBox("Game samples pixels"), "auditSamples", "The game samples pixels")),
      filter_(named(new QComboBox, "auditFilter", "Which findings are shown")),
      test_(textButton("testFinding", "Test in a New Scene", [this] { openChosen(); })),
      accept_(textButton("acceptFinding", "Accept", [this] { toggleAccepted(); })),
      acceptAll_(textButton("acceptAllFindings", "Accept All", [this] { acceptAll(); })),
      exclude_(textButton("excludeFolder", "Exclude Folder", [this] { excludeFolder(); })),
      export_(textButton("exportAudit", "Export…", [this] { exportReport(); })),
      progress_(new QWidget) {
    QHBoxLayout* all = row({makeControls(), sheet_, makeDetails()});
    all->setStretch(1, 1);
    all->setSpacing(10);
    all->setContentsMargins(10, 6, 10, 4);
    setLayout(all);
    setFocusProxy(sheet_);
    showReport();

    poll_.setSingleShot(true);
    connect(&poll_, &QTimer::timeout, this, [this] {
        if (isVisible())
            run(true);
        else
            poll_.start();
    });
    connect(&lane_, &JobLane::progressed, progress_, &QWidget::show);
    connect(&lane_, &JobLane::failed, this, [this](const Problem& problem) {
        summary_->setText(problem.text());
        poll_.start(pollMilliseconds);
    });
    connect(sheet_->selectionModel(), &QItemSelectionModel::currentChanged, this,
            &AuditPanel::showChosen);
    connect(sheet_, &QListView::activated, this, &AuditPanel::openChosen);
}

QWidget* AuditPanel::makeDetails() {
    preview_->setFixedSize(previewSize);
    detail_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    test_->setToolTip("Replaces the open scene with one that shows this fault");
    exclude_->setToolTip("Leaves this file's folder out of the audit. It is saved under "
                         "\"exclude\" in hitscope-accepted.json.");
    accept_->setToolTip(
        "An accepted finding fails no check. It is saved in hitscope-accepted.json, "
        "for you to commit.");
    acceptAll_->setToolTip("Accepts all listed findings. Use the same threshold and stride in CI.");
    QVBoxLayout* layout = column({preview_, test_});
    layout->setSpacing(6);
    layout->addLayout(row({accept_, acceptAll_, exclude_}));
    layout->addWidget(detail_, 1);
    auto* details = new QWidget;
    details->setLayout(layout);
    details->setFixedWidth(previewSize.width());
    return details;
}

QWidget* AuditPanel::makeControls() {
    QFont bold = font();
    bold.setBold(true);
    title_->setFont(bold);
    threshold_->setValue(AuditSettings().threshold);
    stride_->setValue(AuditSettings().stride);
    filter_->addItem("All findings");
    for (const char* kind : artFaultWords)
        filter_->addItem(QString("Only ") + kind, kind);
    filter_->addItem("Accepted findings");
    auto* bar = new JobBar("auditing", lane_);
    progress_->setLayout(row({bar, nullptr}));
    samples_->setToolTip("Makes thin parts warnings, as --sampled does in the console");
    connect(samples_, &QCheckBox::clicked, this, [this] { run(false); });
    connect(threshold_, &NumberField::edited, this, [this] { run(false); });
    connect(stride_, &NumberField::edited, this, [this] {
        samples_->setChecked(true);
        run(false);
    });
    connect(filter_, &QComboBox::currentIndexChanged, this, &AuditPanel::showReport);
    connect(bar, &JobBar::cancelled, this,
            [this] { summary_->setText("Cancelled. Choose the folder again to restart."); });

    auto* controls = new QWidget;
    QVBoxLayout* layout = column({});
    layout->setSpacing(6);
    layout->addLayout(
        row({textButton("chooseAudited", "Folder…", [this] { chooseFolder(); }), export_}));
    layout->addLayout(
        row({quiet(plainLabel("Threshold")), threshold_, quiet(plainLabel("Stride")), stride_}));
    layout->addWidget(samples_);
    layout->addWidget(filter_);
    layout->addSpacing(8);
    for (QWidget* part : std::array<QWidget*, 4>{title_, summary_, progress_, quiet(scope_)})
        layout->addWidget(part);
    layout->addStretch(1);
    controls->setLayout(layout);
    controls->setFixedWidth(std::max(layout->minimumSize().width(), 200));
    return controls;
}

void AuditPanel::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    // The workspace is still being switched.
    QTimer::singleShot(0, this, [this] {
        const std::optional<LevelImport>& level = workspace_.document.scene().import;
        if (!folders_.isEmpty() || !level || !isVisible())
            return;
        if (const QString project = godot::findProjectFolder(QFileInfo(level->file.path).path());
            !project.isEmpty())
            open({project});
    });
}

void AuditPanel::chooseFolder() {
    if (const QString folder = askFolderToAudit(this); !folder.isEmpty())
        open({folder});
}

void AuditPanel::open(const QStringList& folders) {
    lane_.cancel();
    if (std::exchange(folders_, folders) != folders) {
        cache_ = std::make_shared<AuditCache>();
        report_.reset();
        showReport();
    }
    workspace_.setKind(WorkspaceKind::Audit);
    run(false);
}

void AuditPanel::run(bool isPoll) {
    if (folders_.isEmpty())
        return;
    poll_.stop();
    progress_->setVisible(!isPoll);
    if (!isPoll)
        summary_->setText("Auditing…");
    QElapsedTimer timer;
    timer.start();
    lane_.submit(
        [cache = cache_, folders = folders_,
         chosen = AuditSettings{threshold_->wholeValue(), stride_->wholeValue(),
                                samples_->isChecked()}](const Progress& progress) {
            const QString accepted = findAcceptedFile(folders);
            const FileStamp stamp = FileStamp::of(accepted);
            AuditSettings settings = chosen;
            settings.exclusions = readExclusions(accepted);
            const auto audit = cache->auditor.run(folders, settings, progress);
            if (!cache->report || cache->report->audit != audit || cache->acceptedStamp != stamp) {
                cache->report = std::make_shared<AuditReport>(listFolderNames(folders), audit,
                                                              AcceptedFindings(accepted, settings));
                cache->acceptedStamp = stamp;
            }
            return cache->report;
        },
        [this, isPoll, timer](const std::shared_ptr<const AuditReport>& report) {
            const bool isNew = std::exchange(report_, report) != report;
            summary_->setText(report->summary());
            if (isNew)
                showReport();
            // Looking through a very large folder must not keep a core busy.
            const int extraDelay = isPoll && !isNew ? 5 * static_cast<int>(timer.elapsed()) : 0;
            poll_.start(pollMilliseconds + extraDelay);
        });
}

bool AuditPanel::showsAccepted() const {
    return filter_->currentIndex() == filter_->count() - 1;
}

void AuditPanel::showReport() {
    title_->setText(folders_.isEmpty() ? "Audit" : listFolderNames(folders_));
    title_->setToolTip(escapeToolTip(folders_.join('\n')));
    if (folders_.isEmpty())
        summary_->setText("Drop a folder of art or a game on the window, or click Folder….");
    scope_->setText(report_ ? printable(describeScope(*report_->audit).join(' ')) : QString());
    export_->setEnabled(report_ != nullptr);
    std::vector<ContactSheet::Card> cards;
    if (report_) {
        for (const Problem& problem : report_->audit->problems)
            if (problem.severity == Severity::Error && filter_->currentIndex() == 0)
                cards.push_back({.unread = &problem});
        const QString kind = filter_->currentData().toString();
        for (const ArtFinding& finding : showsAccepted() ? report_->accepted : report_->open)
            if (kind.isEmpty() || kind == finding.fault.kindWord())
                cards.push_back({&finding});
    }
    acceptAll_->setEnabled(!showsAccepted() &&
                           std::ranges::any_of(cards, &ContactSheet::Card::finding));
    sheet_->showCards(report_, std::move(cards));
    showChosen();
}

void AuditPanel::showChosen() {
    const auto [finding, unread] = sheet_->current();
    const QDir outer(QFileInfo(folders_.value(0)).path());
    accept_->setEnabled(finding != nullptr);
    accept_->setText(showsAccepted() ? "Restore" : "Accept");
    QString detail;
    if (finding != nullptr) {
        const QString frameSuffix = finding->title().mid(finding->file.size());
        const QString title = printable(outer.relativeFilePath(finding->file) + frameSuffix);
        detail = title + "\n\n" + finding->describe() + "\n\n" + finding->fault.suggestedFix;
    } else if (unread != nullptr) {
        detail = unread->text();
    } else if (sheet_->model()->rowCount() > 0) {
        detail = "Click a finding to see its details.";
    }
    detail_->setText(detail);
    const bool canBeShown = finding != nullptr && finding->canBeShown();
    test_->setEnabled(canBeShown);
    test_->setText(canBeShown && finding->isInLevel ? "Open at This Place" : "Test in a New Scene");
    exclude_->setEnabled(!findExcludableFolder().isEmpty());
    showPreview(canBeShown ? finding : nullptr);
}

void AuditPanel::showPreview(const ArtFinding* finding) {
    previewLane_.cancel();
    QPixmap blank(previewSize);
    blank.fill(darkBackdrop);
    preview_->setPixmap(blank);
    if (finding == nullptr)
        return;
    previewLane_.submit(
        [finding, report = report_, ratio = devicePixelRatioF()](const Progress&) {
            return FaultPictures().picture(*finding, report->audit->settings.threshold, previewSize,
                                           ratio);
        },
        [this](const QImage& picture) { preview_->setPixmap(QPixmap::fromImage(picture)); });
}

void AuditPanel::openChosen() {
    // Opening may ask a question, during which a new report can come.
    const std::shared_ptr<const AuditReport> report = report_;
    if (const ArtFinding* finding = sheet_->current().finding;
        finding != nullptr && finding->canBeShown())
        emit faultExampleRequested(*finding, report->audit->settings);
}

void AuditPanel::toggleAccepted() {
    const ArtFinding& finding = *sheet_->current().finding;
    const AuditSettings settings = report_->audit->settings;
    changeAccepted([&](const QString& file) {
        return showsAccepted() ? restoreFinding(file, finding, settings)
                               : acceptFindings(file, {&finding, 1}, settings);
    });
}

void AuditPanel::acceptAll() {
    std::vector<ArtFinding> listed;
    for (const ContactSheet::Card& card : sheet_->cards())
        if (card.finding != nullptr)
            listed.push_back(*card.finding);
    changeAccepted([&](const QString& file) {
        return acceptFindings(file, listed, report_->audit->settings);
    });
}

QString AuditPanel::findExcludableFolder() const {
    const auto [finding, unread] = sheet_->current();
    if (finding == nullptr && unread == nullptr)
        return {};
    const QString folder = QFileInfo(finding != nullptr ? finding->file : unread->file).path();
    return folders_.contains(folder) ? QString() : folder;
}

void AuditPanel::excludeFolder() {
    changeAccepted([&](const QString& file) { return addExclusion(file, findExcludableFolder()); });
}

void AuditPanel::changeAccepted(const std::function<Problems(const QString& file)>& change) {
    const QString file = findAcceptedFile(folders_);
    Problems notes;
    if (!workspace_.attempt([&] { notes = change(file); }))
        return;
    workspace_.showNoticeAndNotes("Saved " + QDir::toNativeSeparators(file) + '.', notes);
    run(true);
}

void AuditPanel::exportReport() {
    const std::shared_ptr<const AuditReport> report = report_;
    const QString path =
        askFileToWrite(this, "Export Audit", toPortableFileName(report->name + "-audit"),
                       {{"Web page", "html"},
                        {"JSON", "json"},
                        {"CSV", "csv"},
                        {"JUnit XML", "xml"},
                        {"Text", "txt"}});
    if (!path.isEmpty())
        workspace_.write(path, [report, path](const Progress& progress) {
            return writeAuditReport(*report, reportFormatOf(path).value_or(ReportFormat::Html),
                                    {"warning"}, false, progress);
        });
}

} // namespace hitscope::gui
