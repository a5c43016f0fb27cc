#pragma once

#include <QRegularExpression>

/// Telling what a thing is for by the name that its author gave it.
namespace hitscope {

/// In lower case and parted by spaces: "hurt box " for "HurtBox_2".
inline QString wordsOf(const QString& name) {
    static const QRegularExpression humps("(?<=[a-z])(?=[A-Z])");
    static const QRegularExpression gaps("\\P{L}+");
    return name.left(200)
        .normalized(QString::NormalizationForm_KC)
        .replace(humps, " ")
        .toLower()
        .replace(gaps, " ");
}

inline QRegularExpression anyOfWords(const char* words) {
    return QRegularExpression(QString("\\b(%1)\\b").arg(words),
                              QRegularExpression::UseUnicodePropertiesOption);
}

} // namespace hitscope
