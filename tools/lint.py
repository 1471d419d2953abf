#!/usr/bin/env python3
"""Checks C++ with clang-format and clang-tidy, and Python with mypy: the files named, or else all.

clang-tidy spends most of its time parsing headers, so sources are checked in batches, each as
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
# Leaves out one that only declares others' types.
NAMESPACE = re.compile(r"^namespace (salt[\w: ]*) \{\n(?!(?:(?:class|struct|enum) [^{\n]*;\n)+\})", re.M)
NOT_KEYWORDS = {"import": "importer", "export": "exporter"}


def compiler_flags() -> list[str]:
    """Every include folder and definition that any source of the project is compiled with."""
    flags = {"-std=c++20", f"-I{ROOT}", f"-I{ROOT}/build/public"}
    for entry in json.loads((ROOT / "build/compile_commands.json").read_text()):
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
        flags.update(word for word in words if word.startswith(("-D", "-isystem")))
        flags.update(word for word in words if word.startswith("-I") and "/include/" not in word)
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
        command = ["clang-tidy-22", "--quiet", "--config-file=.clang-tidy", unit.name, "--", *flags]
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


def keeps_conventions(name: str) -> bool:
    """A file's namespace is its path, or the start of it; and its messages cannot throw."""
    program, *folders, _ = Path(name).parts
    if program not in ("baker", "common", "runtime"):
        return True
    text = (ROOT / name).read_text()
    faults = ["prints to stderr, which may be closed; use say()"] * ("print(stderr" in text)
    path = ["salt", *(NOT_KEYWORDS.get(folder, folder) for folder in folders)]
    for found in NAMESPACE.findall(text):
        parts = found.replace("inline ", "").split("::")
        if len(parts) < 2 or any(part != folder for part, folder in zip(parts, path)):
            faults.append(f"is in namespace {found}, but its folder is {'::'.join(path)}")
    for fault in faults:
        print(f"{name}: {fault}")
    return not faults


def main(names: list[str]) -> int:
    if not names:
        listing = ["git", "ls-files", "*.cpp", "*.hpp", "*.py"]
        names = subprocess.check_output(listing, cwd=ROOT, text=True).splitlines()
    scripts = [name for name in names if name.endswith(".py")]
    code = [name for name in names if name not in scripts]
    sources = [name for name in code if name.endswith(".cpp")]

    def passes(command: list[str], files: list[str]) -> bool:
        return not files or subprocess.call([*command, *files], cwd=ROOT) == 0

    results = {
        "clang-format": passes(["clang-format-22", "--dry-run", "-Werror"], code),
        "conventions": all([keeps_conventions(name) for name in code]),
        "mypy": passes(["mypy", "--disallow-untyped-defs", "--no-error-summary",
                        "--cache-dir=build/mypy"], scripts),
    }
    flags = compiler_flags()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results[f"clang-tidy on {len(sources)} sources"] = all(
            list(pool.map(lambda batch: tidy(batch, flags), batches_of(sources))))
    print("; ".join(f"{check}: {'clean' if clean else 'FAILED'}" for check, clean in results.items()))
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
