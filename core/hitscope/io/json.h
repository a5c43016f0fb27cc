#pragma once

#include <hitscope/scene/vec2.h>

#include <QString>

#include <concepts>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace hitscope {

/// A JSON value whose objects keep their order. Text is UTF-8.
class Json {
public:
    using Array = std::vector<Json>;
    using Member = std::pair<std::string, Json>;
    using Object = std::vector<Member>;

    Json() = default;
    Json(const Json& other);
    Json(Json&& other) noexcept;
    Json& operator=(const Json& other);
    Json& operator=(Json&& other) noexcept;
    ~Json();

    template <std::same_as<bool> Bool>
    Json(Bool value) : value_(value) {}
    Json(double value) : value_(value) {}
    Json(int value) : value_(static_cast<double>(value)) {}
    Json(std::int64_t value) : value_(static_cast<double>(value)) {}
    Json(const char* text) : value_(std::string(text)) {}
    Json(std::string text) : value_(std::move(text)) {}
    Json(const QString& text) : value_(text.toStdString()) {}
    Json(Array items) : value_(std::move(items)) {}
    Json(Object members) : value_(std::move(members)) {}
    Json(Point p) : value_(Array{p.x, p.y}) {}
    Json(Vec2 v) : value_(Array{v.x, v.y}) {}
    Json(const Box& box) : value_(Array{box.x, box.y, box.width, box.height}) {}
    /// Null when there is no value.
    template <typename T>
    Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}

    bool isNull() const { return value_.index() == 0; }
    /// T is bool, double, std::string, Array or Object. Null when the value is of another kind.
    template <typename T>
    const T* as() const {
        return std::get_if<T>(&value_);
    }
    template <typename T>
    T* as() {
        return std::get_if<T>(&value_);
    }

    /// Where it stood in its file, from 1; 0 when it was not read from one.
    int line() const { return line_; }
    void setLine(int line) { line_ = line; }

private:
    std::variant<std::monostate, bool, double, std::string, Array, Object> value_;
    int line_ = 0;
};

/// Takes any Unicode encoding, comments and trailing commas. Throws InputError with `file` and the line.
Json parseJson(const QByteArray& bytes, const QString& file);

/// On one line.
void appendJson(QByteArray& text, const Json& value);

/// A whole document, laid out to diff well: each member of the root, and each object in one of its arrays, on a line.
class JsonDocumentWriter {
public:
    void add(const std::string& key, const Json& value);
    /// For arrays too long to hold as values: `beginArray`, then `addItem` for each.
    void beginArray(const std::string& key);
    void addItem(const Json& item);
    QByteArray finish();

private:
    void beginMember(const std::string& key);
    void endArray();

    QByteArray text_ = "{";
    std::optional<std::size_t> items_;
};

QByteArray jsonDocument(const Json::Object& members);

} // namespace hitscope
