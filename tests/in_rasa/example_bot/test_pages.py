import re
import shutil
import signal
import time

import pytest
import requests
from playwright.sync_api import expect, sync_playwright

from tests.support.servers import PASSWORD
from training.servers import Service, program

MARKUP = "<img src=x onerror=document.title=1>"
PHONE, LAPTOP = {"width": 375, "height": 667}, {"width": 1280, "height": 720}
COUNT_TONES = "window.tones = 0; OscillatorNode.prototype.start = () => window.tones++"

expect.set_options(timeout=20_000)


@pytest.fixture
def browser():
    if not shutil.which("chromium"):
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def send(page, text):
    page.locator("#text").fill(text)
    page.keyboard.press("Enter")


def signed_in(browser, url, name, password=PASSWORD, **options):
    page = browser.new_page(**options)
    page.add_init_script(COUNT_TONES)
    page.goto(url)
    page.locator("[name=name]").fill(name)
    page.keyboard.press("Tab")
    page.keyboard.type(f"{password}\n")
    expect(page.locator("#me")).to_have_text(name)
    return page


def test_one_command_lets_a_patient_and_an_operator_talk(example, browser):
    start = [program("python", ".venv"), "-m", "desk", "--rasa-python", program("python")]
    desk = Service([*start, "--port"], example).start()
    try:
        password = re.search(r"admin with (\S+),", desk.log.read_text())[1]
        operator = signed_in(browser, desk.url, "admin", password, locale="zh-CN")
        patient = browser.new_page(viewport=PHONE, locale="zh-CN")
        patient.goto(f"{desk.url}/chat")
        send(patient, f"转人工 {MARKUP}")
        expect(patient.locator("li.bot")).to_contain_text("已请工作人员")

        operator.get_by_role("button", name=MARKUP).press("Enter")
        expect(operator.locator("li.user")).to_contain_text(MARKUP)
        send(operator, f"请讲 {MARKUP}")
        expect(patient.locator("li").last).to_contain_text(re.compile(f"工作人员.*请讲 {MARKUP}"))
        operator.locator("#close").press("Enter")
        expect(operator.locator(".row")).to_have_count(0)

        patient.context.set_offline(True)
        send(patient, "周末上班吗")
        expect(patient.locator("li.failed")).to_contain_text("发送失败")
        patient.context.set_offline(False)
        patient.get_by_role("button", name="重试").press("Enter")
        expect(patient.locator("li").last).to_contain_text("周一至周六")
        assert patient.locator("img").count() == operator.locator("img").count() == 0
    finally:
        desk.process.send_signal(signal.SIGINT)
        desk.process.wait(30)


def test_two_operators_share_a_full_queue(clinic, browser, patient):
    for number in range(60):
        handoff = {"id": f"{patient}{number}", "conversation_id": f"{patient}{number}"}
        handoff |= {"time": time.time() - 20 * number, "timeout": 600, "category": None}
        clinic.desk.queue.receive(handoff | {"reason": "person_requested"})
    clinic.desk.operators.add("second", PASSWORD)
    first = signed_in(browser, clinic.desk_url, "first", viewport=LAPTOP, locale="en")
    second = signed_in(browser, clinic.desk_url, "second", viewport=PHONE, locale="en")
    tones = first.evaluate("window.tones")
    clinic.send(patient, "我爸胸口剧烈疼痛")
    own, other = (f'[data-key="{name}"]' for name in (patient, f"{patient}0"))
    expect(first.locator(own)).to_contain_text(
        re.compile("Emergency · chest.*胸口.*Waiting.*Unread")
    )
    expect(first).to_have_title(re.compile("Emergency"))
    assert first.evaluate("window.tones") > tones
    urgent = first.eval_on_selector_all(".row", "rows => rows.map(r => r.matches('.urgent'))")
    assert urgent == sorted(urgent, reverse=True)
    expect(first.locator(f'[data-key="{patient}59"]')).to_contain_text("Timed out")

    for page in (first, second):
        page.locator(own).press("Enter")
    first.locator("#take").press("Enter")
    expect(second.locator("#heading")).to_contain_text("Taken by first")
    send(second, "mine")
    expect(second.locator("#problem")).to_contain_text("A colleague")
    expect(second.locator("#text")).to_have_value("mine")
    assert second.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    first.locator("#text").fill("a draft")
    first.locator(other).press("Enter")
    expect(first.locator("#text")).to_have_value("")
    first.locator(own).press("Enter")
    expect(first.locator("#text")).to_have_value("a draft")
    second.get_by_role("button", name="Take over").press("Enter")
    expect(first.locator("#record")).to_contain_text(re.compile("first took.*second took"))
    second.locator("#sign-out").press("Enter")
    expect(second.locator("#sign-in")).to_be_visible()
    assert requests.get(f"{clinic.desk_url}/api/queue").status_code == 401
    for page in (first, second):
        page.evaluate("fetch('/api/session', {method: 'DELETE'})")
