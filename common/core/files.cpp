#include "common/core/files.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "common/core/error.hpp"

namespace salt {
namespace {

Blob mapAt(int folder, const std::string& name, const std::string& shownAs) {
    // Without O_NONBLOCK, opening a named pipe would wait for ever.
    const FileDescriptor file(openat(folder, name.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status{};
    if (file.get() < 0 || fstat(file.get(), &status) != 0) {
        failSystem(shownAs, "read");
    }
    if (!S_ISREG(status.st_mode)) {
        fail("{}: cannot read: not a regular file", shownAs);
    }
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size == 0) {
        return {};
    }
    void* address = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
    if (address == MAP_FAILED) {
        failSystem(shownAs, "map");
    }
    return {{static_cast<const std::uint8_t*>(address), size},
            std::shared_ptr<void>(address, [size](void* start) { munmap(start, size); })};
}

bool writeAll(int descriptor, ByteView bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            return false;
        }
        bytes = bytes.subspan(written < 0 ? 0 : written);
    }
    return true;
}

}  // namespace

FileDescriptor::~FileDescriptor() {
    if (descriptor_ >= 0) {
        close(descriptor_);
    }
}

void failSystem(const std::string& path, std::string_view action) {
    fail("{}: cannot {}: {}", path, action, std::generic_category().message(errno));
}

FileDescriptor openFolder(const std::string& path) {
    FileDescriptor folder(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (folder.get() < 0) {
        failSystem(path, "open");
    }
    return folder;
}

Blob mapFile(const std::string& path) {
    return mapAt(AT_FDCWD, path, path);
}

Blob mapFileIn(const FileDescriptor& folder, const std::string& name, const std::string& shownAs) {
    return mapAt(folder.get(), name, shownAs);
}

Blob readFile(const std::string& path) {
    const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status{};
    if (file.get() < 0 || fstat(file.get(), &status) != 0) {
        failSystem(path, "read");
    }
    if (!S_ISREG(status.st_mode)) {
        fail("{}: cannot read: not a regular file", path);
    }
    Bytes bytes(static_cast<std::size_t>(status.st_size));
    const ssize_t count = read(file.get(), bytes.data(), bytes.size());
    if (count < 0) {
        failSystem(path, "read");
    }
    bytes.resize(count);
    return bytes;
}

void writeFile(const std::string& path, ByteView bytes) {
    // Process ids repeat across the machines and containers that may share a folder.
    std::uint64_t nonce = 0;
    if (getrandom(&nonce, sizeof nonce, 0) < 0) {
        failSystem(path, "write");
    }
    const std::string temporary = fmt::format("{}.{:016x}.partial", path, nonce);
    const FileDescriptor file(
        open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file.get() < 0 || !writeAll(file.get(), bytes) ||
        rename(temporary.c_str(), path.c_str()) != 0) {
        const int cause = errno;
        unlink(temporary.c_str());
        errno = cause;
        failSystem(path, "write");
    }
}

std::string xdgFolder(const char* variable, std::string_view homeRelative) {
    if (const char* base = std::getenv(variable); base != nullptr && *base != '\0') {
        return fmt::format("{}/saltworks", base);
    }
    const char* home = std::getenv("HOME");
    if (home == nullptr) {
        fail("neither {} nor HOME is set", variable);
    }
    return fmt::format("{}/{}/saltworks", home, homeRelative);
}

}  // namespace salt
