"""A whole game in WebKit, the engine of every iPhone's browser, driven through WebDriver."""

import os
import random
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from support import require_program
from support.browser import HURRIED, OUT_OF_VIEW, PATIENCE


@pytest.fixture
def screen():
    command = [require_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.fixture
def webkit(screen, tmp_path):
    settings = {"DISPLAY": screen, "HOME": str(tmp_path), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(
        require_program("WebKitWebDriver"), env=os.environ | settings
    )
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
        driver.set_window_size(500, 760)
        yield driver


def test_a_child_plays_a_whole_game(serve, clients, webkit):
    server = serve("--players=Mia,Sam:easy", "--kids", "--seed=2")
    table, rng = clients.visit(server.url), random.Random(1)
    webkit.get(f"{server.url}art/icon.svg")
    webkit.execute_script("localStorage.aloud = 'false'")
    webkit.get(server.url)
    webkit.execute_script(HURRIED)

    def find(selector):
        waiting = WebDriverWait(webkit, PATIENCE, poll_frequency=0.05)
        return waiting.until(lambda _: webkit.find_elements(By.CSS_SELECTOR, selector))

    def out_of_view(selector):
        return webkit.execute_script(f"return ({OUT_OF_VIEW})(arguments[0])", selector)

    while (scene := table.scene)["phase"] != "over":
        find("body:not(.sending) [data-behind=false] #next[aria-disabled=false]")
        if scene["targets"]:
            rng.choice(find("#hand button")).click()
            target = find("#asks button")[0]
        else:
            target = find("#hand .lit, #pond.lit")[0]
            find("#choices [aria-disabled=false]")
        assert out_of_view("#hand button, #asks button, #choices button") == []
        target.click()
        table.receive_until(lambda message: message["scene"]["moment"] != scene["moment"])

    crowned = [figure.get_property("textContent") for figure in find("#spotlight .crowned")]
    assert crowned == [seat["name"] for seat in scene["seats"] if seat["won"]]
    assert out_of_view("#mat-title, #choices button") == []
    drawing = "return document.querySelector('#spotlight .crowned use').getBBox().width"
    assert webkit.execute_script(drawing) > 0
