#include <hitscope/formats/format.h>

namespace hitscope {

extern const Format gameLogFormat{
    .title = "a recorder's log of a game",
    .kinds = {FileKind::GameLog},
    .sniff = [](const FileSample& file) { return file.has("hitscopeLog"); },
    .suffixes = "hitlog",
    .advice = "hitscope-cli record makes a scene and a trace of it"};

} // namespace hitscope
