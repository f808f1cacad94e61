//! Every motif that is linked into the program.

use std::sync::{Arc, LazyLock};

use super::about::{self, About};
use super::hooks::Motif;
use crate::error::Error;

/// What [`register_motif!`](crate::register_motif) submits: a function that makes the motif.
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

/// A motif with its description, which has been asked for once and checked.
#[derive(Clone)]
pub struct DescribedMotif {
    pub motif: Arc<dyn Motif>,
    pub about: Arc<About>,
}

impl DescribedMotif {
    /// Fails if the motif's id or terms could not be written in a weights file.
    pub fn new(motif: Arc<dyn Motif>) -> Result<DescribedMotif, String> {
        let about = motif.about();
        about.check()?;
        Ok(DescribedMotif {
            motif,
            about: Arc::new(about),
        })
    }
}

/// The registered motifs in the order of their ids.
pub fn all() -> Result<&'static [DescribedMotif], Error> {
    static ALL: LazyLock<Result<Vec<DescribedMotif>, String>> =
        LazyLock::new(|| check_and_sort(inventory::iter::<Registration>().map(|entry| entry.0())));
    ALL.as_deref().map_err(|error| Error::Motif(error.clone()))
}

/// The title of a registered motif. Any other id, such as a script's, is put into words.
pub fn title_of(id: &str) -> String {
    let mut registered = all().unwrap_or_default().iter();
    match registered.find(|known| known.about.id == id) {
        Some(known) => known.about.title.clone(),
        None => about::default_title(id),
    }
}

/// Sorts the motifs by id, since `inventory` yields them in no fixed order. Fails on a bad
/// description or a duplicate id.
fn check_and_sort(
    motifs: impl Iterator<Item = Arc<dyn Motif>>,
) -> Result<Vec<DescribedMotif>, String> {
    let mut all = motifs
        .map(DescribedMotif::new)
        .collect::<Result<Vec<_>, _>>()?;
    all.sort_by(|a, b| a.about.id.cmp(&b.about.id));
    for [motif, next] in all.array_windows() {
        let id = &motif.about.id;
        if *id == next.about.id {
            return Err(format!("two motifs are registered as `{id}`"));
        }
    }
    Ok(all)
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

    fn error(motifs: [Named; 2]) -> Option<String> {
        check_and_sort(motifs.into_iter().map(|motif| Arc::new(motif) as _)).err()
    }

    #[test]
    fn clashing_names_are_refused() {
        assert_eq!(error([Named("a", "x"), Named("b", "x")]), None);
        assert!(
            error([Named("a", "x"), Named("a", "y")])
                .unwrap()
                .contains("two motifs")
        );
        assert!(
            error([Named("a", "x"), Named("scoring", "x")])
                .unwrap()
                .contains("the id")
        );
        assert!(
            error([Named("a", "x"), Named("b", "enabled")])
                .unwrap()
                .contains("a term")
        );
    }
}
