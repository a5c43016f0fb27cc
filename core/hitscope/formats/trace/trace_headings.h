#pragma once

#include <hitscope/base/problem.h>

#include <QStringList>

#include <string_view>

namespace hitscope {

/// Collects the headings or keys of a trace, to warn of those that match no column.
class TraceHeadings {
public:
    void add(std::string_view heading, int line);
    /// One for each that is not used, with the column that it may have been meant for.
    Problems warnings(const QString& file) const;

private:
    QStringList used_;
    /// Each with its first line.
    std::vector<std::pair<QString, int>> unused_;
};

} // namespace hitscope
