use crate::entry::Answer;
use crate::{Error, Profile};
pub fn item(_: &Answer, _: &Profile, _: usize) -> Result<String, Error> { todo!() }
pub fn page(_: &[String], _: &Profile, _: usize) -> String { todo!() }
