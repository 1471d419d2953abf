#include "runtime/stealth/view/renderer.hpp"

#include <epoxy/gl.h>

#include <algorithm>

namespace salt::stealth::view {
namespace {

using namespace sim;
using namespace sprites;

using render::Blend;
using render::Depth;
using render::Gpu;

constexpr int kFigureGlow = 50;  // out of 255, so that figures can be found in the dark
constexpr int kCubeFaces = 6;
constexpr ivec2 kFacesAcross{3, 2};  // in the shadow map's one texture
constexpr const char* kPieceVertex = "shaders/sprites/piece.vert.glsl";
constexpr const char* kPieceFragment = "shaders/sprites/piece.frag.glsl";

/// As shaders/sprites/view.glsl declares it.
struct ViewBlock {
    ivec4 view;
    ivec4 world;
    vec4 ambient;
    vec4 shadowTint;
    vec4 weather;
};

template <typename Pixel>
Image<Pixel> readBack(const render::Target& target, GLenum type) {
    Image<Pixel> image(target.size().x, target.size().y);
    glGetTextureImage(target.texture(), 0, GL_RGBA, type,
                      static_cast<GLsizei>(image.pixels.size() * sizeof(Pixel)),
                      image.pixels.data());
    return image;
}

void clear(const render::Target& target, int attachment = 0) {
    constexpr vec4 kNothing(0);
    glClearNamedFramebufferfv(target.framebuffer(), GL_COLOR, attachment, &kNothing.x);
}

void clearDepth(const render::Target& target) {
    constexpr float kFarthest = 0;
    glClearNamedFramebufferfv(target.framebuffer(), GL_DEPTH, 0, &kFarthest);
}

/// Whether a box, given from the light, reaches into one face of a cube about the light.
bool reachesFace(ivec3 low, ivec3 high, int face) {
    const int axis = face / 2;
    const int ahead = face % 2 == 0 ? high[axis] : -low[axis];
    const ivec3 nearest = glm::max(glm::max(low, -high), 0);
    return ahead >= std::max(nearest[(axis + 1) % 3], nearest[(axis + 2) % 3]);
}

bool isInReach(const Light& light, const Area& ground) {
    const ivec2 at(light.position.x, light.position.z);
    const vec2 away(glm::clamp(at, ground.low, ground.high) - at);
    return light.radius == 0 || glm::length(away) < static_cast<float>(light.radius + 2);
}

/// How far a far light throws the shadow of a point at this height.
ivec2 throwOf(const Light& light, int height) {
    return ivec2(light.position.x, light.position.z) * height / light.position.y;
}

}  // namespace

/// As shaders/sprites/light_block.glsl declares it.
struct Renderer::LightBlock {
    ivec4 place{0};
    vec4 colour{0};
    vec4 mapArea{0};
    int figureCount = 0;
    int stride = 1;
    int face = 0;
    int mapSize = 0;
    std::array<ivec4, kMostGuards + 1> figures{};
};

Renderer::Renderer(const Scene& scene, const ReadFile& read, std::span<const Method> methods)
    : scene_(scene),
      textures_(scene),
      drawer_(scene, read, textures_),
      blurProgram_(gpu_.buildScreen("shaders/sprites/blur.frag.glsl")),
      finishProgram_(gpu_.buildScreen("shaders/sprites/finish.frag.glsl")) {
    constexpr std::array kDefines = {"RAYCAST", "PACKED", "SHADOW_MAP"};
    for (const Method method : methods) {
        lightPrograms_[method] = gpu_.buildScreen("shaders/sprites/light.frag.glsl",
                                                  {kDefines[static_cast<std::size_t>(method)]});
        if (method == Method::ShadowMap) {
            shearedProgram_ = gpu_.build(kPieceVertex, kPieceFragment, {"SHEARED"});
            casterProgram_ = gpu_.build(kPieceVertex, "shaders/render/depth.frag.glsl", {"CASTER"});
            shadowMap_ = {kFacesAcross * scene.look.shadowMapSize, {GL_DEPTH_COMPONENT32F}};
        } else if (flatProgram_ == 0) {
            flatProgram_ = gpu_.build(kPieceVertex, kPieceFragment, {"FLAT"});
        }
    }
}

void Renderer::resize(ivec2 size) {
    surfaces_ = {size, {GL_RGBA8, GL_RG8, GL_DEPTH_COMPONENT32F}};
    light_ = {size, {GL_RGBA16F}};
    halfLight_ = {(size + 1) / 2, {GL_RGBA16F}};
    blurredLight_ = {(size + 1) / 2, {GL_RGBA16F}};
    overlay_ = {size, {GL_RGBA8}};
    picture_ = {size, {GL_RGBA8}};
}

Area Renderer::footprintOf(const Piece& piece) const {
    const Sprite& sprite = scene_.sprites[piece.sprite];
    const ivec3 corner = piece.corner(sprite);
    return {{corner.x, corner.z}, {corner.x + sprite.picture.width, corner.z + sprite.depth}};
}

std::vector<Renderer::Shown> Renderer::piecesInView(const Cast& cast) const {
    std::vector<Shown> shown;
    const auto add = [&](std::span<const Piece> pieces, int glow) {
        for (const Piece& piece : pieces) {
            Area area = footprintOf(piece);
            area.high.y = piece.at.y - piece.lift + 1;
            area.low.y = area.high.y - scene_.sprites[piece.sprite].picture.height;
            if (!area.within(view_).empty()) {
                shown.push_back({piece, glow});
            }
        }
    };
    add(scene_.pieces, 0);
    add(cast.guards, kFigureGlow);
    add(cast.lamps, 0);
    if (cast.player) {
        add({&*cast.player, 1}, kFigureGlow);
    }
    std::ranges::stable_sort(shown, {}, [](const Shown& one) { return one.piece.at.y; });
    return shown;
}

void Renderer::drawSurfaces(const Cast& cast, Method method) {
    surfaces_.bind();
    const Area ground = view_.within({{0, 0}, scene_.size()});
    const ivec2 to = ground.low - view_.low;
    for (const int layer : {0, 1}) {
        clear(surfaces_, layer);
        if (!ground.empty()) {
            glCopyImageSubData(textures_.ground(layer), GL_TEXTURE_2D, 0, ground.low.x,
                               ground.low.y, 0, surfaces_.texture(layer), GL_TEXTURE_2D, 0, to.x,
                               to.y, 0, ground.size().x, ground.size().y, 1);
        }
    }
    if (method == Method::ShadowMap) {
        Gpu::use(shearedProgram_, Blend::Off, Depth::TestAndWrite);
        clearDepth(surfaces_);
        drawer_.drawMeshes(gpu_, piecesInView(cast));
    } else {
        Gpu::use(flatProgram_);
        drawer_.drawFlat(gpu_, piecesInView(cast));
    }
}

/// Where something must stand to throw this light's shadow into view.
Area Renderer::groundShadedBy(const Light& light) const {
    const int tallest = scene_.volume.size().y;
    const Area seen{view_.low, view_.high + ivec2(0, tallest)};
    if (light.radius == 0) {
        const ivec2 thrown = throwOf(light, tallest);
        return {seen.low + glm::min(thrown, 0) - 1, seen.high + glm::max(thrown, 0) + 1};
    }
    const ivec2 at(light.position.x, light.position.z);
    return Area{at - light.radius, at + light.radius + 1}.within(
        {glm::min(seen.low, at), glm::max(seen.high, at + 1)});
}

void Renderer::drawShadowMap(const Light& light, std::vector<Piece> casters, LightBlock& block) {
    const Area ground = groundShadedBy(light);
    std::ranges::copy_if(scene_.pieces, std::back_inserter(casters), [&](const Piece& piece) {
        const Area foot = footprintOf(piece);
        return isInReach(light, foot) && !foot.within(ground).empty();
    });
    const int side = scene_.look.shadowMapSize;
    if (light.radius == 0) {
        // The map lies on the ground, and moves by whole texels so that edges keep still.
        const int tallest = scene_.volume.size().y;
        const ivec2 top = ivec2(0, tallest) - throwOf(light, tallest);
        const vec2 texel = vec2(view_.size() + glm::abs(top) + 4) / static_cast<float>(side - 1);
        const vec2 corner = glm::floor(vec2(view_.low + glm::min(top, 0) - 2) / texel) * texel;
        block.mapArea = vec4(corner, texel * static_cast<float>(side));
    }
    shadowMap_.bind();
    Gpu::use(casterProgram_, Blend::Off, Depth::TestAndWrite);
    clearDepth(shadowMap_);
    for (block.face = 0; block.face < (light.radius == 0 ? 1 : kCubeFaces); ++block.face) {
        std::vector<Shown> inFace;
        for (const Piece& piece : casters) {
            const Sprite& sprite = scene_.sprites[piece.sprite];
            const ivec3 low = piece.corner(sprite) - light.position;
            if (light.radius == 0 || reachesFace(low - 1, low + sprite.size(), block.face)) {
                inFace.push_back({piece});
            }
        }
        glViewport(block.face % kFacesAcross.x * side, block.face / kFacesAcross.x * side, side,
                   side);
        gpu_.setUniforms(1, block);
        drawer_.drawMeshes(gpu_, inFace);
    }
    shadowMap_.bindTexture(kDepthUnit);
}

void Renderer::addLight(const Light& light, const std::vector<Piece>& figures, Shadows shadows) {
    Area lit = view_;
    if (light.radius > 0) {
        const ivec2 at(light.position.x, light.position.z);
        lit = lit.within(
            {at - light.radius - ivec2(0, scene_.volume.size().y), at + light.radius + 1});
    }
    if (lit.empty()) {
        return;
    }
    LightBlock block{.place = ivec4(light.position, light.radius),
                     .colour = vec4(light.colour, 0),
                     .stride = shadows.half ? 2 : 1,
                     .mapSize = scene_.look.shadowMapSize};
    std::vector<Piece> near;
    for (const Piece& figure : figures) {
        const Area foot = footprintOf(figure);
        if (isInReach(light, foot) && !foot.within(groundShadedBy(light)).empty()) {
            near.push_back(figure);
            block.figures.at(block.figureCount++) = textures_.bodyOf(figure);
        }
    }
    if (shadows.method == Method::ShadowMap) {
        drawShadowMap(light, near, block);
    }
    (shadows.half ? halfLight_ : light_).bind();
    Gpu::use(lightPrograms_.at(shadows.method), Blend::Add);
    gpu_.setUniforms(1, block);
    const ivec2 low = (lit.low - view_.low) / block.stride;
    const ivec2 high = (lit.high - view_.low + block.stride - 1) / block.stride;
    glViewport(low.x, low.y, high.x - low.x, high.y - low.y);
    gpu_.drawScreen();
}

void Renderer::drawLight(const Cast& cast, Shadows shadows) {
    std::vector<Piece> figures = cast.guards;
    if (cast.player) {
        figures.push_back(*cast.player);
    }
    surfaces_.bindTexture(kHeightUnit, 1);
    clear(shadows.half ? halfLight_ : light_);
    for (const Light& light : cast.lights) {
        addLight(light, figures, shadows);
    }
    if (shadows.half) {
        blurredLight_.bind();
        halfLight_.bindTexture(kLightUnit);
        Gpu::use(blurProgram_);
        gpu_.drawScreen();
    }
}

void Renderer::draw(const Cast& cast, const Area& view, Shadows shadows, float seconds,
                    const Image<Rgba8>& overlay) {
    if (view.size() != view_.size()) {
        resize(view.size());
    }
    view_ = view;
    isEnlarged_ = false;
    const Look& look = scene_.look;
    gpu_.beginFrame();
    gpu_.setUniforms(0, ViewBlock{ivec4(view.low, view.size()), ivec4(scene_.volume.size(), 0),
                                  vec4(look.ambient, 0), vec4(look.shadowTint, 0),
                                  vec4(look.mist, look.vignette, seconds, shadows.half ? 2 : 1)});
    textures_.bind();
    drawSurfaces(cast, shadows.method);
    drawLight(cast, shadows);

    if (overlay.pixels.empty()) {
        clear(overlay_);
    } else {
        glTextureSubImage2D(overlay_.texture(), 0, 0, 0, overlay.width, overlay.height, GL_RGBA,
                            GL_UNSIGNED_BYTE, overlay.pixels.data());
    }
    picture_.bind();
    surfaces_.bindTexture(kColourUnit);
    (shadows.half ? blurredLight_ : light_).bindTexture(kLightUnit);
    overlay_.bindTexture(kOverlayUnit);
    Gpu::use(finishProgram_);
    gpu_.drawScreen();
    gpu_.endFrame();
}

void Renderer::enlarge(ivec2 size, int zoom) {
    if (enlarged_.size() != size) {
        enlarged_ = {size, {GL_RGBA8}};
    }
    const ivec2 own = picture_.size();
    glBlitNamedFramebuffer(picture_.framebuffer(), enlarged_.framebuffer(), 0, 0, own.x, own.y, 0,
                           size.y, own.x * zoom, size.y - own.y * zoom, GL_COLOR_BUFFER_BIT,
                           GL_NEAREST);
    isEnlarged_ = true;
}

void Renderer::drawOverlays(ivec2 size, int zoom) {
    enlarge(size, zoom);
    enlarged_.bind();
    for (render::Layer* layer : layers_) {
        layer->drawOverlay(size);
    }
}

Image<Rgba8> Renderer::readWindow(ivec2 size, int zoom) {
    if (!isEnlarged_) {
        enlarge(size, zoom);
    }
    Image<Rgba8> image = readBack<Rgba8>(enlarged_, GL_UNSIGNED_BYTE);
    for (int y = 0; y < image.height / 2; ++y) {
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + image.width,
                         &image.at(0, image.height - 1 - y));
    }
    return image;
}

void Renderer::present(ivec2 size, int zoom) const {
    if (isEnlarged_) {
        render::copyToWindow(enlarged_, ivec2(0), size);
        return;
    }
    const ivec2 own = picture_.size();
    render::copyToWindow(picture_, {0, size.y}, {own.x * zoom, size.y - own.y * zoom});
}

Image<Rgba8> Renderer::readPicture() const {
    return readBack<Rgba8>(picture_, GL_UNSIGNED_BYTE);
}

Image<vec4> Renderer::readLight() const {
    return readBack<vec4>(light_, GL_FLOAT);
}

}  // namespace salt::stealth::view
