#pragma once

#include <hitscope/report/findings.h>

namespace hitscope {

/// The version in JSON reports. New keys do not change it.
constexpr int reportFormat = 1;

/// What a study found, for the reports that have room for it.
struct StudySection {
    QString title{};
    QStringList sentences{};
    std::vector<QImage> pictures{};
};

struct LeakReport;

/// One scene's part of a report.
struct SceneReport {
    /// The scene file's name, without its folder when the report has one scene.
    QString name{};
    Findings findings{};
    std::vector<StudySection> studies{};
    /// Null when its walls were not searched.
    std::shared_ptr<const LeakReport> leaks{};
    /// Why a check that was asked for could not be made. Each is an error in the report.
    Problems untested{};
};

enum class ReportFormat { Text, Json, Csv, Html, Junit, Png };

/// "text", "json", … in the order of the enumerators.
QStringList reportFormatWords();
/// The format that a file name's extension stands for.
std::optional<ReportFormat> reportFormatOf(const QString& path);

/// Whether the text is a report of Hitscope's in JSON, CSV, HTML or JUnit XML. Another report may
/// simply replace it.
bool isReport(const QByteArray& text);

struct ReportOptions {
    /// Terminal colours in the text format.
    bool colour = false;
    /// Whether JUnit counts a sampled miss as a failure.
    bool failOnMissed = false;
    /// Whether JSON lists the scenes under "scenes" even when there is only one.
    bool asList = false;
    /// Scenes that could not be read. Every format but the JSON or PNG of a single scene names
    /// them.
    Problems unreadable{};
    /// Whether JUnit counts a phantom hit as a failure.
    bool failOnPhantom = false;
    /// The other faults that it counts so, such as "gaps" and "leaks".
    QStringList failOnOthers{};
};

/// The same input gives the same bytes. Throws InputError for HTML or PNG without a
/// QGuiApplication, since they draw text, and for a PNG of several scenes.
QByteArray writeReport(const std::vector<SceneReport>& scenes, ReportFormat format,
                       const ReportOptions& options = {});

} // namespace hitscope
