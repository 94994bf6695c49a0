import pytest
from starlette.responses import PlainTextResponse
from starlette.testclient import TestClient

from aspectra.serve.guard import Login, SameSite

APP = PlainTextResponse("served")


def status(app, path="/", **request):
    return TestClient(app, base_url="http://127.0.0.1:8000").get(path, **request).status_code


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({}, 200),
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "image"}, 403),
        ({"Origin": "http://127.0.0.1:9000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "127.0.0.1.rebound.example:8000"}, 403),
        ({"Host": "192.168.0.2:8000"}, 403),
    ],
)
def test_only_its_own_pages_and_links_reach_a_local_server(headers, expected):
    assert status(SameSite(APP, local=True), headers=headers) == expected


def test_a_server_with_a_password_answers_to_any_name():
    assert status(SameSite(APP, local=False), headers={"Host": "shop.example"}) == 200


def test_the_login():
    app = Login(APP, "pässword")
    assert status(app) == status(app, auth=("aspectra", "wrong")) == 401
    assert status(app, auth=("aspectra", "pässword")) == status(app, "/health") == 200
