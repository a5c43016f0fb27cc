#pragma once

#include <hitscope/formats/sprite_frames.h>
#include <hitscope/studies/study.h>
#include <hitscope/studies/study_overlays.h>

namespace hitscope {

/// A miss map with the frames that it was made from.
struct MissMapStudy {
    SpriteFrames a{};
    SpriteFrames b{};
    MissMap map{};
    /// For a game that tests boxes: the phantom hit that is farthest from contact, and its gap.
    std::optional<MissCase> worstPhantom{};
    double widestGap = 0;
};

/// It is cheap to copy, so a panel can show one map in other ways.
struct MissMapResult : StudyResult {
    MissMapResult(const PreparedScene& studied, MissMapStudy found, int tolerated)
        : StudyResult(studied), study(std::make_shared<MissMapStudy>(std::move(found))),
          stride(studied.settings().stride), tolerance(tolerated) {}

    std::shared_ptr<const MissMapStudy> study;
    /// The one that is shown, which is among the map's.
    int stride;
    /// The largest overlap that may be missed, in pixels.
    int tolerance;
    /// The move at which B now stands, from which the sentences count.
    Point standing{};

    const StrideMisses& shown() const { return *study->map.find(stride); }

    bool byBoxes() const { return scene.settings().test == PairTest::Boxes; }
    bool bySampling() const { return scene.settings().test == PairTest::Sampled; }
    /// The worst miss of the shown stride, or the worst phantom hit.
    const std::optional<MissCase>& worst() const {
        return byBoxes() ? study->worstPhantom : shown().worst;
    }
    /// `kind` is Missed or Phantom.
    virtual std::optional<MissCase> worstOf(Verdict kind) const {
        return byBoxes() == (kind == Verdict::Phantom) ? worst() : std::nullopt;
    }
    virtual std::shared_ptr<MissMapResult> copy() const {
        return std::make_shared<MissMapResult>(*this);
    }
    /// "when rock is moved by (3, 4), with hero in frame "kick""
    QString casePhrase(const MissCase& at) const;
    /// The two as they stand in that case, with the marks of their pair.
    QImage casePicture(const MissCase& at, const QString& caption, QSize size) const;
    QString approximation() const;
    /// The moves at which the game is wrong.
    const Bitmap& wrongMoves() const {
        return byBoxes() ? study->map.boxOnlyMoves : shown().missedMoves;
    }
    virtual void paintMap(QPainter& painter, const Viewport& view) const;
    /// What of the map must show through art that is painted over it.
    virtual void paintFaults(QPainter& painter, const Viewport& view) const;

    std::vector<LegendEntry> legend() const override { return missMapLegend(byBoxes()); }
    FindingList faults() const override;
    QString title() const override;
    QStringList sentences() const override;
    std::vector<Figure> figures() const override;
    void addJson(JsonDocumentWriter& document) const override;
    std::vector<QStringList> table() const override;
    std::vector<QImage> pictures() const override;
};

} // namespace hitscope
