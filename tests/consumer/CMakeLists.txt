# A game's project, which tests/install builds against each way of getting Hitscope.
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES CXX)

if(HITSCOPE_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(Hitscope GIT_REPOSITORY ${HITSCOPE_GIT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(Hitscope)
else()
    find_package(Hitscope 1.0 REQUIRED ${HITSCOPE_COMPONENTS})
endif()

add_executable(pixel_example pixel_example.cpp)
target_link_libraries(pixel_example PRIVATE Hitscope::pixel)

if(TARGET Hitscope::core)
    add_executable(core_example core_example.cpp)
    target_link_libraries(core_example PRIVATE Hitscope::core)
    add_executable(interface_test interface/interface_test.cpp)
    target_link_libraries(interface_test PRIVATE Hitscope::core)
endif()
