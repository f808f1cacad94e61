//! Puts the fields of a record into the keys of Olive's schema. Those that have no key there become
//! comments, from which krasa reads them back.

use super::yaml;
use crate::input::olive_schema::{self, ID_DOMAIN};
use crate::input::yaml::Yaml;
use crate::input::{Fields, Provenance, olive};

/// Fields that state the problem or an earlier answer. The entry gives those anew.
const RESTATED_FIELDS: [&str; 25] = [
    "FEN",
    "fen",
    "SetUp",
    "Variant",
    "Stipulation",
    "stipulation",
    "Solutions",
    "intended-solutions",
    "dm",
    "bm",
    "pv",
    "id",
    "hmvc",
    "fmvn",
    "options",
    "conditions",
    "twins",
    "foreignids",
    "krasa_mate",
    "krasa_stipulation",
    "krasa_solutions",
    "krasa_score",
    "krasa_status",
    "KrasaScore",
    "KrasaStatus",
];
/// What PGN's required tags hold where nothing is known.
const UNKNOWN_VALUES: [&str; 3] = ["?", "????.??.??", "*"];
/// The keys of a source besides its name and date.
const SOURCE_DETAILS: [&str; 5] = ["volume", "issue", "round", "problemid", "pagenumber"];
/// The keys with which old files of Olive's give the source and the award.
const OLD_CREDIT_KEYS: [&str; 4] = ["source", "date", "source-id", "distinction"];

/// A record's fields as keys of an entry.
pub struct FieldKeys {
    /// The keys that stand before the problem.
    pub credit: Vec<(&'static str, Yaml)>,
    /// Those that stand after it.
    pub rest: Vec<(&'static str, Yaml)>,
    pub comments: Vec<String>,
}

impl FieldKeys {
    pub fn new(record: &Provenance) -> FieldKeys {
        let fields = &mut record.fields.clone();
        fields.0.retain(|name, value| !is_restated(name, value));
        let mut credit = Vec::from_iter(take_list(fields, "authors"));
        credit.extend(take_source(fields));
        credit.extend(take_award(fields));
        let mut rest = Vec::from_iter(
            take_text(fields, "solution").map(|text| ("solution", Yaml::Text(text))),
        );
        rest.extend(take_list(fields, "keywords"));
        let mut comments = Vec::from_iter(take_text(fields, "comments"));
        comments.extend(
            fields
                .iter()
                .map(|(name, value)| olive_schema::field_to_comment(name, value)),
        );
        FieldKeys {
            credit,
            rest,
            comments,
        }
    }
}

/// The value of `foreignids`, which holds the record's id if it has one.
pub fn foreign_ids(record: &Provenance) -> Yaml {
    let item = |id: &str| {
        Yaml::map([
            ("domain", Yaml::Text(ID_DOMAIN.into())),
            ("problemid", Yaml::Text(id.into())),
        ])
    };
    Yaml::List(record.title().map(item).into_iter().collect())
}

/// Whether a field states the problem or an earlier answer, or holds nothing.
pub fn is_restated(name: &str, value: &str) -> bool {
    let is_unknown_tag = name.starts_with(char::is_uppercase) && UNKNOWN_VALUES.contains(&value);
    RESTATED_FIELDS.contains(&name) || Fields::is_bare_stipulation(name, value) || is_unknown_tag
}

/// Takes a field out, unless it is blank. Olive would drop such a key.
fn take_text(fields: &mut Fields, name: &str) -> Option<String> {
    fields
        .get_exact(name)
        .filter(|value| !value.trim().is_empty())?;
    fields.remove(name)
}

/// Takes out a field that the reader makes by joining the items of a list.
fn take_list(fields: &mut Fields, name: &'static str) -> Option<(&'static str, Yaml)> {
    let joined = take_text(fields, name)?;
    Some((name, Yaml::list(joined.split("; "))))
}

/// Takes out the source with its date and its details.
///
/// A record from an old file of Olive's keeps that form, which Olive converts by itself.
fn take_source(fields: &mut Fields) -> Vec<(&'static str, Yaml)> {
    if fields
        .known("source-id")
        .or(fields.known("distinction"))
        .is_some()
    {
        let take = |key| Some((key, Yaml::Text(take_text(fields, key)?)));
        return OLD_CREDIT_KEYS.into_iter().filter_map(take).collect();
    }
    let Some(name) = take_text(fields, "source") else {
        return Vec::new();
    };
    let mut source = vec![("name", Yaml::Text(name))];
    source.extend(take_date(fields).map(|date| ("date", date)));
    for key in SOURCE_DETAILS {
        match take_text(fields, &format!("source-{key}")) {
            Some(number) if yaml::is_number(&number) => source.push((key, Yaml::Plain(number))),
            Some(text) => source.push((key, Yaml::Text(text))),
            None => {}
        }
    }
    vec![("source", Yaml::map(source))]
}

/// Takes out a date such as `1921-09-04`, as a map. One of another form stays a field.
fn take_date(fields: &mut Fields) -> Option<Yaml> {
    let written = fields.get_exact("date")?;
    let numbers: Vec<u32> = written
        .split('-')
        .map(|number| number.parse().ok())
        .collect::<Option<_>>()?;
    let entries = ["year", "month", "day"].into_iter().zip(&numbers);
    let date = Yaml::map(entries.map(|(key, number)| (key, Yaml::Plain(number.to_string()))));
    let is_date = numbers
        .iter()
        .zip([9999, 12, 31])
        .all(|(number, most)| (1..=most).contains(number));
    if !is_date || olive::format_date(&date) != written {
        return None;
    }
    fields.remove("date");
    Some(date)
}

fn take_award(fields: &mut Fields) -> Option<(&'static str, Yaml)> {
    let mut award = vec![("distinction", Yaml::Text(take_text(fields, "award")?))];
    if let Some(name) = take_text(fields, "award-tourney") {
        award.push(("tourney", Yaml::map([("name", Yaml::Text(name))])));
    }
    Some(("award", Yaml::map(award)))
}
