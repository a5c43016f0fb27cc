#pragma once

#include <QStringDecoder>

#include <optional>

namespace hitscope {

/// The one place where a file's bytes become text, which the parsers take as UTF-8. Qt tells UTF-16
/// and UTF-32 by the byte-order mark or by the letter that the format begins with. Other bytes pass
/// as they are.
class TextDecoder {
public:
    TextDecoder(QByteArrayView start, char16_t firstLetter) {
        if (const auto encoding = QStringConverter::encodingForData(start, firstLetter))
            decoder_.emplace(*encoding);
    }

    /// Whether the file's start told its encoding.
    bool isSure() const { return decoder_.has_value(); }
    /// Takes the file in order, in pieces that may be cut anywhere.
    QByteArray operator()(const QByteArray& piece) {
        return decoder_ ? encoder_(QString((*decoder_)(piece))) : piece;
    }

private:
    std::optional<QStringDecoder> decoder_;
    QStringEncoder encoder_{QStringConverter::Utf8};
};

inline QByteArray toUtf8(const QByteArray& file, char16_t firstLetter = u'{') {
    return TextDecoder(file, firstLetter)(file);
}

} // namespace hitscope
