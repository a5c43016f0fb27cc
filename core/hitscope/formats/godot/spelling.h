#pragma once

#include <hitscope/geometry/hit_shape.h>

#include <QByteArrayList>
#include <QString>

namespace hitscope::godot {

/// A name that a node or an animation may have.
QString nodeName(const QString& wanted, const QString& fallback);
QByteArray quotedText(const QString& text);

/// Values and headings as Godot 3 or 4 writes them.
struct Spelling {
    int godot;

    QByteArray call(const QByteArray& name, const QByteArrayList& arguments) const;
    QByteArray numbers(const QByteArray& name, const std::vector<double>& values) const;
    QByteArray list(const QByteArrayList& items) const;
    QByteArray vector(Vec2 v) const { return numbers("Vector2", {v.x, v.y}); }
    QByteArray points(const Ring& ring) const;
    QByteArray name(const QString& text) const {
        return (godot == 3 ? "" : "&") + quotedText(text);
    }
    QByteArray id(const QString& word) const {
        return godot == 3 ? word.toLatin1() : quotedText(word);
    }
    QByteArray subResource(const QString& word) const { return call("SubResource", {id(word)}); }
    QByteArray subResourceHeading(const QByteArray& type, const QString& word) const;
    /// An empty `parent` makes the root.
    static QByteArray nodeHeading(const QString& name, const QByteArray& type,
                                  const QString& parent);
};

} // namespace hitscope::godot
