#pragma once

#include <QString>

#include <string_view>

namespace hitscope {

/// Each study declares its own constant, beside its row of the table.
class StudyId {
public:
    constexpr StudyId() = default;
    constexpr explicit StudyId(std::string_view name) : name_(name) {}

    /// For the names of its widgets and files: "missMap".
    QString name() const { return QString::fromLatin1(QByteArrayView(name_)); }

    friend bool operator==(const StudyId&, const StudyId&) = default;
    friend bool operator<(const StudyId& a, const StudyId& b) { return a.name_ < b.name_; }

private:
    std::string_view name_;
};

} // namespace hitscope
