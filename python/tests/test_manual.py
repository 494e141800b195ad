import re
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/**/*.md"))]
EXAMPLES = [
    example
    for page in PAGES
    for example in re.findall("```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    if "import bellvec" in example
]


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_prints_what_it_says(example, capsys, monkeypatch):
    monkeypatch.chdir(CHECKOUT)
    exec(example, {})
    promised = re.findall("# prints (.+)", example)
    assert promised
    assert [line for line in capsys.readouterr().out.splitlines() if line in promised] == promised
