#pragma once

#include <hitscope/studies/audit/file_audit.h>

namespace hitscope {

/// Which frames have their pixels audited with this file, and not with their own image.
enum class AuditedPixels { All, CutFromPages, None };

/// The frames of an atlas, a sheet or a character, and what is known of them.
struct ArtToAudit {
    const Art& art;
    /// As findings name it.
    QString file{};
    FileArt source{};
    const HitboxSheet* sheet = nullptr;
    /// The `.hitboxes` file, when the shapes are not the art's own.
    QString shapesFile{};
    ArtUse use = ArtUse::Sprite;
    AuditedPixels pixels = AuditedPixels::All;
    /// No file states its grid.
    bool isDetectedSheet = false;
    /// Set for a Godot character.
    const godot::ObjectLook* character = nullptr;
};

/// Adds its frames, its findings and its use of images to `result`.
void auditArt(const ArtToAudit& art, const AuditSettings& settings, const Progress& progress,
              FileAudit& result);

/// The `ArtFinding::cause` of a fault in one frame of a file or a numbered series.
QString nameCauseInFrames(const QString& series, const ArtFault& fault);

} // namespace hitscope
