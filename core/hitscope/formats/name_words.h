#pragma once

#include <QRegularExpression>

/// Helpers that guess what a layer, shape or frame is for from the words in its name.
namespace hitscope {

/// In lower case and separated by spaces: "hurt box " for "HurtBox_2".
inline QString splitNameIntoWords(const QString& name) {
    static const QRegularExpression camelCaseBoundaries("(?<=[a-z])(?=[A-Z])");
    static const QRegularExpression nonLetters("\\P{L}+");
    return name.left(200)
        .normalized(QString::NormalizationForm_KC)
        .replace(camelCaseBoundaries, " ")
        .toLower()
        .replace(nonLetters, " ");
}

inline QRegularExpression makeWordPattern(const char* words) {
    return QRegularExpression(QString("\\b(%1)\\b").arg(words),
                              QRegularExpression::UseUnicodePropertiesOption);
}

} // namespace hitscope
