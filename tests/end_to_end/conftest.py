import fcntl
import os

import pytest
from harness import SMALL, Site, needs, reviews

from aspectra_flows.servers.server import Server
from aspectra_flows.workspace import Workspace

# Chromium would otherwise look up its maker's hosts.
OFFLINE = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
]


@pytest.fixture(scope="session", autouse=True)
def isolated(tmp_path_factory):
    """No test may reach a server or a store of the person who runs it."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("PREFECT_API", "MLFLOW_TRACKING", "AWS_", "ASPECTRA_")):
                patch.delenv(name)
        patch.setenv("DVC_SITE_CACHE_DIR", str(tmp_path_factory.mktemp("dvc")))
        yield


@pytest.fixture(scope="session")
def trained(tmp_path_factory, worker_id):
    """A workspace after its first run, and what that printed. All workers share it, unchanged."""
    base = tmp_path_factory.getbasetemp()
    shared = base if worker_id == "master" else base.parent
    site, printed = Site(shared / "trained"), shared / "printed"
    with (shared / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not printed.exists():
            done = site.init(reviews(), *SMALL).aspectra("run")
            printed.write_text(done.stderr + done.stdout)
    return site, printed.read_text()


@pytest.fixture(scope="session")
def prefect(tmp_path_factory):
    """One server for many runs, which saves each of them starting its own."""
    workspace, server = Workspace(tmp_path_factory.mktemp("prefect")), Server.at("temporary")
    environment = {"PREFECT_HOME": str(workspace.root), "PREFECT_API_URL": f"{server.url}/api"}
    with server.running(workspace, env=os.environ | environment) as started:
        server.wait(started)
        yield environment


@pytest.fixture
def moved(trained, tmp_path):
    """A copy of the trained workspace, so every test also shows that one can be moved."""
    return trained[0].copy(tmp_path / "my shop")


@pytest.fixture
def site(moved, prefect):
    return Site(moved.root, dict(prefect))


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = needs("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=[*OFFLINE, "--disable-3d-apis"]
        )


@pytest.fixture
def page(browser):
    """A tab that fails the test if a page asks for anything beyond this machine."""
    context, outside = browser.new_context(viewport={"width": 1400, "height": 1000}), []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    context.route(lambda url: not url.startswith(("http://127.0.0.1:", "file:")), refuse)
    context.set_default_timeout(120_000)
    yield context.new_page()
    context.close()
    assert not outside
