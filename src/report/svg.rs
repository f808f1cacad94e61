pub fn diagram(_: &crate::entry::Answer) -> String { todo!() }
pub fn sheet(_: &[String]) -> String { todo!() }
