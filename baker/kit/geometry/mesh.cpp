#include "baker/kit/geometry/mesh.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/matrix.hpp>
#include <map>

#include "common/math/exact.hpp"

namespace salt::inline kit::geometry {
namespace {

constexpr float kNoLengthSquared = 1e-24F;
constexpr double kWeldCell = 0.0005;  // metres
// Keeps round coordinates, which rounding errors scatter, away from the walls of the cells.
constexpr double kWeldShift = 0.383;

/// Gives each corner of each triangle the vertex that `edit` makes of it, sharing equal ones.
Mesh editCorners(const Mesh& mesh, const std::function<void(std::size_t, MeshVertex&)>& edit) {
    Mesh result;
    std::vector<std::vector<std::uint32_t>> copies(mesh.vertices.size());
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        MeshVertex vertex = mesh.vertices[mesh.indices[corner]];
        edit(corner, vertex);
        std::vector<std::uint32_t>& known = copies[mesh.indices[corner]];
        const auto same = std::ranges::find_if(known, [&](std::uint32_t copy) {
            const MeshVertex& other = result.vertices[copy];
            return other.normal == vertex.normal && other.uv == vertex.uv;
        });
        result.indices.push_back(
            same != known.end() ? *same : known.emplace_back(result.addVertex(vertex)));
    }
    return result;
}

std::size_t triangleOf(std::size_t corner) {
    return corner - corner % 3;
}

int dominantAxis(vec3 vector) {
    // A margin settles faces at 45 degrees the same way for both halves of a quad.
    const vec3 size = glm::abs(vector) * vec3(1.01F, 1, 1.02F);
    if (size.y > size.x && size.y > size.z) {
        return 1;
    }
    return size.x > size.z ? 0 : 2;
}

/// A corner's share of its vertex's normal. By angle, so that it does not matter how a quad was
/// split, and by area, so that a bevel does not bend the face beside it.
vec3 weightedNormal(const Mesh& mesh, std::size_t corner) {
    const std::size_t first = triangleOf(corner);
    const auto edge = [&](std::size_t step) {
        return unitOr(mesh.vertices[mesh.indices[first + (corner + step) % 3]].position -
                          mesh.vertices[mesh.indices[corner]].position,
                      vec3(0));
    };
    return mesh.areaNormal(first) * exact::acos(glm::dot(edge(1), edge(2)));
}

Mesh cut(const Mesh& mesh, vec3 normal, float offset, bool keepFront) {
    constexpr float kOnPlane = 0.001F;  // metres; nearer would make slivers
    Mesh result{mesh.vertices, {}};
    std::vector<float> heights;
    for (const MeshVertex& vertex : mesh.vertices) {
        const float height = glm::dot(vertex.position, normal) - offset;
        heights.push_back(std::abs(height) < kOnPlane ? 0 : height);
    }
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> crossings;
    const auto crossing = [&](std::uint32_t behind, std::uint32_t ahead) {
        const auto [at, isNew] = crossings.try_emplace({behind, ahead});
        if (isNew) {
            const float share = heights[behind] / (heights[behind] - heights[ahead]);
            const MeshVertex& from = mesh.vertices[behind];
            const MeshVertex& to = mesh.vertices[ahead];
            at->second = result.addVertex({from.position + (to.position - from.position) * share,
                                           unitOr(glm::mix(from.normal, to.normal, share), normal),
                                           glm::mix(from.uv, to.uv, share),
                                           glm::mix(from.colour, to.colour, share)});
        }
        return at->second;
    };
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        std::array<std::vector<std::uint32_t>, 2> sides;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t from = mesh.indices[first + corner];
            const std::uint32_t to = mesh.indices[first + (corner + 1) % 3];
            if (heights[from] <= 0) {
                sides[0].push_back(from);
            }
            if (heights[from] >= 0) {
                sides[1].push_back(from);
            }
            if (heights[from] * heights[to] < 0) {
                sides[0].push_back(heights[from] < 0 ? crossing(from, to) : crossing(to, from));
                sides[1].push_back(sides[0].back());
            }
        }
        if (!keepFront || sides[0] == sides[1]) {
            sides[1].clear();
        }
        for (const std::vector<std::uint32_t>& side : sides) {
            for (std::size_t corner = 2; corner < side.size(); ++corner) {
                result.addTriangle(side[0], side[corner - 1], side[corner]);
            }
        }
    }
    return editCorners(result, [](std::size_t, MeshVertex&) {});
}

void reverseWinding(Mesh& mesh) {
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        std::swap(mesh.indices[first + 1], mesh.indices[first + 2]);
    }
}

}  // namespace

std::uint32_t Mesh::addVertex(const MeshVertex& vertex) {
    vertices.push_back(vertex);
    return static_cast<std::uint32_t>(vertices.size() - 1);
}

void Mesh::addTriangle(std::uint32_t first, std::uint32_t second, std::uint32_t third) {
    indices.insert(indices.end(), {first, second, third});
    const vec3 normal = areaNormal(indices.size() - 3);
    if (glm::dot(normal, normal) < kNoLengthSquared) {
        indices.resize(indices.size() - 3);
    }
}

void Mesh::addQuad(std::uint32_t first, std::uint32_t second, std::uint32_t third,
                   std::uint32_t fourth) {
    addTriangle(first, second, third);
    addTriangle(first, third, fourth);
}

void Mesh::addFace(const std::vector<vec3>& corners) {
    vec3 sum(0);
    for (std::size_t corner = 2; corner < corners.size(); ++corner) {
        sum += glm::cross(corners[corner - 1] - corners[0], corners[corner] - corners[0]);
    }
    const vec3 normal = unitOr(sum, {0, 1, 0});
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (const vec3 corner : corners) {
        const std::uint32_t added = addVertex({corner, normal, boxUv(corner, normal)});
        if (added >= first + 2) {
            addTriangle(first, added - 1, added);
        }
    }
}

void Mesh::joinGrid(int columns, int rows) {
    const auto first = static_cast<std::uint32_t>(vertices.size()) - columns * rows;
    for (int row = 0; row + 1 < rows; ++row) {
        for (int column = 0; column + 1 < columns; ++column) {
            const std::uint32_t corner = first + row * columns + column;
            addQuad(corner, corner + 1, corner + columns + 1, corner + columns);
        }
    }
}

void Mesh::append(const Mesh& other) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    vertices.insert(vertices.end(), other.vertices.begin(), other.vertices.end());
    for (const std::uint32_t index : other.indices) {
        indices.push_back(first + index);
    }
}

vec3 Mesh::areaNormal(std::size_t first) const {
    const vec3 corner = vertices[indices[first]].position;
    return glm::cross(vertices[indices[first + 1]].position - corner,
                      vertices[indices[first + 2]].position - corner);
}

Bounds Mesh::bounds() const {
    Bounds result;
    for (const MeshVertex& vertex : vertices) {
        result.add(vertex.position);
    }
    return result;
}

float Mesh::volume() const {
    const vec3 centre = bounds().centre();
    double sum = 0;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        sum += glm::dot(vertices[indices[first]].position - centre, areaNormal(first));
    }
    return static_cast<float>(sum / 6);
}

vec3 unitOr(vec3 vector, vec3 fallback) {
    const float squared = glm::dot(vector, vector);
    return squared > kNoLengthSquared ? vector / std::sqrt(squared) : fallback;
}

std::vector<float> spreadEvenly(int count, float span) {
    std::vector<float> positions;
    for (int index = 0; index < count; ++index) {
        const float share = static_cast<float>(2 * index - (count - 1)) /
                            static_cast<float>(2 * std::max(count - 1, 1));
        positions.push_back(span * share);
    }
    return positions;
}

Mesh transformed(Mesh mesh, const mat4& matrix) {
    const mat3 normalMatrix = glm::transpose(glm::inverse(mat3(matrix)));
    for (MeshVertex& vertex : mesh.vertices) {
        vertex.position = transformPoint(matrix, vertex.position);
        vertex.normal = unitOr(normalMatrix * vertex.normal, vertex.normal);
    }
    if (glm::determinant(mat3(matrix)) < 0) {
        reverseWinding(mesh);
    }
    return mesh;
}

Mesh moved(Mesh mesh, vec3 offset) {
    for (MeshVertex& vertex : mesh.vertices) {
        vertex.position += offset;
    }
    return mesh;
}

Mesh flipped(Mesh mesh) {
    for (MeshVertex& vertex : mesh.vertices) {
        vertex.normal = -vertex.normal;
    }
    reverseWinding(mesh);
    return mesh;
}

Mesh twoSided(Mesh mesh) {
    mesh.append(flipped(mesh));
    return mesh;
}

Mesh recoloured(Mesh mesh, const std::function<vec3(const MeshVertex&)>& multiplier) {
    for (MeshVertex& vertex : mesh.vertices) {
        vertex.colour *= multiplier(vertex);
    }
    return mesh;
}

vec2 boxUv(vec3 position, vec3 normal) {
    const int axis = dominantAxis(normal);
    const float side = normal[axis] < 0 ? -1 : 1;
    if (axis == 1) {
        return {position.x, position.z * side};
    }
    return {axis == 0 ? -position.z * side : position.x * side, -position.y};
}

Mesh boxProjected(const Mesh& mesh) {
    return editCorners(mesh, [&](std::size_t corner, MeshVertex& vertex) {
        vertex.uv = boxUv(vertex.position, mesh.areaNormal(triangleOf(corner)));
    });
}

Mesh grainProjected(const Mesh& mesh) {
    const int grain = dominantAxis(mesh.bounds().size());
    const auto alongX = [grain](vec3 vector) {
        return vec3(vector[grain], vector[(grain + 1) % 3], vector[(grain + 2) % 3]);
    };
    return editCorners(mesh, [&](std::size_t corner, MeshVertex& vertex) {
        vertex.uv = boxUv(alongX(vertex.position), alongX(mesh.areaNormal(triangleOf(corner))));
    });
}

std::vector<std::uint32_t> weldMap(const std::vector<vec3>& points) {
    const auto cell = [](float coordinate) {
        return std::floor(coordinate / kWeldCell + kWeldShift);
    };
    std::map<std::array<double, 3>, std::uint32_t> firstInCell;
    std::vector<std::uint32_t> map;
    map.reserve(points.size());
    for (const vec3 point : points) {
        const auto index = static_cast<std::uint32_t>(map.size());
        const std::array<double, 3> key = {cell(point.x), cell(point.y), cell(point.z)};
        map.push_back(firstInCell.try_emplace(key, index).first->second);
    }
    return map;
}

std::vector<std::uint32_t> weldMap(const Mesh& mesh) {
    std::vector<vec3> points;
    for (const MeshVertex& vertex : mesh.vertices) {
        points.push_back(vertex.position);
    }
    return weldMap(points);
}

Mesh weldedNormals(Mesh mesh) {
    const std::vector<std::uint32_t> weld = weldMap(mesh);
    std::vector<vec3> sums(weld.size(), vec3(0));
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        sums[weld[mesh.indices[corner]]] += weightedNormal(mesh, corner);
    }
    for (std::size_t index = 0; index < weld.size(); ++index) {
        mesh.vertices[index].normal = unitOr(sums[weld[index]], mesh.vertices[index].normal);
    }
    return mesh;
}

Mesh creasedNormals(const Mesh& mesh, float creaseAngle) {
    const float creaseCosine = exact::cos(creaseAngle);
    const std::vector<std::uint32_t> weld = weldMap(mesh);
    std::vector<std::vector<std::size_t>> cornersAt(weld.size());
    std::vector<vec3> weighted;
    std::vector<vec3> facing;
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        cornersAt[weld[mesh.indices[corner]]].push_back(corner);
        weighted.push_back(weightedNormal(mesh, corner));
        facing.push_back(unitOr(mesh.areaNormal(triangleOf(corner)), {0, 1, 0}));
    }
    return editCorners(mesh, [&](std::size_t corner, MeshVertex& vertex) {
        vec3 sum(0);
        for (const std::size_t other : cornersAt[weld[mesh.indices[corner]]]) {
            if (glm::dot(facing[corner], facing[other]) >= creaseCosine) {
                sum += weighted[other];
            }
        }
        vertex.normal = unitOr(sum, facing[corner]);
    });
}

Mesh slicedAt(const Mesh& mesh, vec3 normal, float offset) {
    return cut(mesh, normal, offset, true);
}

Mesh clippedAt(const Mesh& mesh, vec3 normal, float offset) {
    return cut(mesh, normal, offset, false);
}

}  // namespace salt::inline kit::geometry
