find_package(Qt6 6.4 REQUIRED COMPONENTS Test Widgets)

add_library(hitscope_window_driver STATIC window_driver.cpp)
target_include_directories(hitscope_window_driver PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(hitscope_window_driver PUBLIC hitscope_gui PRIVATE Qt6::Test)
