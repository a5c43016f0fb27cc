#include <hitscope/studies/walk/walk_findings.h>

#include <hitscope/base/phrases.h>
#include <hitscope/collision/walk/contact_marker.h>
#include <hitscope/geometry/rings.h>
#include <hitscope/raster/board.h>

#include <QRegularExpression>

namespace hitscope {
namespace {

const QString& bodyId(const Walk& walk) {
    return walk.level().scene().objectId({true, walk.level().sprite()});
}

QString nameEdge(Point outward) {
    if (outward.x != 0)
        return outward.x > 0 ? "right" : "left";
    return outward.y > 0 ? "bottom" : "top";
}

QString describeDirection(Vec2 direction) {
    if (std::abs(direction.x) >= std::abs(direction.y))
        return direction.x > 0 ? "to the right" : "to the left";
    return direction.y > 0 ? "down" : "up";
}

bool isNamedAsHazard(const QString& id) {
    static const QRegularExpression names("enem|kill|death|hurt|spike|hazard|trap|lava",
                                          QRegularExpression::CaseInsensitiveOption);
    return id.contains(names);
}

class WalkFindingLister {
public:
    explicit WalkFindingLister(const WalkResults& results)
        : results_(results), walk_(*results.walk), scene_(walk_.level().scene()),
          body_(bodyId(walk_)), marker_(walk_.level().body()) {}

    std::vector<WalkFinding> list(const Progress& progress) {
        if (walk_.embeddedIn())
            addEmbedded();
        for (const bool isFall : {false, true})
            for (const WalkEscape& escape : results_.escapes)
                if (escape.exit.isFall == isFall && !meetsKillZone(escape))
                    addEscape(escape);
        addTargets(false, progress, [&](ObjectRef object) { return !isLikelyMeant(object); });
        for (const WalkPinch& pinch : walk_.pinches())
            addPinch(pinch);
        addSnags();
        addTargets(false, progress, [&](ObjectRef object) { return isLikelyMeant(object); });
        for (const WalkEscape& escape : results_.escapes)
            if (meetsKillZone(escape))
                addEscape(escape);
        addTargets(std::nullopt, progress, [](ObjectRef /*object*/) { return true; });
        return std::move(findings_);
    }

private:
    /// An enemy or a hazard out of reach is mostly meant, and so is a torch that lies within a
    /// wall.
    bool isLikelyMeant(ObjectRef object) {
        const auto isMovingBody = [](const PlacedHitbox& part) {
            return part.layers && part.layers->bodyType == BodyType::Moving;
        };
        const Collider collider = walk_.level().makeCollider(object);
        const WalkSpace& space = walk_.space();
        return isNamedAsHazard(scene_.objectId(object)) ||
               std::ranges::any_of(collider.listRepresentatives(), isMovingBody) ||
               (walk_.level().map().encloses(collider.bounds()) &&
                !findMeetingPosition(collider, walk_.level().body(), marker_, space.area,
                                     space.grid.free));
    }

    /// A coin in a pit does not show that the pit is meant.
    bool meetsKillZone(const WalkEscape& escape) const {
        const ObjectRef sensor{true, escape.sensor};
        return escape.sensor >= 0 && (isNamedAsHazard(scene_.objectId(sensor)) ||
                                      walk_.level().makeCollider(sensor).bounds().width >
                                          2 * walk_.level().body().size().x);
    }

    /// `what` is for the list's second column.
    WalkFinding& add(const char* kind, const QString& what, const QString& sentence,
                     const WalkView& view) {
        Box place = pixelsBetween(*view.mark, *view.mark).grown(4);
        if (view.ghost)
            place = enclosing(
                place, pixelsBetween(*view.ghost, *view.ghost + walk_.level().body().size()));
        return findings_.emplace_back(
            Finding{.kind = kind,
                    .severity = Severity::Warning,
                    .verdict = kind,
                    .fault = kind,
                    .subjects = {body_},
                    .place = place,
                    .at = pixelAt(*view.mark),
                    .figures = {{nullptr, what, "What"}, {"at", snapped(*view.mark, 100), "Where"}},
                    .sentence = sentence,
                    .name = QString("%1 of %2 at %3").arg(kind, body_, placeText(*view.mark))},
            view);
    }

    void addEmbedded() {
        const WalkBody& body = walk_.level().body();
        const QString solid = describeSolid(scene_, *walk_.embeddedIn());
        QString sentence = body_ + " starts more than 1 px inside " + solid + '.';
        if (!walk_.starts().empty())
            sentence += " The walk sets out from the nearest free position, " +
                        placeText(body.toSpritePosition(walk_.space().toWorld(walk_.starts()[0]))) +
                        '.';
        add("embedded", solid, sentence,
            {.ghost = body.position(), .mark = body.position() + body.size() * 0.5});
    }

    QString describePlace(Vec2 at) const {
        const Box& map = walk_.level().map();
        const Vec2 inside = clampToBox(at, {map.x, map.y, map.width - 1, map.height - 1});
        const bool isTileGrid =
            scene_.scene().import && !scene_.scene().import->file.path.endsWith(".tscn");
        const auto square = isTileGrid && at.y >= map.y
                                ? squareAt(scene_.scene().board, map, inside)
                                : std::nullopt;
        return square ? "cell " + pointText(*square) : placeText(snapped(at, 1));
    }

    void addEscape(const WalkEscape& escape) {
        const WalkExit& exit = escape.exit;
        const QString place = describePlace(escape.at);
        QString sentence;
        if (exit.from == exit.to)
            sentence = body_ + " starts off the map, at " + placeText(snapped(escape.at, 1));
        else if (exit.isFall)
            sentence = body_ + " can fall out of the map at " + place;
        else if (escape.gap)
            sentence = body_ + " can leave the map through an opening at " + place;
        else
            sentence =
                body_ + " can leave the map by its " + nameEdge(exit.step()) + " edge, at " + place;
        if (escape.gap)
            sentence += ", between " + describeSolids(scene_, escape.gap->sides);
        if (escape.sensor >= 0)
            sentence +=
                ". On the way it meets the sensor " + scene_.objectId({true, escape.sensor});
        sentence += '.';
        const Vec2 inside = escape.at - toVec(exit.step()) * 0.5;
        if (const QString wall = describeFalseWall(walk_, inside); !wall.isEmpty())
            sentence += ' ' + wall;

        const Point shown = escape.gap ? escape.gap->position : exit.from;
        WalkFinding& added =
            add(exit.isFall ? "fall" : "escape",
                meetsKillZone(escape) ? "into " + scene_.objectId({true, escape.sensor})
                                      : "at " + place,
                sentence, {.ghost = walk_.space().toWorld(shown), .mark = escape.at});
        added.pathGoal = exit.from;
        if (meetsKillZone(escape))
            added.finding.severity = Severity::Note;
    }

    QString describeNeededJump(std::size_t target) const {
        if (results_.neededJumps.empty() || !results_.neededJumps[target])
            return {};
        const NeededJump& needed = *results_.neededJumps[target];
        if (needed.speed)
            return " A jump of " + decimal(*needed.speed) + " px/s would reach it.";
        return " Nor did faster jumps, up to " + decimal(needed.fastest) + " px/s.";
    }

    void addTarget(std::size_t index) {
        // Finding what is in the way is slow, and nobody reads that for thousands.
        constexpr int maxExplained = 200;
        const WalkTarget& target = results_.targets[index];
        const QString& id = scene_.objectId(target.object);
        const Collider collider = walk_.level().makeCollider(target.object);
        const Box bounds = collider.bounds();
        WalkView view{.mark =
                          toVec(bounds.topLeft()) + Vec2{bounds.width / 2.0, bounds.height / 2.0}};
        if (!target.object.isSprite)
            view.mark = scene_.scene().pieces[target.object.index].position;
        else if (!walk_.level().map().grown(4096).encloses(bounds))
            view.mark = scene_.scene().sprites[target.object.index].pose.position;

        std::optional<Point> goal;
        QString sentence = body_ + " cannot reach " + id + '.';
        if (!target.reached) {
            sentence =
                "Whether " + body_ + " reaches " + id + " is undecided: " + target.doubt + '.';
        } else if (++explained_ <= maxExplained) {
            const Obstruction obstruction = results_.obstructions->find(collider);
            goal = obstruction.from;
            sentence = sentence.chopped(1) + ": " + obstruction.reason + '.';
        }
        if (goal)
            view.ghost = walk_.space().toWorld(*goal);
        WalkFinding& added = add("unreachable", id, sentence + describeNeededJump(index), view);
        added.pathGoal = goal;
        Finding& finding = added.finding;
        finding.kind = "target";
        finding.subjects << id;
        finding.name = body_ + " reaches " + id;
        if (!target.reached) {
            finding.fault = nullptr;
            finding.verdict = "undecided";
            finding.severity = Severity::None;
        }
    }

    void addTargets(std::optional<bool> reached, const Progress& progress,
                    const std::function<bool(ObjectRef)>& isWanted) {
        for (std::size_t index = 0; index < results_.targets.size(); ++index) {
            progress.check();
            if (results_.targets[index].reached == reached &&
                isWanted(results_.targets[index].object))
                addTarget(index);
        }
    }

    void addPinch(const WalkPinch& pinch) {
        const Passage& passage = pinch.passage;
        const QString start = "The passage between " + describeSolids(scene_, passage.sides);
        const bool fits = passage.shortBy == 0;
        add("pinch", fits ? "exact fit" : describeShortfall(passage),
            fits
                ? start + " lets " + body_ +
                      " through only at a fraction of a pixel, so what lies behind it is undecided."
                : start + " is " + describeShortfall(passage) + " for " + body_ + '.',
            {.ghost = walk_.space().toWorld(pinch.before), .mark = passage.middle})
            .pathGoal = pinch.before;
    }

    /// The same two tiles make the same step wherever they meet, and that is one finding.
    void addSnags() {
        const auto nameCause = [&](const SolidName& solid) {
            return std::pair(solid.sprite, solid.tile ? solid.tile->name : QString());
        };
        std::map<decltype(std::tuple(nameCause({}), nameCause({}), 0.0)), std::size_t> groupByCause;
        std::vector<std::pair<const Snag*, int>> groups;
        for (const Snag& snag : results_.snags) {
            const auto [group, isNew] = groupByCause.try_emplace(
                {nameCause(snag.high), nameCause(snag.low), snag.height}, groups.size());
            if (isNew)
                groups.emplace_back(&snag, 0);
            ++groups[group->second].second;
        }
        const bool hasGravity = walk_.jumps() != nullptr;
        std::ranges::stable_sort(groups, std::greater(), [&](const auto& group) {
            return std::pair(hasGravity && group.first->normal.y < -0.7, group.second);
        });
        for (const auto& [snag, count] : groups) {
            QString high = describeSolid(scene_, snag->high);
            if (snag->high.tile && !snag->high.tile->name.isEmpty())
                high += " (" + snag->high.tile->name + ')';
            const QString low = describeSolid(scene_, snag->low);
            QString sentence =
                "A step of " + decimal(snag->height) + " px at " + placeText(snag->at) + " stops " +
                body_ + " as it slides " + describeDirection(snag->along) +
                (low == describeSolid(scene_, snag->high) ? " along " + high
                                                          : " from " + low + " to " + high) +
                '.';
            if (count > 1)
                sentence += " The same step is in " + counted(count - 1, "more place") + '.';
            add("snag",
                decimal(snag->height) + " px" + (count > 1 ? ", " + counted(count, "place") : ""),
                sentence, {.ghost = snag->position, .mark = snag->at});
        }
    }

    const WalkResults& results_;
    const Walk& walk_;
    const PreparedScene& scene_;
    QString body_;
    ContactMarker marker_;
    int explained_ = 0;
    std::vector<WalkFinding> findings_;
};

/// Nothing in a map tells a tree from a coin, where neither has shapes or a telling name.
QString describePassedTileObjects(const WalkResults& results) {
    const Scene& scene = results.walk->level().scene().scene();
    QStringList layers;
    for (const WalkTarget& target : results.targets) {
        if (!target.object.isSprite)
            continue;
        const Sprite& sprite = scene.sprites[target.object.index];
        if (std::holds_alternative<LayerArt>(sprite.art) && !isFixed(sprite) &&
            !sprite.physics.filter.isSensor && !sprite.physics.solidInWalk &&
            !sprite.source.empty() && !layers.contains(inQuotes(sprite.source.layer)))
            layers << inQuotes(sprite.source.layer);
    }
    if (layers.isEmpty())
        return {};
    return "The tile objects of " + listFirstFew(layers) +
           " are targets, and block nothing. If they are obstacles, select them and tick Part of "
           "the level.";
}

QString describeMovement(const Movement& movement) {
    if (!movement.jump)
        return "Seen from above.";
    return "Seen from the side, with a run of " + decimal(movement.run) + " px/s, a jump of " +
           decimal(*movement.jump) + " px/s (" + decimal(JumpSchedule(movement).exactHeight(), 0) +
           " px high) and gravity of " + decimal(movement.gravity) + " px/s²" +
           (movement.airJumps > 0 ? ", and " + counted(movement.airJumps, "air jump") : "") + ". " +
           unmodelledMoves;
}

} // namespace

WalkResults collectWalkResults(std::shared_ptr<const Walk> walk, const Progress& progress) {
    WalkResults results{std::move(walk)};
    const Walk& found = *results.walk;
    // These take about as long as each other, and share nothing but the walk.
    parallelFor(2, progress, [&](std::size_t job) {
        const Progress silent{progress.stop};
        if (job == 0) {
            results.snags = findSnags(found, silent);
            return;
        }
        results.obstructions = std::make_shared<ObstructionFinder>(found);
        results.targets = found.judgeTargets(found.level().targets(), silent);
        for (const WalkExit& exit : found.exits()) {
            silent.check();
            results.escapes.push_back(locateEscape(found, exit));
        }
    });
    return results;
}

std::vector<WalkFinding> listWalkFindings(const WalkResults& results, const Progress& progress) {
    return WalkFindingLister(results).list(progress);
}

QString describeUndecidedExit(const Walk& walk, bool isFall) {
    if (std::ranges::count(walk.exits(), isFall, &WalkExit::isFall) > 0)
        return {};
    const QString doubt = walk.findDoubtAboutExits(isFall);
    if (doubt.isEmpty())
        return {};
    return QString("Whether it can %1 the map is undecided: %2.")
        .arg(isFall ? "fall out of" : "leave", doubt);
}

QStringList summariseWalk(const WalkResults& results) {
    const Walk& walk = *results.walk;
    const auto countTargets = [&](std::optional<bool> reached) {
        return std::ranges::count(results.targets, reached, &WalkTarget::reached);
    };
    const auto falls = std::ranges::count(walk.exits(), true, &WalkExit::isFall);
    QStringList found;
    if (walk.embeddedIn())
        found << "an embedded start";
    for (const auto& [count, singular, plural] :
         {std::tuple(std::ssize(walk.exits()) - falls, "escape", "escapes"),
          {falls, "fall", "falls"},
          {std::ssize(walk.pinches()), "pinch", "pinches"},
          {std::ssize(results.snags), "snag", "snags"}})
        if (count > 0)
            found << counted(count, singular, plural);

    QString summary = bodyId(walk) + " has no target to reach";
    if (!results.targets.empty())
        summary = bodyId(walk) + " reaches " + grouped(countTargets(true)) + " of " +
                  counted(std::ssize(results.targets), "target");
    if (const auto undecided = countTargets(std::nullopt); undecided > 0)
        summary += ", with " + grouped(undecided) + " undecided";
    summary += found.isEmpty() ? ". No escape, pinch or snag was found."
                               : ". Found " + listed(found) + '.';

    for (const bool isFall : {false, true})
        if (const QString doubt = describeUndecidedExit(walk, isFall); !doubt.isEmpty()) {
            summary += ' ' + doubt;
            break;
        }

    QStringList sentences{summary, describeMovement(walk.movement())};
    if (const QString passed = describePassedTileObjects(results); !passed.isEmpty())
        sentences << passed;
    if (walk.pinches().size() >= maxPinches || results.snags.size() >= maxSnags)
        sentences << "The search ends at " + counted(maxPinches, "pinch", "pinches") + " and " +
                         counted(maxSnags, "snag") + ", so there may be more.";
    return sentences;
}

std::vector<Vec2> findWorldPath(const Walk& walk, Point goal) {
    std::vector<Vec2> path;
    for (const Point position : walk.findPath(goal))
        path.push_back(walk.space().toWorld(position));
    return path;
}

WalkView completeView(const Walk& walk, const WalkFinding& finding) {
    WalkView view = finding.view;
    if (finding.pathGoal)
        view.path = findWorldPath(walk, *finding.pathGoal);
    return view;
}

std::pair<WalkView, QString> explainWayTo(const Walk& walk, const WalkTarget& target) {
    return {{findWorldPath(walk, target.position), walk.space().toWorld(target.position)},
            bodyId(walk) + " reaches " + walk.level().scene().objectId(target.object) + '.'};
}

std::pair<WalkView, QString> explainWayTo(const WalkResults& results, Vec2 point) {
    const Walk& walk = *results.walk;
    const Collider goal = makePointCollider(point);
    ContactMarker marker(walk.level().body());
    const auto findAmong = [&](const Bitmap& positions) {
        return findMeetingPosition(goal, walk.level().body(), marker, walk.space().area, positions);
    };
    const QString place = pointText(pixelAt(point));
    const auto viewFrom = [&](Point position, std::optional<Vec2> mark) {
        return WalkView{findWorldPath(walk, position), walk.space().toWorld(position), mark};
    };
    if (const std::optional<Point> position = findAmong(walk.reached()))
        return {viewFrom(*position, {}), bodyId(walk) + " reaches " + place + '.'};

    const Obstruction obstruction = results.obstructions->find(goal);
    const WalkView view = obstruction.from
                              ? viewFrom(*obstruction.from, obstruction.at.value_or(point))
                              : WalkView{.mark = point};
    const std::optional<Point> free = findAmong(walk.space().grid.free);
    if (const QString doubt = free ? walk.findDoubt(*free) : QString(); !doubt.isEmpty())
        return {view,
                "Whether " + bodyId(walk) + " reaches " + place + " is undecided: " + doubt + '.'};
    return {view, bodyId(walk) + " cannot reach " + place + ": " + obstruction.reason + '.'};
}

} // namespace hitscope
