#include "command.h"

namespace hitscope::cli {

// Each is in the file of its name.
Command checkCommand();
Command pairCommand();
Command explainCommand();
Command sweepCommand();
Command replayCommand();

std::vector<Command> allCommands() {
    return {
        checkCommand(), pairCommand(), explainCommand(), sweepCommand(), replayCommand(),
    };
}

} // namespace hitscope::cli
