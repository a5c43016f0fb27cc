#pragma once

#include "document/workspace.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace hitscope::gui {

class FrameList;

/// Every frame of every file that the scene has used, to search and to drag onto the canvas.
class ArtPanel : public QWidget {
    Q_OBJECT

public:
    explicit ArtPanel(Workspace& workspace);

    /// The objects that dragging a listed frame carries.
    Scene makeObjectsForRow(int row) const;

signals:
    void placeRequested(const hitscope::Scene& part);
    /// A file with several frames has come in, so the panel should come to the front.
    void attentionNeeded();

private:
    using SourceKey = std::tuple<QString, std::optional<Grid>, QString>;
    struct Source {
        FileArt file;
        std::shared_ptr<const Art> art;
    };

    void collect();
    void refresh();

    Workspace& workspace_;
    Scene examined_;
    bool justOpened_ = false;
    std::map<SourceKey, Source> sources_;
    std::vector<std::pair<const Source*, int>> rows_;
    QLineEdit* search_;
    FrameList* list_;
    QLabel* advice_;
};

} // namespace hitscope::gui
