//! What the workbench's page can ask of krasa, whatever carries the request.
//!
//! It changes with the page, and is not part of the API.

mod choices;
mod events;
mod games;
mod reading;
mod request;
#[cfg(feature = "scripts")]
mod script_trial;
mod shards;
mod taste;

pub use choices::choices;
pub use events::{EventQueue, error_event, output_event};
pub use games::{GAMES, play};
pub use request::{COMMANDS, Finished, Job};
pub use shards::ShardRun;

#[cfg(target_family = "wasm")]
pub use crate::interrupt::set_poll;
pub use crate::report::html::saved_page::{MODULES as REPORT_MODULES, template as saved_page};
