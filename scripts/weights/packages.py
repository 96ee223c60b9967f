"""Downloads and unpacks a package with its registry's own client. Nothing is installed."""

from __future__ import annotations

import shutil
import subprocess
import sys
from pathlib import Path

CACHE = Path(".bench/packages")


def download_command(registry: str, name: str, version: str) -> list[str]:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--ignore-requires-python"]
    return {
        "apt": ["apt-get", "download", "--quiet", name],
        "npm": ["npm", "pack", "--silent", f"{name}@{version}"],
        "wheel": [*pip, "--only-binary", ":all:", f"{name}=={version}"],
        "sdist": [*pip, "--no-binary", name, f"{name}=={version}"],
    }[registry]


def unpacked(package: str) -> Path:
    """The folder that holds a package, which is given as `npm:klaro@0.7.22` or, for Debian 12, as `apt:git-doc`."""
    registry, spec = package.split(":")
    name, _, version = spec.rpartition("@") if registry != "apt" else (spec, "", "")
    folder = CACHE / spec.replace("/", "-").lstrip("@")
    if folder.exists():
        return folder
    draft = folder.with_name(f"{folder.name}.draft").resolve()
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    subprocess.run(download_command(registry, name, version), cwd=draft, check=True, stdout=subprocess.DEVNULL)
    [archive] = draft.iterdir()
    if registry == "wheel":
        shutil.unpack_archive(archive, draft, "zip")
    else:
        command = ["dpkg-deb", "--extract", archive.name, "."] if registry == "apt" else ["tar", "xzf", archive.name]
        subprocess.run(command, cwd=draft, check=True)
    archive.unlink()
    draft.rename(folder)
    return folder
