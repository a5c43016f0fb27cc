#include <hitscope/report/report.h>

#include <hitscope/formats/image/images.h>
#include <hitscope/paint/pictures.h>
#include <hitscope/report/writers.h>

#include <QFileInfo>

namespace hitscope {

QStringList reportFormatWords() {
    return {"text", "json", "csv", "html", "junit", "png"};
}

std::optional<ReportFormat> reportFormatOf(const QString& path) {
    const QStringList extensions{"txt", "json", "csv", "html", "xml", "png"};
    const qsizetype index = extensions.indexOf(QFileInfo(path).suffix().toLower());
    return index < 0 ? std::nullopt : std::optional(static_cast<ReportFormat>(index));
}

QByteArray writeReport(const std::vector<SceneReport>& scenes, ReportFormat format, const ReportOptions& options) {
    switch (format) {
    case ReportFormat::Text:
        return textReport(scenes, options);
    case ReportFormat::Json:
        return jsonReport(scenes, options);
    case ReportFormat::Csv:
        return csvReport(scenes);
    case ReportFormat::Html:
        return htmlReport(scenes, options);
    case ReportFormat::Junit:
        return junitReport(scenes, options);
    case ReportFormat::Png:
        break;
    }
    if (scenes.size() != 1)
        throw InputError({}, {}, "a PNG report shows one scene; use html for several");
    return encodePng(annotatedScene(scenes.front().findings, scenes.front().name));
}

} // namespace hitscope
