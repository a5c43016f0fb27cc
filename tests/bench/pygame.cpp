#include "pygame.h"

#include "peer_library.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

namespace hitscope::bench {
namespace {

constexpr const char* buildTimer = R"(
import os, sys, time, timeit
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
sys.path.insert(0, os.path.dirname(sys.argv[1]))
import pygame
while line := sys.stdin.buffer.readline():
    width, height = map(int, line.split())
    surface = pygame.image.fromstring(sys.stdin.buffer.read(width * height * 4), (width, height), "RGBA")
    calls = 1 + 200000 // (width * height)
    rounds = timeit.repeat(lambda: pygame.mask.from_surface(surface), timer=time.thread_time, number=calls, repeat=5)
    print(min(rounds) / calls)
)";

} // namespace

std::optional<Pygame> Pygame::load(Run& run) {
    Pygame peer;
    peer.folder = qEnvironmentVariable("HITSCOPE_PYGAME", "/usr/lib/python3/dist-packages/pygame");
    const QDir folder(peer.folder);
    // pygame's words are C longs.
    if (sizeof(long) == sizeof(std::uint64_t))
        for (const QString& file : folder.entryList({"mask.cpython-3*.so"})) {
            const QString version =
                "3." + QRegularExpression("cpython-3(\\d+)").match(file).captured(1);
            peer.python = "/usr/bin/python" + version;
            QLibrary interpreter("python" + version, "1.0"), module(folder.absoluteFilePath(file));
            interpreter.setLoadHints(QLibrary::ExportExternalSymbolsHint);
            if (interpreter.load() && resolve(module, "bitmask_create", peer.create) &&
                resolve(module, "bitmask_free", peer.destroy) &&
                resolve(module, "bitmask_clear", peer.clear) &&
                resolve(module, "bitmask_overlap", peer.overlap) &&
                resolve(module, "bitmask_overlap_pos", peer.overlapPosition) &&
                resolve(module, "bitmask_overlap_area", peer.overlapArea) &&
                resolve(module, "bitmask_convolve", peer.convolve))
                return peer;
        }
    run.addMissing("pygame (Debian: python3-pygame and libpython3-dev)");
    return std::nullopt;
}

Pygame::Owned Pygame::makeCopy(const Bitmap& bits) const {
    Owned mask(create(bits.width(), bits.height()), destroy);
    auto* words = reinterpret_cast<std::uint64_t*>(mask.get() + 1);
    for (int x = 0; x < bits.width(); x += 64)
        for (int y = 0; y < bits.height(); ++y)
            *words++ = bits.word({x, y});
    return mask;
}

Bitmap Pygame::makeBitmap(const Bitmask& mask) {
    Bitmap bits(mask.width, mask.height);
    const auto* words = reinterpret_cast<const std::uint64_t*>(&mask + 1);
    for (int x = 0; x < mask.width; x += 64)
        for (int y = 0; y < mask.height; ++y)
            bits.row(y)[x / 64] = *words++;
    return bits;
}

std::size_t Pygame::countBytes(int width, int height) {
    return sizeof(Bitmask) + sizeof(std::uint64_t) * ((width + 63) / 64) * height;
}

std::optional<std::vector<double>> Pygame::buildSeconds(const std::vector<QImage>& images) const {
    QProcess process;
    process.start(python, {"-c", buildTimer, QDir(folder).absolutePath()});
    if (!process.waitForStarted())
        return std::nullopt;
    for (const QImage& image : images) {
        const QImage rgba = image.convertToFormat(QImage::Format_RGBA8888);
        process.write(QString("%1 %2\n").arg(rgba.width()).arg(rgba.height()).toLatin1());
        process.write(reinterpret_cast<const char*>(rgba.constBits()), rgba.sizeInBytes());
    }
    process.closeWriteChannel();
    if (!process.waitForFinished() || process.exitCode() != 0)
        return std::nullopt;
    std::vector<double> seconds;
    for (const QByteArray& line : process.readAllStandardOutput().trimmed().split('\n'))
        seconds.push_back(line.toDouble());
    return seconds.size() == images.size() ? std::optional(seconds) : std::nullopt;
}

} // namespace hitscope::bench
