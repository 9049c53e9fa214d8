"""A real server in a folder of its own, and a page in Chromium that must neither fail nor load from outside."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
BINARY = Path(os.environ.get("KEYFOREST_BINARY", ROOT / "target/debug/keyforest")).resolve()
# Only a failing test waits this long.
PATIENCE_MS = 60_000

expect.set_options(timeout=PATIENCE_MS)


class Keyforest:
    """Runs commands, and one server at a time."""

    def __init__(self, folder):
        self.folder, self.server, self.url = folder, None, None
        self.environment = {name: value for name, value in os.environ.items() if name != "KEYFOREST_TOKEN"}

    def write(self, name, records):
        (self.folder / name).write_text("".join(json.dumps(record) + "\n" for record in records))

    def lines(self, name):
        return (self.folder / name).read_text(encoding="utf-8").split("\n")[:-1]

    def run(self, *arguments):
        return subprocess.check_output([BINARY, *arguments], cwd=self.folder, encoding="utf-8")

    def keywords(self, article, *options):
        self.write("asked.jsonl", [article])
        return json.loads(self.run("extract", "asked.jsonl", *options))["keywords"]

    def serve(self, *arguments, port=0):
        command = [BINARY, "serve", "--port", str(port), "--threads", "2", *arguments]
        options = {"cwd": self.folder, "env": self.environment, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        self.server = subprocess.Popen(command, **options)
        log = ""
        for line in self.server.stderr:
            log += line
            if greeting := re.match(r"listening on (\S+)", line):
                self.url = greeting[1]
                return self.url
        pytest.fail(f"the server ended: {log}")

    def kill(self):
        if self.server:
            self.server.kill()
            self.server.communicate()
            self.server = None


@pytest.fixture
def keyforest(tmp_path):
    assert BINARY.is_file(), f"no {BINARY}; run `cargo build`, or set KEYFOREST_BINARY"
    keyforest = Keyforest(tmp_path)
    yield keyforest
    keyforest.kill()


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    assert path, "the page's tests need Chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--no-proxy-server"])


@pytest.fixture
def page(browser, keyforest, request):
    context = browser.new_context(locale=getattr(request, "param", "en-GB"), viewport={"width": 1280, "height": 900})
    context.set_default_timeout(PATIENCE_MS)
    page, faults, urls = context.new_page(), [], []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.on("request", lambda asked: urls.append(asked.url))
    yield page
    context.close()
    assert faults == []
    assert [url for url in urls if not url.startswith("http://127.0.0.1:")] == []


@pytest.fixture
def select(page):
    """Selects a phrase inside an element, across any marks."""
    script = """(element, phrase) => {
        const place = (offset) => {
            const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
            while (offset > nodes.nextNode().length) offset -= nodes.currentNode.length;
            return [nodes.currentNode, offset];
        };
        const start = element.textContent.indexOf(phrase);
        getSelection().setBaseAndExtent(...place(start), ...place(start + phrase.length));
    }"""
    return lambda selector, phrase: page.locator(selector).evaluate(script, phrase)


@pytest.fixture
def articles():
    lines = (ROOT / "examples/articles.jsonl").read_text(encoding="utf-8").splitlines()
    return [{**json.loads(line), "keywords": []} for line in lines]


@pytest.fixture
def marked_up():
    """Emoji take two units in JavaScript and one in the server's offsets, so they stand before every keyword."""
    return {
        "id": "<i>m1</i>",
        "title": "🏭🚀 <b>边缘计算</b>走进车间 👩‍👩‍👧‍👦 <script>document.title = 'ran'</script>",
        "text": (
            "😀😀 <img src=x onerror=\"document.title = 'ran'\"> 𠮷野工厂部署了边缘计算网关 &amp; 数字孪生平台。\n"
            "</p></article></textarea><h1>🇨🇳 数字孪生</h1>让预测性维护覆盖整条产线，"
            "<a href='x'>边缘计算</a>就地分析数据。\n"
            "<style>body { display: none }</style> ${title} {term} 👍🏽 "
            "预测性维护减少了停机，蓝鲸🐳七号控制器功不可没。"
        ),
    }
