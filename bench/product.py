#!/usr/bin/env python3
"""Measures the finished programs on the port, and prints a table of figures beside their targets.

Run it on an idle machine. docs/performance.md gives the method.
"""
import argparse
import contextlib
import itertools
import json
import math
import os
import random
import shlex
import statistics
import struct
import subprocess
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

BIN = Path(__file__).resolve().parent.parent / "build/bin"
SIZE = "640x360"
REPEATS = 5


@dataclass
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str

    def figure(self, name: str) -> float:
        return float(json.loads(self.output)[name])


def measure(command: list[str], **environment: str) -> Run:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as messages:
        start = time.monotonic()
        child = subprocess.Popen(command, stdout=output, stderr=messages, env=os.environ | environment)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.monotonic() - start
        output.seek(0)
        messages.seek(0)
        if status != 0:
            raise SystemExit(f"{shlex.join(command)} failed:\n{messages.read()}")
        return Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000, output.read())


def bake(recipe: str, *flags: str, store: str = "store", folder: str = "") -> Run:
    folder = folder or Path(recipe).stem
    return measure([str(BIN / "saltbake"), "build", recipe, "-o", folder, "--store", store, *flags],
                   MESA_SHADER_CACHE_DISABLE="true")


def play(*flags: str, driver_cache: str = "mesa", cache: str = "port") -> Run:
    return measure([str(BIN / "saltplay"), cache, "--headless", "--json", "--preset", "low",
                    "--size", SIZE, *flags], MESA_SHADER_CACHE_DIR=str(Path(driver_cache).resolve()))


def row(what: str, figure: str, target: str, holds: bool | None) -> None:
    verdict = {True: "yes", False: "**no**", None: ""}[holds]
    print(f"| {what} | {figure} | {target} | {verdict} |", flush=True)


def megabytes_in(folder: str) -> float:
    return sum(file.stat().st_size for file in Path(folder).rglob("*") if file.is_file()) / 1e6


def size_row(what: str, folder: str, most: int) -> None:
    size = megabytes_in(folder)
    row(what, f"{size:.0f} MB", f"{most} MB", size <= most)


def bake_rows() -> None:
    cold = bake("port")
    busy = cold.cpu_seconds / cold.seconds
    row("Cold bake at `high`", f"{cold.seconds:.0f} s, {busy:.2f} cores, {cold.megabytes:.0f} MB",
        "about 60 s, 1.7 cores, 2 GB", cold.seconds <= 75 and busy >= 1.7 and cold.megabytes < 2000)
    size_row("The cache at `high`", "port", 160)
    quarry = bake("quarry", store="store-quarry")
    row("The quarry's cold bake at `high`", f"{quarry.seconds:.0f} s, {quarry.megabytes:.0f} MB", "the port's time",
        quarry.seconds <= cold.seconds)
    size_row("The quarry's cache at `high`", "quarry", round(megabytes_in("port")))
    edited = statistics.median(bake("port", "--set", f"texture.asphalt.seed={seed}").seconds
                               for seed in range(REPEATS))
    unchanged = statistics.median(bake("port").seconds for _ in range(REPEATS))
    for what, seconds, most in [("nothing changed", unchanged, 0.5), ("one texture changed", edited, 5)]:
        share = 100 * seconds / cold.seconds
        row(f"Bake with {what}", f"{seconds:.2f} s, {share:.2f}%", f"{most}% of cold", share <= most)
    slowest = max(bake("port", "--shard", f"{shard}/4", store=f"store{shard}").cpu_seconds
                  for shard in range(1, 5))
    share = 100 * slowest / cold.cpu_seconds
    row("The slowest of 4 shards, each with its own store", f"{slowest:.0f} s of CPU, {share:.0f}%",
        "32% of cold", share <= 32)
    bake("port", "--quality", "low", folder="port-low")
    size_row("The cache at `low`", "port-low", 50)
    measure([str(BIN / "saltbake"), "init", "starter"])
    bake("starter/dock.toml", "--quality", "low")
    size_row("The starter project at `low`", "dock", 15)


def scaling_rows() -> None:
    kinds = {"props": 'mesh.a{} = {{ prop = "container" }}',
             "textures": 'texture.a{} = {{ family = "concrete", size = 512 }}',
             "sounds": 'sound.a{} = {{ seconds = 10, layers.hiss = {{ source = "noise", lowpass = 900 }} }}'}
    for kind, line in kinds.items():
        runs = []
        for count in (6, 60):
            recipe = Path(f"{kind}{count}.toml")
            recipe.write_text("\n".join(["format = 1", *map(line.format, range(count))]))
            runs.append(bake(str(recipe), store=f"store-{recipe.stem}"))
        slower = runs[1].seconds / runs[0].seconds
        larger = runs[1].megabytes / runs[0].megabytes
        row(f"Ten times the {kind}", f"{slower:.1f} x time, {larger:.1f} x memory", "12 x",
            max(slower, larger) <= 12)


def terrain_row() -> None:
    Path("hills.glsl").write_text("#include <land.glsl>\n"
                                  "float height(vec2 p) { return 18.0 * fbm2(p, 90.0, 7, 0.45, 1); }")
    runs = []
    for half in (100, 316):
        recipe = Path(f"terrain{half}.toml")
        recipe.write_text(f"""format = 1
            material.plain.colour = "#808080"
            level.extent = {{ min = [-{half}, -40, -{half}], max = [{half}, 40, {half}] }}
            level.terrain = {{ shader = "hills.glsl", erosion = 0.5, layer.all.material = "plain" }}""")
        runs.append(bake(str(recipe), "--only", "level/terrain", store=f"store-{recipe.stem}"))
    slower = runs[1].seconds / runs[0].seconds
    larger = runs[1].megabytes / runs[0].megabytes
    row("Ten times the terrain's area", f"{slower:.1f} x time, {larger:.1f} x memory", "12 x",
        max(slower, larger) <= 12)


def write_speckled_png(path: str, side: int, seed: int) -> None:
    """Random bytes, which no shortcut for flat or repeated colour helps with."""
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    noise = random.Random(seed)
    faint = bytes(96 + byte % 64 for byte in range(256))
    rows = b"".join(b"\0" + noise.randbytes(3 * side).translate(faint) for _ in range(side))
    Path(path).write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">II5B", side, side, 8, 2, 0, 0, 0))
                           + chunk(b"IDAT", zlib.compress(rows, 1)) + chunk(b"IEND", b""))


def model_rows() -> None:
    around, across = 250, 200
    lines = ["mtllib ring.mtl", "usemtl ring"]
    for u, v in itertools.product(range(around + 1), range(across + 1)):
        turn, roll = math.tau * u / around, math.tau * v / across
        reach = 1 + (0.4 + 0.02 * math.sin(9 * turn) * math.sin(7 * roll)) * math.cos(roll)
        lines.append(f"v {reach * math.cos(turn):.5f} {0.4 * math.sin(roll):.5f} {reach * math.sin(turn):.5f}")
        lines.append(f"vt {u / around} {v / across}")
        if u and v:
            lines.append("f " + " ".join(f"{-back}/{-back}" for back in (1, 2, across + 3, across + 2)))
    Path("ring.obj").write_text("\n".join(lines))
    maps = ["map_Kd", "norm", "map_Pr"]
    for seed, name in enumerate(maps):
        write_speckled_png(f"{name}.png", 2048, seed)
    Path("ring.mtl").write_text("\n".join(["newmtl ring", *(f"{name} {name}.png" for name in maps)]))
    Path("ring.toml").write_text('format = 1\nmesh.ring.model = "ring.obj"')
    run = bake("ring.toml", store="store-ring")
    row("A model of 100,000 triangles and three 2048 maps",
        f"{run.seconds:.1f} s, {run.cpu_seconds:.1f} s of CPU, {run.megabytes:.0f} MB", "5 s", run.seconds <= 5)


def play_rows(baseline_command: str | None) -> None:
    if baseline_command:
        measure([str(BIN / "saltbake"), "export", "port", "level", "-o", "port.glb"])
    first = ["--camera", "lane", "--frames", "1"]
    baseline, cold, warm, lane = [], [], [], []
    # The programs take turns, so that a slow spell of the machine falls on both.
    for turn in range(REPEATS):
        if baseline_command:
            baseline.append(measure([*shlex.split(baseline_command), str(Path("port.glb").resolve()),
                                     "--size", SIZE, "--camera", "lane"]))
        cold.append(play(*first, driver_cache=f"mesa{turn}"))
        warm.append(play(*first, driver_cache=f"mesa{turn}"))
        lane.append(play("--camera", "lane", "--render-scale", "1", "--frames", "60"))

    def compare(what: str, runs: list[Run], name: str, times: int) -> None:
        ours = statistics.median(run.figure(name) for run in runs)
        if not baseline:
            row(what, f"{ours:.0f} ms", f"{times} x the baseline's speed", None)
            return
        theirs = statistics.median(run.figure(name) for run in baseline)
        row(what, f"{ours:.0f} ms, against {theirs:.0f}: {theirs / ours:.1f} x",
            f"{times} x the baseline's speed", theirs / ours >= times)

    compare("First frame, warm driver cache", warm, "first_frame_ms", 25)
    compare("First frame, cold driver cache", cold, "first_frame_ms", 5)
    compare("Frame at `lane`", lane, "frame_ms_median", 5)
    fight = play("--autoplay", "--fps", "10", "--seconds", "60")
    median, slowest = fight.figure("frame_ms_median"), fight.figure("frame_ms_p99")
    row("Slowest 1% of frames in a fight", f"{slowest:.0f} ms, against a median of {median:.0f}",
        "twice the median", slowest <= 2 * median)
    play("--autoplay", "--frames", "1", cache="port-low")  # so that the driver has nothing to compile
    light = play("--autoplay", "--fps", "2", "--seconds", "60", cache="port-low")
    for quality, run in [("low", light), ("high", fight)]:
        row(f"Peak memory at `low`, with the cache baked at `{quality}`", f"{run.megabytes:.0f} MB", "300 MB",
            run.megabytes <= 300)


def quarry_rows() -> None:
    """Each level's mean over all its cameras, which take turns."""
    cameras = {level: [camera["name"] for camera in json.loads(Path(level, "level/level.json").read_text())["cameras"]]
               for level in ("port", "quarry")}
    frames: dict[str, list[float]] = {level: [] for level in cameras}
    for names in zip(*cameras.values(), strict=True):
        for level, name in zip(cameras, names):
            run = play("--camera", name, "--render-scale", "1", "--frames", "20", cache=level)
            frames[level].append(run.figure("frame_ms_median"))
    port, quarry = (statistics.mean(times) for times in frames.values())
    row("The quarry's frame", f"{quarry:.0f} ms, against {port:.0f}: {quarry / port:.2f} x", "1.3 x the port's",
        quarry <= 1.3 * port)


def sprite_rows() -> None:
    """The bot's first ten seconds, and a view of the middle, where the most lanterns move."""
    bake("graveyard")

    def frame_ms(method: str, view: list[str]) -> float:
        frames = 600 if "--autoplay" in view else 120
        runs = [measure([str(BIN / "saltplay"), "graveyard", "--headless", "--preset", "high", "--size", SIZE,
                         "--shadows", method, *view, "--frames", str(count)],
                        MESA_SHADER_CACHE_DIR=str(Path("mesa").resolve())) for count in (2, 2, 2 + frames)]
        return 1000 * (runs[2].cpu_seconds - runs[1].cpu_seconds) / frames

    for where, view in [("in play", ["--autoplay"]), ("at `crossing`", ["--camera", "crossing"])]:
        plain = frame_ms("raycast", view)
        for method, times in [("packed", 4), ("shadowmap", 1.5)]:
            ours = frame_ms(method, view)
            row(f"The graveyard's frame {where}, `{method}`",
                f"{ours:.1f} ms of CPU, against {plain:.1f}: {plain / ours:.1f} x",
                f"{times} x `raycast`'s speed", plain / ours >= times)


@contextlib.contextmanager
def running(command: list[str], **environment: str) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True,
                          env=os.environ | environment) as child:
        try:
            yield child
        finally:
            child.terminate()


def first_line(child: subprocess.Popen[str]) -> str:
    line = child.stdout.readline() if child.stdout else ""
    if not line:
        raise SystemExit(f"{child.args!r} failed")
    return line.strip()


def seconds_until(holds: Callable[[], bool]) -> float:
    start = time.monotonic()
    while not holds():
        if time.monotonic() > start + 120:
            raise SystemExit("the game did not take up a saved shader")
        time.sleep(0.005)
    return time.monotonic() - start


def save_to_screen(desktop: dict[str, str]) -> float:
    shader = (BIN.parent.parent / "baker/library/surfaces/concrete.glsl").read_text()
    Path("mine.glsl").write_text(shader)
    Path("live.toml").write_text('format = 1\ninclude = ["port"]\ntexture.concrete.shader = "mine.glsl"')
    trace = Path("trace")
    trace.write_text("")

    def has_shown(reloads: int) -> bool:
        """A frame's line is written after its swap."""
        return any(json.loads(line)["reloads"] == reloads for line in trace.read_text().split("\n")[-2:-1])

    with running([str(BIN / "saltbake"), "build", "live.toml", "-o", "live", "--store", "store",
                  "--quality", "low", "--watch"], **desktop) as baker:
        first_line(baker)
        with running([str(BIN / "saltplay"), "live", "--preset", "low", "--size", SIZE, "--camera", "lane",
                      "--trace", str(trace)], **desktop):
            seconds_until(lambda: has_shown(0))
            waits = []
            for save in range(1, REPEATS + 1):
                time.sleep(1)
                # A change of code, which no cache has met.
                edited = shader.replace("float mottle = ", f"float mottle = 0.{save} * ")
                Path("mine.glsl").write_text(edited)
                waits.append(seconds_until(lambda: has_shown(save)))
    return statistics.median(waits)


def window_rows() -> None:
    with running(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp",
                  "-noreset"]) as server:
        desktop = {"DISPLAY": f":{first_line(server)}", "SDL_AUDIODRIVER": "dummy",
                   "XDG_CONFIG_HOME": os.getcwd(), "XDG_DATA_HOME": os.getcwd()}
        first = statistics.median(
            measure([str(BIN / "saltplay"), "port", "--frames", "1", "--json"], **desktop,
                    MESA_SHADER_CACHE_DIR=str(Path(f"window{turn}").resolve())).figure("first_picture_ms")
            for turn in range(REPEATS))
        row("A window shows the title, cold driver cache", f"{first:.0f} ms", "300 ms", first <= 300)
        seconds = save_to_screen(desktop | {"MESA_SHADER_CACHE_DIR": str(Path("window0").resolve())})
        row("From saving a shader to seeing it", f"{seconds:.2f} s", "1 s", seconds <= 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", metavar="COMMAND",
                        help="a viewer to compare with. It is given FILE.glb --size WxH --camera NAME, "
                             "and prints JSON with first_frame_ms and frame_ms_median")
    arguments = parser.parse_args()
    print("| On the port | Measured | Target | Holds |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        bake_rows()
        scaling_rows()
        terrain_row()
        model_rows()
        play_rows(arguments.baseline)
        quarry_rows()
        sprite_rows()
        window_rows()


if __name__ == "__main__":
    main()
