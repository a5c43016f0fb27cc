#include <hitscope/io/yaml.h>

#include <hitscope/io/json.h>
#include <hitscope/io/reader_limits.h>
#include <hitscope/io/text.h>

#include <yaml-cpp/yaml.h>

namespace hitscope {
namespace {

struct YamlConverter {
    const QString& path;
    const std::set<std::string>& textKeys;
    std::int64_t sizeBudget;

    Json convert(const YAML::Node& node, int depth, bool isText) {
        // An alias can refer to its own ancestor, or double the tree at each step (the "billion
        // laughs" file), so depth and size are limited.
        sizeBudget -= 1 + std::ssize(node.Scalar());
        if (depth > limits::nesting || sizeBudget < 0)
            throw InputError(path, QString("line %1").arg(node.Mark().line + 1),
                             "it is nested too deep, or its aliases repeat too much");
        if (node.IsScalar()) {
            bool isNumber = false;
            const double number = QByteArrayView(node.Scalar()).toDouble(&isNumber);
            return isNumber && !isText && std::isfinite(number)
                       ? Json(number)
                       : Json(QString::fromStdString(node.Scalar()));
        }
        Json result;
        if (node.IsSequence())
            result = Json::array();
        else if (node.IsMap())
            result = Json{{"@", node.Mark().line + 1}};
        for (const auto& item : node) {
            if (node.IsSequence()) {
                result.push_back(convert(item, depth + 1, false));
                continue;
            }
            const std::string& key = item.first.Scalar();
            auto& members = result.get_ref<Json::object_t&>();
            if (item.first.Mark().line != node.Mark().line)
                members.emplace_back('@' + key, item.first.Mark().line + 1);
            sizeBudget -= std::ssize(key);
            if (!key.starts_with('@') && !key.empty())
                members.emplace_back(key, convert(item.second, depth + 1, textKeys.contains(key)));
        }
        return result;
    }
};

} // namespace

JsonFile parseYaml(const QByteArray& bytes, const QString& path,
                   const std::set<std::string>& textKeys) {
    checkCount(path, bytes.size(), limits::yamlBytes, "byte");
    try {
        const YAML::Node root = YAML::Load(toUtf8(bytes).toStdString());
        return {path,
                std::make_shared<const Json>(
                    YamlConverter{path, textKeys, 4 * bytes.size() + 1}.convert(root, 0, false))};
    } catch (const YAML::Exception& error) {
        throw InputError(path, QString("line %1").arg(error.mark.line + 1),
                         "this is not valid YAML: " + QString::fromStdString(error.msg));
    }
}

} // namespace hitscope
