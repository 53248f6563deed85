"""The manual's examples run and print what they show, and its links lead somewhere."""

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


def output(cli, command):
    piped = ""
    for stage in command.split(" | "):
        program, *arguments = shlex.split(stage, comments=True)
        assert program == "codenames"
        result = cli(*arguments, stdin=piped)
        assert result.code == 0, f"{command}\n{result.err}"
        piped = result.out
    return "\n".join(line.rstrip() for line in piped.rstrip().splitlines())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p)], ids=lambda page: page.name)
def test_the_examples_run(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CODENAMES_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "80")
    names = {"__name__": "example"}
    for language, text in blocks(page):
        if saved := re.match(r"# (\w+\.py)\n", text):
            Path(saved[1]).write_text(text)
        if language == "python":
            exec(compile(text, page.name, "exec"), names)
            continue
        for example in re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
            command, _, shown = example.partition("\n")
            printed = output(cli, command)
            if shown.strip() and shown.rstrip() != printed:
                advice = f"In {page.name}, paste this under `$ {command}`:\n\n{printed}"
                pytest.fail(advice, pytrace=False)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        assert not heading or heading in anchors(target)


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_everything_shipped_has_a_source():
    sources = tomllib.loads((ROOT / "data" / "sources.toml").read_text()).values()
    credited = {Path(use).parts[0] for source in sources for use in source["used_for"]}
    shipped = {path.name for path in (ROOT / "data").iterdir()}
    assert shipped - {"sources.toml", "downloads.json"} == credited
