//! The tags with which krasa's own PGN keeps any field of a record, shared by writer and reader.

/// The tag that lists `Tag=name|…` for the fields whose names a tag cannot have.
pub const NAMES_TAG: &str = "KrasaNames";
/// A tag whose name starts with this continues the value of the tag before it.
pub const MORE_TAG: &str = "KrasaMore";
