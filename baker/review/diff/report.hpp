#pragma once

#include "baker/review/diff/comparison.hpp"

namespace salt::review::diff {

struct FileChange {
    std::string path;
    /// One is empty if the file came or went.
    std::optional<Version> before;
    std::optional<Version> after;
    Comparison comparison;
};

struct Change {
    std::string id;
    std::vector<std::string> causes;
    std::vector<FileChange> files;
    double visibility = 0;
    bool isTolerated = true;
};

struct Report {
    std::string before;
    std::string after;
    std::vector<std::string> added;
    std::vector<std::string> removed;
    std::vector<Change> changed;  ///< the most visible first
    std::size_t unchanged = 0;

    bool findsDifference() const;
};

/// Two caches, or two single files. An asset has changed if the bytes of its files have.
Report compare(const std::string& before, const std::string& after, const Tolerances& tolerances);

/// Compares a change's files again, this time with pictures.
std::vector<std::vector<Figure>> figuresOf(const Change& change);

Value toValue(const Report& report);
std::string toText(const Report& report);
/// One page that needs nothing else. The first `illustrated` changes get pictures and sounds.
std::string toHtml(const Report& report, std::size_t illustrated);

}  // namespace salt::review::diff
