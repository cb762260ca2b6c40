# Use it with add_subdirectory, and link to palestra::palestra.
cmake_minimum_required(VERSION 3.16)
project(palestra VERSION 0.1.0 LANGUAGES CXX)

add_library(palestra INTERFACE)
add_library(palestra::palestra ALIAS palestra)
target_include_directories(palestra INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_features(palestra INTERFACE cxx_std_17)
