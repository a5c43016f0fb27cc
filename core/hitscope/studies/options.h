#pragma once

#include <QStringList>

#include <map>
#include <optional>

namespace hitscope {

/// How a panel offers an option: as a number, or for a switch as a tick box.
struct OptionControl {
    QString label{};
    int least = 0;
    int most = 1;
    int initial = 0;
    int step = 1;
    /// Whether a tick box can leave the number out.
    bool isOptional = false;
};

struct Option {
    QString name{};
    /// What its value stands for, such as "N". Empty for a switch.
    QString value{};
    QString help{};
    std::optional<OptionControl> control{};
};

/// Options as they were typed, or as a panel's controls stand. Everything here throws InputError
/// for an invalid value.
class Options {
public:
    void add(const QString& option, const QString& value = {}) { values_[option] << value; }

    bool has(const QString& option) const { return values_.contains(option); }
    /// The last value given; empty when there is none.
    QString text(const QString& option) const {
        return has(option) ? values_.at(option).back() : QString();
    }
    /// Every value of an option that may be repeated.
    QStringList texts(const QString& option) const {
        return has(option) ? values_.at(option) : QStringList();
    }
    std::optional<int> integer(const QString& option, int least, int most) const;
    std::optional<double> number(const QString& option) const;
    /// A value such as "3,-4.5". Empty when the option is absent.
    std::vector<double> numbers(const QString& option, int count) const;
    /// The same for whole numbers.
    std::vector<int> integers(const QString& option, int count) const;
    /// The index of `value` in `allowed`.
    static int choice(const QString& option, const QString& value, const QStringList& allowed);
    /// Values from `allowed`, repeated or joined by commas.
    QStringList choices(const QString& option, const QStringList& allowed) const;
    [[noreturn]] static void refuse(const QString& option, const QString& cause);

    friend bool operator==(const Options&, const Options&) = default;

private:
    std::map<QString, QStringList> values_;
};

} // namespace hitscope
