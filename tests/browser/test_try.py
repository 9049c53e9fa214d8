"""Try: keywords, marks, methods and reasons."""

import re

import pytest
from playwright.sync_api import expect


def paste(page, article):
    page.fill("#try-title", article["title"])
    page.fill("#try-text", article["text"])
    page.keyboard.press("Control+Enter")
    # The best keyword is explained last of all.
    expect(page.locator("#why")).to_be_visible()


def texts(keywords):
    return [keyword["text"] for keyword in keywords]


def test_keywords_and_scores_are_the_command_lines_for_each_method(page, keyforest, articles):
    page.goto(keyforest.serve())
    paste(page, articles[0])
    expected = keyforest.keywords(articles[0])
    expect(page.locator("#try-keywords .text")).to_have_text(texts(expected))
    scores = [float(score) for score in page.locator("#try-keywords .number").all_inner_texts()]
    assert scores == pytest.approx([keyword["score"] for keyword in expected], abs=0.006)

    compared = page.locator("#compare tr", has_text="TF-IDF").locator(".chip")
    expect(compared).to_have_text(texts(keyforest.keywords(articles[0], "--method", "tfidf")))
    page.select_option("#try-method", "textrank")
    page.fill("#try-k", "3")
    page.keyboard.press("Tab")
    fewer = keyforest.keywords(articles[0], "--method", "textrank", "-k", "3")
    expect(page.locator("#try-keywords .text")).to_have_text(texts(fewer))


def test_markup_and_emoji_stay_text_and_the_marks_fall_on_the_keywords(page, keyforest, marked_up):
    page.goto(keyforest.serve("--method", "tfidf"))
    paste(page, marked_up)
    shown = page.locator("#try-article")
    assert shown.locator("> *").all_text_contents() == [marked_up["title"], marked_up["text"]]
    expect(shown.locator("> * :not(mark)")).to_have_count(0)
    assert page.title() == "keyforest"

    keywords = keyforest.keywords(marked_up, "--method", "tfidf", "--spans")
    spans = [span for keyword in keywords for span in keyword["spans"]]
    spans.sort(key=lambda span: (span["field"] != "title", span["start"]))
    assert len(spans) > 5
    assert shown.locator("mark").all_text_contents() == [
        marked_up[at["field"]][at["start"] : at["end"]] for at in spans
    ]


def test_a_click_or_a_selection_shows_why(page, keyforest, marked_up, select):
    page.goto(keyforest.serve())
    paste(page, marked_up)
    second = texts(keyforest.keywords(marked_up))[1]
    page.locator("#try-keywords button").nth(1).click()
    expect(page.locator("#why h2")).to_have_text(second)
    expect(page.locator("#why .badge")).to_have_text("Keyword")
    expect(page.locator("#why .effect").first).to_be_visible()

    select("#try-article", "部署了")
    expect(page.locator("#why h2")).to_have_text("部署了")
    expect(page.locator("#why")).to_contain_text("function word “了”")
    select("#try-article", "<img src=x")
    expect(page.locator("#why h2")).to_have_text("<img src=x")

    mark = page.locator("#try-article mark").first
    mark.click()
    expect(page.locator("#why h2")).to_have_text(mark.get_attribute("data-phrase"))


def test_a_keyword_can_be_stopped_from_its_explanation(page, keyforest, articles):
    page.goto(keyforest.serve("--terms", "terms.txt"))
    paste(page, articles[0])
    best = page.inner_text("#why h2")
    page.get_by_role("button", name="Never make it a keyword").click()
    expect(page.locator("#why .badge")).to_have_text("Not a keyword")
    assert best not in page.locator("#try-keywords .text").all_inner_texts()
    assert keyforest.lines("terms.txt") == [f"{best}\tstatus=stop"]
    page.get_by_role("button", name="Lift the stop entry").click()
    expect(page.locator("#why .badge")).to_have_text("Keyword")


@pytest.mark.parametrize("page", ["zh-CN"], indirect=True)
def test_the_page_speaks_the_browsers_language_until_told_otherwise(page, keyforest):
    page.goto(keyforest.serve())
    page.get_by_role("button", name="用示例文章试试").click()
    reasons = page.locator("#why .effect")
    expect(reasons.first).to_be_visible()
    assert not re.search("[a-z]{2} [a-z]{2}", " ".join(reasons.all_inner_texts()))
    assert page.locator("[data-say]").evaluate_all("all => all.filter(at => at.textContent == at.dataset.say)") == []

    page.get_by_role("button", name="English").click()
    expect(page.locator("#why .badge")).to_have_text("Keyword")
    page.reload()
    expect(page.locator("nav a")).to_have_text(["Try", "Label", "Dictionary"])


def test_a_task_without_its_files_says_how_to_start_it(page, keyforest):
    page.goto(keyforest.serve())
    for task, option in [("Label", "--labels"), ("Dictionary", "--terms")]:
        page.get_by_role("link", name=task).click()
        expect(page.locator("pre:visible")).to_contain_text(option)
