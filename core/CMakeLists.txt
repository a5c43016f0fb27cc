add_subdirectory(hitscope/pixel)
