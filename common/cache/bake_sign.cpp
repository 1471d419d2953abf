#include "common/cache/bake_sign.hpp"

#include <fcntl.h>

namespace salt::inline cache {
namespace {

constexpr int kAsFolder = O_RDONLY | O_DIRECTORY | O_CLOEXEC;

}  // namespace

FileDescriptor putUpBakeSign(const std::string& folder) {
    FileDescriptor opened(open(folder.c_str(), kAsFolder));
    struct flock lock{.l_type = F_RDLCK};
    fcntl(opened.get(), F_OFD_SETLK, &lock);
    return opened;
}

bool hasBakeSign(const std::string& folder) {
    const FileDescriptor opened(open(folder.c_str(), kAsFolder));
    struct flock lock{.l_type = F_WRLCK};
    return fcntl(opened.get(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

}  // namespace salt::inline cache
