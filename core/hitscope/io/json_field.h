#pragma once

#include <hitscope/io/json.h>
#include <hitscope/scene/problem.h>

#include <QStringList>

#include <string_view>

namespace hitscope {

/// A parsed file. It must outlive its fields.
struct JsonFile {
    QString path;
    Json root;
};

/// A place in a JSON file, which may be absent. Asking for a value of the wrong kind, or out of range, throws an
/// InputError that names the file, the line and the field. Null counts as absent.
class JsonField {
public:
    explicit JsonField(const JsonFile& file) : file_(&file), value_(&file.root) {}

    explicit operator bool() const { return value_ != nullptr && !value_->isNull(); }
    template <typename T>
    bool is() const {
        return value_ != nullptr && value_->as<T>() != nullptr;
    }
    /// The field is present.
    const Json& value() const { return *value_; }
    const QString& file() const { return file_->path; }

    /// A member of an object; absent when it or this field is. `key` must outlive the result.
    JsonField operator[](std::string_view key) const;
    /// Empty when absent.
    std::vector<JsonField> items() const;
    std::vector<std::pair<QString, JsonField>> members() const;

    QString text() const;
    bool flag() const;
    double number() const;
    double number(double least, double most) const;
    int integer(int least, int most) const;
    /// The index of the text in `choices`.
    int choice(const QStringList& choices) const;

    QString textOr(const QString& fallback) const { return *this ? text() : fallback; }
    bool flagOr(bool fallback) const { return *this ? flag() : fallback; }
    double numberOr(double fallback) const { return *this ? number() : fallback; }
    int integerOr(int fallback, int least, int most) const { return *this ? integer(least, most) : fallback; }

    /// "line 7, sprites[2].x". It searches the file, so ask only for a message.
    QString place() const;
    Problem warning(const QString& cause) const { return {Severity::Warning, file(), place(), cause}; }
    [[noreturn]] void fail(const QString& cause) const;

private:
    JsonField(const JsonFile* file, const Json* value) : file_(file), value_(value) {}
    template <typename T>
    const T& required(const char* kind) const;

    const JsonFile* file_;
    const Json* value_;
    /// For an absent field: the nearest one that is present, and the key that it lacks.
    const Json* parent_ = nullptr;
    std::string_view key_;
};

} // namespace hitscope
