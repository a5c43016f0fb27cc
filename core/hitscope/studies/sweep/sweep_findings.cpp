#include <hitscope/studies/sweep/sweep_findings.h>

#include <hitscope/analysis/contact_sentences.h>
#include <hitscope/base/phrases.h>

#include <numeric>

namespace hitscope {
namespace {

QString describeDetection(const Detection& detection) {
    const QString tick = "on tick " + QString::number(detection.tick);
    return detection.depth > 0 ? tick + ", " + decimal(detection.depth, 1) + " px deep" : tick;
}

QString formatDetectionCell(const std::optional<Detection>& detection) {
    if (!detection)
        return "never";
    QString text = "tick " + grouped(detection->tick);
    if (detection->area == 0)
        text += ", no contact";
    else if (detection->depth > 0)
        text += ", " + decimal(detection->depth, 1) + " px deep";
    return text;
}

void addDetectionFigures(Finding& finding, const std::array<const char*, 4>& keys,
                         const char* label, const std::optional<Detection>& detection) {
    if (detection)
        finding.figures.insert(finding.figures.end(), {{keys[1], detection->tick},
                                                       {keys[2], snapped(detection->depth, 1e3)},
                                                       {keys[3], detection->area}});
    else
        finding.figures.push_back({keys[0]});
    finding.figures.push_back({nullptr, formatDetectionCell(detection), label});
}

/// With the sprites placed on `tick`, and then moved for `later` more ticks.
ContactDescription describeContactAt(const Sweep& sweep, const SweepEvent& event, int tick,
                                     double later = 0) {
    const auto& sprites = sweep.scene.scene().sprites;
    const auto placeSprite = [&](int index) {
        Sprite sprite = sprites[index];
        sprite.pose.position = sprite.pose.position + sprite.velocity * tick;
        return Raster(sprite, sweep.scene.settings(), sweep.scene.cache());
    };
    const Raster a = placeSprite(event.a);
    const Vec2 velocity = sprites[event.b].velocity - sprites[event.a].velocity;
    return {{sprites[event.a].id, sprites[event.b].id},
            Collider(a),
            Collider(placeSprite(event.b).against(a)).shifted(velocity * later),
            sweep.scene.settings(),
            velocity == Vec2() ? Travel() : velocity * (tick + later)};
}

QString meetingPhrase(const ContactDescription& contact) {
    for (const ShapeRelation relation : {ShapeRelation::Tested, ShapeRelation::Sensing})
        if (QString phrase = contact.phrase(relation); !phrase.isEmpty())
            return phrase;
    return "their shapes meet";
}

QString shapesSentence(const Sweep& sweep, const SweepEvent& event, const QString& both,
                       const QString& contact) {
    const QString pixels =
        ' ' + both + (event.neverTouches ? " never touch." : " first touch on " + contact + '.');
    if (event.filteredTime)
        return "The game lets them overlap: " +
               describeContactAt(sweep, event, 0, *event.filteredTime).filterPhrase() + '.' +
               pixels;
    if (event.game && !event.passesFirstPart)
        return (event.isDetected ? "The game detects an overlap on tick "
                                 : "The game sees a hit on tick ") +
               QString::number(event.game->tick) + ", when " +
               meetingPhrase(describeContactAt(sweep, event, event.game->tick)) + '.' + pixels;
    if (!event.shapesTime)
        return "The game sees no hit, since their shapes never meet." + pixels;
    const auto before = static_cast<int>(*event.shapesTime);
    const QString until = event.game ? QString(" until tick %1").arg(event.game->tick) : QString();
    return "The game sees no hit" + until + ", yet " +
           meetingPhrase(describeContactAt(sweep, event, 0, *event.shapesTime)) +
           QString(" between ticks %1 and %2.").arg(before).arg(before + 1) + pixels;
}

QString findFirstApproximation(const Sweep& sweep, const std::vector<int>& sprites) {
    const Scene& scene = sweep.scene.scene();
    for (const int index : sprites)
        for (const int tick : {0, std::min(sweep.ticks, 1)}) {
            Sprite sprite = scene.sprites[index];
            sprite.pose.position = sprite.pose.position + sprite.velocity * tick;
            if (QString reason = describeApproximationNearby(sprite, scene.settings);
                !reason.isEmpty() && sprite.isCollider())
                return reason;
        }
    return {};
}

} // namespace

QString describeSweepApproximation(const Sweep& sweep) {
    std::vector<int> all(sweep.scene.scene().sprites.size());
    std::iota(all.begin(), all.end(), 0);
    return findFirstApproximation(sweep, all);
}

const char* kindWord(SweepKind kind) {
    constexpr std::array words{"caught", "missed", "tunnelled", "phantom", "detected", "filtered"};
    return words[static_cast<std::size_t>(kind)];
}

QString sentence(const Sweep& sweep, const SweepEvent& event) {
    const QString both =
        sweep.scene.objectId({true, event.a}) + " and " + sweep.scene.objectId({true, event.b});
    const QString contact = pointText(event.pixel) + " at tick " + decimal(event.time);
    if (event.byShapes)
        return shapesSentence(sweep, event, both, contact);
    if (event.neverTouches)
        return "The game sees a hit on tick " + decimal(event.time) + ", yet " + both +
               " never touch: only their boxes meet.";
    if (event.kind() == SweepKind::Phantom)
        return QString("The game sees a hit on tick %1, when only their boxes meet. %2 first touch "
                       "on %3.")
            .arg(QString::number(event.game->tick), both, contact);
    if (!event.exact && !event.game) {
        const auto before = static_cast<int>(event.time);
        return "The game sees no hit, yet " + both +
               QString(" pass through each other between ticks %1 and %2. They first touch on %3.")
                   .arg(QString::number(before), QString::number(before + 1), contact);
    }
    QString text = event.game ? "The game sees a hit " + describeDetection(*event.game)
                              : "The game sees no hit, reading every " +
                                    ordinal(sweep.scene.settings().stride) + " pixel";
    text += ". " + both +
            (event.time == 0 ? " touch from the start, on " + pointText(event.pixel)
                             : " first touch on " + contact);
    text += event.passesUnseen ? ", and part again before a tick shows it." : ".";
    if (event.exact && event.game != event.exact)
        text += " The exact test sees them touch " + describeDetection(*event.exact) + '.';
    return text;
}

QString summarySentence(const Sweep& sweep) {
    const QString ticks = QString("From tick 0 to %1, ").arg(sweep.ticks);
    const auto early = std::ranges::count_if(sweep.events, [](const SweepEvent& event) {
        return event.kind() == SweepKind::Phantom && !event.neverTouches;
    });
    const auto phantoms = sweep.count(SweepKind::Phantom) - early;
    if (sweep.events.empty())
        return ticks + "no pair touches.";
    const int detected = sweep.count(SweepKind::Detected);
    const int filtered = sweep.count(SweepKind::Filtered);
    const QString earlyText = early > 0 ? ", " + grouped(early) + " hit too early" : QString();
    const std::int64_t touching = std::ssize(sweep.events) - phantoms - detected - filtered;
    const QString counts = touching == 0 && phantoms == 0
                               ? "no pair collides."
                               : QString("%1: %2 caught, %3 missed, %4 tunnelled%5.")
                                     .arg(counted(touching, "pair touches", "pairs touch"),
                                          grouped(sweep.count(SweepKind::Caught)),
                                          grouped(sweep.count(SweepKind::Missed)),
                                          grouped(sweep.count(SweepKind::Tunnelled)), earlyText);
    const QString phantomText =
        phantoms > 0 ? " The game has a false hit for " + grouped(phantoms) + " more." : "";
    const QString detectedText =
        detected > 0 ? " Only a sensor detects " + counted(detected, "pair") + '.' : "";
    const QString filteredText =
        filtered > 0 ? " Layers or one-way shapes let " + counted(filtered, "pair") + " pass." : "";
    return ticks + counts + phantomText + detectedText + filteredText;
}

FindingList listSweepFindings(const Sweep& sweep) {
    const auto describe = [&sweep](std::size_t index) {
        const SweepEvent& event = sweep.events[index];
        const bool isWrong = isSweepFault(event.kind());
        const QStringList both{sweep.scene.objectId({true, event.a}),
                               sweep.scene.objectId({true, event.b})};
        const QString firstContact =
            event.neverTouches ? "never"
                               : "tick " + decimal(event.time) + " at " + pointText(event.pixel);
        Finding finding{.kind = "sweep",
                        .severity = isWrong ? Severity::Warning : Severity::Note,
                        .verdict = kindWord(event.kind()),
                        .fault = isWrong ? kindWord(event.kind()) : nullptr,
                        .subjects = both,
                        .place = Box::spanning(event.pixel, event.pixel).grown(12),
                        .at = event.pixel,
                        .figures = {{"a", both[0]},
                                    {"b", both[1]},
                                    {"kind", kindWord(event.kind())},
                                    {"contact/time", snapped(event.time, 1e3)},
                                    {"contact/pixel", event.pixel},
                                    {nullptr, both.join(", "), "Pair"},
                                    {nullptr, firstContact, "First contact"}},
                        .sentence = sentence(sweep, event)};
        addDetectionFigures(finding, {"exact", "exact/tick", "exact/depth", "exact/area"},
                            "Exact test", event.exact);
        addDetectionFigures(finding, {"sampled", "sampled/tick", "sampled/depth", "sampled/area"},
                            nullptr, event.sampled);
        addDetectionFigures(finding, {"game", "game/tick", "game/depth", "game/area"}, "The game",
                            event.game);
        finding.figures.insert(finding.figures.end(), {{"passesUnseen", event.passesUnseen},
                                                       {"speed", snapped(event.speed, 1e3)},
                                                       {"safeSpeed", orNull(event.safeSpeed)}});
        if (event.byShapes)
            finding.figures.push_back(
                {"shapesTime", event.shapesTime ? Figure::Value(snapped(*event.shapesTime, 1e3))
                                                : Figure::Value()});
        if (event.safeSpeed) {
            const double safe = std::floor(*event.safeSpeed * 100 + 1e-6) / 100;
            finding.figures.push_back({nullptr, safe, "Safe speed", " px a tick"});
            finding.notes << QString("They close at %1 px a tick. On this heading they cannot "
                                     "tunnel at up to %2.")
                                 .arg(decimal(event.speed), decimal(safe));
        }
        finding.markApproximate(findFirstApproximation(sweep, {event.a, event.b}));
        return finding;
    };
    return {"events", "Pairs that touch", "answered wrongly", sweep.events.size(), describe};
}

} // namespace hitscope
