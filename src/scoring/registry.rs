//! Every motif that is linked into the program.

use std::sync::{Arc, LazyLock};

use super::about::About;
use super::hooks::Motif;
use crate::error::Error;

#[doc(hidden)]
#[derive(Debug)]
pub struct Registration(pub fn() -> Arc<dyn Motif>);

inventory::collect!(Registration);

/// Adds a motif to the registry of every program that links this crate.
#[macro_export]
macro_rules! register_motif {
    ($motif:expr) => {
        $crate::__private::inventory::submit! {
            $crate::__private::Registration(|| ::std::sync::Arc::new($motif))
        }
    };
}

#[derive(Clone)]
pub struct Known {
    pub motif: Arc<dyn Motif>,
    pub about: Arc<About>,
}

impl Known {
    pub fn new(motif: Arc<dyn Motif>) -> Result<Known, String> {
        let about = motif.about();
        about.check()?;
        Ok(Known {
            motif,
            about: Arc::new(about),
        })
    }
}

/// The registered motifs in the order of their ids.
pub fn all() -> Result<&'static [Known], Error> {
    static ALL: LazyLock<Result<Vec<Known>, String>> =
        LazyLock::new(|| sorted(inventory::iter::<Registration>().map(|entry| entry.0())));
    ALL.as_deref().map_err(|fault| Error::Motif(fault.clone()))
}

fn sorted(motifs: impl Iterator<Item = Arc<dyn Motif>>) -> Result<Vec<Known>, String> {
    let mut all = motifs.map(Known::new).collect::<Result<Vec<_>, _>>()?;
    all.sort_by(|a, b| a.about.id.cmp(&b.about.id));
    match all
        .windows(2)
        .find(|pair| pair[0].about.id == pair[1].about.id)
    {
        Some(pair) => Err(format!(
            "two motifs are registered as `{}`",
            pair[0].about.id
        )),
        None => Ok(all),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scoring::about::Scope;

    struct Named(&'static str, &'static str);

    impl Motif for Named {
        fn about(&self) -> About {
            About::new(self.0, Scope::Ply, "").term(self.1, "")
        }
    }

    fn fault(motifs: [Named; 2]) -> Option<String> {
        sorted(motifs.into_iter().map(|motif| Arc::new(motif) as _)).err()
    }

    #[test]
    fn clashing_names_are_refused() {
        assert_eq!(fault([Named("a", "x"), Named("b", "x")]), None);
        assert!(
            fault([Named("a", "x"), Named("a", "y")])
                .unwrap()
                .contains("two motifs")
        );
        assert!(
            fault([Named("a", "x"), Named("scoring", "x")])
                .unwrap()
                .contains("the id")
        );
        assert!(
            fault([Named("a", "x"), Named("b", "enabled")])
                .unwrap()
                .contains("a term")
        );
    }
}
