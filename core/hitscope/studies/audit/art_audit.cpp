#include <hitscope/studies/audit/art_audit.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/atlas/atlas.h>
#include <hitscope/formats/hitboxes/own_shapes.h>
#include <hitscope/io/paths.h>
#include <hitscope/scene/hitbox_edits.h>
#include <hitscope/studies/audit/frame_use.h>
#include <hitscope/studies/audit/shape_faults.h>
#include <hitscope/studies/audit/sheet_faults.h>

#include <numeric>

namespace hitscope {
namespace {

/// Whether the frames cover over 60% of the image that `one` is on. An engine's file may use only a
/// corner, and the rest must still be audited.
bool coversMostOfImage(const Art& art, const Frame& one) {
    std::int64_t coveredArea = 0;
    for (const Frame& frame : art.frames)
        if (frame.place && frame.imageFile == one.imageFile)
            coveredArea += frame.place->region.stored.area();
    return coveredArea * 5 > toBox(QRect({}, one.place->pageSize)).area() * 3;
}

/// If every frame starts with a fault of this kind, the whole file was exported wrongly: keeps the
/// fault on the first frame only, and returns true.
bool mergeIfOnAllFrames(std::vector<AuditedFrame>& frames, ArtFaultKind kind) {
    const auto has = [&](const AuditedFrame& frame) {
        return !frame.faults.empty() && frame.faults.front().kind == kind;
    };
    if (frames.size() < 2 || !std::ranges::all_of(frames, has))
        return false;
    ArtFault& first = frames.front().faults.front();
    if (kind == ArtFaultKind::Empty)
        first.severity = Severity::Error;
    first.sentence += " The same applies to " + counted(std::ssize(frames) - 1, "more frame") +
                      ", which is the whole file.";
    for (AuditedFrame& frame : std::span(frames).subspan(1))
        frame.faults.erase(frame.faults.begin());
    return true;
}

class ArtAuditor {
public:
    ArtAuditor(const ArtToAudit& input, FileAudit& result)
        : input_(input), art_(input.art), result_(result), frames_(art_.frames.size()),
          hasShapes_(input.sheet != nullptr && input.sheet->hasShapes()),
          hasOnlySensors_(hasShapes_ && input.sheet->hasOnlySensors()) {}

    void run(const AuditSettings& settings, const Progress& progress) {
        parallelFor(frames_.size(), progress,
                    [&](std::size_t index) { auditOne(index, settings); });
        for (const Animation& animation : listAnimations())
            auditAnimation(frames_, animation.frames,
                           animation.name.isEmpty() ? QFileInfo(input_.file).completeBaseName()
                                                    : animation.name,
                           [&](int index) { return art_.frames[index].picture; });
        if (input_.source.grid || input_.character != nullptr)
            addSpillFaults(frames_, art_);
        if (input_.source.grid)
            ignoreUnusedCells(frames_, art_);
        if (input_.character != nullptr)
            lowerFaultsOfCharacter(frames_, art_, *input_.character,
                                   input_.file + '/' + input_.source.node);
        else if (art_.frames.front().milliseconds > 0 && !art_.animations.empty())
            lowerFaultsOfUnusedFrames(frames_, art_);
        if (input_.isDetectedSheet)
            lowerFaultsOfDetectedSheet(frames_, art_);
        const bool isOfWholeFile = mergeIfOnAllFrames(frames_, ArtFaultKind::Empty) ||
                                   mergeIfOnAllFrames(frames_, ArtFaultKind::Opaque);
        const std::size_t firstFinding = result_.findings.size();
        for (std::size_t index = 0; index < frames_.size(); ++index) {
            recordImage(art_.frames[index]);
            for (ArtFault& fault : frames_[index].faults)
                if (input_.pixels != AuditedPixels::None || fault.kind == ArtFaultKind::Hitbox)
                    addFinding(index, std::move(fault));
        }
        if (isOfWholeFile)
            result_.findings[firstFinding].frame.clear();
    }

private:
    bool ownsPixels(const Frame& frame) const {
        return input_.pixels == AuditedPixels::All ||
               (input_.pixels == AuditedPixels::CutFromPages && isCutFromPage(frame));
    }

    void auditOne(std::size_t index, const AuditSettings& settings) {
        const Frame& frame = art_.frames[index];
        if (!frame.picture)
            return;
        const ArtUse use = input_.use == ArtUse::Sprite ? guessArtUse({frame.name}) : input_.use;
        AuditedFrame& audited = frames_[index];
        audited = auditFrame(frame, use, settings);
        if (!ownsPixels(frame))
            audited.faults.clear();
        if (!hasShapes_)
            return;
        Hitboxes shapes = input_.sheet->shapesForFrame(&art_, static_cast<int>(index));
        // Aseprite's slices also mark sprites, anchors and the borders of panels.
        if (art_.slices && input_.sheet == art_.shapes.get())
            std::erase_if(shapes, [](const Hitbox& slice) { return !suggestsHitbox(slice.name); });
        // Sensors are passed over, unless they are all that stands for the art.
        for (Hitbox& hitbox : shapes)
            if (hasOnlySensors_)
                hitbox.role = HitboxRole::Body;
        audited.measures.roles = collectHitboxRoles(shapes);
        std::erase_if(shapes, [](const Hitbox& hitbox) {
            const bool isInert = hitbox.isOff || (hitbox.layers && !hitbox.layers->isMonitoring &&
                                                  !hitbox.layers->isMonitorable);
            return hitbox.role == HitboxRole::Sensor || hitbox.isApproximate || isInert ||
                   !hitbox.shape.isRegion();
        });
        if (!shapes.empty())
            std::ranges::move(
                findShapeFaults(extractBodyMask(frame.picture->read(frame.picture->box())), shapes),
                std::back_inserter(audited.faults));
    }

    std::vector<Animation> listAnimations() const {
        if (input_.isDetectedSheet)
            return listRowsAsAnimations(art_);
        // The frames of an atlas play only where it says so.
        const Frame& first = art_.frames.front();
        const bool allPlay = input_.source.grid || first.milliseconds > 0 || !first.place;
        if (!art_.animations.empty() || !allPlay)
            return art_.animations;
        Animation all{.frames = std::vector<int>(art_.frames.size())};
        std::iota(all.frames.begin(), all.frames.end(), 0);
        return {all};
    }

    void recordImage(const Frame& frame) {
        const bool owns = ownsPixels(frame);
        if (owns && frame.picture)
            ++result_.frames;
        if (frame.imageFile.isEmpty() || recordedImages_.contains(frame.imageFile))
            return;
        recordedImages_ << frame.imageFile;
        const bool isPage =
            owns && (input_.pixels == AuditedPixels::All || coversMostOfImage(art_, frame));
        result_.imageUsages.push_back(
            {.image = fileKey(frame.imageFile),
             .isPage = isPage,
             .isTile = input_.use == ArtUse::Tile,
             .isOneFrame = !isCutFromPage(frame),
             .hasShapesInScene = input_.character != nullptr && hasShapes_ && !owns});
    }

    void addFinding(std::size_t index, ArtFault fault) {
        const Frame& frame = art_.frames[index];
        const QString node = input_.source.node.isEmpty() ? QString() : input_.source.node + ':';
        ArtFinding finding{input_.file, node + frame.name, std::move(fault), input_.source,
                           input_.shapesFile};
        finding.art.frame = frame.name;
        const ArtFaultKind kind = finding.fault.kind;
        if (kind == ArtFaultKind::Jitter) {
            const Frame& before = art_.frames[frames_[index].neighbour];
            finding.neighbour = input_.source;
            finding.neighbour.frame = before.name;
            finding.neighbourAt =
                pixelAt(frame.pivot.value_or(Vec2()) - before.pivot.value_or(Vec2()));
        } else if (kind == ArtFaultKind::Spill) {
            finding.neighbour = input_.source;
            finding.neighbour.frame = findFigure(finding.fault.figures, "into")->text();
            const Frame& next = art_.frames[findFrame(art_, finding.neighbour.frame)];
            finding.neighbourAt =
                next.place->region.stored.topLeft() - frame.place->region.stored.topLeft();
        }
        const QString image = fileKey(frame.imageFile);
        if (kind != ArtFaultKind::Hitbox && !image.isEmpty())
            finding.pixels =
                image + (isCutFromPage(frame) ? pointText(frame.place->region.stored.topLeft())
                                              : QString());
        finding.image = frame.imageFile;
        // The frames of an atlas may be unrelated sprites.
        const bool isOneCharacter =
            input_.character != nullptr || input_.source.grid || !frame.place;
        const QString series =
            isOneCharacter ? node : parseSequenceName(frame.name).value_or(frame.name);
        finding.cause = nameCauseInFrames(input_.file + '\n' + series, finding.fault);
        if (input_.isDetectedSheet)
            finding.inDetectedSheet = frame.place->region.stored.topLeft();
        result_.findings.push_back(std::move(finding));
    }

    const ArtToAudit& input_;
    const Art& art_;
    FileAudit& result_;
    std::vector<AuditedFrame> frames_;
    bool hasShapes_;
    bool hasOnlySensors_;
    QSet<QString> recordedImages_;
};

} // namespace

void auditArt(const ArtToAudit& art, const AuditSettings& settings, const Progress& progress,
              FileAudit& result) {
    ArtAuditor(art, result).run(settings, progress);
}

QString nameCauseInFrames(const QString& series, const ArtFault& fault) {
    const QString cause = series + '\n' + fault.kindWord();
    if (fault.kind == ArtFaultKind::Jitter)
        return {};
    // A speck at another place was left there by another stroke.
    if (fault.kind == ArtFaultKind::Stray)
        return cause + pointText(fault.at->topLeft());
    // Without its figures, the sentence names the shape and what is wrong with it.
    static const QRegularExpression figures(R"([\d,.]+(?=[ %×.]))");
    return fault.kind == ArtFaultKind::Hitbox ? cause + QString(fault.sentence).remove(figures)
                                              : cause;
}

} // namespace hitscope
