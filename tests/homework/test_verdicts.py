import json
import re
import socket
import subprocess
import sys
import time

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import lrviz
from lrviz.files.homework import read_homework, write_starter
from lrviz.homework.verdicts import HINTS
from lrviz.homework.worker import stop_workers, worker_for
from lrviz.scene.sources import builtin
from lrviz.slices import completed
from tests.homework.files import CLIPPED, FLIPPED, HEADS, RIGHT, WRONG, entropy, source, write


@pytest.fixture
def mark(tmp_path):
    def run(**changes):
        verdicts = completed(worker_for(read_homework(write(tmp_path, **changes))).verdicts())
        return {verdict.function: verdict for verdict in verdicts}

    yield run
    stop_workers()


def marks(verdicts):
    return " ".join(verdict.mark for verdict in verdicts.values())


@pytest.mark.parametrize("style", RIGHT)
def test_right_code_passes_in_any_style(mark, style):
    verdicts = mark(**RIGHT[style])
    assert marks(verdicts) == "right right right right"
    clips = style in ("clipped", "epsilon in the log", "clipped scores")
    assert {hint for verdict in verdicts.values() for hint in verdict.hints} == (
        {"clipped"} if clips else set()
    )


@pytest.mark.parametrize("slip", WRONG)
def test_each_slip_is_named_and_blamed_on_its_function(mark, slip):
    changes, name, hints = WRONG[slip]
    verdicts = mark(**changes)
    own = verdicts.pop(name)
    assert (own.mark, set(own.hints)) == ("wrong", hints)
    assert own.proof.theirs != own.proof.right
    for other in verdicts.values():
        assert other.mark == "right" or (other.mark, other.hints[0]) == ("wrong", f"after {name}")


def test_the_proof_is_the_smallest_example(mark):
    # σ(2) − 1 = −0.119203; and the mean of ln(1 + e⁻²) and ln(1 + e) is 0.720095.
    assert mark(gradient=FLIPPED)["gradient"].proof == (
        "w = [1], b = 0, X = [[2]], y = [1]",
        "([0.238406], 0.119203)",
        "([-0.238406], -0.119203)",
    )
    assert mark(loss=entropy(CLIPPED, mean="np.sum"))["loss"].proof == (
        "w = [1], b = 0, X = [[2], [1]], y = [1, 0]",
        "1.44019",
        "0.720095",
    )
    assert mark(predict="return sigmoid(X @ w)")["predict"].proof.arguments == "w = [1], b = -1, X = [[2]]"


def test_hints_from_the_text(mark):
    assert mark(loss="np.mean(X @ w)")["loss"][1:3] == ("missing", ("no return",))
    assert mark(gradient=None, end="def gradiant(w, b, X, y): ...")["gradient"][1:3] == (
        "missing",
        ("misspelt",),
    )
    swapped = "def predict(X, w, b): return sigmoid(X @ w + b)"
    assert mark(predict=None, end=swapped)["predict"][1:3] == ("failed", ("order",))


def test_no_hint_is_code():
    assert [hint for hint in HINTS.values() if re.search(r"np\.|@|=", hint)] == []


def test_a_gradient_is_fairly_judged_against_another_loss(mark):
    square = "return np.mean((predict(w, b, X) - y) ** 2) / 2"
    own = "f = predict(w, b, X)\ne = (f - y) * f * (1 - f)\nreturn X.T @ e / len(y), e.mean()"
    assert mark(loss=square, gradient=own)["gradient"][1:3] == ("right", ("own loss",))
    assert mark(loss=square)["gradient"][1:3] == ("right", ("not own loss",))
    assert mark(gradient=own)["gradient"].mark == "wrong"
    assert mark(loss="return 0.0", gradient="return 0 * w, 0.0")["gradient"].mark == "wrong"


@pytest.mark.parametrize("body", [None, "pass", "...", "raise NotImplementedError", "return None, None"])
def test_what_is_not_written_is_ours(mark, body):
    unwritten = "pass" if body == "return None, None" else body
    assert marks(mark(sigmoid=unwritten, gradient=body)) == "missing right right missing"


def test_the_starter_has_no_solution(tmp_path, fit):
    write_starter(tmp_path / "start.py")
    report = fit("blobs", f"--code {tmp_path / 'start.py'} --steps 9")
    assert report["code"] == dict.fromkeys(HEADS, "missing")
    assert report["weights"] == pytest.approx(fit("blobs", "--steps 9")["weights"], rel=1e-12)


FAILING = {
    "return w / undefined": "NameError: name 'undefined' is not defined.",
    "exit()": "it calls exit().",
    "return float(input('rate?'))": "it asks for input, and nobody can type here.",
    "while True: print('again')": "it was still running after the limit of 0.5 seconds.",
    "return 9**9**9**9": "it was still running after the limit of 0.5 seconds.",
    "import faulthandler; faulthandler._sigsegv()": "it crashed Python.",
    "return loss(w, b, X, y)": "RecursionError: maximum recursion depth exceeded.",
}


@pytest.mark.parametrize("body", FAILING)
def test_a_failure_has_its_sentence_and_line_and_spares_the_others(tmp_path, monkeypatch, body):
    monkeypatch.setattr("lrviz.limits.MAX_CALL_SECONDS", 0.5)
    path = write(tmp_path, "作业 1.py", loss=body)
    line = source(loss=body).splitlines().index(f"    {body}") + 1
    verdicts = completed(worker_for(read_homework(path)).verdicts())
    stop_workers()
    assert [verdict.mark for verdict in verdicts] == ["right", "right", "failed", "right"]
    # The stack is read while the code runs on, which now and then fails in a loop that makes calls.
    places = [f"line {line} of ", *[""] * ("print" in body)]
    assert verdicts[2].failure in [f"Your loss failed in {at}作业 1.py: {FAILING[body]}" for at in places]


def test_a_sigmoid_for_one_number_is_told_to_take_arrays(mark):
    assert mark(sigmoid="return 1 / (1 + math.exp(-z))")["sigmoid"][1:3] == ("failed", ("arrays",))


@pytest.mark.parametrize(
    ("top", "sentence"),
    [
        ("def broken(:", "(line 1): SyntaxError"),
        ("import no_such_module", "(line 1): ModuleNotFoundError: No module named 'no_such_module'."),
        ("\nwhile True: pass", "(line 1): it was still running after the limit of 0.5 seconds."),
        ("import os; os._exit(0)", ": it ended its own process."),
    ],
)
def test_a_file_that_cannot_be_loaded_is_bad_input(tmp_path, command, monkeypatch, top, sentence):
    monkeypatch.setattr("lrviz.limits.MAX_LOAD_SECONDS", 0.5 if "while" in top else 15)
    path = write(tmp_path, top=top)
    for arguments in (("fit", "blobs", "--code", path, "--json"), ("check", path)):
        status, out, err = command(*arguments)
        assert (status, out, err.count("\n")) == (1, "", 1)
        assert "homework.py cannot be loaded" in err and sentence in err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_however_it_was_saved(tmp_path, command, encoding):
    text = source(top="# Régression logistique, écrite à côté\nimport numpy as np\nfrom helper import one")
    (tmp_path / "helper.py").write_text("one = 1")
    (tmp_path / "a.py").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert command("check", tmp_path / "a.py")[0] == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.py", "helper.py"]


def test_check_marks_a_class_of_files(tmp_path, command):
    files = (
        write(tmp_path, "a.py"),
        write(tmp_path, "b.py", gradient=FLIPPED),
        write(tmp_path, "c.py", loss=None),
    )
    assert [command("check", file)[0] for file in files] == [0, 1, 1]
    status, out, _ = command("check", *files)
    assert (status, re.findall(r"(\w)\.py: (\d) of 4", out)) == (1, [("a", "4"), ("b", "3"), ("c", "3")])
    assert "loss      not written" in out and "wanted ([-0.238406], -0.119203)" in out


def test_right_code_reaches_the_optimum(tmp_path):
    points = builtin("blobs").points
    best = LogisticRegression(C=np.inf, tol=1e-12).fit(points.x.T, points.labels == 0)
    for style in ("columns", "epsilon in the log"):
        report = lrviz.fit(points.x.T, points.labels == 0, code=write(tmp_path, **RIGHT[style]))
        assert (report.model, report.status, report.notes) == ("logistic", "converged", [])
        assert report.weights == pytest.approx(best.coef_[0], abs=1e-5)


@pytest.mark.parametrize(
    "flags", ["--optimizer sgd", "--optimizer adam --l2 0.1", "--l1 0.05", "--features polynomial", "--sum"]
)
def test_options_work_on_their_code_as_on_ours(tmp_path, fit, flags):
    theirs = fit("moons", f"{flags} --steps 30 --code {write(tmp_path)}")
    assert theirs["weights"] == pytest.approx(fit("moons", f"{flags} --steps 30")["weights"], rel=1e-9)


def test_descent_really_runs_on_their_functions(tmp_path, fit):
    points = builtin("blobs").points
    X, y = points.x.T, points.labels == 0
    theta = np.zeros(3)
    for _ in range(5):
        error = 1 / (1 + np.exp(X @ theta[:2] + theta[2])) - y
        theta -= 0.1 * np.append(X.T @ error, error.sum()) / len(X)
    path = write(
        tmp_path, sigmoid="return 1 / (1 + np.exp(z))", predict=None, loss="return 7 + b", gradient=None
    )
    report = fit("blobs", f"--code {path} --start zero --rate 0.1 --steps 5")
    assert [*report["weights"], report["bias"], report["loss"]] == pytest.approx([*theta, 7 + theta[2]])


@pytest.mark.parametrize(
    ("slip", "flags", "status"),
    [
        ("flipped gradient", "", "step-limit"),
        ("flipped gradient", "--rate 1e7", "diverged"),
        ("broadcast gradient", "", "stuck"),
        ("no db", "", "stuck"),
        ("log 0", "--start wrong", "converged"),
    ],
)
def test_fit_reports_a_wrong_run_and_succeeds(tmp_path, fit, monkeypatch, slip, flags, status):
    monkeypatch.setattr("lrviz.training.run.ASTRAY_STEPS", 1500)
    changes, name, [hint] = WRONG[slip]
    report = fit("blobs", f"--code {write(tmp_path, **changes)} {flags}")
    assert (report["status"], report["code"][name]) == (status, "wrong")
    assert f"Your {name} is wrong. {HINTS[hint]}" in report["notes"]
    assert not any("rate" in note for note in report["notes"])


def test_a_failure_on_the_real_points_is_bad_input(tmp_path, command):
    path = write(tmp_path, predict="assert len(X) < 50\nreturn sigmoid(X @ w + b)")
    status, out, err = command("fit", "blobs", "--code", path)
    assert (status, out, err) == (1, "", "Your gradient failed in line 8 of homework.py: AssertionError.\n")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("blobs --model svm", "this --model"),
        ("blobs --loss square", "this --loss"),
        ("blobs --optimizer newton", "this --optimizer"),
        ("blobs --class-weight balanced", "this --class-weight"),
        ("iris", "two classes"),
        ("09-xor --slide 99", "slide"),
    ],
)
def test_what_their_code_cannot_do_is_refused_before_it_runs(tmp_path, command, arguments, words):
    path = write(tmp_path, top="open('ran', 'w')")
    status, _, err = command("fit", *arguments.split(), "--code", path)
    assert status and words in err and not (tmp_path / "ran").exists()


def test_a_saved_scene_holds_no_code(tmp_path, fit):
    path = write(tmp_path, "secret.py")
    scene = tmp_path / "a.lrviz"
    note = "The code in secret.py was left out of the scene, which never holds code."
    assert note in fit("blobs", f"--code {path} --steps 3 --save {scene}")["notes"]
    assert "sigmoid(" not in scene.read_text("utf-8") and json.loads(scene.read_text("utf-8"))["format"] == 1
    again = fit(scene, "--steps 0")
    assert (again["code"], again["steps"], again["notes"]) == (None, 3, [note])


@pytest.mark.parametrize("loop", ["while True: pass", "9**9**9**9"])
def test_the_child_dies_with_a_killed_app(tmp_path, loop):
    """It holds a socket of the test's open, which the system closes only when it has gone."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        top = f"import socket\nheld = socket.create_connection({server.getsockname()})\n{loop}"
        seconds = 60 if "while" in loop else 1
        program = (
            f"import lrviz.limits, lrviz.cli; lrviz.limits.MAX_LOAD_SECONDS = {seconds}; lrviz.cli.main()"
        )
        with subprocess.Popen([sys.executable, "-c", program, "check", write(tmp_path, top=top)]) as app:
            server.settimeout(30)
            with server.accept()[0] as held:
                time.sleep(0.05)
                app.kill()
                held.settimeout(20)
                assert held.recv(1) == b""


@pytest.mark.skipif(sys.platform == "win32", reason="it has no fork")
@pytest.mark.parametrize("then", ["pass", "os._exit(1)"])
def test_a_fork_neither_holds_up_the_app_nor_outlives_it(tmp_path, command, then):
    with socket.create_server(("127.0.0.1", 0)) as server:
        top = f"""
            import os, socket, time
            held = socket.create_connection({server.getsockname()})
            if not os.fork():
                time.sleep(10)
                held.send(b"still here")
                os._exit(0)
            {then}
        """
        command("check", write(tmp_path, top=top))
        with server.accept()[0] as held:
            assert held.recv(10) == b""
