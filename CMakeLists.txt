cmake_minimum_required(VERSION 3.25)
project(Hitscope VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Debugger and editor for pixel-perfect collision and bitmap line of sight")

# A game that fetches this project gets only the Qt-free kernels unless it asks for more.
option(HITSCOPE_BUILD_CORE "Build Hitscope::core, which needs Qt" ${PROJECT_IS_TOP_LEVEL})
option(HITSCOPE_BUILD_CLI "Build hitscope-cli" ${PROJECT_IS_TOP_LEVEL})
option(HITSCOPE_BUILD_GUI "Build the window" ${PROJECT_IS_TOP_LEVEL})
option(HITSCOPE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(HITSCOPE_BUILD_BENCH "Build hitscope-bench" ${PROJECT_IS_TOP_LEVEL})
option(HITSCOPE_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(HITSCOPE_BUILD_FUZZER "Build hitscope-fuzz; use the fuzz preset" OFF)
option(HITSCOPE_WERROR "Treat compiler warnings as errors" OFF)
option(HITSCOPE_FORBID_SKIPS "Count a skipped test as a failure" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# moc reads no generated header, so a target need not wait for the libraries that it links.
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    # Only the kernels gain from -O3, and they ask for it themselves.
    string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

if(MSVC)
    add_compile_options(/W4 /utf-8 $<$<BOOL:${HITSCOPE_WERROR}>:/WX>)
else()
    # Fused multiply-adds would move the ties that docs/rules.md settles.
    add_compile_options(-Wall -Wextra -ffp-contract=off $<$<BOOL:${HITSCOPE_WERROR}>:-Werror>)
endif()
# g++ spends a quarter of its time collecting its own garbage, unless it may first use 512 MB.
add_compile_options($<$<AND:$<BOOL:${PROJECT_IS_TOP_LEVEL}>,$<CXX_COMPILER_ID:GNU>>:--param=ggc-min-heapsize=524288>)

# Compiles a target's sources as a few units, which takes a quarter of the time that they take apart. File-local names
# must therefore differ within a unit. A source joins the first of the patterns that matches its path; the rest make one unit.
function(hitscope_unity_build target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
                          UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
        set(unit rest)
        string(REPLACE "${CMAKE_CURRENT_SOURCE_DIR}/" "" path ${source})
        foreach(pattern IN LISTS ARGN)
            if(path MATCHES "${pattern}")
                string(REGEX REPLACE "[^a-z]+" "_" unit "${pattern}")
                break()
            endif()
        endforeach()
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
    endforeach()
endfunction()

include(GNUInstallDirs)
find_package(Threads REQUIRED)
if(HITSCOPE_BUILD_CORE)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Svg)
endif()

add_subdirectory(core)
if(HITSCOPE_BUILD_CORE)
    add_subdirectory(app)
endif()
if(HITSCOPE_INSTALL)
    add_subdirectory(resources/packaging)
endif()
if(TARGET hitscope_gui AND (HITSCOPE_BUILD_TESTS OR HITSCOPE_BUILD_BENCH))
    add_subdirectory(tests/driver)
endif()
if(HITSCOPE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(HITSCOPE_BUILD_BENCH AND TARGET hitscope_gui)
    add_subdirectory(tests/bench)
endif()
