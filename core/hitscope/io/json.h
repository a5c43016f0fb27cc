#pragma once

#include <hitscope/geometry/vec2.h>

#include <QString>

#include <nlohmann/json.hpp>

#include <optional>
#include <set>
#include <utility>

namespace hitscope {

/// Objects keep their order. A number that a double might change is kept as it was spelled, in a
/// binary value.
using Json = nlohmann::ordered_json;

/// On one line.
void appendJson(QByteArray& text, const Json& value);

/// `members` and then those of `more`, which is the text of an object or empty. A key among `taken`
/// gets `suffix`.
Json withMembers(Json members, const QByteArray& more, const std::set<std::string>& taken = {},
                 const char* suffix = "");

/// A whole document, laid out to diff well: each member of the root, and each object in one of its
/// arrays, on a line.
class JsonDocumentWriter {
public:
    void add(const std::string& key, const Json& value);
    void addMembers(const Json& object);
    /// For arrays too long to hold as values: `beginArray`, then `addItem` for each.
    void beginArray(const std::string& key);
    void addItem(const Json& item);
    void addWrittenItem(const QByteArray& item);
    /// The same for an object in which the items of one list each get a line too.
    void addItem(const Json& item, const std::string& list);
    qsizetype size() const { return text_.size(); }
    /// Removes and returns the text so far, which `finish` then leaves out.
    QByteArray take() { return std::exchange(text_, {}); }
    QByteArray finish();

private:
    void beginMember(const std::string& key);
    void endArray();

    QByteArray text_ = "{";
    /// How many items the open array has so far. Unset when no array is open.
    std::optional<std::size_t> items_;
};

QByteArray jsonDocument(const Json& object);

inline void to_json(Json& json, Point point) {
    json = {point.x, point.y};
}

inline void to_json(Json& json, Vec2 vector) {
    json = {vector.x, vector.y};
}

inline void to_json(Json& json, const Box& box) {
    json = {box.x, box.y, box.width, box.height};
}

} // namespace hitscope

template <>
struct nlohmann::adl_serializer<QString> {
    static void to_json(hitscope::Json& json, const QString& text) { json = text.toStdString(); }
};

template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
    static void to_json(hitscope::Json& json, const std::optional<T>& value) {
        json = value ? hitscope::Json(*value) : hitscope::Json();
    }
};
