// As near to other drivers as a machine without a GPU can get.
#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include <filesystem>
#include <set>

#include "common/core/files.hpp"
#include "common/gl/headless_context.hpp"
#include "common/image/png.hpp"
#include "runtime/app/bake.hpp"
#include "runtime/app/veil.hpp"
#include "runtime/engine/device/shader_source.hpp"
#include "runtime/engine/render/lighting_pass.hpp"
#include "runtime/engine/render/pool_pass.hpp"
#include "runtime/engine/render/post_passes.hpp"
#include "runtime/engine/render/technique.hpp"
#include "tests/support/likeness.hpp"
#include "tests/support/saltplay.hpp"

namespace salt::test {
namespace {

/// While it lives, each program's two sources are kept, and the driver gets empty ones.
class SourceTap {
  public:
    SourceTap() {
        glShaderSource = [](GLuint shader, GLsizei, const GLchar* const* text,
                            const GLint* length) {
            GLint stage = 0;
            glGetShaderiv(shader, GL_SHADER_TYPE, &stage);
            const bool isVertex = stage == GL_VERTEX_SHADER;
            if (isVertex) {
                programs.emplace_back();
            }
            programs.back()[isVertex ? 0 : 1].assign(*text, *length);
            const char* empty = "#version 450 core\nvoid main() {}";
            original(shader, 1, &empty, nullptr);
        };
    }
    SourceTap(const SourceTap&) = delete;
    SourceTap& operator=(const SourceTap&) = delete;
    ~SourceTap() { glShaderSource = original; }

    static inline std::vector<std::array<std::string, 2>> programs;

  private:
    // Not libepoxy's first pointer, which overwrites the one that is set here when it is called.
    static void original(GLuint shader, GLsizei count, const GLchar* const* text,
                         const GLint* length) {
        reinterpret_cast<PFNGLSHADERSOURCEPROC>(eglGetProcAddress("glShaderSource"))(shader, count,
                                                                                     text, length);
    }
};

/// Has both games, at every preset, build all that they can.
std::set<std::array<std::string, 2>> everyProgram() {
    const gl::HeadlessContext context(gl::Device::Software);
    const SourceTap tap;
    device::Workshop workshop;
    for (const char* recipe : {"port", "graveyard"}) {
        const app::Options options = app::parseOptions({bakedCache(recipe)}).value();
        app::Bake bake(options, Cache(options.folder));
        bake.makePicture({Quality::Low, {32, 18}}, workshop);
        for (const Quality preset : {Quality::Medium, Quality::High, Quality::Ultra}) {
            bake.picture->setOptions({preset, {32, 18}});
        }
    }
    std::set<render::Technique> techniques;
    for (int number = 0; number <= UINT8_MAX; ++number) {
        techniques.insert(static_cast<render::Technique>(number));
    }
    render::Gpu gpu(&workshop);
    render::OptionalPrograms().build(gpu, techniques);
    gpu.build("shaders/effects/collider.vert.glsl", "shaders/effects/collider.frag.glsl");
    gpu.buildVariants("shaders/render/terrain.vert.glsl", "shaders/render/terrain.frag.glsl",
                      {"WEIGHT_MAPS 2", "ROADS"});
    gpu.buildFullVariants();
    // What the port's sky leaves out.
    render::Gpu clear(&workshop, {"FAIR", "MOONLIT", "LAMPLIT"});
    Level flooded;
    flooded.pools.emplace_back();
    const render::PoolPass pools(clear, flooded, false);
    const render::LightingPass lighting(clear, false);
    const render::ExposurePass exposure(clear);
    const render::ColourPass colour(clear);
    clear.buildFullVariants();
    const app::Veil veil(workshop, Image<Rgba8>(1, 1));

    // A GPU gets the same without this line.
    constexpr std::string_view kSoftware = "#define SOFTWARE\n";
    std::set<std::array<std::string, 2>> programs;
    for (std::array<std::string, 2>& program : SourceTap::programs) {
        programs.insert(program);
        for (std::string& source : program) {
            if (const std::size_t at = source.find(kSoftware); at != source.npos) {
                source.erase(at, kSoftware.size());
            }
        }
        programs.insert(program);
    }
    return programs;
}

TEST_F(Saltplay, GlslangLinksEveryProgramOfTheRuntime) {
    const std::set<std::array<std::string, 2>> programs = everyProgram();
    for (const std::string folder : {"render", "post", "effects", "ui", "sprites"}) {
        for (const auto& file :
             std::filesystem::directory_iterator(sourcePath("shaders/" + folder))) {
            const std::string name = "shaders/" + folder + "/" + file.path().filename().string();
            const bool isVertex = name.ends_with(".vert.glsl");
            const std::string text = device::ShaderSource(name, {}).text;
            EXPECT_TRUE((!isVertex && !name.ends_with(".frag.glsl")) ||
                        std::ranges::any_of(programs,
                                            [&](const auto& program) {
                                                return program[isVertex ? 0 : 1].ends_with(text);
                                            }))
                << name << " is in no program that is checked here";
        }
    }
    for (int number = 0; const auto& [vertex, fragment] : programs) {
        scratch.write(fmt::format("{}.vert", number), vertex);
        scratch.write(fmt::format("{}.frag", number++), fragment);
    }
    const Result result = shell(R"(
        basename -s .vert *.vert | xargs -P 2 -I N glslangValidator -l N.vert N.frag)");
    EXPECT_EQ(result.status, 0) << result.out << result.err;
    EXPECT_FALSE(contains(result.out, "WARNING")) << result.out;
}

class OnZink : public Saltplay, public testing::WithParamInterface<std::array<const char*, 2>> {};

TEST_P(OnZink, ThePictureIsLlvmpipesAndNoCallIsInError) {
    const auto [recipe, arguments] = GetParam();
    const Result result = shell(fmt::format(R"(
        export __EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json \
            MESA_LOADER_DRIVER_OVERRIDE=none LIBGL_ALWAYS_SOFTWARE=1 XDG_RUNTIME_DIR=$PWD \
            VK_ICD_FILENAMES=$(echo /usr/share/vulkan/icd.d/lvp_icd.*.json)
        for driver in llvmpipe zink; do
            GALLIUM_DRIVER=$driver saltplay '{}' --headless --size 320x180 {} --gl-debug \
                --shot $driver.png --json >$driver.json
        done)",
                                            bakedCache(recipe), arguments));
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_TRUE(json("llvmpipe.json")["driver"].text().starts_with("llvmpipe"));
    EXPECT_TRUE(json("zink.json")["driver"].text().starts_with("zink"));
    const auto drawn = [&](const char* name) { return decodePng(readFile(scratch / name), name); };
    const Difference difference = perceivedDifference(drawn("zink.png"), drawn("llvmpipe.png"));
    fmt::print("zink differs by {:.3f} overall, and {:.3f} in its worst patch\n",
               difference.overall, difference.worstPatch);
    EXPECT_LT(difference.overall, 0.05);
    EXPECT_LT(difference.worstPatch, 1);
}

INSTANTIATE_TEST_SUITE_P(
    Drivers, OnZink,
    testing::Values(std::array{"port", "--preset low --autoplay --seconds 37.2 --draw-from 99"},
                    std::array{"port", "--preset high --camera title"},
                    std::array{"graveyard", "--camera crossing --shadows packed --half-shadows"},
                    std::array{"graveyard", "--screen pause --shadows shadowmap"}),
    [](const auto& shot) { return fmt::format("{}{}", shot.param[0], shot.index); });

}  // namespace
}  // namespace salt::test
