#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "common/cache/manifest.hpp"

// The store keeps what was generated, for any recipe, checkout or concurrent bake to reuse.
//
// It has no index and no lock, as either would have to be repaired after a crash. Every file is
// written under another name and renamed, and checked against its hash when read, so the worst that
// a crash or a bad disk can cause is that something is generated again.
//
//     cas/<2 digits>/<SHA-256 of the contents>   a baked file
//     ac/<2 digits>/<an asset's key>             a record: an ActionResult that names the files,
//                                                and printed some sealed JSON
//     plans/<2 digits>/<a note's key>            a note, as sealed JSON; never sent to a remote
//
// Sealed JSON has a line with its SHA-256 before it, and holds its own key.
namespace salt::pipeline {

/// What generating an asset gave.
struct Record {
    std::vector<FileEntry> files;
    /// The assets that the generator asked for beyond its planned inputs.
    std::vector<std::string> lateInputs;
    std::vector<std::string> needs;
    std::vector<std::string> warnings;
};

class Remote;

class Store {
  public:
    using OnUnwritable = std::function<void(const std::string& cause)>;

    /// What the folder lacks is fetched from `remote`, and what the remote lacks is sent there.
    /// A folder that cannot be written is an error, unless `onUnwritable` is given: that is told
    /// once, and the rest is held in memory. So is everything if the folder's name is empty.
    explicit Store(std::string folder, std::shared_ptr<Remote> remote = nullptr,
                   OnUnwritable onUnwritable = {});

    /// These give nothing for what is missing or damaged, and note the time of use.
    std::optional<Record> findRecord(const std::string& key) const;
    std::optional<Blob> findFile(const FileEntry& file) const;
    std::optional<Value> findNote(const std::string& key) const;
    /// Whether the folder has a file with these contents.
    bool holds(ByteView contents) const;

    void putRecord(const std::string& key, const Record& record) const;
    /// `note` is a table. A note only saves time, so it is no fault if it cannot be written.
    void putNote(const std::string& key, Value note) const;
    /// Returns the stored copy, mapped, so that the caller can free its own.
    Blob putFile(const FileEntry& file, const Blob& contents) const;

    struct Swept {
        std::uint64_t keptBytes = 0;
        std::uint64_t freedBytes = 0;
        std::size_t droppedFiles = 0;
    };
    /// Drops what was used longest ago until `mostBytes` are left. A running bake keeps what it has
    /// mapped, and generates again what it has not.
    Swept shrinkTo(std::uint64_t mostBytes) const;

  private:
    std::string pathOf(std::string_view shelf, const std::string& hash) const;
    std::optional<Blob> read(const std::string& path) const;
    void write(const std::string& path, const Blob& contents) const;
    std::optional<Record> localRecord(const std::string& key) const;
    std::optional<Blob> localFile(const FileEntry& file) const;
    void upload(const std::string& key, const Record& record) const;

    std::string folder_;
    std::shared_ptr<Remote> remote_;
    OnUnwritable onUnwritable_;
    mutable std::mutex mutex_;
    /// By path; there is one once the folder has been given up.
    mutable std::optional<std::map<std::string, Blob>> inMemory_;
};

}  // namespace salt::pipeline
