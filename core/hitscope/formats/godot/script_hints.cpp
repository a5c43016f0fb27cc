#include <hitscope/formats/godot/script_hints.h>

#include <hitscope/formats/godot/physics.h>

#include <QRegularExpression>

// The patterns ignore case and underscores, so that each serves GDScript and C#.

namespace hitscope::godot {
namespace {

QRegularExpression makeScriptPattern(const char* pattern) {
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption |
                                           QRegularExpression::MultilineOption);
}

QString removeScriptComments(QString text) {
    static const QRegularExpression comment = makeScriptPattern(R"((^|\s)(#|//).*$)");
    return text.remove('\r').remove(comment);
}

/// Captures the variable if there is one, and "layer" or "mask".
const QRegularExpression& filterSetterPattern() {
    static const QRegularExpression pattern = makeScriptPattern(
        R"((?:\b(\w+)["')]*\.)?\b(?:set_?deferred\(\W{1,2}|set_?|(?=\w+ *[|&^+-]?=[^=])))"
        R"(collision_?(layer|mask)(.*)$)");
    return pattern;
}

/// `rest` is what follows "collision_layer" on its line. Nothing unless it has a plain number.
std::optional<std::uint32_t> parseLayersSet(const QString& rest) {
    static const QRegularExpression oneLayer =
        makeScriptPattern(R"(^_?(value|bit)\( *(\d{1,2}) *, *(\w*))");
    static const QRegularExpression allLayers =
        makeScriptPattern(R"(^(?: *\|?=|\(|["'] *,) *(\d{1,10})[ );]*$)");
    if (const QRegularExpressionMatch match = oneLayer.match(rest); match.hasMatch()) {
        const int firstNumber = match.captured(1).toLower() == "value" ? 1 : 0;
        const int bit = match.captured(2).toInt() - firstNumber;
        const bool isSet = match.captured(3) != "false" && bit >= 0 && bit < collisionLayerCount;
        return isSet ? 1U << bit : 0;
    }
    const QRegularExpressionMatch match = allLayers.match(rest);
    return match.hasMatch() ? std::optional(match.captured(1).toUInt()) : std::nullopt;
}

ProjectHints readProjectHints(const QString& text) {
    static const QRegularExpression makesObject =
        makeScriptPattern(R"((Body|Area)2D\.new\(|new \w*(Body|Area)2D\b)");
    ProjectHints hints{.layers = text.contains(makesObject) ? 1U : 0U,
                       .switchesMonitoring = text.contains("monitor", Qt::CaseInsensitive)};
    for (const QRegularExpressionMatch& match : filterSetterPattern().globalMatch(text)) {
        if (const QString name = toBareName(match.captured(1)); name.size() > 2)
            hints.filteredNames << name;
        if (match.captured(2).toLower() != "layer")
            continue;
        const std::optional<std::uint32_t> layers = parseLayersSet(match.captured(3));
        hints.layers |= layers.value_or(0);
        hints.setsUnknownLayers = hints.setsUnknownLayers || !layers;
    }
    return hints;
}

} // namespace

void ScriptHints::add(const ScriptHints& more) {
    setsFilter = setsFilter || more.setsFilter;
    makesShapes = makesShapes || more.makesShapes;
    movesBody = movesBody || more.movesBody;
    appliesGravity = appliesGravity || more.appliesGravity;
    listensToBodies = listensToBodies || more.listensToBodies;
    listensToAreas = listensToAreas || more.listensToAreas;
}

void ProjectHints::add(const ProjectHints& more) {
    layers |= more.layers;
    setsUnknownLayers = setsUnknownLayers || more.setsUnknownLayers;
    switchesMonitoring = switchesMonitoring || more.switchesMonitoring;
    filteredNames += more.filteredNames;
}

QString toBareName(const QString& name) {
    return name.toLower().removeIf([](QChar letter) { return !letter.isLetter(); });
}

ProjectHints readSceneHints(const TextResource& scene) {
    ProjectHints hints{.switchesMonitoring = scene.text.contains(":monitor")};
    const bool animatesLayers = scene.text.contains(":collision_layer\"");
    for (const Section& section : scene.sections) {
        if (const Value& source = section["script/source"])
            hints.add(readProjectHints(removeScriptComments(source.text)));
        if (!animatesLayers)
            continue;
        for (const Property& property : section.properties)
            if (property.key.endsWith("/path") &&
                property.value.word().endsWith(":collision_layer"))
                for (const Value& value : section[property.key.chopped(4) + "keys"]["values"].items)
                    hints.layers |= readLayerBits(value);
    }
    return hints;
}

ScriptIndex::ScriptIndex(const QString& projectFolder, const QStringList& files,
                         ReadContext& reading)
    : folder_(projectFolder) {
    static const QRegularExpression className = makeScriptPattern(R"(\bclass(?:_name)? +(\w+))");
    for (const QString& file : files) {
        QString text;
        try {
            text = removeScriptComments(QString::fromUtf8(reading.bytes(file)));
        } catch (const InputError&) {
            project_.setsUnknownLayers = true;
        }
        const Script script = parse(text);
        scripts_.insert(file, script);
        if (const QString name = className.match(text).captured(1); !name.isEmpty())
            scripts_.insert(name, script);
        project_.add(readProjectHints(text));
    }
}

ScriptIndex::Script ScriptIndex::parse(const QString& text) const {
    static const QRegularExpression shapes = makeScriptPattern(
        R"((Shape|Polygon)2D\.new\(|new \w*(Shape|Polygon)2D\b|\.(shape|polygon) *=[^=])"
        R"(|\bset_?(shape|polygon)\(|shape_?owner|^\s*(shape|polygon) *=[^=])");
    static const QRegularExpression moves = makeScriptPattern("move_?and_?(slide|collide)");
    static const QRegularExpression gravity = makeScriptPattern("gravity|is_?on_?floor");
    static const QRegularExpression bodies =
        makeScriptPattern("body_?(shape_?)?entered|overlapping_?bodies|overlaps_?body");
    static const QRegularExpression areas =
        makeScriptPattern("area_?(shape_?)?entered|overlapping_?areas|overlaps_?area");
    static const QRegularExpression base =
        makeScriptPattern(R"((?:\bextends +|\bclass +\w+ *: *)["']?([\w:/.-]+))");
    const bool copiesShapes =
        text.contains("Shape2D") && text.contains("duplicate(", Qt::CaseInsensitive);
    return {{.setsFilter = text.contains(filterSetterPattern()),
             .makesShapes = copiesShapes || text.contains(shapes),
             .movesBody = text.contains(moves),
             .appliesGravity = text.contains(gravity),
             .listensToBodies = text.contains(bodies),
             .listensToAreas = text.contains(areas)},
            base.match(text).captured(1).replace("res:/", folder_)};
}

ScriptHints ScriptIndex::find(const Resource& script) const {
    constexpr int maxDepth = 16;
    const Value& source = script["script/source"];
    Script current =
        source ? parse(removeScriptComments(source.text)) : scripts_.value(script.path);
    ScriptHints hints = current.hints;
    for (int depth = 0; depth < maxDepth && scripts_.contains(current.base); ++depth) {
        current = scripts_[current.base];
        hints.add(current.hints);
    }
    return hints;
}

} // namespace hitscope::godot
