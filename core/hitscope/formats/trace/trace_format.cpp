#include <hitscope/formats/format.h>

#include <QRegularExpression>

namespace hitscope {
namespace {

bool looksLikeTrace(const FileSample& file) {
    constexpr int titleLines = 30;
    for (const QString& line :
         file.head.toLower().split(QRegularExpression("[\r\n]+")).mid(0, titleLines)) {
        const QStringList words = line.split(QRegularExpression("[^a-z]+"));
        if (words.contains("x") && words.contains("y") &&
            (words.contains("tick") || words.contains("id")))
            return true;
    }
    return file.has("tick") || (file.has("x") && file.has("y"));
}

} // namespace

extern const Format traceFormat{.title = "a trace",
                                .kinds = {FileKind::Trace},
                                .sniff = looksLikeTrace,
                                .suffixes = "csv tsv jsonl ndjson",
                                .otherSuffixes = "txt log"};

} // namespace hitscope
