cmake_minimum_required(VERSION 3.13)
project(examples C)

find_package(polyradix 0.1 REQUIRED)

add_executable(sign sign.c)
target_link_libraries(sign PRIVATE polyradix::polyradix)

add_executable(agree agree.c)
target_link_libraries(agree PRIVATE polyradix::static)
