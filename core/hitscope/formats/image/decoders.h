#pragma once

#include <hitscope/formats/aseprite/slices.h>
#include <hitscope/formats/format.h>
#include <hitscope/formats/reading.h>

namespace hitscope {

struct EncodedImage {
    QByteArray bytes;
    /// For messages.
    QString name;
    ReadContext& reading;
    bool firstFrameOnly = false;
    /// At which an SVG is drawn.
    double vectorScale = 1;

    /// Throws InputError, or std::bad_alloc if errno says that memory ran out: the decoders report
    /// that in the same way as a broken file.
    [[noreturn]] void fail(const QString& cause) const;
    /// Checks the size and the frame count against the limits, and returns how many frames to
    /// decode.
    int checkLimits(std::int64_t width, std::int64_t height, std::int64_t frames = 1) const;
};

/// At least one image, all of one size and in Format_ARGB32.
struct DecodedFrames {
    std::vector<QImage> images{};
    /// Empty, or as long as `images`.
    std::vector<int> milliseconds{};
    std::vector<Animation> animations{};
    bool hasAlpha = true;
    std::vector<Slice> slices{};
    QStringList layers{};
};

/// Any image or animation, told apart by content. Like the decoders below, it throws InputError.
DecodedFrames decodeFrames(const EncodedImage& source);

DecodedFrames decodeWithQt(const EncodedImage& source);
/// For what Qt gets wrong. The caller must have called `checkLimits`.
DecodedFrames decodeWithStb(const EncodedImage& source);

/// What becomes of a frame's area before the next frame of a GIF or APNG is drawn.
enum class Disposal { Keep, Clear, Restore };

/// Builds whole frames from the patches that GIF and APNG store.
struct FrameCompositor {
    QImage canvas;
    DecodedFrames frames{.hasAlpha = false};

    void add(const QImage& patch, Point at, bool blends, Disposal disposal, int milliseconds);
};

/// The frames `first` to `last` in the order that Aseprite plays them.
Animation makeTagAnimation(const QString& name, int first, int last, bool reversed, bool bounces);

} // namespace hitscope
