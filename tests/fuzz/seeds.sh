#!/usr/bin/env bash
# Usage: seeds.sh YARD FOLDER
# Fills FOLDER/READER with small, sound files for each reader. YARD is a baked cache.
set -euo pipefail
yard=$1 seeds=$2
mkdir -p "$seeds"/{glb,ktx2,wav,navigation,manifest,level,mission,replay,glsl}
cat > "$seeds/tiny.toml" <<'RECIPE'
format = 1
texture.packed = { family = "wood", size = 16 }
texture.plain = { family = "wood", size = 16, compression = "none" }
material.tiny.texture = "packed"
mesh.cube.part.cube = { shape = "box", material = "tiny" }
sound.tick = { seconds = 0.05, layers.noise.source = "noise" }
[level]
sounds = []
extent = { min = [-3, -1, -3], max = [3, 3, 3] }
slab = { material = "tiny", min = [-4, -4], max = [4, 4] }
place.cube = { mesh = "cube", at = [1.5, 0.5, 0] }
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
saltbake build "$seeds/tiny.toml" -o "$tiny" --only level --quality low >&2
cp "$tiny"/meshes/cube.glb "$tiny"/level/level.glb "$seeds/glb"
cp "$tiny"/level/navigation.bin "$seeds/navigation"
cp "$tiny"/level/level.json "$seeds/level"
cp "$yard"/level/mission.json "$seeds/mission"
saltplay "$yard" --no-render --autoplay --seconds 0.5 --record "$seeds/replay/stroll" >&2
cp "$(dirname "$0")"/../released/0.1.0/*.replay "$seeds/replay"
cp "$(dirname "$0")"/../../baker/library/surfaces/{wood,brick}.glsl "$seeds/glsl"
