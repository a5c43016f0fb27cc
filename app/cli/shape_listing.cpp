#include "shape_listing.h"

#include <hitscope/analysis/contact_sentences.h>
#include <hitscope/analysis/hitbox_sentences.h>
#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/reading.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/words.h>

namespace hitscope::cli {
namespace {

QByteArray listingJson(const std::vector<ListedFrame>& frames, const HitboxSheet& sheet) {
    const auto rounded = [](double area) { return snapped(area, 1e4); };
    JsonDocumentWriter document;
    if (sheet.pixelsPerUnit)
        document.add("pixelsPerUnit", *sheet.pixelsPerUnit);
    const bool isFormat2 = needsHitboxFormat2(sheet);
    document.beginArray("frames");
    for (const auto& [name, shapes, coverage] : frames) {
        Json item{{"name", name}, {"shapes", shapesJson(shapes, isFormat2)}};
        if (coverage)
            item.update({{"solid", std::llround(coverage->solid)},
                         {"uncovered", rounded(coverage->uncovered)},
                         {"empty", rounded(coverage->empty)}});
        document.addItem(item);
    }
    return document.finish();
}

QString describeGeometry(const HitShape& shape) {
    QStringList numbers;
    for (const double number : shape.numbers())
        numbers << decimal(number);
    if (!shape.isListOfPoints())
        return numbers.join(", ");
    const QString vertices = counted(numbers.size() / 2, "vertex", "vertices");
    return shape.holes().empty() ? vertices
                                 : vertices + " and " + counted(std::ssize(shape.holes()), "hole");
}

QString shapeLine(const Hitbox& hitbox, const LayerNames& layerNames) {
    QStringList facts{describeGeometry(hitbox.shape)};
    if (hitbox.oneWay)
        facts << QString("one-way along (%1, %2)")
                     .arg(decimal(hitbox.oneWay->x), decimal(hitbox.oneWay->y));
    if (hitbox.layers)
        facts << "on " + layersPhrase(hitbox.layers->layer, layerNames)
              << "scans " + layersPhrase(hitbox.layers->mask, layerNames);
    if (hitbox.isOff)
        facts << "off, unless a script enables it";
    if (hitbox.isApproximate)
        facts << "approximates the outline that the engine generates";
    return QString("  %1 %2%3: %4")
        .arg(roleWords()[static_cast<int>(hitbox.role)],
             hitShapeWords()[static_cast<int>(hitbox.shape.kind())],
             hitbox.name.isEmpty() ? QString() : ' ' + inQuotes(hitbox.name), facts.join("; "));
}

QByteArray listingText(const std::vector<ListedFrame>& frames, const HitboxSheet& sheet) {
    QStringList lines;
    Coverage all;
    for (const auto& [name, shapes, coverage] : frames) {
        lines << (name.isEmpty() ? "every frame" : name) + ": " +
                     counted(std::ssize(shapes), "shape");
        if (coverage) {
            lines.back() += QString("; solid %1 px², uncovered %2, empty %3")
                                .arg(grouped(std::llround(coverage->solid)),
                                     areaPhrase(coverage->uncovered, *coverage),
                                     areaPhrase(coverage->empty, *coverage));
            all = {all.solid + coverage->solid, all.uncovered + coverage->uncovered,
                   all.empty + coverage->empty};
        }
        for (const Hitbox& hitbox : shapes)
            lines << shapeLine(hitbox, sheet.layerNames);
    }
    if (frames.size() != 1)
        lines << counted(std::ssize(frames), "frame") +
                     (all.solid > 0 ? "; the wrong area is " + areaPhrase(all.wrong(), all)
                                    : QString()) +
                     '.';
    if (sheet.pixelsPerUnit)
        lines << "Shapes are in pixels, at " + decimal(*sheet.pixelsPerUnit) + " pixels per unit.";
    std::ranges::transform(lines, lines.begin(), printable);
    return lines.join('\n').toUtf8() + '\n';
}

} // namespace

HitboxSheet loadRequestedSheet(const Invocation& invocation, ArtLibrary& library) {
    const QString& path = invocation.arguments()[0];
    const auto read = [&](const QString& file) {
        Problems warnings;
        HitboxSheet sheet = readHitboxes(
            file, warnings,
            invocation.has("image") ? QFileInfo(invocation.text("image")).absoluteFilePath()
                                    : QString(),
            invocation.sliceKeysLastOneFrame());
        reportProblems(warnings);
        return sheet;
    };
    if (classifyFile(path) != FileKind::Art)
        return read(path);
    ReadContext reading;
    reading.onlyShapes = true;
    const HitboxSheetPtr own = invocation.grid() ? nullptr : readArt(path, reading).shapes;
    if (own && own->hasShapes())
        return read(path);
    const QString beside =
        library.sheets()
            .findOrCreateBeside(invocation.art(QFileInfo(path).absoluteFilePath()))
            .file.path;
    if (!own && !QFileInfo::exists(beside))
        throw InputError(
            path, {},
            "this is art, and no .hitboxes file lies beside it; hitscope-cli fit makes one");
    return read(QFileInfo::exists(beside) ? beside : path);
}

Option shapeThresholdOption() {
    return {"threshold", "N", "the lowest solid alpha, 1 to 255 (default 128)"};
}

int parseShapeThreshold(const Invocation& invocation) {
    return invocation.integer("threshold", 1, limits::threshold).value_or(128);
}

QByteArray formatShapeListing(const std::vector<ListedFrame>& frames, const HitboxSheet& sheet,
                              bool asJson) {
    return asJson ? listingJson(frames, sheet) : listingText(frames, sheet);
}

} // namespace hitscope::cli
