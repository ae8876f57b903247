import doctest
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_example_runs_as_printed():
    failed, tried = doctest.testfile(str(ROOT / "README.md"), module_relative=False)
    assert (failed, tried) == (0, 7)


def test_links_in_the_manual_lead_somewhere():
    links = [
        page.parent / target
        for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
        for target in re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', page.read_text())
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
