cmake_minimum_required(VERSION 3.25)
project(Hitscope VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Debugger and editor for pixel-perfect collision and bitmap line of sight")

# A game that fetches this project gets only the Qt-free kernels unless it asks for more.
option(HITSCOPE_BUILD_CORE "Build Hitscope::core, which needs Qt" ${PROJECT_IS_TOP_LEVEL})
option(HITSCOPE_BUILD_CLI "Build hitscope-cli" ${PROJECT_IS_TOP_LEVEL})
option(HITSCOPE_BUILD_GUI "Build the window" ${PROJECT_IS_TOP_LEVEL})
option(HITSCOPE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(HITSCOPE_BUILD_BENCH "Build hitscope-bench" ${PROJECT_IS_TOP_LEVEL})
option(HITSCOPE_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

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

include(GNUInstallDirs)
find_package(Threads REQUIRED)
if(HITSCOPE_BUILD_CORE)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Svg)
endif()

add_subdirectory(core)
if(HITSCOPE_BUILD_CORE)
    add_subdirectory(app)
    add_subdirectory(resources)
endif()
if(HITSCOPE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(HITSCOPE_BUILD_BENCH)
    add_subdirectory(tests/bench)
endif()
