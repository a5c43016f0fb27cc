#include <hitscope/studies/offset_map/hitbox_map_study.h>

#include <hitscope/analysis/hitbox_sentences.h>
#include <hitscope/base/phrases.h>
#include <hitscope/io/json.h>
#include <hitscope/paint/art_painter.h>
#include <hitscope/paint/mark_painter.h>
#include <hitscope/scene/words.h>
#include <hitscope/studies/offset_map/miss_map_study.h>
#include <hitscope/studies/study_overlays.h>

namespace hitscope {
namespace {

class HitboxMapResult final : public MissMapResult {
public:
    HitboxMapResult(const PreparedScene& studied, const std::array<SpriteFrames, 2>& frames,
                    HitboxMap map, HitboxFocus focus, int tolerated)
        : MissMapResult(studied, {frames[0], frames[1], {.moves = map.moves}}, tolerated),
          map_(std::make_shared<HitboxMap>(std::move(map))), focus_(std::move(focus)) {}

    std::optional<MissCase> worstOf(Verdict kind) const override {
        return (kind == Verdict::Phantom ? map_->phantom : map_->missed).worst;
    }
    std::shared_ptr<MissMapResult> copy() const override {
        return std::make_shared<HitboxMapResult>(*this);
    }
    void paintMap(QPainter& painter, const Viewport& view) const override {
        paintHitboxMap(painter, view, *map_);
    }

    std::vector<LegendEntry> legend() const override {
        return hitboxMapLegend(!focus_.shape.isEmpty() || focus_.side);
    }

    void paintFaults(QPainter& painter, const Viewport& view) const override {
        paintBits(painter, view, map_->missed.moves, map_->moves.topLeft(),
                  faded(colourOf(Mark::Miss), 150));
        for (const WrongMoves* wrong : {&map_->missed, &map_->phantom})
            if (wrong->worst)
                MarkPainter(painter, view, view.rect())
                    .paintCursor(wrong->worst->move, colourOf(Mark::C));
    }

    FindingList faults() const override {
        std::vector<Finding> all;
        if (map_->missed.size > tolerance)
            all.push_back(
                {.severity = Severity::Warning, .fault = "missed", .sentence = missSentence()});
        // Against a sprite with no solid pixel there is no gap to measure.
        if (map_->phantom.count > 0 &&
            (tolerance == 0 || !map_->phantom.worst || map_->phantom.size > tolerance))
            all.push_back(
                {.severity = Severity::Warning, .fault = "phantom", .sentence = phantomSentence()});
        return {.size = all.size(), .at = [all](std::size_t index) { return all[index]; }};
    }

    QStringList sentences() const override {
        const QString focus =
            (focus_.shape.isEmpty() ? QString() : " by " + inQuotes(focus_.shape)) + sidePhrase();
        QStringList all{QString("Of the positions of %1 round %2%3, shapes and pixels agree on a "
                                "hit in %4, and disagree in %5.")
                            .arg(idOf(study->b), idOf(study->a),
                                 focus.isEmpty() ? focus : ", judged" + focus, grouped(map_->hits),
                                 grouped(map_->missed.count + map_->phantom.count)),
                        missSentence(), phantomSentence()};
        if (const QString reason = approximation(); !reason.isEmpty())
            all << "Approximate: " + reason + '.';
        return all;
    }

    std::vector<Figure> figures() const override {
        const auto tally = [](const WrongMoves& wrong, const char* worst) {
            return grouped(wrong.count) +
                   (wrong.worst ? QString(worst).arg(decimal(wrong.size, 1)) : QString());
        };
        std::vector<Figure> all{{nullptr, map_->hits, "True hits"},
                                {nullptr, tally(map_->missed, ", by up to %1 px"), "Missed"},
                                {nullptr, tally(map_->phantom, ", up to %1 px short"), "Phantom"}};
        if (const QString reason = approximation(); !reason.isEmpty())
            all.push_back({nullptr, reason, "Approximate"});
        return all;
    }

    std::vector<QStringList> table() const override {
        std::vector<QStringList> rows;
        for (const auto& [id, reach] : reaches())
            rows.push_back({id, reach.frame, reach.shape, reachPhrase(reach.pixels, reach.toward)});
        if (!rows.empty())
            rows.insert(rows.begin(), {"sprite", "frame", "shape", "reach"});
        return rows;
    }

    void addJson(JsonDocumentWriter& document) const override {
        document.addMembers(
            {{"a", idOf(study->a)},
             {"b", idOf(study->b)},
             {"frames", {study->a.names.size(), study->b.names.size()}},
             {"moves", map_->moves},
             {"shape", focus_.shape.isEmpty() ? Json() : Json(focus_.shape)},
             {"side", focus_.side ? Json(sideWords()[static_cast<int>(*focus_.side)]) : Json()},
             {"tolerance", tolerance},
             {"hit", map_->hits},
             {"missed", map_->missed.count},
             {"phantom", map_->phantom.count},
             {"worstMiss", worstJson(map_->missed, "area")},
             {"worstPhantom", worstJson(map_->phantom, "gap")}});
        if (const QString reason = approximation(); !reason.isEmpty())
            document.addMembers({{"approximate", true}, {"reason", reason}});
        document.beginArray("reach");
        for (const auto& [id, reach] : reaches())
            document.addItem({{"sprite", id},
                              {"frame", reach.frame},
                              {"shape", reach.shape},
                              {"toward", sideWords()[static_cast<int>(reach.toward)]},
                              {"pixels", reach.pixels}});
    }

    std::vector<QImage> pictures() const override {
        const Viewport view = studyViewport(map_->moves, fullPictureWidth, 300);
        std::vector<QImage> all{
            captionedPicture("Every move of " + idOf(study->b) + ", by hitboxes", view, legend(),
                             [&](QPainter& painter) { paintMap(painter, view); })};
        if (const auto& at = map_->missed.worst)
            all.push_back(casePicture(*at, "The worst miss: " + decimal(map_->missed.size) + " px",
                                      {halfPictureWidth, 380}));
        if (const auto& at = map_->phantom.worst)
            all.push_back(casePicture(
                *at, "The worst phantom hit: " + decimal(map_->phantom.size, 1) + " px short",
                {halfPictureWidth, 380}));
        return all;
    }

private:
    const QString& idOf(const SpriteFrames& frames) const {
        return scene.idOf({true, frames.sprite});
    }

    QString sidePhrase() const {
        constexpr std::array sides{" on its right", " on its left", " above it", " below it"};
        return focus_.side ? sides[static_cast<std::size_t>(*focus_.side)] : "";
    }

    QString missSentence() const {
        const WrongMoves& missed = map_->missed;
        if (!missed.worst)
            return "The game misses no contact.";
        return "The game misses " + counted(missed.count, "contact") + ". The largest is " +
               decimal(missed.size) + " px, " + casePhrase(*missed.worst) + '.';
    }

    QString phantomSentence() const {
        const WrongMoves& phantom = map_->phantom;
        if (phantom.count == 0)
            return "The game invents no hit.";
        return "The game invents " + counted(phantom.count, "hit") + '.' +
               (phantom.worst ? " The worst is " + decimal(phantom.size, 1) +
                                    " px short of the art, " + casePhrase(*phantom.worst) + '.'
                              : QString());
    }

    Json worstJson(const WrongMoves& wrong, const char* size) const {
        if (!wrong.worst)
            return {};
        return {{"move", wrong.worst->move},
                {size, wrong.size},
                {"frameA", study->a.names[wrong.worst->frameA]},
                {"frameB", study->b.names[wrong.worst->frameB]}};
    }

    /// On every frame of the two that has a blow, whichever frames were tried.
    std::vector<std::pair<QString, FrameReach>> reaches() const {
        std::vector<std::pair<QString, FrameReach>> all;
        for (const SpriteFrames* frames : {&study->a, &study->b})
            for (const FrameReach& reach :
                 reachesOf(scene.scene().sprites[frames->sprite], focus_.shape))
                all.emplace_back(idOf(*frames), reach);
        return all;
    }

    std::shared_ptr<const HitboxMap> map_;
    HitboxFocus focus_;
};

} // namespace

StudyResultPtr mapHitboxes(const PreparedScene& scene, const std::array<SpriteFrames, 2>& frames,
                           const Options& options, int tolerance, const Progress& progress) {
    HitboxFocus focus{options.text("shape")};
    if (options.has("side"))
        focus.side = static_cast<Side>(Options::choice("side", options.text("side"), sideWords()));
    return std::make_shared<HitboxMapResult>(
        scene, frames, hitboxMap(frames[0].rasters, frames[1].rasters, focus, progress), focus,
        tolerance);
}

} // namespace hitscope
