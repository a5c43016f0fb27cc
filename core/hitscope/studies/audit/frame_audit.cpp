#include <hitscope/studies/audit/frame_audit.h>

#include <hitscope/analysis/pixel_faults.h>

#include <set>

namespace hitscope {
namespace {

void addFaultOnce(AuditedFrame& frame, ArtFault fault) {
    // Animations may share a frame.
    if (std::ranges::none_of(frame.faults, [&](const ArtFault& known) {
            return known.kind == fault.kind && known.at == fault.at;
        }))
        frame.faults.push_back(std::move(fault));
}

void adjustFaultsByNeighbours(AuditedFrame& frame, const AuditedFrame& before,
                              const AuditedFrame& after, std::int64_t largest) {
    // Specks that come in numbers and move from frame to frame are sparks.
    const auto isAlsoIn = [](const AuditedFrame& other, const ArtFault& fault) {
        return std::ranges::count(other.faults, fault.at, &ArtFault::at) > 0;
    };
    const int nearbySparks = std::max(before.sparks, after.sparks);
    const auto isPassing = [&](const ArtFault& fault) {
        return mayBeSpark(fault) && !isAlsoIn(before, fault) && !isAlsoIn(after, fault);
    };
    if (nearbySparks >= 2 || (nearbySparks == 1 && frame.sparks >= 2))
        std::erase_if(frame.faults, isPassing);
    for (ArtFault& fault : frame.faults)
        if (frame.sparks >= 2 && isPassing(fault))
            fault.severity = Severity::Note;
    // An empty frame is probably intended at the end of a fade, or next to another empty one.
    const bool isFading = std::min(before.measures.area, after.measures.area) * 2 < largest;
    for (ArtFault& fault : frame.faults)
        if (fault.kind == ArtFaultKind::Empty)
            fault.severity =
                std::min(fault.severity, isFading ? Severity::Note : Severity::Warning);
}

} // namespace

AuditedFrame auditFrame(const Frame& frame, ArtUse use, const AuditSettings& settings) {
    const QImage image = frame.picture->read(frame.picture->box());
    PixelFaults found = findPixelFaults(image, settings.threshold, settings.stride);
    dropExpectedFaults(found.faults, frame, use);
    const FrameMeasures measures = measureFrame(extractBodyMask(image), frame.pivot);
    for (ArtFault& fault : found.faults) {
        // A speck that can be seen was drawn there if it is among loose pieces, or close to the
        // figure.
        const bool isDetail =
            mayBeSpark(fault) && (measures.isInPieces() || measures.bounds.encloses(*fault.at) ||
                                  readCount(fault.figures, "distance") <= 3);
        if (isDetail || (fault.kind == ArtFaultKind::Thin && !settings.gameSamples))
            fault.severity = Severity::Note;
    }
    return {measures, use, found.sparks, std::move(found.faults)};
}

void limitSeverity(std::vector<ArtFault>& faults, Severity highest) {
    for (ArtFault& fault : faults)
        fault.severity = std::min(fault.severity, highest);
}

bool isUnseenFault(const ArtFault& fault) {
    return fault.kind == ArtFaultKind::Haze ||
           (fault.kind == ArtFaultKind::Stray && !mayBeSpark(fault));
}

void auditAnimation(std::vector<AuditedFrame>& frames, std::vector<int> order, const QString& name,
                    const std::function<PicturePtr(int)>& loadPicture) {
    // A frame that plays twice, as in a ping-pong, must not be compared with itself.
    std::set<int> played;
    std::erase_if(order, [&](int index) { return !played.insert(index).second; });
    if (order.size() < 2)
        return;
    std::vector<FrameMeasures> measures;
    measures.reserve(order.size());
    for (const int index : order)
        measures.push_back(frames[index].measures);
    const auto before = [&](std::size_t at) {
        return order[(at + order.size() - 1) % order.size()];
    };
    const std::int64_t largest = std::ranges::max(measures, {}, &FrameMeasures::area).area;
    for (std::size_t at = 0; at < order.size(); ++at) {
        // The first and last frames use their one neighbour for both sides.
        const int previous = at == 0 ? order[1] : order[at - 1];
        const int next = at + 1 == order.size() ? order[at - 1] : order[at + 1];
        adjustFaultsByNeighbours(frames[order[at]], frames[previous], frames[next], largest);
    }
    if (frames[order.front()].use == ArtUse::Tile)
        return;
    for (FrameFault& found : findMissingShapeFaults(measures))
        addFaultOnce(frames[order[found.frame]], std::move(found.fault));
    if (frames[order.front()].use != ArtUse::Sprite)
        return;
    const auto loadBody = [&](std::size_t at) {
        const PicturePtr picture = loadPicture(order[at]);
        return picture ? extractBodyMask(picture->read(picture->box())) : Bitmap();
    };
    for (FrameFault& found : findJitterFaults(measures, loadBody)) {
        if (isMeantToMove(name))
            found.fault.severity = Severity::Note;
        frames[order[found.frame]].neighbour = before(found.frame);
        addFaultOnce(frames[order[found.frame]], std::move(found.fault));
    }
}

} // namespace hitscope
