#include <hitscope/formats/image/decoders.h>

#include <webp/demux.h>

#include <cstring>

// Qt's reader leaves stale pixels in the later frames of an animation.

namespace hitscope {

static DecodedFrames decodeWebP(const EncodedImage& source) {
    const QString broken = "this WebP image is broken or cut short";
    const WebPData data{reinterpret_cast<const std::uint8_t*>(source.bytes.constData()),
                        static_cast<std::size_t>(source.bytes.size())};
    const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> file(WebPDemux(&data),
                                                                        WebPDemuxDelete);
    if (!file)
        source.fail(broken);
    const auto width = static_cast<int>(WebPDemuxGetI(file.get(), WEBP_FF_CANVAS_WIDTH));
    const auto height = static_cast<int>(WebPDemuxGetI(file.get(), WEBP_FF_CANVAS_HEIGHT));
    const std::uint32_t flags = WebPDemuxGetI(file.get(), WEBP_FF_FORMAT_FLAGS);
    const int count =
        source.checkLimits(width, height, WebPDemuxGetI(file.get(), WEBP_FF_FRAME_COUNT));

    DecodedFrames decoded;
    const auto addFrame = [&](const auto& fill) {
        QImage image = blankImage(width, height);
        image.reinterpretAsFormat(QImage::Format_RGBA8888);
        fill(image.bits(), static_cast<std::size_t>(image.sizeInBytes()));
        image.convertTo(QImage::Format_ARGB32);
        decoded.images.push_back(image);
    };
    if ((flags & ANIMATION_FLAG) == 0) {
        WebPBitstreamFeatures features{};
        addFrame([&](uchar* bits, std::size_t size) {
            if (WebPGetFeatures(data.bytes, data.size, &features) != VP8_STATUS_OK ||
                WebPDecodeRGBAInto(data.bytes, data.size, bits, size, 4 * width) == nullptr)
                source.fail(broken);
        });
        decoded.hasAlpha = features.has_alpha != 0;
        return decoded;
    }

    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
        WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
    for (int index = 0, startTime = 0; index < count; ++index) {
        source.reading.progress().report(static_cast<double>(index) / count);
        std::uint8_t* canvas = nullptr;
        int endTime = 0;
        if (!decoder || WebPAnimDecoderGetNext(decoder.get(), &canvas, &endTime) == 0)
            source.fail(broken);
        addFrame([&](uchar* bits, std::size_t size) { std::memcpy(bits, canvas, size); });
        if (endTime > startTime) {
            decoded.milliseconds.push_back(endTime - startTime);
            startTime = endTime;
        } else {
            decoded.milliseconds.push_back(0);
        }
    }
    decoded.hasAlpha = (flags & ALPHA_FLAG) != 0 || !isOpaque(*imagePicture(decoded.images.back()));
    return decoded;
}

extern const Format webpFormat{.title = "a WebP image",
                               .kinds = {FileKind::Art},
                               .sniff =
                                   [](const FileSample& file) {
                                       return file.bytes.startsWith("RIFF") &&
                                              file.bytes.mid(8, 4) == "WEBP";
                                   },
                               .otherSuffixes = "webp",
                               .decode = decodeWebP};

} // namespace hitscope
