#pragma once

#include "document/job_lane.h"

#include <hitscope/studies/audit/audit_report.h>

#include <QCache>
#include <QListView>

#include <set>

namespace hitscope {
class FaultPictures;
}

namespace hitscope::gui {

class ListModel;

/// A thumbnail for each finding of an audit. Only those that come into view are drawn, off the
/// window's thread.
class ContactSheet : public QListView {
public:
    /// One of the two is set. Both point into the report.
    struct Card {
        const ArtFinding* finding = nullptr;
        const Problem* unread = nullptr;
    };

    ContactSheet();

    /// Keeps the current finding selected. If it is gone none is selected, so that Accept cannot
    /// act on one that the user has not seen.
    void showCards(std::shared_ptr<const AuditReport> report, std::vector<Card> cards);
    Card current() const;
    const std::vector<Card>& cards() const { return cards_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QVariant cell(int row, int role);
    QPixmap thumbnail(int row);
    void drawPendingRows();

    std::shared_ptr<const AuditReport> report_;
    std::vector<Card> cards_;
    /// The paths for each file name. Files that share a name are shown with their folders.
    QHash<QString, QSet<QString>> pathsByFileName_;
    ListModel* model_;
    std::shared_ptr<FaultPictures> pictures_;
    QCache<const ArtFinding*, QImage> pictureCache_{400};
    std::set<int> pendingRows_;
    JobLane drawLane_{JobLane::Running::Finishes, this};
};

} // namespace hitscope::gui
