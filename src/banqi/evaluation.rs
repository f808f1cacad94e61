//! Guesses the result of a position. A man's worth depends on which enemies are left.

use super::board::{Board, jumps, neighbours, squares};
use super::men::{self, CANNON, KINDS, SOLDIER};
use super::values::Values;

/// The score of a position that is thought to be surely won.
pub const SURE: i32 = 20_000;
const FORCES_KEPT: usize = 1 << 11;

/// What follows from the men that are left, wherever they stand. Arrays are by man, or by side.
#[derive(Clone, Copy, Default)]
pub struct Force {
    key: Option<u64>,
    pub worth: [f32; 2 * KINDS],
    /// For each face-down neighbour.
    beside_hidden: [f32; 2 * KINDS],
    cannon_danger: [f32; 2],
    cannon_prospect: [f32; 2],
    material: [f32; 2],
    /// How much of a lead can be turned into a win.
    reach: [f32; 2],
    per_point: f32,
    openness: f32,
}

/// Whether a kind captures another by a step, and cannot be captured by it in that way.
fn is_superior(hunter: usize, prey: usize) -> bool {
    hunter != CANNON && hunter != prey && men::captures(hunter, prey)
}

impl Force {
    fn new(
        board: &Board,
        Values {
            worth,
            place,
            outlook,
        }: &Values,
    ) -> Force {
        let mut force = Force {
            key: Some(board.force),
            ..Force::default()
        };
        let hidden = board.hidden.count_ones() as f32;
        let mut fewest_hunters = [f32::from(u8::MAX); 2];
        for man in (0..2 * KINDS).filter(|&man| board.alive(man) > 0) {
            let (side, kind) = (man / KINDS, man % KINDS);
            let (mut kept, mut prey, mut hunters) = (1.0, 0.0, 0.0);
            for enemy in 0..KINDS {
                let count = board.alive(KINDS * (1 - side) + enemy);
                let (share, as_hunter) = match enemy {
                    _ if !men::captures(enemy, kind) => (1.0, 0.0),
                    CANNON => (worth.kept_per_cannon, outlook.cannon_as_hunter),
                    _ if enemy == kind => (worth.kept_per_equal, outlook.equal_as_hunter),
                    SOLDIER => (worth.kept_per_soldier, 1.0),
                    _ => (worth.kept_per_superior, 1.0),
                };
                kept = (0..count).fold(kept, |kept, _| kept * share);
                hunters += as_hunter * f32::from(count);
                prey += f32::from(count * u8::from(men::captures(kind, enemy)));
            }
            force.worth[man] =
                worth.base[kind] + worth.unopposed[kind] * kept + worth.per_prey[kind] * prey;
            let count = f32::from(board.alive(man))
                - f32::from(board.pool[man]) * (1.0 - worth.face_down[kind]);
            force.material[side] += force.worth[man] * count;
            fewest_hunters[1 - side] = fewest_hunters[1 - side].min(hunters.max(0.0));
        }
        for (shown, count) in board.outcomes() {
            let (side, enemy, chance) =
                (1 - shown / KINDS, shown % KINDS, f32::from(count) / hidden);
            for kind in 0..KINDS {
                let man = KINDS * side + kind;
                if enemy != CANNON && men::captures(enemy, kind) {
                    force.beside_hidden[man] += place.flip_danger * chance * force.worth[man];
                } else if is_superior(kind, enemy) {
                    force.beside_hidden[man] += place.flip_prospect * chance * force.worth[shown];
                }
            }
            force.cannon_prospect[side] += place.cannon_prospect * chance * force.worth[shown];
            force.cannon_danger[side] += if enemy == CANNON {
                place.cannon_danger * chance
            } else {
                0.0
            };
        }
        let regained = |hunters: f32| hunters / (hunters + outlook.hunters_for_half);
        force.reach = fewest_hunters.map(|hunters| {
            outlook.without_hunters + (1.0 - outlook.without_hunters) * regained(hunters)
        });
        force.per_point =
            1.0 / (outlook.lead + outlook.lead_per_force * (force.material[0] + force.material[1]));
        force.openness = 1.0 - hidden / 32.0;
        force
    }

    #[inline(always)]
    fn points(&self, board: &Board, side: usize, values: &Values) -> f32 {
        let (place, occupied, foe) = (&values.place, board.occupied(), &board.men[1 - side]);
        let (hunters, prey) = (board.hunters(side), board.prey(side));
        let under_fire = squares(foe[CANNON]).fold(0, |hit, cannon| hit | jumps(cannon, occupied));
        let mut points = self.material[side];
        for kind in (0..KINDS).filter(|&kind| board.men[side][kind] != 0) {
            let (man, own) = (KINDS * side + kind, board.men[side][kind]);
            let (danger, superiors) = (neighbours(hunters[kind]), hunters[kind] & !foe[kind]);
            let safe = (!occupied | prey[kind]) & !danger;
            let by_exits = if superiors == 0 {
                &place.exits
            } else {
                &place.exits_when_hunted
            };
            let mut share = 0.0;
            for square in squares(own) {
                let around = neighbours(1 << square);
                let exits = count_few(around & safe);
                share += by_exits[exits];
                if (danger | under_fire) >> square & 1 != 0 {
                    share += place.attacked[usize::from(side != board.turn)][exits.min(1)];
                }
                let distance = |other: u8| {
                    usize::from(
                        (square & 7).abs_diff(other & 7) + (square >> 3).abs_diff(other >> 3),
                    )
                };
                share += self.openness
                    * squares(superiors)
                        .map(|other| place.hunter_distance[distance(other) - 1])
                        .sum::<f32>();
                if board.hidden != 0 {
                    let aimed_at = count_few(jumps(square, occupied) & board.hidden) as f32;
                    share += aimed_at * self.cannon_danger[side];
                    points += count_few(around & board.hidden) as f32 * self.beside_hidden[man];
                    points += if kind == CANNON {
                        aimed_at * self.cannon_prospect[side]
                    } else {
                        0.0
                    };
                }
            }
            let (mut front, mut seen, mut left) = (superiors, superiors, own);
            for by_steps in place.hunter_steps {
                if front == 0 || left == 0 {
                    break;
                }
                let reached = neighbours(front) & !seen;
                share += by_steps * count_few(reached & left) as f32;
                (front, seen, left) = (reached & !occupied, seen | reached, left & !reached);
            }
            points += share * self.worth[man];
        }
        points
    }

    /// For the side to move, between -1 and 1.
    #[inline]
    fn result(&self, board: &Board, values: &Values) -> f32 {
        let points =
            self.points(board, board.turn, values) - self.points(board, 1 - board.turn, values);
        let lead = (points + values.place.turn) * self.per_point;
        (self.reach[board.turn ^ usize::from(lead < 0.0)] * lead / (1.0 + lead * lead).sqrt())
            .clamp(-1.0, 1.0)
    }
}

/// The size of a set, up to four. A portable build has no instruction for it.
#[inline(always)]
fn count_few(mut set: u32) -> usize {
    let mut count = 0;
    for _ in 0..4 {
        count += usize::from(set != 0);
        set &= set.wrapping_sub(1);
    }
    count
}

pub struct Evaluator {
    values: Values,
    forces: Box<[Force]>,
}

impl Evaluator {
    pub fn new(values: Values) -> Evaluator {
        Evaluator {
            values,
            forces: vec![Force::default(); FORCES_KEPT].into(),
        }
    }

    #[inline(always)]
    pub fn force(&mut self, board: &Board) -> &Force {
        let force = &mut self.forces[board.force as usize % FORCES_KEPT];
        if force.key != Some(board.force) {
            *force = Force::new(board, &self.values);
        }
        force
    }

    #[inline]
    pub fn result(&mut self, board: &Board) -> f32 {
        self.force(board);
        self.forces[board.force as usize % FORCES_KEPT].result(board, &self.values)
    }
}
