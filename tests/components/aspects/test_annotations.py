import itertools
import json

import numpy as np
import pytest

from aspectra.aspects.annotations import Annotations
from aspectra.aspects.chain import marginals
from aspectra.errors import InputError

DISHES = ["soup", "rice", "steak", "pizza", "salad", "bread", "curry", "pasta"]


def write(tmp_path, *lines):
    path = tmp_path / "annotations.jsonl"
    path.write_text("\n".join(json.dumps(line) for line in lines), encoding="utf-8")
    return path


def test_annotations_teach_where_terms_end_and_what_they_are_about(fit, untaught, tmp_path):
    lines = [
        {"text": f"The {term} is {word}.", "opinions": [{"term": term, "aspect": "sides"}]}
        for term in (f"{dish} with fries" for dish in DISHES)
        for word in ("good", "bad", "great")
    ]
    taught = fit(preset="auto", annotations=write(tmp_path, *lines))
    text = "The burger with fries is awful."
    assert untaught.read(text, "term") == [("burger",)]
    found = taught.read(text, "term", "opinion", "aspect")
    assert found == [("burger with fries", "awful", "sides")]


def test_one_annotation_does_not_undo_the_rules(fit, tmp_path):
    line = {"text": "Good soup", "opinions": [{"term": "soup"}]}
    taught = fit(preset="restaurant", annotations=write(tmp_path, line))
    found = taught.read("The staff were rude, and the wine list is great.", "term")
    assert found == [("staff",), ("wine list",)]


def test_offsets_choose_between_repeats_and_an_absent_term_is_left_out(untaught, tmp_path):
    text = "Tea, good tea"
    path = write(
        tmp_path,
        {"text": text, "opinions": [{"term": "tea", "term_start": 10}, {"term": "cake"}]},
        {"text": text, "opinions": [{"term": "tea"}, {"term": None}]},
    )
    terms = Annotations.read(path, untaught.tokenizer).terms
    assert terms.select("review", "term_start").rows() == [(0, 10), (1, 0), (1, 10)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"text": "a", "opinions": []}\n{"text": "b"}', "line 2, opinions"),
        (b"not json", "line 1"),
        (b'{"text": "a", "opinions": []}', "annotates no opinion"),
        (b"\xff\xfe", "UTF-8"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(untaught, tmp_path, content, message):
    (tmp_path / "bad.jsonl").write_bytes(content)
    with pytest.raises(InputError, match=message):
        Annotations.read(tmp_path / "bad.jsonl", untaught.tokenizer)


def test_forward_backward_agrees_with_counting_every_path():
    random = np.random.default_rng(0)
    scores, moves = random.normal(size=(6, 3)), random.normal(size=(3, 3))
    sentences = np.array([1, 1, 1, 2, 3, 3])
    likely, expected, total = np.zeros((6, 3)), np.zeros((3, 3)), 0
    for path in itertools.product(range(3), repeat=6):
        steps = [(path[t - 1], path[t]) for t in range(1, 6) if sentences[t - 1] == sentences[t]]
        weight = np.exp(scores[range(6), path].sum() + sum(moves[step] for step in steps))
        total += weight
        likely[range(6), path] += weight
        for step in steps:
            expected[step] += weight
    found = marginals(scores, moves, sentences)
    assert found[0] == pytest.approx(likely / total)
    assert found[1] == pytest.approx(expected / total)
    assert found[2] == pytest.approx(np.log(total))
