#include <hitscope/base/short_names.h>

#include <QHash>

#include <algorithm>
#include <numeric>

namespace hitscope {

QStringList shortenPaths(const QStringList& paths) {
    constexpr int mostParts = 8;
    QStringList names = paths;
    if (std::ranges::none_of(paths, [](const QString& path) { return path.contains('/'); }))
        return names;
    std::vector<qsizetype> ambiguous(paths.size());
    std::iota(ambiguous.begin(), ambiguous.end(), 0);
    for (int parts = 1; parts <= mostParts && !ambiguous.empty(); ++parts) {
        QHash<QString, int> uses;
        for (const qsizetype index : ambiguous)
            ++uses[paths[index].section('/', -parts)];
        std::erase_if(ambiguous, [&](qsizetype index) {
            const QString ending = paths[index].section('/', -parts);
            const bool isUnique = !ending.isEmpty() && uses.value(ending) == 1;
            if (isUnique)
                names[index] = ending;
            return isUnique;
        });
    }
    return names;
}

QStringList dropCommonWords(const QStringList& names) {
    if (names.size() < 2)
        return names;
    const QString& first = names.front();
    qsizetype head = first.size();
    qsizetype tail = first.size();
    for (const QString& name : names) {
        head = std::min<qsizetype>(head, std::ranges::mismatch(first, name).in1 - first.begin());
        tail = std::min<qsizetype>(
            tail, std::mismatch(first.rbegin(), first.rend(), name.rbegin(), name.rend()).first -
                      first.rbegin());
    }
    while (head > 0 && first[head - 1].isLetterOrNumber())
        --head;
    while (tail > 0 && first[first.size() - tail].isLetterOrNumber())
        --tail;
    QStringList shortened;
    for (const QString& name : names)
        shortened << (head + tail < name.size() ? name.sliced(head, name.size() - head - tail)
                                                : name);
    return shortened;
}

} // namespace hitscope
