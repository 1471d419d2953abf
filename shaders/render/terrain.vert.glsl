// A tile's vertices are in the world already, and their UVs are texels of the terrain's maps.
#include "shaders/render/mesh_vertex.glsl"

uniform vec4 mapScales;  // from texels to the maps' coordinates; TerrainData::roadSpan

out vec3 position;
out vec2 mapUv;
flat out vec2 roadSpan;

void main() {
    position = vertexPosition;
    mapUv = vertexUv * mapScales.xy;
    roadSpan = mapScales.zw;
    gl_Position = view.clipFromWorld * vec4(vertexPosition, 1.0);
}
