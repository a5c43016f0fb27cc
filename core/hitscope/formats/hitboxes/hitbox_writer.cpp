#include <hitscope/formats/hitboxes/hitbox_file.h>

#include <hitscope/formats/format.h>
#include <hitscope/formats/hitboxes/physics_keys.h>
#include <hitscope/io/files.h>
#include <hitscope/io/paths.h>
#include <hitscope/scene/words.h>

namespace hitscope {
namespace {

Json frameJson(const HitboxFrame& frame, bool isFormat2) {
    Json members = Json::object();
    if (!frame.name.isEmpty())
        members["name"] = frame.name;
    members["shapes"] = shapesJson(frame.shapes, isFormat2);
    return withMembers(std::move(members), frame.unknown);
}

} // namespace

bool needsHitboxFormat2(const HitboxSheet& sheet) {
    return std::ranges::any_of(sheet.frames, [](const HitboxFrame& frame) {
        return std::ranges::any_of(frame.shapes,
                                   [](const Hitbox& one) { return needsHitboxFormat2(one); });
    });
}

Json shapesJson(const Hitboxes& shapes, bool isFormat2) {
    std::set<std::string> reserved;
    if (isFormat2)
        for (const QString& key : shapeKeysOfFormat2())
            reserved.insert(key.toStdString());
    Json all = Json::array();
    for (const Hitbox& hitbox : shapes) {
        const HitShape& shape = hitbox.shape;
        Json members;
        if (!hitbox.name.isEmpty())
            members["name"] = hitbox.name;
        if (hitbox.role != HitboxRole::Body)
            members["role"] = roleWords()[static_cast<int>(hitbox.role)];
        members[hitShapeWords()[static_cast<int>(shape.kind())].toStdString()] =
            shape.isListOfPoints() ? Json(shape.ring(0)) : Json(shape.numbers());
        addPhysicsKeys(members, hitbox);
        if (!hitbox.data.isEmpty())
            members["data"] = *parseJson(hitbox.data, {}).root;
        all.push_back(withMembers(std::move(members), hitbox.unknown, reserved, " (format 1)"));
    }
    return all;
}

Json inlineHitboxesJson(const HitboxSheet& sheet, bool isFormat2) {
    Json frames = Json::array();
    for (const HitboxFrame& frame : sheet.frames)
        frames.push_back(frameJson(frame, isFormat2));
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
    const bool isFormat2 = needsHitboxFormat2(sheet);
    document.add("hitboxes", isFormat2 ? 2 : 1);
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
        document.addItem(frameJson(frame, isFormat2), "shapes");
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
