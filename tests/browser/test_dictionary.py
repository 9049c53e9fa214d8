"""Dictionary: decisions are saved and live."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect


def live_terms(page, keyforest, article):
    answer = page.request.post(f"{keyforest.url}v1/extract?only_dict&k=50", data=article)
    return sorted(keyword["text"] for keyword in answer.json()["keywords"])


def test_mined_terms_are_reviewed_with_examples_and_work_resumes(page, keyforest, articles):
    keyforest.write("articles.jsonl", articles)
    page.goto(keyforest.serve("--articles", "articles.jsonl", "--terms", "terms.txt") + "#dictionary")
    name, terms = page.locator("#term-name"), []
    for key in "yn":
        expect(page.locator("#term-examples mark").first).to_be_visible()
        terms.append(name.inner_text())
        assert page.locator("#term-examples mark").first.inner_text() == terms[-1]
        page.keyboard.press(key)
        expect(page.locator("#term-count")).to_contain_text(f"{len(terms)} of")
    [accepted, rejected] = [line.split("\t") for line in keyforest.lines("terms.txt")]
    assert (accepted[0], rejected) == (terms[0], [terms[1], "status=rejected"])
    assert live_terms(page, keyforest, {"text": f"{terms[0]}，{terms[1]}。"}) == [terms[0]]

    third = name.inner_text()
    page.reload()
    expect(name).to_have_text(third)


def test_proposals_with_markup_stay_text_and_a_decision_can_be_changed(page, keyforest, marked_up):
    keyforest.write("articles.jsonl", [marked_up])
    proposals = "边缘计算网关\talias=边缘网关\texample=<b>边缘计算网关</b> 🚀\n预测性维护\n"
    (keyforest.folder / "mined.txt").write_text(proposals, encoding="utf-8")
    page.goto(keyforest.serve("--articles", "articles.jsonl", "--terms", "terms.txt", "--proposals", "mined.txt"))
    page.get_by_role("link", name="Dictionary").click()
    expect(page.locator("#term-examples blockquote")).to_contain_text(["<b>边缘计算网关</b> 🚀", "<img src=x onerror"])
    expect(page.locator("#dictionary :is(b, img, script, style, a)")).to_have_count(0)

    page.get_by_label("with the alias 边缘网关").uncheck()
    page.keyboard.press("y")
    page.keyboard.press("y")
    expect(page.locator("#term-list li.accepted")).to_have_count(2)
    assert keyforest.lines("terms.txt") == ["边缘计算网关", "预测性维护"]

    page.locator("#term-list li").first.get_by_role("button", name="Reject").click()
    page.fill("#term-typed", "数字孪生平台")
    page.keyboard.press("Enter")
    expect(page.locator("#term-status")).to_contain_text("“数字孪生平台” is accepted")
    assert live_terms(page, keyforest, marked_up) == ["数字孪生平台", "预测性维护"]


def test_a_decision_that_was_not_saved_stays_marked(page, keyforest):
    (keyforest.folder / "mined.txt").write_text("边缘计算\n数字孪生\n", encoding="utf-8")
    page.goto(keyforest.serve("--terms", "terms.txt", "--proposals", "mined.txt") + "#dictionary")
    expect(page.locator("#term-name")).to_have_text("边缘计算")
    terms = keyforest.folder / "terms.txt"
    terms.write_text("长" * 300, encoding="utf-8")
    page.keyboard.press("y")
    expect(page.locator("#term-status")).to_contain_text("terms.txt:1")
    terms.write_text("")
    page.keyboard.press("y")
    expect(page.locator("#term-count")).to_have_text("1 of 2 reviewed")
    expect(page.locator("#term-list li").first).to_contain_text("Not saved")


@pytest.mark.parametrize("is_in_link", [True, False])
def test_the_token_comes_from_the_printed_link_or_from_a_form(page, keyforest, is_in_link):
    url, token = keyforest.serve("--terms", "terms.txt", "--allow-host", "keywords.example").split("#token=")
    page.goto(keyforest.url if is_in_link else url)
    page.get_by_role("link", name="Dictionary").click()
    if not is_in_link:
        page.fill("#token-text", token)
        page.keyboard.press("Enter")
    page.fill("#term-typed", "数字孪生")
    page.keyboard.press("Enter")
    expect(page.locator("#term-status")).to_contain_text("saved and live")
    assert token not in page.url


@pytest.fixture
def other_site(tmp_path_factory):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path_factory.mktemp("site"))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        Thread(target=site.serve_forever).start()
        yield f"http://127.0.0.1:{site.server_port}/"
        site.shutdown()


def test_a_request_that_works_from_the_page_does_nothing_from_another_site(page, keyforest, other_site):
    url = keyforest.serve("--terms", "terms.txt")
    # A browser sends such a request to any site without asking first.
    accept = """([url, term]) => fetch(`${url}v1/dictionary`, {
        method: "POST", mode: "no-cors", body: JSON.stringify({ term, status: "accepted" }),
    }).catch(() => {})"""
    for site, term in [(other_site, "数字孪生"), (url, "边缘计算")]:
        page.goto(site)
        page.evaluate(accept, [url, term])
    assert keyforest.lines("terms.txt") == ["边缘计算"]
