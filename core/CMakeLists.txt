add_subdirectory(hitscope/pixel)
if(NOT HITSCOPE_BUILD_CORE)
    return()
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS hitscope/*.cpp)
list(FILTER sources EXCLUDE REGEX "/core/hitscope/pixel/")
add_library(hitscope_core STATIC ${sources})
add_library(Hitscope::core ALIAS hitscope_core)
hitscope_unity_build(hitscope_core "formats/godot/export/" "formats/godot/" "formats/[a-l][a-z_]*/" "formats/[a-z_]+/" "io/|formats/" "studies/re" "studies/"
                     "paint/|report/|maps/" "collision/|sight/|analysis/")
target_link_libraries(hitscope_core PUBLIC Hitscope::pixel Qt6::Gui $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
                                    PRIVATE Hitscope::dependencies)
# It compiles stb_image, whose names and macros are kept from the other files.
set_source_files_properties(hitscope/formats/image/stb_decoder.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

set(assets ${PROJECT_SOURCE_DIR}/resources/report)
file(READ ${assets}/style.css report_style)
file(READ ${assets}/script.js report_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets}/style.css ${assets}/script.js)
configure_file(${assets}/assets.h.in generated/report_assets.h @ONLY)
set(recorders ${PROJECT_SOURCE_DIR}/resources/recorders)
foreach(script pygame_recorder.py godot_recorder.gd godot3_recorder.gd godot4_recorder.gd hitscope-recorder.js)
    cmake_path(GET script STEM name)
    file(READ ${recorders}/${script} ${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recorders}/${script})
endforeach()
configure_file(${recorders}/assets.h.in generated/recorder_assets.h @ONLY)
target_include_directories(hitscope_core PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

target_include_directories(hitscope_core SYSTEM PRIVATE ${Stb_INCLUDE_DIR})
target_precompile_headers(hitscope_core PRIVATE <QImage> <QPainter> <QHash> <QDir> <QStringList> <algorithm> <cmath>
                          <functional> <map> <memory> <mutex> <optional> <span> <variant> <vector>
                          <QRegularExpression> <QSet> <nlohmann/json.hpp>)
