"""Every link in the manual leads to a file, and to a heading if it names one."""

import re
import subprocess

import pytest
from markdown_it import MarkdownIt

from harness.manual import ROOT
from harness.programs import need


def anchors(page):
    """The anchors that GitHub gives to a page's headings."""
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    titles = [tokens[n + 1] for n, token in enumerate(tokens) if token.type == "heading_open"]
    texts = ["".join(part.content for part in title.children) for title in titles]
    return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in texts}


def broken_links(page):
    tokens = MarkdownIt().enable("table").parse(page.read_text("utf-8"))
    parts = [part for token in tokens for part in token.children or ()]
    for link in filter(None, (part.attrGet("href") or part.attrGet("src") for part in parts)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if "://" not in link and (
            not target.exists() or (anchor and anchor not in anchors(target))
        ):
            yield link


def test_every_link_leads_somewhere():
    listing = subprocess.check_output([need("git"), "ls-files", "*.md"], cwd=ROOT, text=True)
    pages = listing.splitlines()
    assert "docs/api.md" in pages
    assert [f"{page}: {link}" for page in pages for link in broken_links(ROOT / page)] == []


@pytest.mark.parametrize("link", ["gone.md", "#gone", "page.md#4-play", "#not-a-heading"])
def test_a_broken_link_is_found(tmp_path, link):
    page = tmp_path / "page.md"
    page.write_text(f"## 3. `Play`\n[a](#3-play) [b]({link})\n```\n# not a heading\n```\n")
    assert list(broken_links(page)) == [link]
