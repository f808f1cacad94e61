//! The part of a solution that fits on a page.
//!
//! The main line comes first, then every correct move against the best defence, which is what
//! "Solve it yourself" needs, then the other defences from the root down.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexMap;
use serde_json::{Value, json};
use shakmaty::{Chess, Move, Position, Square};

use crate::scoring::Walk;
use crate::{Error, Finding, Profile, Solution, notation};

struct Shown {
    position: Chess,
    /// The attacker's moves that the stipulation still allows.
    left: u8,
    /// How many defences on the way here were not the best.
    sidesteps: usize,
    depth: usize,
    is_on_main_line: bool,
    children: Vec<(Move, usize)>,
}

pub struct DisplayTree<'a> {
    nodes: Vec<Shown>,
    walk: Walk<'a>,
    findings: IndexMap<String, Value>,
    pub is_pruned: bool,
}

impl<'a> DisplayTree<'a> {
    pub fn grow(
        solution: &'a Solution,
        profile: &'a Profile,
        main_line: &[Move],
        room: usize,
    ) -> Result<DisplayTree<'a>, Error> {
        let (position, left) = (solution.position().clone(), solution.moves() as u8);
        let mut nodes = vec![Shown {
            position,
            left,
            sidesteps: 0,
            depth: 0,
            is_on_main_line: true,
            children: Vec::new(),
        }];
        let (mut queue, mut is_pruned) = (BinaryHeap::from([Reverse((false, 0, 0))]), false);
        while let Some(Reverse((_, _, index))) = queue.pop() {
            let Shown { position, left, sidesteps, depth, is_on_main_line, .. } = &nodes[index];
            let (position, left, sidesteps, depth) = (position.clone(), *left, *sidesteps, *depth);
            if !is_on_main_line && nodes.len() >= if sidesteps == 0 { 4 * room } else { room } {
                is_pruned = true;
                continue;
            }
            let (main_move, attacks) =
                (main_line.get(depth).filter(|_| *is_on_main_line), depth % 2 == 0);
            let mut choices = solution.choices(&position, left)?;
            choices.sort_by_cached_key(|&(played, length)| {
                let haste = if attacks { length } else { u8::MAX - length };
                (
                    Some(&played) != main_move,
                    haste,
                    -profile.appeal(&position, played) as i64,
                    notation::uci(&position, played),
                )
            });
            if !attacks && choices.len() > 1 && nodes.len() >= room {
                choices.truncate(1);
                is_pruned = true;
            }
            for (rank, (played, _)) in choices.into_iter().enumerate() {
                let child = Shown {
                    position: notation::after(&position, played),
                    left: left - u8::from(attacks),
                    sidesteps: sidesteps + usize::from(!attacks && rank > 0),
                    depth: depth + 1,
                    is_on_main_line: Some(&played) == main_move,
                    children: Vec::new(),
                };
                let number = nodes.len();
                if !child.position.is_checkmate() {
                    queue.push(Reverse((!child.is_on_main_line, child.sidesteps, number)));
                }
                nodes[index].children.push((played, number));
                nodes.push(child);
            }
        }
        Ok(DisplayTree {
            nodes,
            walk: Walk::explaining(profile, solution),
            findings: IndexMap::new(),
            is_pruned,
        })
    }

    /// The same finding recurs in many lines, and is stored once.
    pub fn intern(&mut self, finding: &Finding) -> usize {
        let squares: Vec<String> = finding.squares.iter().map(Square::to_string).collect();
        let arrows: Vec<String> =
            finding.arrows.iter().map(|(from, to)| format!("{from}{to}")).collect();
        let value = json!([
            finding.motif,
            finding.ply.unwrap_or(0),
            finding.text,
            finding.amounts,
            squares,
            arrows
        ]);
        self.findings.insert_full(value.to_string(), value).0
    }

    pub fn findings(&self) -> Vec<&Value> {
        self.findings.values().collect()
    }

    pub fn explained_json(&mut self) -> Result<Value, Error> {
        self.node_json(0, json!({ "uci": "", "san": "", "edits": "" }))
    }

    fn node_json(&mut self, index: usize, mut node: Value) -> Result<Value, Error> {
        let Shown { position, children, sidesteps, depth, .. } = &self.nodes[index];
        let (position, children) = (position.clone(), children.clone());
        if *sidesteps == 0 && depth % 2 == 0 {
            node["legal"] = notation::uci_line(&position, &position.legal_moves()).join(" ").into();
        }
        let mut next = Vec::new();
        for (played, child) in children {
            let after = self.nodes[child].position.clone();
            let changed = Square::ALL.into_iter().filter(|&square| {
                position.board().piece_at(square) != after.board().piece_at(square)
            });
            let edits = changed.map(|square| {
                format!(
                    "{square}{}",
                    after.board().piece_at(square).map_or('.', |piece| piece.char())
                )
            });
            let (uci, san) = (notation::uci(&position, played), notation::san(&position, played));
            let mut step = json!({ "uci": uci, "san": san, "edits": edits.collect::<String>() });
            let found = self.walk.explain(played, &after)?;
            if !found.is_empty() {
                step["found"] = found.iter().map(|finding| self.intern(finding)).collect();
            }
            next.push(self.node_json(child, step)?);
            self.walk.leave();
        }
        if !next.is_empty() {
            node["next"] = next.into();
        }
        Ok(node)
    }
}
