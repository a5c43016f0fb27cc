#include "dialogs/export_dialog.h"

#include "dialogs/file_prompts.h"
#include "widgets/parts.h"

#include <hitscope/base/phrases.h>

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QRadioButton>
#include <QSettings>

namespace hitscope::gui {
namespace {

struct ExportTarget {
    const char* title;
    const char* file;
    const char* about;
};

/// By ShapeFormat.
constexpr std::array<ExportTarget, 6> exportTargets{{
    {"Godot 3", "Godot scene",
     "A scene with the sprite and its shapes. Hit and hurt shapes go into areas."},
    {"Godot 4", "Godot scene",
     "A scene with the sprite and its shapes. Hit and hurt shapes go into areas."},
    {"Tiled", "Tiled tileset", "A tileset in which each frame is a tile with collision shapes."},
    {"Phaser", "PhysicsEditor JSON",
     "A Matter body for each frame. Hit and hurt shapes are sensors."},
    {"Unity", "Unity .meta", "Each sprite's physics shape. It holds no names, and no hit shapes."},
    {"Box2D, LÖVE or pymunk", "Hitboxes",
     "A .hitboxes file of circles and convex parts with at most 8 corners."},
}};

} // namespace

ExportDialog::ExportDialog(QWidget* parent, HitboxSheet sheet, QString frame, ArtLibrary& library)
    : QDialog(parent), sheet_(std::move(sheet)), frame_(std::move(frame)), library_(library),
      formats_(named(new QComboBox, "exportFormat", "Engine")),
      frames_(named(new QComboBox, "exportFrames", "Frames")), about_(quiet(paragraph())),
      fresh_(named(new QRadioButton("A new file"), "exportFresh", {})),
      copy_(named(new QRadioButton, "exportCopy", {})),
      replace_(named(new QRadioButton, "exportReplace", {})),
      chooseOwn_(textButton("exportOwn", "Choose Your Own File…", [this] { chooseOwnFile(); })),
      foretold_(named(paragraph(), "exportWarnings", "Warnings")) {
    setObjectName("exportDialog");
    setWindowTitle("Export Hitboxes");
    for (const ExportTarget& target : exportTargets)
        formats_->addItem(target.title);
    // Art that came from an engine's file most likely goes back there.
    formats_->setCurrentIndex(std::max<int>(
        shapeFormatWords().indexOf(QSettings().value("exportFormat", "godot4").toString()), 0));
    for (int index = 0; index < formats_->count(); ++index)
        if (originalOf(sheet_, format(), library_).isEmpty() &&
            !originalOf(sheet_, static_cast<ShapeFormat>(index), library_).isEmpty())
            formats_->setCurrentIndex(index);
    frames_->addItems({"All, each with its own shapes", QString()});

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
    form->addRow("Write", fresh_);
    form->addRow(QString(), copy_);
    form->addRow(QString(), replace_);
    form->addRow(QString(), row({chooseOwn_, nullptr}));
    form->addRow(foretold_);
    form->addRow(buttons);
    form->setSizeConstraint(QLayout::SetFixedSize);
    confirm_->setDefault(true);
    formats_->setMinimumWidth(430);
    chooseFormat();

    connect(formats_, &QComboBox::currentIndexChanged, this, &ExportDialog::chooseFormat);
    connect(frames_, &QComboBox::currentIndexChanged, this, &ExportDialog::foretell);
    connect(fresh_, &QRadioButton::toggled, this, &ExportDialog::foretell);
    connect(&trials_, &JobLane::failed, this, [this](const Problem& problem) {
        foretold_->setText("This cannot be done: " + problem.cause + '.');
        foretold_->show();
    });
    connect(replace_, &QRadioButton::toggled, this,
            [this](bool on) { confirm_->setText(on ? "Replace" : "Export…"); });
    connect(buttons, &QDialogButtonBox::accepted, this, [this] {
        QSettings().setValue("exportFormat", shapeFormatWords()[formats_->currentIndex()]);
        accept();
    });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

ShapeFormat ExportDialog::format() const {
    return static_cast<ShapeFormat>(formats_->currentIndex());
}

QString ExportDialog::fileTitle() const {
    return exportTargets[formats_->currentIndex()].file;
}

void ExportDialog::chooseFormat() {
    about_->setText(exportTargets[formats_->currentIndex()].about);
    const bool isGodot = format() == ShapeFormat::Godot3 || format() == ShapeFormat::Godot4;
    const QString frame = inQuotes(fontMetrics().elidedText(frame_, Qt::ElideMiddle, 200));
    frames_->setItemText(1, (isGodot ? "All, with the shapes of " : "Only the shapes of ") + frame);
    original_ = originalOf(sheet_, format(), library_);
    chooseOwn_->setEnabled(format() != ShapeFormat::Convex);
    showOriginal();
}

void ExportDialog::chooseOwnFile() {
    const QString filter = fileTitle() + " (*." + suffixesOf(format()).join(" *.") + ')';
    if (const QString path = askFilesToOpen(this, "Choose Your Own File", filter).value(0);
        !path.isEmpty()) {
        original_ = path;
        showOriginal();
    }
}

void ExportDialog::showOriginal() {
    const QString name =
        original_.isEmpty() ? "your own file"
                            : fontMetrics()
                                  .elidedText(QFileInfo(original_).fileName(), Qt::ElideMiddle, 220)
                                  .replace('&', "&&");
    copy_->setText("A copy of " + name + ", with only its shapes changed");
    replace_->setText("Into " + name + " itself, and keep a backup");
    for (QRadioButton* button : {copy_, replace_})
        button->setEnabled(!original_.isEmpty());
    (original_.isEmpty() ? fresh_ : copy_)->setChecked(true);
    foretell();
}

void ExportDialog::foretell() {
    trials_.cancel();
    foretold_->clear();
    foretold_->hide();
    ShapeExport trial = request();
    trial.path = trial.original;
    if (trial.original.isEmpty())
        return;
    trials_.submit(
        [trial, &library = library_](const Progress& progress) {
            return exportShapes(trial, library, progress).notes;
        },
        [this](const Problems& notes) {
            constexpr int mostShown = 4;
            QStringList lines;
            for (const Problem& note : notes)
                lines << "Warning: " + note.cause + '.';
            if (lines.size() > mostShown)
                lines = lines.mid(0, mostShown)
                        << "And " + counted(lines.size() - mostShown, "more warning") + '.';
            foretold_->setText(lines.join("\n\n"));
            foretold_->setVisible(!lines.isEmpty());
        });
}

ShapeExport ExportDialog::request() const {
    return {sheet_, format(), replace_->isChecked() ? original_ : QString(),
            frames_->currentIndex() == 1 ? frame_ : QString(),
            fresh_->isChecked() ? QString() : original_};
}

} // namespace hitscope::gui
