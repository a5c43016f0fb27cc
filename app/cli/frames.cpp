#include "invocation.h"
#include "terminal.h"

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/frames.h>

namespace hitscope::cli {
namespace {

QByteArray framesJson(const Art& art) {
    JsonDocumentWriter document;
    document.beginArray("frames");
    for (const Frame& frame : art.frames) {
        const Box& box = frame.picture->box();
        Json item{{"name", frame.name}, {"width", box.width}, {"height", box.height}};
        if (frame.pivot)
            item["pivot"] = *frame.pivot;
        if (frame.milliseconds > 0)
            item["milliseconds"] = frame.milliseconds;
        document.addItem(item);
    }
    document.beginArray("animations");
    for (const Animation& animation : art.animations) {
        Json names = Json::array();
        for (const int frame : animation.frames)
            names.emplace_back(art.frames[frame].name);
        document.addItem(Json{{"name", animation.name}, {"frames", std::move(names)}});
    }
    if (!art.layers.isEmpty())
        document.add("layers", art.layers);
    if (art.slices)
        document.add("slices", sliceNames(art));
    return document.finish();
}

QByteArray framesText(const Art& art) {
    constexpr qsizetype widestColumn = 60;
    qsizetype column = 0;
    for (const Frame& frame : art.frames)
        column = std::clamp(frame.name.size(), column, widestColumn);
    QString text = counted(std::ssize(art.frames), "frame") + '\n';
    for (const Frame& frame : art.frames) {
        const Box& box = frame.picture->box();
        text += "  " + printable(frame.name).leftJustified(column) + "  " +
                sizeText(box.width, box.height);
        if (frame.milliseconds > 0)
            text += QString("  %1 ms").arg(frame.milliseconds);
        if (frame.pivot)
            text +=
                QString("  pivot (%1, %2)").arg(decimal(frame.pivot->x), decimal(frame.pivot->y));
        text += '\n';
    }
    if (!art.animations.empty())
        text += counted(std::ssize(art.animations), "animation") + '\n';
    for (const Animation& animation : art.animations)
        text += QString("  %1: %2 from %3\n")
                    .arg(printable(animation.name), counted(std::ssize(animation.frames), "frame"),
                         inQuotes(printable(art.frames[animation.frames.front()].name)));
    for (const auto& [noun, names] : {std::pair("layer", art.layers), {"slice", sliceNames(art)}}) {
        if (!names.isEmpty())
            text += counted(names.size(), noun) + '\n';
        for (const QString& name : names)
            text += "  " + printable(name) + '\n';
    }
    return text.toUtf8();
}

Exit runFrames(const Invocation& invocation) {
    const QString& path = invocation.arguments()[0];
    const auto art = ArtLibrary().art(invocation.art(path), terminalProgress("Reading " + path));
    reportProblems(art->warnings);
    if (!art->hasAlpha && std::ranges::none_of(art->frames, &Frame::isTrimmed))
        printProblem(noAlphaWarning(*art));
    invocation.deliver(invocation.format() == "json" ? framesJson(*art) : framesText(*art));
    return Exit::Done;
}

} // namespace

Command framesCommand() {
    return {
        .name = "frames",
        .arguments = "FILE",
        .summary =
            "List the frames and animations of an image, sheet, atlas or series of numbered files.",
        .options = {layerOption()},
        .formats = {"text", "json"},
        .takesGridOptions = true,
        .examples = {"frames atlas.json", "frames alien#.gif",
                     "frames sheet.png --cell 16,16 --spacing 1 --format json"},
        .run = runFrames};
}

} // namespace hitscope::cli
