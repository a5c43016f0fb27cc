#pragma once

#include <hitscope/base/limits.h>
#include <hitscope/base/problem.h>

#include <QXmlStreamReader>

namespace hitscope {

/// Walks an XML file's elements, with limits on their nesting and number. Every fault throws
/// InputError with the line.
class XmlReader {
public:
    /// Stands on the root element.
    XmlReader(const QByteArray& bytes, QString file);

    /// Of the root, which is 1.
    int depth() const { return depth_; }
    /// Moves to the next element that lies directly inside the one at `parentDepth`; false at the
    /// end of that one.
    bool nextChild(int parentDepth) { return advance(parentDepth, parentDepth + 1); }
    /// Moves to the next element at any depth; false at the end of the file.
    bool next() { return advance(0, limits::nesting); }
    /// The text between the last two tags.
    const QString& text() const { return text_; }
    /// For elements that stand for one number each, and have a limit of their own.
    void leaveUncounted() { --elementCount_; }

    QStringView name() const { return xml_.name(); }
    QXmlStreamAttributes attributes() const { return xml_.attributes(); }
    int line() const { return static_cast<int>(xml_.lineNumber()); }
    [[noreturn]] void fail(const QString& cause) const;

private:
    bool advance(int stopBelow, int deepest);

    QXmlStreamReader xml_;
    QString file_;
    QString declaredEncoding_;
    QString text_;
    qsizetype textBudget_;
    int depth_ = 0;
    int elementCount_ = 0;
};

} // namespace hitscope
