#include "dialogs/record_dialog.h"

#include "dialogs/file_prompts.h"
#include "widgets/number_field.h"
#include "widgets/parts.h"

#include <hitscope/io/files.h>

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QSettings>
#include <QStandardPaths>

namespace hitscope::gui {
namespace {

QHBoxLayout* makeFileRow(QLineEdit* field, const QString& title, const QString& filter) {
    return row({field, textButton(field->objectName() + "Browse", "Browse…", [=] {
                    if (const QString path = askFilesToOpen(field, title, filter).value(0);
                        !path.isEmpty())
                        field->setText(QDir::toNativeSeparators(path));
                })});
}

QString readTypedPath(const QLineEdit* field) {
    // A path that is copied from Windows Explorer comes in quotes.
    return QDir::fromNativeSeparators(field->text().trimmed().remove('"'));
}

void saveCanvasRecorder(QWidget* dialog, QLabel* message) {
    const QString path =
        askFileToWrite(dialog, "Save Canvas Recorder", "hitscope-recorder", {{"JavaScript", "js"}});
    if (path.isEmpty())
        return;
    try {
        const Problems notes = writeFile(path, canvasRecorderScript());
        message->setText(notes.empty() ? "Saved " + QDir::toNativeSeparators(path) + '.'
                                       : notes.front().text());
    } catch (const InputError& error) {
        message->setText(error.problem().text());
    }
}

} // namespace

QString suggestRecordingFolder(const QString& game) {
    const QFileInfo file(game);
    const bool isNamedByFolder =
        file.isFile() && (file.baseName() == "project" || file.baseName() == "main");
    const QString name = isNamedByFolder ? file.absoluteDir().dirName() : file.completeBaseName();
    const QString stem = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation) +
                         "/Hitscope recordings/" + toPortableFileName(name);
    int number = 1;
    while (QFileInfo::exists(stem + ' ' + QString::number(number)))
        ++number;
    return stem + ' ' + QString::number(number);
}

std::optional<RecordRequest> askGameToRecord(QWidget* parent) {
    QDialog dialog(parent);
    dialog.setObjectName("recordDialog");
    dialog.setWindowTitle("Record a Game");
    auto* game = named(new QLineEdit, "recordGame", "Game");
    game->setMinimumWidth(420);
    game->setPlaceholderText("A pygame script, a project.godot, or a Godot scene");
    auto* program = named(new QLineEdit, "recordWith", "Python or Godot");
    program->setPlaceholderText("The Python or Godot that is installed");
    auto* folder = named(new QLineEdit, "recordFolder", "Folder for the recording");
    auto* keeps =
        named(new QCheckBox("Keep only the last"), "recordKeeps", "Keep only the last minutes");
    auto* minutes = new NumberField("recordMinutes", "Minutes to keep", {0.1, 600, 1, 1});
    minutes->setValue(2);
    minutes->setEnabled(false);
    QObject::connect(keeps, &QCheckBox::toggled, minutes, &QWidget::setEnabled);
    QLabel* message = named(paragraph(), "recordMessage", {});
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* start = named(buttons->addButton("Record", QDialogButtonBox::AcceptRole),
                               "startRecording", "Record");

    auto* form = new QFormLayout(&dialog);
    form->addRow(quiet(
        paragraph("Hitscope runs the game without changing it, and follows it while you play.")));
    form->addRow("Game", makeFileRow(game, "Choose a Game",
                                     "Games (*.py *.pyw project.godot *.tscn *.hitlog)"));
    form->addRow("Run with", makeFileRow(program, "Choose Python or Godot", {}));
    form->addRow("Save in", folder);
    form->addRow({}, row({keeps, minutes, plainLabel("minutes"), nullptr}));
    form->addRow(heading("HTML canvas"));
    form->addRow(quiet(paragraph(
        "Load the recorder before your game with <script src=\"hitscope-recorder.js\"></script>. "
        "Play, press F9, and open the file that the browser saves.")));
    form->addRow(row({textButton("saveCanvasRecorder", "Save Canvas Recorder…",
                                 [&] { saveCanvasRecorder(&dialog, message); }),
                      nullptr}));
    form->addRow(message);
    form->addRow(buttons);
    form->setSizeConstraint(QLayout::SetFixedSize);
    start->setDefault(true);

    QSettings settings;
    QVariantMap programs = settings.value("record/programs").toMap();
    const auto update = [&] {
        const QString path = readTypedPath(game);
        start->setEnabled(!path.isEmpty());
        if (!folder->isModified())
            folder->setText(path.isEmpty()
                                ? QString()
                                : QDir::toNativeSeparators(suggestRecordingFolder(path)));
        if (programs.contains(path))
            program->setText(programs.value(path).toString());
    };
    game->setText(QDir::toNativeSeparators(settings.value("record/game").toString()));
    update();
    QObject::connect(game, &QLineEdit::textChanged, &dialog, update);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        commitFocusedField(&dialog);
        try {
            classifyGame(readTypedPath(game));
            if (!QDir::isAbsolutePath(readTypedPath(folder)))
                throw InputError({}, {}, "Give the whole path of a folder to save in.");
            dialog.accept();
        } catch (const InputError& error) {
            message->setText(error.problem().text());
        }
    });
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    programs.insert(readTypedPath(game), program->text());
    settings.setValue("record/programs", programs);
    settings.setValue("record/game", readTypedPath(game));
    return RecordRequest{{readTypedPath(game), readTypedPath(program)},
                         {QDir::cleanPath(readTypedPath(folder)),
                          keeps->isChecked() ? std::optional(minutes->value()) : std::nullopt}};
}

} // namespace hitscope::gui
