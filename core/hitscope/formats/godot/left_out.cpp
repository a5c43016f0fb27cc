#include <hitscope/formats/godot/left_out.h>

#include <hitscope/base/phrases.h>

namespace hitscope::godot {

std::optional<Problem> LeftOutShapes::report(const NodeTree& tree) const {
    std::map<std::pair<Cause, QString>, std::vector<int>> nodesByReason;
    for (const auto& [node, reason] : shapes_)
        nodesByReason[reason].push_back(node);
    ReadContext& reading = tree.project().reading();
    std::optional<Problem> unread;
    for (const auto& [why, nodes] : nodesByReason) {
        QStringList names;
        for (const int node : nodes)
            names << inQuotes(tree[node].path);
        const Problem problem{Severity::Error, tree.file().path,
                              tree.describeLocation(nodes.front()),
                              listFirstFew(names) + (nodes.size() == 1 ? " is" : " are") +
                                  " left out: " + why.second};
        if (why.first == Cause::Invalid)
            reading.warnOfInvalidShape(problem.file, problem.cause, problem.place);
        else
            reading.warn(problem.file, problem.cause, problem.place);
        if (why.first == Cause::Unread && !unread)
            unread = problem;
    }
    return unread;
}

} // namespace hitscope::godot
