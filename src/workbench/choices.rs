//! What the page's forms offer.

use std::path::Path;

use serde_json::{Value, json};

use crate::error::Error;
use crate::scoring::{BUILT_IN, Catalogue, Profile};

/// As JSON: the name of the user's own weights, the motifs, and the optional parts of this build.
/// Each motif names the profiles that score it, and those in which it is a merit.
pub fn choices(own_weights: Option<&Path>) -> Result<String, Error> {
    let mut profiles = Vec::new();
    for (name, _) in BUILT_IN {
        profiles.push((name, Profile::load(name)?));
    }
    let own = own_weights.map(Profile::load).transpose()?;
    let own_name = own.as_ref().map(|own| own.name().to_owned());
    let catalogue = Catalogue::new(own.as_ref().unwrap_or(&profiles[0].1))?.to_json();
    profiles.extend(own.map(|own| (super::request::OWN_WEIGHTS, own)));

    let describe = |motif: Value| {
        let id = motif["id"].as_str().unwrap_or_default();
        let mut scored_by = Vec::new();
        let mut merit_in = Vec::new();
        for (name, profile) in &profiles {
            let Some(weights) = profile.weights(id) else {
                continue;
            };
            scored_by.push(name);
            if weights.iter().any(|&(_, weight)| weight > 0.0) {
                merit_in.push(name);
            }
        }
        json!({
            "id": id,
            "title": motif["title"],
            "family": motif["family"],
            "description": motif["description"],
            "scoredBy": scored_by,
            "meritIn": merit_in,
        })
    };
    let motifs = catalogue.lines().filter_map(|line| line.parse().ok());
    let choices = json!({
        "own": own_name,
        "motifs": motifs.map(describe).collect::<Vec<_>>(),
        "banqi": cfg!(feature = "banqi"),
        "scripts": cfg!(feature = "scripts"),
    });
    Ok(choices.to_string())
}
