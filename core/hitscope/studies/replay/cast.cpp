#include <hitscope/studies/replay/cast.h>

#include <hitscope/base/limits.h>
#include <hitscope/base/phrases.h>
#include <hitscope/raster/shape_placing.h>

namespace hitscope {
namespace {

double orElse(double value, double standard) {
    return std::isnan(value) ? standard : value;
}

/// macOS and some keyboards write an accented letter as two code points.
QString composedId(const QString& id) {
    return id.normalized(QString::NormalizationForm_C);
}

/// True for nearly every row, and far quicker than `limitBroken`.
bool surelyWithinLimits(const Pose& pose, const Cast::Costume& costume) {
    const Box frame = costume.stencil ? costume.stencil->frame() : Box();
    const double reach =
        frame.width + frame.height + std::abs(pose.origin.x) + std::abs(pose.origin.y);
    const bool unchanged = pose.scale == costume.sprite.pose.scale &&
                           pose.rotation == costume.sprite.pose.rotation &&
                           reach * pose.scale.length() <= limits::coordinate;
    return unchanged ||
           reach * std::max(std::abs(pose.scale.x), std::abs(pose.scale.y)) <= limits::side;
}

} // namespace

Cast::Cast(PreparedScene scene)
    : scene_(std::move(scene)), sprites_(scene_.scene().sprites.size()),
      roles_(sprites_ + scene_.scene().pieces.size(), Role::Still), rowsOf_(roles_.size()),
      stencils_(scene_.cache()) {
    for (const Sprite& sprite : scene_.scene().sprites)
        costumes_.push_back({sprite, stencils_.of(sprite, scene_.settings()),
                             testedShapes(sprite, scene_.settings())});
    for (int actor = 0; actor < std::ssize(roles_); ++actor) {
        const QString& id = idOf(actor);
        if (id.toLatin1() == id.toUtf8())
            continue;
        const QString composed = composedId(id);
        otherSpellings_.insert(composed.toUtf8(), id);
        if (QLatin1String(composed.toLatin1()) == composed)
            otherSpellings_.insert(composed.toLatin1(), id);
    }
}

void Cast::extend(Trace trace, const FrameLoader& loadFrame, const Progress& progress) {
    const int first = trace_.rows.size();
    trace_ = std::move(trace);
    for (int index = first, end = trace_.rows.size(); index < end; ++index) {
        if (index % 16'384 == 0)
            progress.report(double(index - first) / (end - first));
        try {
            takeRow(index, loadFrame);
        } catch (const InputError& error) {
            throw InputError(trace_.file, QString("line %1").arg(trace_.rows[index].line),
                             error.problem().text());
        }
    }
    if (respellsIds_)
        refuseRespelledRepeats(first);
    moved_.clear();
    for (int actor = 0; actor < std::ssize(roles_); ++actor)
        if (roles_[actor] == Role::Moved)
            moved_.push_back(actor);
}

void Cast::refuseRespelledRepeats(int firstNewRow) const {
    const int later = partitionPoint(
        trace_.ticks, [&](const TraceTick& tick) { return tick.firstRow <= firstNewRow; });
    for (int tick = later - 1; tick < trace_.ticks.size(); ++tick) {
        QHash<int, int> lines;
        for (int index = trace_.ticks[tick].firstRow; index < trace_.endRow(tick); ++index) {
            const TraceRow& row = trace_.rows[index];
            if (const int earlier = std::exchange(lines[actors_[row.id]], row.line); earlier != 0)
                throw InputError(
                    trace_.file, QString("line %1").arg(row.line),
                    QString("%1 is already on this tick, in line %2, with its letters encoded "
                            "otherwise")
                        .arg(inQuotes(idOf(actors_[row.id])), QString::number(earlier)));
        }
    }
}

void Cast::takeRow(int index, const FrameLoader& loadFrame) {
    const TraceRow& row = trace_.rows[index];
    if (row.id == actors_.size()) {
        actors_.push_back(enlistOrRefuse(trace_.ids[row.id], "id"));
        respellsIds_ = respellsIds_ || idOf(actors_[row.id]).toUtf8() != trace_.ids[row.id];
    }
    if (row.claim == claims_.size())
        claims_.push_back(readClaim(trace_.claims[row.claim]));
    const int actor = actors_[row.id];
    const int sprite = spriteOf(actor);
    if (!isInstance(actor)) {
        roles_[actor] = Role::Moved;
        rowsOf_[actor].push_back(index);
    } else if (roles_[sprite] == Role::Still) {
        roles_[sprite] = Role::Template;
    }
    if (sprite < 0)
        return;
    const bool isNewFrame = row.frame >= 0 && !costumeIndex_.contains({sprite, row.frame});
    if (isNewFrame) {
        const Sprite dressed = loadFrame(costumes_[sprite].sprite, trace_.frames[row.frame]);
        costumeIndex_.insert({sprite, row.frame}, costumes_.size());
        costumes_.push_back({dressed, stencils_.of(dressed, scene_.settings()),
                             testedShapes(dressed, scene_.settings())});
    }
    const Costume& costume = costumeOf({actor, &row});
    const Pose pose = poseOf({actor, &row});
    if (approximation_.isEmpty())
        noteApproximation(actor, costume.sprite, pose);
    if (isNewFrame || !surelyWithinLimits(pose, costume)) {
        Sprite posed = costume.sprite;
        posed.pose = pose;
        if (const QString cause = limitBroken(posed); !cause.isEmpty())
            throw InputError({}, {}, inQuotes(idOf(actor)) + " cannot be placed: " + cause);
    }
}

void Cast::noteApproximation(int actor, const Sprite& sprite, const Pose& pose) {
    const Engine engine = scene_.settings().engine;
    Pose kind = pose;
    kind.position = {toVec(pixelAt(pose.position)) == pose.position ? 0.0 : 1.0, 0};
    const auto known = exactPoses_.constFind(spriteOf(actor));
    if (isAlwaysExact(engine) || (known != exactPoses_.cend() && *known == kind))
        return;
    exactPoses_[spriteOf(actor)] = kind;
    Sprite posed = sprite;
    posed.id = idOf(actor);
    posed.pose = pose;
    approximation_ = approximationNearby(posed, engine);
}

std::optional<ObjectRef> Cast::find(const QByteArray& id) const {
    const auto object = scene_.find(id);
    if (object || otherSpellings_.isEmpty())
        return object;
    const QString own =
        otherSpellings_.value(otherSpellings_.contains(id) ? id : composedId(id).toUtf8());
    return own.isEmpty() ? std::nullopt : scene_.find(own);
}

std::optional<int> Cast::enlist(const QByteArray& id) {
    if (const auto object = find(id))
        return actorOf(*object);
    if (const int known = instanceActors_.value(id, -1); known >= 0)
        return known;
    const qsizetype mark = id.lastIndexOf('#');
    const auto base = mark > 0 && mark + 1 < id.size() ? find(id.left(mark)) : std::nullopt;
    if (!base || !base->isSprite)
        return std::nullopt;
    const QByteArray own = id.mid(mark);
    const QString name =
        scene_.idOf(*base) + composedId(own.isValidUtf8() ? QString(own) : QLatin1String(own));
    // Every spelling of an instance leads to the one that it is shown by.
    const QByteArray shown = name.toUtf8();
    if (const int known = instanceActors_.value(shown, -1); known >= 0)
        return known;
    instances_.push_back({name, base->index});
    return instanceActors_[shown] = static_cast<int>(roles_.size()) + instances_.size() - 1;
}

int Cast::enlistOrRefuse(const QByteArray& id, const char* column) {
    if (const auto actor = enlist(id))
        return *actor;
    const QString subject = QString("the %1 %2").arg(column, inQuotes(id));
    if (id.endsWith('#'))
        throw InputError({}, {}, subject + " lacks the instance's name after the #");
    const QByteArray base = id.left(id.contains('#') ? id.lastIndexOf('#') : id.size());
    if (find(base))
        throw InputError(
            {}, {}, subject + " would be an instance of a piece, and only sprites have instances");
    QStringList known;
    for (int actor = 0; actor < std::ssize(roles_); ++actor)
        known << idOf(actor);
    throw InputError({}, {},
                     subject + " names no sprite or piece of the scene" + didYouMean(base, known));
}

std::vector<int> Cast::readClaim(const QByteArray& text) {
    std::vector<int> actors;
    const auto enlistAll = [&](const QByteArrayList& ids) {
        for (const QByteArray& id : ids)
            if (!id.isEmpty())
                actors.push_back(enlistOrRefuse(id, "hit"));
    };
    if (text.endsWith('\n')) {
        enlistAll(text.split('\n'));
        return actors;
    }
    // An id of the scene may itself hold spaces or commas, so the longest reading that names one
    // wins.
    const auto namesOne = [&](const QByteArray& part) {
        const qsizetype mark = part.lastIndexOf('#');
        const auto isBreak = [](char letter) {
            return QByteArrayView(" \t\r\n|;,").contains(letter);
        };
        return find(part) || (mark > 0 && find(part.left(mark)) &&
                              std::none_of(part.begin() + mark, part.end(), isBreak));
    };
    if (namesOne(text))
        return {enlistOrRefuse(text, "hit")};
    // Brackets and quotes come from printing a list as it is.
    QByteArray list = text;
    for (char& letter : list)
        if (QByteArrayView(";,[]'\"").contains(letter))
            letter = '|';
    for (const QByteArray& item : list.split('|'))
        enlistAll(namesOne(item.trimmed()) ? QByteArrayList{item.trimmed()}
                                           : item.simplified().split(' '));
    return actors;
}

const QString& Cast::idOf(int actor) const {
    if (isInstance(actor))
        return instances_[actor - static_cast<int>(roles_.size())].id;
    return scene_.idOf({actor < sprites_, actor < sprites_ ? actor : actor - sprites_});
}

int Cast::spriteOf(int actor) const {
    if (isInstance(actor))
        return instances_[actor - static_cast<int>(roles_.size())].sprite;
    return actor < sprites_ ? actor : -1;
}

std::vector<Cast::Presence> Cast::presentAt(Tick tick) const {
    const int latest =
        partitionPoint(trace_.ticks, [&](const TraceTick& t) { return t.tick <= tick; }) - 1;
    const int end = latest < 0 ? 0 : trace_.endRow(latest);
    const int begin =
        latest >= 0 && trace_.ticks[latest].tick == tick ? trace_.ticks[latest].firstRow : end;

    std::vector<Presence> present;
    present.reserve(moved_.size() + end - begin);
    for (const int actor : moved_)
        present.push_back({actor});
    for (int index = begin; index < end; ++index) {
        const TraceRow& row = trace_.rows[index];
        const Presence named{actors_[row.id], &row, true};
        if (isInstance(named.actor))
            present.push_back(named);
        else
            present[std::ranges::lower_bound(moved_, named.actor) - moved_.begin()] = named;
    }
    const auto instances = present.begin() + std::ssize(moved_);
    for (Presence& omitted : std::span(present.begin(), instances)) {
        if (omitted.named)
            continue;
        const SharedList<int>& rows = rowsOf_[omitted.actor];
        if (const int before = partitionPoint(rows, [&](int row) { return row < end; }); before > 0)
            omitted.row = &trace_.rows[rows[before - 1]];
    }
    std::ranges::sort(instances, present.end(), {}, &Presence::actor);
    return present;
}

const Cast::Costume& Cast::costumeOf(const Presence& presence) const {
    const int sprite = spriteOf(presence.actor);
    const int frame = presence.row != nullptr ? presence.row->frame : -1;
    return costumes_[frame < 0 ? sprite : costumeIndex_.value({sprite, frame})];
}

Pose Cast::poseOf(const Presence& presence) const {
    const Sprite& sprite = costumeOf(presence).sprite;
    const Pose& own = sprite.pose;
    const TraceRow* row = presence.row;
    if (row == nullptr)
        return own;
    Pose pose{row->position,
              orElse(row->rotation, own.rotation),
              {orElse(row->scale.x, own.scale.x), orElse(row->scale.y, own.scale.y)},
              own.origin};
    // The origin is mirrored too, so that neither the box nor the logged position moves.
    const Box frame = sprite.loaded.picture ? sprite.loaded.picture->box() : Box();
    if (row->flipX) {
        pose.scale.x = -pose.scale.x;
        pose.origin.x = frame.width - pose.origin.x;
    }
    if (row->flipY) {
        pose.scale.y = -pose.scale.y;
        pose.origin.y = frame.height - pose.origin.y;
    }
    return pose;
}

Vec2 Cast::positionOf(const Presence& presence) const {
    if (presence.row != nullptr)
        return presence.row->position;
    return presence.actor < sprites_ ? costumes_[presence.actor].sprite.pose.position
                                     : scene_.scene().pieces[presence.actor - sprites_].position;
}

} // namespace hitscope
