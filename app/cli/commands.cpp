#include "command.h"

#include <hitscope/studies/study.h>

namespace hitscope::cli {

// Each is in the file of its name.
Command checkCommand();
Command pairCommand();
Command explainCommand();
Command studyCommand(const Study& study);
Command mendCommand();
Command auditCommand();
Command recordCommand();
Command replayCommand();
Command framesCommand();
Command hitboxesCommand();
Command fitCommand();
Command exportCommand();
Command maskCommand();
Command renderCommand();
Command importCommand();

std::vector<Command> allCommands() {
    std::vector all{checkCommand(), pairCommand(), explainCommand(), auditCommand()};
    std::ranges::transform(allStudies(), std::back_inserter(all), studyCommand);
    all.insert(all.end(),
               {mendCommand(), recordCommand(), replayCommand(), framesCommand(), hitboxesCommand(),
                fitCommand(), exportCommand(), maskCommand(), renderCommand(), importCommand()});
    return all;
}

} // namespace hitscope::cli
