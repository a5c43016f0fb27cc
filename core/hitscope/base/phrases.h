#pragma once

#include <hitscope/geometry/vec2.h>

#include <QStringList>

/// Small pieces of English for messages and reports. None depends on the locale.
namespace hitscope {

/// "16,384"
QString grouped(std::int64_t number);
/// "1 pixel", "2,048 pixels"
QString counted(std::int64_t number, const QString& singular, const QString& plural = {});
/// At most `places` decimals, without trailing zeros.
QString decimal(double number, int places = 2);
/// "2nd", "11th"
QString ordinal(int number);
/// "(3, 4)"
QString pointText(Point point);
/// "(3.5, 4)"
QString placeText(Vec2 place);
/// "32×16"
QString sizeText(std::int64_t width, std::int64_t height);
/// "a, b and c"
QString listed(QStringList items, const QString& lastJoin = "and");
/// A user's name or value in quotes, cut short when it is very long.
QString inQuotes(const QString& text);
/// `; did you mean "stride"?` when one of `known` is close to `typed`, and otherwise nothing.
QString didYouMean(const QString& typed, const QStringList& known);
/// With control codes and direction overrides spelled out, so that a terminal shows them and does
/// not obey them.
QString printable(const QString& text);

/// As `listed`, but of more than five it names four and counts the others.
QString listFirstFew(const QStringList& names);

} // namespace hitscope
