#pragma once

namespace salt::test {

/// While it lives, every texture and buffer that OpenGL allocates without data starts out as NaN,
/// or as garbage in a format that has no NaN. llvmpipe gives zeroes, which hide a read of what was
/// never written; a GPU gives whatever was there. It stands between the code and the driver, so the
/// programs need no such mode. Make it after the context, and only one at a time.
class PoisonedMemory {
  public:
    PoisonedMemory();
    PoisonedMemory(const PoisonedMemory&) = delete;
    PoisonedMemory& operator=(const PoisonedMemory&) = delete;
    ~PoisonedMemory();
};

}  // namespace salt::test
