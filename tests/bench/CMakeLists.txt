find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)
find_package(benchmark REQUIRED)

# pygame and libtcod are loaded when the program runs, so the build is the same with and without them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(hitscope-bench ${sources} ../support/chromium.cpp)
target_compile_definitions(hitscope-bench PRIVATE HITSCOPE_GAMES_DIR="${PROJECT_SOURCE_DIR}/tests/fixtures/games")
target_link_libraries(hitscope-bench PRIVATE hitscope_window_driver benchmark::benchmark)
hitscope_unity_build(hitscope-bench)
find_package(box2d 2.4 QUIET)
if(box2d_FOUND)
    target_link_libraries(hitscope-bench PRIVATE box2d::box2d)
    target_compile_definitions(hitscope-bench PRIVATE HITSCOPE_HAS_BOX2D)
endif()
# Debian has OpenCV's CMake files only in the package of all its modules.
find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4)
find_library(OPENCV_CORE opencv_core)
find_library(OPENCV_IMGPROC opencv_imgproc)
if(OPENCV_INCLUDE_DIR AND OPENCV_CORE AND OPENCV_IMGPROC)
    target_include_directories(hitscope-bench SYSTEM PRIVATE ${OPENCV_INCLUDE_DIR})
    target_link_libraries(hitscope-bench PRIVATE ${OPENCV_IMGPROC} ${OPENCV_CORE})
    target_compile_definitions(hitscope-bench PRIVATE HITSCOPE_HAS_OPENCV)
endif()

if(HITSCOPE_BUILD_TESTS)
    add_test(NAME bench.missing_peers COMMAND hitscope-bench --quick --filter "pixel.(contactMap|visibility)")
    set_tests_properties(bench.missing_peers PROPERTIES
        ENVIRONMENT "HITSCOPE_PYGAME=no-such-folder;HITSCOPE_LIBTCOD=no-such-library"
        PASS_REGULAR_EXPRESSION "Missing: pygame.*Missing: libtcod")
endif()
