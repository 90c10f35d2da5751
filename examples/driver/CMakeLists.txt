# cmake -S examples/driver -B example -DCMAKE_PREFIX_PATH=PREFIX && cmake --build example
cmake_minimum_required(VERSION 3.16)
project(driver C)
find_package(clcspv 0.2 REQUIRED)
add_compile_definitions("TARGET_DIR=\"${clcspv_TARGET_DIR}\"")

add_executable(driver driver.c)
target_link_libraries(driver PRIVATE clcspv::clcspv)

add_executable(driver-static driver.c)
target_link_libraries(driver-static PRIVATE clcspv::static)
