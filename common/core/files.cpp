#include "common/core/files.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <system_error>

#include "common/core/error.hpp"

namespace salt::inline core {
namespace {

constexpr std::size_t kChunk = 64 << 10;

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

/// Writes a new file beside `path`, and hands its name to `place`, which says if all went well.
template <typename Place>
void writeBeside(const std::string& path, ByteView bytes, const Place& place) {
    // Process ids repeat across the machines and containers that may share a folder.
    std::uint64_t nonce = 0;
    if (getrandom(&nonce, sizeof nonce, 0) < 0) {
        failSystem(path, "write");
    }
    const std::string temporary = fmt::format("{}.{:016x}.partial", path, nonce);
    const int file = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        failSystem(path, "write");
    }
    const bool isWritten = writeAll(file, bytes);
    // NFS reports a full disk only when the file is closed.
    if (close(file) != 0 || !isWritten || !place(temporary.c_str())) {
        const int cause = errno;
        unlink(temporary.c_str());
        errno = cause;
        failSystem(path, "write");
    }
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

HeldFile::HeldFile(const FileDescriptor& folder, const std::string& name, std::string shownAs)
    : mapped_(mapAt(folder.get(), name, shownAs)), shownAs_(std::move(shownAs)) {}

Blob HeldFile::readStart(std::size_t most) const {
    const std::size_t bytes = std::min(most, size());
    // The kernel does the reading, through a pipe: what would be a SIGBUS here is an error there.
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0) {
        failSystem(shownAs_, "read");
    }
    const FileDescriptor out(ends[0]);
    const FileDescriptor in(ends[1]);
    const std::shared_ptr<std::uint8_t[]> copy(new std::uint8_t[bytes]);
    for (std::size_t done = 0; done < bytes;) {
        const ssize_t count = write(in.get(), &mapped_[done], std::min(kChunk, bytes - done));
        if (count <= 0 || ::read(out.get(), copy.get() + done, count) != count) {
            fail("{}: was cut short while it was being read", shownAs_);
        }
        done += count;
    }
    madvise(const_cast<std::uint8_t*>(mapped_.data()), bytes, MADV_DONTNEED);
    return {{copy.get(), bytes}, copy};
}

bool fileEquals(const std::string& path, ByteView contents) {
    const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW));
    struct stat status{};
    if (fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode) ||
        std::cmp_not_equal(status.st_size, contents.size())) {
        return false;
    }
    std::array<std::uint8_t, kChunk> chunk;
    while (!contents.empty()) {
        const ssize_t count = read(file.get(), chunk.data(), std::min(kChunk, contents.size()));
        if (count <= 0 || std::memcmp(chunk.data(), contents.data(), count) != 0) {
            return false;
        }
        contents = contents.subspan(count);
    }
    return true;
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
    namespace fs = std::filesystem;
    std::error_code absent;
    if (fs::is_other(path, absent)) {
        const FileDescriptor device(open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (device.get() < 0 || !writeAll(device.get(), bytes)) {
            failSystem(path, "write");
        }
        return;
    }
    if (fs::is_symlink(path, absent) && fs::exists(path, absent)) {
        return writeFile(fs::canonical(path), bytes);
    }
    writeBeside(path, bytes,
                [&](const char* written) { return rename(written, path.c_str()) == 0; });
}

void writeFileUnlessEqual(const std::string& path, ByteView bytes) {
    writeBeside(path, bytes, [&](const char* written) {
        if (link(written, path.c_str()) != 0 && !fileEquals(path, bytes)) {
            return rename(written, path.c_str()) == 0;
        }
        unlink(written);
        return true;
    });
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

}  // namespace salt::inline core
