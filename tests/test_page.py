"""The live page, in a real browser."""

import shutil
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect, sync_playwright

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on the PATH")

FLOWER, WHEN = "What is Australia's national flower?", "When did Tesla die?"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def serve(start, write):
    def run(port=0):
        process = start("serve", "--port", port, "--rules", write("mine.yaml", "\n"))
        process.url = process.stderr.readline().split()[-1].decode()
        return process

    return run


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def page(browser, server):
    """At a phone's width. No test may raise an error in it, or make it load anything from elsewhere."""
    context, faults = browser.new_context(viewport={"width": 320, "height": 640}, timezone_id="America/Lima"), []
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith(server.url) or faults.append(request.url))
    page.goto(server.url)
    yield page
    context.close()
    assert faults == []


def ask(page, question):
    page.get_by_label("Question", exact=True).fill(question)


def expect_label(page, label):
    expect(page.locator("#label:visible")).to_have_text(label, timeout=30_000)


def expect_no_alert(page):
    expect(page.get_by_role("alert")).to_have_count(0, timeout=30_000)


def test_it_explains_and_follows_edits(page, write):
    ask(page, FLOWER)
    expect_label(page, "ENTY:plant")
    expect(page.locator("#reason")).to_contain_text("“flower” is a kind of plant")
    expect(page.locator("#description")).not_to_be_empty()
    expect(page.locator("#parse .displacy-word")).to_have_text(["What", "is", "Australia", "'s", "national", "flower"])
    expect(page.locator("#tree .path").last).to_have_text("NN flower")
    expect(page.locator("#features h4 small")).to_have_text(["chosen", "runner-up"])
    expect(page.locator("#matched-text")).to_have_text(FLOWER)
    write("mine.yaml", "patterns: [{id: van, regex: flower, label: ENTY:veh}]")
    expect_label(page, "ENTY:veh")
    write("mine.yaml", "patterns: [")
    expect(page.locator("#rules-error")).to_contain_text("bad YAML")
    expect_label(page, "ENTY:veh")
    for question, why in [("Is Lima in Peru?", "yes or a no"), ("¿Dónde está la estación de tren?", "not in English")]:
        ask(page, question)
        expect(page.locator("#reason")).to_contain_text(why)


def test_it_shows_a_conversation_its_ranges_and_the_parts(page):
    ask(page, "and last year?")
    expect(page.locator("#needs-context")).to_contain_text("earlier conversation")
    page.get_by_text("Earlier conversation and date").click()
    page.clock.set_fixed_time(datetime(2024, 1, 1, 2, tzinfo=UTC))
    page.get_by_role("button", name="Today").click()
    expect(page.get_by_label("Date of asking")).to_have_value("2023-12-31")
    asked = "How many people lived in Lima in 2010?"
    for history in (f"{asked}\nAssistant: Nine million.", f'[{{"role": "user", "content": "{asked}"}}]'):
        page.get_by_label("Earlier conversation").fill(history)
        expect_label(page, "NUM:count")
        expect(page.locator("#reading mark")).to_contain_text("last year")
        expect(page.locator("#marks")).to_contain_text("2022-01-01 to 2022-12-31")
        expect(page.locator("#reading .borrowed", has_text="Lima")).to_be_visible()
    ask(page, "what about Quito?")
    expect(page.locator("#reading")).to_have_text("How many people lived in Quito in 2010?")
    expect(page.locator("#reading mark.borrowed")).to_contain_text("2010")
    page.get_by_label("Earlier conversation").fill('["cut short')
    expect(page.locator("#error")).to_contain_text("not valid JSON")
    page.get_by_label("Earlier conversation").fill("")

    ask(page, "Hi,\nWho founded Acme? When did Tesla die?\nThanks")
    expect(page.locator("#parts a")).to_have_text(["Who founded Acme?", WHEN])
    page.locator("#parts a").last.click()
    expect_label(page, "NUM:date")

    ask(page, "laptops under $1,200 with at least 16 GB")
    expect(page.locator("#reading mark")).to_have_text(["under $1,200", "at least 16 GB"])
    expect(page.locator("#marks li")).to_contain_text(["means less than $1,200", "means at least 16 "])


def test_the_address_keeps_what_was_typed(page, server):
    page.get_by_text("Earlier conversation and date").click()
    page.get_by_label("Earlier conversation").fill("Is 1+1 & #2 50%?\nAssistant: Sí")
    page.get_by_label("Date of asking").fill("2024-03-14")
    ask(page, FLOWER)
    page.get_by_label("Question", exact=True).select_text()
    page.keyboard.type(WHEN)
    page.reload()
    expect_label(page, "NUM:date")
    page.go_back()
    expect_label(page, "ENTY:plant")
    shared = page.context.new_page()
    shared.goto(page.url)
    expect_label(shared, "ENTY:plant")
    expect(shared.get_by_label("Earlier conversation")).to_have_value("Is 1+1 & #2 50%?\nAssistant: Sí")
    expect(shared.get_by_label("Date of asking")).to_have_value("2024-03-14")
    page.goto(f"{server.url}/health")
    page.go_back()
    expect(page.get_by_label("Question", exact=True)).to_have_value(FLOWER)


def test_a_slow_answer_hides_the_old_one_and_is_cancelled_by_the_next(page):
    ask(page, FLOWER)
    expect_label(page, "ENTY:plant")
    page.route("**/explain", lambda route: None if "Who" in route.request.post_data else route.continue_())
    ask(page, "Who founded Acme?")
    expect(page.locator("#label")).to_be_hidden()
    expect(page.get_by_role("status")).to_have_text("Analysing…")
    with page.expect_event("requestfailed", lambda request: "Who" in (request.post_data or "")):
        ask(page, WHEN)
    expect_label(page, "NUM:date")
    expect(page.get_by_role("status")).to_be_empty()
    expect_no_alert(page)


def test_failures_are_reported_and_then_cleared(page, server, serve):
    page.route("**/explain", lambda route: route.fulfill(status=502, body="Bad gateway"))
    ask(page, FLOWER)
    expect(page.locator("#error")).to_contain_text("Trying again")
    page.unroute("**/explain")
    expect_label(page, "ENTY:plant")
    expect_no_alert(page)

    ask(page, "a" * 10_001)
    expect(page.locator("#error")).to_contain_text("the limit is 10,000")
    expect(page.locator("#label")).to_be_hidden()

    ask(page, FLOWER)
    server.kill()
    expect(page.locator("#server-error")).to_contain_text("not answering")
    ask(page, WHEN)
    serve(server.url.rpartition(":")[2])
    expect_label(page, "NUM:date")
    expect_no_alert(page)


def test_examples_work_by_keyboard_and_fit_a_phone(page):
    examples = page.locator("#examples a")
    expect(examples).to_have_count(6)
    for position in range(examples.count()):
        expect(page.get_by_label("Question", exact=True)).to_be_focused()
        for key in ["Tab"] * (position + 2) + ["Enter"]:
            page.keyboard.press(key)
        expect(page.locator("#reason")).to_be_visible()
        expect(page.get_by_label("Question", exact=True)).to_be_focused()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.go_back()
        expect(page.locator("#welcome")).to_be_visible()


@pytest.mark.parametrize(
    "question",
    [
        "Which <i>flower</i> is &lt;b&gt; {x} under $5</tspan></svg><img src=x>? Who is <u>he</u>?",
        f"Which {'w' * 400} costs under $5?",
        "Who saw the man that " + "knew the dog that " * 200 + "won?",
        "???",
    ],
    ids=["markup", "long word", "long sentence", "no word"],
)
def test_any_text_stays_text_and_fits(page, question):
    ask(page, question)
    expect(page.locator("#reason")).to_be_visible()
    assert page.locator("main :is(i, b, u, img)").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
