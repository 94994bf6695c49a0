import re

import pytest
from ruamel.yaml import YAML

from aspectra.errors import InputError
from aspectra_flows import params
from aspectra_flows.fingerprints import STAGES, sources
from aspectra_flows.stages.job import unchanged

GRAPH = YAML(typ="safe").load(params.TEMPLATE / "dvc.yaml")["stages"]


def test_a_stages_fingerprint_covers_its_own_code_and_word_lists():
    names = {f"{path.parent.name}/{path.name}" for path in sources(STAGES / "tokenize.py")}
    assert {"text/tokenizer.py", "en/opinions.txt"} <= names
    assert "recommend/ease.py" not in names


@pytest.mark.parametrize("name", sorted(GRAPH.keys() - {"prepare"}))
def test_a_stage_depends_on_its_code_and_on_each_folder_that_it_names(name):
    deps = GRAPH[name].get("do", GRAPH[name])["deps"]
    code = (STAGES / f"{name}.py").read_text()
    read = set(re.findall(r'(?:BUILD / |table\()f?"(\w+)', code))
    assert f"build/code/{name}" in deps
    assert read <= {dep.split("/")[1] for dep in deps if "/" in dep}


def test_an_input_that_is_edited_meanwhile_fails_the_stage(tmp_path):
    with pytest.raises(InputError, match="changed while"), unchanged(tmp_path):
        (tmp_path / "late.csv").write_text("text\n")
