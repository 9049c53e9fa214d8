"""How fast is each format read?"""

import csv
import gzip
import html
import io
import json
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

import openpyxl

from harness import Bench, Record, Row, print_table, records, seconds

COPIES = 4
WORD = '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>{}</w:body></w:document>'

Table = list[list[str]]


def delimited(table: Table, delimiter: str, encoding: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(table)
    return text.getvalue().encode(encoding)


def workbook(table: Table) -> bytes:
    book, saved = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in table:
        sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def word_file(title: str, text: str) -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        paragraphs = (f"<w:p><w:r><w:t>{html.escape(part)}</w:t></w:r></w:p>" for part in (title, text))
        archive.writestr("word/document.xml", WORD.format("".join(paragraphs)))
    return saved.getvalue()


def single_files(articles: list[Record]) -> dict[str, bytes]:
    table = [["标题", "正文"], *([article["title"], article["text"]] for article in articles)]
    lines = "".join(json.dumps(article, ensure_ascii=False) + "\n" for article in articles).encode()
    return {
        "articles.jsonl": lines,
        "articles.jsonl.gz": gzip.compress(lines),
        "array.json": json.dumps(articles, ensure_ascii=False).encode(),
        "utf-8.csv": delimited(table, ",", "utf-8-sig"),
        "gbk.csv": delimited(table, ",", "gb18030"),
        "utf-16.tsv": delimited(table, "\t", "utf-16"),
        "book.xlsx": workbook(table),
        "export.ris": "".join(
            f"TY  - JOUR\nTI  - {title}\nAB  - {text}\nER  - \n" for title, text in table[1:]
        ).encode(),
    }


def marked_up(template: str) -> Callable[[str, str], bytes]:
    return lambda title, text: template.format(html.escape(title), html.escape(text)).encode()


FILE_EACH: dict[str, Callable[[str, str], bytes]] = {
    "txt": lambda title, text: f"{title}\n{text}".encode(),
    "md": marked_up("# {}\n\n{}"),
    "html": marked_up("<html><body><nav>首页</nav><h1>{}</h1><p>{}</p></body></html>"),
    "xml": marked_up("<article><title>{}</title><content>{}</content></article>"),
    "docx": word_file,
}


def formats(bench: Bench) -> None:
    articles = [
        {name: " ".join(article[name].split()) for name in ("title", "text")}
        for article in records(bench.file("sohu-1000"))
    ] * COPIES
    megabytes = sum(len((article["title"] + article["text"]).encode()) for article in articles) / 1e6

    def row(name: str, path: Path) -> Row:
        if bench.run("convert", path).count("\n") != len(articles):
            raise SystemExit(f"{name} was misread")
        return [name, f"{megabytes / seconds(bench.binary, 'convert', path):.0f}"]

    def rows() -> Iterator[Row]:
        for name, content in single_files(articles).items():
            (bench.scratch / name).write_bytes(content)
            yield row(f"`{name}`", bench.scratch / name)
        for extension, write in FILE_EACH.items():
            (folder := bench.scratch / extension).mkdir()
            for number, article in enumerate(articles):
                (folder / f"{number}.{extension}").write_bytes(write(article["title"], article["text"]))
            yield row(f"a folder of `.{extension}`", folder)

    print_table(f"Reading {len(articles):,} news articles with `convert`", ["Format", "MB of text a second"], rows())


SPEED_PARTS: dict[str, Callable[[Bench], None]] = {"formats": formats}
