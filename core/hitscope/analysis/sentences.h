#pragma once

#include <hitscope/report/findings.h>

/// Findings in plain English, the same in the window, the console and every report.
namespace hitscope {

/// Why a finding is approximate when smoothing gives this verdict; empty when it gives no other.
QString smoothingReason(Question question, std::optional<Verdict> smoothed);

/// "hit" or "blocked", "missed", "phantom", "clear", …
const char* verdictWord(Question question, Verdict verdict);

/// A headline that says what the game does: "Game misses this hit".
const char* gamePhrase(Question question, Verdict verdict);

/// These three begin with what the game does, since that is what its maker has seen.
QString pairSentence(const QString& a, const QString& b, const PairResult& result, int stride);
QString sentence(const Findings& findings, const PairFinding& pair);
QString sentence(const Findings& findings, const LineFinding& line);
/// `pairSentence` for any test. It names the shapes of the rasters, which the result is of.
QString pairSentence(const QStringList& ids, const Raster& a, const Raster& b,
                     const PairResult& result, const Settings& settings);
/// What was expected and, if it fails, what is so now.
QString sentence(const Expectation& expectation, const Judgement& judgement,
                 OutOfView outOfView = OutOfView::No);
/// "town.tmx, layer Walls, cell (10, 4)", for a sprite that has a source, at a pixel of the world.
QString sourcePhrase(const PreparedScene& scene, int sprite, Point pixel);

/// "3 pairs: 1 hit, 1 missed, 1 clear. 2 sight lines: …"
QString summarySentence(const Findings& findings);
/// "threshold 1, stride 5, step 10, corners closed, engine canvas"
QString settingsPhrase(const Settings& settings);

} // namespace hitscope
