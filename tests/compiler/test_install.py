"""Installed from a wheel or a git URL, the compiler works away from the checkout."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]
PLAY = """
import chesslang, chesslangc, variant
print(variant.Game().perft(2), chesslang.__file__, chesslangc.__file__, sep="\\n")
"""


def run(*command, **options):
    return subprocess.check_output(command, text=True, **options)


@pytest.fixture
def project(tmp_path):
    project = tmp_path / "project"
    for folder in ("chesslangc", "runtime"):
        shutil.copytree(ROOT / folder, project / folder, ignore=shutil.ignore_patterns("*.pyc"))
    for file in filter(os.path.isfile, ROOT.iterdir()):
        if file.name != ".git":  # a file, in a linked work tree
            shutil.copy(file, project)
    return project


def wheel(project):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", project / "dist", project)
    return next((project / "dist").glob("*.whl"))


def git_url(project):
    settings = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-q", "--no-gpg-sign", "-m", "Test"]):
        run("git", *settings, *step, cwd=project)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_the_main_job(package, project, tmp_path):
    site = tmp_path / "site"
    run(*PIP, "install", *OFFLINE, "--no-compile", "--target", site, package(project))
    (tmp_path / "variant.cl").write_text('extends: "atomic"\nsetup:\n  remove: [Knight]\n')
    installed = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}
    run(site / "bin/chesslangc", "variant.cl", "-o", "variant.py", **installed)
    nodes, *origins = run(sys.executable, "-c", PLAY, **installed).splitlines()
    assert nodes == str(18 * 18)
    assert [origin.startswith(str(site)) for origin in origins] == [True, True]
    assert (site / "chesslang/py.typed").exists()
