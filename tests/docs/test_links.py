import posixpath
import re

from tests.docs.manual import PAGES, ROOT, prose, quoted


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)" ]+)', prose(page)):
        path, _, anchor = target.partition("#")
        joined = posixpath.join(posixpath.dirname(page), path)
        yield posixpath.normpath(joined) if path else page, anchor


def test_every_link_and_anchor_leads_somewhere():
    lost = [
        (page, path, anchor)
        for page in PAGES
        for path, anchor in links(page)
        if not (ROOT / path).exists() or (anchor and anchor not in anchors(path))
    ]
    assert lost == []


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert PAGES.keys() - {path for path, _ in links("README.md")} == {"README.md"}
    pictures = {f"docs/images/{file.name}" for file in (ROOT / "docs/images").iterdir()}
    assert pictures - {path for page in PAGES for path, _ in links(page)} == set()


def test_every_source_file_that_is_named_exists():
    named = {
        code for page in PAGES for code in quoted(page) if re.fullmatch(r"\w+/[\w/]+\.py", code)
    }
    bases = (ROOT, ROOT / "src/floorman")
    assert len(named) > 20
    assert [path for path in named if not any((base / path).exists() for base in bases)] == []
