//! A part of the list of pictures, small enough to be searched together.

use super::cursor::{Cursor, Span};
use super::picture::Picture;

// Tests have small batches, so that their short problems take several.
/// More pictures share more positions, but each position takes longer.
const MAX_PICTURES: usize = if cfg!(test) { 16 } else { 4096 };
/// So many steps take some milliseconds.
const MAX_STEPS: u64 = if cfg!(test) { 500 } else { 1 << 15 };

/// The listing stops because its batch is full.
pub struct BatchIsFull;

pub struct Batch {
    pub pictures: Vec<Picture>,
    /// The sketches that it took to list them.
    pub steps: u64,
    pub cursor: Cursor,
}

impl Batch {
    /// An empty batch, for the pictures in this part of the list.
    pub fn new(span: Span) -> Batch {
        Batch {
            pictures: Vec::new(),
            steps: 0,
            cursor: Cursor::new(span),
        }
    }

    /// Starts on a sketch, and returns true unless it belongs to another batch.
    #[inline]
    pub fn enter(&mut self) -> Result<bool, BatchIsFull> {
        if !self.cursor.enter() {
            return Ok(false);
        }
        if self.pictures.len() >= MAX_PICTURES || self.steps >= MAX_STEPS {
            return Err(BatchIsFull);
        }
        self.steps += 1;
        Ok(true)
    }
}
