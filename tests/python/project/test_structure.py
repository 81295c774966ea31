"""dbt's graph shows the data's way, and the manual's links lead somewhere."""

import re
from collections import Counter

import pytest
import yaml
from benchmarks.harness import ROOT

MODELS = {
    path: path.read_text("utf-8")
    for path in (ROOT / "models").rglob("*")
    if path.suffix in (".sql", ".py")
}
MARTS = {path.stem for path in MODELS if path.is_relative_to(ROOT / "models" / "marts")}
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def refs(text):
    return set(re.findall(r"""ref\(['"](\w+)""", text))


def anchors(text):
    headings = re.findall(r"^#+ (.+)", text, re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_only_marts_read_marts():
    read = {path.stem: refs(text) & MARTS for path, text in MODELS.items()}
    assert {name: marts for name, marts in read.items() if marts and name not in MARTS} == {}


def test_each_part_is_taken_out_in_one_place():
    parts = Counter(re.findall(r"part\(ref\('(\w+)'\), '(\w+)'\)", "".join(MODELS.values())))
    assert max(parts.values()) == 1, parts.most_common(3)


@pytest.mark.parametrize("reader", ["report", "share"])
def test_the_exposures_list_the_marts_that_are_read(reader):
    code = (ROOT / "python" / "content_market" / reader).rglob("*")
    texts = (path.read_text("utf-8") for path in code if path.suffix in (".py", ".sql"))
    listed = [
        " ".join(exposure["depends_on"])
        for path in (ROOT / "models").rglob("exposures.yml")
        for exposure in yaml.safe_load(path.read_text("utf-8"))["exposures"]
        if exposure["owner"]["name"] == f"content_market.{reader}"
    ]
    assert refs(" ".join(listed)) == MARTS & set(re.findall(r"\w+", " ".join(texts)))


def test_every_link_of_the_manual_has_its_target():
    broken = []
    for page, text in PAGES.items():
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / name).resolve() if name else page
            if not target.exists() or (anchor and anchor not in anchors(PAGES[target])):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\(docs/(\w+\.md)", PAGES[ROOT / "README.md"]))
    assert linked == {page.name for page in PAGES} - {"README.md"}
