"""The examples in the README and the manual run, and their links lead somewhere."""

import re
import shlex
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(
        r"^```(python|console)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL
    )


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p)], ids=lambda page: page.name)
def test_the_examples_run(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CODENAMES_HOME", str(tmp_path / "home"))
    names = {"__name__": "example"}
    for language, text in blocks(page):
        if language == "python":
            exec(compile(text, page.name, "exec"), names)
            continue
        for command in re.findall(r"^\$ (codenames .*)", text.replace("\\\n", ""), re.MULTILINE):
            piped = ""
            for stage in command.split(" | "):
                result = cli(*shlex.split(stage, comments=True)[1:], stdin=piped)
                assert result.code == 0, f"{command}\n{result.err}"
                piped = result.out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_everything_shipped_has_a_source():
    sources = tomllib.loads((ROOT / "data" / "sources.toml").read_text()).values()
    credited = {Path(use).parts[0] for source in sources for use in source["used_for"]}
    shipped = {path.name for path in (ROOT / "data").iterdir()}
    assert shipped - {"sources.toml", "downloads.json"} == credited
