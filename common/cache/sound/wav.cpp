#include "common/cache/sound/wav.hpp"

#include <sndfile.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "common/core/error.hpp"

namespace salt::inline cache {
namespace {

constexpr int kFormat = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
constexpr int kLowestRate = 8000;

using SoundFile = std::unique_ptr<SNDFILE, decltype(&sf_close)>;

/// What libsndfile sees as a file.
struct MemoryFile {
    ByteView contents;
    Bytes written;
    sf_count_t position = 0;

    sf_count_t size() const { return std::ssize(contents); }
};

MemoryFile& memory(void* user) {
    return *static_cast<MemoryFile*>(user);
}

sf_count_t seek(sf_count_t offset, int whence, void* user) {
    MemoryFile& file = memory(user);
    const sf_count_t end = whence == SEEK_END ? file.size() : 0;
    const sf_count_t origin = whence == SEEK_CUR ? file.position : end;
    file.position = std::max<sf_count_t>(0, origin + offset);
    return file.position;
}

sf_count_t read(void* into, sf_count_t wanted, void* user) {
    MemoryFile& file = memory(user);
    const sf_count_t count = std::min(wanted, file.size() - file.position);
    if (count <= 0) {
        return 0;
    }
    std::memcpy(into, file.contents.data() + file.position, count);
    file.position += count;
    return count;
}

sf_count_t write(const void* from, sf_count_t count, void* user) {
    MemoryFile& file = memory(user);
    file.written.resize(std::max(file.size(), file.position + count));
    std::memcpy(file.written.data() + file.position, from, count);
    file.contents = file.written;
    file.position += count;
    return count;
}

SoundFile open(MemoryFile& file, int mode, SF_INFO& info) {
    SF_VIRTUAL_IO calls{.get_filelen = [](void* user) { return memory(user).size(); },
                        .seek = seek,
                        .read = read,
                        .write = write,
                        .tell = [](void* user) { return memory(user).position; }};
    return {sf_open_virtual(&calls, mode, &info, &file), sf_close};
}

/// libsndfile would take a cut file for a shorter sound, and any other format for what it is.
bool isWholeRiff(ByteView bytes) {
    constexpr std::size_t kHeader = 8;
    if (bytes.size() < kHeader || !asText(bytes).starts_with("RIFF")) {
        return false;
    }
    std::uint32_t size = 0;
    std::memcpy(&size, bytes.data() + 4, sizeof size);
    return size == bytes.size() - kHeader;
}

}  // namespace

std::vector<std::int16_t> toPcm(std::span<const float> samples) {
    std::vector<std::int16_t> pcm(samples.size());
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double scaled = double{samples[i]} * kPcmFullScale;
        // Truncation rounds down only above zero, so round there.
        const double raised = std::clamp(scaled + kPcmFullScale + 0.5, 0.0, 65'535.0);
        pcm[i] = static_cast<std::int16_t>(static_cast<int>(raised) - 32'768);
    }
    return pcm;
}

Bytes encodeWav(const Clip& clip) {
    MemoryFile file;
    SF_INFO info{.samplerate = clip.rate, .channels = clip.channels, .format = kFormat};
    SoundFile sound = open(file, SFM_WRITE, info);
    if (!sound) {
        fail("cannot write a WAV: {}", sf_strerror(nullptr));
    }
    if (clip.loop) {
        constexpr char kMiddleC = 60;
        SF_INSTRUMENT instrument{.basenote = kMiddleC, .loop_count = 1};
        instrument.loops[0].mode = SF_LOOP_FORWARD;
        instrument.loops[0].start = clip.intro;
        instrument.loops[0].end = clip.frames() - clip.tail;
        sf_command(sound.get(), SFC_SET_INSTRUMENT, &instrument, sizeof instrument);
    }
    sf_writef_short(sound.get(), clip.samples.data(), clip.frames());
    sound.reset();
    return std::move(file.written);
}

Clip decodeWav(const Blob& contents, const std::string& file) {
    MemoryFile source{.contents = contents};
    SF_INFO info{};
    const SoundFile sound =
        isWholeRiff(contents) ? open(source, SFM_READ, info) : SoundFile(nullptr, sf_close);
    if (!sound) {
        fail("{}: not a whole WAV file", file);
    }
    if (info.format != kFormat || info.channels > 2 || info.samplerate < kLowestRate ||
        info.samplerate > kSampleRate) {
        fail("{}: expected 16-bit PCM, mono or stereo, at {} to {} Hz", file, kLowestRate,
             kSampleRate);
    }
    // After this seek, the position in the file is that of the first sample.
    const bool found = sf_seek(sound.get(), 0, SEEK_SET) == 0;
    const sf_count_t count = info.frames * info.channels;
    if (!found || count <= 0 || source.position % 2 != 0 ||
        source.position + 2 * count > source.size()) {
        fail("{}: holds no samples where its header says", file);
    }
    const auto* first = reinterpret_cast<const std::int16_t*>(contents.data() + source.position);

    SF_INSTRUMENT instrument{};
    sf_command(sound.get(), SFC_GET_INSTRUMENT, &instrument, sizeof instrument);
    const bool loop = instrument.loop_count > 0;
    const sf_count_t start = instrument.loops[0].start;
    const sf_count_t end = loop ? instrument.loops[0].end : info.frames;
    if (start >= end || end > info.frames) {
        fail("{}: its loop points are not within the sound", file);
    }
    return {.rate = info.samplerate,
            .channels = info.channels,
            .loop = loop,
            .samples = {{first, static_cast<std::size_t>(count)}, contents.owner()},
            .intro = static_cast<int>(start),
            .tail = static_cast<int>(info.frames - end)};
}

}  // namespace salt::inline cache
