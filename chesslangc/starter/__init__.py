"""The files of a new project, filled in from the templates in this folder."""

import json
from importlib import metadata, resources
from string import Template

# By the path of the file that each one becomes.
_TEMPLATES = {
    "$stem.cl": "game.cl.in",
    "test_$stem.py": "test_game.py.in",
    "README.md": "README.md.in",
    "requirements.txt": "requirements.txt.in",
    ".gitignore": "gitignore.in",
    ".github/workflows/test.yml": "workflow.yml.in",
}


def project_files(title: str, stem: str, requirement: str) -> dict[str, str]:
    """The text of each file, by its path."""
    values = {"title": title, "stem": stem, "requirement": requirement}
    folder = resources.files(__package__)
    return {
        Template(path)
        .substitute(values): Template((folder / name).read_text("utf-8"))
        .substitute(values)
        for path, name in _TEMPLATES.items()
    }


def own_requirement() -> str:
    """A line for pip that installs this chesslangc from where it came."""
    installed = metadata.distribution("chesslangc")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if repository := origin.get("vcs_info"):
        return f"chesslangc @ {repository['vcs']}+{origin['url']}@{repository['commit_id']}"
    return f"chesslangc @ {origin['url']}" if origin else f"chesslangc=={installed.version}"
