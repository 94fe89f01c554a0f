"""Saved projects for tests. This writes the sample of a new format, once:

python -m tests.files.saved
"""

import json
import shutil
from pathlib import Path

from coinnet_gui.core.work import silent
from coinnet_gui.files.saving.record import FORMAT_VERSION
from coinnet_gui.files.saving.restoring import restore
from coinnet_gui.files.writers.export import Export
from coinnet_gui.files.writers.project_file import write_project
from tests.support import rezipped

PROJECTS = Path(__file__).parent / "projects"


def make_sample(path):
    """The sample of format 1, which uses nearly everything, in the current format."""
    saved = restore(PROJECTS / "version-1.coinnet", silent)
    export = Export(saved.project, page=saved.page, origin=saved.origin, view=saved.view)
    with path.open("xb") as out:
        write_project(export, out)
    return path


def copied(name, folder):
    return Path(shutil.copy(PROJECTS / f"{name}.coinnet", folder))


def with_member(path, name, change):
    def edit(members):
        members[name] = change(members[name])

    path.write_bytes(rezipped(path.read_bytes(), edit))
    return path


def with_record(path, change):
    def edit(text):
        change(record := json.loads(text))
        return json.dumps(record).encode()

    return with_member(path, "project.json", edit)


if __name__ == "__main__":
    print(make_sample(PROJECTS / f"version-{FORMAT_VERSION}.coinnet"))
