import re
import urllib.error
import urllib.request

import pytest
from oracles import LESSONS
from playwright.sync_api import expect

from tools.browser import click_at, picture, slider, wait_for_change

SETUP = """import gdlib
income, food = gdlib.datasets.engel()
X, y = gdlib.design_matrix(income / 1000), food / 1000"""
EXPLORE = "gdlib.explore(X, y, start=[-0.2, 1.4], alpha=0.3)"
expect.set_options(timeout=20_000)


def readout(live):
    return live.locator(".gd-readouts")


def press_changes_picture(live, label, key):
    before = picture(live)
    slider(live, label).press(key)
    return picture(live) != before


def test_authentication_is_on(lab):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(f"{lab.server['url']}api/contents")


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_every_control_of_every_picture(lab, lesson):
    notebook = lab.open(lesson.name, width=1024).run_all()
    assert notebook.pictures.count() == lesson.read_text("utf-8").count("gdlib.explore") - (
        lesson.name.startswith("05")  # which also suggests one in its text
    )
    log = notebook.kernel_log()
    for live in notebook.pictures.all():
        live.scroll_into_view_if_needed()
        for control in live.locator(".noUi-handle").all():
            ends = []
            for key in ["Home", "End"]:
                control.press(key)
                expect(live.locator(".gd-note")).not_to_contain_text("Working")
                expect(live.locator(".gd-note")).not_to_contain_text("raised")
                ends.append(picture(live))
            assert ends[0] != ends[1]
            control.press("Home" if "rate" in control.get_attribute("aria-label") else "End")
        for canvas in live.locator(".gd-drags, .gd-turns").all():
            with wait_for_change(live):
                click_at(canvas, 0.6, 0.7, drag=0.2)
        assert live.evaluate("box => box.scrollWidth <= box.clientWidth")
        still = live.locator("xpath=ancestor::*[contains(@class, 'jp-Cell-outputArea')]//img")
        expect(still).to_be_hidden()
    notebook.wait_until_idle()
    assert notebook.page.locator("[data-mime-type$='stderr']", has_text="Error").count() == 0
    assert (notebook.errors, log) == ([], [])


def test_play_pause_step_and_scrub(lab):
    live = lab.scratch(SETUP, EXPLORE, zoom=2).run_all().pictures.first
    assert live.locator("canvas").first.evaluate("c => c.width / c.clientWidth") > 1.98
    expect(readout(live)).to_contain_text("step 60")
    live.get_by_label("Rewind").click()
    expect(readout(live)).to_contain_text("step 0   θ = (−0.2000, 1.400)   J = 0.2708")
    live.get_by_label("One step on").click()
    expect(live.locator(".widget-readout").last).to_have_text("1")
    live.get_by_label("Play or pause").click()
    expect(readout(live)).to_contain_text(re.compile(r"step \d\d"))
    live.get_by_label("Play or pause").click()
    paused = picture(live)
    live.page.wait_for_timeout(400)
    assert picture(live) == paused
    assert press_changes_picture(live, "step", "ArrowLeft")


def test_divergence_holds_the_axes_and_the_layout_still(lab):
    live = lab.scratch(SETUP, EXPLORE, width=1024).run_all().pictures.first
    box = live.bounding_box()
    assert press_changes_picture(live, "rate", "End")
    expect(live.locator(".gd-alarm")).to_contain_text("over the limit")
    assert live.bounding_box() == box


def test_the_start_moves_by_mouse_and_keyboard_and_the_table_refills(lab):
    notebook = lab.scratch(SETUP, f"live = {EXPLORE}\nlive").run_all()
    live = notebook.pictures.first
    with wait_for_change(live):
        click_at(live.locator(".gd-drags"), 0.8, 0.3, drag=0.05)
    with wait_for_change(live):
        live.locator(".gd-drags").press("ArrowDown")
    live.get_by_label("Rewind").click()
    live.page.wait_for_timeout(1500)
    start = readout(live).inner_text()
    assert "−0.2000" not in start
    notebook.shut_down()
    slider(live, "rate").press("Home")
    picture(live)
    assert readout(live).inner_text() == start


@pytest.mark.parametrize("state", ["busy", "shut down", "restarted"])
def test_slider_and_playback_need_no_kernel(lab, state):
    notebook = lab.scratch(SETUP, EXPLORE).run_all()
    live = notebook.pictures.first
    live.get_by_label("Play or pause").click()
    if state == "busy":
        notebook.send("import time; time.sleep(8)")
    else:
        notebook.shut_down() if state == "shut down" else notebook.restart()
    with wait_for_change(live):
        pass  # it is still playing
    slider(live, "step").press("End")
    assert press_changes_picture(live, "rate", "Home")
    assert press_changes_picture(live, "rate", "End")
    if state != "busy":  # some JupyterLabs answer a drag on a second thread
        click_at(live.locator(".gd-drags"), 0.8, 0.3)
        expect(live.locator(".gd-hint")).to_contain_text("Waiting for the kernel")


def test_an_error_shows_in_the_picture_as_text(lab):
    broken = "def broken(theta, X, y):\n    raise ValueError('<b>no</b>')"
    live = lab.scratch(SETUP, broken, "gdlib.explore(X, y, gradient=broken)").run_all().pictures
    expect(live.locator(".gd-alarm")).to_contain_text("ValueError: <b>no</b> (in the line “raise")


def test_a_slow_function_gets_its_whole_table_in_the_end(lab):
    slow = """def slow(*args):
    __import__("time").sleep(0.06)
    return gdlib.gradient_descent(gdlib.gradient, *args)"""
    live = lab.scratch(SETUP, slow, "gdlib.explore(X, y, slow)").run_all().pictures.first
    slider(live, "rate").press("Home")
    expect(live.locator(".gd-note")).to_contain_text("Crawl")


def test_rerunning_leaves_no_widgets_or_animations_behind(lab):
    notebook = lab.scratch(SETUP, EXPLORE, EXPLORE).run_all()
    count = "len(__import__('ipywidgets').widgets.widget._instances)"
    widgets = notebook.ask(count)
    for live in notebook.pictures.all():
        live.get_by_label("Play or pause").click()
    with wait_for_change(notebook.pictures.first), wait_for_change(notebook.pictures.last):
        pass  # both play at once
    for cell in [1, 2, 2, 1, 0, 1]:
        notebook.run_cell(cell)
    assert notebook.ask(count) == widgets
    notebook.page.wait_for_timeout(1500)
    frames_drawn = """async () => {
        let frames = 0;
        CanvasRenderingContext2D.prototype.clearRect = () => frames++;
        await new Promise((resolve) => setTimeout(resolve, 500));
        return frames;
    }"""
    assert notebook.page.evaluate(frames_drawn) == 0
    assert notebook.errors == []


def test_saving_and_reopening(lab):
    notebook = lab.scratch(SETUP, EXPLORE).run_all()
    notebook.command("docmanager:save")
    notebook.page.reload()
    live = notebook.pictures.first
    live.locator("canvas").first.wait_for()
    assert press_changes_picture(live, "rate", "Home")
    notebook.shut_down()
    notebook.page.reload()
    expect(notebook.page.locator(".jp-RenderedImage img")).to_be_visible()


def test_presenting_live_with_a_clicker(lab):
    notebook = lab.open("05_learning_rate.ipynb", width=1280, height=720).run_all()
    notebook.command("application:set-mode", mode="single-document")
    notebook.command("application:toggle-presentation-mode")
    live = notebook.pictures.first
    live.scroll_into_view_if_needed()
    with wait_for_change(live):
        click_at(live.locator(".gd-drags"), 0.8, 0.3)
    assert press_changes_picture(live, "rate", "ArrowRight")
    rate, top = live.locator(".widget-readout").first.inner_text(), live.bounding_box()["y"]
    notebook.page.keyboard.press("PageDown")
    notebook.page.wait_for_timeout(800)
    assert live.bounding_box()["y"] < top - 300
    assert live.locator(".widget-readout").first.inner_text() == rate


def test_upload_choose_and_predict(lab):
    notebook = lab.scratch("import gdlib\nbench = gdlib.explore_table()\nbench").run_all()
    bench = notebook.page.locator(".gd-workbench")

    def upload(name, content):
        with notebook.page.expect_file_chooser() as chooser:
            bench.get_by_text("Upload a table").click()
        chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})

    target = "<i>$a$ price"
    content = f"面积,{target}\n" + "".join(f"{x},{3 + x * x}\n" for x in range(12))
    upload("房价.csv", content.encode("gbk"))
    expect(bench.locator(".gd-fit .gd-up")).to_have_text(target)
    expect(bench.locator(".gd-fit .gd-across")).to_have_text("面积")
    bench.get_by_label("degree").select_option("2")
    expect(bench).to_contain_text("1·面积²")
    bench.locator(".gd-field input").fill("20")
    expect(bench).to_contain_text(f"Predicted {target}: 403")
    expect(bench).to_contain_text("outside the range")
    bench.locator(".gd-field input").fill("1,5")
    expect(bench).to_contain_text("Type a plain number")
    (lab.folder / "房价.csv").write_bytes(content.encode("gbk"))
    assert notebook.ask("exec(bench.code) or round(float(model.predict([20])[0]))") == "403"

    bench.get_by_label("predict", exact=True).select_option("面积")
    expect(bench.locator(".gd-error")).to_contain_text("choose one or more columns")
    upload("bad.csv", b"a,b\n1,2\n2,oops\n3,4\n")
    expect(bench.locator(".gd-error")).to_contain_text("row 3, column 'b'")
    upload("huge.csv", bytes(21_000_000))
    expect(bench.locator(".gd-error")).to_contain_text("the limit is 20 MB")
    rows = "".join(f"{x},{x % 7},{'padding' * 40}\n" for x in range(40_000))
    upload("eleven-megabytes.csv", f"a,b,c\n{rows}".encode())
    expect(bench).to_contain_text("on 40,000 rows")
    assert notebook.errors == []
