"""The exported site, opened from disk."""

import re
import shutil

import pytest
from oracles import LESSONS
from playwright.sync_api import expect

from gdlib.command.main import main
from tools.browser import picture, slider, wait_for_change, watch_errors

each_lesson = pytest.mark.parametrize("name", [path.stem for path in LESSONS])


@pytest.fixture(scope="module")
def site(browser, require, tmp_path_factory):
    require(shutil.which("npm"), "npm")
    folder = tmp_path_factory.mktemp("site")
    main(["export", str(folder), "--repo", "someone/course"])
    return folder


@pytest.fixture
def visit(browser, site):
    """Opens a page, and fails the test on any network request or error."""
    page, requests = browser.new_page(), []
    errors = watch_errors(page)
    page.on("request", lambda request: requests.append(request.url))
    page.route("http*://**", lambda route: route.abort())

    def go(name, width=1280):
        page.set_viewport_size({"width": width, "height": 720})
        page.goto((site / name).as_uri())
        if name != "index.html":
            page.evaluate("MathJax.startup.promise")
            pictures = page.locator("script[type$='widget-view+json']").count()
            expect(page.locator(".gd-view")).to_have_count(pictures, timeout=30_000)
        return page

    yield go
    page.context.close()
    assert [url for url in requests if not url.startswith(("file:", "blob:", "data:"))] == []
    assert errors == []


@each_lesson
def test_a_page_works_offline_on_a_phone(visit, site, name):
    page = visit(f"{name}.html", width=375)
    for live in page.locator(".gd-live").all():
        handle = live.locator(".noUi-handle").first
        handle.press("Home")
        with wait_for_change(live):
            handle.press("End")
        expect(live).not_to_contain_text("Working")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert page.locator("mjx-container").count() or name == "10_your_data"
    assert page.locator("[data-mml-node=merror], details[open], .gd-drags").count() == 0
    assert not any("$" in text for text in page.locator(".jp-RenderedMarkdown").all_inner_texts())
    links = page.eval_on_selector_all("a", "links => links.map(a => a.getAttribute('href'))")
    assert all(link.startswith("https://mybinder.org/") or (site / link).exists() for link in links)


@each_lesson
def test_no_slide_overflows(visit, name):
    page = visit(f"{name}.slides.html")
    page.evaluate("Reveal.configure({fragments: false})")
    size = "(s => [s.scrollWidth, s.scrollHeight])(Reveal.getCurrentSlide())"
    for number in range(page.evaluate("Reveal.getTotalSlides()")):
        page.evaluate(f"Reveal.slide({number})")
        assert page.evaluate(size) == [1280, 720], f"slide {number + 1}"
    assert page.locator("aside.notes").count()


def test_a_clicker_still_turns_the_page_after_a_slider(visit):
    page = visit("05_learning_rate.slides.html")
    live = page.locator(".gd-live")
    while not page.locator("section.present > .present .gd-live").count():
        page.keyboard.press("PageDown")
    slide = page.evaluate("Reveal.getIndices().h")
    slider(live, "rate").click()
    with wait_for_change(live):
        page.keyboard.press("ArrowRight")
    assert page.evaluate("Reveal.getIndices().h") == slide
    before = picture(live)
    page.keyboard.press("PageDown")
    assert page.evaluate("Reveal.getIndices().h") == slide + 1
    assert picture(live) == before


def test_animations_play_and_kernel_controls_are_off(visit):
    page = visit("index.html")
    expect(page.get_by_text("Open in Binder")).to_have_count(11)
    live = visit("00_start_here.html").locator(".gd-live")
    live.get_by_label("Play or pause").click()
    expect(live.locator(".gd-readouts")).to_contain_text(re.compile(r"step [1-5]\d"))
    expect(live).to_contain_text("needs a kernel")
    page = visit("10_your_data.html")
    expect(page.get_by_role("button", name="Upload a table")).to_be_disabled()
    expect(page.locator(".gd-error")).to_contain_text("need a kernel")
