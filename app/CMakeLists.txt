if(HITSCOPE_BUILD_CLI)
    add_subdirectory(cli)
endif()
