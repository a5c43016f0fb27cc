#include "art_commands.h"

#include "dialogs/file_prompts.h"
#include "dialogs/slice_dialog.h"
#include "document/placing.h"
#include "widgets/parts.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/formats/series.h>
#include <hitscope/scene/limits.h>
#include <hitscope/scene/phrases.h>

#include <QDir>
#include <QMenu>

namespace hitscope::gui {
namespace {

QString askArtFile(QWidget* window, const QString& title) {
    return askFilesToOpen(window, title,
                          QString("Images, atlases and levels (%1 %2)")
                              .arg(patternsOf(FileKind::Art), patternsOf(FileKind::Level)))
        .value(0);
}

bool artExists(const QString& path) {
    return QFileInfo::exists(path) || isSeries(path);
}

/// The path of a sprite's whole image, if there is a digit in its name; otherwise empty.
QString numberedImageOf(const Sprite& sprite) {
    const auto* file = std::get_if<FileArt>(&sprite.art);
    if (file == nullptr || file->grid || !file->frame.isEmpty() || !sprite.loaded.picture)
        return {};
    const QString name = QFileInfo(file->file.path).completeBaseName();
    return std::ranges::any_of(name, [](QChar letter) { return letter.isDigit(); }) ? file->file.path : QString();
}

/// White where solid and black elsewhere, in the frame's own texels, so that it can come back as a mask image.
QImage maskImage(const Sprite& sprite, int threshold) {
    const Box frame = sprite.loaded.collision->box();
    if (std::max(frame.width, frame.height) > limits::side)
        throw InputError({}, "sprite " + inQuotes(sprite.id),
                         "its mask has a side past the limit of " + grouped(limits::side) + " px for an image");
    QImage image(frame.width, frame.height, QImage::Format_Grayscale8);
    for (int top = 0; top < frame.height; top += 256) {
        const QImage band = sprite.loaded.collision->read(intersection(frame, {0, top, frame.width, 256}));
        for (int y = 0; y < band.height(); ++y)
            std::transform(texelRow(band, y), texelRow(band, y) + frame.width, image.scanLine(top + y),
                           [&](QRgb texel) { return qAlpha(texel) >= threshold ? 255 : 0; });
    }
    return image;
}

} // namespace

ArtCommands::ArtCommands(QWidget* window, Workspace& workspace, JobLane& reading)
    : window_(window), workspace_(workspace), reading_(reading), menu_(new QMenu("&Image and Mask", window)) {
    const auto add = [&](const ActionSpec& spec, bool (*applies)(const Sprite&), std::function<void()> run) {
        actions_.emplace_back(makeAction(window, spec, std::move(run)), applies);
        menu_->addAction(actions_.back().first);
    };
    const auto hasArt = [](const Sprite& sprite) { return bool(sprite.loaded.picture); };
    add(
        {"locateImage", "&Locate…"}, [](const Sprite& sprite) { return bool(sprite.loaded.failure); },
        [this] { locate(QString(chosen()->id)); });
    add(
        {"replaceImage", "&Replace Image…"}, [](const Sprite&) { return true; },
        [this] { chooseSource("Replace Image", &Sprite::art); });
    add(
        {"slice", "&Slice Sheet…", {}, {{"Ctrl+Shift+G"}}, "Cut the image into a grid of frames"},
        [](const Sprite& sprite) { return sprite.loaded.picture && std::holds_alternative<FileArt>(sprite.art); },
        [this] { slice(); });
    add(
        {"playSeries",
         "Play &Numbered Files as Animation",
         {},
         {},
         "Make alien1.png, alien2.png and so on the frames of this sprite"},
        [](const Sprite& sprite) { return !numberedImageOf(sprite).isEmpty(); }, [this] { playSeries(); });
    menu_->addSeparator();
    add({"brightness",
         "Toggle &Brightness as Alpha",
         {},
         {},
         "For white-on-black masks and other images with no alpha"},
        hasArt, [this] {
            changeSources("Set Brightness as Alpha",
                          [on = !chosen()->alphaRule.brightness](Sprite& sprite) { sprite.alphaRule.brightness = on; });
        });
    add(
        {"removeColourKey", "Remove Colour &Key"},
        [](const Sprite& sprite) { return sprite.alphaRule.colourKey.has_value(); },
        [this] { changeSources("Remove Colour Key", [](Sprite& sprite) { sprite.alphaRule.colourKey.reset(); }); });
    menu_->addSeparator();
    add({"chooseMask",
         "Use a &Mask Image…",
         {},
         {},
         "Its alpha, or its brightness if it has none, decides what is solid"},
        hasArt, [this] { chooseSource("Use a Mask Image", &Sprite::mask); });
    add(
        {"removeMask", "Remove &Own Mask"}, [](const Sprite& sprite) { return sprite.mask.index() != 0; },
        [this] { changeSources("Remove Mask", [](Sprite& sprite) { sprite.mask = {}; }); });
    add({"exportMask", "&Export Mask as PNG…"}, hasArt, [this] { exportMask(); });
    connect(&workspace.selection, &Selection::changed, this, &ArtCommands::enableActions);
    connect(&workspace.document, &Document::changed, this, &ArtCommands::enableActions);
    enableActions();
}

const Sprite* ArtCommands::chosen() const {
    const std::vector<int> sprites = workspace_.selection.spritesIn(workspace_.document.shown());
    return sprites.empty() ? nullptr : &workspace_.document.shown().scene().sprites[sprites.front()];
}

void ArtCommands::enableActions() {
    const Sprite* sprite = chosen();
    for (const auto& [action, applies] : actions_)
        action->setEnabled(sprite != nullptr && applies(*sprite));
}

void ArtCommands::changeSources(const QString& label, const std::function<void(Sprite&)>& change) {
    workspace_.editSprites(label, [&](Sprite& sprite) {
        const bool wasWhole = !sprite.loaded.failure;
        change(sprite);
        workspace_.document.loadArt(sprite);
        if (sprite.loaded.failure && wasWhole) {
            emit workspace_.problemFound(*sprite.loaded.failure);
            throw InputError(*sprite.loaded.failure);
        }
    });
}

void ArtCommands::locate(const QString& id) {
    Document& document = workspace_.document;
    const auto object = document.prepared().find(id);
    if (!object || !object->isSprite || !document.scene().sprites[object->index].loaded.failure)
        return;
    Sprite lacking = document.scene().sprites[object->index];
    FilePath* mask = pathIn(lacking.mask);
    FilePath* lost = mask != nullptr && mask->path == lacking.loaded.failure->file ? mask : pathIn(lacking.art);
    if (lost == nullptr) {
        workspace_.selection.select({id});
        chooseSource("Replace Image", &Sprite::art);
        return;
    }
    const QString name = QFileInfo(lost->path).fileName();
    QString found = askArtFile(window_, "Locate " + name);
    if (found.isEmpty())
        return;
    // A dialog can show only the files of a series, so any of them stands for it.
    if (const QString series = QFileInfo(found).dir().filePath(name); isSeries(series))
        found = series;
    document.library()->forget(found);
    const QString oldPath = std::exchange(lost->path, found);
    afterReading({lacking.art, lacking.mask}, [this, oldPath, found] { relocate(oldPath, found); });
}

void ArtCommands::relocate(const QString& lost, const QString& found) {
    workspace_.document.edit("Locate Image", [&](Scene& scene) {
        if (scene.import && scene.import->file.path == lost)
            scene.import->file.path = found;
        for (int index = 0; index < scene.sprites.size(); ++index) {
            if (!scene.sprites[index].loaded.failure)
                continue;
            Sprite& sprite = scene.sprites.edit(index);
            for (FilePath* file : {pathIn(sprite.art), pathIn(sprite.mask)}) {
                if (file == nullptr)
                    continue;
                const QString alongside = QDir::cleanPath(
                    QFileInfo(found).dir().filePath(QFileInfo(lost).dir().relativeFilePath(file->path)));
                if (file->path == lost)
                    file->path = found;
                else if (!artExists(file->path) && artExists(alongside))
                    file->path = alongside;
            }
            workspace_.document.loadArt(sprite);
        }
    });
}

void ArtCommands::afterReading(const std::vector<ArtSource>& sources, std::function<void()> edit) {
    reading_.submit(
        [sources, library = workspace_.document.library()](const Progress& progress) {
            library->read(sources, progress);
            return library;
        },
        [this, edit = std::move(edit),
         selected = workspace_.selection.ids()](const std::shared_ptr<ArtLibrary>& library) {
            if (library != workspace_.document.library())
                return;
            workspace_.selection.select(selected);
            edit();
        });
}

void ArtCommands::chooseSource(const QString& title, ArtSource Sprite::*source) {
    const FileArt file{{askArtFile(window_, title)}};
    if (!file.file.path.isEmpty())
        afterReading({file}, [this, title, source, file] {
            changeSources(title, [&](Sprite& sprite) { sprite.*source = file; });
        });
}

void ArtCommands::slice() {
    const FileArt source = std::get<FileArt>(chosen()->art);
    workspace_.attempt([&] {
        SliceDialog dialog(window_, *workspace_.document.library()->art(FileArt{source.file})->frames.front().picture,
                           source.grid);
        if (dialog.exec() == QDialog::Accepted)
            changeSources("Slice Sheet", [&](Sprite& sprite) {
                if (const auto* file = std::get_if<FileArt>(&sprite.art); file != nullptr && file->file == source.file)
                    sprite.art = FileArt{source.file, "0", dialog.grid()};
            });
    });
}

void ArtCommands::playSeries() {
    const PreparedScene& shown = workspace_.document.shown();
    std::map<QString, std::optional<SeriesMember>> members;
    std::vector<ArtSource> sources;
    for (const int index : workspace_.selection.spritesIn(shown)) {
        const QString path = numberedImageOf(shown.scene().sprites[index]);
        if (path.isEmpty() || members.contains(path))
            continue;
        if (const auto& member = members[path] = seriesWith(path))
            sources.emplace_back(FileArt{{member->series}});
    }
    if (sources.empty()) {
        emit workspace_.noticed("No file beside the image of " + chosen()->id + " differs from it only in a number.");
        return;
    }
    afterReading(sources, [this, members] {
        changeSources("Play Numbered Files", [&](Sprite& sprite) {
            const auto found = members.find(numberedImageOf(sprite));
            if (found == members.end() || !found->second)
                return;
            auto& file = std::get<FileArt>(sprite.art);
            file.file.path = found->second->series;
            file.frame = found->second->frame;
        });
        emit workspace_.panelRequested("frames");
    });
}

void ArtCommands::exportMask() {
    const Sprite sprite = *chosen();
    const int threshold = sprite.threshold.value_or(workspace_.document.scene().settings.effectiveThreshold());
    const QString path =
        askFileToWrite(window_, "Export Mask", portableName(sprite.id + "-mask"), {{"PNG image", "png"}});
    if (!path.isEmpty())
        workspace_.write(path,
                         [sprite, threshold](const Progress&) { return encodePng(maskImage(sprite, threshold)); });
}

} // namespace hitscope::gui
