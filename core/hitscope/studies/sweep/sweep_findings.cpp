#include <hitscope/studies/sweep/sweep_findings.h>

#include <hitscope/analysis/hitbox_sentences.h>
#include <hitscope/base/phrases.h>

#include <numeric>

namespace hitscope {
namespace {

double inThousandths(double value) {
    return std::round(value * 1000) / 1000;
}

QString sightingPhrase(const Sighting& sighting) {
    const QString tick = "on tick " + QString::number(sighting.tick);
    return sighting.depth > 0 ? tick + ", " + decimal(sighting.depth, 1) + " px deep" : tick;
}

void addSighting(Finding& finding, const std::array<const char*, 4>& keys, const char* label,
                 const std::optional<Sighting>& sighting) {
    if (sighting)
        finding.figures.insert(finding.figures.end(), {{keys[1], sighting->tick},
                                                       {keys[2], inThousandths(sighting->depth)},
                                                       {keys[3], sighting->area}});
    else
        finding.figures.push_back({keys[0]});
    finding.figures.push_back(
        {nullptr,
         !sighting ? "never"
                   : "tick " + grouped(sighting->tick) +
                         (sighting->area == 0   ? ", no contact"
                          : sighting->depth > 0 ? ", " + decimal(sighting->depth, 1) + " px deep"
                                                : ""),
         label});
}

/// As the sprites are placed on `tick`, and have glided on for `later` ticks.
QString meetingPhraseAt(const Sweep& sweep, const SweepEvent& event, int tick, double later = 0) {
    const auto& sprites = sweep.scene.scene().sprites;
    const auto rasterOf = [&](int index) {
        Sprite sprite = sprites[index];
        sprite.pose.position = sprite.pose.position + sprite.velocity * tick;
        return Raster(sprite, sweep.scene.settings(), sweep.scene.cache());
    };
    const QString phrase = meetingPhrase(
        {sweep.scene.idOf({true, event.a}), sweep.scene.idOf({true, event.b})}, rasterOf(event.a),
        rasterOf(event.b), (sprites[event.b].velocity - sprites[event.a].velocity) * later);
    return phrase.isEmpty() ? "their shapes meet" : phrase;
}

QString shapesSentence(const Sweep& sweep, const SweepEvent& event, const QString& both,
                       const QString& contact) {
    const QString pixels =
        ' ' + both + (event.neverTouches ? " never touch." : " first touch on " + contact + '.');
    if (event.game)
        return "The game sees a hit on tick " + QString::number(event.game->tick) + ", when " +
               meetingPhraseAt(sweep, event, event.game->tick) + '.' + pixels;
    if (!event.shapesTime)
        return "The game sees no hit, since their shapes never meet." + pixels;
    const auto before = static_cast<int>(*event.shapesTime);
    return "The game sees no hit, yet " + meetingPhraseAt(sweep, event, 0, *event.shapesTime) +
           QString(" between ticks %1 and %2.").arg(before).arg(before + 1) + pixels;
}

QString approximationOfAny(const Sweep& sweep, const std::vector<int>& sprites) {
    const Scene& scene = sweep.scene.scene();
    for (const int index : sprites)
        for (const int tick : {0, std::min(sweep.ticks, 1)}) {
            Sprite sprite = scene.sprites[index];
            sprite.pose.position = sprite.pose.position + sprite.velocity * tick;
            if (QString reason = approximationNearby(sprite, scene.settings.engine);
                !reason.isEmpty() && sprite.isCollider())
                return reason;
        }
    return {};
}

} // namespace

QString approximationOf(const Sweep& sweep) {
    std::vector<int> all(sweep.scene.scene().sprites.size());
    std::iota(all.begin(), all.end(), 0);
    return approximationOfAny(sweep, all);
}

const char* kindWord(SweepKind kind) {
    constexpr std::array words{"caught", "missed", "tunnelled", "phantom"};
    return words[static_cast<std::size_t>(kind)];
}

QString sentence(const Sweep& sweep, const SweepEvent& event) {
    const QString both =
        sweep.scene.idOf({true, event.a}) + " and " + sweep.scene.idOf({true, event.b});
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
    QString text = event.game ? "The game sees a hit " + sightingPhrase(*event.game)
                              : "The game sees no hit, reading every " +
                                    ordinal(sweep.scene.settings().stride) + " pixel";
    text += ". " + both +
            (event.time == 0 ? " touch from the start, on " + pointText(event.pixel)
                             : " first touch on " + contact);
    text += event.passesUnseen ? ", and part again before a tick shows it." : ".";
    return !event.exact || event.game == event.exact
               ? text
               : text + " The exact test sees them touch " + sightingPhrase(*event.exact) + '.';
}

QString summarySentence(const Sweep& sweep) {
    const QString ticks = QString("From tick 0 to %1, ").arg(sweep.ticks);
    const auto early = std::ranges::count_if(sweep.events, [](const SweepEvent& event) {
        return event.kind() == SweepKind::Phantom && !event.neverTouches;
    });
    const auto phantoms = sweep.count(SweepKind::Phantom) - early;
    if (sweep.events.empty())
        return ticks + "no pair touches.";
    return ticks +
           QString("%1: %2 caught, %3 missed, %4 tunnelled%5.")
               .arg(counted(std::ssize(sweep.events) - phantoms, "pair touches", "pairs touch"),
                    grouped(sweep.count(SweepKind::Caught)),
                    grouped(sweep.count(SweepKind::Missed)),
                    grouped(sweep.count(SweepKind::Tunnelled)),
                    early > 0 ? ", " + grouped(early) + " hit too early" : QString()) +
           (phantoms > 0 ? " The game invents a hit for " + grouped(phantoms) + " more." : "");
}

FindingList findingsOf(const Sweep& sweep) {
    const auto describe = [&sweep](std::size_t index) {
        const SweepEvent& event = sweep.events[index];
        const bool caught = event.kind() == SweepKind::Caught;
        const QStringList both{sweep.scene.idOf({true, event.a}),
                               sweep.scene.idOf({true, event.b})};
        Finding finding{.kind = "sweep",
                        .severity = caught ? Severity::Note : Severity::Warning,
                        .verdict = kindWord(event.kind()),
                        .fault = caught ? nullptr : kindWord(event.kind()),
                        .subjects = both,
                        .place = Box::spanning(event.pixel, event.pixel).grown(12),
                        .at = event.pixel,
                        .figures = {{"a", both[0]},
                                    {"b", both[1]},
                                    {"kind", kindWord(event.kind())},
                                    {"contact/time", inThousandths(event.time)},
                                    {"contact/pixel", event.pixel},
                                    {nullptr, both.join(", "), "Pair"},
                                    {nullptr,
                                     event.neverTouches ? "never"
                                                        : "tick " + decimal(event.time) + " at " +
                                                              pointText(event.pixel),
                                     "First contact"}},
                        .sentence = sentence(sweep, event)};
        addSighting(finding, {"exact", "exact/tick", "exact/depth", "exact/area"}, "Exact test",
                    event.exact);
        addSighting(finding, {"sampled", "sampled/tick", "sampled/depth", "sampled/area"}, nullptr,
                    event.sampled);
        addSighting(finding, {"game", "game/tick", "game/depth", "game/area"}, "The game",
                    event.game);
        finding.figures.insert(finding.figures.end(), {{"passesUnseen", event.passesUnseen},
                                                       {"speed", inThousandths(event.speed)},
                                                       {"safeSpeed", orNull(event.safeSpeed)}});
        if (event.byShapes)
            finding.figures.push_back(
                {"shapesTime", event.shapesTime ? Figure::Value(inThousandths(*event.shapesTime))
                                                : Figure::Value()});
        if (event.safeSpeed) {
            const double safe = std::floor(*event.safeSpeed * 100 + 1e-6) / 100;
            finding.figures.push_back({nullptr, safe, "Safe speed", " px a tick"});
            finding.notes << QString("They close at %1 px a tick. On this heading they cannot "
                                     "tunnel at up to %2.")
                                 .arg(decimal(event.speed), decimal(safe));
        }
        finding.markApproximate(approximationOfAny(sweep, {event.a, event.b}));
        return finding;
    };
    return {"events", "Pairs that touch", "answered wrongly", sweep.events.size(), describe};
}

} // namespace hitscope
