"""The API on a trained champion."""

import asyncio

import pytest
from harness import reviews
from starlette.testclient import TestClient

from aspectra.errors import InputError
from aspectra.serve.api import create_app
from aspectra.serve.pooling import Pool
from aspectra.serve.schemas import MAX_BATCH, MAX_BODY_BYTES, RecommendRequest
from aspectra_flows.champion import load_champion
from aspectra_flows.servers.follower import Follower
from aspectra_flows.workspace import Workspace

ITEMS = reviews()["item"].unique().sort().to_list()


@pytest.fixture(scope="module")
def api(trained, tmp_path_factory):
    follower = Follower(Workspace(trained[0].copy(tmp_path_factory.mktemp("api") / "copy").root))
    follower.refresh()
    return TestClient(create_app(lambda: follower.champion))


def rows(answer):
    assert answer.status_code == 200, answer.text
    return answer.json()["rows"]


def test_a_shops_lists(api):
    wish = {"users": ["a stranger"], "allowed": ITEMS[:3], "excluded": ITEMS[:1]}
    listed = rows(api.post("/recommend", json=wish))
    assert {row["item"] for row in listed} == set(ITEMS[1:3])
    for row in listed:
        assert sum(part["value"] for part in row["parts"]) == pytest.approx(row["score"])

    review = {"user": 7, "item": ITEMS[0], "rating": 5, "text": "The waiter was friendly."}
    assert rows(api.post("/recommend", json={"reviews": [review], "k": 1}))[0]["user"] == "7"


class Counting:
    def __init__(self, bundle):
        self.bundle, self.queries = bundle, 0

    def recommend(self, users, *arguments, **options):
        self.queries += 1
        if "refused" in users:
            raise InputError("A fault in one request")
        return self.bundle.recommend(users, *arguments, **options)


def ask_together(bundle, wishes):
    async def ask():
        pool = Pool()
        asked = (pool.ask(bundle, RecommendRequest(**wish)) for wish in wishes)
        return await asyncio.gather(*asked, return_exceptions=True)

    return asyncio.run(ask())


def test_requests_that_wait_together_share_a_query_and_get_their_own_answers(moved):
    bundle = Counting(load_champion(moved.root))
    plain = [["u0001"], ["u0002", "u0001", "u0002"], ["0"], ["007"]]
    wishes = [{"users": users} for users in plain]
    wishes += [{"users": ["u0001"], "k": 2}, {"users": ["7.0"]}]

    answers = ask_together(bundle, wishes)
    assert bundle.queries == 3
    for wish, answer in zip(wishes, answers, strict=True):
        assert answer.to_dicts() == bundle.recommend(**wish).to_dicts()

    good, bad = ask_together(bundle, [{"users": ["u0001"]}, {"users": ["refused"]}])
    assert good.equals(answers[0])
    assert isinstance(bad, InputError)


def test_the_other_queries(api):
    pairs = [{"user": "u0001", "item": ITEMS[0]}]
    assert 1 <= rows(api.post("/predict", json={"pairs": pairs}))[0]["prediction"] <= 5
    analyses = rows(api.post("/analyze", json={"texts": ["", {"text": "The waiter was rude."}]}))
    assert [len(analysis["opinions"]) for analysis in analyses] == [0, 1]
    assert len(rows(api.get("/similar", params={"item": ITEMS[0], "k": 3}))) == 3
    for kind, name in {"item": ITEMS[0], "user": "u0001"}.items():
        profile = rows(api.get(f"/profiles/{kind}", params={kind: name}))
        assert "service" in {row["aspect"] for row in profile}
    assert "/recommend" in api.get("/openapi.json").json()["paths"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b" " * (MAX_BODY_BYTES + 1), 413, "Too Large"),
        (b'{"users": [%s"u"]}' % (b'"u",' * MAX_BATCH), 422, "at most 1000 items"),
        (b'{"users": ["u"], "k": 0}', 422, "body.k"),
        (b'{"users": ["\\ud800"]}', 422, "body.users"),
        (b"{}", 422, "either users or reviews"),
        (b"[" * 100_000, 400, "parsing"),
    ],
    ids=["size", "batch", "k", "half a character", "nothing", "nesting"],
)
def test_refusals(api, body, status, cause):
    answer = api.post("/recommend", content=body, headers={"Content-Type": "application/json"})
    assert answer.status_code == status
    assert cause in answer.text


def test_before_the_first_champion():
    assert TestClient(create_app(lambda: None)).get("/health").status_code == 503


def test_it_starts_and_answers_while_mlflow_is_down(moved):
    Follower(Workspace(moved.root)).refresh()
    (moved.root / "mlartifacts").rename(moved.root / "elsewhere")
    (moved.root / "mlflow.db").write_text("not a database")

    follower = Follower(Workspace(moved.root))
    follower.resume()
    api = TestClient(create_app(lambda: follower.champion))
    assert len(rows(api.post("/recommend", json={"users": ["u0001"]}))) == 10
