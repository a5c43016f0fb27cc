#include <hitscope/studies/offset_map/offset_map_details.h>

namespace hitscope {

void OffsetMapDetails::showStride(int wanted) {
    if (wanted == stride || !scan || scan->find(wanted) == nullptr)
        return;
    stride = wanted;
    if (test() == PairTest::Sampled)
        map = std::make_shared<const OffsetMap>(mapSampledTest(*scan, stride));
}

QString OffsetMapDetails::approximation() const {
    const auto reasonFor = [&](int sprite) {
        return describeApproximationNearby(scene.scene().sprites[sprite], scene.settings());
    };
    const QString reasonA = reasonFor(a->sprite);
    return reasonA.isEmpty() ? reasonFor(b->sprite) : reasonA;
}

} // namespace hitscope
