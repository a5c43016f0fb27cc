#include <hitscope/studies/record/recorded_scene.h>

#include <hitscope/base/phrases.h>
#include <hitscope/formats/hitboxes/hitbox_file.h>
#include <hitscope/formats/image/images.h>
#include <hitscope/formats/level/level_import.h>
#include <hitscope/io/files.h>
#include <hitscope/io/output_record.h>

#include <QDir>

namespace hitscope {
namespace {

using By = PygameTest::By;

QString nameTest(const PygameTest& test) {
    constexpr std::array words{"rects", "circles", "masks", "other"};
    const QString word = words[static_cast<std::size_t>(test.by)];
    return test.ratio == 1 ? word : word + '-' + decimal(test.ratio, 3);
}

QString describeTest(const PygameTest& test) {
    if (test.by == By::Other)
        return "a function of its own";
    const QString word = nameTest({test.by});
    return test.ratio == 1 ? word : word + " at " + decimal(test.ratio, 3) + " of their size";
}

/// As pygame's collide functions work it out, in whole pixels where they do.
Hitboxes makePygameShape(const RecordedFrame& frame, const PygameTest& test) {
    const Vec2 size = frame.rect.value_or(toVec({frame.source.width, frame.source.height}));
    try {
        if (test.by == By::Circle) {
            const double radius = frame.radius.value_or(size.length() / 2) * test.ratio;
            return {{HitShape(HitShapeKind::Circle,
                              {std::floor(size.x / 2), std::floor(size.y / 2), radius})}};
        }
        const Vec2 growth{std::trunc(size.x * test.ratio - size.x),
                          std::trunc(size.y * test.ratio - size.y)};
        return {{HitShape(HitShapeKind::Rect,
                          {0 - std::trunc(growth.x / 2), 0 - std::trunc(growth.y / 2),
                           size.x + growth.x, size.y + growth.y})}};
    } catch (const std::invalid_argument&) {
        // A rect without area hits nothing.
        return {};
    }
}

Vec2 toAnchor(const RecordedFrame& frame) {
    return {frame.pivot.x / frame.source.width, frame.pivot.y / frame.source.height};
}

/// Phaser's multi-atlas, which lets frames lie on many pictures.
QByteArray makeAtlasText(const RecordedKind& kind) {
    JsonDocumentWriter document;
    document.beginArray("textures");
    for (std::size_t index = 0; index < kind.frames.size(); ++index) {
        const RecordedFrame& frame = kind.frames[index];
        const Box& box = frame.source;
        const Json entry{
            {"filename", std::to_string(index)},
            {"frame", {{"x", box.x}, {"y", box.y}, {"w", box.width}, {"h", box.height}}},
            {"anchor", {{"x", toAnchor(frame).x}, {"y", toAnchor(frame).y}}}};
        document.addItem({{"image", frame.page}, {"frames", Json::array({entry})}});
    }
    return document.finish();
}

bool isPartOfLevel(const RecordedKind& kind) {
    const auto isStatic = [](const Hitbox& hitbox) {
        return hitbox.layers && hitbox.layers->bodyType == BodyType::Static;
    };
    return kind.tileLayer || std::ranges::any_of(kind.frames.front().shapes, isStatic);
}

bool hasOwnRect(const RecordedFrame& frame) {
    return frame.rect && *frame.rect != toVec({frame.source.width, frame.source.height});
}

} // namespace

Scene withRecordedArtEmbedded(const Scene& scene) {
    const auto isRecorded = [](const Sprite& sprite) {
        const auto* art = std::get_if<FileArt>(&sprite.art);
        if (art == nullptr)
            return false;
        const QDir folder = QFileInfo(art->file.path).dir();
        return folder.dirName() == "art" && folder.exists("../run.csv") &&
               folder.exists("../run.hitscope");
    };
    return std::ranges::any_of(scene.sprites, isRecorded) ? selfContained(scene) : scene;
}

/// They would be replayed against the new trace. One that the user has edited stays.
void RecordedSceneWriter::removeScenesOfEarlierRecording() {
    const QStringList names{"run-rects*.hitscope", "run-circles*.hitscope", "run-masks*.hitscope",
                            "run-other*.hitscope"};
    for (const QFileInfo& file : QDir(folder_).entryInfoList(names, QDir::Files)) {
        const QString path = file.absoluteFilePath();
        if (written_.contains(path))
            continue;
        if (recordedOutput(path, readFile(path)) == Output::Generated)
            QFile::remove(path);
        else
            notes_.push_back({Severity::Warning,
                              path,
                              {},
                              "it is from an earlier recording, and does not fit this one"});
    }
}

void RecordedSceneWriter::writeIfChanged(const QString& path, const QByteArray& bytes) {
    if (written_.contains(path) && written_.value(path) == bytes)
        return;
    const auto isOwn = [&](const QByteArray& old) { return old == written_.value(path); };
    std::ranges::move(writeFile(path, bytes, {.mayReplaceInput = true, .isDispensable = isOwn}),
                      std::back_inserter(notes_));
    written_.insert(path, bytes);
    changed_ << path;
}

Sprite RecordedSceneWriter::makeTemplate(const RecordedKind& kind, int index,
                                         const std::optional<PygameTest>& shapesBy) {
    if (kind.tileLayer)
        return *kind.tileLayer;
    // The number keeps apart ids that differ only in case, and makes no name that Windows reserves.
    const QString stem = QString("%1/art/%2-%3").arg(folder_, QString::number(index + 1), kind.id);
    const auto isOutdated = [&](const QString& path) {
        return std::exchange(writtenFrames_[path], kind.frames.size()) != kind.frames.size();
    };
    const FilePath atlas{stem + ".json"};
    if (isOutdated(atlas.path))
        writeIfChanged(atlas.path, makeAtlasText(kind));
    const RecordedFrame& first = kind.frames.front();
    Sprite sprite{.art = FileArt{atlas}};
    // To the last bit as the atlas is read, since only an origin on the pivot follows the frames.
    sprite.pose.origin = {toAnchor(first).x * first.source.width,
                          toAnchor(first).y * first.source.height};
    if (!header_.isGodot() && !shapesBy)
        return sprite;

    HitboxSheet sheet{
        .file = {stem + (shapesBy ? '-' + nameTest(*shapesBy) : QString()) + ".hitboxes"},
        .image = atlas};
    sprite.hitboxes = std::make_shared<HitboxSheet>(sheet);
    if (isOutdated(sheet.file.path)) {
        for (const RecordedFrame& frame : kind.frames)
            sheet.frames.push_back({QString::number(sheet.frames.size()),
                                    shapesBy ? makePygameShape(frame, *shapesBy) : frame.shapes});
        writeIfChanged(sheet.file.path, hitboxesText(sheet));
    }
    return sprite;
}

Scene RecordedSceneWriter::makeScene(const RecordedArt& art, const std::vector<int>& kinds,
                                     const std::optional<TestedPairSet>& set) {
    Scene scene{.settings = {.engine = header_.engine}};
    std::set<int> testedKinds;
    if (set) {
        scene.testedGroups.emplace();
        for (const auto& [nameA, nameB] : set->pairs)
            if (const int a = art.findKind(nameA), b = art.findKind(nameB); a >= 0 && b >= 0) {
                scene.testedGroups->emplace_back(art.kinds()[a].id, art.kinds()[b].id);
                testedKinds.insert({a, b});
            }
    }
    if (set && std::ssize(*scene.testedGroups) > limits::untestedGroups)
        scene.testedGroups.reset();
    std::optional<PygameTest> shapesBy;
    if (header_.isGodot()) {
        scene.settings.test = PairTest::Hitboxes;
        scene.untestedGroups.emplace_back(levelGroup(), levelGroup());
    } else if (!header_.isCanvas()) {
        const PygameTest test = set ? set->test : PygameTest();
        const bool hasOwnRects = std::ranges::any_of(testedKinds, [&](int kind) {
            return std::ranges::any_of(art.kinds()[kind].frames, hasOwnRect);
        });
        if (test.by == By::Mask)
            scene.settings.stride = 1;
        else if (test.by == By::Circle || test.ratio != 1 || hasOwnRects)
            shapesBy = test;
        if (test.by != By::Mask)
            scene.settings.test = shapesBy ? PairTest::Hitboxes : PairTest::Boxes;
    }

    double left = 0;
    for (const int index : kinds) {
        const RecordedKind& kind = art.kinds()[index];
        Sprite sprite = makeTemplate(kind, index, shapesBy);
        sprite.id = kind.id;
        sprite.group = header_.isGodot() && isPartOfLevel(kind) ? levelGroup() : kind.id;
        if (sprite.group == levelGroup() && header_.isGodot())
            sprite.physics.fixed = true;
        // The templates stand in a row, so that the scene alone shows no contacts.
        const Box box = kind.tileLayer ? sprite.loaded.picture->box() : kind.frames.front().source;
        sprite.pose.position = sprite.pose.origin + Vec2{left, 0};
        left = std::fmod(left + box.width + 16, limits::coordinate);
        if (!set && !header_.isGodot()) {
            // Nothing says what the game tests. A backdrop and tiles of one kind are seldom tested.
            const double screenArea = header_.screen.x * header_.screen.y;
            sprite.collides = screenArea == 0 || static_cast<double>(box.area()) < screenArea / 2;
            if (std::ssize(scene.untestedGroups) < limits::untestedGroups)
                scene.untestedGroups.emplace_back(kind.id, kind.id);
        }
        scene.sprites.push_back(std::move(sprite));
    }
    return scene;
}

QStringList RecordedSceneWriter::write(RecordedArt& art, const std::vector<int>& kinds,
                                       const std::vector<TestedPairSet>& sets, Problems& notes) {
    const bool isNewFolder = QDir(folder_).isEmpty();
    if (!QDir().mkpath(folder_ + "/art"))
        throw InputError(folder_, {}, "this folder cannot be made");
    // Godot would import a recording that lies in its project. A folder that was in use may hold
    // the game's own files, which must not be hidden.
    if (header_.isGodot() && isNewFolder)
        writeIfChanged(folder_ + "/.gdignore", {});
    for (const auto& [name, image] : art.takeNewPages())
        std::ranges::move(
            writeFile(folder_ + "/art/" + name, encodePng(image), {.mayReplaceInput = true}),
            std::back_inserter(notes_));

    const std::vector<RecordedSceneFile> earlier = std::exchange(scenes_, {});
    for (std::size_t index = 0; index < std::max<std::size_t>(sets.size(), 1); ++index) {
        const auto set = sets.empty() ? std::nullopt : std::optional(sets[index]);
        const Scene scene = makeScene(art, kinds, set);
        const QString path =
            folder_ + (index == 0 ? "/run" : "/run-" + nameTest(sets[index].test)) + ".hitscope";
        writeIfChanged(path, sceneText(scene, path));
        scenes_.push_back({path, set && !header_.isCanvas() ? describeTest(set->test) : QString(),
                           scene.testedGroups.value_or(std::vector<GroupPair>())});
    }
    if (earlier.empty())
        removeScenesOfEarlierRecording();
    // A test that has come to have the most hits has moved into run.hitscope.
    for (const RecordedSceneFile& old : earlier)
        if (std::ranges::count(scenes_, old.path, &RecordedSceneFile::path) == 0 &&
            written_.take(old.path) == peekAtFile(old.path))
            QFile::remove(old.path);
    std::ranges::move(std::exchange(notes_, {}), std::back_inserter(notes));
    return std::exchange(changed_, {});
}

} // namespace hitscope
