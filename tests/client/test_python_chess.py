"""python-chess as a real client of the engine, and as a reader of what krasa writes."""

import io
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import chess
import chess.engine
import chess.pgn

KRASA = os.environ["KRASA"]
SAMPLES = Path(__file__).parent.parent.parent / "samples"


def written(*arguments):
    return subprocess.run([KRASA, *arguments], capture_output=True, text=True, check=True).stdout


class PythonChess(unittest.TestCase):
    def setUp(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.engine = self.enterContext(chess.engine.SimpleEngine.popen_uci(KRASA, cwd=folder, timeout=60))

    def test_every_pv_of_go_mate_ends_in_mate(self):
        lines = (SAMPLES / "problems.epd").read_text().splitlines()[1:]
        for line in [*lines, "8/8/8/4k3/8/8/8/KQ6 w - - dm 9;", "8/8/8/8/2R5/k7/2K5/8 w - - dm 2;"]:
            board, operations = chess.Board.from_epd(line)
            infos = self.engine.analyse(board, chess.engine.Limit(mate=operations["dm"]), multipv=3)
            self.assertTrue(infos[0]["score"].is_mate())
            for info in [info for info in infos if info["score"].is_mate()]:
                moves = info["score"].relative.mate()
                self.assertEqual(len(info["pv"]), 2 * abs(moves) - (moves > 0))
                self.assertTrue(board.variation_san(info["pv"]).endswith("#"))

    def test_it_plays_chess960_and_ponders(self):
        board = chess.Board.from_chess960_pos(7)
        limit = chess.engine.Limit(white_clock=0.5, black_clock=0.5)
        while board.ply() < 40 and not board.is_game_over():
            move = self.engine.play(board, limit, ponder=True).move
            self.assertIn(move, board.legal_moves)
            board.push(move)

    def test_it_reads_the_pgn(self):
        for command, file in (("rank", "problems.epd"), ("mine", "games.pgn")):
            text = written(command, SAMPLES / file, "--format", "pgn")
            stream = io.StringIO(text)
            games = list(iter(lambda stream=stream: chess.pgn.read_game(stream), None))
            self.assertEqual(len(games), text.count("[Event "))
            self.assertTrue(all(not game.errors and game.end().board().is_checkmate() for game in games))
            self.assertTrue(any(node.arrows() for game in games for node in game.mainline()))

    def test_it_reads_annotated_games(self):
        def games(text):
            stream = io.StringIO(text)
            return list(iter(lambda: chess.pgn.read_game(stream), None))

        path = SAMPLES / "brilliancies.pgn"
        annotated = games(written("mine", path, "--annotate", "--engine=stockfish"))
        for game, plain in zip(annotated, games(path.read_text()), strict=True):
            self.assertFalse(game.errors)
            self.assertEqual(list(game.mainline_moves()), list(plain.mainline_moves()))
            self.assertTrue(any(node.nags and len(node.parent.variations) > 1 for node in game.mainline()))

    def test_it_reads_the_epd(self):
        for line in written("rank", SAMPLES / "problems.epd", "--format", "epd").splitlines():
            operations = chess.Board.from_epd(line)[1]
            self.assertIn(operations["pv"][0], operations["bm"])
