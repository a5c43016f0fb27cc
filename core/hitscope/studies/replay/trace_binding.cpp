#include <hitscope/studies/replay/trace_binding.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/studies/replay/shape_changes.h>

namespace hitscope {
namespace {

double valueOrFallback(double value, double fallback) {
    return std::isnan(value) ? fallback : value;
}

/// macOS and some keyboards write an accented letter as two code points.
QString toComposedUnicode(const QString& id) {
    return id.normalized(QString::NormalizationForm_C);
}

/// A quick, conservative check that spares nearly every row the full check of the limits.
bool isSurelyWithinLimits(const Pose& pose, const TraceBinding::SpriteFrame& spriteFrame) {
    const Box frame = spriteFrame.texelMask ? spriteFrame.texelMask->frame() : Box();
    const double reach =
        frame.width + frame.height + std::abs(pose.origin.x) + std::abs(pose.origin.y);
    const bool unchanged = pose.scale == spriteFrame.sprite.pose.scale &&
                           pose.rotation == spriteFrame.sprite.pose.rotation &&
                           reach * pose.scale.length() <= limits::coordinate;
    return unchanged ||
           reach * std::max(std::abs(pose.scale.x), std::abs(pose.scale.y)) <= limits::side;
}

} // namespace

TraceBinding::TraceBinding(PreparedScene scene)
    : scene_(std::move(scene)), spriteCount_(scene_.scene().sprites.size()),
      roles_(spriteCount_ + scene_.scene().pieces.size(), Role::Still), rowsByActor_(roles_.size()),
      texelMasks_(scene_.cache()) {
    for (const Sprite& sprite : scene_.scene().sprites)
        spriteFrames_.push_back({sprite, texelMasks_.of(sprite, scene_.settings()),
                                 chooseColliderGeometry(sprite, scene_.settings())});
    for (int actor = 0; actor < std::ssize(roles_); ++actor) {
        const QString& id = actorId(actor);
        if (id.toLatin1() == id.toUtf8())
            continue;
        const QString composed = toComposedUnicode(id);
        idsBySpelling_.insert(composed.toUtf8(), id);
        if (QLatin1String(composed.toLatin1()) == composed)
            idsBySpelling_.insert(composed.toLatin1(), id);
    }
}

void TraceBinding::extend(Trace trace, const FrameLoader& loadFrame, const Progress& progress) {
    const int first = trace_.rows.size();
    trace_ = std::move(trace);
    for (int index = first, end = trace_.rows.size(); index < end; ++index) {
        if (index % 16'384 == 0)
            progress.report(double(index - first) / (end - first));
        try {
            bindRow(index, loadFrame);
        } catch (const InputError& error) {
            throw InputError(trace_.file, QString("line %1").arg(trace_.rows[index].line),
                             error.problem().text());
        }
    }
    if (hasAliasedIds_)
        refuseDuplicateActors(first);
    moved_.clear();
    for (int actor = 0; actor < std::ssize(roles_); ++actor)
        if (roles_[actor] == Role::Moved)
            moved_.push_back(actor);
}

void TraceBinding::refuseDuplicateActors(int firstNewRow) const {
    const int later = partitionPoint(
        trace_.ticks, [&](const TraceTick& tick) { return tick.firstRow <= firstNewRow; });
    for (int tick = later - 1; tick < trace_.ticks.size(); ++tick) {
        QHash<int, int> lineByActor;
        for (int index = trace_.ticks[tick].firstRow; index < trace_.endRow(tick); ++index) {
            const TraceRow& row = trace_.rows[index];
            const int earlier = std::exchange(lineByActor[actors_[row.id]], row.line);
            if (earlier != 0)
                throw InputError(
                    trace_.file, QString("line %1").arg(row.line),
                    QString("%1 is already on this tick, in line %2, with its letters encoded "
                            "otherwise")
                        .arg(inQuotes(actorId(actors_[row.id])), QString::number(earlier)));
        }
    }
}

void TraceBinding::bindRow(int index, const FrameLoader& loadFrame) {
    const TraceRow& row = trace_.rows[index];
    if (row.id == actors_.size()) {
        actors_.push_back(requireActor(trace_.ids[row.id], "id"));
        hasAliasedIds_ = hasAliasedIds_ || actorId(actors_[row.id]).toUtf8() != trace_.ids[row.id];
    }
    if (row.hitList == hitActors_.size())
        hitActors_.push_back(parseHitList(trace_.hitLists[row.hitList]));
    const int actor = actors_[row.id];
    const int sprite = toSpriteIndex(actor);
    if (!isInstance(actor)) {
        roles_[actor] = Role::Moved;
        rowsByActor_[actor].push_back(index);
    } else if (roles_[sprite] == Role::Still) {
        roles_[sprite] = Role::Template;
    }
    if (sprite < 0)
        return;
    const std::optional<FrameKey> key = makeFrameKey(sprite, row);
    const bool isNewFrame = key && !spriteFrameIndex_.contains(*key);
    if (isNewFrame) {
        spriteFrameIndex_.insert(*key, spriteFrames_.size());
        addSpriteFrame(sprite, row, loadFrame);
    }
    const SpriteFrame& spriteFrame = findSpriteFrame({actor, &row});
    const Pose pose = computePose({actor, &row});
    if (approximation_.isEmpty())
        noteApproximation(actor, spriteFrame.sprite, pose);
    if (isNewFrame || !isSurelyWithinLimits(pose, spriteFrame)) {
        Sprite posed = spriteFrame.sprite;
        posed.pose = pose;
        if (const QString cause = describeBrokenLimit(posed); !cause.isEmpty())
            throw InputError({}, {}, inQuotes(actorId(actor)) + " cannot be placed: " + cause);
    }
}

std::optional<TraceBinding::FrameKey> TraceBinding::makeFrameKey(int sprite, const TraceRow& row) {
    const auto pack = [](int high, int low) { return quint64(high + 1) << 32U | quint64(low + 1); };
    const int artFlips = (row.artFlipX ? 1 : 0) + (row.artFlipY ? 2 : 0);
    if (row.frame < 0 && row.shapesOn < 0 && row.shapesOff < 0 && artFlips == 0)
        return std::nullopt;
    return FrameKey(pack(sprite * 4 + artFlips, row.frame), pack(row.shapesOn, row.shapesOff));
}

void TraceBinding::addSpriteFrame(int sprite, const TraceRow& row, const FrameLoader& loadFrame) {
    Sprite shown = spriteFrames_[sprite].sprite;
    if (row.frame >= 0)
        shown = loadFrame(shown, trace_.frames[row.frame]);
    const auto findList = [&](int index) {
        return index < 0 ? QByteArray() : trace_.shapeLists[index];
    };
    if (row.shapesOn >= 0 || row.shapesOff >= 0 || row.artFlipX || row.artFlipY)
        shown =
            applyShapeChanges(std::move(shown), {findList(row.shapesOn), findList(row.shapesOff),
                                                 row.artFlipX, row.artFlipY});
    spriteFrames_.push_back({shown, texelMasks_.of(shown, scene_.settings()),
                             chooseColliderGeometry(shown, scene_.settings())});
}

void TraceBinding::noteApproximation(int actor, const Sprite& sprite, const Pose& pose) {
    const Engine engine = scene_.settings().engine;
    Pose poseKey = pose;
    const bool isOnWholePixel = toVec(pixelAt(pose.position)) == pose.position;
    poseKey.position = {isOnWholePixel ? 0.0 : 1.0, 0};
    const auto known = checkedPoses_.constFind(toSpriteIndex(actor));
    if (isAlwaysExact(engine) || (known != checkedPoses_.cend() && *known == poseKey))
        return;
    checkedPoses_[toSpriteIndex(actor)] = poseKey;
    Sprite posed = sprite;
    posed.id = actorId(actor);
    posed.pose = pose;
    approximation_ = describeApproximationNearby(posed, scene_.settings());
}

std::optional<ObjectRef> TraceBinding::findObject(const QByteArray& id) const {
    const auto object = scene_.find(id);
    if (object || idsBySpelling_.isEmpty())
        return object;
    const QByteArray spelling = idsBySpelling_.contains(id) ? id : toComposedUnicode(id).toUtf8();
    const QString sceneId = idsBySpelling_.value(spelling);
    return sceneId.isEmpty() ? std::nullopt : scene_.find(sceneId);
}

std::optional<int> TraceBinding::resolveActor(const QByteArray& id) {
    if (const auto object = findObject(id))
        return toActor(*object);
    if (const int known = instanceActors_.value(id, -1); known >= 0)
        return known;
    const qsizetype hashAt = id.lastIndexOf('#');
    const bool hasInstanceName = hashAt > 0 && hashAt + 1 < id.size();
    const auto base = hasInstanceName ? findObject(id.left(hashAt)) : std::nullopt;
    if (!base || !base->isSprite)
        return std::nullopt;
    const QByteArray suffix = id.mid(hashAt);
    const QString name =
        scene_.objectId(*base) +
        toComposedUnicode(suffix.isValidUtf8() ? QString(suffix) : QLatin1String(suffix));
    // Instances are keyed by their composed UTF-8 name, so that all encodings give one actor.
    const QByteArray key = name.toUtf8();
    if (const int known = instanceActors_.value(key, -1); known >= 0)
        return known;
    instances_.push_back({name, base->index});
    const int actor = static_cast<int>(roles_.size()) + instances_.size() - 1;
    instanceActors_[key] = actor;
    return actor;
}

int TraceBinding::requireActor(const QByteArray& id, const char* column) {
    if (const auto actor = resolveActor(id))
        return *actor;
    const QString subject = QString("the %1 %2").arg(column, inQuotes(id));
    if (id.endsWith('#'))
        throw InputError({}, {}, subject + " lacks the instance's name after the #");
    const QByteArray base = id.left(id.contains('#') ? id.lastIndexOf('#') : id.size());
    if (findObject(base))
        throw InputError(
            {}, {}, subject + " would be an instance of a piece, and only sprites have instances");
    QStringList known;
    for (int actor = 0; actor < std::ssize(roles_); ++actor)
        known << actorId(actor);
    throw InputError({}, {},
                     subject + " names no sprite or piece of the scene" + didYouMean(base, known));
}

std::vector<int> TraceBinding::parseHitList(const QByteArray& text) {
    std::vector<int> actors;
    const auto resolveAll = [&](const QByteArrayList& ids) {
        for (const QByteArray& id : ids)
            if (!id.isEmpty())
                actors.push_back(requireActor(id, "hit"));
    };
    if (text.endsWith('\n')) {
        resolveAll(text.split('\n'));
        return actors;
    }
    // An id may itself hold spaces or commas, so text is split only if it is not an id as a whole.
    const auto isSingleId = [&](const QByteArray& part) {
        const qsizetype hashAt = part.lastIndexOf('#');
        const auto isSeparator = [](char letter) {
            return QByteArrayView(" \t\r\n|;,").contains(letter);
        };
        return findObject(part) || (hashAt > 0 && findObject(part.left(hashAt)) &&
                                    std::none_of(part.begin() + hashAt, part.end(), isSeparator));
    };
    if (isSingleId(text))
        return {requireActor(text, "hit")};
    // Brackets and quotes come from printing a list as it is.
    QByteArray list = text;
    for (char& letter : list)
        if (QByteArrayView(";,[]'\"").contains(letter))
            letter = '|';
    for (const QByteArray& item : list.split('|')) {
        if (isSingleId(item.trimmed()))
            resolveAll({item.trimmed()});
        else
            resolveAll(item.simplified().split(' '));
    }
    return actors;
}

const QString& TraceBinding::actorId(int actor) const {
    if (isInstance(actor))
        return instances_[actor - static_cast<int>(roles_.size())].id;
    const bool isSprite = actor < spriteCount_;
    return scene_.objectId({isSprite, isSprite ? actor : actor - spriteCount_});
}

int TraceBinding::toSpriteIndex(int actor) const {
    if (isInstance(actor))
        return instances_[actor - static_cast<int>(roles_.size())].sprite;
    return actor < spriteCount_ ? actor : -1;
}

std::vector<TraceBinding::ActorState> TraceBinding::findActorStates(Tick tick) const {
    const int latest =
        partitionPoint(trace_.ticks, [&](const TraceTick& t) { return t.tick <= tick; }) - 1;
    const int end = latest < 0 ? 0 : trace_.endRow(latest);
    const bool hasRows = latest >= 0 && trace_.ticks[latest].tick == tick;
    const int begin = hasRows ? trace_.ticks[latest].firstRow : end;

    std::vector<ActorState> present;
    present.reserve(moved_.size() + end - begin);
    for (const int actor : moved_)
        present.push_back({actor});
    for (int index = begin; index < end; ++index) {
        const TraceRow& row = trace_.rows[index];
        const ActorState hasOwnRow{actors_[row.id], &row, true};
        if (isInstance(hasOwnRow.actor)) {
            present.push_back(hasOwnRow);
        } else {
            const auto slot = std::ranges::lower_bound(moved_, hasOwnRow.actor) - moved_.begin();
            present[slot] = hasOwnRow;
        }
    }
    // A moved actor with no row on this tick keeps its latest earlier row.
    const auto instances = present.begin() + std::ssize(moved_);
    for (ActorState& omitted : std::span(present.begin(), instances)) {
        if (omitted.hasOwnRow)
            continue;
        const SharedList<int>& rows = rowsByActor_[omitted.actor];
        const int before = partitionPoint(rows, [&](int row) { return row < end; });
        if (before > 0)
            omitted.row = &trace_.rows[rows[before - 1]];
    }
    std::ranges::sort(instances, present.end(), {}, &ActorState::actor);
    return present;
}

const TraceBinding::SpriteFrame& TraceBinding::findSpriteFrame(const ActorState& state) const {
    const int sprite = toSpriteIndex(state.actor);
    const std::optional<FrameKey> key =
        state.row != nullptr ? makeFrameKey(sprite, *state.row) : std::nullopt;
    return spriteFrames_[key ? spriteFrameIndex_.value(*key) : sprite];
}

Pose TraceBinding::computePose(const ActorState& state) const {
    const Sprite& sprite = findSpriteFrame(state).sprite;
    const Pose& scenePose = sprite.pose;
    const TraceRow* row = state.row;
    if (row == nullptr)
        return scenePose;
    Pose pose{row->position,
              valueOrFallback(row->rotation, scenePose.rotation),
              {valueOrFallback(row->scale.x * sprite.fileScale.applied.x, scenePose.scale.x),
               valueOrFallback(row->scale.y * sprite.fileScale.applied.y, scenePose.scale.y)},
              scenePose.origin};
    // The origin is mirrored too, so that neither the box nor the logged position moves.
    const Box frame = sprite.loaded.picture ? sprite.loaded.picture->box() : Box();
    if (row->flipX != row->artFlipX) {
        pose.scale.x = -pose.scale.x;
        pose.origin.x = frame.width - pose.origin.x;
    }
    if (row->flipY != row->artFlipY) {
        pose.scale.y = -pose.scale.y;
        pose.origin.y = frame.height - pose.origin.y;
    }
    return pose;
}

Vec2 TraceBinding::findPosition(const ActorState& state) const {
    if (state.row != nullptr)
        return state.row->position;
    return state.actor < spriteCount_ ? spriteFrames_[state.actor].sprite.pose.position
                                      : scene_.scene().pieces[state.actor - spriteCount_].position;
}

} // namespace hitscope
