#include "command_search.h"

#include "widgets/list_model.h"
#include "widgets/parts.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMainWindow>
#include <QTreeView>

namespace hitscope::gui {
namespace {

/// Lower is better; nothing when a typed word is nowhere in the command.
std::optional<int> distanceOf(const Command& command, const QString& typed) {
    const QStringList words = typed.split(' ', Qt::SkipEmptyParts);
    const auto holdsAll = [&](const QString& text) {
        return std::ranges::all_of(
            words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    if (!holdsAll(command.name + ' ' + command.place + ' ' + command.hint + ' ' + command.keys))
        return std::nullopt;
    const int fit = command.name.compare(typed, Qt::CaseInsensitive) == 0 ? 0
                    : command.name.startsWith(typed, Qt::CaseInsensitive) ? 1
                    : holdsAll(command.name)                              ? 2
                                                                          : 3;
    // Whoever types a study's name wants the study, and not to leave their scene for its example.
    const bool isExample = command.action && command.action->objectName().startsWith("example:");
    return 2 * fit + (command.enabled ? 0 : 1) + (isExample ? 4 : 0);
}

} // namespace

CommandSearch::CommandSearch(QMainWindow& window)
    : QFrame(&window), window_(window),
      typed_(named(new QLineEdit, "commandText", "Search the commands")),
      model_(new ListModel(
          this, {"Command", "Menu", "Keys"},
          [this](int row, int column, int role) -> QVariant {
              const Command& command = found_[row];
              if (role == Qt::ForegroundRole && (column > 0 || !command.enabled))
                  return palette().color(command.enabled ? QPalette::Active : QPalette::Disabled,
                                         command.enabled ? QPalette::PlaceholderText
                                                         : QPalette::Text);
              if (role == Qt::ToolTipRole)
                  return command.hint;
              return role == Qt::DisplayRole
                         ? QStringList{command.name, command.place, command.keys}[column]
                         : QVariant();
          })),
      table_(named(new QTreeView, "commands", "Commands")) {
    setObjectName("commandSearch");
    setFrameShape(StyledPanel);
    setAutoFillBackground(true);
    typed_->setPlaceholderText("Type what you want to do");
    typed_->installEventFilter(this);
    makeTable(table_);
    table_->setModel(model_);
    table_->setHeaderHidden(true);
    table_->setAlternatingRowColors(false);
    table_->setFocusPolicy(Qt::NoFocus);
    table_->setColumnWidth(0, 250);
    table_->setColumnWidth(1, 170);
    setLayout(column({typed_, table_}));
    layout()->setContentsMargins(6, 6, 6, 6);
    layout()->setSpacing(6);
    connect(typed_, &QLineEdit::textChanged, this, &CommandSearch::filter);
    connect(table_, &QTreeView::clicked, this,
            [this](const QModelIndex& index) { run(index.row()); });
    hide();
}

void CommandSearch::open(const QString& first) {
    const auto isFirst = [&](const Command& command) {
        return command.action && command.action->objectName() == first;
    };
    if (isVisible())
        return typed_->text().isEmpty() && isFirst(found_.front()) ? run(0) : dismiss();
    earlierFocus_ = window_.focusWidget();
    all_ = commandsOf(window_);
    std::ranges::stable_partition(all_, isFirst);
    typed_->clear();
    filter();
    setGeometry((window_.width() - 580) / 2, 64, 580, 330);
    show();
    raise();
    typed_->setFocus();
}

void CommandSearch::filter() {
    const QString typed = typed_->text().simplified();
    model_->refresh([&] {
        found_ = all_;
        std::erase_if(found_, [&](const Command& command) { return !distanceOf(command, typed); });
        std::ranges::stable_sort(
            found_, {}, [&](const Command& command) { return distanceOf(command, typed); });
        return static_cast<int>(found_.size());
    });
    table_->setCurrentIndex(model_->index(0, 0));
}

void CommandSearch::dismiss() {
    if (earlierFocus_)
        earlierFocus_->setFocus();
    hide();
}

void CommandSearch::run(int row) {
    if (row < 0 || row >= std::ssize(found_) || !found_[row].enabled)
        return;
    const Command chosen = found_[row];
    dismiss();
    chosen.run();
}

bool CommandSearch::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::FocusOut &&
        static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason)
        hide();
    if (event->type() != QEvent::KeyPress)
        return false;
    switch (static_cast<QKeyEvent*>(event)->key()) {
    case Qt::Key_Escape:
        dismiss();
        return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        run(table_->currentIndex().row());
        return true;
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        QApplication::sendEvent(table_, event);
        return true;
    default:
        return false;
    }
}

} // namespace hitscope::gui
