//! A part of the list of pictures, small enough to be searched together.

use super::cursor::Cursor;
use super::picture::Picture;

/// More pictures share more positions, but each position takes longer.
const MAX_PICTURES: usize = 4096;
/// So many steps take some milliseconds.
const MAX_STEPS: u64 = 1 << 15;

/// The listing stops because its batch is full.
pub struct BatchIsFull;

pub struct Batch {
    pub pictures: Vec<Picture>,
    /// The sketches that it took to list them.
    pub steps: u64,
    pub cursor: Cursor,
}

impl Batch {
    /// An empty batch, for the pictures from this place in the list on.
    pub fn starting_at(place: Vec<u32>) -> Batch {
        Batch {
            pictures: Vec::new(),
            steps: 0,
            cursor: Cursor::resuming(place),
        }
    }

    /// Starts on a sketch, and returns true unless it belongs to an earlier batch.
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
