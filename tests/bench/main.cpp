#include "driver/window_driver.h"
#include "section.h"
#include "shell/application.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <cstdio>

namespace hitscope::bench {
namespace {

QJsonArray toJson(const std::vector<std::string>& texts) {
    QJsonArray array;
    for (const std::string& text : texts)
        array.append(QString::fromStdString(text));
    return array;
}

void printJson(const Run& run) {
    QJsonObject ratios, figures;
    for (const Figure& ratio : run.ratios)
        ratios[QString::fromStdString(ratio.name)] = ratio.value;
    for (const Figure& figure : run.figures)
        figures[QString::fromStdString(figure.name)] =
            QJsonObject{{"value", figure.value}, {"unit", QString::fromStdString(figure.unit)}};
    const QJsonObject all{{"ratios", ratios},
                          {"figures", figures},
                          {"missing", toJson(run.missing)},
                          {"failures", toJson(run.failures)}};
    std::fputs(QJsonDocument(all).toJson().constData(), stdout);
}

void printTable(const char* title, const std::vector<Figure>& figures) {
    if (figures.empty())
        return;
    std::printf("%s\n", title);
    for (const Figure& figure : figures)
        std::printf("  %-44s %12.2f %s\n", figure.name.c_str(), figure.value, figure.unit.c_str());
}

void printText(const Run& run) {
    printTable("Figures", run.figures);
    printTable("Ratios (the peer's time over ours; for a fit, our error over the peer's)",
               run.ratios);
    for (const std::string& what : run.missing)
        std::printf("Missing: %s\n", what.c_str());
    for (const std::string& what : run.failures)
        std::printf("Failed: %s\n", what.c_str());
}

int refuse(const QString& why) {
    std::fprintf(stderr, "hitscope-bench: %s\n", qPrintable(why));
    return 2;
}

int runProgram(const QStringList& arguments) {
    QCommandLineParser parser;
    parser.setApplicationDescription("Times Hitscope beside its peers, on the same inputs.");
    parser.addHelpOption();
    parser.addOptions({{"quick", "Take fewer rounds."},
                       {"format", "Print text or json.", "format", "text"},
                       {"filter", "Run only the sections whose names match.", "regex"},
                       {"list", "Print the names of the sections."}});
    if (!parser.parse(arguments))
        return refuse(parser.errorText());
    if (parser.isSet("help") || parser.isSet("help-all"))
        parser.showHelp();
    if (!parser.positionalArguments().isEmpty())
        return refuse("unexpected argument " + parser.positionalArguments().first());
    const QString format = parser.value("format");
    if (format != "text" && format != "json")
        return refuse("--format takes text or json, not " + format);
    const QRegularExpression filter(parser.value("filter"));
    if (!filter.isValid())
        return refuse("--filter: " + filter.errorString());

    std::vector<Section> chosen = sections();
    std::erase_if(chosen, [&](const Section& s) {
        return !filter.match(QString::fromStdString(s.name)).hasMatch();
    });
    if (chosen.empty())
        return refuse("no section matches " + filter.pattern() + "; --list names them");
    if (parser.isSet("list")) {
        for (const Section& section : chosen)
            std::puts(section.name.c_str());
        return 0;
    }

    Run run;
    run.quick = parser.isSet("quick");
    for (const Section& section : chosen) {
        std::fprintf(stderr, "Measuring %s\n", section.name.c_str());
        section.measure(run);
    }
    (format == "json" ? printJson : printText)(run);
    return run.failures.empty() ? 0 : 1;
}

} // namespace
} // namespace hitscope::bench

int main(int argc, char** argv) {
    const hitscope::test::PrivateHome home;
    const QApplication application(argc, argv);
    hitscope::gui::setUpApplication();
    return hitscope::bench::runProgram(QApplication::arguments());
}
