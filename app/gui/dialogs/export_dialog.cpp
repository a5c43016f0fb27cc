#include "dialogs/export_dialog.h"

#include "dialogs/file_prompts.h"
#include "widgets/diff_view.h"
#include "widgets/parts.h"

#include <hitscope/base/phrases.h>

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QRadioButton>
#include <QSettings>

namespace hitscope::gui {

QString summariseWarnings(const Problems& notes) {
    constexpr int mostShown = 4;
    QStringList lines;
    for (const Problem& note : notes)
        lines << "Warning: " + note.cause + '.';
    if (lines.size() > mostShown) {
        const qsizetype omitted = lines.size() - mostShown;
        lines = lines.mid(0, mostShown);
        lines << "And " + counted(omitted, "more warning") + '.';
    }
    return lines.join("\n\n");
}

ExportDialog::ExportDialog(QWidget* parent, HitboxSheet sheet, QString frame, ArtLibrary& library)
    : QDialog(parent), sheet_(std::move(sheet)), frame_(std::move(frame)), library_(library),
      formats_(named(new QComboBox, "exportFormat", "Engine")),
      frames_(named(new QComboBox, "exportFrames", "Frames")), about_(quiet(paragraph())),
      newFile_(named(new QRadioButton("A new file"), "exportFresh", {})),
      copy_(named(new QRadioButton, "exportCopy", {})),
      replace_(named(new QRadioButton, "exportReplace", {})),
      chooseOwn_(textButton("exportOwn", "Choose Existing File…", [this] { chooseOwnFile(); })),
      warnings_(named(paragraph(), "exportWarnings", "Warnings")), diff_(new DiffView) {
    setObjectName("exportDialog");
    setWindowTitle("Export Hitboxes");
    const std::vector<const ShapeWriter*>& writers = allShapeWriters();
    for (const ShapeWriter* each : writers)
        formats_->addItem(each->engineName);
    const QString lastUsed = QSettings().value("exportFormat", "godot4").toString();
    formats_->setCurrentIndex(std::max<int>(writerWords(writers).indexOf(lastUsed), 0));
    // Art that came from an engine's file most likely goes back there.
    for (int index = 0; index < formats_->count(); ++index)
        if (findOriginal(sheet_, writer(), library_).isEmpty() &&
            !findOriginal(sheet_, *writers[index], library_).isEmpty())
            formats_->setCurrentIndex(index);
    frames_->addItems({"All frames, each with its own shapes", QString()});

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    confirm_ = buttons->addButton("Export…", QDialogButtonBox::AcceptRole);
    chooseOwn_->setAutoDefault(false);
    about_->setMinimumHeight(2 * fontMetrics().lineSpacing());
    about_->setAlignment(Qt::AlignTop);
    auto* form = new QFormLayout(this);
    form->addRow("Engine", formats_);
    form->addRow(QString(), about_);
    form->addRow("Frames", frames_);
    form->setRowVisible(frames_, !frame_.isEmpty());
    form->addRow("Write", newFile_);
    form->addRow(QString(), copy_);
    form->addRow(QString(), replace_);
    form->addRow(QString(), row({chooseOwn_, nullptr}));
    form->addRow(diff_);
    form->addRow(warnings_);
    form->addRow(buttons);
    form->setSizeConstraint(QLayout::SetFixedSize);
    confirm_->setDefault(true);
    formats_->setMinimumWidth(430);
    connect(replace_, &QRadioButton::toggled, this,
            [this](bool on) { confirm_->setText(on ? "Overwrite" : "Export…"); });
    chooseFormat();

    connect(formats_, &QComboBox::currentIndexChanged, this, &ExportDialog::chooseFormat);
    connect(frames_, &QComboBox::currentIndexChanged, this, &ExportDialog::previewChanges);
    connect(newFile_, &QRadioButton::toggled, this, &ExportDialog::previewChanges);
    connect(&dryRunLane_, &JobLane::failed, this, [this](const Problem& problem) {
        warnings_->setText("Cannot export: " + problem.cause + '.');
        warnings_->show();
        diff_->hide();
    });
    connect(buttons, &QDialogButtonBox::accepted, this, [this] {
        QSettings().setValue("exportFormat", QString(writer().word));
        accept();
    });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

const ShapeWriter& ExportDialog::writer() const {
    return *allShapeWriters()[formats_->currentIndex()];
}

void ExportDialog::chooseFormat() {
    about_->setText(writer().description);
    const QString frame = inQuotes(fontMetrics().elidedText(frame_, Qt::ElideMiddle, 200));
    const QString choice =
        writer().holdsOneCharacter ? "All frames, using the shapes of " : "Only the shapes of ";
    frames_->setItemText(1, choice + frame);
    original_ = findOriginal(sheet_, writer(), library_);
    chooseOwn_->setEnabled(writer().canChangeFiles());
    showOriginal();
}

void ExportDialog::chooseOwnFile() {
    const QString patterns = "*." + writer().suffixList().join(" *.");
    const QString filter = QString("%1 (%2)").arg(writer().fileType, patterns);
    if (const QString path = askFilesToOpen(this, "Choose Existing File", filter).value(0);
        !path.isEmpty()) {
        original_ = path;
        showOriginal();
    }
}

void ExportDialog::showOriginal() {
    QString name = "an existing file";
    if (!original_.isEmpty()) {
        name = fontMetrics().elidedText(QFileInfo(original_).fileName(), Qt::ElideMiddle, 220);
        // A single ampersand would mark a shortcut.
        name.replace('&', "&&");
    }
    copy_->setText("A copy of " + name + ", with only its shapes changed");
    replace_->setText("Overwrite " + name + " (a backup is kept)");
    for (QRadioButton* button : {copy_, replace_})
        button->setEnabled(!original_.isEmpty());
    // A game goes on loading its own scene, so a copy of that would change nothing.
    QRadioButton* ownChoice = original_.endsWith(".tscn") ? replace_ : copy_;
    (original_.isEmpty() ? newFile_ : ownChoice)->setChecked(true);
    previewChanges();
}

void ExportDialog::previewChanges() {
    dryRunLane_.cancel();
    warnings_->clear();
    warnings_->hide();
    ShapeExport dryRun = request();
    dryRun.path = dryRun.original;
    diff_->clear();
    diff_->setVisible(!dryRun.original.isEmpty());
    if (dryRun.original.isEmpty())
        return;
    dryRunLane_.submit(
        [dryRun, &library = library_](const Progress& progress) {
            const ExportedShapes exported = exportShapes(dryRun, library, progress);
            return std::tuple(exported.notes, formatDiff(exported.changes),
                              exported.changes.size());
        },
        [this](const std::tuple<Problems, QByteArray, std::size_t>& result) {
            const auto& [notes, diff, fileCount] = result;
            diff_->showDiff(diff);
            warnings_->setText(summariseWarnings(notes));
            warnings_->setVisible(!notes.empty());
            // A copy is one file.
            copy_->setEnabled(fileCount == 1);
            if (fileCount > 1)
                replace_->setChecked(true);
        });
}

ShapeExport ExportDialog::request() const {
    return {sheet_, &writer(), replace_->isChecked() ? original_ : QString(),
            frames_->currentIndex() == 1 ? frame_ : QString(),
            newFile_->isChecked() ? QString() : original_};
}

} // namespace hitscope::gui
