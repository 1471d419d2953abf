#include "baker/export/portable.hpp"

#include <algorithm>
#include <set>

#include "baker/base/parallel.hpp"
#include "common/cache/texture/decode.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"
#include "common/image/colour.hpp"
#include "common/image/png.hpp"

namespace salt::exporter {
namespace {

constexpr std::uint32_t kWhite = 0xFFFFFF;
constexpr std::size_t kMostCoats = 24;
constexpr std::uint32_t kUnused = 0xFFFFFFFF;

std::uint32_t paintOf(const Vertex& vertex) {
    return vertex.paint[0] << 16 | vertex.paint[1] << 8 | vertex.paint[2];
}

bool isMasked(const Material& material) {
    return material.alphaMode == AlphaMode::Opaque && material.tintMode == TintMode::Mask &&
           !material.maps.empty() && !material.imported;
}

using Coat = std::pair<std::string, std::uint32_t>;  ///< a material's name, and a paint

/// Those that cover the most triangles. Each costs a copy of the albedo.
std::set<Coat> mainCoats(const std::vector<Model>& parts) {
    std::map<Coat, std::size_t> triangles;
    for (const Model& part : parts) {
        for (const Node& node : part.nodes) {
            for (const Primitive& primitive : node.primitives) {
                const Material& material = part.materials[primitive.material];
                for (std::size_t first = 0; first < primitive.indices.size() && isMasked(material);
                     first += 3) {
                    ++triangles[{material.name,
                                 paintOf(primitive.vertices[primitive.indices[first]])}];
                }
            }
        }
    }
    std::multimap<std::size_t, Coat, std::greater<>> ranked;
    for (const auto& [coat, count] : triangles) {
        if (coat.second != kWhite) {
            ranked.emplace(count, coat);
        }
    }
    std::set<Coat> coats;
    for (auto next = ranked.begin(); next != ranked.end() && coats.size() < kMostCoats; ++next) {
        coats.insert(next->second);
    }
    return coats;
}

/// Along growing u. Green points up the image, where v falls, and so does glTF's bitangent.
std::vector<vec4> tangentsOf(const Primitive& primitive) {
    std::vector<vec3> alongU(primitive.vertices.size(), vec3(0));
    std::vector<vec3> alongV = alongU;
    for (std::size_t first = 0; first < primitive.indices.size(); first += 3) {
        const auto corners = primitive.indices.subspan(first, 3);
        const Vertex& origin = primitive.vertices[corners[0]];
        const vec3 edge1 = primitive.vertices[corners[1]].position - origin.position;
        const vec3 edge2 = primitive.vertices[corners[2]].position - origin.position;
        const vec2 step1 = primitive.vertices[corners[1]].uv - origin.uv;
        const vec2 step2 = primitive.vertices[corners[2]].uv - origin.uv;
        const float side = glm::sign(step1.x * step2.y - step2.x * step1.y);
        for (const std::uint32_t corner : corners) {
            alongU[corner] += (edge1 * step2.y - edge2 * step1.y) * side;
            alongV[corner] += (edge2 * step1.x - edge1 * step2.x) * side;
        }
    }
    std::vector<vec4> tangents;
    for (std::size_t index = 0; index < alongU.size(); ++index) {
        const vec3 normal = primitive.vertices[index].normal;
        vec3 tangent = alongU[index] - normal * glm::dot(normal, alongU[index]);
        if (glm::length(tangent) < 1e-12F) {
            tangent = glm::cross(normal, std::abs(normal.y) < 0.9F ? vec3(0, 1, 0) : vec3(1, 0, 0));
        }
        tangents.emplace_back(glm::normalize(tangent),
                              glm::dot(glm::cross(normal, tangent), alongV[index]) > 0 ? -1 : 1);
    }
    return tangents;
}

/// A PNG still to be made: a map, with `tint` mixed in through its mask if it has one.
struct Picture {
    std::string path;
    std::optional<vec3> tint;
    MapSampler sampler;
};

Value describeSampler(const MapSampler& sampler) {
    // OpenGL's numbers.
    constexpr std::array kWraps = {10497, 33071, 33648};
    constexpr int kNearest = 9728;
    constexpr int kLinear = 9729;
    constexpr int kTrilinear = 9987;
    return Value::table({{"magFilter", sampler.nearest ? kNearest : kLinear},
                         {"minFilter", kTrilinear},
                         {"wrapS", kWraps.at(static_cast<std::size_t>(sampler.wrapU))},
                         {"wrapT", kWraps.at(static_cast<std::size_t>(sampler.wrapV))}});
}

/// What a vertex has besides its Vertex, for those that are kept.
template <typename T>
Buffer<T> chosen(const Buffer<T>& all, const std::vector<std::uint32_t>& kept) {
    std::vector<T> items;
    for (std::size_t index = 0; index < kept.size() && !all.empty(); ++index) {
        items.push_back(all[kept[index]]);
    }
    return items;
}

void mixTint(Image<Rgba8>& albedo, vec3 tint) {
    for (int channel = 0; channel < 3; ++channel) {
        Image<std::uint8_t> mixed(256, 256);
        for (int value = 0; value < 256; ++value) {
            const float base = srgbToLinear(static_cast<float>(value) / 255);
            for (int mask = 0; mask < 256; ++mask) {
                mixed.at(value, mask) =
                    toByte(linearToSrgb(base + tint[channel] * static_cast<float>(mask) / 255));
            }
        }
        for (Rgba8& texel : albedo.pixels) {
            texel[channel] = mixed.at(texel[channel], texel[3]);
        }
    }
    for (Rgba8& texel : albedo.pixels) {
        texel[3] = 255;
    }
}

class Converter {
  public:
    Converter(const Cache& cache, std::set<Coat> coats) : cache_(cache), coats_(std::move(coats)) {}

    void add(const Model& part) {
        const auto offset = static_cast<int>(result_.model.nodes.size());
        Model& model = result_.model;
        for (const Node& node : part.nodes) {
            Node copy = node;
            copy.parent = node.parent < 0 ? -1 : node.parent + offset;
            copy.skin = node.skin < 0 ? -1 : node.skin + static_cast<int>(model.skins.size());
            copy.extras = Value::table();
            copy.primitives.clear();
            for (const Primitive& primitive : node.primitives) {
                addByPaint(copy, primitive, part.materials[primitive.material]);
            }
            model.nodes.push_back(std::move(copy));
        }
        for (const Skin& skin : part.skins) {
            for (std::size_t& joint : model.skins.emplace_back(skin).joints) {
                joint += offset;
            }
        }
        for (const AnimationClip& clip : part.clips) {
            for (AnimationChannel& channel : model.clips.emplace_back(clip).channels) {
                channel.node += offset;
            }
        }
    }

    void add(const LevelCamera& camera) {
        result_.additions.cameraOfNode[result_.model.nodes.size()] = cameras_.items().size();
        result_.model.nodes.push_back(
            {camera.name, -1,
             translation(camera.position) * orientation(camera.yaw, camera.pitch)});
        const Value lens =
            Value::table({{"yfov", camera.fieldOfView}, {"znear", 0.1F}, {"zfar", 4000}});
        cameras_.push(
            Value::table({{"name", camera.name}, {"type", "perspective"}, {"perspective", lens}}));
    }

    PortableModel finish(int largestSide) {
        result_.additions.pngs.resize(pictures_.size());
        parallelFor(pictures_.size(), [&](std::size_t index) {
            Image<Rgba8> image = viewableMap(cache_, pictures_[index].path, largestSide);
            if (pictures_[index].tint) {
                mixTint(image, *pictures_[index].tint);
            }
            result_.additions.pngs[index] = encodePng(image);
        });
        Value textures = Value::list();
        Value samplers = Value::list();
        for (const Picture& picture : pictures_) {
            std::string name =
                fmt::format("{}_{}.png", picture.path.substr(0, picture.path.rfind('.')),
                            textures.items().size());
            std::ranges::replace(name, '/', '_');
            result_.imageNames.push_back(name);
            const std::size_t index = textures.items().size();
            textures.push(Value::table({{"source", index}, {"sampler", index}}));
            samplers.push(describeSampler(picture.sampler));
        }
        result_.additions.tangents = tangentsOf;
        result_.additions.members = Value::table({{"materials", materials_},
                                                  {"textures", textures},
                                                  {"samplers", samplers},
                                                  {"cameras", cameras_}});
        return std::move(result_);
    }

  private:
    void addByPaint(Node& node, const Primitive& primitive, const Material& material) {
        std::map<std::uint32_t, std::vector<std::uint32_t>> byPaint;
        for (std::size_t first = 0; first < primitive.indices.size(); first += 3) {
            const auto corners = primitive.indices.subspan(first, 3);
            const std::uint32_t paint = paintOf(primitive.vertices[corners[0]]);
            std::vector<std::uint32_t>& indices =
                byPaint[coats_.contains({material.name, paint}) ? paint : kWhite];
            indices.insert(indices.end(), corners.begin(), corners.end());
        }
        const UvTransform toMap =
            material.imported ? material.imported->uvTransform
                              : UvTransform{.scale = material.uvScale / tileSizeOf(material)};
        for (auto& [paint, indices] : byPaint) {
            std::vector<std::uint32_t> renumbered(primitive.vertices.size(), kUnused);
            std::vector<std::uint32_t> kept;
            std::vector<Vertex> vertices;
            for (std::uint32_t& index : indices) {
                if (renumbered[index] == kUnused) {
                    renumbered[index] = static_cast<std::uint32_t>(kept.size());
                    kept.push_back(index);
                    vertices.push_back(
                        portableVertex(primitive.vertices[index], toMap, paint == kWhite));
                }
                index = renumbered[index];
            }
            node.primitives.push_back({.material = materialFor(material, paint),
                                       .vertices = std::move(vertices),
                                       .indices = std::move(indices),
                                       .bones = chosen(primitive.bones, kept),
                                       .tangents = chosen(primitive.tangents, kept),
                                       .influences = chosen(primitive.influences, kept)});
            for (const MorphTarget& target : primitive.targets) {
                node.primitives.back().targets.push_back(
                    {chosen(target.positions, kept), chosen(target.normals, kept)});
            }
        }
    }

    /// A paint with no albedo of its own multiplies the vertex colour, and so tints rust too.
    static Vertex portableVertex(Vertex vertex, const UvTransform& toMap, bool carriesPaint) {
        vertex.uv = toMap(vertex.uv);
        const vec3 paint = carriesPaint ? hexColour(paintOf(vertex)) : vec3(1);
        const float gain = (1 + 3 * static_cast<float>(vertex.paint[3]) / 255) / 255;
        for (int channel = 0; channel < 3; ++channel) {
            vertex.colour[channel] =
                toByte(static_cast<float>(vertex.colour[channel]) * gain * paint[channel]);
        }
        return vertex;
    }

    vec2 tileSizeOf(const Material& material) {
        const std::string path = material.maps + "/albedo.ktx2";
        const auto [known, isNew] = tileSizes_.try_emplace(path, 1.0F);
        if (isNew && !material.maps.empty()) {
            const Texture map = readKtx2(cache_.read(path), cache_.shownPath(path));
            const Value* height = map.metadata.find("tile_height");
            known->second = {map.tileSize, height != nullptr ? height->number() : map.tileSize};
        }
        return known->second;
    }

    Value textureOf(const Picture& picture) {
        const std::string key = picture.path + (picture.tint ? toJson(*picture.tint) : "") +
                                toJson(describeSampler(picture.sampler));
        const auto [known, isNew] = pictureIndex_.try_emplace(key, pictures_.size());
        if (isNew) {
            pictures_.push_back(picture);
        }
        return Value::table({{"index", known->second}});
    }

    std::size_t materialFor(const Material& material, std::uint32_t paint) {
        const std::string name =
            paint == kWhite ? material.name : fmt::format("{}_{:06x}", material.name, paint);
        // Two models may each have a material of one name.
        const auto [known, isNew] =
            materialIndex_.try_emplace(name + toJson(toValue(material)), materials_.items().size());
        if (isNew) {
            materials_.push(describe(material, name, material.tint * hexColour(paint)));
        }
        return known->second;
    }

    Value describe(const Material& material, const std::string& name, vec3 tint) {
        const bool isOpaque = material.alphaMode == AlphaMode::Opaque;
        const ImportedMaterial own = material.imported.value_or(ImportedMaterial());
        Value metal = Value::table(
            {{"baseColorFactor",
              vec4(isMasked(material) ? vec3(1) : glm::clamp(tint, 0.0F, 1.0F), own.opacity)},
             {"metallicFactor", glm::clamp(material.metalness, 0.0F, 1.0F)},
             {"roughnessFactor", glm::clamp(material.roughness, 0.0F, 1.0F)}});
        const float brightest =
            std::max({1.0F, material.emission.r, material.emission.g, material.emission.b});
        Value entry = Value::table({{"name", name},
                                    {"emissiveFactor", material.emission / brightest},
                                    {"doubleSided", material.doubleSided}});
        if (!isOpaque) {
            entry.set("alphaMode", material.alphaMode == AlphaMode::Cutout ? "MASK" : "BLEND");
        }
        if (material.alphaMode == AlphaMode::Cutout) {
            entry.set("alphaCutoff", std::max(own.alphaCutoff, 0.0F));
        }
        const auto addMap = [&](Value& owner, const char* key, const char* map,
                                std::optional<vec3> mixedIn = {}) {
            const std::string path = fmt::format("{}/{}.ktx2", material.maps, map);
            return cache_.has(path) ? &owner.set(key, textureOf({path, mixedIn, own.sampler}))
                                    : nullptr;
        };
        addMap(metal, "baseColorTexture", "albedo",
               isOpaque && !material.imported ? std::optional(isMasked(material) ? tint : vec3(1))
                                              : std::nullopt);
        addMap(metal, "metallicRoughnessTexture", "orm");
        addMap(entry, "emissiveTexture", "emission");
        if (Value* occlusion = addMap(entry, "occlusionTexture", "orm")) {
            occlusion->set("strength", own.occlusionStrength);
        }
        if (Value* normal = addMap(entry, "normalTexture", "normal")) {
            normal->set("scale", material.normalStrength);
        }
        entry.set("pbrMetallicRoughness", metal);
        return entry;
    }

    const Cache& cache_;
    std::set<Coat> coats_;
    PortableModel result_;
    Value materials_ = Value::list();
    Value cameras_ = Value::list();
    std::vector<Picture> pictures_;
    std::map<std::string, std::size_t> materialIndex_;
    std::map<std::string, std::size_t> pictureIndex_;
    std::map<std::string, vec2> tileSizes_;
};

}  // namespace

Image<Rgba8> viewableMap(const Cache& cache, const std::string& path, int largestSide) {
    const Texture texture = readKtx2(cache.read(path), cache.shownPath(path));
    int level = 0;
    while (std::max(texture.widthAt(level), texture.heightAt(level)) > largestSide &&
           level + 1 < std::ssize(texture.levels)) {
        ++level;
    }
    Image<Rgba8> image = path.ends_with("/normal.ktx2") ? decodeNormalLevel(texture, level)
                                                        : decodeLevel(texture, level);
    if (formatInfo(texture.format).channels == 1) {
        for (Rgba8& texel : image.pixels) {
            texel = {texel[0], texel[0], texel[0], 255};
        }
    }
    return image;
}

PortableModel makePortable(const std::vector<Model>& parts, const std::vector<LevelCamera>& cameras,
                           const Cache& cache, int largestSide) {
    Converter converter(cache, mainCoats(parts));
    for (const Model& part : parts) {
        converter.add(part);
    }
    for (const LevelCamera& camera : cameras) {
        converter.add(camera);
    }
    return converter.finish(largestSide);
}

}  // namespace salt::exporter
