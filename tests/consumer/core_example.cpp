#include <hitscope/formats/scene_file.h>
#include <hitscope/report/findings.h>
#include <hitscope/report/report.h>
#include <iostream>

int main(int argc, char** argv) try {
    using namespace hitscope;
    const QString path = QString::fromLocal8Bit(argc > 1 ? argv[1] : "level.hitscope");
    const LoadedScene loaded = loadScene(path);
    for (const Problem& problem : loaded.problems)
        std::cerr << problem.text().toStdString() << '\n';
    const Findings findings = findAll(PreparedScene(loaded.scene));
    std::cout << writeReport({{path, findings}}, ReportFormat::Json).toStdString();
} catch (const hitscope::InputError& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
