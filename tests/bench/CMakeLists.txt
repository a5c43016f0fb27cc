find_package(Qt6 6.4 REQUIRED COMPONENTS Gui)
find_package(benchmark REQUIRED)

# pygame and libtcod are loaded when the program runs, so the build is the same with and without them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(hitscope-bench ${sources})
target_link_libraries(hitscope-bench PRIVATE Hitscope::pixel Qt6::Gui benchmark::benchmark)
