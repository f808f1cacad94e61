"""The package against the command line, which KRASA names."""

import io
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
import warnings
from pathlib import Path

import chess
import chess.pgn
import chess.variant
import krasa

ROOT = Path(__file__).parent.parent.parent
PROBLEMS, GAMES = ROOT / "samples/problems.epd", ROOT / "samples/games.pgn"
STUDIES = ROOT / "samples/studies.pgn"
WORKED = "rn1q2rk/pp3p1p/2p4Q/3p4/7P/2NP2R1/PPP3P1/4RK2 w - - 0 1"
MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7"
ENDLESS = f"krasa.solve({chess.STARTING_FEN!r}, mate=30, time='inf')"


def command(*arguments):
    words = [os.environ["KRASA"], *map(str, arguments), "--format=json"]
    return subprocess.run(words, capture_output=True, text=True, check=False)


def printed(results):
    return "".join(result.to_json() + "\n" for result in results)


class Functions(unittest.TestCase):
    def test_a_board_is_scored(self):
        result = krasa.score(chess.Board(WORKED))
        self.assertEqual((result.keys, round(result.score, 2), result.outcome), (["e1e8"], 58.57, None))
        self.assertEqual(pickle.loads(pickle.dumps(result)), result)
        self.assertIn("<svg", result._repr_html_())
        self.assertFalse(hasattr(result, "scroe"))

    def test_each_function_gives_what_its_command_prints(self):
        effort = {"candidates": 3000, "seed": 2}
        for results, arguments in [
            (krasa.solve(PROBLEMS, tree=True), ["solve", PROBLEMS, "--tree"]),
            (krasa.score(str(PROBLEMS), set={"fork.enabled": False}), ["score", PROBLEMS, "--set=fork.enabled=false"]),
            (krasa.rank(PROBLEMS, top=3, weights="problemist"), ["rank", PROBLEMS, "--top=3", "--weights=problemist"]),
            (krasa.mine(GAMES, outcome=["mated", "missed"]), ["mine", GAMES, "--outcome=mated,missed"]),
            ([krasa.explain(MORPHY)], ["explain", MORPHY]),
            ([krasa.solve(MORPHY, column=True)], ["solve", MORPHY, "--column"]),
            ([krasa.improve(MORPHY, **effort)], ["improve", MORPHY, "--candidates=3000", "--seed=2"]),
            (krasa.compose(max_men=6, **effort), ["compose", "--max-men=6", "--candidates=3000", "--seed=2"]),
            (
                krasa.compose(from_="White Qd8 Black Kh5 Bf8 Rg8", play="Qf6 Rg7 Qh6", forbid=["R", "g4"], **effort),
                [
                    "compose",
                    "--from=White Qd8 Black Kh5 Bf8 Rg8",
                    "--play=Qf6 Rg7 Qh6",
                    "--forbid=R,g4",
                    "--candidates=3000",
                    "--seed=2",
                ],
            ),
        ]:
            expected = command(*arguments).stdout
            self.assertTrue(expected)
            self.assertEqual(printed(results), expected)

    def test_combinations_and_studies(self):
        mined = krasa.mine(GAMES, weights="brilliancy", engine="stockfish", engine_option={"Hash": 2})
        flags = ["--weights=brilliancy", "--engine=stockfish", "--engine-option=Hash=2"]
        self.assertEqual(printed(mined), command("mine", GAMES, *flags).stdout)
        annotated = subprocess.check_output([os.environ["KRASA"], "mine", GAMES, "--annotate"], text=True)
        self.assertEqual(krasa.annotate(GAMES), annotated)
        table = krasa.terms(STUDIES, weights="study", no_tables=True)
        self.assertEqual(list(table["underpromotion.to.rook"]), [1, 0])
        with self.assertRaisesRegex(ValueError, "cannot start the engine"):
            krasa.score(MORPHY, weights="brilliancy", engine="no-such-engine")

    def test_every_field_is_an_attribute(self):
        results = [
            *krasa.mine(GAMES, weights="brilliancy", engine_nodes=50_000),
            *krasa.score(STUDIES, weights="study", no_tables=True),
            *krasa.score(PROBLEMS, amounts=True),
            *krasa.mine(GAMES, whole=True),
            krasa.solve(MORPHY, first=True),
        ]
        for result in [*results, krasa.solve(MORPHY, twin="move a1 a2").twins[0]]:
            for name, value in result.to_dict().items():
                self.assertEqual(getattr(result, name), value)

    def test_boards_and_games_come_in_lists(self):
        boards = (chess.Board(fen) for fen in [WORKED, MORPHY + " w - - 0 1"])
        self.assertEqual([result.keys for result in krasa.solve(boards)], [["e1e8"], ["a1a6"]])
        text = io.StringIO(GAMES.read_text(encoding="utf-8"))
        games = list(iter(lambda: chess.pgn.read_game(text), None))
        self.assertEqual([(m.game, m.fen) for m in krasa.mine(games)], [(m.game, m.fen) for m in krasa.mine(GAMES)])

    def test_terms_and_weights(self):
        table = krasa.terms(PROBLEMS, weights="problemist")
        self.assertEqual(list(table.score), [result.score for result in krasa.score(PROBLEMS, weights="problemist")])
        self.assertGreater(table["quiet-key.points"].sum(), 0)
        fitted = krasa.fit(PROBLEMS, label="c1", liked_values="composed", weights="problemist")
        fens = [f"{result.fen} dm {result.mate};" for result in krasa.solve(PROBLEMS)]
        self.assertEqual(krasa.fit(liked=fens[:12], disliked=fens[12:]).examples, fitted.examples)
        with tempfile.TemporaryDirectory() as folder:
            own = krasa.score(MORPHY, weights=fitted.save(Path(folder, "own.toml")))
        self.assertNotEqual(own.score, krasa.score(MORPHY, weights="problemist").score)

    def test_bad_input_has_the_message_of_the_command_line(self):
        for call, arguments in [
            (lambda: krasa.solve("8/8/8/8/8/8/8/K7 w"), ["solve", "8/8/8/8/8/8/8/K7 w"]),
            (lambda: krasa.rank(["8/8/8/8/8/8/8/K7 w"]), ["rank", "8/8/8/8/8/8/8/K7 w"]),
            (lambda: krasa.score("missing.epd"), ["score", "missing.epd"]),
            (lambda: krasa.score(MORPHY, mate=0), ["score", MORPHY, "--mate=0"]),
            (lambda: krasa.score(MORPHY, weights="clasic"), ["score", MORPHY, "--weights=clasic"]),
        ]:
            with self.assertRaises(ValueError) as raised, warnings.catch_warnings():
                warnings.simplefilter("ignore", krasa.KrasaWarning)
                call()
            self.assertIn(str(raised.exception), command(*arguments).stderr)
        for source in [7, chess.variant.AtomicBoard(), krasa.Text(str(PROBLEMS)), "", PROBLEMS.read_text()]:
            self.assertRaises(ValueError, krasa.solve, source)

    def test_a_bad_record_spoils_no_batch(self):
        self.assertEqual([result.status for result in krasa.solve(["8/8/8 w", MORPHY])], ["error", "mate"])
        with warnings.catch_warnings(record=True) as told:
            warnings.simplefilter("always")
            self.assertEqual(len(krasa.rank(["8/8/8/8/8/8/8/K7 w", MORPHY])), 1)
        self.assertEqual([warning.category for warning in told], [krasa.KrasaWarning])

    def test_a_batch_streams_while_other_threads_run(self):
        results = krasa.solve([MORPHY + " w - - dm 2;", chess.STARTING_FEN + " dm 30;"], time="inf")
        first = []
        reader = threading.Thread(target=lambda: first.append(next(results)))
        reader.start()
        reader.join()
        self.assertEqual(first[0].keys, ["a1a6"])

    @unittest.skipIf(sys.platform == "win32", "it sends a signal")
    def test_ctrl_c_ends_a_search(self):
        # A background job is born deaf to Ctrl-C.
        listening = "import krasa, signal, threading\nsignal.signal(signal.SIGINT, signal.default_int_handler)"
        # The timer's thread can speak only if the search has let go of the GIL.
        script = f"{listening}\nthreading.Timer(0.3, lambda: print(flush=True)).start()\n{ENDLESS}"
        child = subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(child.kill)
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        self.assertIn(b"KeyboardInterrupt", child.communicate(timeout=120)[1])

    def test_the_examples_of_the_manual_run(self):
        for page in ["docs/python.md", "docs/cluster.md"]:
            blocks = re.findall(r"(?s)```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"))
            self.assertTrue(blocks)
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, "samples").symlink_to(ROOT / "samples")
                Path(folder, "example.py").write_text("".join(blocks))
                subprocess.run([sys.executable, "example.py"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
