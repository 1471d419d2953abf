"""A use of each name that surfaces.md gives to a shader, under the file that it says to include."""

import re
from collections.abc import Iterator
from pathlib import Path

# Each is a number, or a statement that works on the Surface `s`.
USES = {
    "hash.glsl": [
        "float(pcg(1u))",
        "hash(vec2(1), vec2(4), 1)",
        "hash4(vec2(1), vec2(4), 1).w",
    ],
    "noise.glsl": [
        "noise(uv, 0.2, 1) + noise(uv, vec2(0.2, 0.1), 1)",
        "valueNoise(uv, 0.2, 1) + valueNoise(uv, vec2(0.2, 0.1), 1)",
        "grain(uv, 0.2, 1)",
        "fbm(uv, 0.2, 2, 0.5, 1)",
        "ridged(uv, 0.2, 2, 1)",
        "warp(uv, 0.2, 0.1, 2, 1).y",
        "patches(uv.x, 0.3, 0.1)",
        "levelFor(0.3)",
    ],
    "cells.glsl": [
        *(f"voronoi(uv, 0.2, 1).{field}" for field in "f1 f2 border offset.y random.w".split()),
        *(f"blocks(uv, vec2(0.2), 0.5, 1).{field}" for field in "offset.y inset random.w".split()),
        "specks(uv, 0.1, 0.01, 0.5, 1)",
        "toCracks(uv, 0.2, 1)",
    ],
    "shapes.glsl": [
        "ramp(0.1, 0.9, uv.x)",
        "ease(0.1, 0.9, uv.x)",
        "saturate(uv.x)",
        "square(uv.x)",
        "dome(uv.x)",
        "inside(uv.x)",
        "stroke(uv.x, 0.1)",
        "toLines(uv.x, 0.2)",
        "toGrid(uv, vec2(0.2)).y",
        "toBox(uv, vec2(0.2))",
        "dribble(uv, 0.1, 0.3)",
        "cellsOf(0.2)",
        "texelSize()",
        "resolved(0.2)",
        "sheared(uv, 1.0).y",
        "diagonal(uv).y",
        "rotated(uv, 0.25).y",
        "float(bakeSeed)",
        "float(bakeSize.x)",
        "bakeTileSize",
        "bakeRelief",
        *(f"s.{field}" for field in "albedo.b tint occlusion roughness metalness height".split()),
    ],
    "layers.glsl": [
        "dielectric(vec3(0.5), 0.5).roughness",
        "metal(vec3(0.5), 0.5).roughness",
        "tintable(0.5, 0.5).roughness",
        "srgb(170, 165, 150).b",
        "cover(s, s, 0.5);",
        "shade(s, 0.5);",
        "carve(s, uv.x, 0.3, 0.2);",
        "soil(s, 0.5);",
        "dust(s, 0.5);",
        "chalk(s, 0.5);",
    ],
    "wear.glsl": [
        "scratches(uv, 0.2, 0.01, 0.5, 0.5, 1)",
        "scuffs(uv, 0.2, 0.5, 1)",
        "rainStreaks(uv, 0.03, 1)",
        "blotches(uv, 0.2, 1)",
        "tideMarks(uv.x, 0.5)",
        "fingerprints(uv, 0.5, 1)",
    ],
    "paint.glsl": [
        *(f"failPaint(uv, 0.5, 0.2, 1).{field}" for field in "depth halo run".split()),
        "applyFailure(s, failPaint(uv, 0.5, 0.2, 1), vec3(0.3), 0.4, 0.1);",
        "oxide(0.5).roughness",
        "rustStain(s, 0.5);",
    ],
    "cement.glsl": [
        "cement(uv, 0.5, 1).roughness",
        "exposeAggregate(s, uv, 0.02, 0.5, 1);",
    ],
    "timber.glsl": [
        *(f"cutTimber(uv, 0.01, 0.5, 0.5, 1).{field}" for field in "late knot fibre flow.y".split())
    ],
    "weave.glsl": [
        "fibres(uv, weave(uv, 0.1, vec2(0.9), 1.0, 1), 0.01, 1)",
    ],
}

HEAD = """#pragma tile_size 1.2
#pragma relief 0.006
#pragma detail 0.5
#pragma coverage 1
uniform float aNumber = 0.5;      // [0, 1] Help
uniform int aCount = 2;           // [0, 4] Help
uniform bool aFlag = true;        // Help
uniform vec2 aPair = vec2(0.5);   // [0, 1] Help
uniform vec3 aTint = vec3(0.5);   // [colour] Help
uniform vec4 aQuad = vec4(0.5);   // [0, 1] Help
"""
KEYS = (
    'a_number = 1, a_count = 1, a_flag = false, a_pair = [0, 1], a_tint = "#102030", '
    "a_quad = [0, 1, 0, 1]"
)


def recipe_of_every_function(recipe: Path) -> Iterator[str]:
    """Writes the recipe, with a shader for each file beside it, and gives the names they use."""
    lines = ["format = 1"]
    for file, uses in USES.items():
        body = "\n".join(use if use.endswith(";") else f"s.height += {use};" for use in uses)
        surf = f"Surface surf(vec2 uv) {{\nSurface s;\n{body}\nreturn s;\n}}\n"
        (recipe.parent / f"use_{file}").write_text(f"{HEAD}#include <{file}>\n{surf}")
        lines.append(f'texture.use_{file[:-5]} = {{ shader = "use_{file}", size = 4, {KEYS} }}')
        yield from (f"shader {file} {re.sub(' ', '', use)}" for use in uses)
    recipe.write_text("\n".join(lines) + "\n")
