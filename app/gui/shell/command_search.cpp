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
std::optional<int> rankCommand(const Command& command, const QString& typed) {
    const QStringList words = typed.split(' ', Qt::SkipEmptyParts);
    const auto containsAllWords = [&](const QString& text) {
        return std::ranges::all_of(
            words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    if (!containsAllWords(command.name + ' ' + command.place + ' ' + command.hint + ' ' +
                          command.keys))
        return std::nullopt;
    int nameRank = 3;
    if (command.name.compare(typed, Qt::CaseInsensitive) == 0)
        nameRank = 0;
    else if (command.name.startsWith(typed, Qt::CaseInsensitive))
        nameRank = 1;
    else if (containsAllWords(command.name))
        nameRank = 2;
    // Examples rank lower, so that typing a study's name finds the study before its example.
    const bool isExample = command.action && command.action->objectName().startsWith("example:");
    int rank = 2 * nameRank;
    if (!command.enabled)
        rank += 1;
    if (isExample)
        rank += 4;
    return rank;
}

} // namespace

CommandSearch::CommandSearch(QMainWindow& window)
    : QFrame(&window), window_(window),
      searchField_(named(new QLineEdit, "commandText", "Search the commands")),
      model_(new ListModel(
          this, {"Command", "Menu", "Keys"},
          [this](int row, int column, int role) -> QVariant {
              const Command& command = matches_[row];
              if (role == Qt::ForegroundRole && !command.enabled)
                  return palette().color(QPalette::Disabled, QPalette::Text);
              if (role == Qt::ForegroundRole && column > 0)
                  return palette().color(QPalette::Active, QPalette::PlaceholderText);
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
    searchField_->setPlaceholderText("Search commands");
    searchField_->installEventFilter(this);
    makeTable(table_);
    table_->setModel(model_);
    table_->setHeaderHidden(true);
    table_->setAlternatingRowColors(false);
    table_->setFocusPolicy(Qt::NoFocus);
    table_->setColumnWidth(0, 250);
    table_->setColumnWidth(1, 170);
    setLayout(column({searchField_, table_}));
    layout()->setContentsMargins(6, 6, 6, 6);
    layout()->setSpacing(6);
    connect(searchField_, &QLineEdit::textChanged, this, &CommandSearch::filter);
    connect(table_, &QTreeView::clicked, this,
            [this](const QModelIndex& index) { run(index.row()); });
    hide();
}

void CommandSearch::open(const QString& first) {
    const auto isFirst = [&](const Command& command) {
        return command.action && command.action->objectName() == first;
    };
    if (isVisible()) {
        if (searchField_->text().isEmpty() && isFirst(matches_.front()))
            run(0);
        else
            dismiss();
        return;
    }
    earlierFocus_ = window_.focusWidget();
    commands_ = collectCommands(window_);
    std::ranges::stable_partition(commands_, isFirst);
    searchField_->clear();
    filter();
    setGeometry((window_.width() - 580) / 2, 64, 580, 330);
    show();
    raise();
    searchField_->setFocus();
}

void CommandSearch::filter() {
    const QString typed = searchField_->text().simplified();
    model_->refresh([&] {
        matches_ = commands_;
        std::erase_if(matches_,
                      [&](const Command& command) { return !rankCommand(command, typed); });
        std::ranges::stable_sort(
            matches_, {}, [&](const Command& command) { return rankCommand(command, typed); });
        return static_cast<int>(matches_.size());
    });
    table_->setCurrentIndex(model_->index(0, 0));
}

void CommandSearch::dismiss() {
    if (earlierFocus_)
        earlierFocus_->setFocus();
    hide();
}

void CommandSearch::run(int row) {
    if (row < 0 || row >= std::ssize(matches_) || !matches_[row].enabled)
        return;
    const Command chosen = matches_[row];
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
