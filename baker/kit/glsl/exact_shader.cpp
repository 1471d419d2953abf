#include "baker/kit/glsl/exact_shader.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include <cstdio>

#include "baker/base/built_in_files.hpp"
#include "baker/kit/glsl/deep_stack.hpp"
#include "baker/kit/glsl/names.hpp"
#include "baker/kit/glsl/parameters.hpp"
#include "baker/kit/glsl/preprocess.hpp"
#include "baker/kit/glsl/products.hpp"
#include "baker/kit/glsl/rewrite.hpp"
#include "baker/kit/glsl/supplements.hpp"
#include "common/core/text.hpp"
#include "common/gl/objects.hpp"

namespace salt::inline kit::glsl {
namespace {

constexpr std::string_view kLibraryFolder = "shaders/lib/";
constexpr std::string_view kVersionLine = "#version 450 core\n";

// What shaders/bake/targets.glsl writes to its status target. 0 means that it never got there.
constexpr std::uint32_t kFinished = 1;
constexpr std::uint32_t kNotANumber = 2;
constexpr std::uint32_t kOutOfSlots = 3;
constexpr std::uint32_t kFirstLoop = 4;

/// Drawing in bands keeps the targets small. The first is thin, so that a shader whose every texel
/// runs to the limit on loops fails at once.
constexpr int kBandRows = 64;
constexpr int kFirstBandRows = 2;

File readLibraryFile(const ShaderFiles& files, const Value& name) {
    const std::string path = std::string(kLibraryFolder) + name.text();
    if (builtInFiles().find(path) == nullptr) {
        std::vector<std::string> known;
        for (const EmbeddedFile& file : builtInFiles().all()) {
            if (file.path.starts_with(kLibraryFolder)) {
                known.emplace_back(file.path.substr(kLibraryFolder.size()));
            }
        }
        name.fail(
            fmt::format("the library has no '{}'{}", name.text(), suggest(name.text(), known)));
    }
    return files.readBuiltIn(path);
}

/// A driver names only the kind of word that it met, such as NEW_IDENTIFIER.
std::string explainSyntax(const Unit& unit, std::size_t at) {
    const Token& word = unit.tokens[at];
    std::string cause = fmt::format("syntax error at '{}'", asWritten(word.text));
    if (at > 0 && unit.tokens[at - 1].file == word.file) {
        cause += fmt::format(", after '{}'", asWritten(unit.tokens[at - 1].text));
    }
    return cause;
}

/// The first error of a driver's log, whose lines read "0:12(3): error: cause".
std::string explainLog(const std::string& log, const Unit& unit, const Rewritten& rewritten,
                       const std::string& blamedFile) {
    constexpr std::string_view kMarker = "error: ";
    for (const std::string& entry : split(log, '\n')) {
        const std::size_t marker = entry.find(kMarker);
        if (marker == entry.npos) {
            continue;
        }
        std::string cause = entry.substr(marker + kMarker.size());
        for (const std::string_view prefix : {kOwnPrefix, std::string_view("salt_")}) {
            for (std::size_t at = 0; (at = cause.find(prefix)) != cause.npos;) {
                cause.erase(at, prefix.size());
            }
        }
        cause = cause.substr(0, cause.find("; candidates are"));
        std::size_t line = 0;
        const bool numbered = std::sscanf(entry.c_str(), "%*u:%zu", &line) == 1;
        if (numbered && line >= 2 && line - 2 < rewritten.lineOrigins.size()) {
            const std::size_t at = rewritten.lineOrigins[line - 2];
            const Token& origin = unit.tokens[at];
            if (!unit.files[origin.file].builtIn || blamedFile.starts_with("shaders/")) {
                return unit.placeOf(origin).describe(
                    cause.starts_with("syntax error") ? explainSyntax(unit, at) : cause);
            }
        }
        return fmt::format("{}: {}", blamedFile, cause);
    }
    return fmt::format("{}: {}", blamedFile, log);
}

void flatten(const Value& value, std::vector<float>& numbers) {
    if (value.type() == Value::Type::List) {
        for (const Value& item : value.items()) {
            flatten(item, numbers);
        }
    } else {
        numbers.push_back(value.isNumeric() ? value.number() : value.flag() ? 1.0F : 0.0F);
    }
}

void setUniform(GLint location, GLenum type, const Value& value) {
    std::vector<float> numbers;
    flatten(value, numbers);
    const auto count = static_cast<GLsizei>(numbers.size());
    switch (type) {
        case GL_FLOAT_VEC2:
            return glUniform2fv(location, count / 2, numbers.data());
        case GL_FLOAT_VEC3:
            return glUniform3fv(location, count / 3, numbers.data());
        case GL_FLOAT_VEC4:
            return glUniform4fv(location, count / 4, numbers.data());
        case GL_INT:
            return glUniform1i(location, value.integer());
        default:
            return glUniform1fv(location, count, numbers.data());
    }
}

void setUniforms(GLuint program, const ShaderRun& run) {
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (GLint index = 0; index < count; ++index) {
        std::array<char, 512> name{};
        GLint length = 0;
        GLenum type = 0;
        glGetActiveUniform(program, index, name.size(), nullptr, &length, &type, name.data());
        const std::string key = snakeCase(asWritten(split(name.data(), '[').front()));
        if (const Value* value = run.uniforms.find(key)) {
            setUniform(glGetUniformLocation(program, name.data()), type, *value);
        }
    }
    glUniform1ui(glGetUniformLocation(program, "bakeSeed"), run.seed);
    glUniform2f(glGetUniformLocation(program, "bakeSize"), static_cast<float>(run.width),
                static_cast<float>(run.height));
}

/// A band of the status target, followed by those of the shader's own.
class BandTargets {
  public:
    BandTargets(const ShaderRun& run, GLenum format) {
        std::vector<GLenum> attachments;
        for (int index = 0; index <= run.targets; ++index) {
            const GLuint texture = textures_.emplace_back(gl::createTexture(GL_TEXTURE_2D));
            glTextureStorage2D(texture, 1, index == 0 ? GL_R32UI : format, run.width, kBandRows);
            attachments.push_back(GL_COLOR_ATTACHMENT0 + index);
            glNamedFramebufferTexture(framebuffer_, attachments.back(), texture, 0);
        }
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        glDrawBuffers(run.targets + 1, attachments.data());
        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            fail("the driver cannot draw into {} targets of width {}", run.targets, run.width);
        }
    }

  private:
    gl::Framebuffer framebuffer_ = gl::createFramebuffer();
    std::vector<gl::Texture> textures_;
};

Image<std::uint32_t> drawBand(int width, int rows) {
    constexpr std::array<GLuint, 4> kNotReached{};
    glViewport(0, 0, width, rows);
    glClearBufferuiv(GL_COLOR, 0, kNotReached.data());
    glDrawArrays(GL_TRIANGLES, 0, 3);
    Image<std::uint32_t> status(width, rows);
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    glReadPixels(0, 0, width, rows, GL_RED_INTEGER, GL_UNSIGNED_INT, status.pixels.data());
    return status;
}

void checkBand(const Image<std::uint32_t>& status, int top, const Unit& unit,
               const std::string& blamedFile) {
    const auto fault =
        std::ranges::find_if(status.pixels, [](std::uint32_t code) { return code != kFinished; });
    if (fault == status.pixels.end()) {
        return;
    }
    const auto index = fault - status.pixels.begin();
    const std::string texel =
        fmt::format("texel ({}, {})", index % status.width, top + index / status.width);
    if (*fault == kNotANumber) {
        fail(
            "{}: the result is NaN or infinite at {}; look for a division by zero, or the sqrt, "
            "log or pow of a negative number",
            blamedFile, texel);
    }
    if (*fault == kOutOfSlots) {
        fail(
            "{}: a derivative is taken too often at {}; the calls of dFdx, dFdy and fwidth in a "
            "shader's text share {} uses equally",
            blamedFile, texel, kDerivativeSlots);
    }
    const std::string cause =
        "a loop is endless, or loops take over 30,000 turns in all, at " + texel;
    if (*fault >= kFirstLoop && *fault - kFirstLoop < unit.tokens.size()) {
        const Token& loop = unit.tokens[*fault - kFirstLoop];
        if (!unit.files[loop.file].builtIn) {
            unit.fail(loop, cause);
        }
    }
    fail("{}: {}", blamedFile, cause);
}

}  // namespace

Value ShaderDevice::keyed(Value params) const {
    if (kind != gl::Device::Software) {
        // Names that no shader's parameter can have.
        params.set("--device", "gpu");
        params.set("--gpu", description);
    }
    return params;
}

ShaderFiles ShaderFiles::embedded() {
    return {[](std::string_view path) { return builtInFiles().read(path); },
            [](const Value& path) -> File { path.fail("only <library> files are at hand"); }};
}

File ShaderFiles::readBuiltIn(std::string_view path) const {
    return {std::string(path), std::string(builtIn(path)), true};
}

ExactShader::ExactShader(const ShaderFiles& files, std::vector<File> parts)
    : vertexSource_(files.builtIn("shaders/bake/cover.glsl")),
      mainSource_(files.builtIn("shaders/bake/targets.glsl")) {
    // The longest part is the shader itself; the others frame it.
    blamedFile_ = std::ranges::max(parts, {}, [](const File& part) {
                      return std::pair(!part.builtIn, part.text.size());
                  }).path;
    parts.insert(parts.begin(), files.readBuiltIn("shaders/bake/exact.glsl"));
    parts.front().exact = true;
    Unit unit = preprocess(std::move(parts), [&files](const Value& name, bool library) {
        return library ? readLibraryFile(files, name) : files.readOwn(name);
    });
    const BuiltInReader read = [&files](std::string_view path) { return files.readBuiltIn(path); };
    declareShadertoyInputs(unit, read);
    parameters_ = readParameters(unit);
    images_ = readImageParameters(unit);
    addSupplements(unit, read);
    numberImages(unit);
    separateNames(unit);
    callProducts(unit);
    numberDerivatives(unit);
    unit_ = std::make_shared<const Unit>(std::move(unit));
}

template <typename Pixel>
std::vector<Image<Pixel>> ExactShader::execute(const ShaderRun& run) const {
    // The driver joins statements and inlined calls into one expression, and walks it by recursion:
    // Mesa 22 takes 144 bytes for each operator.
    constexpr std::size_t kLeastStack = 8 << 20;
    constexpr std::size_t kStackPerToken = 256;
    const Rewritten rewritten = rewriteExactly(*unit_);
    std::vector<Image<Pixel>> images;
    runWithStack(kLeastStack + kStackPerToken * rewritten.inlinedTokens,
                 [&] { images = draw<Pixel>(run, rewritten); });
    return images;
}

template <typename Pixel>
std::vector<Image<Pixel>> ExactShader::draw(const ShaderRun& run,
                                            const Rewritten& rewritten) const {
    constexpr bool kUnorm = std::is_same_v<Pixel, Unorm4>;
    const gl::HeadlessContext context(run.device);
    gl::Program program;
    try {
        program = gl::linkProgram(
            vertexSource_,
            fmt::format("{}{}#define TARGETS {}\n#define UNORM {:d}\n#define DERIVATIVES {:d}\n{}",
                        kVersionLine, rewritten.text, run.targets, kUnorm,
                        rewritten.takesDerivatives, mainSource_));
    } catch (const gl::ShaderError& error) {
        throw Error(explainLog(error.what(), *unit_, rewritten, blamedFile_));
    }
    glUseProgram(program);
    setUniforms(program, run);
    const BoundImages bound(images_, run.images, {run.width, run.height}, blamedFile_);
    const gl::VertexArray noVertices = gl::createVertexArray();
    glBindVertexArray(noVertices);
    const BandTargets targets(run, kUnorm ? GL_RGBA16UI : GL_RGBA32UI);

    std::vector<Image<Pixel>> images;
    for (int target = 0; target < run.targets; ++target) {
        images.emplace_back(run.width, run.height);
    }
    int rows = 0;
    for (int top = 0; top < run.height; top += rows) {
        rows = std::min(top == 0 ? kFirstBandRows : kBandRows, run.height - top);
        glUniform1i(glGetUniformLocation(program, "salt_top"), top);
        checkBand(drawBand(run.width, rows), top, *unit_, blamedFile_);
        for (int target = 0; target < run.targets; ++target) {
            glReadBuffer(GL_COLOR_ATTACHMENT1 + target);
            glReadPixels(0, 0, run.width, rows, GL_RGBA_INTEGER,
                         kUnorm ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT, &images[target].at(0, top));
        }
    }
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
        fail("{}: OpenGL error {:#x} while running it", blamedFile_, error);
    }
    return images;
}

std::vector<Image<Unorm4>> ExactShader::runUnorm(const ShaderRun& run) const {
    return execute<Unorm4>(run);
}

std::vector<Image<vec4>> ExactShader::runFloat(const ShaderRun& run) const {
    return execute<vec4>(run);
}

}  // namespace salt::inline kit::glsl
