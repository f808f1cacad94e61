//! What stood in `krasa::player`.

/// An earlier name.
#[deprecated(note = "use `krasa::player::SearchParams`")]
pub type Order = crate::player::SearchParams;

/// Sends the event by which the coach used to give its report.
pub(crate) fn send_report(
    answer: &crate::command::Answer,
    send: &mut dyn FnMut(crate::player::Event),
) {
    send(crate::player::Event::Report(&answer.clone().into()));
}
