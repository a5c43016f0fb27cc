#include <hitscope/studies/audit/art_use.h>

#include <hitscope/analysis/frame_pixels.h>
#include <hitscope/formats/atlas/atlas.h>
#include <hitscope/formats/name_words.h>

#include <QColor>

#include <bitset>
#include <ranges>

namespace hitscope {
namespace {

/// A glow that fades smoothly into black is drawn with additive blending, which hides the black.
bool isGlowOnBlack(const Frame& frame, const ArtFault& opaque) {
    constexpr int darkLevel = 64;
    if (opaque.figures.front().text() != "#000000")
        return false;
    const QImage image = frame.picture->read(*opaque.at);
    std::bitset<darkLevel> levels;
    for (int y = 0; y < image.height(); ++y)
        for (const QRgb texel : std::span(texelRow(image, y), image.width()))
            if (const int level = std::max({qRed(texel), qGreen(texel), qBlue(texel)});
                level < darkLevel)
                levels.set(level);
    return levels.count() * 2 > darkLevel;
}

/// A figure that fills most of a coloured frame is the pattern of a block or a patch of ground.
bool isPatternOnColour(const ArtFault& opaque) {
    return opaque.harm < 0.3 && !hasColourOfNoBackground(opaque);
}

/// The highest severity that this fault can have in such a frame; nothing where it is no fault.
std::optional<Severity> findSeverityCap(const Frame& frame, ArtUse use, const ArtFault& fault) {
    static const QRegularExpression blank =
        makeWordPattern("blank|empty|transparent|invisible|none|null|nothing|spacer|dummy");
    const bool isCutTile = use == ArtUse::Tile && isCutFromPage(frame);
    if (fault.kind == ArtFaultKind::Empty) {
        if (isCutTile)
            return std::nullopt;
        const bool isSpacer = frame.picture->box().area() == 1;
        const bool mayBeBlank =
            isSpacer || use == ArtUse::Scenery || splitNameIntoWords(frame.name).contains(blank);
        return mayBeBlank ? Severity::Note : Severity::Error;
    }
    if (fault.kind == ArtFaultKind::Opaque && (use == ArtUse::Sprite || use == ArtUse::Effect) &&
        (isGlowOnBlack(frame, fault) || isPatternOnColour(fault)))
        return Severity::Note;
    static const QRegularExpression death = makeWordPattern("(death|dead|die|dying)(?= *$)");
    if (use == ArtUse::Sprite) {
        const bool isDebris = fault.kind == ArtFaultKind::Stray &&
                              splitNameIntoWords(withoutImageExtension(frame.name)).contains(death);
        return isDebris ? Severity::Note : Severity::Error;
    }
    if (fault.kind == ArtFaultKind::Thin || (use == ArtUse::Effect && mayBeSpark(fault)))
        return std::nullopt;
    if (fault.kind == ArtFaultKind::Opaque)
        return use == ArtUse::Effect ? std::optional(Severity::Error) : std::nullopt;
    if (use != ArtUse::Tile)
        return Severity::Note;
    // A tile may hold a pebble, or at its edge the corner of its neighbour's picture.
    const Box inner = frame.picture->box().grown(-1);
    if (fault.kind == ArtFaultKind::Stray &&
        (!inner.encloses(*fault.at) || (mayBeSpark(fault) && fault.at->area() > 1)))
        return isCutTile ? std::nullopt : std::optional(Severity::Note);
    return Severity::Error;
}

} // namespace

ArtUse guessArtUse(const QStringList& names) {
    // The words before " *$" count only at the end, since a shadow knight is a knight.
    static const std::array<std::pair<ArtUse, QRegularExpression>, 3> hints{{
        {ArtUse::Scenery,
         makeWordPattern(
             "back ?(drop|ground)s?|bg|parallax|wallpapers?|skybox|screenshots?|thumbnails?|logos?|"
             "(fav)?icons?|launch "
             "?(image|screen)s?|editor|fonts?|g?ui|hud|menus?|cursors?|portraits?|normal ?maps?|"
             "cut ?scenes?|credits|clouds?(?= *$)")},
        {ArtUse::Effect,
         makeWordPattern(
             "spark(le)?s?|particles?|explo(sions?|de)|v?fx|effects?|debris|light ?maps?|"
             "(smoke|slash(es)?|dust|rain|splash(es)?|glows?|lights?|flares?|shadows?|fog)(?= "
             "*$)")},
        {ArtUse::Tile,
         makeWordPattern(
             "tiles?|tile ?(set|map|sheet)s?|floors?|terrain|walls?|ground|grass|dirt|map(?= *$)")},
    }};
    for (const QString& name : names | std::views::reverse) {
        const QString words = splitNameIntoWords(withoutImageExtension(name));
        for (const auto& [use, hint] : hints)
            if (words.contains(hint))
                return use;
    }
    return ArtUse::Sprite;
}

void dropExpectedFaults(std::vector<ArtFault>& faults, const Frame& frame, ArtUse use) {
    std::erase_if(faults,
                  [&](const ArtFault& fault) { return !findSeverityCap(frame, use, fault); });
    for (ArtFault& fault : faults)
        fault.severity = std::min(fault.severity, *findSeverityCap(frame, use, fault));
}

bool isMeantToMove(const QString& animation) {
    static const QRegularExpression hint =
        makeWordPattern("(jump|hopp?|bounc|fall|shak|hurt|knock|recoil|dash|dodg|lung|"
                        "attack|punch|kick)(e?s|e|ing)?|hit|die|dying|death");
    return splitNameIntoWords(animation).contains(hint);
}

bool isCutFromPage(const Frame& frame) {
    return frame.place && frame.place->region.stored != toBox(QRect({}, frame.place->pageSize));
}

bool hasColourOfNoBackground(const ArtFault& opaque) {
    const QColor colour(opaque.figures.front().text());
    const bool isKey = colour.hsvSaturation() > 240 && colour.value() > 240;
    return isKey || colour.lightness() > 245 || colour.lightness() < 10;
}

bool mayBeSpark(const ArtFault& fault) {
    return fault.kind == ArtFaultKind::Stray &&
           readCount(fault.figures, "alpha") > maxInvisibleAlpha;
}

} // namespace hitscope
