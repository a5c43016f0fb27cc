#pragma once

#include <hitscope/io/json_field.h>
#include <hitscope/scene/scene.h>

#include <QHash>

#include <set>

/// What the readers of a scene file's parts share. They throw InputError.
namespace hitscope {

using KeyNames = std::initializer_list<std::string_view>;

class SceneContext {
public:
    int format = 1;
    Problems warnings;

    /// The members that `format` does not define, to be saved back. Warns once for each key.
    UnknownKeys collectUnknownKeys(const JsonField& object, KeyNames known,
                                   KeyNames alsoKnown = {});
    /// True once for each `topic`, and for no more than `maxSceneMessages` topics.
    bool shouldWarnAbout(const std::string& topic);

    LevelSource readLevelSource(const JsonField& object) const;
    QString readNewId(const JsonField& object, bool isSprite);
    QString readKnownId(const JsonField& field, bool needsSprite = false) const;
    void reserveIds(qsizetype count) { isSpriteById_.reserve(count); }
    FilePath readPath(const JsonField& field);

private:
    QHash<QString, bool> isSpriteById_;
    QHash<QString, FilePath> paths_;
    std::set<std::string> warned_;
};

double readCoordinateOrZero(const JsonField& field);
/// `shape` tells the user what the list should hold, such as "[x, y]".
std::pair<JsonField, JsonField> readTwoItems(const JsonField& field, const char* shape);
SolidBy readSolidBy(const JsonField& object);
std::optional<int> readThreshold(const JsonField& field);
/// The items of all `lists`, of which there may be `limit` in total.
std::vector<JsonField> readLimitedItems(const std::vector<JsonField>& lists, int limit,
                                        const QString& noun);

} // namespace hitscope
