#pragma once

#include <hitscope/geometry/hit_shape.h>

#include <QByteArrayList>
#include <QString>
#include <hitscope/formats/godot/text_resource.h>

namespace hitscope::godot {

/// Replaces the characters that Godot forbids in the name of a node or an animation.
QString sanitiseNodeName(const QString& wanted, const QString& fallback);
QByteArray quoteText(const QString& text);

/// Values and headings as Godot 3 or 4 writes them.
struct Syntax {
    int godot;

    QByteArray call(const QByteArray& name, const QByteArrayList& arguments) const;
    QByteArray numbers(const QByteArray& name, const std::vector<double>& values) const;
    QByteArray list(const QByteArrayList& items) const;
    QByteArray vector(Vec2 v) const { return numbers("Vector2", {v.x, v.y}); }
    QByteArray points(const Ring& ring) const;
    /// With a decimal point, since a key without one is an integer to Godot.
    static QByteArray real(double number);
    QByteArray reals(const std::vector<double>& values) const {
        return numbers(godot == 3 ? "PoolRealArray" : "PackedFloat32Array", values);
    }
    /// A value that was read, written again.
    QByteArray value(const Value& read) const;
    QByteArray name(const QString& text) const { return (godot == 3 ? "" : "&") + quoteText(text); }
    QByteArray id(const QString& word) const {
        return godot == 3 ? word.toLatin1() : quoteText(word);
    }
    QByteArray subResource(const QString& word) const { return call("SubResource", {id(word)}); }
    QByteArray subResourceHeading(const QByteArray& type, const QString& word) const;
    /// An empty `parent` makes the root.
    static QByteArray nodeHeading(const QString& name, const QByteArray& type,
                                  const QString& parent);
};

} // namespace hitscope::godot
