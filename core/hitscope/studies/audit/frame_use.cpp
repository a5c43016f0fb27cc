#include <hitscope/studies/audit/frame_use.h>

#include <hitscope/formats/name_words.h>
#include <hitscope/scene/frames.h>

namespace hitscope {
namespace {

bool isShapeFault(const ArtFault& fault) {
    return fault.kind == ArtFaultKind::Hitbox;
}

class CharacterFaultJudge {
public:
    CharacterFaultJudge(const std::vector<AuditedFrame>& frames, const Art& art,
                        const godot::ObjectLook& look, const QString& path)
        : frames_(frames), art_(art), look_(look),
          shapesStandForArt_(!look.isComposite && !isTrigger(path)) {}

    bool mayBeMeant(int frame, const ArtFault& fault) const {
        if (findFigure(fault.figures, "lacks") != nullptr)
            return endsAnimation(frame);
        if (!shapesStandForArt_ || frames_[frame].use != ArtUse::Sprite)
            return true;
        // A pickup is often caught from well beyond its art.
        const bool isOffArt = findFigure(fault.figures, "distance") != nullptr;
        if (isOffArt ? readCount(fault.figures, "distance") < 4 : art_.shapes->hasOnlySensors())
            return true;
        return liesOnShadow(frame, *fault.at) || fault.harm < 0.7 || fitsAnotherFrame(frame);
    }

private:
    const Hitboxes& frameShapes(int frame) const {
        return art_.shapes->shapesForFrame(&art_, frame);
    }

    /// One sensor may stand for a coin. Several, or one that is named so, mark a range.
    bool isTrigger(const QString& path) const {
        static const QRegularExpression words = makeWordPattern(
            "interact\\w*|detect\\w*|triggers?|ranges?|zones?|dialog\\w*|signs?|portals?|exits?");
        if (!art_.shapes->hasOnlySensors())
            return false;
        QSet<QString> names;
        for (const HitboxFrame& frame : art_.shapes->frames)
            for (const Hitbox& hitbox : frame.shapes)
                names << hitbox.name;
        const QString titles = names.values().value(0) + ' ' + path.section('/', -2);
        return names.size() > 1 || splitNameIntoWords(titles).contains(words);
    }

    /// A door that has opened, or a body that has died, loses its shape on the last frame.
    bool endsAnimation(int frame) const {
        return std::ranges::any_of(art_.animations, [&](const Animation& animation) {
            return animation.frames.front() == frame || animation.frames.back() == frame;
        });
    }

    bool liesOnShadow(int frame, const Box& shape) const {
        const Box art = frames_[frame].measures.bounds;
        const bool isBelow =
            shape.y >= art.centre().y && shape.x < art.right() && shape.right() > art.x;
        return look_.hasShadow && isBelow;
    }

    /// Then it is the art that has moved or burst, under shapes that are right for the character.
    bool fitsAnotherFrame(int frame) const {
        for (int other = 0; other < std::ssize(frames_); ++other)
            if (frames_[other].measures.area > 0 &&
                std::ranges::none_of(frames_[other].faults, isShapeFault) &&
                haveSameShapes(frame, other))
                return true;
        return false;
    }

    /// Each is measured from its own frame's pivot.
    bool haveSameShapes(int frame, int other) const {
        const Vec2 shift =
            art_.frames[other].pivot.value_or(Vec2()) - art_.frames[frame].pivot.value_or(Vec2());
        return std::ranges::all_of(frameShapes(frame), [&](const Hitbox& own) {
            return std::ranges::any_of(frameShapes(other), [&](const Hitbox& theirs) {
                return (own.shape.low() + shift - theirs.shape.low()).length() < 1 &&
                       (own.shape.high() + shift - theirs.shape.high()).length() < 1;
            });
        });
    }

    const std::vector<AuditedFrame>& frames_;
    const Art& art_;
    const godot::ObjectLook& look_;
    bool shapesStandForArt_;
};

std::vector<bool> findUsedFrames(const Art& art) {
    std::vector<bool> isUsed(art.frames.size());
    for (const Animation& animation : art.animations)
        for (const int frame : animation.frames)
            isUsed[frame] = true;
    if (art.animations.empty())
        isUsed[std::max(findFrame(art, {}), 0)] = true;
    return isUsed;
}

} // namespace

void lowerFaultsOfUnusedFrames(std::vector<AuditedFrame>& frames, const Art& art) {
    const std::vector<bool> isUsed = findUsedFrames(art);
    for (std::size_t index = 0; index < frames.size(); ++index) {
        if (isUsed[index])
            continue;
        std::erase_if(frames[index].faults,
                      [](const ArtFault& fault) { return fault.kind == ArtFaultKind::Empty; });
        limitSeverity(frames[index].faults, Severity::Note);
    }
}

void lowerFaultsOfCharacter(std::vector<AuditedFrame>& frames, const Art& art,
                            const godot::ObjectLook& look, const QString& path) {
    const CharacterFaultJudge judge(frames, art, look, path);
    for (int index = 0; index < std::ssize(frames); ++index) {
        // The engine collides by shapes, so pixels change no verdict.
        limitSeverity(frames[index].faults,
                      art.shapes->hasShapes() ? Severity::Warning : Severity::Note);
        for (ArtFault& fault : frames[index].faults)
            if (isUnseenFault(fault) || (isShapeFault(fault) && judge.mayBeMeant(index, fault)))
                fault.severity = Severity::Note;
    }
    lowerFaultsOfUnusedFrames(frames, art);
}

} // namespace hitscope
