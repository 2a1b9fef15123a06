"""A browser for the report's tests."""

import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Chromium is not installed")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page from disk. The test fails if it logs an error or asks for anything else."""
    file, problems, pages = tmp_path / "page.html", [], []

    own = file.as_uri(), "blob:"

    def open_page(html, view="", **options):
        file.write_text(html, "utf-8")
        pages.append(page := browser.new_page(offline=True, **options))
        page.on("pageerror", problems.append)
        page.on("console", lambda said: said.type == "error" and problems.append(said.text))
        page.on("request", lambda sent: sent.url.startswith(own) or problems.append(sent.url))
        page.goto(file.as_uri() + view)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert problems == []
