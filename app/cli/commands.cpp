#include "command.h"

namespace hitscope::cli {

// Each is in the file of its name.
Command checkCommand();
Command pairCommand();
Command explainCommand();
Command missmapCommand();
Command visibilityCommand();
Command gapsCommand();
Command enginesCommand();
Command framesCommand();
Command renderCommand();
Command importCommand();
Command sweepCommand();
Command replayCommand();

std::vector<Command> allCommands() {
    return {
        checkCommand(),   pairCommand(),   explainCommand(), missmapCommand(), visibilityCommand(), gapsCommand(),
        enginesCommand(), framesCommand(), renderCommand(),  importCommand(),  sweepCommand(),      replayCommand(),
    };
}

} // namespace hitscope::cli
