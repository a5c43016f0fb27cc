#include "theme.h"

#include <hitscope/paint/marks.h>

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QProcess>
#include <QProxyStyle>
#include <QSettings>
#include <QStyleHints>
#include <QStyleOption>
#include <QSvgRenderer>
#include <QToolTip>
#include <QWidget>

namespace hitscope::gui {
namespace {

bool isDark(const QPalette& palette) {
    return palette.color(QPalette::Window).lightness() < 128;
}

bool desktopIsDark() {
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    if (const Qt::ColorScheme scheme = QGuiApplication::styleHints()->colorScheme();
        scheme != Qt::ColorScheme::Unknown)
        return scheme == Qt::ColorScheme::Dark;
#elif defined(Q_OS_WIN)
    const QSettings look(
        R"(HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Themes\Personalize)",
        QSettings::NativeFormat);
    if (look.value("AppsUseLightTheme", 1).toInt() == 0)
        return true;
#endif
    QApplication::setPalette(QPalette());
    if (isDark(QApplication::palette()) ||
        qEnvironmentVariable("GTK_THEME").contains("dark", Qt::CaseInsensitive))
        return true;
    if (qEnvironmentVariableIsEmpty("XDG_CURRENT_DESKTOP"))
        return false;
    // Qt 6.4 does not read GNOME's preference.
    QProcess preference;
    preference.start("gsettings", {"get", "org.gnome.desktop.interface", "color-scheme"});
    return preference.waitForFinished(300) && preference.readAllStandardOutput().contains("dark");
}

QPalette makePalette(bool dark) {
    const QColor window(dark ? 0x252a33 : 0xeff1f4);
    const QColor base(dark ? 0x1c2027 : 0xffffff);
    const QColor text(dark ? 0xe3e7ee : 0x1b2029);
    QPalette palette(dark ? QColor(0x2f3540) : QColor(0xf3f4f7), window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, QColor(dark ? 0x7d8796 : 0x9aa1ad));
    }
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::Disabled, QPalette::Base, window);
    palette.setColor(QPalette::AlternateBase, QColor(dark ? 0x21252d : 0xf6f7f9));
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::PlaceholderText, QColor(dark ? 0xbac3d1 : 0x515a69));
    palette.setColor(QPalette::Mid, QColor(dark ? 0x3c4452 : 0xc9ced7));
    palette.setColor(QPalette::Highlight, QColor(dark ? 0x3470c0 : 0x2f6fc9));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, QColor(dark ? 0x7db8ff : 0x1d5fbf));
    return palette;
}

class AdjustedFusionStyle final : public QProxyStyle {
public:
    AdjustedFusionStyle() : QProxyStyle("Fusion") {}

    /// Qt widens the area in which a separator of 1 px can be dragged.
    int pixelMetric(PixelMetric metric, const QStyleOption* option,
                    const QWidget* widget) const override {
        return metric == PM_DockWidgetSeparatorExtent
                   ? 1
                   : QProxyStyle::pixelMetric(metric, option, widget);
    }

    /// Activating an item may replace the scene, so it takes a double click on every desktop.
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override {
        return hint == SH_ItemView_ActivateItemOnSingleClick
                   ? 0
                   : QProxyStyle::styleHint(hint, option, widget, result);
    }

    /// Adds a light outline to check boxes on dark palettes, where Fusion's own is invisible.
    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        if (element == PE_IndicatorDockWidgetResizeHandle)
            return painter->fillRect(option->rect, option->palette.color(QPalette::Mid));
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if ((element != PE_IndicatorCheckBox && element != PE_IndicatorItemViewItemCheck) ||
            !isDark(option->palette))
            return;
        painter->save();
        painter->setPen(option->palette.color(QPalette::PlaceholderText));
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }
};

class TintedIcon final : public QIconEngine {
public:
    explicit TintedIcon(QString name) : name_(std::move(name)) {}

    QIconEngine* clone() const override { return new TintedIcon(name_); }
    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode,
               QIcon::State state) override {
        painter->drawPixmap(
            rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }
    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QColor colour = QApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
            mode == QIcon::Selected ? QPalette::HighlightedText : QPalette::Text);
        const int side = std::min(size.width(), size.height());
        const QString key = name_ + colour.name() + QString::number(side);
        QPixmap picture;
        if (QFile file(":/icons/" + name_ + ".svg");
            !QPixmapCache::find(key, &picture) && file.open(QIODevice::ReadOnly)) {
            picture = QPixmap(side, side);
            picture.fill(Qt::transparent);
            QPainter painter(&picture);
            QSvgRenderer(file.readAll().replace("currentColor", colour.name().toLatin1()))
                .render(&painter);
            painter.end();
            QPixmapCache::insert(key, picture);
        }
        return picture;
    }

private:
    QString name_;
};

} // namespace

void applyStyle() {
    QApplication::setStyle(new AdjustedFusionStyle);
}

void applyTheme(Theme theme) {
    const QPalette palette =
        makePalette(theme == Theme::Dark || (theme == Theme::Desktop && desktopIsDark()));
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
    // A style sheet looks up the palette's colours only when it is set.
    for (QWidget* widget : QApplication::allWidgets())
        if (const QString sheet = widget->styleSheet(); sheet.contains("palette("))
            widget->setStyleSheet(sheet);
}

QIcon themedIcon(const QString& name) {
    return QIcon(new TintedIcon(name));
}

QIcon verdictIcon(Verdict verdict) {
    const QString key = QString("verdict %1").arg(static_cast<int>(verdict));
    QPixmap picture;
    if (!QPixmapCache::find(key, &picture)) {
        Mark mark = Mark::Miss;
        if (verdict == Verdict::Found || verdict == Verdict::Detected)
            mark = Mark::Hit;
        else if (verdict == Verdict::Clear || verdict == Verdict::Filtered)
            mark = Mark::Box;
        picture = QPixmap::fromImage(symbolImage(mark, 2));
        QPixmapCache::insert(key, picture);
    }
    return picture;
}

QColor verdictTextColour(Verdict verdict) {
    if (verdict == Verdict::Clear || verdict == Verdict::Filtered)
        return QApplication::palette().color(QPalette::PlaceholderText);
    if (isDark(QApplication::palette()))
        return toColour(verdict);
    return {verdict == Verdict::Missed || verdict == Verdict::Phantom ? 0xb3188aU : 0x087a56U};
}

QColor errorTextColour() {
    return {isDark(QApplication::palette()) ? 0xff8585U : 0xc02525U};
}

Verdict severityToVerdict(Severity severity) {
    if (severity >= Severity::Warning)
        return Verdict::Missed;
    return severity == Severity::Note ? Verdict::Found : Verdict::Clear;
}

QVariant severityItemData(Severity severity, int role) {
    const Verdict verdict = severityToVerdict(severity);
    if (role == Qt::DecorationRole)
        return severity == Severity::Undecided ? themedIcon("error") : verdictIcon(verdict);
    if (role == Qt::ForegroundRole)
        return severity == Severity::Undecided ? errorTextColour() : verdictTextColour(verdict);
    return {};
}

} // namespace hitscope::gui
