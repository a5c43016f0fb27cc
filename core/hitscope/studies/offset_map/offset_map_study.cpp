#include <hitscope/studies/offset_map/offset_map_study.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/art_library.h>
#include <hitscope/scene/words.h>
#include <hitscope/studies/offset_map/box_map.h>
#include <hitscope/studies/offset_map/offset_map_findings.h>
#include <hitscope/studies/offset_map/offset_map_overlay.h>
#include <hitscope/studies/offset_map/offset_map_pictures.h>
#include <hitscope/studies/offset_map/offset_map_tables.h>

namespace hitscope {
namespace {

/// Places each frame at the whole-pixel offset that the engine tests, so that the fraction which it
/// cuts off is not applied a second time.
void dropFractions(SpriteFrames& moved, const Raster& still) {
    for (Raster& frame : moved.rasters)
        frame = frame.against(still);
}

/// The frames to try, of A and then of B.
std::vector<SpriteFrames> chooseFrames(const StudyRequest& request) {
    const auto& [scene, ids, options, library, earlier] = request;
    const std::array sprites{scene.spriteIndex(ids[0]), scene.spriteIndex(ids[1])};
    if (sprites[0] == sprites[1])
        throw InputError({}, {},
                         "a miss map needs two different sprites; add or name a second one");
    const QString animation = options.text("animation");
    QStringList known;
    std::vector<SpriteFrames> frames;
    for (const int sprite : sprites) {
        const QStringList own = listAnimationNames(scene.scene().sprites[sprite], *library);
        const bool plays =
            options.has("frames") || (options.has("animation") && own.contains(animation));
        frames.push_back(plays ? animatedFrames(scene, sprite, *library, animation)
                               : shownFrame(scene, sprite));
        known << own;
    }
    if (options.has("animation") && !known.contains(animation))
        Options::refuse("animation", "neither sprite has an animation called " +
                                         inQuotes(animation) + didYouMean(animation, known));
    dropFractions(frames[1], scene.rasters()[sprites[0]]);
    return frames;
}

HitboxFocus readHitboxFocus(const Options& options, PairTest test) {
    for (const QString option : {"shape", "side"})
        if (test != PairTest::Hitboxes && options.has(option))
            Options::refuse(option, "this needs a scene that tests hitboxes, or --test hitboxes");
    HitboxFocus focus{options.text("shape")};
    if (options.has("side"))
        focus.side = static_cast<Side>(Options::choice("side", options.text("side"), sideWords()));
    return focus;
}

OffsetMap mapGameTest(const OffsetMapDetails& details, const Progress& progress) {
    const std::vector<Raster>& a = details.a->rasters;
    const std::vector<Raster>& b = details.b->rasters;
    if (details.test() == PairTest::Hitboxes)
        return mapHitboxTest(a, b, details.focus, progress);
    if (details.test() == PairTest::Boxes)
        return mapBoxTest(*details.scan, a, b, progress);
    return mapSampledTest(*details.scan, details.stride);
}

StudyResult runOffsetMap(const StudyRequest& request, const Progress& progress) {
    OffsetMapDetails details{.scene = request.scene, .stride = request.scene.settings().stride};
    details.tolerance = request.options.integer("tolerance", 0, 1'000'000'000).value_or(0);
    std::vector<SpriteFrames> frames = chooseFrames(request);
    details.a = std::make_shared<const SpriteFrames>(std::move(frames[0]));
    details.b = std::make_shared<const SpriteFrames>(std::move(frames[1]));
    details.focus = readHitboxFocus(request.options, request.scene.settings().test);
    if (request.scene.settings().test != PairTest::Hitboxes)
        details.scan = std::make_shared<const StrideScan>(
            scanStrides(details.a->rasters, details.b->rasters, details.stride, progress));
    details.map = std::make_shared<const OffsetMap>(mapGameTest(details, progress));
    return makeOffsetMapResult(std::move(details));
}

} // namespace

Study offsetMapStudy() {
    return {
        .id = offsetMapStudyId,
        .command = "missmap",
        .title = "Miss Map",
        .shortcut = "Ctrl+Shift+M",
        .summary = "Try B at every position around A, and count where the game is wrong.",
        .offer = "Miss map",
        .subjects = Study::Subjects::Pair,
        .advice = "Select two sprites to map every position at which the game is wrong about them.",
        .options = {{"tolerance", "N",
                     "the largest overlap, in pixels, that the advised stride may miss, and that "
                     "--fail-on lets pass; for a false hit, the widest gap (default 0)",
                     OptionControl{"Tolerance (px)", 0, 1'000'000, 4}},
                    {"frames",
                     {},
                     "try every frame of each sprite's animation",
                     OptionControl{"Whole animation"}},
                    {"animation", "NAME", "try every frame of this animation"},
                    {"shape", "NAME",
                     "for hitboxes: only this shape, and the art that lies nearest to it"},
                    {"side", "SIDE",
                     "for hitboxes: only with B on this side of A: " + listed(sideWords(), "or")}},
        .faults = {"missed", "phantom"},
        .examples = {"missmap level.hitscope ship laser --tolerance 4",
                     "missmap level.hitscope hero spike --animation walk -o misses.png",
                     "missmap fight.hitscope hero dummy --frames --shape foot --side right"},
        .run = runOffsetMap};
}

StudyResult makeOffsetMapResult(OffsetMapDetails shown) {
    const auto details = std::make_shared<const OffsetMapDetails>(std::move(shown));
    StudyResult result{.scene = details->scene, .computed = details};
    result.title = "Miss map of " + details->idOfA() + " and " + details->idOfB();
    result.sentences = offsetMapSentences(*details);
    result.figures = offsetMapFigures(*details);
    result.legend = offsetMapLegend(*details);
    result.unlistedFaults = offsetMapFaults(*details);
    result.addJson = [details](JsonDocumentWriter& document) {
        addOffsetMapJson(document, *details);
    };
    result.table = [details] { return offsetMapTable(*details); };
    result.pictures = [details] { return offsetMapPictures(*details); };
    return result;
}

} // namespace hitscope
