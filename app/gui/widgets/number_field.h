#pragma once

#include <QAbstractSpinBox>

#include <optional>

namespace hitscope::gui {

/// A spin box that says why it refuses a value. Qt's own drop the digit that takes a value out of
/// range, so typing 300 for a threshold silently gives 30.
class NumberField : public QAbstractSpinBox {
    Q_OBJECT

public:
    struct Range {
        double least = 0;
        double most = 1;
        int decimals = 0;
        double step = 1;
    };

    NumberField(const QString& id, const QString& name, const Range& range);

    double value() const { return value_.value_or(0); }
    int wholeValue() const { return static_cast<int>(value()); }
    /// Shows a value without emitting `edited`. No value shows "mixed", for a selection whose
    /// values differ.
    void setValue(std::optional<double> value);
    void setLimits(double least, double most);

    /// Emits `edited` on each keystroke that leaves a valid value, for live previews.
    void emitWhileTyping();

    void stepBy(int steps) override;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    /// The user has typed or stepped to a value within the range.
    void edited(double value);

protected:
    StepEnabled stepEnabled() const override { return StepUpEnabled | StepDownEnabled; }
    bool event(QEvent* event) override;

private:
    /// What is typed, if it is a number within the range.
    std::optional<double> parseText() const;
    void commit();
    void accept(double value);

    Range range_;
    std::optional<double> value_;
    /// Typed but not yet committed. `QLineEdit::isModified` cannot be used: Enter clears it before
    /// `editingFinished`.
    bool hasUncommittedText_ = false;
};

/// Shows for a few seconds, right under `field`, why its value was not taken.
void showRefusal(QWidget* field, const QString& why);

} // namespace hitscope::gui
