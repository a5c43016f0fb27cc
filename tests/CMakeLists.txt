find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Test)
find_package(hwy 1.0 REQUIRED)
set(CMAKE_AUTOMOC ON)

# The naive versions in the tests need inlining; more optimisation would take longer than it saves.
function(hitscope_test_code target)
    hitscope_unity_build(${target})
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Og>)
endfunction()

add_library(hitscope_test_main STATIC support/suite.cpp)
hitscope_test_code(hitscope_test_main)
target_include_directories(hitscope_test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hitscope_test_main PUBLIC Qt6::Test Qt6::Gui)
if(WIN32 AND CMAKE_CROSSCOMPILING)
    # Where Wine shows the build machine's files.
    set(drive Z:)
endif()
target_compile_definitions(hitscope_test_main PUBLIC HITSCOPE_SOURCE_DIR="${drive}${PROJECT_SOURCE_DIR}")

# What CTest makes of output that tells of a skipped test.
if(HITSCOPE_FORBID_SKIPS)
    set(on_skip FAIL_REGULAR_EXPRESSION)
else()
    set(on_skip SKIP_REGULAR_EXPRESSION)
endif()

# One program a folder, since linking is slow, and one CTest test for each *_test.cpp in it.
function(hitscope_test_folder folder)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "MAIN" "LIBRARIES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${folder}-tests ${sources} ${ARG_MAIN})
    hitscope_test_code(${folder}-tests)
    target_link_libraries(${folder}-tests PRIVATE hitscope_test_main ${ARG_LIBRARIES})
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM suite)
        add_test(NAME ${folder}.${suite} COMMAND ${folder}-tests ${suite})
        set_tests_properties(${folder}.${suite} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 900
                             ${on_skip} "Totals: [0-9]+ passed, 0 failed, [1-9][0-9]* skipped")
    endforeach()
endfunction()

hitscope_test_folder(pixel MAIN support/core_main.cpp LIBRARIES Hitscope::pixel hwy::hwy)
target_compile_definitions(pixel-tests PRIVATE HWY_WANT_AVX3_DL)

if(NOT HITSCOPE_BUILD_CORE)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(suite|[a-z]+_main)\\.cpp$")
add_library(hitscope_test_support STATIC ${sources})
hitscope_test_code(hitscope_test_support)
target_link_libraries(hitscope_test_support PUBLIC hitscope_test_main Hitscope::core)
target_compile_definitions(hitscope_test_support PUBLIC HITSCOPE_BIN_DIR="${drive}${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

add_subdirectory(fuzz)

hitscope_test_folder(core MAIN support/core_main.cpp LIBRARIES hitscope_test_support hitscope_fuzz_targets)
find_package(box2d 2.4 QUIET)
if(box2d_FOUND)
    target_link_libraries(core-tests PRIVATE box2d::box2d)
    target_compile_definitions(core-tests PRIVATE HITSCOPE_HAS_BOX2D)
endif()
if(HITSCOPE_BUILD_CLI)
    hitscope_test_folder(cli MAIN support/core_main.cpp LIBRARIES hitscope_test_support)
    add_dependencies(cli-tests hitscope-cli)
    set_tests_properties(cli.memory_test PROPERTIES LABELS memory)
endif()

if(HITSCOPE_BUILD_CLI AND HITSCOPE_BUILD_GUI)
    hitscope_test_folder(gui MAIN support/gui_main.cpp LIBRARIES hitscope_test_support hitscope_window_driver)
    add_dependencies(gui-tests hitscope-cli)
    # The longest test starts first, so that the others run beside it.
    set_tests_properties(gui.random_use_test PROPERTIES COST 100)
    add_executable(hitscope-screenshots screenshots/main.cpp)
    hitscope_test_code(hitscope-screenshots)
    target_link_libraries(hitscope-screenshots PRIVATE hitscope_test_support hitscope_window_driver)
endif()
add_subdirectory(install)

# The install tests build these against an installed Hitscope. Compiling them here too puts them under the linters.
add_library(consumer-examples OBJECT consumer/core_example.cpp consumer/pixel_example.cpp
            consumer/interface/interface_test.cpp)
target_link_libraries(consumer-examples PRIVATE Hitscope::core)
