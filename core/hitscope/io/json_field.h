#pragma once

#include <hitscope/base/problem.h>

#include <QStringList>

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <hitscope/geometry/vec2.h>
#include <memory>
#include <set>
#include <string_view>

namespace hitscope {

using Json = nlohmann::ordered_json;

/// A parsed file. It must outlive its fields.
struct JsonFile {
    QString path{};
    /// An object holds a repeated key as often as the file does.
    std::shared_ptr<const Json> root{};
    /// Of each value, in the file's order. A tree made of XML has none: each of its objects gives
    /// its line under the key "@", and that of a member, where it differs, under "@" and the
    /// member's key.
    std::vector<int> lines{};
    /// Told of each repeated key of which only the last value is taken.
    std::function<void(const Problem&)> warn{};
    mutable std::set<const Json*> repeats{};
};

/// Takes any Unicode encoding, comments and trailing commas. Throws InputError with `path` and the
/// line.
JsonFile parseJson(const QByteArray& bytes, const QString& path,
                   std::function<void(const Problem&)> warn = {});

/// A place in a JSON file, which may be absent. Asking for a value of the wrong kind, or out of
/// range, throws an InputError that names the file, the line and the field. Null counts as absent.
class JsonField {
public:
    explicit JsonField(const JsonFile& file) : file_(&file), value_(file.root.get()) {}

    enum class Kind { Absent, Null, Flag, Number, Text, List, Object };
    Kind kind() const;
    explicit operator bool() const { return kind() > Kind::Null; }
    bool isNumber() const { return kind() == Kind::Number; }
    bool isText() const { return kind() == Kind::Text; }
    bool isObject() const { return kind() == Kind::Object; }
    /// The field is present.
    const Json& value() const { return *value_; }
    const QString& file() const { return file_->path; }

    /// A member of an object; absent when it or this field is. `key` must outlive the result.
    JsonField operator[](std::string_view key) const;
    /// Every value of a key that may be repeated.
    std::vector<JsonField> all(std::string_view key) const;
    /// Empty when absent.
    std::vector<JsonField> items() const;
    std::vector<std::pair<QString, JsonField>> members() const;

    const std::string& utf8() const;
    QString text() const { return QString::fromStdString(utf8()); }
    bool flag() const;
    double number() const;
    double number(double least, double most) const;
    int integer(int least, int most) const;
    /// "[x, y]", each from `-limit` to `limit`.
    Vec2 point(double limit) const;
    /// The index of the text in `choices`.
    int choice(const QStringList& choices) const;

    QString textOr(const QString& fallback) const { return *this ? text() : fallback; }
    bool flagOr(bool fallback) const { return *this ? flag() : fallback; }
    double numberOr(double fallback) const { return *this ? number() : fallback; }
    int integerOr(int fallback, int least, int most) const {
        return *this ? integer(least, most) : fallback;
    }

    /// "line 7, sprites[2].x". It searches the file, so ask only for a message.
    QString place() const;
    /// The line of each item of a list, for messages that come after the file is gone. Not for a
    /// tree made of XML.
    std::vector<int> itemLines() const;
    Problem warning(const QString& cause) const {
        return {Severity::Warning, file(), place(), cause};
    }
    [[noreturn]] void fail(const QString& cause) const;

private:
    JsonField(const JsonFile* file, const Json* value) : file_(file), value_(value) {}
    const Json& required(Kind wanted, const char* words) const;

    const JsonFile* file_;
    const Json* value_;
    /// For an absent field: the nearest one that is present, and the key that it lacks.
    const Json* parent_ = nullptr;
    std::string_view key_;
};

} // namespace hitscope
