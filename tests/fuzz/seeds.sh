#!/usr/bin/env bash
# Usage: seeds.sh YARD FOLDER
# Fills FOLDER/READER with small, sound files for each reader. YARD is a baked cache.
set -euo pipefail
yard=$1 seeds=$2
mkdir -p "$seeds"/{glb,ktx2,wav,navigation,scatter,terrain,manifest,level,ambience,triggers,mission,replay,glsl,companions,model,answer,exif}
here=$(dirname "$0")
cp "$here/rigged.gltf" "$seeds"
cat > "$seeds/tiny.toml" <<'RECIPE'
format = 1
texture.packed = { family = "wood", size = 16 }
texture.plain = { family = "wood", size = 16, compression = "none" }
material.tiny.texture = "packed"
mesh.cube.part.cube = { shape = "box", material = "tiny" }
sound.tick = { seconds = 0.05, layers.noise.source = "noise" }
sound.hum = { seconds = 0.1, channels = 2, loop = true, compression = "adpcm", layers.hum.source = "tone" }
mesh.rigged.model = "rigged.gltf"
mesh.door = { node.leaf.motion = "swing", part.leaf = { shape = "box", material = "tiny", node = "leaf" } }
[level]
sounds = []
extent = { min = [-3, -1, -3], max = [3, 3, 3] }
slab = { material = "tiny", min = [-4, -4], max = [4, 4] }
place.cube = { mesh = "cube", at = [1.5, 0.5, 0] }
place.rigged = { mesh = "rigged", at = [0, 0, -2], clip = "sway" }
scatter.cubes = { mesh = "cube", density = 0.3, scale = [0.1, 0.2] }
place.door = { mesh = "door", at = [1.5, 0.5, 2] }
trigger.door = { at = [0, 0, 1], when = "use", move = "door", line = "Open." }
trigger.cut = { marker = "relay", needs = "door" }
sound.tick = { sound = "tick", at = [0, 1, 0], every = [1, 2], zone = "hall" }
zone.hall = { at = [0, 0, 0], size = [2, 2, 2], sounds = ["hum"], reverb = 0.5 }
sky.size = 64
camera.view = { at = [0, 2, 2], look_at = [0, 0, 0] }
marker.relay = { kind = "relay", at = [-2, 0, 0] }
RECIPE
tiny=$seeds/tiny
saltbake build "$seeds/tiny.toml" -o "$tiny" --only texture/packed --only texture/plain --only sound/tick >&2
cp "$tiny"/manifest.json "$seeds/manifest"
cp "$tiny"/textures/packed/*.ktx2 "$seeds/ktx2"
cp "$tiny"/textures/plain/albedo.ktx2 "$seeds/ktx2/plain.ktx2"
cp "$yard"/level/rain_depth.ktx2 "$seeds/ktx2/supercompressed.ktx2"
cp "$tiny"/sounds/tick_0.wav "$seeds/wav"
saltbake build "$seeds/tiny.toml" -o "$tiny" --only level --only level/ambience --only sound/hum --quality low >&2
cp "$tiny"/sounds/hum_0.wav "$seeds/wav"
cp "$tiny"/meshes/{cube,rigged}.glb "$tiny"/level/level.glb "$seeds/glb"
tar -xOf "$here/../released/0.1.0/caches.tar.xz" dock/meshes/tree.glb > "$seeds/glb/plain.glb"
cp "$tiny"/level/navigation.bin "$seeds/navigation"
mkdir -p "$seeds/colliders"
cp "$here/saddle.bin" "$seeds/colliders"
cp "$tiny"/level/scatter.bin "$seeds/scatter"
cp "$tiny"/level/level.json "$seeds/level"
cp "$tiny"/level/ambience.json "$seeds/ambience"
cp "$tiny"/level/triggers.json "$seeds/triggers"
echo 'float height(vec2 p) { return p.x; }' > "$seeds/slope.glsl"
cat "$seeds/tiny.toml" - > "$seeds/slope.toml" <<'RECIPE'
[level.terrain]
shader = "slope.glsl"
layer.a.material = "tiny"
road.b.points = [[0, 0], [1, 2]]
pad.c = { at = [0, 0], radius = 1 }
hole.d = { at = [2, 2], radius = 1 }
RECIPE
saltbake build "$seeds/slope.toml" -o "$seeds/slope" --only level/terrain --quality low >&2
cp "$seeds"/slope/level/terrain.json "$seeds/terrain"
cp "$yard"/level/mission.json "$seeds/mission"
saltplay "$yard" --no-render --autoplay --seconds 0.5 --record "$seeds/replay/stroll" >&2
cp "$here"/../released/0.1.0/*.replay "$seeds/replay"
cp "$here"/../../baker/library/surfaces/{wood,brick}.glsl "$seeds/glsl"
cp "$here"/../baker/kinds/pasted.glsl "$seeds/glsl"
cp "$here/rigged.gltf" "$seeds/model"
cp "$here/rigged.gltf" "$seeds/companions"
printf 'mtllib a b.mtl .\\c.mtl\nv 0 0 0\n' > "$seeds/companions/a.obj"
printf 'newmtl a\nmap_Kd -o 1 2 -clamp on a b.png\nbump -bm 2 c.png\n' > "$seeds/companions/a.mtl"
printf '<image id="a"><init_from>file:///C:/a%%20&amp;b.png</init_from></image>' > "$seeds/companions/a.dae"
printf 'ply\nformat ascii 1.0\ncomment TextureFile a.png\nend_header\n' > "$seeds/companions/a.ply"
head -c 4096 /dev/zero > "$seeds/answer/unchanged"
tiff='MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0'
printf '%b' '\xFF\xD8\xFF\xE1\0\x22Exif\0\0' "$tiff" > "$seeds/exif/a.jpg"
printf '%b' '\x89PNG\r\n\x1A\n\0\0\0\x1AeXIf' "$tiff" '\0\0\0\0' > "$seeds/exif/a.png"
