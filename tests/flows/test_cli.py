import subprocess
import sys

import pytest

from aspectra_flows import params
from aspectra_flows.cli import main
from aspectra_flows.cli.terminal import plain


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "reviews.csv").write_text("text,rating\nGood soup.,5\n")
    return tmp_path


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("init new --data missing.csv", "no file or folder missing.csv"),
        ("init new --data reviews.csv --set topics.count=none", "topics.count"),
        ("init . --sample", "not an empty folder"),
        ("run", "not a workspace"),
        ("analyze reviews.csv --out a.csv", "Write a.jsonl"),
        ("predict reviews.csv --out reviews.csv", "would be lost"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_nothing(folder, capsys, command, message):
    assert main(command.split()) == 2
    complaint = capsys.readouterr().err
    assert message in complaint
    assert complaint.count("\n") == 1
    assert [path.name for path in folder.iterdir()] == ["reviews.csv"]


def test_init_copies_what_it_is_given(folder, capsys):
    (folder / "words.txt").write_text("麻辣香锅 10 n\n")
    data = ["--data", "reviews.csv"] * 2
    assert main(["init", "new", *data, "--set", "text.dictionary=words.txt"]) == 0

    copies = sorted(path.name for path in (folder / "new/data/raw").iterdir())
    assert copies == ["reviews-2.csv", "reviews.csv"]
    dictionary = params.read(folder / "new" / params.FILE)["text"]["dictionary"]
    assert (folder / "new" / dictionary).read_text() == "麻辣香锅 10 n\n"

    assert main(["recommend", "-w", "new", "--user", "a"]) == 2
    assert "no champion yet" in capsys.readouterr().err


def test_a_review_cannot_steer_the_terminal():
    assert plain("\x1b[2J[bold]hi").plain == " [2J[bold]hi"


def test_help_imports_no_heavy_library():
    program = "import sys, aspectra_flows.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"polars", "numpy", "mlflow", "prefect", "dvc", "pydantic"} & set(loaded)
