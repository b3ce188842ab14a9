#include "formats/hdf5_file.hpp"

#include <fmt/format.h>
#include <hdf5.h>
#include <hdf5_hl.h>

#include "base/words.hpp"

namespace undula::formats {
namespace {

struct Contents {
  std::set<std::string> paths;
  std::string outside;
};

bool is_stored_outside(hid_t root, const char* path) {
  const hid_t dataset = H5Dopen2(root, path, H5P_DEFAULT);
  if (dataset < 0) return false;
  const hid_t storage = H5Dget_create_plist(dataset);
  const bool is_outside =
      H5Pget_external_count(storage) > 0 || H5Pget_layout(storage) == H5D_VIRTUAL;
  H5Pclose(storage);
  H5Dclose(dataset);
  return is_outside;
}

herr_t visit(hid_t root, const char* path, const H5L_info_t* link, void* found) {
  Contents& contents = *static_cast<Contents*>(found);
  contents.paths.insert(path);
  if (link->type == H5L_TYPE_SOFT) return 0;
  if (link->type != H5L_TYPE_HARD || is_stored_outside(root, path)) contents.outside = path;
  return 0;
}

}  // namespace

std::set<std::string> hdf5_contents(const InputFile& file) {
  if (!file.bytes.starts_with("\x89HDF")) return {};
  Contents contents;
  herr_t status = 0;
  H5E_BEGIN_TRY {
    // The image is only read.
    const hid_t root =
        H5LTopen_file_image(const_cast<char*>(file.bytes.data()), file.bytes.size(),
                            H5LT_FILE_IMAGE_DONT_COPY | H5LT_FILE_IMAGE_DONT_RELEASE);
    status = H5Lvisit(root, H5_INDEX_NAME, H5_ITER_NATIVE, visit, &contents);
    H5Fclose(root);
  }
  H5E_END_TRY;
  if (status < 0) {
    throw InputError(file.name + ": cannot be read as HDF5. Check that it is complete.");
  }
  if (contents.outside.empty()) return contents.paths;
  throw InputError(fmt::format("{}: keeps {} in another file. Save it all in one.", file.name,
                               in_quotes(contents.outside)));
}

}  // namespace undula::formats
