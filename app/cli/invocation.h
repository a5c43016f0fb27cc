#pragma once

#include "command.h"

#include <hitscope/report/report.h>

namespace hitscope {
class ArtLibrary;
}

namespace hitscope::cli {

/// One command's arguments and options. Everything here throws InputError for a value that will not do.
class Invocation : public Options {
public:
    Invocation(const Command& command, const QStringList& words);

    const QStringList& arguments() const { return arguments_; }

    /// --format, or else the one that the suffix of --output stands for, or else the command's default.
    QString format() const;
    ReportFormat reportFormat() const { return static_cast<ReportFormat>(reportFormatWords().indexOf(format())); }
    /// With --threshold and its like applied.
    Settings overridden(Settings settings) const;
    /// From --cell, --margin and --spacing.
    std::optional<Grid> grid() const;
    /// The file, cut by that grid.
    FileArt art(const QString& path, const QString& frame = {}) const;
    /// Reads a scene, prints its warnings and applies the overrides. Missing art is an error here.
    PreparedScene scene(const QString& path) const;
    PreparedScene scene(const QString& path, ArtLibrary& library) const;
    /// To --output, or else to standard output.
    void deliver(const QByteArray& result) const;

private:
    Command command_;
    QStringList arguments_;
};

/// `Invocation::art` follows it.
inline Option layerOption() {
    return {"layer", "NAME", "only this layer or group of an Aseprite file, shown or hidden"};
}

/// Prints the warnings and all errors but the last, which it throws.
void reportProblems(const Problems& problems);

} // namespace hitscope::cli
