"""Holds this checkout to a release: its manual's programs, its commands, their JSON, and the data that it stored."""

import csv
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

NEW = Path(__file__).parents[1] / "bellvec"
OLD = Path(os.environ["BELLVEC_RELEASED"], "bellvec")
#: Text in an example, and its replacement since a change that the changelog gives.
CHANGED = {"prints -6.18": "prints -4.46", '(0, 3) + " when busy"': '(0, 2) + " when busy"'}
LINES = [
    "solve inventory.csv --discount 0.95 --method policy-iteration --tolerance 1e-8 --threads 1 --kernels scalar",
    "solve inventory.csv --discount 0.9 --warm-start policy.csv --relative-tolerance 1e-9 --max-iterations 900",
    "solve riverswim --horizon 5 --terminal-values values.csv --first-step-only --out first.csv --start 2",
    "solve riverswim --average --start-distribution start.csv --memory-limit 1GB --row-tolerance 1e-6",
    "solve riverswim --reach 5 --horizon 9",
    "solve riverswim --horizon 9 --checkpoint {version}.checkpoint --checkpoint-every 0",
    "solve riverswim --total --until 5 --minimize",
    "solve forest:states=50 --matrix-free --discount 0.9 --minimise",
    "solve inventory.npz --rewards R --discount 0.9",
    "solve square.npz --transitions T --axes sas --discount 0.9",
    "evaluate inventory.csv --discount 0.95 --policy policy.csv",
    "learn riverswim --agent ucbvi:preset=theory --horizon 5 --episodes 50 --seed 2 --regret gaps --final-policy drawn"
    " --noise bernoulli --out curve.csv --plot --policy-out learned.csv",
    "learn riverswim --agent q-learning --discount 0.9 --samples 100",
    "learn riverswim --agent lsvi-ucb --features features.csv --horizon 5 --episodes 20",
    "learn riverswim --agent posterior-sampling --candidate riverswim --horizon 5 --episodes 20",
    "compare riverswim --agent psrl --agent ucbvi --horizon 5 --episodes 50 --seeds 2 --out {version}-study",
    "convert inventory.csv copy.bvec",
    "bound --epsilon 0.1 --delta 0.05",
    "bound --epsilon 0.1 --delta 0.05 --one-sided --range 2 --variance 0.1 --sigma 1",
    "info inventory.csv",
    "info",
]


def run(launcher, line, status=0):
    words = shlex.split(line.format(version="old" if launcher == OLD else "new"))
    ended = subprocess.run([launcher, *words], capture_output=True, text=True)
    assert ended.returncode == status, ended.stderr
    return json.loads(ended.stdout) if "--json" in words else ended.stdout + ended.stderr


@pytest.fixture(scope="module", autouse=True)
def folder(tmp_path_factory):
    os.chdir(tmp_path_factory.mktemp("released"))
    shutil.copy(OLD.parent / "examples" / "inventory.csv", ".")
    Path("values.csv").write_text("state,value\n3,7\n")
    Path("start.csv").write_text("state,probability\n0,0.5\n1,0.5\n")
    rows = (f"{state},{action},0.5,{state * action / 10}\n" for state in range(6) for action in range(2))
    Path("features.csv").write_text("state,action,f1,f2\n" + "".join(rows))
    rows = (f"{state},go,{(state + 1) % 50},0.001,{state}\n" * 1000 for state in range(50))
    Path("repeats.csv").write_text("state,action,next_state,probability,reward\n" + "".join(rows))
    np.savez("square.npz", T=[[[0.5, 0.5], [0, 1]], [[1, 0], [0.2, 0.8]]], R=[[1, 2], [3, 0]])
    run(OLD, "solve inventory.csv --discount 0.95 --out policy.csv")
    run(OLD, "convert inventory.csv inventory.npz")


def assert_same_fields(old, new, place):
    if isinstance(old, dict):
        for name in old:
            assert name in new, f"{place} lacks {name}"
            assert_same_fields(old[name], new[name], name)
    elif isinstance(old, list):
        assert len(new) >= len(old), place
        for old_item, new_item in zip(old, new, strict=False):
            assert_same_fields(old_item, new_item, place)
    else:
        assert type(new) is type(old), place


def assert_same_value(old, new):
    assert abs(old["value"] - new["value"]) <= old["errorBound"] + new["errorBound"]


def table(path):
    return list(csv.DictReader(Path(path).read_text().splitlines()))


@pytest.mark.parametrize("command", re.findall(r"^  ([a-z]+)  ", run(OLD, "--help"), re.MULTILINE))
def test_every_option_is_still_offered(command):
    old, new = (set(re.findall(r"--[a-z-]+", run(launcher, f"{command} --help"))) for launcher in (OLD, NEW))
    assert "--json" in old
    assert old <= new


def examples(language):
    pages = [OLD.parent / "README.md", *sorted(OLD.parent.glob("docs/*.md"))]
    return [
        pytest.param(example, id=f"{page.name}-{number}")
        for page in pages
        for number, example in enumerate(re.findall(f"(?s)```{language}\n(.*?)```", page.read_text(encoding="utf-8")))
        if language == "java" or "import bellvec" in example
    ]


def assert_prints(command, promised):
    ended = subprocess.run(command, cwd=OLD.parent, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    lines = iter(ended.stdout.splitlines())
    assert all(any(line.startswith(start) for line in lines) for start in promised), ended.stdout


@pytest.mark.parametrize("example", examples("java"))
def test_a_java_example_of_its_manual_works(example):
    for old, new in CHANGED.items():
        example = example.replace(old, new)
    (source := Path("Example.java").absolute()).write_text(example, encoding="utf-8")
    promised = re.findall("// prints (.+)", example)
    tool = Path(os.environ["BELLVEC_JDK"], "bin", "java" if promised else "javac")
    jars = os.pathsep.join(map(str, NEW.parent.glob("cli/target/lib/*.jar")))
    assert_prints([tool, "--add-modules=jdk.incubator.vector", "-cp", jars, source], promised)


@pytest.mark.parametrize("example", examples("python"))
def test_a_python_example_of_its_manual_works(example):
    assert_prints([sys.executable, "-c", example], re.findall("# prints (.+)", example))


@pytest.mark.parametrize("line", LINES)
def test_a_command_gives_the_same_fields(line):
    old, new = (run(launcher, line + " --json") for launcher in (OLD, NEW))
    assert_same_fields(old, new, line)
    if "value" in old:
        assert_same_value(old, new)


@pytest.mark.parametrize(
    "model",
    [
        "inventory.csv",
        "inventory:states=60,orders=5,demands=4",
        "garnet:states=3000,actions=3,branching=4",
        "dense:states=70,actions=2",
    ],
)
def test_a_model_file_opens_whole(model):
    run(OLD, f"convert {model} stored.bvec")
    for launcher in OLD, NEW:
        run(launcher, "convert stored.bvec {version}.csv")
    assert table("new.csv") == table("old.csv")
    assert_same_value(*(run(launcher, "solve stored.bvec --discount 0.9 --json") for launcher in (OLD, NEW)))


@pytest.mark.parametrize("model", ["grid:size=20", "repeats.csv"])
@pytest.mark.parametrize("criterion", ["--discount 0.99 --method value-iteration", "--horizon 300"])
def test_a_checkpoint_is_resumed(model, criterion):
    Path("saved.checkpoint").unlink(missing_ok=True)
    line = f"solve {model} {criterion} --json"
    fresh = run(NEW, line)
    run(OLD, f"{line} --checkpoint saved.checkpoint --max-iterations 40", status=3)
    resumed = run(NEW, f"{line} --checkpoint saved.checkpoint --max-iterations {fresh['iterations'] - 30}")
    assert_same_value(fresh, resumed)


@pytest.mark.parametrize("criterion", ["--discount 0.95", "--horizon 6"])
def test_a_policy_file_opens(criterion):
    """Up to 0.3, a file of this name holds CSV."""
    old = run(OLD, f"solve inventory.csv {criterion} --out stored.policy --json")
    assert_same_value(old, run(NEW, f"evaluate inventory.csv {criterion} --policy stored.policy --json"))


def test_a_study_is_reported_again_and_never_extended():
    line = "compare riverswim inventory.csv --agent psrl --agent ucbvi --horizon 5 --episodes 200 --out study --seeds"
    run(OLD, f"{line} 3")
    scores = table("study/scores.csv")
    for made in Path("study").glob("*.*"):
        made.unlink()
    assert "These runs are from version" in run(NEW, f"{line} 3")
    assert table("study/scores.csv") == scores
    assert Path("study/report.html").exists()
    assert "4 of the 16 runs are missing" in run(NEW, f"{line} 4", status=2)
