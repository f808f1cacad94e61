//! Finds the faults of a part in which one side forces the play.

use shakmaty::{Bitboard, Square};

use super::faults::{Faults, PackedLine, Stop};
use crate::compose::fault::FaultKind;
use crate::solver::{ATTACKER, DEFENDER, MoveKind, PackedMove, Search, SolverBoard};

/// In a moremover, several threats are no fault after the key.
const MAX_MOVES_WITH_LATER_THREATS: u8 = 3;
const MANY_REFUTATIONS: usize = 8;

/// What the play after the keys is like.
#[derive(Clone, Debug, Default)]
pub struct Play {
    pub keys: Vec<PackedMove>,
    /// Whether every key succeeds.
    pub is_solved: bool,
    /// The different threats, and answers of full length without a dual, that follow the keys.
    pub answers: Vec<(Square, Square)>,
    /// The defenders who bring about those answers.
    pub defenders: Bitboard,
    /// How many ways a key has of being too strong: by check, capture, short threat or taken flight.
    pub crudeness: u32,
    pub has_checking_key: bool,
    /// How far a key that fails is from any ending. See [`remoteness`].
    pub remoteness: usize,
}

/// The inspection of one position. In each method, `left` is the number of moves that the attacker
/// may still make.
pub struct ForcedPlay<'a, 's> {
    pub search: &'a mut Search<'s>,
    pub faults: &'a mut Faults,
    pub play: &'a mut Play,
}

/// The groups of lines that make the same move at this ply. The lines are sorted, and those that end
/// before it are left out.
fn branches(lines: &[PackedLine], ply: usize) -> impl Iterator<Item = (PackedMove, &[PackedLine])> {
    let groups = lines.chunk_by(move |a, b| a.moves.get(ply) == b.moves.get(ply));
    groups.filter_map(move |group| Some((*group[0].moves.get(ply)?, group)))
}

/// The lines that make this move at this ply.
fn lines_with(lines: &[PackedLine], ply: usize, mv: PackedMove) -> &[PackedLine] {
    let branch = branches(lines, ply).find(|&(given, _)| given == mv);
    branch.map_or(&[], |(_, lines)| lines)
}

/// Whether two moves are the same but for promoting to queen, rook or bishop.
fn is_same_answer(a: PackedMove, b: PackedMove) -> bool {
    let is_knight = |mv: PackedMove| mv.kind() == MoveKind::KnightPromotion;
    a.butterfly_index() == b.butterfly_index() && is_knight(a) == is_knight(b)
}

fn are_different(answers: &[PackedMove]) -> bool {
    answers.iter().any(|&mv| !is_same_answer(mv, answers[0]))
}

impl ForcedPlay<'_, '_> {
    /// Follows the lines, and then looks for cooks. Where the lines give fewer keys than
    /// `solutions`, those of the `earlier` setting are kept if they can be.
    pub fn inspect(
        &mut self,
        board: &SolverBoard,
        lines: &[PackedLine],
        solutions: usize,
        earlier: &[PackedMove],
    ) -> Result<(), Stop> {
        let moves = self.search.moves;
        self.play.is_solved = true;
        for (first, lines) in branches(lines, 0) {
            if first == PackedMove::NONE {
                self.follow_set_play(board, lines)?;
            } else if lines[0].line.is_try {
                self.follow_try(board, first, lines)?;
            } else {
                self.follow_key(board, first, lines)?;
            }
        }
        let mut winners = None;
        while self.play.keys.len() < solutions {
            let Some(key) = self.choose_key(board, earlier, &mut winners)? else {
                self.play.is_solved = false;
                return self
                    .faults
                    .add(FaultKind::MissingSolution, board, Vec::new());
            };
            self.follow_key(board, key, &[])?;
        }
        let mut cooks = match winners {
            Some(winners) => winners,
            None => {
                let limit = solutions + self.faults.affordable_cooks() + 1;
                self.search.first_winning_attacks(board, moves, limit)?
            }
        };
        cooks.retain(|cook| !self.play.keys.contains(cook));
        if cooks.is_empty() {
            return Ok(());
        }
        self.faults.add(FaultKind::Cook, board, cooks)
    }

    /// A key that the lines do not give: an earlier one, or a move to its square, else a move that
    /// solves, else any quiet move. `winners` keeps the moves that solve, once they are known.
    fn choose_key(
        &mut self,
        board: &SolverBoard,
        earlier: &[PackedMove],
        winners: &mut Option<Vec<PackedMove>>,
    ) -> Result<Option<PackedMove>, Stop> {
        let mut legal = board.legal_moves::<ATTACKER>();
        legal.retain(|mv| !self.play.keys.contains(mv));
        if let Some(&old) = earlier.get(self.play.keys.len()) {
            let same = legal.iter().find(|&&mv| mv == old);
            if let Some(&key) = same.or_else(|| legal.iter().find(|mv| mv.to() == old.to())) {
                return Ok(Some(key));
            }
        }
        let winners = match winners {
            Some(winners) => winners,
            None => winners.insert(self.search.winning_attacks(board, self.search.moves)?),
        };
        let unused = legal.iter().filter(|mv| winners.contains(mv));
        if let Some(&key) = unused.min_by_key(|&&mv| crudeness(board, mv)) {
            return Ok(Some(key));
        }
        legal.retain(|mv| crudeness(board, *mv) == 0);
        // Any rule will do that varies from one position to the next.
        let index = board.occupied().0.checked_rem(legal.len() as u64);
        Ok(index.map(|index| legal[index as usize]))
    }

    /// Looks at the position after a move, or adds a fault if the move is not legal.
    fn after<const SIDE: usize>(
        &mut self,
        board: &SolverBoard,
        mv: PackedMove,
        look: impl FnOnce(&mut Self, &SolverBoard) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let next = if mv == PackedMove::NONE {
            Some(board.pass()).filter(|_| !board.is_in_check::<SIDE>())
        } else {
            board.play_if_legal::<SIDE>(mv)
        };
        let Some(next) = next else {
            self.play.is_solved &= !self.faults.line.is_empty();
            return self.faults.add(FaultKind::Unplayable, board, Vec::new());
        };
        self.within(mv, |this| look(this, &next))
    }

    /// Looks at a position that this move leads to.
    fn within(
        &mut self,
        mv: PackedMove,
        look: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.faults.line.push(mv);
        look(self)?;
        self.faults.line.pop();
        Ok(())
    }

    fn follow_set_play(&mut self, board: &SolverBoard, lines: &[PackedLine]) -> Result<(), Stop> {
        let left = self.search.moves - 1;
        self.after::<ATTACKER>(board, PackedMove::NONE, |this, passed| {
            this.follow_defences(passed, lines, left)
        })
    }

    fn follow_key(
        &mut self,
        board: &SolverBoard,
        key: PackedMove,
        lines: &[PackedLine],
    ) -> Result<(), Stop> {
        let left = self.search.moves - 1;
        self.play.keys.push(key);
        self.after::<ATTACKER>(board, key, |this, next| {
            this.play.crudeness += crudeness(board, key);
            this.play.has_checking_key |= next.is_in_check::<DEFENDER>();
            if this.search.rules.attacker_must_end(board) {
                this.play.is_solved = false;
                this.faults.add(FaultKind::Refuted, next, Vec::new())?;
            }
            this.check_waiting(next, lines)?;
            this.follow_defences(next, lines, left)?;
            if left > 0 && this.search.attack_wins(board, key, left)? {
                this.faults.add(FaultKind::Short, next, Vec::new())?;
            }
            if !this.search.defender_loses(next, key, left)? {
                this.play.is_solved = false;
                this.play.remoteness += remoteness(next, this.search);
                this.add_refutations(next, left)?;
            }
            this.survey(next, lines, left)
        })
    }

    /// Adds a fault if the first move, which has led to `board`, should wait and does not.
    fn check_waiting(&mut self, board: &SolverBoard, lines: &[PackedLine]) -> Result<(), Stop> {
        if !lines.iter().any(|line| line.line.is_waiting) {
            return Ok(());
        }
        if board.is_in_check::<DEFENDER>() {
            return self.faults.add(FaultKind::CheckingKey, board, Vec::new());
        }
        let passed = board.pass();
        let threats = self.answers(&passed, self.search.moves - 1)?;
        if threats.is_empty() {
            return Ok(());
        }
        self.within(PackedMove::NONE, |this| {
            this.faults.add(FaultKind::Threat, &passed, threats)
        })
    }

    fn follow_try(
        &mut self,
        board: &SolverBoard,
        tried: PackedMove,
        lines: &[PackedLine],
    ) -> Result<(), Stop> {
        let left = self.search.moves - 1;
        self.after::<ATTACKER>(board, tried, |this, next| {
            this.check_waiting(next, lines)?;
            this.follow_defences(next, lines, left)?;
            let mut refutations = this.refutations(next, left)?;
            let named = lines.iter().find(|line| line.moves.len() == 2);
            match named.map(|line| line.moves[1]) {
                Some(named) if refutations.contains(&named) => {
                    refutations.retain(|&mv| mv != named)
                }
                Some(named) => this.after::<DEFENDER>(next, named, |this, end| {
                    let answers = this.answers(end, left)?;
                    this.faults.add(FaultKind::Unrefuted, end, answers)
                })?,
                None if refutations.pop().is_some() => {}
                None => this.faults.add(FaultKind::Unrefuted, next, Vec::new())?,
            }
            if refutations.is_empty() {
                return Ok(());
            }
            this.faults
                .add(FaultKind::FurtherRefutation, next, refutations)
        })
    }

    /// Follows the lines from a position with the defender to move.
    fn follow_defences(
        &mut self,
        board: &SolverBoard,
        lines: &[PackedLine],
        left: u8,
    ) -> Result<(), Stop> {
        let ply = self.faults.line.len();
        for (defence, lines) in branches(lines, ply) {
            let is_end = left == 0 || lines.iter().any(|line| line.ends_at(ply));
            self.after::<DEFENDER>(board, defence, |this, next| {
                if is_end {
                    let aim = this.search.rules.aim;
                    return this.faults.expect_end::<ATTACKER>(next, aim);
                }
                this.follow_attacks(next, lines, left)
            })?;
        }
        Ok(())
    }

    /// Follows the lines from a position with the attacker to move. No other move may do as well.
    fn follow_attacks(
        &mut self,
        board: &SolverBoard,
        lines: &[PackedLine],
        mut left: u8,
    ) -> Result<(), Stop> {
        let ply = self.faults.line.len();
        let mut given = Vec::new();
        for (attack, lines) in branches(lines, ply) {
            given.push(attack);
            if lines
                .iter()
                .any(|line| line.ends_at(ply) || line.ends_at(ply + 1))
            {
                left = 1;
            }
            self.after::<ATTACKER>(board, attack, |this, next| {
                if !this.search.attack_wins(board, attack, left)? {
                    this.add_refutations(next, left - 1)?;
                }
                this.follow_defences(next, lines, left - 1)
            })?;
        }
        if given.is_empty() {
            return Ok(());
        }
        let mut others = self.search.winning_attacks(board, left)?;
        others.retain(|other| !given.contains(other));
        let is_given = |&other: &PackedMove| given.iter().any(|&mv| is_same_answer(mv, other));
        match others.iter().all(is_given) {
            _ if others.is_empty() => Ok(()),
            true => self.faults.add(FaultKind::MinorDual, board, others),
            false => self.faults.add(FaultKind::Dual, board, others),
        }
    }

    /// The attacker's moves that succeed. He has none left where the defender moves last.
    fn answers(&mut self, board: &SolverBoard, left: u8) -> Result<Vec<PackedMove>, Stop> {
        Ok(match left {
            0 => Vec::new(),
            _ => self.search.winning_attacks(board, left)?,
        })
    }

    /// The defences that escape.
    fn refutations(&mut self, board: &SolverBoard, left: u8) -> Result<Vec<PackedMove>, Stop> {
        let mut refutations = Vec::new();
        for defence in self.search.allowed_defences(board) {
            if !self
                .search
                .attacker_wins(&board.play::<DEFENDER>(defence), left)?
            {
                refutations.push(defence);
            }
        }
        Ok(refutations)
    }

    /// Adds why the attack that has led to `board` fails.
    fn add_refutations(&mut self, board: &SolverBoard, left: u8) -> Result<(), Stop> {
        let rules = self.search.rules;
        if left == 0 && !rules.defender_moves_last() {
            return self.faults.expect_end::<DEFENDER>(board, rules.aim);
        }
        let refutations = self.refutations(board, left)?;
        // A defender who has no move is no nearer to the aim than one who has many.
        let count = if refutations.is_empty() {
            MANY_REFUTATIONS
        } else {
            refutations.len()
        };
        self.faults
            .add_counted(FaultKind::Refuted, count, board, refutations)
    }

    /// Goes through the play of full length after an attack, and adds the duals that lie outside the
    /// `lines`. After a key it also notes the answers.
    fn survey(&mut self, board: &SolverBoard, lines: &[PackedLine], left: u8) -> Result<(), Stop> {
        if left == 0 {
            return Ok(());
        }
        let ply = self.faults.line.len();
        let threats = self.full_length_threats(board, left)?;
        let mut unforced = threats.clone();
        for defence in self.search.allowed_defences(board) {
            let next = board.play::<DEFENDER>(defence);
            if self.search.attacker_wins(&next, left - 1)? {
                continue;
            }
            let answers = self.search.winning_attacks(&next, left)?;
            let given = lines_with(lines, ply, defence);
            let is_by_play = branches(given, ply + 1).next().is_none();
            let ignores_threats =
                !threats.is_empty() && threats.iter().all(|threat| answers.contains(threat));
            if ignores_threats {
                // In a two-mover, a further mate beside the threat is a dual too.
                if self.search.moves == 2 && is_by_play {
                    self.add_answers_beside(&threats, defence, &next, answers)?;
                }
                continue;
            }
            if let [answer, ..] = answers[..]
                && !are_different(&answers)
            {
                unforced.retain(|&threat| !is_same_answer(threat, answer));
                self.note_answer(answer, defence);
            }
            self.within(defence, |this| {
                if are_different(&answers) && is_by_play {
                    this.faults
                        .add(FaultKind::MinorDual, &next, answers.clone())?;
                }
                this.survey_each(&next, &answers, given, left)
            })?;
        }
        let given = lines_with(lines, ply, PackedMove::NONE);
        let threats_matter = ply == 1 || self.search.moves <= MAX_MOVES_WITH_LATER_THREATS;
        if let Some(&threat) = threats.first() {
            self.note_answer(threat, PackedMove::NONE);
        }
        self.within(PackedMove::NONE, |this| {
            let passed = board.pass();
            if threats_matter && given.is_empty() && are_different(&threats) && !unforced.is_empty()
            {
                this.faults
                    .add(FaultKind::MinorDual, &passed, threats.clone())?;
            }
            this.survey_each(&passed, &threats, given, left)
        })
    }

    /// What would succeed if the defender could pass, unless it would do so sooner than need be.
    fn full_length_threats(
        &mut self,
        board: &SolverBoard,
        left: u8,
    ) -> Result<Vec<PackedMove>, Stop> {
        if board.is_in_check::<DEFENDER>() || self.search.rules.defender_must_end(board) {
            return Ok(Vec::new());
        }
        let passed = board.pass();
        if self.search.attacker_wins(&passed, left - 1)? {
            self.play.crudeness += u32::from(self.faults.line.len() == 1);
            return Ok(Vec::new());
        }
        Ok(self.search.winning_attacks(&passed, left)?)
    }

    /// Adds the answers to an idle defence that were not threatened, if it has any.
    fn add_answers_beside(
        &mut self,
        threats: &[PackedMove],
        defence: PackedMove,
        board: &SolverBoard,
        mut answers: Vec<PackedMove>,
    ) -> Result<(), Stop> {
        answers.retain(|&answer| !threats.iter().any(|&threat| is_same_answer(threat, answer)));
        if answers.is_empty() {
            return Ok(());
        }
        self.within(defence, |this| {
            this.faults.add(FaultKind::MinorDual, board, answers)
        })
    }

    /// Surveys the play after each of these attacks.
    fn survey_each(
        &mut self,
        board: &SolverBoard,
        attacks: &[PackedMove],
        lines: &[PackedLine],
        left: u8,
    ) -> Result<(), Stop> {
        // The play after a dual is not worth the time until that dual is gone.
        if left < 2
            || (are_different(attacks) && self.faults.line.last() != Some(&PackedMove::NONE))
        {
            return Ok(());
        }
        let ply = self.faults.line.len();
        for &attack in attacks {
            let given = lines_with(lines, ply, attack);
            let next = board.play::<ATTACKER>(attack);
            self.within(attack, |this| this.survey(&next, given, left - 1))?;
        }
        Ok(())
    }

    /// Notes a threat or the only answer to a defence, if it follows a key.
    fn note_answer(&mut self, answer: PackedMove, defence: PackedMove) {
        if self.faults.line.len() > 1 {
            return;
        }
        // One man who takes a defender makes one variation, wherever that happens.
        let is_pass = defence == PackedMove::NONE;
        let target = if answer.to() == defence.to() && !is_pass {
            defence.from()
        } else {
            answer.to()
        };
        let variation = (answer.from(), target);
        if !self.play.answers.contains(&variation) {
            self.play.answers.push(variation);
            if !is_pass {
                self.play.defenders.add(defence.from());
            }
        }
    }
}

/// How many ways a first move has of being too strong. A check counts as three.
fn crudeness(board: &SolverBoard, attack: PackedMove) -> u32 {
    let next = board.play::<ATTACKER>(attack);
    let takes_piece = (board.men[DEFENDER] & !board.pawns).contains(attack.to());
    let takes_flight = next.flights(DEFENDER).count() < board.flights(DEFENDER).count();
    3 * u32::from(next.is_in_check::<DEFENDER>()) + u32::from(takes_piece) + u32::from(takes_flight)
}

/// The flights of the doomed king. Where the defender is to end the play, it counts as three more if he
/// could not do so now even if he would.
fn remoteness(board: &SolverBoard, search: &Search) -> usize {
    if !search.rules.defender_moves_last() {
        return board.flights(DEFENDER).count();
    }
    board.flights(ATTACKER).count() + 3 * usize::from(!search.rules.can_end::<DEFENDER>(board))
}
