#include <hitscope/io/reader_limits.h>

#include <hitscope/base/phrases.h>
#include <hitscope/base/problem.h>

namespace hitscope {

void PixelBudget::spend(const QString& file, std::int64_t width, std::int64_t height,
                        std::int64_t count) {
    if (width > limits::side || height > limits::side)
        throw InputError(file, {},
                         QString("the image is %1 px, and the limit for a side is %2 px")
                             .arg(sizeText(width, height), grouped(limits::side)));
    if (width <= 0 || height <= 0)
        throw InputError(file, {},
                         "the image is " + sizeText(width, height) + " px, so it has no pixels");
    const std::int64_t wanted = spent_ + width * height * count;
    if (wanted > limits::decodedPixels)
        throw InputError(file, {},
                         QString("its images come to %1 or more, and the limit is %2")
                             .arg(counted(wanted, "pixel"), grouped(limits::decodedPixels)));
    spent_ = wanted;
}

void checkCount(const QString& file, std::int64_t count, std::int64_t limit, const QString& noun) {
    if (count > limit)
        throw InputError(file, {},
                         QString("it has at least %1, and the limit is %2")
                             .arg(counted(count, noun), grouped(limit)));
}

} // namespace hitscope
