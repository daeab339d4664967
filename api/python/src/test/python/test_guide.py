"""The programming guide's Python examples print what it shows."""

import re
import sys

import pytest
from installation import CHECKOUT

GUIDE = (CHECKOUT / "docs/programming-guide.md").read_text()
EXAMPLES = re.findall(r"```python\n(.*?)```\n(?:\n```text\n(.*?)```)?", GUIDE, re.DOTALL)
[PROGRAM] = [code for code, output in EXAMPLES if not output]


@pytest.mark.parametrize("number", range(1, len(EXAMPLES)))
def test_an_example_prints_its_output(sc, tmp_path, capsys, number):
    code, output = EXAMPLES[number]
    exec(code, {"__name__": "__main__", "sc": sc, "folder": str(tmp_path)})
    assert capsys.readouterr().out == output


def test_the_whole_program_counts_words(sc, tmp_path, monkeypatch):
    sc.stop()
    (tmp_path / "in").write_text("ash coal\nash\n")
    monkeypatch.setattr(sys, "argv", ["app.py", str(tmp_path / "in"), str(tmp_path / "out")])
    exec(PROGRAM, {"__name__": "__main__"})
    lines = [line for part in tmp_path.glob("out/part-*") for line in part.read_text().splitlines()]
    assert sorted(lines) == ["('ash', 2)", "('coal', 1)"]
