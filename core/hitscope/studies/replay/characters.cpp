#include <hitscope/studies/replay/characters.h>

#include <hitscope/formats/name_words.h>

#include <numeric>

namespace hitscope {
namespace {

/// In pixels. Frames of different sizes have their top-left at slightly different places.
constexpr double sameCharacterDistance = 8;

/// The sprites that may be one character: the same group, and ids with the same first word.
std::vector<int> numberFamilies(const TraceBinding& binding) {
    QHash<std::pair<QString, QString>, int> numbers;
    std::vector<int> families;
    for (const Sprite& sprite : binding.scene().scene().sprites) {
        const std::pair key(sprite.group, splitNameIntoWords(sprite.id).section(' ', 0, 0));
        if (!numbers.contains(key))
            numbers.insert(key, static_cast<int>(numbers.size()));
        families.push_back(numbers.value(key));
    }
    return families;
}

/// The instances of `states` that `others` lacks.
std::vector<TraceBinding::ActorState>
listInstancesNotIn(const TraceBinding& binding, const std::vector<TraceBinding::ActorState>& states,
                   const std::vector<TraceBinding::ActorState>& others) {
    std::vector<TraceBinding::ActorState> found;
    std::ranges::set_difference(states, others, std::back_inserter(found), {},
                                &TraceBinding::ActorState::actor, &TraceBinding::ActorState::actor);
    std::erase_if(found, [&](const auto& state) { return !binding.isInstance(state.actor); });
    return found;
}

/// "hero" for "hero_run" and "hero_roll".
QString findCommonName(const QString& one, const QString& other) {
    qsizetype length = std::ranges::mismatch(one, other).in1 - one.begin();
    const auto isWordEnd = [](const QString& id, qsizetype at) {
        return at == id.size() || !id[at].isLower();
    };
    while (length > 0 &&
           !(one[length - 1].isLetter() && isWordEnd(one, length) && isWordEnd(other, length)))
        --length;
    return length > 0 ? one.left(length) : one;
}

} // namespace

Characters findCharacters(const TraceBinding& binding, const Progress& progress) {
    Characters characters{std::vector<int>(binding.roles().size())};
    std::vector<int>& first = characters.firstActors;
    std::iota(first.begin(), first.end(), 0);
    for (const int actor : first)
        characters.names << binding.actorId(actor);
    const std::vector<int> families = numberFamilies(binding);
    QSet<int> templateFamilies;
    int templates = 0;
    for (int sprite = 0; sprite < std::ssize(families); ++sprite)
        if (binding.roles()[sprite] == TraceBinding::Role::Template) {
            templateFamilies << families[sprite];
            ++templates;
        }
    if (templateFamilies.size() == templates)
        return characters;

    const auto join = [&](int one, int other) {
        const auto [kept, dropped] = std::minmax({first[one], first[other]});
        if (kept == dropped)
            return;
        std::ranges::replace(first, dropped, kept);
        characters.names[kept] = findCommonName(characters.names[kept], characters.names[dropped]);
    };
    const auto isHandover = [&](const TraceBinding::ActorState& gone,
                                const TraceBinding::ActorState& added) {
        const bool isSameInstance = binding.actorId(gone.actor).section('#', -1) ==
                                    binding.actorId(added.actor).section('#', -1);
        return isSameInstance ||
               (gone.row->position - added.row->position).length() <= sameCharacterDistance;
    };
    std::vector<TraceBinding::ActorState> before;
    Tick tickBefore = 0;
    for (const TraceTick& tick : binding.trace().ticks) {
        progress.check();
        std::vector<TraceBinding::ActorState> now = binding.findActorStates(tick.tick);
        if (std::exchange(tickBefore, tick.tick) != tick.tick - 1)
            before.clear();
        const auto allAdded = listInstancesNotIn(binding, now, before);
        for (const TraceBinding::ActorState& gone : listInstancesNotIn(binding, before, now))
            for (const TraceBinding::ActorState& added : allAdded) {
                const int one = binding.toSpriteIndex(gone.actor);
                const int other = binding.toSpriteIndex(added.actor);
                if (families[one] == families[other] && first[one] != first[other] &&
                    isHandover(gone, added))
                    join(one, other);
            }
        before = std::move(now);
    }
    return characters;
}

} // namespace hitscope
