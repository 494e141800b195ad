"""Finds a JDK, and starts its JVM once."""

import os
import re
import shlex
import shutil
import sys
import threading
from collections.abc import Iterator
from functools import cache
from glob import glob
from pathlib import Path
from typing import Any

import jpype

_LEAST_VERSION = 25
_JAVA = Path(__file__).parent / "java"
_USUAL_HOMES = (
    "/usr/lib/jvm/*",
    "/usr/java/*",
    "/opt/java/*",
    "~/.jdks/*",
    "~/.sdkman/candidates/java/*",
    "/Library/Java/JavaVirtualMachines/*/Contents/Home",
    "/opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home",
    "C:/Program Files/*/jdk*",
)
_USERS_OPTIONS = ("BELLVEC_OPTS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS")
#: A second collector would be refused, and a small heap cannot spare a fixed part for young objects.
_SHAPES_HEAP = re.compile(r"Use\w*GC|-Xm[xn]|MaxHeapSize|MaxRAM|NewSize|VMOptionsFile|Flags=")
#: These suit a single command. Here a call comes again, so what runs a few times in each is worth compiling.
_COMPILES_LATER = re.compile(r"-XX:Tier3(Invocation|MinInvocation|Compile)Threshold")
_starting = threading.Lock()
_started_in: int | None = None


def java_class(name: str) -> Any:
    """A class of bellvec, by its name after ``org.bellvec``."""
    global _started_in
    if _started_in is None:
        with _starting:
            if _started_in is None:
                _start()
                _started_in = os.getpid()
    if _started_in != os.getpid():
        raise RuntimeError("a JVM does not survive a fork. Use multiprocessing.get_context('spawn'), or threads")
    return _loaded(name)


@cache
def _loaded(name: str) -> Any:
    return jpype.JClass("org.bellvec." + name)


def _start() -> None:
    if jpype.isJVMStarted():
        raise RuntimeError("another package has started the JVM. Call a function of bellvec before it does")
    jpype.startJVM(
        *_options(),
        jvmpath=str(find_jvm()),
        classpath=[str(_JAVA / "bellvec-cli.jar"), *sorted(map(str, _JAVA.glob("lib/*.jar")))],
        interrupt=True,
    )
    # At exit the JVM waits for the thread that started it. One that attaches again is a daemon.
    if threading.current_thread() is not threading.main_thread():
        jpype.JClass("java.lang.Thread").detach()


def _options() -> list[str]:
    lines = (_JAVA / "jvm.options").read_text(encoding="utf-8").splitlines()
    options = [line for line in lines if line.startswith("-") and not _COMPILES_LATER.match(line)]
    # With -Xrs the JVM leaves Ctrl-C to Python.
    options += ["-Xrs", "-Djava.awt.headless=true"]
    # JPype follows each collection in Java with one in Python, so they must be rare.
    options.append("-XX:NewSize=256m")
    # As on the command line: it leaves the cores alone, and uses the same pages again.
    if not any(_SHAPES_HEAP.search(os.environ.get(name, "")) for name in _USERS_OPTIONS):
        options += ["-XX:+UseSerialGC", "-XX:MaxNewSize=256m"]
    if Path("/sys/kernel/mm/transparent_hugepage").is_dir():
        options.append("-XX:+UseTransparentHugePages")
    return options + shlex.split(os.environ.get("BELLVEC_OPTS", ""))


def find_jvm() -> Path:
    for home in _homes():
        for library in "lib/server/libjvm.so", "lib/server/libjvm.dylib", "bin/server/jvm.dll":
            if (home / library).exists() and _version(home) >= _LEAST_VERSION:
                return home / library
    raise RuntimeError(
        f"bellvec needs JDK {_LEAST_VERSION} or later. Run 'conda install -c conda-forge openjdk={_LEAST_VERSION}', "
        "or install Temurin from adoptium.net and set JAVA_HOME to it"
    )


def _homes() -> Iterator[Path]:
    if named := os.environ.get("JAVA_HOME"):
        yield Path(named)
    yield Path(sys.prefix, "lib", "jvm")
    yield Path(sys.prefix, "Library", "lib", "jvm")
    if java := shutil.which("java"):
        yield Path(java).resolve().parent.parent
    for pattern in _USUAL_HOMES:
        yield from map(Path, sorted(glob(str(Path(pattern).expanduser()))))  # noqa: PTH207


def _version(home: Path) -> int:
    release = home / "release"
    found = release.exists() and re.search(r'JAVA_VERSION="(\d+)', release.read_text(encoding="utf-8"))
    return int(found[1]) if found else 0
