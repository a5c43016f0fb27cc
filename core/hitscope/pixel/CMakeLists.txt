find_package(hwy 1.0 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(hitscope_pixel STATIC ${sources})
# Highway compiles some of its files once for each instruction set.
set_target_properties(hitscope_pixel PROPERTIES UNITY_BUILD OFF)
add_library(Hitscope::pixel ALIAS hitscope_pixel)
target_compile_features(hitscope_pixel PUBLIC cxx_std_20)
target_include_directories(hitscope_pixel PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core>
                                                 $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(hitscope_pixel PRIVATE hwy::hwy)
target_compile_options(hitscope_pixel PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O3>)
# AVX-512 pays only where it counts bits itself. The kernels keep vectors in structs, which SVE and RVV forbid.
set_source_files_properties(pair_kernels.cpp PROPERTIES COMPILE_DEFINITIONS HWY_WANT_AVX3_DL)
target_compile_definitions(hitscope_pixel PRIVATE
    "HWY_DISABLED_TARGETS=(HWY_AVX3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# GCC would regroup the long chains of ORs until they no longer fit in registers.
set_source_files_properties(pair_kernels.cpp PROPERTIES COMPILE_OPTIONS
    "$<$<CXX_COMPILER_ID:GNU>:-fno-tree-reassoc;-fno-tree-ter>")
