#pragma once

#include "command.h"

#include <hitscope/formats/scene_file.h>
#include <hitscope/report/report.h>

namespace hitscope::cli {

/// One command's arguments and options. Everything here throws InputError for an invalid value.
class Invocation : public Options {
public:
    Invocation(const Command& command, const QStringList& words);

    const QStringList& arguments() const { return arguments_; }

    /// --format, or else the one that the suffix of --output stands for, or else the command's
    /// default.
    QString format() const;
    ReportFormat reportFormat() const {
        return static_cast<ReportFormat>(reportFormatWords().indexOf(format()));
    }
    /// With --threshold and its like applied.
    Settings applyOverrides(Settings settings) const;
    /// From --cell, --margin and --spacing.
    std::optional<Grid> grid() const;
    /// From --slice-keys.
    bool sliceKeysLastOneFrame() const;
    /// The file, cut by that grid.
    FileArt art(const QString& path, const QString& frame = {}) const;
    /// Reads a scene, brings it up to date with its level and applies the overrides.
    LoadedScene loadedScene(const QString& path, ArtLibrary& library) const;
    /// The same, with its warnings printed. What could not be read is an error here; with a
    /// question, a part of the level is one only if that question depends on it.
    PreparedScene scene(const QString& path) const;
    PreparedScene scene(const QString& path, ArtLibrary& library,
                        std::optional<Question> question = {}) const;
    /// To --output, or else to standard output.
    void deliver(const QByteArray& result) const;

private:
    Command command_;
    QStringList arguments_;
};

/// The --layer option, which `Invocation::art` applies.
inline Option layerOption() {
    return {"layer", "NAME", "only this layer or group of an Aseprite file, shown or hidden"};
}

inline Option sliceKeysOption() {
    return {"slice-keys", "HOW",
            "an Aseprite slice key is held until the next (default), or lasts its own frame: held "
            "or frame"};
}

/// Prints the warnings and all errors but the last, which it throws.
void reportProblems(const Problems& problems);

} // namespace hitscope::cli
