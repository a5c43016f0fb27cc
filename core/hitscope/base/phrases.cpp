#include <hitscope/base/phrases.h>

#include <QLocale>

#include <vector>

namespace hitscope {
namespace {

/// Damerau-Levenshtein distance (optimal string alignment): the fewest insertions, deletions,
/// replacements and swaps of adjacent letters.
int computeEditDistance(const QString& a, const QString& b) {
    std::vector distance(a.size() + 1, std::vector<int>(b.size() + 1));
    for (int i = 0; i <= a.size(); ++i)
        for (int j = 0; j <= b.size(); ++j) {
            int& best = distance[i][j];
            best = std::max(i, j);
            if (i > 0 && j > 0) {
                const int byInsertOrDelete = std::min(distance[i - 1][j], distance[i][j - 1]) + 1;
                const int byReplace = distance[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
                best = std::min(byInsertOrDelete, byReplace);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = std::min(best, distance[i - 2][j - 2] + 1);
        }
    return distance.back().back();
}

} // namespace

QString grouped(std::int64_t number) {
    static const QLocale english(QLocale::English);
    return number > -1000 && number < 1000 ? QString::number(number)
                                           : english.toString(qlonglong{number});
}

QString counted(std::int64_t number, const QString& singular, const QString& plural) {
    if (number == 1)
        return grouped(number) + ' ' + singular;
    const QString noun = plural.isEmpty() ? singular + 's' : plural;
    return grouped(number) + ' ' + noun;
}

QString decimal(double number, int places) {
    if (!(std::abs(number) < 1e15))
        return QString::number(number);
    QString text = QString::number(number, 'f', places);
    while (text.contains('.') && (text.endsWith('0') || text.endsWith('.')))
        text.chop(1);
    return text == "-0" ? "0" : text;
}

QString ordinal(int number) {
    const bool isTeen = number / 10 % 10 == 1;
    const int lastDigit = isTeen ? 0 : number % 10;
    switch (lastDigit) {
    case 1:
        return QString::number(number) + "st";
    case 2:
        return QString::number(number) + "nd";
    case 3:
        return QString::number(number) + "rd";
    default:
        return QString::number(number) + "th";
    }
}

QString pointText(Point point) {
    return QString("(%1, %2)").arg(point.x).arg(point.y);
}

QString placeText(Vec2 place) {
    return '(' + decimal(place.x, 1) + ", " + decimal(place.y, 1) + ')';
}

QString sizeText(std::int64_t width, std::int64_t height) {
    return QString("%1×%2").arg(width).arg(height);
}

QString listed(QStringList items, const QString& lastJoin) {
    const QString last = items.isEmpty() ? QString() : items.takeLast();
    return items.isEmpty() ? last : items.join(", ") + ' ' + lastJoin + ' ' + last;
}

QString inQuotes(const QString& text) {
    return '"' + (text.size() > 200 ? text.left(200) + "…" : text) + '"';
}

QString didYouMean(const QString& typed, const QStringList& known) {
    QString nearest;
    int best = std::clamp(static_cast<int>(typed.size()) / 3, 1, 3) + 1;
    for (const QString& candidate : known.mid(0, 2000)) {
        if (typed.size() > 64 || std::abs(candidate.size() - typed.size()) >= best)
            continue;
        if (const int distance = computeEditDistance(typed.toLower(), candidate.toLower());
            distance < best) {
            best = distance;
            nearest = candidate;
        }
    }
    return nearest.isEmpty() ? QString() : "; did you mean " + inQuotes(nearest) + '?';
}

QString printable(const QString& text) {
    QString shown;
    shown.reserve(text.size());
    for (const QChar letter : text) {
        const char16_t code = letter.unicode();
        const bool isLayoutControl =
            (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
        if (isLayoutControl || letter.category() == QChar::Other_Control)
            shown += QString("\\u%1").arg(static_cast<int>(code), 4, 16, QChar('0'));
        else
            shown += letter;
    }
    return shown;
}

QString listFirstFew(const QStringList& names) {
    if (names.size() <= 5)
        return listed(names);
    QStringList shortened = names.mid(0, 4);
    shortened << counted(names.size() - 4, "other");
    return listed(shortened);
}

} // namespace hitscope
