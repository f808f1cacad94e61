"""Dask workers on this machine against the command line."""

import os
import subprocess
import sys
import tempfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from pathlib import Path
from unittest import mock

import krasa.cluster
from distributed import LocalCluster
from test_functions import GAMES, PROBLEMS, command, printed


class Cluster(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.games, self.parts = self.folder / "games.pgn", self.folder / "parts"
        self.games.write_bytes((GAMES.read_bytes() + b"\n") * 60)

    def workers(self):
        options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
        return self.enterContext(LocalCluster(**options, silence_logs=50))

    def done(self):
        return sorted(self.parts.glob("*.jsonl"))

    def test_a_worker_may_end_and_a_run_resumes(self):
        cluster, expected = self.workers(), command("mine", self.games).stdout

        def mine():
            return printed(krasa.cluster.mine(self.games, cluster.scheduler_address, parts=self.parts, part_size=3))

        with ThreadPoolExecutor() as pool:
            run = pool.submit(mine)
            while not self.done() and not run.done():
                time.sleep(0.001)
            os.kill(next(iter(cluster.workers.values())).pid, 9)
            self.assertLess(len(self.done()), 60)
            self.assertEqual(run.result(), expected)
        lost, *kept = self.done()
        lost.unlink()
        written = [path.stat().st_mtime_ns for path in kept]
        self.assertEqual(mine(), expected)
        self.assertEqual([path.stat().st_mtime_ns for path in kept], written)

    def test_the_best_are_those_of_one_machine(self):
        where = {"scheduler": self.workers().scheduler_address, "parts": self.parts, "part_size": 7}
        mined = krasa.cluster.mine([self.games, GAMES], **where, top=70, weights="tactics")
        self.assertEqual(printed(mined), command("mine", self.games, GAMES, "--top=70", "--weights=tactics").stdout)
        question = {"where": 'has("quiet-key") && men < 9', "without": "fork"}
        for options in [{}, {"top": 5, "variety": 1, "weights": "problemist"}, {"min_score": 1000}, question]:
            flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
            self.assertEqual(
                printed(krasa.cluster.rank(PROBLEMS, **where, **options)), command("rank", PROBLEMS, *flags).stdout
            )

    def test_combinations_are_those_of_one_machine(self):
        where = {"scheduler": self.workers().scheduler_address, "parts": self.parts, "part_size": 1}
        mined = krasa.cluster.mine(GAMES, **where, top=3, weights="brilliancy", engine="stockfish")
        expected = command("mine", GAMES, "--top=3", "--weights=brilliancy", "--engine=stockfish").stdout
        self.assertIn("Stockfish", expected)
        self.assertEqual(printed(mined), expected)

    def test_weights_and_their_scripts_travel(self):
        (self.folder / "own.rhai").write_text("fn on_problem(problem) { #{ points: 1, text: `Mine.` } }")
        weights = self.folder / "own.toml"
        weights.write_text("[own]\nscript = 'own.rhai'\npoints = 7")
        expected = command("rank", PROBLEMS, f"--weights={weights}").stdout
        address = self.workers().scheduler_address
        # The workers were started elsewhere, so to them this path leads nowhere.
        with chdir(self.folder):
            ranked = krasa.cluster.rank(PROBLEMS, address, parts=self.parts, weights="own.toml")
        self.assertEqual(printed(ranked), expected)

    def test_a_part_that_fails_is_tried_again(self):
        marker, work = self.folder / "failed", krasa.cluster._work

        def fail_once(*arguments):
            if not marker.exists():
                marker.touch()
                raise OSError("the disk is full")
            return work(*arguments)

        with mock.patch("krasa.cluster._work", fail_once):
            mined = krasa.cluster.mine(GAMES, self.workers().scheduler_address, parts=self.parts)
        self.assertEqual(printed(mined), command("mine", GAMES).stdout)

    def test_workers_that_keep_dying_end_in_a_message(self):
        cluster = self.workers()
        with mock.patch("krasa.cluster._work", lambda *_: os._exit(1)), self.assertRaisesRegex(OSError, "kept dying"):
            krasa.cluster.mine(GAMES, cluster.scheduler_address, parts=self.parts)
        # Dask fails to close a cluster while it is starting a new worker.
        cluster.wait_for_workers(2, timeout=60)

    def test_a_url_is_refused_by_its_name(self):
        words = [sys.executable, "-m", "krasa.cluster", "mine", "s3://bucket/games.pgn"]
        done = subprocess.run(words, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 2)
        self.assertIn("s3://bucket/games.pgn: only local files", done.stderr)

    def test_the_command_starts_its_own_cluster(self):
        words = [sys.executable, "-m", "krasa.cluster", "mine", GAMES, "--top", "2", "--whole"]
        done = subprocess.run(words, cwd=self.folder, capture_output=True, text=True, check=True)
        self.assertEqual(done.stdout, command("mine", GAMES, "--top=2", "--whole").stdout)
