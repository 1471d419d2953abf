#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "common/core/buffer.hpp"

namespace salt::pipeline {

/// A server in the layout of Bazel's HTTP cache: GET and PUT under ac/ and cas/.
///
/// Nothing here fails a bake. The first trouble is noted as a warning and ends all further
/// requests of its sort, so a dead server costs one wait and not one for each asset.
class Remote {
  public:
    struct Options {
        std::string url;
        std::string token;  ///< sent as a bearer token
        bool writable = true;
        double patience = 5;  ///< seconds for a request, and one more for each megabyte
    };

    /// Fails on a URL that is not HTTP's.
    explicit Remote(Options options);

    bool isWritable() const { return writable_ && reachable_; }
    /// Nothing if the server lacks it. An answer far longer than `mostBytes` is cut short.
    std::optional<Blob> get(const std::string& path, std::size_t mostBytes);
    bool put(const std::string& path, ByteView contents);
    /// For a download that failed its check.
    void reportWrong(const std::string& path);

    /// They hold neither the token nor a password from the URL.
    std::vector<std::string> warnings() const;

  private:
    using Handle = std::unique_ptr<void, void (*)(void*)>;
    struct Answer {
        long status = 0;
        std::string trouble;  ///< set if there was no whole answer
        Bytes body;
        std::size_t mostBytes = 0;
        bool isTooLong = false;
    };

    Answer request(const std::string& path, std::size_t mostBytes, const ByteView* upload);
    void warn(const std::string& text);

    Options options_;
    std::string shownUrl_;
    std::atomic<bool> reachable_ = true;
    std::atomic<bool> writable_;
    std::atomic<bool> wasWrong_ = false;
    mutable std::mutex mutex_;
    std::vector<Handle> idle_;  ///< each keeps its connection open
    std::vector<std::string> warnings_;
};

}  // namespace salt::pipeline
