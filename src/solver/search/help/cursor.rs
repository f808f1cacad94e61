//! A place in a depth-first walk, from which the same walk can go on later.

#[derive(Default)]
pub struct Cursor {
    /// For each node on the current path, how many of its children have been met.
    children_met: Vec<u32>,
    /// The same at the place to go on from. It is empty once the walk has come back there.
    resume_at: Vec<u32>,
}

impl Cursor {
    /// A cursor for a walk that skips all that came before this place.
    pub fn resuming(place: Vec<u32>) -> Cursor {
        Cursor {
            children_met: vec![0],
            resume_at: place,
        }
    }

    /// The place of the node that was entered last.
    pub fn place(&self) -> Vec<u32> {
        self.children_met[..self.children_met.len() - 1].to_vec()
    }

    /// Whether the walk is still on its way back to where it had stopped.
    #[inline]
    pub fn is_resuming(&self) -> bool {
        !self.resume_at.is_empty()
    }

    /// Meets the next child of the current node. It goes there and returns true, unless the child was
    /// finished before the walk stopped.
    #[inline]
    pub fn enter(&mut self) -> bool {
        let depth = self.children_met.len() - 1;
        self.children_met[depth] += 1;
        if self.is_resuming() {
            if self.children_met[depth] < self.resume_at[depth] {
                return false;
            }
            if depth + 1 == self.resume_at.len() {
                self.resume_at.clear();
            }
        }
        self.children_met.push(0);
        true
    }

    #[inline]
    pub fn leave(&mut self) {
        self.children_met.pop();
    }
}
