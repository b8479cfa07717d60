# Made by polyradix: see ec.h. Add this folder with add_subdirectory, and link to {{ prefix }}ec.
cmake_minimum_required(VERSION 3.13)
project({{ prefix }}ec LANGUAGES C)

add_library({{ prefix }}ec STATIC ec.c)
target_include_directories({{ prefix }}ec PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_features({{ prefix }}ec PUBLIC c_std_99)

# {{ prefix }}ec_test(), for the firmware to call once.
add_library({{ prefix }}ec_test STATIC EXCLUDE_FROM_ALL ec_test.c)
target_compile_definitions({{ prefix }}ec_test PRIVATE EC_NO_MAIN)
target_link_libraries({{ prefix }}ec_test PUBLIC {{ prefix }}ec)
//% if target == "portable"

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR AND NOT CMAKE_CROSSCOMPILING)
  enable_testing()
  add_executable(known_answers ec_test.c)
  target_link_libraries(known_answers PRIVATE {{ prefix }}ec)
  add_test(NAME known_answers COMMAND known_answers)
endif()
//% endif
