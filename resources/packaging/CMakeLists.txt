include(CMakePackageConfigHelpers)

set(resources ${PROJECT_SOURCE_DIR}/resources)
if(WIN32)
    # Everything lies beside the programs.
    set(CMAKE_INSTALL_BINDIR .)
    set(data_folder .)
    set(doc_folder .)
    set(licence_name LICENSE.txt)
else()
    set(data_folder ${CMAKE_INSTALL_DATADIR}/hitscope)
    set(doc_folder ${CMAKE_INSTALL_DATADIR}/doc/hitscope)
    set(licence_name copyright)
endif()
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Hitscope)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME libraries)
# Only the headers that docs/library.md names are promised. The others are installed because those include them.
function(hitscope_install_library name)
    set_target_properties(hitscope_${name} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS hitscope_${name} EXPORT Hitscope-${name})
    install(EXPORT Hitscope-${name} NAMESPACE Hitscope:: DESTINATION ${cmake_folder})
    foreach(header IN LISTS ARGN)
        cmake_path(GET header PARENT_PATH folder)
        install(FILES ${PROJECT_SOURCE_DIR}/core/hitscope/${header}
                DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/hitscope/${folder})
    endforeach()
endfunction()

hitscope_install_library(pixel pixel/bitmap.h pixel/geometry.h pixel/mask.h pixel/sight.h)
if(HITSCOPE_BUILD_CORE)
    hitscope_install_library(core
        formats/scene_file.h report/findings.h report/report.h
        # What those three include:
        base/problem.h base/progress.h collision/pair.h geometry/hit_shape.h geometry/vec2.h raster/box_index.h
        raster/collider_geometry.h raster/prepared_scene.h raster/raster.h scene/art.h scene/engine.h
        scene/expectation.h scene/hitbox.h scene/import_source.h scene/picture.h scene/piece.h scene/pose.h scene/scene.h
        scene/shape.h scene/shared_list.h scene/sprite.h sight/line.h)
    install(FILES ${PROJECT_SOURCE_DIR}/core/HitscopeDependencies.cmake DESTINATION ${cmake_folder})
endif()
configure_file(HitscopeConfig.cmake.in HitscopeConfig.cmake @ONLY)
write_basic_package_version_file(HitscopeConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/HitscopeConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/HitscopeConfigVersion.cmake
        DESTINATION ${cmake_folder})

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${doc_folder} RENAME ${licence_name})
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION ${doc_folder} OPTIONAL)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${doc_folder})
if(HITSCOPE_BUILD_CORE)
    install(DIRECTORY ${resources}/examples ${resources}/recorders ${resources}/schemas DESTINATION ${data_folder}
            PATTERN __pycache__ EXCLUDE PATTERN *.in EXCLUDE)
endif()

if(TARGET hitscope-cli)
    install(TARGETS hitscope-cli RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR})
    if(UNIX AND NOT CMAKE_CROSSCOMPILING)
        # The program writes its own manual, so that it cannot differ from --help.
        set(manual ${CMAKE_CURRENT_BINARY_DIR}/hitscope-cli.1)
        install(CODE "execute_process(COMMAND [[$<TARGET_FILE:hitscope-cli>]] --manual OUTPUT_FILE [[${manual}]]
                                      ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)")
        install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    endif()
endif()

if(TARGET hitscope)
    install(TARGETS hitscope RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR} BUNDLE DESTINATION .)
    if(UNIX)
        configure_file(hitscope.1.in hitscope.1 @ONLY)
        install(FILES ${CMAKE_CURRENT_BINARY_DIR}/hitscope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    endif()
    if(UNIX AND NOT APPLE)
        install(FILES hitscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
        install(FILES hitscope.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
        install(FILES local.hitscope.hitscope.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
        install(FILES ${resources}/icons/hitscope.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
    endif()
endif()

set(HITSCOPE_RUNTIME_DIR "" CACHE PATH "A folder of libraries, plug-ins and their licences to install with the programs")
if(HITSCOPE_RUNTIME_DIR)
    install(DIRECTORY ${HITSCOPE_RUNTIME_DIR}/ DESTINATION ${CMAKE_INSTALL_BINDIR})
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(packages.cmake)
endif()
