#include "baker/pipeline/store/store.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <filesystem>

#include "baker/pipeline/store/action_result.hpp"
#include "baker/pipeline/store/remote.hpp"
#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/hash.hpp"
#include "common/core/json.hpp"

namespace salt::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr int kRecordFormat = 1;
constexpr std::size_t kLargestRecord = 16 << 20;
constexpr std::size_t kHashDigits = 64;
constexpr std::chrono::hours kLongestWrite(1);

std::vector<std::string> readTexts(const Value& list) {
    std::vector<std::string> texts;
    for (const Value& item : list.items()) {
        texts.push_back(item.text());
    }
    return texts;
}

std::string sealed(const std::string& key, Value document) {
    document.set("key", key);
    const std::string json = toJson(document);
    return sha256(asBytes(json)) + '\n' + json;
}

Value unsealed(const std::string& key, std::string_view text) {
    const std::size_t newline = text.find('\n');
    const std::string_view json = text.substr(newline + 1);
    Value document = parseJson(json, key);
    if (text.substr(0, newline) != sha256(asBytes(json)) || document["key"].text() != key) {
        document.fail("damaged");
    }
    return document;
}

std::string encode(const std::string& key, const Record& record) {
    Value document = Value::table({{"format", kRecordFormat},
                                   {"late_inputs", Value::listOf(record.lateInputs)},
                                   {"needs", Value::listOf(record.needs)},
                                   {"warnings", Value::listOf(record.warnings)}});
    Value& files = document.set("files", Value::list());
    for (const FileEntry& file : record.files) {
        files.push(toValue(file));
    }
    return writeActionResult(record.files, sealed(key, std::move(document)));
}

Record decode(const std::string& key, std::string_view message) {
    const Value document = unsealed(key, outputOfAction(message));
    checkFormat(document, kRecordFormat);
    Record record{.lateInputs = readTexts(document["late_inputs"]),
                  .needs = readTexts(document["needs"]),
                  .warnings = readTexts(document["warnings"])};
    for (const Value& file : document["files"].items()) {
        record.files.push_back(readFileEntry(file));
    }
    return record;
}

std::optional<Record> decodeIfWhole(const std::string& key, const std::optional<Blob>& message) {
    try {
        return message ? std::optional(decode(key, asText(*message))) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// An equal file that another baker has just written stays. That baker has it mapped, and NFS takes
/// a replaced file from under a process on another machine.
void writeWithFolders(const fs::path& path, ByteView bytes) {
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    if (error) {
        fail("{}: cannot create: {}", path.parent_path().string(), error.message());
    }
    writeFileUnlessEqual(path, bytes);
}

/// Many file systems keep no time of access, so the time of modification stands for it.
const std::string& touched(const std::string& path) {
    utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
    return path;
}

struct StoredFile {
    fs::path path;
    std::uint64_t bytes = 0;
    fs::file_time_type used;
    bool isAbandoned = false;  ///< half written, by a baker that was killed
};

/// Only what a baker wrote there and is not still writing. Files may vanish meanwhile.
std::vector<StoredFile> listShelf(const fs::path& shelf) {
    std::vector<StoredFile> files;
    if (!fs::exists(shelf)) {
        return files;
    }
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(shelf)) {
        const std::string name = entry.path().filename();
        std::error_code gone;
        StoredFile file{entry.path(), entry.file_size(gone)};
        if (gone ||
            std::min(name.find_first_not_of("0123456789abcdef"), name.size()) != kHashDigits) {
            continue;
        }
        file.used = entry.last_write_time(gone);
        file.isAbandoned = !gone && name.ends_with(".partial") &&
                           fs::file_time_type::clock::now() - file.used > kLongestWrite;
        if (!gone && (file.isAbandoned || name.size() == kHashDigits)) {
            files.push_back(file);
        }
    }
    return files;
}

}  // namespace

Store::Store(std::string folder, std::shared_ptr<Remote> remote, OnUnwritable onUnwritable)
    : folder_(std::move(folder)),
      remote_(std::move(remote)),
      onUnwritable_(std::move(onUnwritable)) {
    if (folder_.empty()) {
        inMemory_.emplace();
    }
}

std::string Store::pathOf(std::string_view shelf, const std::string& hash) const {
    return fmt::format("{}/{}/{}/{}", folder_, shelf, hash.substr(0, 2), hash);
}

std::optional<Blob> Store::read(const std::string& path) const {
    if (const std::scoped_lock lock(mutex_); inMemory_ && inMemory_->contains(path)) {
        return inMemory_->at(path);
    }
    try {
        return folder_.empty() ? std::nullopt : std::optional(mapFile(touched(path)));
    } catch (const Error&) {
        return std::nullopt;
    }
}

void Store::write(const std::string& path, const Blob& contents) const {
    std::unique_lock lock(mutex_);
    if (!inMemory_) {
        lock.unlock();
        try {
            writeWithFolders(path, contents);
            return;
        } catch (const Error& error) {
            if (!onUnwritable_) {
                throw;
            }
            lock.lock();
            if (!inMemory_) {
                onUnwritable_(error.what());
                inMemory_.emplace();
            }
        }
    }
    (*inMemory_)[path] = contents;
}

std::optional<Record> Store::localRecord(const std::string& key) const {
    return decodeIfWhole(key, read(pathOf("ac", key)));
}

std::optional<Blob> Store::localFile(const FileEntry& file) const {
    const std::optional<Blob> contents = read(pathOf("cas", file.sha256));
    // The record is trusted by now, so its quick checksum is enough to find damage.
    return contents && isIntact(file, *contents) ? contents : std::nullopt;
}

bool Store::holds(ByteView contents) const {
    return localFile(describeFile("", contents)).has_value();
}

std::optional<Record> Store::findRecord(const std::string& key) const {
    std::optional<Record> record = localRecord(key);
    if (!remote_ || (record && !remote_->isWritable())) {
        return record;
    }
    const std::optional<Blob> message = remote_->get("ac/" + key, kLargestRecord);
    std::optional<Record> shared = decodeIfWhole(key, message);
    if (record) {
        if (!shared) {
            upload(key, *record);
        }
        return record;
    }
    if (shared) {
        write(pathOf("ac", key), toBlob(encode(key, *shared)));
    } else if (message && asText(*message).find("\n{") != kHashDigits) {
        remote_->reportWrong("ac/" + key);  // a bare hash and JSON is merely an older baker's
    }
    return shared;
}

std::optional<Blob> Store::findFile(const FileEntry& file) const {
    if (std::optional<Blob> stored = localFile(file); stored || !remote_) {
        return stored;
    }
    const std::optional<Blob> shared = remote_->get("cas/" + file.sha256, file.bytes);
    if (shared && describeFile(file.path, *shared) != file) {
        remote_->reportWrong("cas/" + file.sha256);
        return std::nullopt;
    }
    return shared ? std::optional(putFile(file, *shared)) : std::nullopt;
}

/// The record goes last, so that no one finds it before its files.
void Store::upload(const std::string& key, const Record& record) const {
    for (const FileEntry& file : record.files) {
        const std::optional<Blob> contents = localFile(file);
        if (!contents || !remote_->put("cas/" + file.sha256, *contents)) {
            return;
        }
    }
    remote_->put("ac/" + key, asBytes(encode(key, record)));
}

void Store::putRecord(const std::string& key, const Record& record) const {
    write(pathOf("ac", key), toBlob(encode(key, record)));
    if (remote_ && remote_->isWritable()) {
        upload(key, record);
    }
}

std::optional<Value> Store::findNote(const std::string& key) const {
    try {
        const std::optional<Blob> text = read(pathOf("plans", key));
        return text ? std::optional(unsealed(key, asText(*text))) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

void Store::putNote(const std::string& key, Value note) const {
    try {
        if (!folder_.empty()) {
            writeWithFolders(pathOf("plans", key), asBytes(sealed(key, std::move(note))));
        }
    } catch (const Error&) {
        return;
    }
}

Blob Store::putFile(const FileEntry& file, const Blob& contents) const {
    if (const std::optional<Blob> stored = localFile(file)) {
        return *stored;
    }
    write(pathOf("cas", file.sha256), contents);
    return localFile(file).value_or(contents);  // a sweep may have taken it already
}

Store::Swept Store::shrinkTo(std::uint64_t mostBytes) const {
    std::vector<StoredFile> files;
    for (const char* shelf : {"/ac", "/cas", "/plans"}) {
        std::ranges::move(listShelf(folder_ + shelf), std::back_inserter(files));
    }
    std::ranges::stable_sort(files, std::greater(), &StoredFile::used);
    Swept swept;
    bool isFull = false;
    for (const StoredFile& file : files) {
        isFull = isFull || swept.keptBytes + file.bytes > mostBytes;
        if (!isFull && !file.isAbandoned) {
            swept.keptBytes += file.bytes;
        } else if (fs::remove(file.path)) {
            swept.freedBytes += file.bytes;
            ++swept.droppedFiles;
        }
    }
    return swept;
}

}  // namespace salt::pipeline
