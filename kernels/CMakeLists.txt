add_library(undula_kernels STATIC
  device.cpp executor.cpp halos.cpp ranks.cpp schedule.cpp cpu/loops.cpp cpu/queue.cpp)
target_link_libraries(undula_kernels PUBLIC undula_base PRIVATE fmt::fmt OpenMP::OpenMP_CXX)
target_compile_definitions(undula_options INTERFACE UNDULA_WITH_CUDA=$<BOOL:${UNDULA_WITH_CUDA}>)

# Only the program links the launcher, so all else is compiled alike with and without MPI.
if(UNDULA_MPI)
  add_library(undula_launcher STATIC mpi/ranks.cpp)
  target_link_libraries(undula_launcher PRIVATE MPI::MPI_CXX)
else()
  add_library(undula_launcher STATIC mpi/absent.cpp)
endif()
target_link_libraries(undula_launcher PUBLIC undula_kernels)

# A back end's loops are compiled around each folder's catalogue of kernels.
function(undula_loops name source)
  foreach(folder laplace surface flow walls shore surf)
    set(target undula_${name}_${folder})
    add_library(${target} OBJECT ${source})
    target_link_libraries(${target} PRIVATE undula_options)
    target_compile_definitions(${target} PRIVATE UNDULA_CATALOGUE="kernels/${folder}/catalogue.hpp")
    target_compile_options(${target} PRIVATE ${ARGN})
    target_sources(undula_kernels PRIVATE $<TARGET_OBJECTS:${target}>)
  endforeach()
endfunction()

# The CPU's loops are built for each width of vector register, and chosen at the start. Loops over a
# stencil or a column must unroll fully, so that their arrays live in registers.
set(row_flags -ffp-contract=fast -fno-tree-vectorize)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  list(APPEND row_flags --param=max-completely-peeled-insns=4000 --param=max-peel-branches=200)
endif()
set(flags_32 -mavx2 -mfma)
set(flags_64 -mavx512f -mavx512dq -mavx512vl -mfma)
set(widths 16)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND UNDULA_ONE_VECTOR_WIDTH)
  # Take the widest registers, since their loads reach furthest beyond the end of a row.
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -march=native -dM -E -x c++ /dev/null
                  OUTPUT_VARIABLE macros)
  if(macros MATCHES "__AVX512VL__")
    set(widths 64)
  elseif(macros MATCHES "__AVX2__")
    set(widths 32)
  endif()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(widths 16 32 64)
endif()
# A pack of doubles beside floats takes two registers. It never crosses a file, so its ABI is free.
list(APPEND row_flags -Wno-psabi)
foreach(bytes ${widths})
  undula_loops(rows${bytes} cpu/rows.cpp -DUNDULA_VECTOR_BYTES=${bytes} ${row_flags} ${flags_${bytes}})
endforeach()
list(GET widths 0 narrowest)
list(GET widths -1 widest)
target_compile_definitions(undula_options INTERFACE
  UNDULA_NARROWEST_VECTOR=${narrowest} UNDULA_WIDEST_VECTOR=${widest})

if(UNDULA_WITH_CUDA)
  undula_loops(gpu cuda/loops.cu --expt-relaxed-constexpr -ftz=true -lineinfo)
  target_sources(undula_kernels PRIVATE cuda/batch.cu cuda/device.cu cuda/graph_loop.cu
    cuda/pool.cu cuda/queue.cu)
  set_source_files_properties(cuda/graph_loop.cu PROPERTIES COMPILE_OPTIONS -ftz=true)
  string(REPLACE ";" " " architectures "${CMAKE_CUDA_ARCHITECTURES}")
  set_source_files_properties(cuda/device.cu PROPERTIES
    COMPILE_DEFINITIONS UNDULA_CUDA_ARCHITECTURES="${architectures}")
  target_compile_options(undula_kernels PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>)
else()
  target_sources(undula_kernels PRIVATE cuda/absent.cpp)
endif()
