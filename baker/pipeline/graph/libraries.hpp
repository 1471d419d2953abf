#pragma once

#include <string>

namespace salt::pipeline {

/// A short hash of one of libraryTable(), as this process has it: what was compiled in, and the
/// code and constants that the loader mapped. A version number would miss a patched build, and the
/// file on disk may have been upgraded since it was loaded.
std::string libraryIdentity(const std::string& name);

/// The same of the program's own code and constants, which hold its built-in files.
std::string programIdentity();

}  // namespace salt::pipeline
