#include "clipboard.h"

#include "document/placing.h"
#include "document/sheets.h"

#include <hitscope/formats/art_library.h>
#include <hitscope/formats/scene_file.h>

#include <QMimeData>
#include <QUrl>

namespace hitscope::gui {
namespace {

constexpr const char* sceneMimeType = "application/x-hitscope";

class SceneMimeData final : public QMimeData {
public:
    explicit SceneMimeData(Scene objects) : part(std::move(objects)) {}

    QStringList formats() const override { return {sceneMimeType, "text/plain"}; }

    Scene part;

private:
    QVariant retrieveData(const QString& type, QMetaType /*wanted*/) const override {
        try {
            return hasFormat(type) ? QVariant(sceneText(part, {})) : QVariant();
        } catch (const InputError&) {
            return {};
        }
    }
};

Scene makeSceneFromImage(const QImage& image, ArtLibrary& library) {
    Sprite sprite{.id = "pasted", .art = EmbeddedArt{image.convertToFormat(QImage::Format_ARGB32)}};
    sprite.setLoaded(library.load(sprite));
    if (image.isNull() || sprite.loaded.failure)
        throw InputError("the clipboard", {}, "its image cannot be read");
    return {.sprites = {sprite}};
}

Scene parseClipboardScene(const QByteArray& text, ArtLibrary& library, const Progress& progress) {
    Scene part = parseScene(text, "the clipboard", library, progress).scene;
    // Paths cross the clipboard absolute, but should be saved relative like any other.
    for (int index = 0; index < part.sprites.size(); ++index)
        for (FilePath* file : {findFilePath(part.sprites.edit(index).art),
                               findFilePath(part.sprites.edit(index).ownMask.source)})
            if (file != nullptr)
                file->savedAbsolute = false;
    adoptSheets(part, library);
    return part;
}

} // namespace

QMimeData* makeSceneMimeData(const Scene& part) {
    return new SceneMimeData(part);
}

bool containsObjects(const QMimeData& data) {
    return data.hasFormat(sceneMimeType) || data.hasImage() || data.hasFormat("image/png") ||
           (!data.hasUrls() && data.text().left(200).contains("\"hitscope\""));
}

QStringList listLocalFiles(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile())
            paths << url.toLocalFile();
    return paths;
}

ObjectReader makeObjectReader(const QMimeData& data) {
    if (const auto* own = dynamic_cast<const SceneMimeData*>(&data))
        // They may have been copied from another scene, whose files this one does not follow yet.
        return [copied = own->part](ArtLibrary& library, const Progress& progress) {
            Scene part = copied;
            library.read(part, progress);
            adoptSheets(part, library);
            for (int index = 0; index < part.sprites.size(); ++index)
                part.sprites.edit(index).setLoaded(library.load(part.sprites[index], progress));
            return part;
        };
    const bool hasScene = data.hasFormat(sceneMimeType);
    if (hasScene || !(data.hasFormat("image/png") || data.hasImage())) {
        const QByteArray text = hasScene ? data.data(sceneMimeType) : data.text().toUtf8();
        return [text](ArtLibrary& library, const Progress& progress) {
            return parseClipboardScene(text, library, progress);
        };
    }
    // Asking Qt for the image would have it decode the PNG at once.
    if (const QByteArray png = data.data("image/png"); !png.isEmpty())
        return [png](ArtLibrary& library, const Progress&) {
            return makeSceneFromImage(QImage::fromData(png), library);
        };
    return [image = qvariant_cast<QImage>(data.imageData())](ArtLibrary& library, const Progress&) {
        return makeSceneFromImage(image, library);
    };
}

} // namespace hitscope::gui
