# The targets are part of every build: the tests replay the fixtures through them.
add_library(hitscope_fuzz_targets STATIC targets.cpp)
hitscope_test_code(hitscope_fuzz_targets)
target_link_libraries(hitscope_fuzz_targets PUBLIC hitscope_test_support)

add_library(hitscope_fuzz_entry OBJECT entry.cpp)
target_link_libraries(hitscope_fuzz_entry PUBLIC hitscope_fuzz_targets)

if(HITSCOPE_BUILD_FUZZER)
    add_executable(hitscope-fuzz)
    target_link_libraries(hitscope-fuzz PRIVATE hitscope_fuzz_entry)
    target_link_options(hitscope-fuzz PRIVATE -fsanitize=fuzzer)
endif()
