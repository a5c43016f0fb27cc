#include <hitscope/formats/tiled/map_edits.h>

#include <hitscope/formats/export/engine_writers.h>
#include <hitscope/formats/tiled/xml_text.h>

namespace hitscope::tiled {
namespace {

/// Where the value of an attribute is written; nothing when the element lacks it.
std::optional<Splice> findAttributeValue(const Element& element, const QString& attribute) {
    const qsizetype start = element.begin + 1 + element.name.size();
    for (const QRegularExpressionMatch& match : matchAttributes(element))
        if (match.captured(1) == attribute)
            return Splice{start + match.capturedStart(2), start + match.capturedEnd(2),
                          match.captured(2).toLatin1()};
    return std::nullopt;
}

/// The name of the attribute in which this element may hold a file path.
const char* choosePathAttribute(const Element& element) {
    const bool isFileProperty =
        element.name == "property" &&
        findAttributeValue(element, "type").value_or(Splice{}).text == "file";
    if (isFileProperty)
        return "value";
    if (element.name == "object")
        return "template";
    if (element.name == "export")
        return "target";
    return "source";
}

void rebaseXml(const Element& element, const QByteArray& prefix, std::vector<Splice>& splices) {
    const char* attribute = choosePathAttribute(element);
    if (const auto path = findAttributeValue(element, attribute);
        path && isRelativeReference(path->text))
        splices.push_back({path->begin, path->begin, prefix});
    for (const Element& child : element.children)
        rebaseXml(child, prefix, splices);
}

void flattenXmlLayers(const Element& group, std::vector<const Element*>& layers) {
    for (const Element& child : group.children) {
        if (child.name == "group")
            flattenXmlLayers(child, layers);
        else if (child.name == "layer" || child.name == "imagelayer" || child.name == "objectgroup")
            layers.push_back(&child);
    }
}

/// Takes the element out, with the white space before it.
Splice makeRemovalSplice(const QByteArray& text, const Element& element) {
    qsizetype begin = element.begin;
    while (begin > 0 && QByteArray(" \t\r\n").contains(text[begin - 1]))
        --begin;
    return {begin, element.end};
}

/// The text of one element, with line feeds for line ends, and edits to it.
class ElementText {
public:
    /// `splices` count from the element's start, and are made first.
    ElementText(const QByteArray& document, const Element& element,
                std::vector<Splice> splices = {})
        : text_(spliced(document.mid(element.begin, element.end - element.begin),
                        std::move(splices))) {
        text_.replace("\r\n", "\n");
        const qsizetype lineStart = document.lastIndexOf('\n', element.begin) + 1;
        const QByteArray before = document.mid(lineStart, element.begin - lineStart);
        indent_ = before.trimmed().isEmpty() ? before : QByteArray();
    }

    const QByteArray& text() const { return text_; }

    void setValues(const Json& values) {
        for (const auto& [key, value] : values.items()) {
            if (value.is_array())
                setOutline(key, value);
            else
                setAttribute(key.c_str(), attributeText(value));
        }
    }

    void editProperties(const PropertyEdit& edit) {
        if (edit.isEmpty())
            return;
        const Element own = parseXmlElements(text_);
        const std::vector<const Element*> lists = own.all("properties");
        QByteArray kept;
        for (const Element* list : lists)
            for (const Element& property : list->children)
                if (!edit.isReplaced(findAttributeValue(property, "name").value_or(Splice{}).text))
                    kept += '\n' + indent_ + "  " +
                            text_.mid(property.begin, property.end - property.begin);
        for (const Json& property : edit.added)
            kept += '\n' + indent_ + "  " + toXml("property", property, indent_ + "  ");
        removeChildren({"properties"});
        if (!kept.isEmpty())
            addChild("<properties>" + kept + '\n' + indent_ + " </properties>", true);
    }

private:
    void setAttribute(const QByteArray& name, const QByteArray& value) {
        const Element own = parseXmlElements(text_);
        if (const std::optional<Splice> old = findAttributeValue(own, name)) {
            text_.replace(old->begin, old->end - old->begin, value);
        } else if (value != "0" || findAttributeValue(own, "template")) {
            text_.insert(own.inside - (own.isSelfClosed() ? 2 : 1),
                         ' ' + name + "=\"" + value + '"');
        }
    }

    void setOutline(const std::string& kind, const Json& points) {
        QByteArrayList pairs;
        for (const Json& point : points)
            pairs << numberText(point["x"]) + ',' + numberText(point["y"]);
        removeChildren({"polygon", "polyline", "ellipse", "capsule"});
        addChild(toXml(kind.c_str(), {{"points", pairs.join(' ').toStdString()}}, {}), false);
        setAttribute("width", "0");
        setAttribute("height", "0");
    }

    void removeChildren(const QStringList& names) {
        std::vector<Splice> splices;
        const Element own = parseXmlElements(text_);
        for (const Element& child : own.children)
            if (names.contains(child.name))
                splices.push_back(makeRemovalSplice(text_, child));
        text_ = spliced(text_, std::move(splices));
    }

    void addChild(const QByteArray& child, bool comesFirst) {
        const Element own = parseXmlElements(text_);
        const QByteArray line = '\n' + indent_ + ' ' + child;
        if (own.isSelfClosed())
            text_ =
                text_.chopped(2) + '>' + line + '\n' + indent_ + "</" + own.name.toLatin1() + '>';
        else
            text_.insert(comesFirst || own.children.empty() ? own.inside : own.children.back().end,
                         line);
    }

    QByteArray text_;
    QByteArray indent_;
};

/// `moved` gets the text of each object that goes to a new layer, by that layer's index.
void editXmlLayer(const QByteArray& text, const Element& layer, const LayerEdit& edit,
                  std::vector<Splice>& splices, std::vector<QByteArray>& moved) {
    std::vector<Splice> objectSplices;
    const std::vector<const Element*> objects = layer.all("object");
    for (const auto& [index, objectUpdate] : edit.objects) {
        const Element& object = *objects.at(index);
        ElementText edited(text, object);
        edited.setValues(objectUpdate.values);
        edited.editProperties(objectUpdate.properties);
        if (objectUpdate.newLayer >= 0)
            moved[objectUpdate.newLayer] += "\n  " + edited.text();
        if (objectUpdate.isRemoved || objectUpdate.newLayer >= 0)
            objectSplices.push_back(makeRemovalSplice(text, object));
        else
            objectSplices.push_back({object.begin, object.end, edited.text()});
    }
    for (Splice& splice : objectSplices) {
        splice.begin -= layer.begin;
        splice.end -= layer.begin;
    }
    ElementText edited(text, layer, std::move(objectSplices));
    edited.setValues(edit.values);
    edited.editProperties(edit.properties);
    splices.push_back({layer.begin, layer.end, edited.text()});
}

QByteArray withPathPrefix(const QByteArray& text, const QString& prefix) {
    std::vector<Splice> splices;
    rebaseXml(parseXmlElements(text), attributeText(prefix).replace('\'', "&#39;"), splices);
    return spliced(text, std::move(splices));
}

} // namespace

QByteArray applyXmlEdits(const QByteArray& text, const QString& path, const MapEdits& edits) {
    const Element map = parseXmlElements(text);
    if (map.name != "map" || map.children.empty() || text.contains("<!ENTITY"))
        throw InputError(path, {},
                         "it is not written as Tiled writes a map; save it with Tiled first");
    std::vector<const Element*> layers;
    flattenXmlLayers(map, layers);
    std::vector<Splice> splices;
    std::vector<QByteArray> moved(edits.newLayers.size());
    for (const auto& [index, edit] : edits.layers)
        editXmlLayer(text, *layers.at(index), edit, splices, moved);

    const qsizetype end = map.children.back().end;
    for (std::size_t index = 0; index < edits.newLayers.size(); ++index) {
        QByteArray layer = toXml("objectgroup", edits.newLayers[index], " ");
        layer.insert(layer.lastIndexOf('\n'), moved[index]);
        splices.push_back({end, end, "\n " + layer});
    }
    for (const auto& [attribute, id] :
         {std::pair("nextlayerid", edits.nextLayerId), {"nextobjectid", edits.nextObjectId}})
        if (const auto old = findAttributeValue(map, attribute); old && !edits.newLayers.empty())
            splices.push_back({old->begin, old->end, QByteArray::number(id)});
    const QByteArray edited = spliced(text, std::move(splices));
    return edits.pathPrefix.isEmpty() ? edited : withPathPrefix(edited, edits.pathPrefix);
}

} // namespace hitscope::tiled
