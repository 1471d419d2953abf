#pragma once

#include <string>

#include "baker/kit/synthesis/signal.hpp"

namespace salt::inline kit::synthesis {

/// In LUFS, weighted as ITU-R BS.1770 says, but over the loudest tenth of a second. That is about
/// the time over which the ear sums, so a click and a drone of equal figures sound equally loud.
double loudness(const Signal& signal);

/// Clipping, DC offset, silence and a click at a loop's seam, each as a line for the user.
std::vector<std::string> faultsOf(const Signal& signal, bool loop);

}  // namespace salt::inline kit::synthesis
