// A tile's vertices are in the world already, and their UVs are texels of the terrain's maps.
#include "shaders/render/ambient.glsl"
#include "shaders/render/mesh_vertex.glsl"

uniform vec4 mapScales;  // from texels to the maps' coordinates; TerrainData::roadSpan

out vec3 position;
out vec2 mapUv;
out float hollowShade;
flat out vec2 roadSpan;

void main() {
    position = vertexPosition;
    mapUv = vertexUv * mapScales.xy;
    // Where light was traced, it has darkened the hollows already.
    hollowShade = mix(0.25, 1.0, beyondProbes(vertexPosition));
    roadSpan = mapScales.zw;
    gl_Position = view.clipFromWorld * vec4(vertexPosition, 1.0);
}
