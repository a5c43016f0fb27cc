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

class ObjectsMime final : public QMimeData {
public:
    explicit ObjectsMime(Scene objects) : part(std::move(objects)) {}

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

Scene sceneOfImage(const QImage& image, ArtLibrary& library) {
    Sprite sprite{.id = "pasted", .art = EmbeddedArt{image.convertToFormat(QImage::Format_ARGB32)}};
    sprite.loaded = library.load(sprite);
    if (image.isNull() || sprite.loaded.failure)
        throw InputError("the clipboard", {}, "its image cannot be read");
    return {.sprites = {sprite}};
}

Scene sceneOfText(const QByteArray& text, ArtLibrary& library, const Progress& progress) {
    Scene part = parseScene(text, "the clipboard", library, progress).scene;
    // Paths cross the clipboard absolute, but should be saved relative like any other.
    for (int index = 0; index < part.sprites.size(); ++index)
        for (FilePath* file : {pathIn(part.sprites.edit(index).art),
                               pathIn(part.sprites.edit(index).ownMask.source)})
            if (file != nullptr)
                file->savedAbsolute = false;
    adoptSheets(part, library);
    return part;
}

} // namespace

QMimeData* mimeOf(const Scene& part) {
    return new ObjectsMime(part);
}

bool holdsObjects(const QMimeData& data) {
    return data.hasFormat(sceneMimeType) || data.hasImage() || data.hasFormat("image/png") ||
           (!data.hasUrls() && data.text().left(200).contains("\"hitscope\""));
}

QStringList filesOf(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile())
            paths << url.toLocalFile();
    return paths;
}

ObjectReader readerOf(const QMimeData& data) {
    if (const auto* own = dynamic_cast<const ObjectsMime*>(&data))
        // They may have been copied from another scene, whose files this one does not follow yet.
        return [copied = own->part](ArtLibrary& library, const Progress& progress) {
            Scene part = copied;
            library.read(part, progress);
            adoptSheets(part, library);
            for (int index = 0; index < part.sprites.size(); ++index)
                part.sprites.edit(index).loaded = library.load(part.sprites[index], progress);
            return part;
        };
    if (data.hasFormat(sceneMimeType) || !(data.hasFormat("image/png") || data.hasImage()))
        return [text = data.hasFormat(sceneMimeType)
                           ? data.data(sceneMimeType)
                           : data.text().toUtf8()](ArtLibrary& library, const Progress& progress) {
            return sceneOfText(text, library, progress);
        };
    // Asking Qt for the image would have it decode the PNG at once.
    if (const QByteArray png = data.data("image/png"); !png.isEmpty())
        return [png](ArtLibrary& library, const Progress&) {
            return sceneOfImage(QImage::fromData(png), library);
        };
    return [image = qvariant_cast<QImage>(data.imageData())](ArtLibrary& library, const Progress&) {
        return sceneOfImage(image, library);
    };
}

} // namespace hitscope::gui
