"""The guide's commands run, and print what it says they do."""

import re
from pathlib import Path

GUIDE = Path(__file__).parents[1] / "docs" / "guide.md"
STEP = re.compile(r"```sh\n(.*?)```\n(?:\n```text\n(.*?)```)?", re.DOTALL)


def follow(heading, run, folder, page=GUIDE):
    section = page.read_text().partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    commands, shown = zip(*STEP.findall(section), strict=True)
    # One shell, so that a step's exports reach the next.
    result = run("bash", "-ec", "printf '\\0'\n".join(commands), cwd=folder)
    assert result.returncode == 0, result.stderr[-5000:]
    for printed, expected in zip(result.stdout.split("\0"), shown, strict=True):
        assert not expected or printed == expected
    return result


def test_the_readmes_first_command(run, tmp_path):
    follow("One command", run, tmp_path, GUIDE.parents[1] / "README.md")


def test_the_graph_that_the_architecture_traces(run):
    page, root = GUIDE.with_name("architecture.md"), GUIDE.parents[1]
    follow("From a file to a text", run, root, page)
    steps = page.read_text().partition("## From a file to a text")[2].partition("\n## ")[0]
    paths = re.findall(r"`([\w/]+\.(?:py|toml))`", steps)
    assert [path for path in paths if not (root / "modeling" / path).exists()] == []


def test_from_my_file_to_sentences(run, tmp_path):
    follow("From my file to sentences", run, tmp_path)
    assert len((tmp_path / "texts.jsonl").read_text().splitlines()) == 2


def test_teach_it_my_domain(run, home, tmp_path):
    embeddings = set((home / "assets/transr_embeddings").iterdir())
    result = follow("Teach it my domain", run, tmp_path)
    assert "All entities were found in" in result.stdout + result.stderr
    assert set((home / "assets/transr_embeddings").iterdir()) == embeddings
