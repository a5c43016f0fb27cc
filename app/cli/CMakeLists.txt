file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(hitscope-cli ${sources})
hitscope_unity_build(hitscope-cli)
# The macros of <windows.h> are kept from the other files.
set_source_files_properties(streams.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
hitscope_describe_program(hitscope-cli "Hitscope console")
target_link_libraries(hitscope-cli PRIVATE Hitscope::core)
target_compile_definitions(hitscope-cli PRIVATE HITSCOPE_VERSION="${PROJECT_VERSION}")
# The hot loops are in the core.
target_compile_options(hitscope-cli PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>)
