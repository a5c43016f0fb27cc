find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)
set(CMAKE_AUTOMOC ON)

# A library, so that the tests and the benchmark drive the very window that users get.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(hitscope_gui STATIC ${sources})
hitscope_unity_build(hitscope_gui "document/|shell/" "panels/|studies/")
target_include_directories(hitscope_gui PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hitscope_gui PUBLIC Hitscope::core Qt6::Widgets PRIVATE Qt6::Svg Threads::Threads)
target_compile_definitions(hitscope_gui PUBLIC HITSCOPE_VERSION="${PROJECT_VERSION}")
# The hot loops are in the core; widget glue gains nothing from -O2 but compile time.
target_compile_options(hitscope_gui PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>)
target_precompile_headers(hitscope_gui PRIVATE <QAction> <QApplication> <QBoxLayout> <QCheckBox> <QComboBox> <QDir>
                          <QFileDialog> <QGraphicsView> <QHeaderView> <QLabel> <QLineEdit> <QMouseEvent> <QPainter>
                          <QPushButton> <QTimer> <QToolButton> <QTreeView> <functional> <map> <thread>
                          <variant>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${resources}/icons/* ${resources}/examples/*)
list(FILTER files INCLUDE REGEX "\\.(svg|png|json|csv|hitscope|hitboxes|tmx|godot|tscn|tres|gd)$")
qt_add_resources(hitscope_gui hitscope_resources PREFIX / BASE ${resources} FILES ${files})

file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
qt_add_resources(hitscope_gui hitscope_manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${pages})

add_executable(hitscope WIN32 MACOSX_BUNDLE main.cpp)
hitscope_describe_program(hitscope Hitscope)
target_link_libraries(hitscope PRIVATE hitscope_gui)
