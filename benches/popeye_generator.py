"""Makes up inputs in Popeye's language: small problems, written in every way that Popeye's parser allows."""

import random
from dataclasses import dataclass

import chess

# Each keyword in English, German and French. Up to the bar, no other word of Popeye's starts like it.
KEYWORD_TABLE = """
    Beg|inProblem Anf|angProblem Deb|utProbleme, End|Problem End|eProblem FinP|robleme,
    Nex|tProblem Weit|eresProblem ASu|ivre, Twi|n Zwi|lling Jum|eau, Zer|oPosition NullS|tellung Zer|oPosition,
    Pie|ces Ste|ine Pieces, For|syth Fors|yth For|syth, Sti|pulation Ford|erung Eno|nce, Opt|ion Opt|ion Option,
    Cond|ition Bed|ingung Con|dition, Aut|hor Aut|or Aut|eur, Ori|gin Que|lle Sou|rce, Tit|le Tit|el Tit|re,
    Rema|rk Bem|erkung Rema|rque, Awa|rd Aus|zeichnung Pri|x, White Weiss Bla|nc, Bla|ck Sch|warz Noi|r,
    Move Verse|tze Dep|lacement, Exc|hange Tau|sche Ech|ange, Add Hin|zufuegen Ajoute, Remo|ve Ent|ferne Ote,
    Cont|inued Fer|ner EnPl|us, Rot|ate Dre|hung Rot|ation, Pol|ishType Far|bwechsel CouleurEchange,
    Mir|ror Spi|egelung Mir|oir, Shi|ft Versc|hiebung Tran|slation, Sub|stitute Ers|etze Remp|lace,
    Set|Play Sat|zspiel Apparent, WhiteT|oPlay WeissB|eginnt ApparentS|eul, Dup|lex Dup|lex Dup|lex,
    HalfD|uplex HalbD|uplex DemiD|uplex, EnP|assant EnP|assant EnPa|ssant,
    NoC|astling KeineR|ochade SansRo|quer, Var|iations Var|ianten Var|iantes, Try Verf|uehrung Ess|ais,
    NoBo|ard OhneB|rett SansE|chiquier, NoT|hreat OhneD|rohung SansM|enace, Def|ence Wid|erlegung Def|ense,
    MaxT|ime MaxZ|eit MaxT|emps, NoSh|ortVariations OhneK|urzVarianten SansV|ariantesCourtes,
    MoveN|umbers Zug|nummern Trac|e, Goa|lIsEnd Zie|lIstEnde But|EstFin,
    MaxS|olutions MaxL|oesungen MaxS|olutions, Circe Circe Circe
"""
KEYWORDS = {words.split()[0].replace("|", ""): words.split() for words in KEYWORD_TABLE.split(",")}
# The letters for pawn, knight, bishop, rook, queen and king.
LETTERS = ["PSBRQK", "BSLTDK", "PCFTDR"]
FORCED_PLAY = ["#1", "#2", "#2", "#2", "=1", "=2", "s#1", "s#2", "r#2", "semi-r#1"]
HELP_PLAY = ["h#0.5", "h#1", "h#1", "h#1.5", "h#1.5", "h#2", "h#2", "h#2", "h=1", "h=1.5", "hs#2"]
PLAIN_OPTIONS = ["Variations", "Try", "NoBoard", "NoThreat", "NoShortVariations", "MoveNumbers", "GoalIsEnd"]
MIRRORS = ["a1<-->h1", "a1<-->a8", "a1<-->h8", "a8<-->h1"]
REMARKS = ["Anna Novak", "the end", "next problem", "Twin Move a1 a2", "Fin; Ende, 1925", "stip h#9"]


@dataclass
class Keyword:
    """A word that may be cut short."""

    text: str
    safe_length: int


Command = list[str | Keyword]


class Generator:
    """The commands of one input, as a seed determines them."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.language = seed % len(LETTERS)
        self.commands: list[Command] = [[self.keyword("BeginProblem")]]
        for _ in range(self.random.choice([0, 0, 0, 0, 1, 2])):
            self.commands += [*self.problem(), [self.keyword("NextProblem")]]
        self.commands += [*self.problem(), [self.keyword("EndProblem")]]

    def in_full(self) -> str:
        """The input with every keyword spelt out, and a line for each command."""
        lines = [[word if isinstance(word, str) else word.text for word in command] for command in self.commands]
        return "".join(" ".join(line).rstrip() + "\n" for line in lines)

    def as_typed(self) -> str:
        """The input with abbreviations, any case and any separators. A few words are cut very short."""
        recklessness = self.random.choice([0, 0, 0, 0, 0.1, 0.2])
        change_case = self.random.choice([lambda text: text, str.lower, str.upper])
        text = ""
        for command in self.commands:
            for word in command:
                if isinstance(word, Keyword):
                    safe = word.safe_length + self.random.choice([0, 0, 1, 2, 99])
                    length = self.random.randint(1, 3) if self.chance(recklessness) else safe
                    if word.text == "Twin":
                        # Its first letter alone is a title, and the input would no longer be the one in full.
                        length = max(length, 2)
                    text += change_case(word.text[:length]) + " "
                else:
                    text += word + self.random.choice([" ", " ", " ", " ", "\n", ", ", "\t"])
            text += self.random.choice(["\n", "\n", " ", "\r\n", "; "])
        return text + "\n"

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def keyword(self, english: str) -> Keyword:
        start, _, rest = KEYWORDS[english][self.language].partition("|")
        return Keyword(start + rest, len(start))

    def letter(self, piece_type: chess.PieceType) -> str:
        return LETTERS[self.language][piece_type - 1]

    def problem(self) -> list[Command]:
        board = self.board()
        commands: list[Command] = [
            *self.men(board),
            [self.keyword("Stipulation"), *self.stipulation()],
            *self.options(board),
        ]
        for name in ["Author", "Origin", "Title", "Remark", "Award"]:
            if self.chance(0.15):
                commands.append([self.keyword(name), self.random.choice(REMARKS) + "\n"])
        if self.chance(0.01):
            commands.append([self.keyword("Condition"), self.keyword("Circe")])
        self.random.shuffle(commands)
        twins = [self.twin(board) for _ in range(self.random.choice([0, 0, 1, 1, 2, 3, 4]))]
        if len(twins) > 1 and self.chance(0.2):
            twins[0][0] = self.keyword("ZeroPosition")
        if twins and self.chance(0.02):
            twins.append([self.keyword("Option"), self.keyword("HalfDuplex")])
        return commands + twins

    def board(self) -> chess.Board:
        """Few men, with neither king in check. Some may castle, or take en passant."""
        while True:
            board = chess.Board(None)
            has_home_king = self.chance(0.2)
            squares = self.random.sample(chess.SQUARES, 9)
            white = self.random.choices("QQRRBNP", k=self.random.randint(2, 4))
            black = self.random.choices("qrbnpp", k=self.random.randint(0, 3))
            for square, symbol in zip(squares, white + black, strict=False):
                board.set_piece_at(square, chess.Piece.from_symbol(symbol))
            edge = self.random.choice(list(chess.SquareSet(chess.BB_RANK_8 | chess.BB_FILE_A | chess.BB_RANK_1)))
            near = self.random.choice([at for at in chess.SQUARES if chess.square_distance(at, edge) == 2])
            placed = {edge: "k", near: "K"}
            if has_home_king:
                placed = self.random.choice(
                    [{edge: "k", chess.E1: "K", chess.A1: "R", chess.H1: "R"}, {squares[-1]: "K", chess.E8: "k"}]
                )
                placed |= {chess.H8: "r"} if chess.E8 in placed else {}
            if self.chance(0.15):
                placed |= self.random.choice([{chess.C5: "P", chess.B5: "p"}, {chess.C4: "P", chess.B4: "p"}])
            for square, symbol in placed.items():
                board.set_piece_at(square, chess.Piece.from_symbol(symbol))
            is_quiet = not board.is_check() and not board.was_into_check()
            if is_quiet and board.kings.bit_count() == 2 and not board.pawns & chess.BB_BACKRANKS:
                return board

    def men(self, board: chess.Board) -> list[Command]:
        """One command for all the men, or two that give some each."""
        men = list(board.piece_map().items())
        self.random.shuffle(men)
        cut = self.random.choice([0, 0, self.random.randrange(len(men))])
        groups = [dict(group) for group in (men[:cut], men[cut:]) if group]
        return [
            [self.keyword("Forsyth"), self.forsyth(group)]
            if self.chance(0.35)
            else [self.keyword("Pieces"), *self.piece_list(group)]
            for group in groups
        ]

    def piece_list(self, men: dict[chess.Square, chess.Piece]) -> Command:
        words: Command = []
        for color in self.random.sample(chess.COLORS, 2):
            if any(piece.color == color for piece in men.values()):
                words.append(self.keyword("White" if color else "Black"))
            for piece_type in self.random.sample(list(chess.PIECE_TYPES), len(chess.PIECE_TYPES)):
                names = [chess.square_name(at) for at, man in men.items() if man == chess.Piece(piece_type, color)]
                letter = self.random.choice([str.lower, str.upper])(self.letter(piece_type))
                groups = ["".join(names)] if names and self.chance(0.7) else names
                for group in groups:
                    # Straight after a colour, Popeye takes a lone letter for an attribute such as Kamikaze.
                    is_apart = isinstance(words[-1], str) and self.chance(0.05)
                    words.append(letter + (" " if is_apart else "") + group)
        return words

    def forsyth(self, men: dict[chess.Square, chess.Piece]) -> str:
        has_slashes = self.chance(0.7)
        text = ""
        gap = 0
        for square in map(chess.square_mirror, chess.SQUARES):
            piece = men.get(square)
            if piece is None:
                gap += 1
            else:
                letter = self.letter(piece.piece_type)
                signed = ("+" if piece.color else "-") + letter
                text += str(gap or "") + (signed if self.chance(0.1) else letter if piece.color else letter.lower())
                gap = 0
            if has_slashes and chess.square_file(square) == 7:
                text += str(gap or "") + ("" if square == chess.H1 else "/")
                gap = 0
        return text

    def stipulation(self) -> list[str]:
        written = self.random.choice(FORCED_PLAY + HELP_PLAY)
        written = written.upper() if self.chance(0.1) else written
        return [written.replace("#", "# ") if self.chance(0.1) else written]

    def options(self, board: chess.Board) -> list[Command]:
        options: list[Command] = [[self.keyword(name)] for name in PLAIN_OPTIONS if self.chance(0.1)]
        for name, probability in [("SetPlay", 0.2), ("WhiteToPlay", 0.1), ("Duplex", 0.1), ("HalfDuplex", 0.1)]:
            if self.chance(probability):
                options.append([self.keyword(name)])
        for name, number, probability in [("Defence", "2", 0.05), ("MaxTime", "60", 0.05), ("MaxSolutions", "1", 0.01)]:
            if self.chance(probability):
                options.append([self.keyword(name), number])
        if board.kings & (chess.BB_E1 | chess.BB_E8) and self.chance(0.6):
            squares = self.random.sample(["a1", "e1", "h1", "e8", "h8"], self.random.randint(1, 2))
            options.append([self.keyword("NoCastling"), "".join(squares)])
        for pawn, step in [(chess.B5, "b7b6b5"), (chess.C4, "c2c3c4")]:
            if board.piece_type_at(pawn) == chess.PAWN and self.chance(0.7):
                options.append([self.keyword("EnPassant"), step])
        self.random.shuffle(options)
        cut = self.random.randint(0, len(options))
        groups = [group for group in (options[:cut], options[cut:]) if group]
        return [[self.keyword("Option"), *(word for option in group for word in option)] for group in groups]

    def twin(self, board: chess.Board) -> Command:
        words: Command = [self.keyword("Twin")]
        if self.chance(0.25):
            words.append(self.keyword("Continued"))
        for _ in range(self.random.choice([1, 1, 1, 2])):
            words += self.change(board)
        return words

    def change(self, board: chess.Board) -> Command:
        occupied = list(board.piece_map())
        one, other = map(chess.square_name, self.random.sample(occupied, 2))
        no_king = chess.square_name(self.random.choice([at for at in occupied if not board.kings >> at & 1]))
        free = self.random.choice([at for at in range(chess.A2, chess.A8) if not board.kings >> at & 1])
        piece_types = self.random.sample(range(chess.KNIGHT, chess.KING), 2)
        added = {free: chess.Piece(self.random.randrange(chess.PAWN, chess.KING), self.chance(0.5))}
        changes: dict[str, Command] = {
            "Move": [one, chess.square_name(free)],
            "Exchange": [one, other],
            "Add": self.piece_list(added),
            "Remove": [no_king],
            "Rotate": [self.random.choice(["90", "180", "270"])],
            "Mirror": [self.random.choice(MIRRORS)],
            "Shift": ["d4", "e5"],
            "Substitute": [self.letter(piece_type) for piece_type in piece_types],
            "PolishType": [],
            "Stipulation": [*self.stipulation()],
        }
        if self.chance(0.02):
            return [self.keyword("Condition"), self.keyword("Circe")]
        # Most turns would put a pawn on a back rank, and most shifts a man off the board.
        if board.pawns and self.chance(0.8):
            del changes["Rotate"]
            changes["Mirror"] = [self.random.choice(MIRRORS[:2])]
        for target, edge in [("e4", chess.BB_FILE_H), ("c4", chess.BB_FILE_A), ("d3", chess.BB_RANK_1)]:
            if not board.occupied & edge:
                changes["Shift"] = ["d4", target]
        name = self.random.choice(list(changes))
        return [self.keyword(name), *changes[name]]
