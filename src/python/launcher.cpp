// The program as pip installs it. Its code is in libundula.so, so that a wheel holds the kernels
// once.
#include <dlfcn.h>

#include <cstdio>
#include <filesystem>

int main(int argc, char** argv) {
  constexpr int environment_error = 4;
  std::error_code no_proc;
  const auto path =
      std::filesystem::read_symlink("/proc/self/exe", no_proc).replace_filename("libundula.so");
  // Were it linked, its HDF5 and curl would stand in for the other versions that GDAL brings.
  void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (void* program = library != nullptr ? dlsym(library, "main") : nullptr) {
    return reinterpret_cast<int (*)(int, char**)>(program)(argc, argv);
  }
  std::fprintf(stderr, "error: %s\n", dlerror());
  return environment_error;
}
