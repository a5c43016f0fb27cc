#include <hitscope/formats/png/map_images.h>

#include <hitscope/formats/export/map_source.h>
#include <hitscope/formats/image/images.h>

namespace hitscope {
namespace {

QStringList listPngSuffixes(const Scene&) {
    return {"png"};
}

QByteArray writeObstacleMask(MapSource& map) {
    return encodePng(map.drawObstacles(map.findBounds()));
}

QByteArray writeMapPicture(MapSource& map) {
    return map.drawPicture(map.findBounds());
}

} // namespace

const MapWriter obstacleMaskWriter{
    .word = "mask",
    .order = 40,
    .suffixes = listPngSuffixes,
    .write = writeObstacleMask,
    .menu = {.order = 50,
             .text = "Obstacle Mask as &PNG…",
             .hint = "White where sight is blocked, and transparent elsewhere"},
    .fileType = "PNG image",
    .nameEnding = "-obstacles"};

const MapWriter mapPictureWriter{.word = "picture",
                                 .order = 50,
                                 .suffixes = listPngSuffixes,
                                 .write = writeMapPicture,
                                 .menu = {.order = 30,
                                          .text = "Map &Image…",
                                          .hint = "The art alone, to go under Foundry's walls"},
                                 .fileType = "PNG image",
                                 .nameEnding = "-picture"};

} // namespace hitscope
