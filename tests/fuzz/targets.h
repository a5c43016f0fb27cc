#pragma once

#include <support/sandbox.h>

namespace hitscope::test {

/// Feeds bytes to one family of parsers, and uses what they give. Its name is that of its folder in
/// tests/fixtures.
class FuzzTarget {
public:
    static QStringList names();

    explicit FuzzTarget(const QString& name);

    /// False when the input was refused with an InputError. A result that breaks a promise throws
    /// std::logic_error.
    bool accepts(const QByteArray& input) const;

private:
    void (*exercise_)(const QString& path, const QByteArray& input);
    /// A copy of the fixtures, so that an input finds the files that it names.
    Sandbox folder_;
    QString path_;
};

} // namespace hitscope::test
