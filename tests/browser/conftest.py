import pytest

from tools.browser import chromium, find_chromium, jupyterlab


@pytest.fixture(scope="session")
def browser(require):
    require(find_chromium(), "Chromium")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with jupyterlab(browser) as lab:
        yield lab


@pytest.fixture
def lab(server):
    yield server
    while server.notebooks:
        server.notebooks.pop().close()
