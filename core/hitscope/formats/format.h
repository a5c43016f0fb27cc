#pragma once

#include <QString>

namespace hitscope {

enum class FileFormat {
    Unknown,
    Scene,
    Trace,
    Png,
    Gif,
    WebP,
    Tga,
    Svg,
    Aseprite,
    /// JPEG, BMP, TIFF and whatever else Qt's plugins read.
    OtherImage,
    JsonAtlas,
    StarlingAtlas,
    GdxAtlas,
    TiledMap,
    TiledTileset,
    Ldtk,
    UniversalVtt,
};

/// `path` lends its extension when the content says nothing.
FileFormat formatOf(const QByteArray& bytes, const QString& path);

/// Whether text, in any Unicode encoding, begins as XML does.
bool looksLikeXml(const QByteArray& bytes);

} // namespace hitscope
