import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "bot_example" / "README.md"]


@pytest.mark.parametrize("page", ["README", "docs/tutorial"])
def test_both_languages_give_the_same_commands_and_figures(page):
    def facts(suffix):
        text = (ROOT / f"{page}{suffix}").read_text()
        blocks = re.findall(r"```.*?```", text, re.S)
        figures = re.findall(r"\d+(?:\.\d+)?%?", re.sub(r"```.*?```", "", text, flags=re.S))
        return [re.sub(" +#.*", "", block) for block in blocks], sorted(figures)

    assert facts(".md") == facts(".zh.md")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for target, heading in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        file = page.parent / target if target else page
        assert file.exists()
        if heading:
            titles = re.findall("^#+ (.*)", file.read_text(), re.M)
            assert heading in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
