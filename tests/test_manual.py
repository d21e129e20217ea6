"""The manual's links resolve, and it lists every setting with its default."""

import json
import re
import tomllib
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

from assets.profile import Profile

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
SOURCES = ("modeling", "pipelines", "assets", "orchestration", "benchmarks", "deploy")
LONGEST_QUOTED_DEFAULT = 80


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_anchors_resolve(page):
    links = re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page))
    assert [link for link in links if not resolves(link, page)] == []


@pytest.mark.parametrize("page", PAGES[2:], ids=lambda page: page.name)
def test_the_readme_leads_to_each_page_and_its_source_paths_exist(page):
    assert f"(docs/{page.name}" in prose(PAGES[0])
    paths = re.findall(rf"`((?:{'|'.join(SOURCES)}|tests)/[\w/-]+\.\w+)`", prose(page))
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_pages_that_the_code_names_exist():
    named = {
        link
        for folder in SOURCES
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".toml", ".yaml", ".html")
        for link in re.findall(r"\bdocs/\w+\.md(?:#[\w-]+)?", path.read_text("utf-8"))
    }
    assert named
    assert [link for link in named if not resolves(link, PAGES[0])] == []


def defaults(settings, table=""):
    for setting in fields(settings):
        name, value = f"{table}.{setting.name}".lstrip("."), getattr(settings, setting.name)
        if is_dataclass(value):
            yield from defaults(value, name)
        else:
            yield name, json.loads(json.dumps(value))


def listed_defaults():
    section = prose(ROOT / "docs/configuration.md").partition("\n## Settings\n")[2]
    for part in section.split("\n### ")[1:]:
        table = re.match(r"(?:`\[(.*)\]`)?", part)[1] or ""
        for key, default in re.findall(r"^\| `(\w+)` \| (.+?) \| \S", part, re.MULTILINE):
            yield f"{table}.{key}".lstrip("."), default


def test_every_setting_is_listed_with_its_default():
    actual, listed = dict(defaults(Profile())), dict(listed_defaults())
    assert listed.keys() == actual.keys(), "Each setting needs a row in docs/configuration.md"
    for name, value in actual.items():
        if value in (None, "", [], {}):
            assert listed[name] == "none", name
        elif len(str(value)) <= LONGEST_QUOTED_DEFAULT:
            assert tomllib.loads(f"value = {listed[name].strip('`')}")["value"] == value, name
