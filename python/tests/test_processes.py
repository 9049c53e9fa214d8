import json
import multiprocessing
import pickle
import shutil
import signal
import subprocess
import sys
import threading

import pytest

import keyforest
from keyforest import Extractor

# No test waits this long unless it fails.
PATIENCE = 60


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_an_extractor_works_in_a_child_that_cannot_see_its_files(start, articles, model_file, tmp_path):
    folder = tmp_path / "files"
    folder.mkdir()
    (folder / "terms.txt").write_text("数字孪生体\talias=数字孪生\n传感器\tstatus=stop\n", encoding="utf-8")
    extractor = Extractor(shutil.copy(model_file, folder), dicts=folder / "terms.txt", k=3)
    shutil.rmtree(folder)
    # These also start threads in the parent, which a forked child does not have.
    keywords, evaluation = extractor.extract_many(articles), keyforest.evaluate(articles)
    with multiprocessing.get_context(start).Pool(1) as pool:
        assert pool.apply_async(extractor.extract_many, [articles]).get(PATIENCE) == keywords
        assert pool.apply_async(keyforest.extract, ["边缘计算"]).get(PATIENCE) == keyforest.extract("边缘计算")
        assert pool.apply_async(keyforest.evaluate, [articles]).get(PATIENCE) == evaluation


def test_errors_survive_pickling():
    with pytest.raises(keyforest.MissingFileError) as raised:
        Extractor("no.model")
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (type(copy), str(copy), copy.filename) == (type(raised.value), str(raised.value), "no.model")


def test_a_batch_releases_the_interpreter_lock(articles):
    # With so long an interval, the other thread runs only if this one lets go of the lock.
    interval, ready, order = sys.getswitchinterval(), threading.Event(), []
    other = threading.Thread(target=lambda: (ready.wait(), order.append("other")))
    other.start()
    sys.setswitchinterval(PATIENCE)
    try:
        ready.set()
        keyforest.extract_many(articles * 100)
        order.append("batch")
    finally:
        sys.setswitchinterval(interval)
    other.join()
    assert order == ["other", "batch"]


@pytest.mark.parametrize(
    "work",
    [
        "keyforest.extract_many([rows[0]['text'] * 1000] * 1_000_000)",
        "keyforest.train(corpus=[{'text': str(n) + rows[n % 40]['text'] * 200} for n in range(200)], topics=500)",
        "keyforest.mine([path] * 100_000)",
    ],
)
def test_ctrl_c_stops_long_work(work, articles_file):
    # An alarm with Ctrl-C's handler comes in the midst of long work.
    script = f"""
import json, pathlib, signal, sys, keyforest
path = pathlib.Path(sys.argv[1])
rows = [json.loads(line) for line in path.open()]
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.5)
try:
    {work}
except KeyboardInterrupt:
    print(len(keyforest.extract_many(rows)))
"""
    done = subprocess.run([sys.executable, "-c", script, articles_file], capture_output=True, timeout=PATIENCE)
    assert (done.stdout.strip(), done.returncode) == (b"40", 0), done.stderr


def test_ctrl_c_ends_the_installed_command(command, articles):
    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([command, "extract"], **pipes, text=True, preexec_fn=hear_ctrl_c) as process:
        print(json.dumps(articles[0]), file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["keywords"]
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == -signal.SIGINT
