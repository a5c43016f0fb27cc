#pragma once

#include <hitscope/geometry/vec2.h>

#include <QHash>
#include <QString>

#include <memory>
#include <vector>

/// The text of a Godot .tscn or .tres, as values that know where they are written.
namespace hitscope::godot {

struct TextResource;

struct Value {
    enum class Kind { Null, Flag, Number, Text, List, Dictionary, Call };

    Kind kind = Kind::Null;
    int line = 0;
    const TextResource* file = nullptr;
    /// 0 or 1 for a flag.
    double number = 0;
    /// For a call, such as Vector2(1, 2), its name.
    QString text{};
    /// A list's items, a dictionary's keys and values in turn, or those arguments of a call that
    /// are no numbers.
    std::vector<Value> items{};
    std::vector<double> numbers{};

    explicit operator bool() const { return kind != Kind::Null; }
    /// Looks up a dictionary's value; null when it has no such key.
    const Value& operator[](const QString& key) const;
    /// The text itself, a number spelled out, or the one argument of a call such as NodePath("a")
    /// or ExtResource(2).
    QString word() const;

    // Each throws InputError for a value of another kind.
    bool flagOr(bool fallback) const;
    double numberOr(double fallback) const;
    int integerOr(int fallback, int least, int most) const;
    Vec2 vectorOr(Vec2 fallback) const;
    /// The arguments of a call, which must be exactly `count` numbers.
    const std::vector<double>& requireNumbers(std::size_t count) const;
    /// The points of a PackedVector2Array; none for null.
    std::vector<Vec2> points() const;
    [[noreturn]] void fail(const QString& cause) const;
};

const Value& nullValue();

/// Bytes of the file's text.
struct Span {
    qsizetype begin = 0;
    qsizetype end = 0;
};

struct Property {
    QString key;
    Value value;
    /// For an attribute, only its value. For a property, its lines with the last line break.
    Span span;
};

/// A heading such as [node name="a"], and the properties under it.
struct Section {
    QString tag{};
    int line = 0;
    std::vector<Property> attributes{};
    std::vector<Property> properties{};
    /// Up to the line break after its last property.
    Span span{};

    const Value& attribute(const char* key) const;
    const Value& operator[](const char* key) const;
    const Value& operator[](const QString& key) const;
};

struct TextResource {
    QString path{};
    /// As UTF-8.
    QByteArray text{};
    /// As it was read.
    QByteArray bytes{};
    /// 3 or 4, by its format. `NodeTree::version` knows the project too.
    int godot = 0;
    std::vector<Section> sections{};
    /// Indices of sections, by id.
    QHash<QString, int> external{};
    QHash<QString, int> internal{};
};

/// Throws InputError with the line.
std::unique_ptr<const TextResource> parseTextResource(const QByteArray& bytes, const QString& path);

} // namespace hitscope::godot
