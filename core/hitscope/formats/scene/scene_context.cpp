#include <hitscope/formats/scene/scene_context.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/scene/board_keys.h>
#include <hitscope/formats/scene/collider_keys.h>
#include <hitscope/formats/scene/scene_reader.h>
#include <hitscope/formats/scene/sight_keys.h>
#include <hitscope/io/files.h>
#include <hitscope/io/json.h>
#include <hitscope/scene/words.h>

#include <QDir>

namespace hitscope {
namespace {

/// Whether format 2 adds `key` to this kind of object. Its format 1 keys, `known`, tell the kind.
bool isKeyOfFormat2(std::string_view key, KeyNames known) {
    const auto has = [&](std::string_view name) { return std::ranges::count(known, name) > 0; };
    if (has("hitscope"))
        return rootKeysOfFormat2().contains(std::string(key));
    if (has("id") && has("image"))
        return spriteKeysOfFormat2().contains(std::string(key));
    if (has("id"))
        return pieceKeysOfFormat2().contains(std::string(key));
    return (has("stride") && (key == "test" || key == "sight")) ||
           ((has("touch") || has("sees")) && key == "by");
}

/// The same for format 3.
bool isKeyOfFormat3(std::string_view key, KeyNames known) {
    if (std::ranges::count(known, "image") > 0)
        return spriteKeysOfFormat3().contains(std::string(key));
    if (std::ranges::count(known, "id") > 0)
        return pieceKeysOfFormat3().contains(std::string(key));
    return std::ranges::count(known, "stride") > 0 &&
           (key == layerNamesKey || key == sightLayersKey);
}

} // namespace

UnknownKeys SceneContext::collectUnknownKeys(const JsonField& object, KeyNames known,
                                             KeyNames alsoKnown) {
    if (!object.isObject())
        return {};
    Json::object_t unknown;
    for (const auto& [key, value] : object.value().get_ref<const Json::object_t&>()) {
        const bool isKnown =
            std::ranges::count(known, key) + std::ranges::count(alsoKnown, key) > 0 ||
            (format >= 2 && isKeyOfFormat2(key, known)) ||
            (format >= 3 && isKeyOfFormat3(key, known));
        if (!isKnown || key == "$schema")
            unknown.emplace_back(key, value);
        if (isKnown || !shouldWarnAbout(key))
            continue;
        QStringList names;
        for (const std::string_view name : known)
            names << QString::fromStdString(std::string(name));
        const QString typed = QString::fromStdString(key);
        QString advice = didYouMean(typed, names);
        if (isKeyOfFormat2(key, known) || isKeyOfFormat3(key, known))
            advice = QString(" in format %1; it needs \"hitscope\": %2")
                         .arg(format)
                         .arg(isKeyOfFormat2(key, known) ? 2 : 3);
        warnings.push_back(object.all(key).front().warning(
            "the key " + inQuotes(typed) + " is unknown and has no effect" + advice));
    }
    QByteArray text;
    if (!unknown.empty())
        appendJson(text, std::move(unknown));
    return text;
}

LevelSource SceneContext::readLevelSource(const JsonField& object) const {
    if (format < 2 || !object["source"])
        return {};
    return {object["source"]["layer"].text(), object["source"]["object"].textOr({})};
}

QString SceneContext::readNewId(const JsonField& object, bool isSprite) {
    const QString id = object["id"].text();
    if (id.isEmpty())
        object["id"].fail("an id must not be empty");
    const qsizetype known = isSpriteById_.size();
    isSpriteById_.insert(id, isSprite);
    if (isSpriteById_.size() == known)
        object["id"].fail("the id " + inQuotes(id) +
                          " is repeated; each sprite and piece needs its own");
    return id;
}

QString SceneContext::readKnownId(const JsonField& field, bool needsSprite) const {
    const QString id = field.text();
    if (!isSpriteById_.contains(id)) {
        QStringList ids = isSpriteById_.keys();
        ids.sort();
        field.fail("the id " + inQuotes(id) + " is unknown: no sprite or piece has it" +
                   didYouMean(id, ids));
    }
    if (needsSprite && !isSpriteById_[id])
        field.fail(inQuotes(id) + " is a piece, and only sprites can touch");
    return id;
}

FilePath SceneContext::readPath(const JsonField& field) {
    const QString written = field.text();
    if (written.isEmpty())
        field.fail("the path is empty");
    FilePath& known = paths_[written];
    if (known.path.isEmpty())
        known = {resolvePath(written, field.file()), QDir::isAbsolutePath(written)};
    return known;
}

bool SceneContext::shouldWarnAbout(const std::string& topic) {
    return warned_.size() < maxSceneMessages && warned_.insert(topic).second;
}

double readCoordinateOrZero(const JsonField& field) {
    // JavaScript writes NaN as null, which must not pass for 0.
    return field.kind() != JsonField::Kind::Absent
               ? field.number(-limits::coordinate, limits::coordinate)
               : 0;
}

std::pair<JsonField, JsonField> readTwoItems(const JsonField& field, const char* shape) {
    if (field.kind() != JsonField::Kind::List || field.value().size() != 2)
        field.fail("this must be a list of two: " + QString(shape));
    const std::vector<JsonField> items = field.items();
    return {items[0], items[1]};
}

SolidBy readSolidBy(const JsonField& object) {
    return object["solidBy"] ? static_cast<SolidBy>(object["solidBy"].choice(solidByWords()))
                             : SolidBy::Pixels;
}

std::optional<int> readThreshold(const JsonField& field) {
    return field ? std::optional(field.integer(1, limits::threshold)) : std::nullopt;
}

std::vector<JsonField> readLimitedItems(const std::vector<JsonField>& lists, int limit,
                                        const QString& noun) {
    std::vector<JsonField> items;
    for (const JsonField& list : lists) {
        std::ranges::copy(list.items(), std::back_inserter(items));
        if (std::cmp_greater(items.size(), limit))
            list.fail(QString("there are %1, and the limit is %2")
                          .arg(counted(std::ssize(items), noun), grouped(limit)));
    }
    return items;
}

} // namespace hitscope
