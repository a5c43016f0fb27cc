#include <hitscope/formats/ldtk/project.h>

#include <hitscope/base/phrases.h>

namespace hitscope::ldtk {

Project::Project(const JsonField& root, ReadContext& reading) : reading_(reading) {
    for (const auto& [key, definitions] :
         {std::pair("layers", &layers_), {"entities", &entities_}, {"tilesets", &tilesets_}})
        for (const JsonField& definition : root["defs"][key].items())
            definitions->insert_or_assign(definition["uid"].number(), definition);
}

const JsonField& Project::find(const Definitions& definitions, const JsonField& uid) {
    const auto found = definitions.find(uid.number());
    if (found == definitions.end())
        uid.fail("the project defines nothing with the uid " + decimal(uid.number()));
    return found->second;
}

std::optional<Problem> Project::findMissingImage(const JsonField& tileset) const {
    const QString path = tileset["relPath"].textOr({});
    return path.isEmpty() || tileset["embedAtlas"]
               ? std::nullopt
               : reading_.findMissingImage(path, tileset.file());
}

QImage Project::image(const JsonField& tileset) const {
    if (const std::optional<Problem> lack = findMissingImage(tileset)) {
        reading_.warn(lack->file,
                      lack->cause + ", so its tiles show as plain cells and its entities as boxes");
        return {};
    }
    if (const QString path = tileset["relPath"].textOr({});
        !path.isEmpty() && !tileset["embedAtlas"])
        return reading_.image(path, tileset.file());
    reading_.warn(tileset.file(),
                  "the tileset " + inQuotes(tileset["identifier"].textOr({})) +
                      " has no image file, so its tiles are left out and its entities are boxes");
    return {};
}

std::vector<double> readNumberList(const JsonField& list, std::size_t count) {
    std::vector<double> numbers;
    for (const JsonField& item : list.items())
        numbers.push_back(item.number(-limits::coordinate, limits::coordinate));
    if (numbers.size() != count)
        list.fail(QString("this must be a list of %1 numbers").arg(count));
    return numbers;
}

Vec2 readVec2(const JsonField& list) {
    const std::vector<double> numbers = readNumberList(list, 2);
    return {numbers[0], numbers[1]};
}

} // namespace hitscope::ldtk
