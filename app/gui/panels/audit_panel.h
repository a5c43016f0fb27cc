#pragma once

#include "document/workspace.h"

#include <hitscope/studies/audit/audit_report.h>

#include <QTimer>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;

namespace hitscope::gui {

class ContactSheet;
class NumberField;

/// The audit of a folder as a contact sheet. It follows the folder while it is in view.
class AuditPanel : public QWidget {
    Q_OBJECT

public:
    explicit AuditPanel(Workspace& workspace);

    void open(const QStringList& folders);

signals:
    void faultExampleRequested(const hitscope::ArtFinding& finding,
                               const hitscope::AuditSettings& settings);

protected:
    /// With no folder yet, it audits the Godot project of the open level.
    void showEvent(QShowEvent* event) override;

private:
    /// State that is cached between runs. Only the lane's thread touches it.
    struct AuditCache;

    QWidget* makeControls();
    QWidget* makeDetails();
    void chooseFolder();
    void run(bool isPoll);
    void showReport();
    void showChosen();
    void showPreview(const ArtFinding* finding);
    void openChosen();
    void toggleAccepted();
    void acceptAll();
    /// The folder of the chosen file; empty if that is one of those audited.
    QString findExcludableFolder() const;
    void excludeFolder();
    void changeAccepted(const std::function<Problems(const QString& file)>& change);
    void exportReport();
    bool showsAccepted() const;

    Workspace& workspace_;
    QStringList folders_;
    std::shared_ptr<AuditCache> cache_;
    std::shared_ptr<const AuditReport> report_;
    ContactSheet* sheet_;
    QLabel* title_;
    QLabel* summary_;
    QLabel* scope_;
    QLabel* preview_;
    QLabel* detail_;
    NumberField* threshold_;
    NumberField* stride_;
    QCheckBox* samples_;
    QComboBox* filter_;
    QPushButton* test_;
    QPushButton* accept_;
    QPushButton* acceptAll_;
    QPushButton* exclude_;
    QPushButton* export_;
    QWidget* progress_;
    QTimer poll_;
    JobLane previewLane_{JobLane::Running::StopsIfSlow, this};
    JobLane lane_{JobLane::Running::StopsIfSlow, this};
};

} // namespace hitscope::gui
