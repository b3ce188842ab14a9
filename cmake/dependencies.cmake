# The Debian and Ubuntu packages of all that is not found, so that one message names them all.
set(missing "")

macro(undula_require name package)
  find_package(${name} QUIET ${ARGN})
  if(NOT ${name}_FOUND)
    list(APPEND missing ${package})
  endif()
endmacro()

set(openmp libomp-dev)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(openmp g++)
endif()
undula_require(OpenMP ${openmp} COMPONENTS CXX)
undula_require(Threads libc6-dev)
undula_require(fmt libfmt-dev)
undula_require(Eigen3 libeigen3-dev NO_MODULE)
undula_require(yaml-cpp libyaml-cpp-dev)
undula_require(HDF5 libhdf5-dev COMPONENTS C HL)
undula_require(ZLIB zlib1g-dev)
undula_require(CLI11 libcli11-dev)
undula_require(nlohmann_json nlohmann-json3-dev)
undula_require(ICU libicu-dev COMPONENTS uc)
if(UNDULA_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  undula_require(MPI libopenmpi-dev COMPONENTS CXX)
endif()
if(UNDULA_TESTS)
  undula_require(GTest libgmock-dev)
endif()

# yaml-cpp 0.8 moved its target into a namespace.
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp INTERFACE IMPORTED)
  target_link_libraries(yaml-cpp::yaml-cpp INTERFACE yaml-cpp)
endif()

# The same for a library whose CMake files not every distribution ships. Its target is name::name.
function(undula_require_plain name header package)
  string(TOUPPER ${name} prefix)
  find_path(${prefix}_INCLUDE_DIR ${header})
  find_library(${prefix}_LIBRARY ${name})
  if(NOT ${prefix}_INCLUDE_DIR OR NOT ${prefix}_LIBRARY)
    set(missing ${missing} ${package} PARENT_SCOPE)
  endif()
  add_library(${name}::${name} UNKNOWN IMPORTED)
  set_target_properties(${name}::${name} PROPERTIES
    IMPORTED_LOCATION ${${prefix}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${prefix}_INCLUDE_DIR})
endfunction()

undula_require_plain(csv csv.h libcsv-dev)
undula_require_plain(md sha2.h libmd-dev)
undula_require_plain(muparser muParser.h libmuparser-dev)
undula_require_plain(netcdf netcdf.h libnetcdf-dev)
undula_require_plain(polyclipping polyclipping/clipper.hpp libpolyclipping-dev)
undula_require_plain(udunits2 udunits2.h libudunits2-dev)

find_path(BOOST_POLYGON_INCLUDE_DIR boost/polygon/voronoi.hpp)
if(NOT BOOST_POLYGON_INCLUDE_DIR)
  list(APPEND missing libboost-dev)
endif()

# GDAL is not linked but loaded when a case needs it, by the path that ends in its ABI's number.
if(UNDULA_GDAL)
  find_path(GDAL_INCLUDE_DIR gdal.h PATH_SUFFIXES gdal)
  find_library(GDAL_LIBRARY gdal)
  if(GDAL_INCLUDE_DIR AND UNDULA_GDAL STREQUAL "WHEELS")
    set(UNDULA_GDAL_LIBRARY WHEELS)  # See src/formats/gdal/copies.hpp.
  elseif(GDAL_INCLUDE_DIR AND GDAL_LIBRARY)
    file(REAL_PATH ${GDAL_LIBRARY} UNDULA_GDAL_LIBRARY)
    string(REGEX REPLACE "(\\.so\\.[0-9]+)[.0-9]*$" "\\1" UNDULA_GDAL_LIBRARY ${UNDULA_GDAL_LIBRARY})
  elseif(NOT UNDULA_GDAL STREQUAL "AUTO")
    list(APPEND missing libgdal-dev)
  endif()
endif()

include(cmake/python.cmake)

if(missing)
  list(JOIN missing " " missing)
  message(FATAL_ERROR "Libraries that Undula needs were not found. On Debian or Ubuntu, run\n"
                      "  apt-get install ${missing}\n"
                      "Elsewhere install the same libraries, and name their prefix in CMAKE_PREFIX_PATH.")
endif()
