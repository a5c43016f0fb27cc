#include <hitscope/formats/tiled/tile_changes.h>

#include <QRegularExpression>

namespace hitscope::tiled {
namespace {

class XmlPatch {
public:
    explicit XmlPatch(const QByteArray& text) : text_(text), root_(parseXmlElements(text)) {
        if (!root_.children.empty()) {
            const qsizetype first = root_.children.front().begin;
            const QByteArray space = text.mid(spaceBefore(first), first - spaceBefore(first));
            step_ = space.contains('\n') ? space.mid(space.lastIndexOf('\n') + 1) : step_;
        }
        static const QRegularExpression id(R"(\sid\s*=\s*["']\s*(\d+))");
        for (const Element* tile : root_.all("tile"))
            tiles_[id.match(tile->attributes).captured(1).toInt()] = tile;
    }

    bool isTileset() const { return root_.name == "tileset"; }

    QByteArray with(const TileChanges& changes) {
        std::map<const Element*, QByteArray> newTiles;
        for (const auto& [id, change] : changes) {
            if (const auto tile = tiles_.find(id); tile != tiles_.end())
                changeTile(*tile->second, change);
            else
                newTiles[findPrecedingElement(id)] +=
                    line("tile", {{"id", id}, {"objectgroup", makeObjectGroup(change)}}, 1);
        }
        for (const auto& [previous, lines] : newTiles)
            insert(root_, previous, lines, 0);
        return spliced(text_, std::move(splices_));
    }

private:
    static Json makeObjectGroup(const TileChange& change) {
        return {{"draworder", "index"}, {"objects", change.added}};
    }

    QByteArray line(const QByteArray& name, const Json& object, int depth) const {
        return '\n' + step_.repeated(depth) + toXml(name, object, step_.repeated(depth), step_);
    }

    qsizetype spaceBefore(qsizetype at) const {
        while (at > 0 && static_cast<unsigned char>(text_[at - 1]) <= ' ')
            --at;
        return at;
    }

    /// The element that a new tile comes after.
    const Element* findPrecedingElement(int id) const {
        if (const auto next = tiles_.lower_bound(id); next != tiles_.begin())
            return std::prev(next)->second;
        const Element* previous = nullptr;
        for (const Element& child : root_.children) {
            if (child.name == "tile" || child.name == "wangsets")
                break;
            previous = &child;
        }
        return previous;
    }

    void remove(const Element& element) {
        splices_.push_back({spaceBefore(element.begin), element.end});
    }

    void insert(const Element& parent, const Element* previous, const QByteArray& lines,
                int depth) {
        const qsizetype at = previous != nullptr ? previous->end : parent.inside;
        if (parent.isSelfClosed())
            splices_.push_back(
                {at - 2, at,
                 '>' + lines + '\n' + step_.repeated(depth) + "</" + parent.name.toLatin1() + '>'});
        else
            splices_.push_back({at, at, lines});
    }

    QByteArray applyObjectEdit(const Element& old, Json edit) const {
        const std::vector<const Element*> properties = old.all("properties");
        const bool keepsProperties = !edit.contains("properties") && !properties.empty();
        if (keepsProperties)
            edit["properties"] = Json::array();
        else if (edit.contains("properties") && edit["properties"].empty())
            edit.erase("properties");
        QByteArray text = toXml("object", edit, step_.repeated(3), step_);
        QByteArray kept;
        for (const QRegularExpressionMatch& attribute : matchAttributes(old))
            if (!edit.contains(attribute.captured(1).toStdString()) &&
                !isKeyOfShape(attribute.captured(1)))
                kept += ' ' + attribute.captured().toLatin1();
        const qsizetype tagEnd = text.indexOf('>');
        if (const Element* own = keepsProperties ? properties.back() : nullptr)
            text.replace("<properties/>",
                         text_.mid(own->begin, own->end - own->begin).replace("\r\n", "\n"));
        return text.insert(text[tagEnd - 1] == '/' ? tagEnd - 1 : tagEnd, kept);
    }

    void changeTile(const Element& tile, const TileChange& change) {
        const std::vector<const Element*> groups = tile.all("objectgroup");
        if (groups.empty()) {
            const auto animation = std::ranges::find(tile.children, "animation", &Element::name);
            return insert(tile,
                          animation == tile.children.begin() ? nullptr : &*std::prev(animation),
                          line("objectgroup", makeObjectGroup(change), 2), 1);
        }
        const Element& group = *groups.back();
        const std::vector<const Element*> objects = group.all("object");
        if (change.isEmpty && objects.size() == group.children.size()) {
            const bool hasOnlyIdAndGroup =
                tile.children.size() == 1 && tile.attributes.count('=') == 1;
            return remove(hasOnlyIdAndGroup ? tile : group);
        }
        for (const auto& [index, object] : change.replaced)
            if (const Element& old = *objects.at(index); object.is_null())
                remove(old);
            else
                splices_.push_back({old.begin, old.end, applyObjectEdit(old, object)});
        QByteArray lines;
        for (const Json& object : change.added)
            lines += line("object", object, 3);
        if (!lines.isEmpty())
            insert(group, group.children.empty() ? nullptr : &group.children.back(), lines, 2);
    }

    QByteArray text_;
    Element root_;
    QByteArray step_ = " ";
    std::map<int, const Element*> tiles_;
    std::vector<Splice> splices_;
};

} // namespace

QByteArray applyXmlTileChanges(const QByteArray& text, const QString& path,
                               const TileChanges& changes) {
    XmlPatch patch(text);
    if (!patch.isTileset() || text.contains("<!ENTITY"))
        throw InputError(path, {},
                         "it is not written as Tiled writes a tileset; save it with Tiled first");
    return patch.with(changes);
}

} // namespace hitscope::tiled
