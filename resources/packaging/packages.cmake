set(CPACK_PACKAGE_NAME hitscope)
set(CPACK_PACKAGE_VENDOR "The Hitscope authors")
set(CPACK_PACKAGE_CONTACT "The Hitscope authors" CACHE STRING "The maintainer that packages name")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
set(CPACK_PACKAGE_DESCRIPTION
    "Hitscope shows where a game's sampled collision and sight tests differ from
the exact answer, and why. This package holds the window, the console program,
the examples, and the libraries with their headers.")
set(CPACK_PACKAGE_FILE_NAME hitscope-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_GENERATOR TGZ)
find_program(HITSCOPE_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(WIN32)
    set(CPACK_GENERATOR ZIP)
    set(CPACK_PACKAGE_FILE_NAME hitscope-${PROJECT_VERSION}-windows-${CMAKE_SYSTEM_PROCESSOR})
    # The static libraries would link only with the compiler that made them.
    set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} Hitscope programs /)
elseif(HITSCOPE_DPKG_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/compress_manuals.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(HITSCOPE_BUILD_CORE)
    # Qt loads these as it runs, so the linker's list lacks them. Reports need a font even without a desktop.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS
        "qt6-qpa-plugins, qt6-image-formats-plugins, libqt6svg6, fonts-dejavu-core | fonts-noto-core | fonts-liberation")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, hicolor-icon-theme, shared-mime-info")
endif()
# For building against the libraries, and for the example game.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libhwy-dev, qt6-base-dev, qt6-svg-dev, zlib1g-dev, libgif-dev, \
libzstd-dev, libwebp-dev, libgeos-dev, libyaml-cpp-dev, python3-pygame")

include(CPack)
