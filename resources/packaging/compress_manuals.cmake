# Run by CPack on the files of a package. Debian keeps manuals compressed.
if(CPACK_GENERATOR STREQUAL "DEB")
    file(GLOB_RECURSE manuals "${CPACK_TEMPORARY_DIRECTORY}/*.1")
    foreach(manual IN LISTS manuals)
        execute_process(COMMAND gzip -9nf ${manual} COMMAND_ERROR_IS_FATAL ANY)
    endforeach()
endif()
