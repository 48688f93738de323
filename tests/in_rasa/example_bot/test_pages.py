import shutil
import signal

import pytest
from playwright.sync_api import expect, sync_playwright

from training.servers import Service, program

MARKUP = "<img src=x onerror=document.title=1>"


@pytest.fixture
def desk(example):
    """Everything that the one command starts."""
    start = [program("python", ".venv"), "-m", "desk", "--rasa-python", program("python")]
    service = Service([*start, "--port"], example, DESK_TOKEN="token")
    service.start()
    yield service
    service.process.send_signal(signal.SIGINT)
    service.process.wait(30)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
def test_a_patient_and_an_operator_talk_through_their_pages(desk):
    def send(page, text):
        page.get_by_role("textbox").fill(text)
        page.get_by_role("textbox").press("Enter")

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        patient, operator = browser.new_page(), browser.new_page()
        patient.goto(desk.url)
        send(patient, f"转人工 {MARKUP}")
        expect(patient.locator("li.bot")).to_contain_text("已请工作人员")

        operator.goto(f"{desk.url}/pages/desk.html#token")
        operator.get_by_role("button", name="要求人工").click()
        expect(operator.locator("li.user")).to_contain_text(MARKUP)
        operator.get_by_role("button", name="接手").click()
        expect(operator.locator("#status")).to_have_text("人工服务中")
        send(operator, f"请讲 {MARKUP}")
        expect(patient.locator("li").last).to_have_text(f"请讲 {MARKUP}")

        operator.get_by_role("button", name="交还给助手").click()
        expect(patient.locator("li").last).to_contain_text("智能助手为您服务")
        send(patient, "周末上班吗")
        expect(patient.locator("li").last).to_contain_text("周一至周六")
        assert patient.locator("img").count() == operator.locator("img").count() == 0
