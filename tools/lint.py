#!/usr/bin/env python3
"""Checks C++ files with clang-format and clang-tidy: those named, or else all that git tracks.

clang-tidy spends nearly all its time in system headers, so sources are checked in batches, each as
one translation unit. Needs the compile commands in build/, which `./run test` writes.
"""
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LARGEST_BATCH = 16
DECLARED = re.compile(r"^(?![ #/}]|TEST|namespace|template)[^=({;\n]*?(\w+)\s*(?:[=({\[]|: )", re.M)


def compiler_flags() -> list[str]:
    """Every include folder and definition that any source of the project is compiled with."""
    flags = {"-std=c++20"}
    for entry in json.loads((ROOT / "build/compile_commands.json").read_text()):
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
        flags.update(word for word in words if word.startswith(("-D", "-I", "-isystem")))
    return sorted(flags)


def batches_of(sources: list[str]) -> list[list[str]]:
    """Neighbours go together, unless they declare the same name."""
    batches: list[tuple[list[str], set[str]]] = []
    for source in sorted(sources):
        text = (ROOT / source).read_text()
        names = set(DECLARED.findall(text))
        for files, taken in batches:
            same_part = Path(files[0]).parts[0] == Path(source).parts[0]
            if same_part and len(files) < LARGEST_BATCH and not names & taken:
                files.append(source)
                taken |= names
                break
        else:
            batches.append(([source], names))
    return [files for files, _ in batches]


def tidy(batch: list[str], flags: list[str]) -> bool:
    """A batch that does not compile as one may only hold a clash of names, and is split."""
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as unit:
        unit.writelines(f'#include "{ROOT / source}"\n' for source in batch)
        unit.flush()
        command = ["clang-tidy-19", "--quiet", "--config-file=.clang-tidy", unit.name, "--", *flags]
        result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if "[clang-diagnostic-error]" in result.stdout and len(batch) > 1:
        blamed = re.findall(rf"^{re.escape(str(ROOT))}/(.+?):\d+:\d+: error: .*diagnostic-error",
                            result.stdout, re.M)
        apart = [source for source in batch[1:] if source in blamed] or batch[len(batch) // 2:]
        rest = [source for source in batch if source not in apart]
        return all([tidy(rest, flags), tidy(apart, flags)])
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main(names: list[str]) -> int:
    if not names:
        listing = ["git", "ls-files", "*.cpp", "*.hpp"]
        names = subprocess.check_output(listing, cwd=ROOT, text=True).splitlines()
    formatted = subprocess.call(["clang-format-19", "--dry-run", "-Werror", *names], cwd=ROOT) == 0
    sources = [name for name in names if name.endswith(".cpp")]
    flags = compiler_flags()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        tidied = all(list(pool.map(lambda batch: tidy(batch, flags), batches_of(sources))))
    print(f"clang-format: {'clean' if formatted else 'FAILED'}; "
          f"clang-tidy on {len(sources)} sources: {'clean' if tidied else 'FAILED'}")
    return 0 if formatted and tidied else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
