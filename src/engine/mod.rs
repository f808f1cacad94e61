//! Says how good a position is where no stipulated mate settles it: by the endgame tables, the
//! solver, krasa's own playing search, or an outside UCI engine.

mod analyser;
mod assessment;
pub(crate) mod builtin;
mod exact;
mod pool;
mod process;
mod request;
mod uci_client;

pub use analyser::{Analyser, Effort};
pub use assessment::{Assessment, Score};
pub use pool::{EngineInfo, EnginePool};
