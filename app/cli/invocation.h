#pragma once

#include "command.h"

#include <hitscope/raster/prepared_scene.h>

#include <map>

namespace hitscope {
class ArtLibrary;
}

namespace hitscope::cli {

/// One command's arguments and options. Everything here throws InputError for a value that will not do.
class Invocation {
public:
    Invocation(const Command& command, const QStringList& words);

    const QStringList& arguments() const { return arguments_; }
    bool has(const QString& option) const { return values_.contains(option); }
    /// The last value given; empty when there is none.
    QString text(const QString& option) const;
    /// Every value of an option that may be repeated.
    QStringList texts(const QString& option) const;
    std::optional<int> integer(const QString& option, int least, int most) const;
    /// A value such as "3,-4.5". Empty when the option is absent.
    std::vector<double> numbers(const QString& option, int count) const;
    /// The same for whole numbers.
    std::vector<int> integers(const QString& option, int count) const;
    /// Values from `allowed`, repeated or joined by commas.
    QStringList choices(const QString& option, const QStringList& allowed) const;
    void require(const QString& option) const;
    [[noreturn]] void refuse(const QString& option, const QString& cause) const;

    /// --format, or the command's default.
    QString format() const;
    /// With --threshold and its like applied.
    Settings overridden(Settings settings) const;
    /// Reads a scene, prints its warnings and applies the overrides. Missing art is an error here.
    PreparedScene scene(const QString& path) const;
    PreparedScene scene(const QString& path, ArtLibrary& library) const;
    /// To --output, or else to standard output.
    void deliver(const QByteArray& result) const;
    bool deliversInColour() const;

private:
    int choice(const QString& option, const QString& value, const QStringList& allowed) const;

    Command command_;
    QStringList arguments_;
    /// The files that the scenes read so far refer to.
    mutable QStringList artFiles_;
    std::map<QString, QStringList> values_;
};

/// Prints the warnings and all errors but the last, which it throws.
void reportProblems(const Problems& problems);

} // namespace hitscope::cli
