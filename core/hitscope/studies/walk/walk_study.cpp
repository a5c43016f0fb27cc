#include <hitscope/studies/walk/walk_study.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/io/json.h>
#include <hitscope/paint/map_painter.h>

#include <QPainter>

namespace hitscope {
namespace {

std::optional<double> readSpeed(const Options& options, const QString& name, double least) {
    const std::optional<double> speed = options.number(name);
    if (speed && (*speed < least || *speed > limits::walkSpeed))
        Options::refuse(name, "it must be within the limit of " + decimal(least) + " to " +
                                  grouped(limits::walkSpeed));
    return speed;
}

Movement readMovement(const Options& options, Movement movement) {
    movement.run = readSpeed(options, "run", 1).value_or(movement.run);
    movement.gravity = readSpeed(options, "gravity", 1).value_or(movement.gravity);
    movement.airJumps =
        options.integer("air-jumps", 0, limits::airJumps).value_or(movement.airJumps);
    if (options.has("jump"))
        movement.jump = readSpeed(options, "jump", 0);
    if (options.has("from-above") && options.has("jump"))
        Options::refuse("from-above", "it cannot go with --jump");
    if (options.has("from-above"))
        movement.jump.reset();
    if (options.has("jump") && !options.has("run") && movement.run == 0)
        Options::refuse("jump", "it needs --run too, the body's sideways speed");
    for (const char* name : {"run", "gravity", "air-jumps"})
        if (options.has(name) && !movement.jump && !options.has("from-above"))
            Options::refuse(name, "it needs --jump too; without one, the level is seen from above");
    for (const QString& text : options.texts("start")) {
        Options one;
        one.add("start", text);
        const std::vector<double> numbers = one.numbers("start", 2);
        movement.starts.push_back({numbers[0], numbers[1]});
    }
    return movement;
}

PreparedScene applyWalkOptions(const StudyRequest& request, int body) {
    Scene scene = request.scene.scene();
    const Movement movement = readMovement(request.options, scene.sprites[body].physics.movement);
    if (movement != scene.sprites[body].physics.movement)
        scene.sprites.edit(body).physics.movement = movement;
    for (const QString& id : request.options.texts("solid"))
        if (request.options.texts("passable").contains(id))
            Options::refuse("solid", inQuotes(id) + " is also named as passable");
    for (const char* option : {"solid", "passable"})
        for (const QString& id : request.options.texts(option))
            scene.sprites.edit(request.scene.spriteIndex(id)).physics.solidInWalk =
                option == std::string_view("solid");
    return scene == request.scene.scene() ? request.scene : request.scene.updated(std::move(scene));
}

Json pathJson(const Walk& walk, Point goal, std::optional<Point> beyond = {}) {
    std::vector<Point> positions = walk.findPath(goal);
    if (beyond)
        extendPath(positions, *beyond);
    Json path = Json::array();
    const WalkBody& body = walk.level().body();
    for (const Point position : positions)
        path.push_back(body.toSpritePosition(walk.space().toWorld(position)));
    return path;
}

Json solidJson(const PreparedScene& scene, const SolidName& solid) {
    Json members{{"id", scene.objectId({true, solid.sprite})}};
    if (solid.tile)
        members.update({{"cell", solid.tile->cell}, {"tile", solid.tile->name}});
    return members;
}

void addTargetsJson(JsonDocumentWriter& document, const WalkResults& results) {
    const Walk& walk = *results.walk;
    document.beginArray("targets");
    for (std::size_t index = 0; index < results.targets.size(); ++index) {
        const WalkTarget& target = results.targets[index];
        Json members{{"id", walk.level().scene().objectId(target.object)},
                     {"reached", target.reached},
                     {"path", target.reached == true ? pathJson(walk, target.position) : Json()}};
        if (!target.reached)
            members["reason"] = target.doubt;
        if (!results.neededJumps.empty() && results.neededJumps[index])
            members["jump"] = results.neededJumps[index]->speed;
        document.addItem(members);
    }
}

QMap<QString, QString> listUndecidedExits(const Walk& walk) {
    QMap<QString, QString> byKind;
    for (const bool isFall : {false, true})
        if (const QString doubt = describeUndecidedExit(walk, isFall); !doubt.isEmpty())
            byKind.insert(isFall ? "fall" : "escape", doubt);
    return byKind;
}

void addWalkJson(JsonDocumentWriter& document, const WalkResults& results) {
    const Walk& walk = *results.walk;
    const PreparedScene& scene = walk.level().scene();
    const Movement& movement = walk.movement();
    document.addMembers({{"body", scene.objectId({true, walk.level().sprite()})},
                         {"walk", movement.jump ? Json{{"run", movement.run},
                                                       {"jump", movement.jump},
                                                       {"gravity", movement.gravity},
                                                       {"airJumps", movement.airJumps}}
                                                : Json()},
                         {"map", walk.level().map()},
                         {"positions", walk.reached().count()},
                         {"embedded", walk.embeddedIn().has_value()}});
    if (const QStringList undecided = listUndecidedExits(walk).keys(); !undecided.isEmpty())
        document.add("undecided", std::vector(undecided.begin(), undecided.end()));
    for (const bool isFall : {false, true}) {
        document.beginArray(isFall ? "falls" : "escapes");
        for (const auto& [exit, at, gap, sensor] : results.escapes) {
            if (exit.isFall != isFall)
                continue;
            Json members{{"at", snapped(at, 1e3)}, {"path", pathJson(walk, exit.from, exit.to)}};
            if (movement.jump)
                members["sensor"] = sensor < 0 ? Json() : Json(scene.objectId({true, sensor}));
            document.addItem(members);
        }
    }
    addTargetsJson(document, results);
    document.beginArray("pinches");
    for (const WalkPinch& pinch : walk.pinches())
        document.addItem({{"at", snapped(pinch.passage.middle, 1e3)},
                          {"shortBy", pinch.passage.shortBy},
                          {"between", Json::array({solidJson(scene, pinch.passage.sides[0]),
                                                   solidJson(scene, pinch.passage.sides[1])})}});
    document.beginArray("snags");
    for (const Snag& snag : results.snags)
        document.addItem(
            {{"at", snag.at}, {"height", snag.height}, {"solid", solidJson(scene, snag.high)}});
}

void paintWalkOnMap(QPainter& painter, const Viewport& view, const WalkDetails& details,
                    const WalkFinding* shown) {
    const Walk& walk = *details.results.walk;
    paintMap(painter, view, walk.level().scene());
    paintWalk(painter, view, details.results, *details.overlay, details.findings);
    if (shown != nullptr)
        paintWalkView(painter, view, walk, completeView(walk, *shown));
}

QImage renderWalkOverview(const WalkDetails& details) {
    const Walk& walk = *details.results.walk;
    const Box covered = details.overlay->covered.bounds().moved(details.overlay->corner);
    const Viewport view =
        fitStudyViewport(enclosing(walk.level().map(), covered).grown(8), fullPictureWidth);
    const bool hasFault = !details.findings.empty() && details.findings[0].finding.fault != nullptr;
    return renderCaptionedPicture(
        "The map, with its findings by rank", view, walkLegend(walk), [&](QPainter& painter) {
            paintWalkOnMap(painter, view, details, hasFault ? details.findings.data() : nullptr);
        });
}

Illustration illustrateWalkFinding(const WalkDetails& details, const Finding& finding, int side) {
    const auto shown = std::ranges::find_if(details.findings, [&](const WalkFinding& each) {
        return each.finding.sentence == finding.sentence;
    });
    const QSize size(side * 3 / 2, side);
    const Viewport view = Viewport::fitting(finding.place.grown(24), size, 8);
    QImage image(size, QImage::Format_RGB32);
    image.fill(darkBackdrop);
    QPainter painter(&image);
    paintWalkOnMap(painter, view, details, &*shown);
    painter.end();
    return {.pictures = {{"Close up", image}}};
}

StudyResult presentWalk(WalkResults results, std::shared_ptr<const WalkOverlay> overlay,
                        const Progress& progress) {
    std::vector<WalkFinding> findings = listWalkFindings(results, progress);
    const auto details = std::make_shared<const WalkDetails>(
        WalkDetails{std::move(results), std::move(findings), std::move(overlay)});
    const Walk& walk = *details->results.walk;
    const PreparedScene& scene = walk.level().scene();
    StudyResult result{.scene = scene,
                       .title =
                           "Where " + scene.objectId({true, walk.level().sprite()}) + " can go",
                       .sentences = summariseWalk(details->results),
                       .legend = walkLegend(walk),
                       .computed = details};
    result.findings = {"findings", "Walk", "found", details->findings.size(),
                       [details](std::size_t index) { return details->findings[index].finding; }};
    result.undecidedFaults = listUndecidedExits(walk);
    if (details->results.targets.empty())
        result.untestedFaults << "unreachable";
    result.addJson = [details](JsonDocumentWriter& document) {
        addWalkJson(document, details->results);
    };
    result.pictures = [details] { return std::vector{renderWalkOverview(*details)}; };
    result.paintOverlay = [details](QPainter& painter, const Viewport& view) {
        paintWalk(painter, view, details->results, *details->overlay, details->findings);
    };
    result.illustrate = [details](const Finding& finding, int side) {
        return illustrateWalkFinding(*details, finding, side);
    };
    return result;
}

StudyResult runWalkWithoutNeededJumps(const StudyRequest& request, const Progress& progress) {
    const QString& id = request.subjects.front();
    if (!request.scene.object(id).isSprite)
        throw InputError({}, {}, inQuotes(id) + " is a piece, which has no body; name a sprite");
    const int body = request.scene.spriteIndex(id);
    const double slack = request.options.number("slack").value_or(defaultSlack);
    if (slack < 0 || slack > limits::walkSlack)
        Options::refuse("slack",
                        "it must be within the limit of 0 to " + grouped(limits::walkSlack));
    const auto walk = std::make_shared<const Walk>(applyWalkOptions(request, body), body, slack,
                                                   progress.stage(0, 0.7));
    WalkResults results = collectWalkResults(walk, progress.stage(0.7, 0.9));
    const bool needsJumps =
        walk->jumps() != nullptr &&
        std::ranges::count(results.targets, std::optional(false), &WalkTarget::reached) > 0;
    const auto overlay = std::make_shared<const WalkOverlay>(makeWalkOverlay(*walk, progress));
    StudyResult result = presentWalk(results, overlay, progress);
    if (needsJumps)
        result.finish = [results = std::move(results), overlay](const Progress& later) {
            WalkResults whole = results;
            whole.neededJumps = findNeededJumps(*whole.walk, whole.targets, later);
            return presentWalk(std::move(whole), overlay, {later.stop});
        };
    return result;
}

StudyResult runWalk(const StudyRequest& request, const Progress& progress) {
    StudyResult result = runWalkWithoutNeededJumps(request, progress.stage(0, 0.3));
    if (result.finish)
        return result.finish(progress.stage(0.3, 1));
    return result;
}

} // namespace

Study walkStudy() {
    return {
        .id = walkStudyId,
        .command = "walk",
        .title = "Walk",
        .shortcut = "Ctrl+Shift+L",
        .summary =
            "Show everywhere that a body can go: escapes, targets out of reach, pinches and snags.",
        .offer = "Walk",
        .subjects = Study::Subjects::Body,
        .advice = "Select a sprite in a level, to see everywhere that it can go.",
        .options =
            {{"run", "PX/S", "for a side view: the body's sideways speed"},
             {"jump", "PX/S", "see the level from the side, with this upward speed at take-off"},
             {"gravity", "PX/S²", "for a side view (default 980)"},
             {"air-jumps", "N", "how often it can jump again in the air (default 0)"},
             {"from-above", "", "ignore the jump that is saved with the sprite"},
             {"start", "X,Y", "also set out from this position of the sprite; may be repeated"},
             {"solid", "ID", "let this sprite stop the body; may be repeated"},
             {"passable", "ID", "let the body pass through this sprite; may be repeated"},
             {"slack", "PX",
              "list a passage that a body this much smaller on each side could pass (default 2)",
              OptionControl{"Slack", 0, limits::walkSlack, static_cast<int>(defaultSlack)}}},
        .faults = {"escape", "fall", "unreachable", "pinch", "snag", "embedded"},
        .columns = {"Finding", "What"},
        .examples = {"walk level.hitscope hero --fail-on escape,unreachable",
                     "walk level.hitscope hero --run 120 --jump 330 --gravity 980 -o walk.html"},
        .run = runWalk,
        .runFirstPart = runWalkWithoutNeededJumps};
}

} // namespace hitscope
