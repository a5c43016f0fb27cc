#include <hitscope/formats/hitboxes/hitbox_file.h>

#include <hitscope/formats/format.h>
#include <hitscope/io/files.h>
#include <hitscope/io/paths.h>
#include <hitscope/scene/words.h>

namespace hitscope {
namespace {

Json frameJson(const HitboxFrame& frame) {
    Json members = Json::object();
    if (!frame.name.isEmpty())
        members["name"] = frame.name;
    members["shapes"] = shapesJson(frame.shapes);
    return withMembers(std::move(members), frame.unknown);
}

} // namespace

Json shapesJson(const Hitboxes& shapes) {
    Json all = Json::array();
    for (const Hitbox& hitbox : shapes) {
        const HitShape& shape = hitbox.shape;
        Json members;
        if (!hitbox.name.isEmpty())
            members["name"] = hitbox.name;
        if (hitbox.role != HitboxRole::Body)
            members["role"] = roleWords()[static_cast<int>(hitbox.role)];
        members[hitShapeWords()[static_cast<int>(shape.kind())].toStdString()] =
            shape.kind() == HitShapeKind::Polygon ? Json(shape.ring(0)) : Json(shape.numbers());
        if (!hitbox.data.isEmpty())
            members["data"] = *parseJson(hitbox.data, {}).root;
        all.push_back(withMembers(std::move(members), hitbox.unknown));
    }
    return all;
}

Json inlineHitboxesJson(const HitboxSheet& sheet) {
    Json frames = Json::array();
    std::ranges::transform(sheet.frames, std::back_inserter(frames), frameJson);
    if (sheet.unknown.isEmpty()) {
        if (frames.empty())
            return frames;
        // One frame with no key but "shapes" is written as a plain list.
        if (frames.size() == 1 && frames[0].size() == 1)
            return frames[0]["shapes"];
    }
    return withMembers({{"frames", std::move(frames)}}, sheet.unknown);
}

Json gridJson(const Grid& grid) {
    return {{"cell", Point{grid.cellWidth, grid.cellHeight}},
            {"margin", grid.margin},
            {"spacing", grid.spacing}};
}

QByteArray hitboxesText(const HitboxSheet& sheet) {
    JsonDocumentWriter document;
    document.add("hitboxes", hitboxFormat);
    const auto reference = [&](const FilePath& file) {
        return file.savedAbsolute
                   ? file.path
                   : makeRelativeReference(file.path, findReferenceFolder(sheet.file.path));
    };
    if (!sheet.image.path.isEmpty())
        document.add("image", reference(sheet.image));
    if (sheet.grid)
        document.add("grid", gridJson(*sheet.grid));
    if (sheet.copySource) {
        Json source;
        if (!sheet.copySource->file.path.isEmpty())
            source["file"] = reference(sheet.copySource->file);
        source["shapesDigest"] = sheet.copySource->digest;
        document.add("copyOf", source);
    }
    document.beginArray("frames");
    for (const HitboxFrame& frame : sheet.frames)
        document.addItem(frameJson(frame), "shapes");
    const std::set<std::string> taken =
        sheet.copySource ? std::set<std::string>{"copyOf"} : std::set<std::string>();
    document.addMembers(withMembers(Json::object(), sheet.unknown, taken, " (own)"));
    return document.finish();
}

Problems saveHitboxes(const HitboxSheet& sheet) {
    const QString& path = sheet.file.path;
    return writeFile(path, hitboxesText(sheet),
                     {.mayReplaceInput = classifyFile(path) == FileKind::Hitboxes});
}

Problems saveEditedHitboxes(const HitboxSheet& sheet, const HitboxSheet& earlier) {
    const QString& path = sheet.file.path;
    return writeFile(
        path, hitboxesText(sheet),
        {.mayReplaceInput = classifyFile(path) == FileKind::Hitboxes,
         .holdsUsersWork = true,
         .isDispensable = [&](const QByteArray& old) { return old == hitboxesText(earlier); }});
}

} // namespace hitscope
