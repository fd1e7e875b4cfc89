"""The Python examples in the manual run, each page's in order."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "name", ["README.md", "docs/python.md", "docs/records.md", "docs/coach.md"]
)
def test_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = text_of(ROOT / name), {"__name__": "__main__"}
    examples = list(EXAMPLE.finditer(text))
    assert examples
    for example in examples:
        # Blank lines in front, so that a traceback gives the line on the page.
        source = "\n" * text.count("\n", 0, example.start(1)) + example[1]
        exec(compile(source, ROOT / name, "exec"), names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!\w+:|#)([^)#]+)", text_of(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []
