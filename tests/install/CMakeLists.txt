# Debian's own Python comes first, since it is the one that has Debian's python3-jsonschema.
find_program(HITSCOPE_PYTHON NAMES python3 HINTS /usr/bin)
if(HITSCOPE_FORBID_SKIPS AND NOT HITSCOPE_PYTHON)
    message(FATAL_ERROR "The tests of schemas and of installing need Python 3")
endif()
if(NOT HITSCOPE_PYTHON OR NOT TARGET hitscope-cli OR CMAKE_CROSSCOMPILING)
    return()
endif()

function(hitscope_python_test name script)
    add_test(NAME ${name} COMMAND ${HITSCOPE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 ${on_skip} "OK \\(skipped=")
    set_property(TEST ${name} PROPERTY ENVIRONMENT
                 HITSCOPE_BUILD=${PROJECT_BINARY_DIR} HITSCOPE_CLI=$<TARGET_FILE:hitscope-cli>
                 HITSCOPE_HAS_WINDOW=$<TARGET_EXISTS:hitscope> HITSCOPE_CMAKE=${CMAKE_COMMAND}
                 CMAKE_GENERATOR=${CMAKE_GENERATOR} CXX=${CMAKE_CXX_COMPILER})
endfunction()

hitscope_python_test(schemas schema_test.py)
if(HITSCOPE_INSTALL AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    hitscope_python_test(install.prefix install_test.py MovedPrefix)
    hitscope_python_test(install.packages install_test.py Packages)
    hitscope_python_test(install.git install_test.py GitUrl)
    set_tests_properties(install.prefix install.packages install.git PROPERTIES LABELS install)
    # Installing writes to the build folder.
    set_tests_properties(install.prefix install.packages PROPERTIES RESOURCE_LOCK installing)
endif()
