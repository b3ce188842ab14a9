# Which GPUs to compile for. It is settled here, since enable_language() aborts on any failure.
# An architecture is a compute capability without its point: 90 is the H100's 9.0.

# The kernels take __grid_constant__ parameters, which came with the V100.
set(UNDULA_OLDEST_ARCHITECTURE 70)

# Sets `found` to the architectures of this machine's GPUs.
function(undula_gpus_here found)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  RESULT_VARIABLE no_gpu OUTPUT_VARIABLE capabilities ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+\\.[0-9]" gpus "${capabilities}")
  list(TRANSFORM gpus REPLACE "\\." "")
  if(no_gpu)
    set(gpus "")
  endif()
  set(${found} "${gpus}" PARENT_SCOPE)
endfunction()

# Sets `found` to the architectures that both nvcc and the kernels support, oldest first.
function(undula_architectures_of nvcc found)
  execute_process(COMMAND ${nvcc} --list-gpu-arch OUTPUT_VARIABLE listing ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+" listed "${listing}")
  list(SORT listed COMPARE NATURAL)
  set(supported "")
  foreach(architecture ${listed})
    if(architecture GREATER_EQUAL UNDULA_OLDEST_ARCHITECTURE)
      list(APPEND supported ${architecture})
    endif()
  endforeach()
  set(${found} "${supported}" PARENT_SCOPE)
endfunction()

# Sets `found` to what to compile for those `gpus` that are not too old. A GPU that nvcc does not
# know gets the PTX of an earlier one, which its driver compiles.
function(undula_targets_for gpus supported found)
  set(targets "")
  foreach(gpu ${gpus})
    set(target "")
    foreach(architecture ${supported})
      if(architecture EQUAL gpu)
        set(target ${gpu})
      elseif(architecture LESS gpu)
        set(target ${architecture}-virtual)
      endif()
    endforeach()
    list(APPEND targets ${target})
  endforeach()
  list(REMOVE_DUPLICATES targets)
  set(${found} "${targets}" PARENT_SCOPE)
endfunction()

# Sets `complaint` to what nvcc says if it cannot compile a kernel for the targets, as when the
# host's compiler is too new for it.
function(undula_try_nvcc nvcc targets complaint)
  separate_arguments(flags UNIX_COMMAND "$ENV{CUDAFLAGS} ${CMAKE_CUDA_FLAGS}")
  if(CMAKE_CUDA_HOST_COMPILER)
    list(APPEND flags -ccbin=${CMAKE_CUDA_HOST_COMPILER})
  elseif(DEFINED ENV{CUDAHOSTCXX})
    list(APPEND flags -ccbin=$ENV{CUDAHOSTCXX})
  endif()
  string(REGEX MATCHALL "[0-9]+" numbers "${targets}")
  list(TRANSFORM numbers REPLACE "(.+)" "-gencode=arch=compute_\\1,code=compute_\\1")
  set(trial ${CMAKE_BINARY_DIR}/CMakeFiles/undula_trial)
  file(WRITE ${trial}.cu "__global__ void kernel(const __grid_constant__ int) {}\n")
  execute_process(COMMAND ${nvcc} -std=c++20 ${flags} ${numbers} -c ${trial}.cu -o ${trial}.o
                  RESULT_VARIABLE failed OUTPUT_VARIABLE words ERROR_VARIABLE words)
  set(${complaint} "" PARENT_SCOPE)
  if(failed)
    string(REGEX MATCH "[^\n]*(error|fatal)[^\n]*" line "${words}")
    set(${complaint} "${nvcc} cannot compile for ${targets}: ${line}" PARENT_SCOPE)
  endif()
endfunction()

# Sets `found` to the value for CMAKE_CUDA_ARCHITECTURES, or `why_not` to the reason for having none.
function(undula_cuda_targets nvcc found why_not)
  if(NOT nvcc)
    set(${why_not} "nvcc was not found" PARENT_SCOPE)
    return()
  endif()
  execute_process(COMMAND ${nvcc} --version OUTPUT_VARIABLE banner ERROR_QUIET)
  if(NOT banner MATCHES "release ([0-9]+)" OR CMAKE_MATCH_1 LESS 12)
    set(${why_not} "${nvcc} is older than CUDA 12, the first with C++20" PARENT_SCOPE)
    return()
  endif()

  undula_gpus_here(gpus)
  set(targets "$ENV{CUDAARCHS}")
  if(CMAKE_CUDA_ARCHITECTURES)
    set(targets "${CMAKE_CUDA_ARCHITECTURES}")
  endif()
  if(gpus AND targets MATCHES "^(native)?$")
    undula_architectures_of("${nvcc}" supported)
    undula_targets_for("${gpus}" "${supported}" targets)
  elseif(NOT targets AND UNDULA_CUDA_NEEDS_GPU AND UNDULA_CUDA STREQUAL "AUTO")
    set(${why_not} "this machine has no GPU. ./dev build compiles for one all the same" PARENT_SCOPE)
    return()
  elseif(NOT targets)
    set(targets 75-virtual 90-real)  # The H100, and PTX that any GPU since Turing compiles.
  endif()

  if(targets)
    undula_try_nvcc("${nvcc}" "${targets}" reason)
  else()
    list(TRANSFORM gpus REPLACE "(.)$" ".\\1")
    list(JOIN gpus " and " gpus)
    string(CONCAT reason "${nvcc} cannot compile Undula for this machine's GPU, of compute capability "
                         "${gpus}. The oldest that works is 7.0 (V100) with CUDA 12, and 7.5 (T4) with CUDA 13")
  endif()
  set(${found} "${targets}" PARENT_SCOPE)
  set(${why_not} "${reason}" PARENT_SCOPE)
endfunction()
