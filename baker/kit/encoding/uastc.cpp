#include "baker/kit/encoding/uastc.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <cstdlib>

#include "baker/base/parallel.hpp"
#include "baker/kit/encoding/uastc_hints.hpp"

// A mode draws one or two lines through a block's colours, and puts each texel on one. Modes are
// tried from the cheapest, until one is close enough. The cheapest leave bits clear, which is all
// that Zstandard finds to save in UASTC.
namespace salt::inline kit::encoding {
namespace {

/// A mode, and the squared error of the block above which it is tried.
struct Attempt {
    int mode = 0;
    int above = 0;
};

/// One line of 4 steps, one of 16, a second line for one channel, and a line for each of two
/// subsets.
constexpr auto kOpaqueAttempts = std::to_array<Attempt>({{1, 8}, {0, 64}, {6, 96}, {4, 300}});
/// The same, and a line of 8 steps, since that of 16 has coarse end points here.
constexpr auto kAlphaAttempts =
    std::to_array<Attempt>({{14, 8}, {12, 64}, {11, 96}, {10, 160}, {9, 400}});

/// A bit for each of red, green, blue and alpha.
using ChannelSet = unsigned;
using Direction = std::array<int, 4>;

bool holds(ChannelSet set, int channel) {
    return (set >> channel & 1) != 0;
}

/// The end point that a mode has nearest to each byte.
struct Ends {
    std::array<std::uint8_t, 256> code{};
    std::array<std::uint8_t, 256> value{};
};

const Ends& endsOf(int modeIndex) {
    static const auto kEnds = [] {
        std::array<Ends, uastc::kModeCount> all{};
        for (int index = 0; index < uastc::kModeCount; ++index) {
            const uastc::Mode& mode = uastc::modeAt(index);
            Ends& ends = all[index];
            for (int code = 1; code < mode.endRadix << mode.endBits; ++code) {
                const int value = uastc::endValue(mode, code);
                for (int byte = 0; byte < 256; ++byte) {
                    if (std::abs(value - byte) < std::abs(ends.value[byte] - byte)) {
                        ends.code[byte] = static_cast<std::uint8_t>(code);
                        ends.value[byte] = static_cast<std::uint8_t>(value);
                    }
                }
            }
        }
        return all;
    }();
    return kEnds[modeIndex];
}

/// Some of a block's texels, and how their colours spread.
struct Cloud {
    Lanes members{};  ///< all bits set for a member
    int count = 0;
    std::array<int, 4> mean{};
    BlockChannels offsets{};  ///< from the mean; 0 for other texels
    std::array<Direction, 4> scatter{};
};

Cloud cloudOf(const BlockChannels& texels, const Lanes& members) {
    Cloud cloud{.members = members, .count = -sumOf(members)};
    for (int channel = 0; channel < 4; ++channel) {
        const int mean = (cloud.count / 2 - dotOf(texels[channel], members)) / cloud.count;
        Lanes offsets{};
        for (int at = 0; at < 16; ++at) {
            offsets[at] = lane((texels[channel][at] - mean) & members[at]);
        }
        cloud.mean[channel] = mean;
        cloud.offsets[channel] = offsets;
        for (int other = 0; other <= channel; ++other) {
            cloud.scatter[channel][other] = cloud.scatter[other][channel] =
                dotOf(offsets, cloud.offsets[other]);
        }
    }
    return cloud;
}

/// The same direction, with parts of at most 2 ^ bits.
Direction shortened(Direction direction, int bits) {
    unsigned all = 0;
    for (const int part : direction) {
        all |= static_cast<unsigned>(std::abs(part));
    }
    const int shift = std::max(0, static_cast<int>(std::bit_width(all)) - bits);
    for (int& part : direction) {
        part = (part + (1 << shift >> 1)) >> shift;
    }
    return direction;
}

/// The direction of the widest spread, by power iteration, short enough to keep `along` in a lane.
Direction axisOf(const Cloud& cloud, ChannelSet channels) {
    int widest = std::countr_zero(channels);
    for (int channel = widest + 1; channel < 4; ++channel) {
        if (holds(channels, channel) &&
            cloud.scatter[channel][channel] > cloud.scatter[widest][widest]) {
            widest = channel;
        }
    }
    Direction axis{};
    axis[widest] = 1;
    for (int step = 0; step < 3; ++step) {
        Direction next{};
        for (int row = 0; row < 4; ++row) {
            const Direction& by = cloud.scatter[row];
            next[row] = holds(channels, row)
                            ? by[0] * axis[0] + by[1] * axis[1] + by[2] * axis[2] + by[3] * axis[3]
                            : 0;
        }
        axis = shortened(next, step < 2 ? 9 : 5);
    }
    return axis;
}

Lanes along(const Cloud& cloud, const Direction& axis) {
    Lanes places{};
    for (int channel = 0; channel < 4; ++channel) {
        for (int at = 0; at < 16; ++at) {
            places[at] = lane(places[at] + cloud.offsets[channel][at] * axis[channel]);
        }
    }
    return places;
}

/// End points for some of the channels, as bytes, and where the cloud's texels lie between them.
struct Line {
    std::array<std::array<std::int16_t, 2>, 4> ends{};
    Lanes weights{};
    BlockChannels decoded{};
    int error = INT_MAX;
};

/// uastc::weightValue, in lanes, for weights of 2 to 4 bits.
Lanes valuesOf(const Lanes& weights, int bits, const Lanes& members) {
    const auto quarters = lane(bits == 4 ? 17 : 4 * uastc::weightValue(bits, 1));
    Lanes values{};
    for (int at = 0; at < 16; ++at) {
        const auto value = lane(lane(weights[at] * quarters) >> 2);
        values[at] = lane((value + (value >> 5)) & members[at]);
    }
    return values;
}

int nearestByte(std::int64_t numerator, std::int64_t denominator) {
    return static_cast<int>(
        std::clamp<std::int64_t>((2 * numerator + denominator) / (2 * denominator), 0, 255));
}

/// Least squares, with the weights held.
void fitEnds(const Cloud& cloud, ChannelSet channels, int modeIndex, Line& line) {
    const Ends& ends = endsOf(modeIndex);
    const Lanes weights =
        valuesOf(line.weights, uastc::modeAt(modeIndex).weightBits, cloud.members);
    const std::int64_t sum = sumOf(weights);
    const std::int64_t squares = dotOf(weights, weights);
    const std::int64_t spread = std::max<std::int64_t>(1, cloud.count * squares - sum * sum);
    for (int channel = 0; channel < 4; ++channel) {
        if (holds(channels, channel)) {
            const std::int64_t total = sumOf(cloud.offsets[channel]);
            const std::int64_t moment = dotOf(weights, cloud.offsets[channel]);
            // A blend rounds dark values down and bright ones up, which the ends make up for.
            const std::int64_t lift = spread * (128 - cloud.mean[channel]) / 384;
            const std::int64_t first =
                cloud.mean[channel] * spread + total * squares - sum * moment + lift;
            const std::int64_t second = first + 64 * (cloud.count * moment - sum * total);
            line.ends[channel] = {ends.value[nearestByte(first, spread)],
                                  ends.value[nearestByte(second, spread)]};
        }
    }
}

/// Moves each texel to the nearest weight, with the ends held.
void fitWeights(const Cloud& cloud, ChannelSet channels, int bits, Line& line) {
    std::array<int, 16> places{};
    int start = 0;
    int length = 0;
    for (int channel = 0; channel < 4; ++channel) {
        const auto step = lane(line.ends[channel][1] - line.ends[channel][0]);
        if (holds(channels, channel)) {
            start += (line.ends[channel][0] - cloud.mean[channel]) * step;
            length += step * step;
            for (int at = 0; at < 16; ++at) {
                places[at] += cloud.offsets[channel][at] * step;
            }
        }
    }
    const int scale = (((1 << bits) - 1) << 24) / std::max(1, length);
    Lanes weights{};
    for (int at = 0; at < 16; ++at) {
        const int place = std::min(std::max(places[at] - start, 0), length);
        weights[at] = lane((place * scale + (1 << 23)) >> 24);
    }
    line.weights = weights;
}

void measure(const Cloud& cloud, ChannelSet channels, int bits, Line& line) {
    const Lanes weights = valuesOf(line.weights, bits, cloud.members);
    line.error = 0;
    for (int channel = 0; channel < 4; ++channel) {
        if (!holds(channels, channel)) {
            continue;
        }
        const auto first = lane(64 * line.ends[channel][0]);
        const auto step = lane(line.ends[channel][1] - line.ends[channel][0]);
        const auto mean = lane(cloud.mean[channel]);
        Lanes decoded{};
        Lanes misses{};
        for (int at = 0; at < 16; ++at) {
            // uastc::blend, without leaving 16 bits.
            const auto mixed = lane(first + step * weights[at]);
            decoded[at] = lane(lane(mixed + (lane(mixed + 32) >> 8)) >> 6);
            misses[at] =
                lane((decoded[at] - mean - cloud.offsets[channel][at]) & cloud.members[at]);
        }
        line.decoded[channel] = decoded;
        // A miss in a mask shows a little less than one in the colour.
        line.error += dotOf(misses, misses) * (channel == 3 ? 3 : 4) / 4;
    }
}

Line fitLine(const Cloud& cloud, ChannelSet channels, int modeIndex) {
    const int bits = uastc::modeAt(modeIndex).weightBits;
    const Lanes places = along(cloud, axisOf(cloud, channels));
    const auto [least, greatest] = rangeOf(places);
    const int scale = (((1 << bits) - 1) << 16) / std::max(1, greatest - least);
    Line line;
    for (int at = 0; at < 16; ++at) {
        line.weights[at] = lane(((places[at] - least) * scale + (1 << 15)) >> 16);
    }
    for (int round = 0; round < 2; ++round) {
        fitEnds(cloud, channels, modeIndex, line);
        fitWeights(cloud, channels, bits, line);
    }
    measure(cloud, channels, bits, line);
    return line;
}

/// Near the squared distance of a cloud from its axis: its scatter's 2 x 2 minors over its trace.
std::int64_t offLine(const Cloud& cloud, ChannelSet channels) {
    const auto& scatter = cloud.scatter;
    std::int64_t minors = 0;
    std::int64_t trace = 1;
    for (int row = 0; row < 4; ++row) {
        if (holds(channels, row)) {
            trace += scatter[row][row];
            for (int column = 0; column < row; ++column) {
                const std::int64_t both = scatter[row][column];
                const std::int64_t each = std::int64_t{scatter[row][row]} * scatter[column][column];
                minors += holds(channels, column) ? each - both * both : 0;
            }
        }
    }
    return minors / trace;
}

/// The channel without which the others lie nearest to a line.
int strayChannel(const Cloud& cloud, int channelCount) {
    const ChannelSet all = (1U << channelCount) - 1;
    std::array<std::int64_t, 4> without{};
    for (int channel = 0; channel < channelCount; ++channel) {
        without[channel] = offLine(cloud, all & ~(1U << channel));
    }
    return static_cast<int>(std::min_element(without.begin(), without.begin() + channelCount) -
                            without.begin());
}

/// The second subset of each of the patterns that modes 2, 4, 9 and 16 share.
const std::vector<Lanes>& secondSubsets() {
    static const std::vector<Lanes> kSubsets = [] {
        std::vector<Lanes> all;
        for (const std::string_view pattern : uastc::patternsOf(4)) {
            std::ranges::transform(pattern, all.emplace_back().begin(),
                                   [](char subset) { return lane('0' - subset); });
        }
        return all;
    }();
    return kSubsets;
}

/// The pattern whose subsets' mean colours lie furthest apart. Trying eight gains 0.1 dB.
int likeliestPattern(const Cloud& cloud) {
    int best = 0;
    int widest = -1;
    for (int pattern = 0; pattern < std::ssize(secondSubsets()); ++pattern) {
        const Lanes& members = secondSubsets()[pattern];
        const int count = -sumOf(members);
        int apart = 0;
        for (const Lanes& offsets : cloud.offsets) {
            const int sum = dotOf(offsets, members);
            apart += sum * sum;
        }
        apart /= count * (16 - count);
        if (apart > widest) {
            widest = apart;
            best = pattern;
        }
    }
    return best;
}

struct Candidate {
    uastc::Block block;
    BlockChannels decoded{};
    int error = 0;

    void add(const Cloud& cloud, ChannelSet channels, int subset, int plane) {
        const Line line = fitLine(cloud, channels, block.mode);
        const Ends& ends = endsOf(block.mode);
        const Lanes members = cloud.members;
        for (int channel = 0; channel < 4; ++channel) {
            if (holds(channels, channel)) {
                block.ends[subset][channel] = {ends.code[line.ends[channel][0]],
                                               ends.code[line.ends[channel][1]]};
                for (int at = 0; at < 16; ++at) {
                    decoded[channel][at] |= lane(line.decoded[channel][at] & members[at]);
                }
            }
        }
        for (int at = 0; at < 16; ++at) {
            block.weights[plane][at] |= static_cast<std::uint8_t>(line.weights[at] & members[at]);
        }
        error += line.error;
    }
};

Candidate fitMode(const BlockChannels& texels, const Cloud& whole, int modeIndex) {
    const uastc::Mode& mode = uastc::modeAt(modeIndex);
    const ChannelSet channels = (1U << mode.channels) - 1;
    Candidate candidate{.block = {.mode = modeIndex}};
    if (mode.planes == 2) {
        candidate.block.ownChannel = strayChannel(whole, mode.channels);
        const ChannelSet own = 1U << candidate.block.ownChannel;
        candidate.add(whole, channels & ~own, 0, 0);
        candidate.add(whole, own, 0, 1);
    } else if (mode.subsets == 2) {
        candidate.block.pattern = likeliestPattern(whole);
        Lanes members = secondSubsets()[candidate.block.pattern];
        candidate.add(cloudOf(texels, members), channels, 1, 0);
        for (std::int16_t& member : members) {
            member = lane(~member);
        }
        candidate.add(cloudOf(texels, members), channels, 0, 0);
    } else {
        candidate.add(whole, channels, 0, 0);
    }
    return candidate;
}

uastc::Packed encodeBlock(const BlockChannels& texels) {
    Lanes all{};
    all.fill(-1);
    const Cloud whole = cloudOf(texels, all);
    Candidate best;
    for (int channel = 0; channel < 4; ++channel) {
        best.block.solid[channel] = static_cast<std::uint8_t>(whole.mean[channel]);
        best.error += whole.scatter[channel][channel];
    }
    const bool isOpaque = rangeOf(texels[3])[0] == 255;
    for (const Attempt& attempt : isOpaque ? std::span<const Attempt>(kOpaqueAttempts)
                                           : std::span<const Attempt>(kAlphaAttempts)) {
        if (best.error > attempt.above) {
            if (const Candidate next = fitMode(texels, whole, attempt.mode);
                next.error < best.error) {
                best = next;
            }
        }
    }
    best.block.hints = best.block.mode == uastc::kSolidMode
                           ? hintsForSolid(best.block.solid)
                           : hintsFor(best.decoded, uastc::modeAt(best.block.mode));
    return uastc::pack(best.block);
}

/// Past the image's edge, its last texels repeat.
BlockChannels blockAt(const Image<Rgba8>& level, int left, int top) {
    BlockChannels texels{};
    for (int at = 0; at < 16; ++at) {
        const Rgba8& texel = level.at(std::min(left + at % 4, level.width - 1),
                                      std::min(top + at / 4, level.height - 1));
        for (int channel = 0; channel < 4; ++channel) {
            texels[channel][at] = texel[channel];
        }
    }
    return texels;
}

}  // namespace

Blob encodeUastc(const Image<Rgba8>& level) {
    const std::size_t across = (level.width + 3) / 4;
    const std::size_t down = (level.height + 3) / 4;
    Bytes bytes(across * down * uastc::kBlockBytes);
    parallelFor(down, [&](std::size_t row) {
        std::uint8_t* out = &bytes[row * across * uastc::kBlockBytes];
        BlockChannels last{};
        uastc::Packed packed{};
        for (int left = 0; left < level.width; left += 4) {
            const BlockChannels texels = blockAt(level, left, 4 * static_cast<int>(row));
            if (left == 0 || texels != last) {
                packed = encodeBlock(texels);
                last = texels;
            }
            out = std::ranges::copy(packed, out).out;
        }
    });
    return bytes;
}

}  // namespace salt::inline kit::encoding
