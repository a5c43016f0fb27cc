#pragma once

#include <hitscope/formats/level/level_builder.h>

#include <map>

namespace hitscope::ldtk {

/// The definitions that an LDtk project's levels share.
class Project {
public:
    Project(const JsonField& root, ReadContext& reading);

    /// Each throws InputError when `uid` names nothing.
    const JsonField& layer(const JsonField& uid) const { return find(layers_, uid); }
    const JsonField& entity(const JsonField& uid) const { return find(entities_, uid); }
    const JsonField& tileset(const JsonField& uid) const { return find(tilesets_, uid); }
    /// Null, with a warning, for a tileset that has no file or whose file is missing.
    QImage image(const JsonField& tileset) const;
    /// Why its file is missing.
    std::optional<Problem> findMissingImage(const JsonField& tileset) const;

private:
    using Definitions = std::map<double, JsonField>;

    static const JsonField& find(const Definitions& definitions, const JsonField& uid);

    ReadContext& reading_;
    Definitions layers_;
    Definitions entities_;
    Definitions tilesets_;
};

/// A list of `count` numbers within the limit on coordinates.
std::vector<double> readNumberList(const JsonField& list, std::size_t count);
Vec2 readVec2(const JsonField& list);

/// Adds a layer's entities to the layer that the builder has begun.
void addEntities(const JsonField& layer, Vec2 offset, const Project& project,
                 LevelBuilder& builder);

} // namespace hitscope::ldtk
