find_package(hwy 1.0 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(hitscope_pixel STATIC ${sources})
add_library(Hitscope::pixel ALIAS hitscope_pixel)
target_compile_features(hitscope_pixel PUBLIC cxx_std_20)
target_include_directories(hitscope_pixel PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core>
                                                 $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(hitscope_pixel PRIVATE hwy::hwy)
target_compile_options(hitscope_pixel PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O3>)
