add_subdirectory(hitscope/pixel)
if(NOT HITSCOPE_BUILD_CORE)
    return()
endif()

find_package(nlohmann_json 3.11 REQUIRED GLOBAL)
find_package(ZLIB REQUIRED)
find_package(GIF 5 REQUIRED)
find_package(PkgConfig REQUIRED)
set(codec_modules libzstd libwebpdemux libwebp stb geos yaml-cpp)
pkg_check_modules(codecs REQUIRED ${codec_modules})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS hitscope/*.cpp)
list(FILTER sources EXCLUDE REGEX "/core/hitscope/pixel/")
add_library(hitscope_core STATIC ${sources})
add_library(Hitscope::core ALIAS hitscope_core)
hitscope_unity_build(hitscope_core "formats/godot/export/" "formats/godot/" "formats/[a-l][a-z_]*/" "formats/[a-z_]+/" "io/|formats/" "studies/re" "studies/"
                     "paint/|report/|maps/" "collision/|sight/|analysis/")
target_link_libraries(hitscope_core PUBLIC Hitscope::pixel Qt6::Gui $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
                                    PRIVATE Qt6::Svg Threads::Threads)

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

target_include_directories(hitscope_core SYSTEM PRIVATE ${codecs_INCLUDE_DIRS} ${GIF_INCLUDE_DIRS} ${ZLIB_INCLUDE_DIRS})
# These are paths of this machine. An installed copy finds its own, in resources/packaging/HitscopeConfig.cmake.in.
foreach(library IN LISTS codecs_LINK_LIBRARIES GIF_LIBRARIES ITEMS ZLIB::ZLIB)
    target_link_libraries(hitscope_core PRIVATE $<BUILD_INTERFACE:${library}>)
endforeach()
target_precompile_headers(hitscope_core PRIVATE <QImage> <QPainter> <QHash> <QDir> <QStringList> <algorithm> <cmath>
                          <functional> <map> <memory> <mutex> <optional> <span> <variant> <vector>
                          <QRegularExpression> <QSet> <nlohmann/json.hpp>)
