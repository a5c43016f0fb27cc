#include <hitscope/formats/image/decoders.h>

#include <hitscope/base/phrases.h>

#include <gif_lib.h>

#include <cstring>

// Qt's reader loses transparency that the first frame lacks, and says nothing when a file is cut
// short.

namespace hitscope {
namespace {

/// Steps through the frames of a GIF.
class GifCursor {
public:
    explicit GifCursor(const EncodedImage& source)
        : rest_(source.bytes), gif_(DGifOpen(this, readBytesCallback, nullptr)) {
        if (gif_ == nullptr)
            source.fail("this GIF image is broken or cut short");
    }
    GifCursor(const GifCursor&) = delete;
    GifCursor& operator=(const GifCursor&) = delete;
    ~GifCursor() { DGifCloseFile(gif_, nullptr); }

    Box screen() const { return {0, 0, gif_->SWidth, gif_->SHeight}; }
    Box area() const {
        return {gif_->Image.Left, gif_->Image.Top, gif_->Image.Width, gif_->Image.Height};
    }
    const GraphicsControlBlock& control() const { return control_; }
    bool reachedEnd() const { return reachedEnd_; }

    /// Follow each success with `skip` or `decode`.
    bool nextFrame() {
        control_ = {DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};
        // Many files lack only the byte that marks the end.
        reachedEnd_ = rest_.empty();
        GifRecordType record = UNDEFINED_RECORD_TYPE;
        while (DGifGetRecordType(gif_, &record) == GIF_OK && record == EXTENSION_RECORD_TYPE)
            if (!readExtension())
                return false;
        reachedEnd_ = reachedEnd_ || record == TERMINATE_RECORD_TYPE;
        return record == IMAGE_DESC_RECORD_TYPE && gif_->Error == 0 &&
               DGifGetImageHeader(gif_) == GIF_OK;
    }

    bool skip() {
        GifByteType* block = nullptr;
        do {
            if (DGifGetCodeNext(gif_, &block) != GIF_OK)
                return false;
        } while (block != nullptr);
        return true;
    }

    /// Rows after a decoding error stay transparent.
    bool decode(QImage& patch) {
        std::array<QRgb, 256> colours{};
        colours.fill(qRgb(0, 0, 0));
        const ColorMapObject* map =
            gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
        for (int index = 0; map != nullptr && index < std::min(map->ColorCount, 256); ++index)
            colours[index] =
                qRgb(map->Colors[index].Red, map->Colors[index].Green, map->Colors[index].Blue);
        if (control_.TransparentColor != NO_TRANSPARENT_COLOR)
            colours[control_.TransparentColor] = 0;

        // The first row and the row step of each interlace pass.
        using Passes = std::vector<std::pair<int, int>>;
        std::vector<GifPixelType> indices(patch.width());
        for (const auto& [first, step] :
             gif_->Image.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}})
            for (int y = first; y < patch.height(); y += step) {
                if (DGifGetLine(gif_, indices.data(), patch.width()) != GIF_OK)
                    return false;
                std::ranges::transform(indices, editTexelRow(patch, y),
                                       [&](int index) { return colours[index]; });
            }
        return !patch.isNull() || skip();
    }

private:
    static int readBytesCallback(GifFileType* gif, GifByteType* buffer, int wanted) {
        QByteArrayView& rest = static_cast<GifCursor*>(gif->UserData)->rest_;
        const qsizetype count = std::min<qsizetype>(wanted, rest.size());
        std::memcpy(buffer, rest.data(), count);
        rest = rest.sliced(count);
        return static_cast<int>(count);
    }

    bool readExtension() {
        int code = 0;
        GifByteType* block = nullptr;
        if (DGifGetExtension(gif_, &code, &block) != GIF_OK)
            return false;
        if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr)
            DGifExtensionToGCB(block[0], block + 1, &control_);
        while (block != nullptr)
            if (DGifGetExtensionNext(gif_, &block) != GIF_OK)
                return false;
        return true;
    }

    QByteArrayView rest_;
    GifFileType* gif_;
    GraphicsControlBlock control_{};
    bool reachedEnd_ = false;
};

Disposal convertGifDisposal(int mode) {
    switch (mode) {
    case DISPOSE_BACKGROUND:
        return Disposal::Clear;
    case DISPOSE_PREVIOUS:
        return Disposal::Restore;
    default:
        return Disposal::Keep;
    }
}

} // namespace

static DecodedFrames decodeGif(const EncodedImage& source) {
    GifCursor firstPass(source);
    Box canvas = firstPass.screen();
    std::int64_t frameCount = 0;
    PixelBudget patches;
    while (frameCount <= limits::frames && firstPass.nextFrame()) {
        const Box area = firstPass.area();
        ++frameCount;
        // Browsers enlarge the canvas for a first frame that overruns it, and clip later frames.
        if (frameCount == 1)
            canvas = {0, 0, std::max(canvas.width, area.right()),
                      std::max(canvas.height, area.bottom())};
        if (!area.empty() && (frameCount == 1 || !source.firstFrameOnly))
            patches.spend(source.name, area.width, area.height);
        if (!firstPass.skip())
            break;
    }
    if (frameCount == 0)
        source.fail("this GIF image is broken or cut short");
    const int count = source.checkLimits(canvas.width, canvas.height, frameCount);

    GifCursor gif(source);
    FrameCompositor compositor{blankImage(canvas.width, canvas.height)};
    bool intact = true;
    for (int index = 0; index < count && gif.nextFrame(); ++index) {
        source.reading.progress().report(static_cast<double>(index) / count);
        QImage patch = blankImage(gif.area().width, gif.area().height);
        intact = gif.decode(patch);
        if (!intact)
            break;
        const Disposal disposal = convertGifDisposal(gif.control().DisposalMode);
        compositor.add(patch, gif.area().topLeft(), true, disposal, 10 * gif.control().DelayTime);
        compositor.frames.hasAlpha = compositor.frames.hasAlpha ||
                                     gif.control().TransparentColor != NO_TRANSPARENT_COLOR ||
                                     !isOpaque(*imagePicture(compositor.frames.images.back()));
    }
    const std::int64_t wholeFrames = std::ssize(compositor.frames.images);
    if (wholeFrames == 0)
        source.fail("this GIF image is broken or cut short");
    if (!intact || !firstPass.reachedEnd())
        source.reading.warn(source.name, "the file is cut short or broken after " +
                                             counted(wholeFrames, "whole frame"));
    return std::move(compositor.frames);
}

extern const Format gifFormat{
    .title = "a GIF image",
    .kinds = {FileKind::Art},
    .sniff = [](const FileSample& file) { return file.bytes.startsWith("GIF8"); },
    .otherSuffixes = "gif",
    .decode = decodeGif};

} // namespace hitscope
