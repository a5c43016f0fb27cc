#include <hitscope/studies/audit/art_finding.h>

#include <hitscope/base/phrases.h>

#include <QFileInfo>

namespace hitscope {

QString ArtFinding::title() const {
    if (frame.isEmpty() || frame == QFileInfo(file).completeBaseName())
        return file;
    return file + (isInLevel ? ", level " : ", frame ") + frame;
}

QString ArtFinding::check() const {
    return isInLevel ? findFigure(fault.figures, "check")->text() : QString();
}

std::int64_t ArtFinding::countPlaces() const {
    std::int64_t places = isInLevel ? readCount(fault.figures, "places") : 1;
    for (const ArtFinding& other : others)
        places += other.countPlaces();
    return places;
}

QString ArtFinding::describe() const {
    QString text = fault.sentence;
    if (const std::int64_t places = countPlaces(); places > 1) {
        QSet<QString> files{isInLevel ? title() : file};
        for (const ArtFinding& other : others)
            files << (isInLevel ? other.title() : other.file);
        text += " It is one of " + counted(places, isInLevel ? "place" : "frame");
        if (files.size() > 1)
            text +=
                " in " + counted(files.size(), isInLevel && !frame.isEmpty() ? "level" : "file");
        text += " with this fault.";
    }
    if (inDetectedSheet)
        text += " The sheet was sliced into cells of " +
                sizeText(art.grid->cellWidth, art.grid->cellHeight) + " px.";
    return text;
}

} // namespace hitscope
