#include <hitscope/analysis/sweep_findings.h>

#include <hitscope/io/json.h>
#include <hitscope/report/report.h>
#include <hitscope/scene/phrases.h>

namespace hitscope {
namespace {

double inThousandths(double value) {
    return std::round(value * 1000) / 1000;
}

QString sightingPhrase(const Sighting& sighting) {
    const QString tick = "on tick " + QString::number(sighting.tick);
    return sighting.depth > 0 ? tick + ", " + decimal(sighting.depth, 1) + " px deep" : tick;
}

Json sightingJson(const std::optional<Sighting>& sighting) {
    if (!sighting)
        return {};
    return Json::Object{{"tick", sighting->tick}, {"depth", inThousandths(sighting->depth)}, {"area", sighting->area}};
}

QString approximationOf(const Sweep& sweep, const SweepEvent& event) {
    const Scene& scene = sweep.scene.scene();
    for (const int index : {event.a, event.b})
        for (const int tick : {0, std::min(sweep.ticks, 1)}) {
            Sprite sprite = scene.sprites[index];
            sprite.pose.position = sprite.pose.position + sprite.velocity * tick;
            if (QString reason = approximation(sprite, scene.settings.engine); !reason.isEmpty())
                return reason;
        }
    return {};
}

} // namespace

const char* kindWord(SweepKind kind) {
    return kind == SweepKind::Caught ? "caught" : kind == SweepKind::Missed ? "missed" : "tunnelled";
}

QString sentence(const Sweep& sweep, const SweepEvent& event) {
    const QString both = sweep.scene.idOf({true, event.a}) + " and " + sweep.scene.idOf({true, event.b});
    const QString contact = pointText(event.pixel) + " at tick " + decimal(event.time);
    if (!event.exact) {
        const auto before = static_cast<int>(event.time);
        return both + QString(" pass through each other between ticks %1 and %2. They first touch on %3, and no tick "
                              "shows it.")
                          .arg(QString::number(before), QString::number(before + 1), contact);
    }
    QString text =
        both + (event.time == 0 ? " touch from the start, on " + pointText(event.pixel) : " first touch on " + contact);
    text += event.passesUnseen ? ", and part again before a tick shows it. " : ". ";
    if (event.sampled == event.exact)
        return text + "Both tests see them touch " + sightingPhrase(*event.exact) + '.';
    text += "The exact test sees them touch " + sightingPhrase(*event.exact);
    if (event.sampled)
        return text + "; the sampled test only " + sightingPhrase(*event.sampled) + '.';
    return text + ", but reading every " + ordinal(sweep.scene.settings().stride) + " pixel never does.";
}

QString speedSentence(const SweepEvent& event) {
    if (!event.safeSpeed)
        return {};
    return QString("They close at %1 px a tick. On this heading they cannot tunnel at up to %2.")
        .arg(decimal(event.speed), decimal(std::floor(*event.safeSpeed * 100 + 1e-6) / 100));
}

QString summarySentence(const Sweep& sweep) {
    const QString ticks = QString("From tick 0 to %1, ").arg(sweep.ticks);
    if (sweep.events.empty())
        return ticks + "no pair touches.";
    return ticks + QString("%1: %2 caught, %3 missed, %4 tunnelled.")
                       .arg(counted(std::ssize(sweep.events), "pair touches", "pairs touch"),
                            grouped(sweep.count(SweepKind::Caught)), grouped(sweep.count(SweepKind::Missed)),
                            grouped(sweep.count(SweepKind::Tunnelled)));
}

QByteArray sweepText(const Sweep& sweep) {
    QString text = summarySentence(sweep) + '\n';
    for (const SweepEvent& event : sweep.events) {
        text += '\n' + QString(kindWord(event.kind())).leftJustified(11) + printable(sentence(sweep, event)) + '\n';
        const QString reason = approximationOf(sweep, event);
        for (const QString& note : {speedSentence(event), reason.isEmpty() ? reason : "Approximate: " + reason + '.'})
            if (!note.isEmpty())
                text += QString(11, ' ') + printable(note) + '\n';
    }
    return text.toUtf8();
}

QByteArray sweepJson(const Sweep& sweep) {
    JsonDocumentWriter document;
    document.add("version", reportFormat);
    document.add("ticks", sweep.ticks);
    Json::Object summary;
    for (const SweepKind kind : {SweepKind::Caught, SweepKind::Missed, SweepKind::Tunnelled})
        summary.emplace_back(kindWord(kind), sweep.count(kind));
    document.add("summary", summary);
    document.beginArray("events");
    for (const SweepEvent& event : sweep.events) {
        Json::Object item{{"a", sweep.scene.idOf({true, event.a})},
                          {"b", sweep.scene.idOf({true, event.b})},
                          {"kind", kindWord(event.kind())},
                          {"contact", Json::Object{{"time", inThousandths(event.time)}, {"pixel", event.pixel}}},
                          {"exact", sightingJson(event.exact)},
                          {"sampled", sightingJson(event.sampled)},
                          {"passesUnseen", event.passesUnseen},
                          {"speed", inThousandths(event.speed)},
                          {"safeSpeed", event.safeSpeed}};
        if (const QString reason = approximationOf(sweep, event); !reason.isEmpty())
            item.insert(item.end(), {{"approximate", true}, {"reason", reason}});
        document.addItem(item);
    }
    return document.finish();
}

} // namespace hitscope
