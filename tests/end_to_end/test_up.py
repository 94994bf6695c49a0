"""`aspectra up`: the two UIs, the page, the schedule and the API, in a real browser."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import polars as pl
import pytest
from harness import eventually, reviews
from playwright.sync_api import expect

from aspectra_flows.workspace import Workspace

SCRIPT = "<script>document.title='run'</script>"

expect.set_options(timeout=120_000)
pytestmark = pytest.mark.xdist_group("up")


@pytest.fixture(scope="module")
def served(trained, tmp_path_factory):
    site = trained[0].copy(tmp_path_factory.mktemp("served") / "workspace")
    site.set("schedule.cron=null")
    with site.up() as urls:
        yield site, urls


def start_from_the_ui(page, urls):
    page.goto(f"{urls['prefect']}/deployments")
    page.get_by_role("link", name="retrain", exact=True).click()
    page.get_by_role("button", name="Run", exact=True).click()
    page.get_by_role("menuitem", name="Custom run").click()
    expect(page.get_by_text("Aspect preset")).to_be_visible()
    page.get_by_role("button", name="Submit").click()
    page.get_by_role("link", name="View run").click()


def versions_answering(url, until):
    """Asks without pause. Any failed request fails the test."""
    seen = []
    while until not in seen:
        answer = httpx.post(f"{url}/recommend", json={"users": ["u0001"]}, timeout=60)
        seen.append(answer.raise_for_status().json()["version"])
    return list(dict.fromkeys(seen))


def test_a_run_from_the_ui_can_be_cancelled_and_the_next_makes_a_champion(served, page):
    site, urls = served
    renamed = {"item_name": pl.lit(SCRIPT), "time": reviews()["time"].max()}
    rows = reviews(users=20, seed=1).with_columns(user="new " + pl.col("user"), **renamed)
    site.export(rows, "tonight.csv")
    eventually(lambda: httpx.post(f"{urls['prefect']}/api/deployments/count", timeout=60).json())
    idle = len(site.processes())

    start_from_the_ui(page, urls)
    eventually(Workspace(site.root).is_locked)
    page.reload()
    page.get_by_role("button", name="Open menu").first.click()
    page.get_by_role("menuitem", name="Cancel").click()
    page.get_by_role("button", name=re.compile("Confirm|Cancel flow run", re.I)).click()
    eventually(lambda: len(site.processes()) <= idle)
    assert site.champion == "1"

    start_from_the_ui(page, urls)
    eventually(lambda: len(site.registry.versions()) == 2, 600, every=1)
    with ThreadPoolExecutor(2) as clients:
        asked = [clients.submit(versions_answering, urls["api"], "2") for _ in range(2)]
    assert [client.result() for client in asked] == [["1", "2"]] * 2
    page.reload()
    page.get_by_role("tab", name="Artifacts").click()
    expect(page.get_by_text("Version 2 is the champion").first).to_be_visible()

    def verdicts():
        query = {"artifacts": {"key": {"any_": ["verdict"]}}, "sort": "CREATED_DESC"}
        found = httpx.post(f"{urls['prefect']}/api/artifacts/filter", json=query).json()
        return [artifact["data"] for artifact in found if "Version 2" in artifact["data"]]

    page.goto(re.search(r"Lists: .*\((.*)\)", eventually(verdicts)[0])[1])
    for shown in ("hybrid", "ease", "ndcg_at_10"):
        expect(page.get_by_text(shown, exact=True).first).to_be_visible()

    page.goto((site.root / "reports/report.html").as_uri())
    expect(page.locator("#items")).to_contain_text(SCRIPT[:20])
    assert page.locator("script").count() == 0


def test_the_page_recommends_and_marks_opinions(served, page):
    page.goto(served[1]["api"])
    expect(page.get_by_label("Customer")).not_to_be_empty()
    page.get_by_role("button", name="Recommend").click()
    expect(page.locator("#recommend li")).to_have_count(5)

    page.get_by_label("A review").fill(review := f"😀 {SCRIPT}. The waiter was very rude.")
    page.get_by_role("button", name="Analyze").click()
    expect(page.locator("blockquote")).to_have_text(review)
    expect(page.locator("mark.term.negative").last).to_have_text("waiter")
    assert page.title() == "Aspectra"


@pytest.mark.parametrize(
    ("server", "path"),
    [
        ("api", "/predict"),
        ("prefect", "/api/flows/"),
        ("mlflow", "/api/2.0/mlflow/experiments/create"),
    ],
)
def test_no_other_site_can_drive_a_server(served, server, path):
    url = served[1][server]
    body = {"pairs": [{"user": "a", "item": "b"}]} if server == "api" else {"name": "ours"}
    for headers in ({"Origin": "http://localhost:1"}, {"Host": "rebound.example"}):
        assert httpx.post(url + path, json=body, headers=headers).status_code == 403
    assert httpx.post(url + path, json=body, headers={"Origin": url}, timeout=60).is_success


def test_a_second_up_is_refused(served):
    assert "already" in served[0].aspectra("up", status=2).stderr


def test_another_address_needs_a_password(moved):
    assert "ASPECTRA_PASSWORD" in moved.aspectra("up", "--host", "0.0.0.0", status=2).stderr
