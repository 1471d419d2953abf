#!/usr/bin/env python3
"""Uses the programs on the PATH as the manual says to, and finds which names work.

Usage: survey.py [--freeze] TOPIC FOLDER

FOLDER holds a release's fixtures, and the working folder its unpacked caches. It fails unless each
name in FOLDER/names/TOPIC.txt still works; --freeze writes that file instead.
"""

import http.server
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

from survey_shaders import recipe_of_every_function

PACK = """format = 1
texture.plank = { family = "wood", size = 8 }
material.plank.texture = "plank"
mesh.cube.part.cube = { shape = "box", material = "plank" }
sound.tick = { seconds = 0.2, layers.hiss.source = "noise" }
[level]
sounds = []
extent = { min = [-3, -1, -3], max = [3, 3, 3] }
slab.material = "plank"
place.cube = { mesh = "cube", at = [1.5, 0.5, 0] }
"""
ONLY = "--only level --only sound/tick --only texture/plank"
# Tables whose keys are the recipe's, and not the format's.
OPEN_TABLES = {"params", "sources", "inputs", "causes", "timings", "default"}

Json = Any
names: set[str] = set()


def run(command: str, status: int | None = 0, /,
        **variables: str) -> subprocess.CompletedProcess[str]:
    """Notes the command and its flags, once it has given the status that it should."""
    words = shlex.split(command)
    result = subprocess.run(words, capture_output=True, text=True, env=os.environ | variables)
    if status is not None and result.returncode != status:
        sys.exit(f"{command}: exit status {result.returncode}, not {status}\n{result.stderr}")
    note(words)
    return result


def note(words: list[str]) -> None:
    program = " ".join(words[: 2 if words[0] == "saltbake" and words[1][0] != "-" else 1])
    names.add(f"command {program}")
    names.update(f"flag {program} {word}" for word in words if re.fullmatch(r"--?[a-z-]+", word))


def check(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"not as the manual says: {what}")


def note_fields(prefix: str, value: Json) -> None:
    if isinstance(value, list):
        for item in value:
            note_fields(prefix + "[]", item)
    elif isinstance(value, dict):
        for key, item in value.items():
            kinds = {bool: "flag", int: "number", float: "number", str: "text", list: "list"}
            kind = "any" if key == "default" else kinds.get(type(item), "table")
            names.add(f"field {prefix}.{key} {kind}")
            if key not in OPEN_TABLES or isinstance(item, list):
                note_fields(f"{prefix}.{key}", item)


def report(name: str, command: str, status: int | None = 0, **variables: str) -> Json:
    value = json.loads(run(command + " --json", status, **variables).stdout)
    note_fields(name, value)
    return value


def read(name: str, file: str | Path) -> Json:
    value = json.loads(Path(file).read_text())
    note_fields(name, value)
    return value


def starts_with(file: str, magic: bytes) -> None:
    check(Path(file).read_bytes().startswith(magic), f"{file} starts with {magic!r}")


def png_size(file: str) -> tuple[int, int]:
    starts_with(file, b"\x89PNG")
    data = Path(file).read_bytes()
    return int.from_bytes(data[16:20], "big"), int.from_bytes(data[20:24], "big")


def use_help(program: str, is_frozen: bool) -> None:
    """At a release, every flag that --help lists must have been used above."""
    text = run(f"{program} --help").stdout
    check(run(f"{program} -h").stdout == text, f"{program} -h")
    for flags in re.findall(r"^ +(?:(-\w), )?(--[a-z-]+)", text, re.M):
        for flag in (each for each in flags if each):
            check(not is_frozen or f"flag {program} {flag}" in names, f"{program} {flag} is tried")


def use_build() -> None:
    common = "--seed 3 --quality low --device software"
    built = report("build", f"saltbake build pack.toml {ONLY} {common} -j 1 -o a --depfile a.d")
    manifest = read("manifest", "a/manifest.json")
    check((manifest["seed"], manifest["quality"]) == (3, "low"), "--seed and --quality")
    check("level" in built["built"] and "level/sky" not in built["built"], "--only")
    check("pack.toml" in Path("a.d").read_text(), "--depfile")
    material = json.loads(Path("a/materials/plank.json").read_text())
    names.add(f"field material.maps {material['maps']}")
    changes = "--set texture.plank.seed=1 --set sound.tick.seconds=0.3"
    changes += " --set mesh.cube.part.cube.size=[1,1,2]"
    run(f"saltbake build pack.toml {ONLY} {common} --jobs 2 --out b")
    dry = run(f"saltbake build pack.toml {ONLY} {common} -o b {changes} --dry-run --explain")
    check("0.2 -> 0.3" in dry.stdout + dry.stderr, "--explain")
    run("saltbake diff a b")
    run(f"saltbake build pack.toml {ONLY} {common} -o b {changes}")

    report("verify", "saltbake verify a")
    run(f"saltbake verify a --rebake pack.toml {ONLY} {common} -j 1")
    reseeded = f"--rebake pack.toml {ONLY} --jobs 1 --set sound.tick.seed=1"
    report("verify", f"saltbake verify a {reseeded}", 1)

    tick = "saltbake build pack.toml --only sound/tick"
    run(f"{tick} --shard 1/1 --store shared")
    check(not Path("out/pack").exists(), "--shard writes no cache")
    check(report("build", f"{tick} --store shared")["built"] == [], "--store")
    report("gc", "saltbake gc --max-size 0 --store shared")
    check(report("build", f"{tick} --store shared")["built"] != [], "gc")
    for quality in ["medium", "high", "ultra"]:
        run(f"{tick} --quality {quality}")
    for variable, store in [("XDG_CACHE_HOME", "saltworks"), ("HOME", ".cache/saltworks")]:
        run(tick, **{"XDG_CACHE_HOME": "", variable: str(Path(variable).resolve())})
        check(Path(variable, store, "store").is_dir(), variable)
        names.add(f"variable {variable}")

    run("saltbake init new")
    run("saltbake build new/dock.toml --dry-run --set texture.stripes.wear=0.8")
    check(Path("new/stripes.glsl").exists(), "init")


def use_watch() -> None:
    words = "saltbake build pack.toml --only sound/tick -o watched --watch --json".split()
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as watcher:
        try:
            assert watcher.stdout
            check(watcher.stdout.readline(), "--watch bakes")
            Path("pack.toml").write_text(PACK.replace("0.2", "0.25"))
            check(any(b'"folder"' in line for line in watcher.stdout), "--watch bakes again")
        finally:
            watcher.terminate()
    Path("pack.toml").write_text(PACK)
    note(words)


def use_remote() -> None:
    kept, tokens = {}, set()

    class Handler(http.server.BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def answer(self) -> None:
            tokens.add(self.headers["Authorization"])
            if self.command == "PUT":
                kept[self.path] = self.rfile.read(int(self.headers["Content-Length"]))
            body = kept.get(self.path, b"") if self.command == "GET" else b""
            self.send_response(200 if self.path in kept else 404)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_HEAD = do_PUT = answer

        def log_message(self, format: str, *_: object) -> None:
            pass

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()

    def bake(flags: str) -> Json:
        command = f"saltbake build pack.toml --only sound/tick --remote-timeout 60 {flags}"
        remote = f"--remote http://127.0.0.1:{server.server_port}/team"
        return report("build", f"{command} {remote}", SALTWORKS_REMOTE_TOKEN="word", no_proxy="*")

    bake("--store first --remote-read-only")
    check(not kept, "--remote-read-only")
    bake("--store second")
    check(bake("--store third")["built"] == [], "--remote")
    check(tokens == {"Bearer word"}, "SALTWORKS_REMOTE_TOKEN")
    names.add("variable SALTWORKS_REMOTE_TOKEN")


def use_review() -> None:
    report("diff", "saltbake diff a b --html page.html --pictures 1", 1)
    check("<html" in Path("page.html").read_text().lower(), "--html")
    for file, limit in [
        ("textures/plank/albedo.ktx2", "--min-psnr 1"),
        ("meshes/cube.glb", "--max-distance 5"),
        ("sounds/tick_0.wav", "--max-decibels 100"),
    ]:
        run(f"saltbake diff a/{file} b/{file}", 1)
        run(f"saltbake diff a/{file} b/{file} {limit}")
        check(run(f"saltbake summary a/{file}").stdout, "summary")

    sheet = "saltbake sheet pack.toml --only mesh/cube --cell 64"
    run(f"{sheet} --seed 3 --quality low --device software -j 1 --columns 1 -o one.png")
    run(f"{sheet} --seeds 3 --jobs 1 --set mesh.cube.grime=0 --store shared --out seeds.png")
    run(f"{sheet} --vary mesh.cube.grime=0,0.5,1")
    check(png_size("one.png") < min(png_size("seeds.png"), png_size("sheet.png")), "sheet")

    for ending in ["glb", "fbx", "dae", "obj", "ply", "stl"]:
        run(f"saltbake export a mesh/cube -o cube.{ending}")
        check(Path(f"cube.{ending}").stat().st_size > 0, ending)
        names.add(f"export {ending}")
    run("saltbake export a texture/plank --texture-size 4 --out plank.png")
    check(png_size("plank.png") == png_size("plank_normal.png") == (4, 4), "--texture-size")
    run("saltbake export a sound/tick -o tick.wav")
    starts_with("tick.wav", b"RIFF")
    report("describe", "saltbake describe mesh")


def survey_saltbake(is_frozen: bool) -> None:
    Path("pack.toml").write_text(PACK)
    use_build()
    use_watch()
    use_remote()
    use_review()
    check(run("saltbake --version").stdout.startswith("saltbake "), "--version")
    for command in re.findall(r"^  ([a-z]+)  ", run("saltbake --help").stdout, re.M):
        use_help(f"saltbake {command}", is_frozen)


def survey_saltplay(is_frozen: bool) -> None:
    play = "saltplay dock --no-render"
    outputs = "--record r --trace t --audio-out s.wav"
    level = report("level", f"{play} --autoplay --seconds 2 --fps 10 {outputs}")
    check((level["ticks"], level["frames"]) == (120, 20), "--seconds and --fps")
    starts_with("s.wav", b"RIFF")
    note_fields("trace", json.loads(Path("t").read_text().splitlines()[-1]))
    header, *runs = Path("r").read_text().splitlines()
    note_fields("replay", json.loads(header))
    check(sum(int(line.split()[0]) for line in runs) == 120, "a replay's runs")
    check(report("level", f"{play} --replay r")["state_hash"] == level["state_hash"], "--replay")
    hashes = set()
    for difficulty in ["easy", "normal", "hard"]:
        hashes.add(report("level", f"{play} --difficulty {difficulty}")["state_hash"])
    check(len(hashes) == 3, "--difficulty")
    for screen in ["title", "briefing", "play", "pause", "settings", "keys", "death", "debrief"]:
        check(report("level", f"{play} --screen {screen}")["screen"] == screen, "--screen")
    for preset in ["low", "medium", "high", "ultra"]:
        run(f"{play} --preset {preset}")
    check("window" in run(f"{play} --continue", 2).stderr, "--continue needs a window")
    shot = "--headless --size 64x36 --frames 3 --draw-from 9 --shot shot.png"
    drawn = report("level", f"saltplay dock {shot} --preset low --render-scale 1 --camera lane")
    check(drawn["frames"] == 3 and png_size("shot.png") == (64, 36), "--frames and --size")
    for method in ["raycast", "packed", "shadowmap"]:
        scene = report("scene", f"{play} --scene night --shadows {method} --half-shadows")
        check(scene["shadows"] == method and scene["half_shadows"], "--shadows")
    check(run("saltplay --version").stdout.startswith("saltplay "), "--version")
    use_help("saltplay", is_frozen)


def note_keys(prefix: str, params: Json) -> None:
    for param in params:
        name = f"{prefix}.{param['name']}"
        names.add(f"key {name}" if param["required"] else f"key {name} optional")
        names.update(f"choice {name} {choice}" for choice in param.get("choices", []))
        if "min" in param:
            names.add(f"range {name} {param['min']:g} {param['max']:g}")
        note_keys(name, param.get("fields", []))


def survey_recipes(_: bool) -> None:
    generators = json.loads(run("saltbake describe --json").stdout)["generators"]
    for generator in generators:
        names.add(f"generator {generator['section']}/{generator['name']}")
        note_keys(f"{generator['section']}/{generator['name']}", generator["params"])
    run(f"saltbake build '{FOLDER}/recipe/every_key.toml' --dry-run")
    Path("library.toml").write_text('format = 1\nbake = ["*"]\n')
    for recipe in ["library.toml", "yard", "port", "graveyard"]:
        planned = json.loads(run(f"saltbake build {recipe} --dry-run --json").stdout)
        names.add(f"recipe {recipe}")
        if recipe == "library.toml":
            names.update(f"library {asset}" for asset in planned["built"] + planned["reused"])


def survey_shaders(_: bool) -> None:
    names.update(recipe_of_every_function(Path("shaders.toml")))
    run("saltbake build shaders.toml")


def is_kept(name: str, ranges: dict[str, tuple[float, float]]) -> bool:
    """A range may widen, and a key may become optional."""
    kind, key, *ends = name.split()
    if kind == "range" and key in ranges:
        return ranges[key][0] <= float(ends[0]) and ranges[key][1] >= float(ends[1])
    return name in names or f"{name} optional" in names


if __name__ == "__main__":
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("a program never answered"))
    signal.alarm(600)
    TOPIC, FOLDER = sys.argv[-2], Path(sys.argv[-1])
    FREEZES = sys.argv[1] == "--freeze"
    globals()[f"survey_{TOPIC}"](FREEZES)
    FILE = FOLDER / "names" / f"{TOPIC}.txt"
    if FREEZES:
        FILE.write_text("".join(f"{name}\n" for name in sorted(names)))
    RANGES = {
        words[1]: (float(words[2]), float(words[3]))
        for words in map(str.split, names)
        if words[0] == "range"
    }
    FROZEN = FILE.read_text().splitlines()
    if LOST := [name for name in FROZEN if not is_kept(name, RANGES)]:
        sys.exit("\n".join(f"lost: {name}" for name in LOST))
    print(f"{len(FROZEN)} names work")
