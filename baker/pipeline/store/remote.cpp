#include "baker/pipeline/store/remote.hpp"

#include <curl/curl.h>

#include <algorithm>

#include "common/core/error.hpp"

namespace salt::pipeline {
namespace {

constexpr long kOk = 200;
constexpr long kNotFound = 404;
constexpr std::size_t kLongestMessage = 1 << 16;  // of a page that explains an error

/// The URL without what may be secret in it.
std::string shownForm(const std::string& url) {
    const std::unique_ptr<CURLU, void (*)(CURLU*)> parts(curl_url(), curl_url_cleanup);
    if (!(url.starts_with("http://") || url.starts_with("https://")) ||
        url.find_first_of("?#") != std::string::npos ||
        curl_url_set(parts.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK) {
        fail("--remote must be an http:// or https:// URL, with no query");
    }
    curl_url_set(parts.get(), CURLUPART_USER, nullptr, 0);
    curl_url_set(parts.get(), CURLUPART_PASSWORD, nullptr, 0);
    char* text = nullptr;
    curl_url_get(parts.get(), CURLUPART_URL, &text, 0);
    return std::unique_ptr<char, void (*)(void*)>(text, curl_free).get();
}

}  // namespace

Remote::Remote(Options options)
    : options_(std::move(options)),
      shownUrl_(shownForm(options_.url)),
      writable_(options_.writable) {
    // A secret kept in a file usually ends in a newline.
    options_.token.erase(options_.token.find_last_not_of(" \r\n") + 1);
    if (!std::ranges::all_of(options_.token, [](char each) { return each > ' ' && each <= '~'; })) {
        fail("the remote's token holds a space or another character that cannot go in a header");
    }
    if (!options_.url.ends_with('/')) {
        options_.url += '/';
    }
    curl_global_init(CURL_GLOBAL_DEFAULT);
}

Remote::Answer Remote::request(const std::string& path, std::size_t mostBytes,
                               const ByteView* upload) {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) {
        idle_.emplace_back(curl_easy_init(), curl_easy_cleanup);
    }
    Handle handle = std::move(idle_.back());
    idle_.pop_back();
    lock.unlock();

    Answer answer{.mostBytes = std::max(mostBytes, kLongestMessage)};
    const curl_write_callback receive = [](char* data, std::size_t, std::size_t count, void* user) {
        Answer& into = *static_cast<Answer*>(user);
        into.body.insert(into.body.end(), data, data + count);
        into.isTooLong = into.body.size() > into.mostBytes;
        return into.isTooLong ? 0 : count;
    };
    const double megabytes = path.starts_with("cas/")
                                 ? static_cast<double>(upload ? upload->size() : mostBytes) / 1e6
                                 : 0;
    const std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(
        curl_slist_append(nullptr, "Content-Type: application/octet-stream"), curl_slist_free_all);
    CURL* curl = handle.get();
    curl_easy_reset(curl);
    curl_easy_setopt(curl, CURLOPT_URL, (options_.url + path).c_str());
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS,
                     static_cast<long>(1000 * (options_.patience + megabytes)));
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &answer);
    if (!options_.token.empty()) {
        curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, options_.token.c_str());
    }
    if (upload != nullptr) {
        curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, "PUT");
        curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE,
                         static_cast<curl_off_t>(upload->size()));
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, upload->empty() ? "" : asText(*upload).data());
    }
    const CURLcode result = curl_easy_perform(curl);
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &answer.status);
    if (result != CURLE_OK && !answer.isTooLong) {
        answer.trouble = curl_easy_strerror(result);
    }
    lock.lock();
    idle_.push_back(std::move(handle));
    return answer;
}

std::optional<Blob> Remote::get(const std::string& path, std::size_t mostBytes) {
    if (!reachable_) {
        return std::nullopt;
    }
    Answer answer = request(path, mostBytes, nullptr);
    if (!answer.trouble.empty() || (answer.status != kOk && answer.status != kNotFound)) {
        if (reachable_.exchange(false)) {
            warn(fmt::format(
                "cannot read ({}), so the bake went on without it",
                answer.trouble.empty() ? fmt::format("HTTP {}", answer.status) : answer.trouble));
        }
        return std::nullopt;
    }
    // What is too long was cut short, and so fails the caller's check of its hash.
    return answer.status == kOk ? std::optional<Blob>(std::move(answer.body)) : std::nullopt;
}

bool Remote::put(const std::string& path, ByteView contents) {
    if (!isWritable()) {
        return false;
    }
    const Answer answer = request(path, 0, &contents);
    const bool stored = answer.trouble.empty() && answer.status / 100 == kOk / 100;
    if (!stored && writable_.exchange(false)) {
        warn(fmt::format(
            "cannot write ({}), so nothing more was sent",
            answer.trouble.empty() ? fmt::format("HTTP {}", answer.status) : answer.trouble));
    }
    return stored;
}

void Remote::reportWrong(const std::string& path) {
    if (!wasWrong_.exchange(true)) {
        warn(fmt::format("{} failed its hash check; all that did was baked here instead", path));
    }
}

void Remote::warn(const std::string& text) {
    const std::scoped_lock lock(mutex_);
    warnings_.push_back(fmt::format("remote {}: {}", shownUrl_, text));
}

std::vector<std::string> Remote::warnings() const {
    const std::scoped_lock lock(mutex_);
    return warnings_;
}

}  // namespace salt::pipeline
