#!/usr/bin/env python3
"""Fails if two of the project's files define a type of one name in one namespace.

Usage: one_definition.py SOURCE_DIR BUILD_DIR STAMP

The linker keeps one copy of such types' inline members and of the templates made for them, without
a word. Only link-time optimisation would report it, and that compiles the code again for each
program. So this reads the sources in compile_commands.json and the headers that they include. A
name must be unique in the whole project, since any two libraries may meet in a test.
"""

import json
import re
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)', re.M)
INCLUDE_FOLDER = re.compile(r' -I("[^"]*"|\S+)')
NOT_CODE = re.compile(
    r"""//[^\n]* | /\*.*?\*/ | \#(?:\\\n|[^\n])* | \[\[[\w:]+\]\] | alignas\([^()]*\)
      | R"(\w*)\(.*?\)\1" | "(?:\\.|[^"\\])*" | '(?:\\[^']+|\\'|[^'\\])'(?!\w)""",
    re.S | re.X,
)
NAMESPACE = re.compile(r"\bnamespace\b\s*([\w: ]*?)\s*$")
LINKAGE = re.compile(r"\bextern\s*$")
TYPE = re.compile(
    r"\b(?:struct|class|union|enum)\s+(?!class\b|struct\b)(\w+(?:::\w+)*(?:<.*>)?)"
    r"\s*(?:final\s*)?(?::(?!:).*)?$",
    re.S,
)
TEMPLATE_PARAMETER = re.compile(r"[<,]\s*class\b")


def types_in(text: str) -> Iterator[tuple[str, int]]:
    """Yields the full name and line of each type that is defined where other files can see it."""
    code = NOT_CODE.sub(lambda match: " " + "\n" * match[0].count("\n"), text)
    # For each open brace, its namespace's prefix, or None if it hides what it holds.
    scopes: list[str | None] = []
    start = 0
    for mark in re.finditer(r"[{};]", code):
        if mark[0] == "}":
            scopes.pop()
        elif mark[0] == "{" and None in scopes:
            scopes.append(None)
        elif mark[0] == "{":
            head = TEMPLATE_PARAMETER.sub(" ", code[start : mark.start()])
            if namespace := NAMESPACE.search(head):
                scopes.append(namespace[1].replace("inline ", "") + "::" if namespace[1] else None)
            elif LINKAGE.search(head):
                scopes.append("")
            else:
                if found := TYPE.search(head):
                    prefix = "".join(filter(None, scopes))
                    yield prefix + found[1], code.count("\n", 0, mark.start()) + 1
                scopes.append(None)
        start = mark.end()
    if scopes:
        raise IndexError


def project_files(root: Path, build: Path) -> dict[Path, str]:
    """Gives the text of each of the project's files that the build compiles or includes."""
    commands = json.loads((build / "compile_commands.json").read_text())
    flags = {flag for entry in commands for flag in INCLUDE_FOLDER.findall(entry["command"])}
    folders = [Path(shlex.split(flag)[0]) for flag in flags]
    folders = [folder for folder in folders if folder.is_relative_to(root)]
    waiting = [Path(entry["file"]) for entry in commands]
    texts: dict[Path, str] = {}
    looked_for: set[tuple[Path, str]] = set()
    while waiting:
        file = waiting.pop()
        if not file.is_file() or (file := file.resolve()) in texts:
            continue
        if file.is_relative_to(root.resolve()) and not file.is_relative_to(build.resolve()):
            texts[file] = file.read_text(encoding="utf-8")
            names = INCLUDE.findall(texts[file])
            places = {(folder, name) for folder in [file.parent, *folders] for name in names}
            waiting += [folder / name for folder, name in places - looked_for]
            looked_for |= places
    return texts


def main(root: Path, build: Path, stamp: Path) -> None:
    texts = project_files(root, build)
    if not texts:
        sys.exit(f"{build}/compile_commands.json: names no source under {root}")
    first: dict[str, tuple[Path, int]] = {}
    faults = []
    for file, text in sorted(texts.items()):
        try:
            for name, line in types_in(text):
                other, other_line = first.setdefault(name, (file, line))
                if other != file:
                    faults.append(
                        f"{file}:{line}: error: '{name}' is also defined at {other}:{other_line}; "
                        "rename one, or move it into an anonymous namespace"
                    )
        except IndexError:
            faults.append(f"{file}: error: its braces do not balance, so its types are unknown")
    if faults:
        sys.exit("\n".join(faults))
    paths = [str(path).replace("$", "$$") for path in [stamp, *texts]]
    target, *sources = [re.sub(r"([ #])", r"\\\1", path) for path in paths]
    Path(f"{stamp}.d").write_text(f"{target}: {' '.join(sources)}\n", encoding="utf-8")
    stamp.touch()


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
