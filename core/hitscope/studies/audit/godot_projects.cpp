#include <hitscope/studies/audit/godot_projects.h>

#include <hitscope/studies/audit/levels/project_faults.h>

namespace hitscope {
namespace {

QString toSurveyedPath(const QString& path) {
    return QDir::cleanPath(QFileInfo(path).absoluteFilePath());
}

} // namespace

bool AuditedProjects::update(std::vector<FileToAudit>& files, const Progress& progress) {
    QHash<QString, QString> projectOfFolder;
    std::map<QString, std::vector<FileToAudit*>> members;
    for (FileToAudit& file : files) {
        const QString folder = QFileInfo(file.path).path();
        if (!projectOfFolder.contains(folder))
            projectOfFolder.insert(folder, godot::findProjectFolder(folder));
        if (const QString& project = projectOfFolder[folder];
            !project.isEmpty() || file.isGodotScene())
            members[project].push_back(&file);
    }
    const auto isGone = [&](const auto& entry) { return !members.contains(entry.first); };
    bool hasChanged = std::erase_if(projects_, isGone) > 0;
    for (const auto& [folder, own] : members) {
        QStringList surveyed = folder.isEmpty() ? QStringList() : godot::listSurveyedFiles(folder);
        // A scene that Godot ignores may be named all the same.
        for (const FileToAudit* file : own)
            if (file->isGodotScene())
                surveyed << toSurveyedPath(file->path);
        surveyed.removeDuplicates();
        Entry& entry = projects_[folder];
        if (entry.files != surveyed || !areCurrent(entry.inputs)) {
            const QDateTime started = QDateTime::currentDateTime();
            QSet<QString> inputs;
            entry.survey = godot::surveyProject(folder, surveyed, inputs, progress);
            entry.files = surveyed;
            entry.inputs = stampInputs(inputs.values(), started);
            hasChanged = true;
        }
        for (FileToAudit* file : own) {
            if (!file->isGodotScene())
                file->isInGodotGame = !entry.survey.scenes.empty();
            else if (const auto scene = entry.survey.scenes.find(toSurveyedPath(file->path));
                     scene != entry.survey.scenes.end())
                file->outline = scene->second.outline;
        }
    }
    return hasChanged;
}

std::vector<ArtFinding> AuditedProjects::listFindings(const std::vector<FileToAudit>& files) const {
    QHash<QString, QString> spellings;
    for (const FileToAudit& file : files)
        if (file.isGodotScene())
            spellings.insert(toSurveyedPath(file.path), file.path);
    std::vector<ArtFinding> findings;
    for (const auto& [folder, entry] : projects_)
        for (auto& [scene, fault] : findProjectFaults(entry.survey))
            if (spellings.contains(scene))
                findings.push_back(makeLevelFinding(spellings[scene], {}, std::move(fault)));
    return findings;
}

} // namespace hitscope
