#include "art_panel.h"

#include "document/clipboard.h"
#include "document/placing.h"
#include "widgets/frame_list.h"
#include "widgets/parts.h"

#include <QFileInfo>
#include <QLineEdit>

namespace hitscope::gui {

ArtPanel::ArtPanel(Workspace& workspace)
    : workspace_(workspace), search_(named(new QLineEdit, "artSearch", "Search the art")),
      list_(new FrameList("artList", "Art")), advice_(quiet(paragraph())) {
    search_->setPlaceholderText("Search");
    search_->setClearButtonEnabled(true);
    list_->useListLayout();
    list_->dragData = [this](int row) { return makeSceneMimeData(makeObjectsForRow(row)); };
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 0, 0);
    layout->setSpacing(4);
    layout->addWidget(search_);
    layout->addWidget(advice_);
    layout->addWidget(list_, 1);

    connect(search_, &QLineEdit::textChanged, this, &ArtPanel::refresh);
    connect(list_, &QListView::activated, this, [this](const QModelIndex& index) {
        emit placeRequested(makeObjectsForRow(index.row()));
    });
    connect(&workspace.document, &Document::edited, this, &ArtPanel::collect);
    connect(&workspace.document, &Document::replaced, this, [this] {
        examined_ = {};
        justOpened_ = true;
        sources_.clear();
        rows_.clear();
        search_->clear();
        refresh();
    });
    refresh();
}

Scene ArtPanel::makeObjectsForRow(int row) const {
    try {
        return layOutSprites({loadSpriteForFrame(*workspace_.document.library(),
                                                 rows_[row].first->file, rows_[row].second)});
    } catch (const InputError& error) {
        emit workspace_.problemFound(error.problem());
        return {};
    }
}

void ArtPanel::collect() {
    const auto& sprites = workspace_.document.scene().sprites;
    bool changed = false;
    bool newSheet = false;
    const auto note = [&](const Sprite& sprite) {
        if (const auto art = findSpriteArt(sprite, *workspace_.document.library())) {
            const auto& file = std::get<FileArt>(sprite.art);
            // A level's walls and zones have nothing to place again.
            if (!file.node.isEmpty() && art->frames.size() == 1)
                return;
            // A sheet that is sliced again loses the cells that no sprite shows.
            if (file.grid && !sources_.contains({file.file.path, file.grid, file.node}))
                std::erase_if(sources_, [&](const auto& entry) {
                    const Source& old = entry.second;
                    const auto showsOld = [&](const Sprite& other) {
                        return other.loaded.art == old.art;
                    };
                    return old.file.file.path == file.file.path && old.file.grid &&
                           std::ranges::none_of(sprites, showsOld);
                });
            Source& source = sources_[{file.file.path, file.grid, file.node}];
            if (source.art != art)
                changed = true;
            if (!source.art && art->frames.size() > 1)
                newSheet = true;
            source = {file, art};
        }
    };
    if (sprites.size() != examined_.sprites.size())
        std::ranges::for_each(sprites, note);
    else
        for (const int index : sprites.differences(examined_.sprites))
            if (sprites[index].loaded != examined_.sprites[index].loaded)
                note(sprites[index]);
    examined_.sprites = sprites;
    if (changed)
        refresh();
    const bool wasJustOpened = std::exchange(justOpened_, false);
    if (newSheet && !wasJustOpened) {
        search_->clear();
        emit attentionNeeded();
    }
}

void ArtPanel::refresh() {
    rows_.clear();
    std::vector<FrameList::Item> items;
    const QString wanted = search_->text();
    for (const auto& [key, source] : sources_) {
        const QString file = QFileInfo(source.file.file.path).fileName();
        const bool fileMatches = file.contains(wanted, Qt::CaseInsensitive);
        for (int index = 0; index < std::ssize(source.art->frames); ++index)
            if (const Frame& frame = source.art->frames[index];
                fileMatches || frame.name.contains(wanted, Qt::CaseInsensitive)) {
                rows_.emplace_back(&source, index);
                items.push_back({frame.name,
                                 frame.picture,
                                 {},
                                 "From " + file + ". Drag it to the canvas, or press Enter."});
            }
    }
    advice_->setText(sources_.empty()
                         ? "The frames of the images and atlases that you open are listed here."
                         : "No frames match.");
    advice_->setVisible(items.empty());
    list_->setItems(std::move(items));
}

} // namespace hitscope::gui
