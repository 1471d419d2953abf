// What a shader reads in a way that depends on the device's back end. These are OpenGL 4.5's.

// A device::List is a sampler2D or an isampler2D, whose rows of 256 texels are filled in turn.
#define listTexel(list, index) texelFetch(list, ivec2((index) & 255, (index) >> 8), 0)

// A device::Table. Without buffer textures, it is an image too.
#define samplerTable samplerBuffer
#define isamplerTable isamplerBuffer
#define usamplerTable usamplerBuffer
#define tableTexel(table, index) texelFetch(table, index)

// A map with Wrap::Border. Without such a wrap, these must test the place themselves.
#define borderedTexel(map, place) textureLod(map, place, 0.0)
#define borderedGather(map, place) textureGather(map, place)
