// What a program can do with the installed headers alone. The first part is written against
// version 1.0.0 as it was released: never change it.
#include <hitscope/collision/pair.h>
#include <hitscope/formats/scene_file.h>
#include <hitscope/report/findings.h>
#include <hitscope/report/report.h>
#include <hitscope/sight/line.h>

#include <iostream>

using namespace hitscope;

namespace {

void asReleased(const QString& path, const QString& copy) {
    const auto [scene, problems] = loadScene(path);
    saveScene(selfContained(scene), copy);
    saveScene(loadScene(copy).scene, copy);
    const PreparedScene prepared(loadScene(copy).scene);
    const Findings findings = findAll(prepared, {.threads = 1});
    const auto& [a, b, result] = findings.pairs.at(0);
    const auto& [holds, first, area] = findings.judgements.at(0);
    const LineFinding& line = findings.lines.at(0);
    const ReportOptions options{false, true, false, {}};
    std::cout
        << findings.pairs.size() << ' '
        << (testPair(prepared.rasters()[a], prepared.rasters()[b], 5) == result) << ' ' << holds
        << ' ' << (testLine(prepared, line.line) == line.result) << ' '
        << writeReport({{"scene", findings, {}}}, *reportFormatOf("a.csv"), options).count("\r\n")
        << '\n';
}

template <typename Action>
void printRefusal(const Action& action) {
    try {
        action();
    } catch (const InputError& error) {
        std::cout << error.what() << '\n';
    }
}

void builtInCode() {
    Scene scene{.sprites = {{"a", RowsArt{{"##"}}}, {"b", Shape{ShapeKind::Rectangle, 3, 3}}}};
    printRefusal([&] { findAll(PreparedScene(scene)); });
    scene = loadArt(scene).scene;
    const Findings findings =
        findAll(PreparedScene(parseScene(sceneText(scene, {}), "memory").scene));
    std::cout << findAll(PreparedScene(scene)).pairs.at(0).result.area << ' '
              << findings.pairs.size() << '\n';
    printRefusal([&] { testPair(findings.scene.rasters()[0], findings.scene.rasters()[1], 0); });
    printRefusal([&] { testLine(findings.scene, {}, 0, Corners::Open); });
    printRefusal([&] { writeReport({{"scene", findings}}, ReportFormat::Html); });
    scene.settings.stride = 0;
    printRefusal([&] { findAll(findings.scene.updated(scene)); });
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 3)
        return 2;
    asReleased(argv[1], argv[2]);
    builtInCode();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
