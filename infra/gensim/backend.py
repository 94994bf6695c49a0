"""Builds gensim's own source release for Python 3.14, for which it has no wheel.

The release's C files come from a Cython too old for this Python, so they are generated again. One
has no Cython source there (gensim's issue 3634): that of the Levenshtein index, which is left out.
"""

import os
import subprocess
import sys
import tarfile
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import build_meta

RELEASE = (
    "gensim==4.4.0 --hash=sha256:a3f5b626da5518e79a479140361c663089fe7998df8ba52d56e1ded71ac5bdf5"
)
# In each of these files, the one line with this word goes.
LEFT_OUT = {"setup.py": "fastss", "gensim/similarities/__init__.py": "levenshtein"}


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    wheels = str(Path(wheel_directory).resolve())
    with TemporaryDirectory() as scratch, chdir(scratch), chdir(_fetch()):
        for generated in [*Path("gensim").rglob("*.c"), *Path("gensim").rglob("*.cpp")]:
            generated.unlink()
        for name, word in LEFT_OUT.items():
            lines = Path(name).read_bytes().splitlines(keepends=True)
            Path(name).write_bytes(b"".join(line for line in lines if word.encode() not in line))
        Path("setup.cfg").write_text(f"[build_ext]\nparallel = {os.cpu_count()}\n")
        return build_meta.build_wheel(wheels)


def _fetch() -> Path:
    """Unpacks the release here. pip fetches it, so that the user's index settings hold."""
    Path("release.txt").write_text(RELEASE)
    options = "--requirement release.txt --no-deps --no-binary gensim --no-build-isolation"
    subprocess.run([sys.executable, "-m", "pip", "download", *options.split()], check=True)
    (archive,) = Path().glob("*.tar.gz")
    with tarfile.open(archive) as release:
        release.extractall(filter="data")
    return Path(archive.name.removesuffix(".tar.gz"))
