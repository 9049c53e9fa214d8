"""Label: from the keyboard to the file that `train` reads."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect

LABELLING = ["--articles", "articles.jsonl", "--labels", "labels.jsonl"]


def start(page, keyforest, articles):
    keyforest.write("articles.jsonl", articles)
    page.goto(keyforest.serve(*LABELLING) + "#label")
    expect_labelled(page, 0)


def expect_labelled(page, count):
    """The count changes in the same step as the article."""
    expect(page.locator("#label-count")).to_contain_text(f"{count} of")


def suggestions(page):
    return page.locator("#label-choices .text").all_inner_texts()


def title(page):
    return page.text_content("#label-article h1")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def saved(keyforest):
    return [json.loads(line) for line in keyforest.lines("labels.jsonl")]


def test_keys_label_every_article_least_certain_first_and_train_reads_the_file(page, keyforest, articles):
    start(page, keyforest, articles[:6])
    expected = []
    for done in range(1, 7):
        offered = suggestions(page)
        expected.append((title(page), [offered[0], offered[3]], [offered[1]]))
        press(page, "y", "n", "4", "5", "5", "Enter")
        expect_labelled(page, done)
    expect(page.locator("#label-done")).to_be_visible()
    assert [(label["title"], label["keywords"], label["rejected"]) for label in saved(keyforest)] == expected

    suggested = [keyforest.keywords(label, "-k", "9") for label in saved(keyforest)]
    certainties = [sum(keyword["score"] for keyword in keywords[:5]) for keywords in suggested]
    assert all(earlier <= later + 0.01 for earlier, later in zip(certainties, certainties[1:], strict=False))
    keyforest.run("train", "labels.jsonl", "--base", "none", "-o", "my.model")
    assert (keyforest.folder / "my.model").is_file()


def test_selected_and_typed_keywords_stay_text(page, keyforest, marked_up, select):
    start(page, keyforest, [marked_up])
    select("#label-article", "蓝鲸🐳七号控制器")
    page.get_by_role("button", name="Add as a keyword").click()
    select("#label-article", "<img src=x")
    press(page, "a", "a")
    page.keyboard.insert_text("<b>absent</b> 👍🏽")
    press(page, "Enter")
    expect(page.locator("#label-choices li").last).to_contain_text("<b>absent</b> 👍🏽not in the text")
    expect(page.locator("#label-article mark.accepted")).to_have_text(["<img src=x", "蓝鲸🐳七号控制器"])
    assert page.locator("#label-article > *").all_text_contents() == [marked_up["title"], marked_up["text"]]

    press(page, "Enter")
    expect_labelled(page, 1)
    added = ["蓝鲸🐳七号控制器", "<img src=x", "<b>absent</b> 👍🏽"]
    assert saved(keyforest) == [{**marked_up, "keywords": added, "rejected": []}]
    expect(page.locator("#label :is(b, i, img, script, style, a)")).to_have_count(0)
    assert page.title() == "keyforest"

    keyforest.kill()
    page.goto(keyforest.serve(*LABELLING) + "#label")
    expect_labelled(page, 1)


def test_of_overlapping_phrases_the_one_under_the_cursor_is_marked(page, keyforest, marked_up, select):
    start(page, keyforest, [marked_up])
    for phrase in ["覆盖整条产线，<a", "整条产线，<a href"]:
        select("#label-article", phrase)
        press(page, "a")
    current = page.locator("#label-article mark.current")
    expect(current).to_have_text("整条产线，<a href")
    press(page, "ArrowUp")
    expect(current).to_have_text("覆盖整条产线，<a")


def test_a_killed_server_keeps_what_was_confirmed_and_the_page_keeps_the_rest(page, keyforest, articles):
    start(page, keyforest, articles[:3])
    first = suggestions(page)[0]
    press(page, "1", "Enter")
    expect_labelled(page, 1)
    keyforest.kill()
    assert [label["keywords"] for label in saved(keyforest)] == [[first]]

    second = suggestions(page)[1]
    press(page, "2", "Enter")
    expect(page.locator("#label-status")).to_contain_text("Not saved. The server does not answer")
    keyforest.serve(*LABELLING, port=urlsplit(keyforest.url).port)
    press(page, "Enter")
    expect_labelled(page, 2)
    assert [label["keywords"] for label in saved(keyforest)] == [[first], [second]]

    third = title(page)
    page.reload()
    expect_labelled(page, 2)
    assert title(page) == third


def test_an_article_can_be_skipped_or_corrected_but_not_saved_unread(page, keyforest, articles):
    start(page, keyforest, articles[:3])
    heading, skipped = page.locator("#label-article h1"), title(page)
    press(page, "Enter")
    expect(page.locator("#label-status")).to_contain_text("Accept a keyword")
    press(page, "s")
    expect(heading).not_to_have_text(skipped)
    corrected, offered = title(page), suggestions(page)
    press(page, "1", "Enter")
    expect_labelled(page, 1)
    assert title(page) not in (skipped, corrected)

    press(page, "b")
    expect(heading).to_have_text(corrected)
    expect(page.locator("#label-choices .accepted .text")).to_have_text([offered[0]])
    press(page, "1", "2", "Enter")
    expect(heading).not_to_have_text(corrected)
    assert [(label["title"], label["keywords"]) for label in saved(keyforest)] == [(corrected, [offered[1]])]
