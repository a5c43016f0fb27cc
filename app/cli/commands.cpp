#include "command.h"

namespace hitscope::cli {

// Each is in the file of its name.
Command checkCommand();
Command pairCommand();
Command explainCommand();

std::vector<Command> allCommands() {
    return {
        checkCommand(),
        pairCommand(),
        explainCommand(),
    };
}

} // namespace hitscope::cli
