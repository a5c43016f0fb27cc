#include <hitscope/formats/art_file.h>

#include <hitscope/formats/files.h>
#include <hitscope/formats/images.h>

#include <QFileInfo>

namespace hitscope {

Art readArt(const QString& path, const Progress& progress) {
    progress.check();
    const QFileInfo info(path);
    return {.frames = {{info.completeBaseName(), imagePicture(decodeImage(readFile(path), path))}},
            .files = {info.absoluteFilePath()}};
}

} // namespace hitscope
