#include "baker/review/model_view.hpp"

#include "baker/kit/geometry/lod.hpp"
#include "baker/review/coat.hpp"
#include "baker/review/raster.hpp"
#include "common/cache/model/pose.hpp"
#include "common/image/colour.hpp"

namespace salt::review {
namespace {

using namespace geometry;

constexpr int kSamples = 2;  // along each side of a pixel
constexpr int kSunMapSize = 768;
constexpr int kSkyMapSize = 160;
constexpr int kSkyLights = 12;
constexpr float kCameraDistance = 4;  // in radii of the model
constexpr vec3 kSunlight(1.45F, 1.33F, 1.15F);
constexpr vec3 kSkylight(0.72F, 0.78F, 0.88F);
constexpr vec3 kBounce(0.2F, 0.19F, 0.18F);
constexpr vec3 kBackdrop(0.2F, 0.212F, 0.23F);
constexpr float kGlassOpacity = 0.4F;

struct Triangle {
    std::array<MeshVertex, 3> corners;
    vec3 paint;
    const Coat* coat;
    float opacity = 1;  ///< of its vertices

    MeshVertex at(vec3 shares) const {
        const auto blend = [&](auto member) {
            return corners[0].*member * shares[0] + corners[1].*member * shares[1] +
                   corners[2].*member * shares[2];
        };
        return {blend(&MeshVertex::position), blend(&MeshVertex::normal), blend(&MeshVertex::uv),
                blend(&MeshVertex::colour)};
    }
    vec3 edge(int to) const { return corners[to].position - corners[0].position; }
    vec2 uvEdge(int to) const { return corners[to].uv - corners[0].uv; }
    vec3 areaNormal() const { return glm::cross(edge(1), edge(2)); }
    /// Of an imported material, whose UVs are not metres.
    float uvsPerMetre() const {
        const float area = std::abs(uvEdge(1).x * uvEdge(2).y - uvEdge(1).y * uvEdge(2).x);
        return std::sqrt(area / std::max(glm::length(areaNormal()), 1e-20F));
    }
    float alphaAt(vec2 uv) const {
        const Material& material = coat->material;
        const float shown = coat->albedo ? coat->albedo->sample(uv * material.uvScale, 0).a : 1;
        return material.imported ? shown * material.imported->opacity * opacity : shown;
    }
    bool is(AlphaMode mode) const { return coat->material.alphaMode == mode; }
};

/// Rows: right, up, and back toward a viewer who is in the direction `toward`.
mat3 axesFacing(vec3 toward) {
    const vec3 right = unitOr(glm::cross({0, 1, 0}, toward), {1, 0, 0});
    return glm::transpose(mat3(right, glm::cross(toward, right), toward));
}

/// A parallel light and its shadow.
class Light {
  public:
    Light(vec3 toward, const std::vector<Triangle>& triangles, const Bounds& bounds, int size)
        : toward_(toward),
          axes_(axesFacing(toward)),
          centre_(bounds.centre()),
          texel_(glm::length(bounds.size()) / static_cast<float>(size - 2)),
          nearest_(size, size, -1e30F) {
        for (const Triangle& triangle : triangles) {
            if (triangle.is(AlphaMode::Opaque)) {
                rasterise(
                    {project(triangle.corners[0].position), project(triangle.corners[1].position),
                     project(triangle.corners[2].position)},
                    ivec2(size), [&](int x, int y, float z) {
                        nearest_.at(x, y) = std::max(nearest_.at(x, y), z);
                    });
            }
        }
    }

    vec3 toward() const { return toward_; }

    float reaches(vec3 point, vec3 normal) const {
        const vec3 place = project(point + normal * (1.5F * texel_)) - vec3(0.5F, 0.5F, 0);
        if (std::min(place.x, place.y) < 0 ||
            std::max(place.x, place.y) >= static_cast<float>(nearest_.width - 1)) {
            return 1;
        }
        const ivec2 corner(place);
        const vec2 share = vec2(place) - vec2(corner);
        const auto lit = [&](int right, int down) {
            return nearest_.at(corner.x + right, corner.y + down) < place.z + 1 ? 1.0F : 0.0F;
        };
        return glm::mix(glm::mix(lit(0, 0), lit(1, 0), share.x),
                        glm::mix(lit(0, 1), lit(1, 1), share.x), share.y);
    }

  private:
    vec3 project(vec3 point) const {
        return axes_ * (point - centre_) / texel_ + static_cast<float>(nearest_.width) / 2;
    }

    vec3 toward_;
    mat3 axes_;
    vec3 centre_;
    float texel_;
    Image<float> nearest_;
};

/// A perspective view that just holds a box. It projects to samples, with 1 / distance as z.
class Lens {
  public:
    Lens(const Bounds& frame, vec3 toward, ivec2 size)
        : axes_(axesFacing(toward)),
          eye_(frame.centre() + toward * (kCameraDistance * glm::length(frame.size()) / 2)) {
        Bounds seen;
        for (int corner = 0; corner < 8; ++corner) {
            seen.add(project(frame.min +
                             frame.size() * vec3(corner & 1, (corner >> 1) & 1, corner >> 2)));
        }
        const vec2 fit = vec2(size) / glm::max(vec2(seen.size()), vec2(1e-6F));
        zoom_ = 0.95F * std::min(fit.x, fit.y);
        middle_ = vec2(size) / 2.0F - vec2(seen.centre()) * zoom_;
    }

    vec3 project(vec3 point) const {
        const vec3 local = axes_ * (point - eye_);
        const float nearness = 1 / std::max(-local.z, 1e-6F);
        return {middle_ + vec2(local.x, -local.y) * (zoom_ * nearness), nearness};
    }
    std::array<vec3, 3> project(const Triangle& triangle) const {
        return {project(triangle.corners[0].position), project(triangle.corners[1].position),
                project(triangle.corners[2].position)};
    }
    vec3 ray(vec2 sample) const {
        const vec2 offset = (sample - middle_) / zoom_;
        return vec3(offset.x, -offset.y, -1) * axes_;
    }
    vec3 eye() const { return eye_; }
    float pixelWidthAt(vec3 point) const { return kSamples * glm::distance(point, eye_) / zoom_; }

  private:
    mat3 axes_;
    vec3 eye_;
    float zoom_ = 1;
    vec2 middle_{0};
};

MeshVertex pointUnder(const Triangle& triangle, const std::array<vec3, 3>& projected, vec2 sample) {
    const vec3 shares = glm::clamp(barycentric(projected, sample), 1e-6F, 1.0F) *
                        vec3(projected[0].z, projected[1].z, projected[2].z);
    return triangle.at(shares / (shares.x + shares.y + shares.z));
}

struct Surface {
    vec3 albedo;
    vec3 normal;
    float roughness;
    float metalness;
    vec3 emission;
    float occlusion = 1;
};

Surface surfaceOf(const Triangle& triangle, const MeshVertex& point, float pixelWidth) {
    const Coat& coat = *triangle.coat;
    const Material& material = coat.material;
    const vec3 tint = material.tint * triangle.paint;
    Surface surface{material.imported ? tint : material.colour * triangle.paint, point.normal,
                    material.roughness, material.metalness, material.emission};
    const vec2 uv =
        (material.triplanar ? boxUv(point.position, point.normal) : point.uv) * material.uvScale;
    const float footprint =
        pixelWidth * (material.imported ? triangle.uvsPerMetre() : material.uvScale);
    if (coat.albedo) {
        const vec4 texel = coat.albedo->sample(uv, footprint);
        surface.albedo = material.imported || !triangle.is(AlphaMode::Opaque) ? vec3(texel) * tint
                         : material.tintMode == TintMode::Mask ? vec3(texel) + tint * texel.a
                                                               : (vec3(texel) + texel.a) * tint;
    }
    if (coat.emission) {
        surface.emission *= vec3(coat.emission->sample(uv, footprint));
    }
    if (coat.orm) {
        const vec4 orm = coat.orm->sample(uv, footprint);
        surface.roughness *= orm.g;
        surface.metalness *= orm.b;
        surface.occlusion =
            glm::mix(1.0F, orm.r, material.imported ? material.imported->occlusionStrength : 0);
    }
    if (coat.normal) {
        const vec2 tilt =
            (vec2(coat.normal->sample(uv, footprint)) * 2.0F - 1.0F) * material.normalStrength;
        const vec2 first = triangle.uvEdge(1);
        const vec2 second = triangle.uvEdge(2);
        const float turn = glm::sign(first.x * second.y - first.y * second.x);
        const vec3 alongU =
            unitOr(triangle.edge(1) * second.y - triangle.edge(2) * first.y, vec3(0));
        const vec3 alongV =
            unitOr(triangle.edge(2) * first.x - triangle.edge(1) * second.x, vec3(0));
        const vec2 slope = tilt / std::max(material.normalStrength, 1e-6F);
        const float upright =
            material.imported ? std::sqrt(std::max(1 - glm::dot(slope, slope), 0.0F)) : 1;
        surface.normal = unitOr(point.normal * upright + (alongU * tilt.x - alongV * tilt.y) * turn,
                                point.normal);
    }
    surface.albedo *= point.colour;
    surface.roughness = glm::clamp(surface.roughness, 0.15F, 1.0F);
    surface.metalness = std::min(surface.metalness, 1.0F);
    return surface;
}

/// GGX's distribution with Kelemen's visibility, times pi.
float highlight(const Surface& surface, vec3 toLight, vec3 toEye) {
    const vec3 halfway = unitOr(toLight + toEye, surface.normal);
    const float alpha = surface.roughness * surface.roughness;
    const float cosine = glm::dot(surface.normal, halfway);
    const float lobe = alpha / (cosine * cosine * (alpha * alpha - 1) + 1);
    const float facing = std::max(glm::dot(toLight, halfway), 0.3F);
    return lobe * lobe / (4 * facing * facing);
}

Rgba8 displayed(vec3 light) {
    const vec3 toned = light * (1.0F + light / 6.0F) / (0.75F + light * 0.6F);
    return {toByte(linearToSrgb(toned.r)), toByte(linearToSrgb(toned.g)),
            toByte(linearToSrgb(toned.b)), 255};
}

}  // namespace

class ModelView::Studio {
  public:
    Studio(const Model& posable, ModelLook look)
        : look_(std::move(look)), bounds_(boundsOf(posable)) {
        const Model model = frozen(posable, poseOf(posable));
        for (const Material& material : model.materials) {
            coats_.push_back(look_.colourAt
                                 ? Coat{{.roughness = 0.7F, .metalness = 0, .doubleSided = true}}
                                 : coatOf(material, look_.read));
        }
        const std::vector<mat4> pose = restPose(model);
        for (std::size_t node = 0; node < pose.size(); ++node) {
            for (const Primitive& primitive : model.nodes[node].primitives) {
                addTriangles(primitive, pose[node]);
            }
        }
        if (bounds_.empty() || bounds_.size() == vec3(0)) {
            bounds_ = {vec3(-1), vec3(1)};
        }
        frame_ = look_.frame.empty() ? bounds_ : look_.frame;
        for (int light = 0; light < kSkyLights; ++light) {
            constexpr float kGoldenAngle = 2.39996F;
            const auto step = static_cast<float>(light);
            sky_.emplace_back(lookDirection(step * kGoldenAngle, 0.15F + 1.2F * step / kSkyLights),
                              triangles_, bounds_, kSkyMapSize);
        }
    }

    Image<Rgba8> draw(ivec2 size, float yaw, float pitch) const {
        const Lens lens(frame_, -lookDirection(yaw, -pitch), size * kSamples);
        const Light sun(-lookDirection(yaw - radians(52), -radians(42)), triangles_, bounds_,
                        kSunMapSize);
        const Image<Sample> samples = visible(lens, size * kSamples);
        Image<Rgba8> picture(size.x, size.y);
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                vec3 sum(0);
                vec3 light(0);
                const Sample* shaded = nullptr;
                for (int step = 0; step < kSamples * kSamples; ++step) {
                    const ivec2 at =
                        ivec2(x, y) * kSamples + ivec2(step % kSamples, step / kSamples);
                    const Sample& sample = samples.at(at.x, at.y);
                    if (shaded == nullptr || shaded->triangle != sample.triangle) {
                        shaded = &sample;
                        light = sample.triangle != nullptr
                                    ? shade(*sample.triangle, lens, sun, vec2(at) + 0.5F)
                                    : shadeFloor(lens, sun, vec2(at) + 0.5F);
                    }
                    const vec3 pane =
                        sample.glass != nullptr && sample.glass->coat->material.imported
                            ? shade(*sample.glass, lens, sun, vec2(at) + 0.5F)
                            : kSkylight * 0.3F;
                    sum += glm::mix(light, pane, sample.glassOpacity);
                }
                picture.at(x, y) = displayed(sum / float{kSamples * kSamples});
            }
        }
        return picture;
    }

  private:
    struct Sample {
        const Triangle* triangle = nullptr;
        float nearness = 0;
        const Triangle* glass = nullptr;  ///< the nearest in front of it
        float glassOpacity = 0;
    };

    void addTriangles(const Primitive& primitive, const mat4& pose) {
        const Buffer<std::uint32_t>& indices = indicesWithin(primitive, look_.lodError);
        const auto& imported = coats_[primitive.material].material.imported;
        const mat3 turn = normalMatrix(pose);
        const bool mirrors = glm::dot(glm::cross(vec3(pose[0]), vec3(pose[1])), vec3(pose[2])) < 0;
        for (std::size_t first = 0; first + 2 < indices.size(); first += 3) {
            const Rgba8 paint = primitive.vertices[indices[first]].paint;
            Triangle triangle{
                .paint = hexColour(paint[0] << 16 | paint[1] << 8 | paint[2]),
                .coat = &coats_[primitive.material],
                .opacity = static_cast<float>(primitive.vertices[indices[first]].colour[3]) / 255};
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const Vertex& vertex = primitive.vertices[indices[first + corner]];
                const bool sways = triangle.coat->material.sway.has_value();
                const float gain = (1 + static_cast<float>(sways ? 0 : vertex.paint[3]) / 85) / 255;
                triangle.corners[mirrors ? 2 - corner : corner] = {
                    transformPoint(pose, vertex.position),
                    unitOr(turn * vertex.normal, vertex.normal),
                    imported ? imported->uvTransform(vertex.uv) : vertex.uv,
                    vec3(vertex.colour[0], vertex.colour[1], vertex.colour[2]) * gain};
            }
            triangles_.push_back(triangle);
        }
    }

    Image<Sample> visible(const Lens& lens, ivec2 size) const {
        Image<Sample> samples(size.x, size.y);
        for (const bool glass : {false, true}) {
            for (const Triangle& triangle : triangles_) {
                const std::array<vec3, 3> corners = lens.project(triangle);
                const bool facesAway = edgeSide(corners[0], corners[1], corners[2]) >= 0;
                if (triangle.is(AlphaMode::Blend) != glass ||
                    (facesAway && !triangle.coat->material.doubleSided)) {
                    continue;
                }
                const auto& imported = triangle.coat->material.imported;
                const float cutoff = imported ? imported->alphaCutoff : 0.5F;
                const bool seesThrough =
                    glass ? imported.has_value() : !triangle.is(AlphaMode::Opaque);
                rasterise(corners, size, [&](int x, int y, float nearness) {
                    Sample& sample = samples.at(x, y);
                    if (nearness <= sample.nearness) {
                        return;
                    }
                    const float alpha =
                        seesThrough
                            ? triangle.alphaAt(pointUnder(triangle, corners, vec2(x, y) + 0.5F).uv)
                            : 1;
                    if (glass) {
                        sample = {sample.triangle, nearness, &triangle,
                                  seesThrough ? alpha : kGlassOpacity};
                    } else if (!seesThrough || alpha >= cutoff) {
                        sample = {&triangle, nearness};
                    }
                });
            }
        }
        return samples;
    }

    /// The share of the sky before a surface that nothing hides.
    float openness(vec3 point, vec3 normal) const {
        float seen = 0.08F;
        float all = 0.1F;
        for (const Light& light : sky_) {
            if (const float cosine = glm::dot(normal, light.toward()); cosine > 0) {
                seen += cosine * light.reaches(point, normal);
                all += cosine;
            }
        }
        return 0.15F + 0.85F * seen / all;
    }

    vec3 shade(const Triangle& triangle, const Lens& lens, const Light& sun, vec2 sample) const {
        MeshVertex point = pointUnder(triangle, lens.project(triangle), sample);
        const vec3 toEye = glm::normalize(lens.eye() - point.position);
        const vec3 face = unitOr(triangle.areaNormal(), toEye);
        const float side = glm::dot(face, toEye) < 0 ? -1 : 1;
        point.normal = unitOr(point.normal, face) * side;
        Surface surface = surfaceOf(triangle, point, lens.pixelWidthAt(point.position));
        if (look_.colourAt) {
            surface.albedo = look_.colourAt(point.position);
        }
        const vec3 diffuse = surface.albedo * (1 - surface.metalness);
        const vec3 specular = glm::mix(vec3(0.04F), surface.albedo, surface.metalness);
        const float mirrored = glm::reflect(-toEye, surface.normal).y;
        const vec3 ambient =
            diffuse * glm::mix(kBounce, kSkylight, 0.5F + 0.5F * surface.normal.y) +
            specular * glm::mix(kBounce, kSkylight,
                                glm::smoothstep(-0.3F - surface.roughness, 0.3F, mirrored));
        const float sunlit = std::max(glm::dot(surface.normal, sun.toward()), 0.0F) *
                             sun.reaches(point.position, face * side);
        return surface.emission +
               ambient * surface.occlusion * openness(point.position, face * side) +
               kSunlight * sunlit * (diffuse + specular * highlight(surface, sun.toward(), toEye));
    }

    vec3 shadeFloor(const Lens& lens, const Light& sun, vec2 sample) const {
        const vec3 ray = lens.ray(sample);
        const float distance = (frame_.min.y - lens.eye().y) / std::min(ray.y, -1e-6F);
        const vec3 point = lens.eye() + ray * distance;
        const float away = glm::distance(point, glm::clamp(point, bounds_.min, bounds_.max));
        const float strength = 1 - away / bounds_.size().y;
        if (distance < 0 || !(strength > 0)) {
            return kBackdrop;
        }
        const float lit =
            0.65F * openness(point, {0, 1, 0}) + 0.35F * sun.reaches(point, {0, 1, 0});
        return kBackdrop * glm::mix(1.0F, lit, strength);
    }

    ModelLook look_;
    Bounds bounds_;
    Bounds frame_;
    std::vector<Coat> coats_;
    std::vector<Triangle> triangles_;
    std::vector<Light> sky_;
};

ModelView::ModelView(const Model& model, ModelLook look)
    : studio_(std::make_unique<const Studio>(model, std::move(look))) {}

ModelView::~ModelView() = default;

Image<Rgba8> ModelView::draw(ivec2 size, float yaw, float pitch) const {
    return studio_->draw(size, yaw, pitch);
}

}  // namespace salt::review
