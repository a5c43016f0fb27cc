#include <hitscope/formats/level/stamp.h>

#include <QCryptographicHash>
#include <QDataStream>
#include <QIODevice>

namespace hitscope {

QString computeImportStamp(const Sprite& sprite) {
    const auto digest = [](const auto&... values) {
        QByteArray bytes;
        QDataStream stream(&bytes, QIODevice::WriteOnly);
        stream.setVersion(QDataStream::Qt_6_0);
        (stream << ... << values);
        return QCryptographicHash::hash(bytes, QCryptographicHash::Md5).left(3).toHex();
    };
    const auto* drawn = std::get_if<Shape>(&sprite.art);
    const auto* tile = std::get_if<LayerArt>(&sprite.art);
    const Shape shape = drawn != nullptr ? *drawn : Shape();
    const Pose& pose = sprite.pose;
    QList<double> numbers{1.0 * shape.width, 1.0 * shape.height};
    for (const Vec2 point : shape.points)
        numbers << point.x << point.y;
    QString artName = tile != nullptr ? tile->layer : "";
    // By the file's name alone, since a project lies in another folder on each machine.
    if (const auto* file = std::get_if<FileArt>(&sprite.art))
        artName = file->file.path.section('/', -1) + file->node + file->frame;
    QByteArrayList digests{
        digest(sprite.id), digest(artName, static_cast<int>(shape.kind), shape.colour, numbers),
        digest(pose.position.x, pose.position.y),
        digest(pose.rotation, pose.scale.x, pose.scale.y, pose.origin.x, pose.origin.y),
        digest(static_cast<int>(sprite.map.door), sprite.display.hidden, sprite.display.opacity)};
    // Default rules and filters add nothing, so that the stamps in older scenes still match.
    if (const WallRule& rule = sprite.map.wall; rule != WallRule())
        digests.back() = digest(digests.back(), rule.isTerrain, static_cast<int>(rule.blocksFrom),
                                rule.isSecret);
    if (const CollisionFilter& filter = sprite.physics.filter; filter != CollisionFilter()) {
        const CollisionLayers layers = filter.layers.value_or(CollisionLayers());
        digests << digest(filter.isSensor, filter.isOneWay, filter.layers.has_value(), layers.layer,
                          layers.mask);
    }
    return digests.join('.');
}

QString computeImportStamp(const Piece& piece) {
    QStringList digests =
        computeImportStamp(Sprite{.id = piece.id, .pose = {piece.position}}).split('.');
    if (piece.size > 0) {
        const QString state =
            QString("%1 %2 %3 ").arg(piece.size).arg(piece.view.angle).arg(piece.view.facing) +
            piece.team;
        digests.back() = computeImportStamp(Sprite{.id = state}).section('.', 0, 0);
    }
    return digests.join('.');
}

QString makePartialStamp(const QString& name, const QString& state) {
    return name + QString(static_cast<int>(StampPart::State), '.') + state;
}

} // namespace hitscope
