"""How fast is `keyforest serve` beside the command line, and does it stay so? Needs wrk and ps."""

import itertools
import json
import re
import shutil
import signal
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from harness import Argument, Bench, Record, Row, print_table, records, seconds

SCRIPT = Path(__file__).with_name("service.lua")
SECONDS = 4
CONNECTIONS = 32
BATCH = 32
# Enough copies of the news for the command line to run far longer than it takes to start.
COPIES = 5
RELOADING_ROUNDS = 5
TERMS = 20_000


@dataclass
class Load:
    requests_a_second: float
    median_ms: float
    p99_ms: float
    errors: int


@dataclass
class Server:
    pid: int
    url: str

    def start_load(self, bodies: Path, mean_pause_ms: float = 0, duration: int = SECONDS) -> subprocess.Popen[str]:
        """Each connection posts the lines of `bodies` in turn, and pauses for a random time between them."""
        wrk = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{duration}s", "--timeout", "30s", "-s", str(SCRIPT)]
        arguments = [f"{self.url}v1/extract", "--", str(bodies), str(mean_pause_ms)]
        return subprocess.Popen([*wrk, *arguments], stdout=subprocess.PIPE, encoding="utf-8")

    def reloads(self) -> int:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{self.url}v1/health") as response:
            return int(json.load(response)["reloads"])

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])) / 1024


def result(wrk: subprocess.Popen[str]) -> Load:
    output = wrk.communicate()[0]
    if wrk.returncode:
        raise SystemExit(f"wrk failed:\n{output}")
    return Load(**json.loads(output.splitlines()[-1]))


@contextmanager
def serving(bench: Bench, *options: Argument) -> Iterator[Server]:
    if not shutil.which("wrk"):
        raise SystemExit("the service is measured with wrk; install it")
    command = [bench.binary, "serve", "--port", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            greeting = process.stderr.readline() if process.stderr else ""
            url = re.search(r"http://\S+", greeting)
            if not url:
                raise SystemExit(f"keyforest serve failed: {greeting}")
            yield Server(process.pid, url[0])
        finally:
            process.send_signal(signal.SIGINT)


def news(bench: Bench) -> list[Record]:
    return [{name: article[name] for name in ("id", "title", "text")} for article in records(bench.file("sohu-1000"))]


def command_line_rate(bench: Bench, articles: list[Record]) -> float:
    """Documents a second, without the time to start, which the server does not pay for each request either."""

    def taken(documents: list[Record]) -> float:
        return seconds(bench.binary, "extract", bench.save("timed.jsonl", documents))

    return len(articles) * COPIES / (taken(articles * COPIES) - taken(articles[:1]))


def throughput(bench: Bench) -> None:
    articles = news(bench)
    singles = bench.save("singles.jsonl", articles)
    starts = range(0, len(articles) - BATCH + 1, BATCH)
    batches = bench.save("batches.jsonl", ({"documents": articles[start : start + BATCH]} for start in starts))
    whole = command_line_rate(bench, articles)

    def row(name: str, load: Load, documents: int = 1) -> Row:
        rate = load.requests_a_second * documents
        return [name, f"{rate:,.0f}", f"{rate / whole:.0%}", load.median_ms, load.p99_ms, str(load.errors)]

    def rows(server: Server) -> Iterator[Row]:
        yield ["command line", f"{whole:,.0f}", "100%", "", "", ""]
        full = result(server.start_load(singles))
        yield row("one document a request, full load", full)
        # wrk cannot hold a rate, so pauses set it: a short run shows what a round takes besides the pause.
        round_ms = 1000 * CONNECTIONS / (full.requests_a_second / 2)
        trial = result(server.start_load(singles, round_ms, duration=1))
        pause_ms = 2 * round_ms - 1000 * CONNECTIONS / trial.requests_a_second
        yield row("one document a request, half of that load", result(server.start_load(singles, max(pause_ms, 0))))
        yield row(f"{BATCH} documents a request, full load", result(server.start_load(batches)), BATCH)

    header = ["`sohu-1000`", "documents a second", "of the command line's", "median, ms", "p99, ms", "errors"]
    with serving(bench) as server:
        print_table(f"The service on loopback, with {CONNECTIONS} connections from wrk", header, rows(server))


def reloading(bench: Bench) -> None:
    articles = news(bench)
    singles = bench.save("singles.jsonl", articles)
    phrases = sorted({phrase for article in articles for phrase in re.findall("[一-鿿]{4}", article["text"])})
    versions = itertools.cycle([phrases[::2][:TERMS], phrases[1::2][:TERMS]])
    terms = bench.save("terms.txt", next(versions))

    def rows(server: Server) -> Iterator[Row]:
        for number in range(1, RELOADING_ROUNDS + 1):
            wrk, before = server.start_load(singles), server.reloads()
            while wrk.poll() is None:
                reloads = server.reloads()
                bench.save("draft.txt", next(versions)).replace(terms)
                while server.reloads() == reloads and wrk.poll() is None:
                    time.sleep(0.05)
            load, reloads = result(wrk), server.reloads() - before
            rate = f"{load.requests_a_second:,.0f}"
            yield [str(number * SECONDS), rate, str(reloads), str(load.errors), server.megabytes()]

    header = ["until second", "documents a second", "reloads", "errors", "memory, MB"]
    with serving(bench, "--dict", terms) as server:
        print_table(f"The service at full load, while a dictionary of {TERMS:,} terms changes", header, rows(server))


SPEED_PARTS: dict[str, Callable[[Bench], None]] = {"service": throughput, "service-reloading": reloading}
