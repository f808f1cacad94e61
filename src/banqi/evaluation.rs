//! Static evaluation. A man's worth depends on which enemies are left, so that part is worked out
//! once for each set of men and kept in a material hash table.
//!
//! A man's hunters are the enemies that can capture him, and his prey those that he can capture.

use super::board::{Bitboard, Board, jumps, neighbours, squares};
use super::men::{self, CANNON, KINDS, SOLDIER};
use super::values::Values;

/// The score of a position that is thought to be surely won.
pub const SURE: i32 = 20_000;
const MATERIAL_TABLE_SIZE: usize = 1 << 11;

/// What follows from the men that are left, wherever they stand. Arrays are by man, or by side.
#[derive(Clone, Copy, Default)]
pub struct MaterialInfo {
    key: Option<u64>,
    pub worth: [f32; 2 * KINDS],
    /// The points that a man gains or loses for each face-down neighbour.
    beside_hidden: [f32; 2 * KINDS],
    /// For each face-down man a jump away: the share of a man's worth that he risks to a cannon
    /// there, and the points that a cannon of his side may win there.
    cannon_danger: [f32; 2],
    cannon_prospect: [f32; 2],
    /// The worth of all of a side's men.
    material: [f32; 2],
    /// How much of a side's lead can be turned into a win.
    scale: [f32; 2],
    /// What a point of lead counts for. It is more when little is left.
    per_point: f32,
    /// The share of the board that is not face down.
    openness: f32,
}

/// Whether a kind captures another by a step, and cannot be captured by it in that way.
fn is_superior(hunter: usize, prey: usize) -> bool {
    hunter != CANNON && hunter != prey && men::captures(hunter, prey)
}

impl MaterialInfo {
    /// Works out the parts of the evaluation that depend on the material and not on where it
    /// stands.
    fn new(board: &Board, values: &Values) -> MaterialInfo {
        let outlook = &values.outlook;
        let mut info = MaterialInfo {
            key: Some(board.material_key),
            ..MaterialInfo::default()
        };
        // For each side, how many hunters it has for the enemy that it can hunt least.
        let mut fewest_hunters = [f32::from(u8::MAX); 2];
        for man in (0..2 * KINDS).filter(|&man| board.alive(man) > 0) {
            let hunters = info.add_man(board, man, values);
            let enemy_side = 1 - man / KINDS;
            fewest_hunters[enemy_side] = fewest_hunters[enemy_side].min(hunters.max(0.0));
        }
        info.add_flip_chances(board, values);
        info.scale = fewest_hunters.map(|hunters| {
            let regained = hunters / (hunters + outlook.hunters_for_half);
            outlook.without_hunters + (1.0 - outlook.without_hunters) * regained
        });
        let total_material = info.material[0] + info.material[1];
        info.per_point = 1.0 / (outlook.lead + outlook.lead_per_force * total_material);
        info.openness = 1.0 - board.hidden.count_ones() as f32 / 32.0;
        info
    }

    /// Works out a man's worth, and adds all such men to their side's material. It returns how many
    /// hunters he has, with cannons and equals counting for less.
    fn add_man(&mut self, board: &Board, man: usize, values: &Values) -> f32 {
        let Values { worth, outlook, .. } = values;
        let side = man / KINDS;
        let kind = man % KINDS;
        // The share of his bonus for being unopposed that his hunters leave him.
        let mut unopposed = 1.0;
        let mut prey = 0.0;
        let mut hunters = 0.0;
        for enemy in 0..KINDS {
            let count = board.alive(KINDS * (1 - side) + enemy);
            let (share_kept, weight_as_hunter) = match enemy {
                _ if !men::captures(enemy, kind) => (1.0, 0.0),
                CANNON => (worth.kept_per_cannon, outlook.cannon_as_hunter),
                _ if enemy == kind => (worth.kept_per_equal, outlook.equal_as_hunter),
                SOLDIER => (worth.kept_per_soldier, 1.0),
                _ => (worth.kept_per_superior, 1.0),
            };
            for _ in 0..count {
                unopposed *= share_kept;
            }
            hunters += weight_as_hunter * f32::from(count);
            if men::captures(kind, enemy) {
                prey += f32::from(count);
            }
        }
        self.worth[man] =
            worth.base[kind] + worth.unopposed[kind] * unopposed + worth.per_prey[kind] * prey;
        let face_down_discount = f32::from(board.pool[man]) * (1.0 - worth.face_down[kind]);
        self.material[side] += self.worth[man] * (f32::from(board.alive(man)) - face_down_discount);
        hunters
    }

    /// Works out what each man may expect of a face-down man who is next to him or a jump away.
    fn add_flip_chances(&mut self, board: &Board, values: &Values) {
        let place = &values.place;
        for (shown, count) in board.outcomes() {
            let side = 1 - shown / KINDS;
            let enemy = shown % KINDS;
            let chance = f32::from(count) / board.hidden.count_ones() as f32;
            for kind in 0..KINDS {
                let man = KINDS * side + kind;
                if enemy != CANNON && men::captures(enemy, kind) {
                    self.beside_hidden[man] += place.flip_danger * chance * self.worth[man];
                } else if is_superior(kind, enemy) {
                    self.beside_hidden[man] += place.flip_prospect * chance * self.worth[shown];
                }
            }
            self.cannon_prospect[side] += place.cannon_prospect * chance * self.worth[shown];
            if enemy == CANNON {
                self.cannon_danger[side] += place.cannon_danger * chance;
            }
        }
    }

    /// A side's material, with what its men gain or lose by where they stand.
    #[inline(always)]
    fn points(&self, board: &Board, side: usize, values: &Values) -> f32 {
        let place = &values.place;
        let occupied = board.occupied();
        let enemies = &board.men[1 - side];
        let hunters = board.hunters(side);
        let prey = board.prey(side);
        let cannon_attacks =
            squares(enemies[CANNON]).fold(0, |hit, cannon| hit | jumps(cannon, occupied));
        let mut points = self.material[side];
        for kind in (0..KINDS).filter(|&kind| board.men[side][kind] != 0) {
            let man = KINDS * side + kind;
            let own = board.men[side][kind];
            let danger = neighbours(hunters[kind]);
            let superiors = hunters[kind] & !enemies[kind];
            let safe = (!occupied | prey[kind]) & !danger;
            let by_exits = if superiors == 0 {
                &place.exits
            } else {
                &place.exits_when_hunted
            };
            // The sum over these men of the share of their worth that they gain or lose.
            let mut share = 0.0;
            for square in squares(own) {
                let around = neighbours(1 << square);
                let exits = count_up_to_four(around & safe);
                share += by_exits[exits];
                if (danger | cannon_attacks) >> square & 1 != 0 {
                    share += place.attacked[usize::from(side != board.turn)][exits.min(1)];
                }
                let by_distance =
                    |hunter| place.hunter_distance[manhattan_distance(square, hunter) - 1];
                share += self.openness * squares(superiors).map(by_distance).sum::<f32>();
                if board.hidden != 0 {
                    let a_jump_away =
                        count_up_to_four(jumps(square, occupied) & board.hidden) as f32;
                    share += a_jump_away * self.cannon_danger[side];
                    points +=
                        count_up_to_four(around & board.hidden) as f32 * self.beside_hidden[man];
                    if kind == CANNON {
                        points += a_jump_away * self.cannon_prospect[side];
                    }
                }
            }
            // A flood fill from the superiors finds how many steps the nearest needs to each man.
            let mut frontier = superiors;
            let mut seen = superiors;
            let mut unreached = own;
            for per_man in place.hunter_steps {
                if frontier == 0 || unreached == 0 {
                    break;
                }
                let reached = neighbours(frontier) & !seen;
                share += per_man * count_up_to_four(reached & unreached) as f32;
                frontier = reached & !occupied;
                seen |= reached;
                unreached &= !reached;
            }
            points += share * self.worth[man];
        }
        points
    }

    /// The expected result for the side to move, between -1 and 1.
    #[inline]
    fn result(&self, board: &Board, values: &Values) -> f32 {
        let points =
            self.points(board, board.turn, values) - self.points(board, 1 - board.turn, values);
        let lead = (points + values.place.turn) * self.per_point;
        let leader = if lead < 0.0 {
            1 - board.turn
        } else {
            board.turn
        };
        (self.scale[leader] * lead / (1.0 + lead * lead).sqrt()).clamp(-1.0, 1.0)
    }
}

#[inline(always)]
fn manhattan_distance(a: u8, b: u8) -> usize {
    usize::from((a % 8).abs_diff(b % 8) + (a / 8).abs_diff(b / 8))
}

/// The size of a set, or four if it is larger. A portable build has no instruction for counting bits.
#[inline(always)]
fn count_up_to_four(mut set: Bitboard) -> usize {
    let mut count = 0;
    for _ in 0..4 {
        count += usize::from(set != 0);
        set &= set.wrapping_sub(1);
    }
    count
}

pub struct Evaluator {
    values: Values,
    material_table: Box<[MaterialInfo]>,
}

impl Evaluator {
    pub fn new(values: Values) -> Evaluator {
        Evaluator {
            values,
            material_table: vec![MaterialInfo::default(); MATERIAL_TABLE_SIZE].into(),
        }
    }

    /// What follows from a board's men. It is worked out only if the table lacks it.
    #[inline(always)]
    pub fn material(&mut self, board: &Board) -> &MaterialInfo {
        let info = &mut self.material_table[board.material_key as usize % MATERIAL_TABLE_SIZE];
        if info.key != Some(board.material_key) {
            *info = MaterialInfo::new(board, &self.values);
        }
        info
    }

    /// The expected result for the side to move, between -1 and 1.
    #[inline]
    pub fn result(&mut self, board: &Board) -> f32 {
        self.material(board);
        let info = &self.material_table[board.material_key as usize % MATERIAL_TABLE_SIZE];
        info.result(board, &self.values)
    }
}
