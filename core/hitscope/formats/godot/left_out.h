#pragma once

#include <hitscope/formats/godot/node_tree.h>

namespace hitscope::godot {

/// The shapes of a scene that Hitscope does not test, by their nodes.
class LeftOutShapes {
public:
    enum class Cause {

        /// The engine cannot test it as it is written, or it is past a limit.
        Invalid,
        /// The engine has it, but its file is missing or binary.
        Unread,
    };

    /// Only the first for each node counts.
    void add(int node, Cause cause, const QString& reason) {
        shapes_.try_emplace(node, cause, reason);
    }
    void add(const LeftOutShapes& others) {
        shapes_.insert(others.shapes_.begin(), others.shapes_.end());
    }
    /// One warning for each reason. Returns the first about unread shapes, as an error.
    std::optional<Problem> report(const NodeTree& tree) const;

private:
    std::map<int, std::pair<Cause, QString>> shapes_;
};

} // namespace hitscope::godot
