//! PGN with the solution as variations and the findings as comments and arrows.

use shakmaty::{Chess, Color, Move, Position};

use crate::entry::{Answer, Entry, Meta};
use crate::scoring::Walk;
use crate::{Attack, Error, Finding, Profile, notation, text};

/// Moves beyond the main line. A Lichess study takes 3,000 in a chapter.
const MAX_MOVES: usize = 2000;
/// The tags of the source that would be untrue of this game.
const DROPPED_TAGS: [&str; 7] =
    ["FEN", "SetUp", "PlyCount", "Variant", "Stipulation", "KrasaScore", "solution"];

/// A move and the moves that can follow it, the principal one first.
struct Branch {
    played: Move,
    replies: Vec<Branch>,
}

pub fn game(answer: &Answer, profile: &Profile) -> Result<String, Error> {
    let entry = &answer.entry;
    let Some(position) = entry.position() else {
        return Ok(format!("% {}\n\n", entry.excuse()));
    };
    // A solution too large to analyse still has its keys and its main line.
    let analysis = answer.analysis.as_ref().or_else(|| answer.scored()?.0.analysis().ok());
    let mut tree = analysis.map(|analysis| branches(&analysis.keys)).unwrap_or_default();
    for key in entry.keys.iter().rev().filter_map(|key| notation::parse_move(&position, key)) {
        promote(&mut tree, &[key]);
    }
    promote(&mut tree, &entry.line(&position));

    let walk = answer.scored().map(|(solution, _)| Walk::explaining(profile, solution));
    let mut movetext = Movetext { words: Vec::new(), walk, room: MAX_MOVES, is_pruned: false };
    movetext.line(&position, &tree, true)?;
    let whole = answer
        .evaluation
        .iter()
        .flat_map(|evaluation| &evaluation.findings)
        .filter(|f| f.ply.is_none());
    let opening = [
        entry.task().map(|task| task + "."),
        entry.score().map(|score| format!("Beauty {score:.2}.")),
        entry.message.as_ref().map(|message| format!("{}: {message}.", entry.status.name())),
        movetext.is_pruned.then(|| "Some variations are left out.".into()),
    ];
    let opening: Vec<String> = opening.into_iter().flatten().chain(whole.map(sentence)).collect();
    let words =
        format!("{{ {} }} {} *", comment_text(&opening.join(" ")), movetext.words.join(" "));
    Ok(format!("{}\n{}\n\n", tags(entry, &position), folded(&words)))
}

/// Lines of about 80 columns. None starts with `[` or `%`, which mean something there.
fn folded(words: &str) -> String {
    let mut lines = vec![String::new()];
    let mut in_command = false;
    for word in words.split_whitespace() {
        let may_break = !in_command && !word.starts_with(['[', '%']);
        in_command = word.starts_with("[%");
        match lines.last_mut() {
            Some(line) if line.is_empty() => line.push_str(word),
            Some(line) if !may_break || line.len() + word.len() < 79 => {
                *line = format!("{line} {word}")
            }
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n")
}

fn tags(entry: &Entry, position: &Chess) -> String {
    let credit = Some(entry.credit()).filter(|credit| !credit.is_empty());
    let roster = [
        ("Event", &*entry.id),
        ("Site", &*entry.link().unwrap_or("?".into())),
        ("Date", "????.??.??"),
        ("Round", "?"),
        ("White", credit.as_deref().unwrap_or("?")),
        ("Black", "?"),
        ("Result", "*"),
    ]
    .map(|(name, value)| (name.to_owned(), value.to_owned()));
    let mut tags = Meta::from(roster);
    for (name, value) in
        entry.meta.iter().filter(|(name, _)| !DROPPED_TAGS.contains(&name.as_str()))
    {
        let name = if name == "Result" && value != "*" { "GameResult" } else { name };
        tags.insert(text::identifier(name), value.clone());
    }
    let own = [
        ("Variant", position.castles().mode().is_chess960().then(|| "Chess960".into())),
        ("SetUp", Some("1".into())),
        ("FEN", entry.fen.clone()),
        ("Stipulation", entry.mate.map(|mate| format!("#{mate}"))),
        ("KrasaId", Some(entry.id.clone())),
        ("KrasaScore", entry.score().map(|score| format!("{score:.4}"))),
    ];
    tags.extend(own.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))));
    tags.iter().map(|(name, value)| format!("[{name} {}]\n", text::quoted(value))).collect()
}

fn branches(attacks: &[Attack]) -> Vec<Branch> {
    let branch = |attack: &Attack| {
        let defences = attack.variations.iter().chain(&attack.idle_play);
        let replies =
            defences.map(|d| Branch { played: d.played, replies: branches(&d.continuations) });
        Branch { played: attack.played, replies: replies.collect() }
    };
    attacks.iter().map(branch).collect()
}

/// Makes `line` the principal one, adding the moves that are missing.
fn promote(options: &mut Vec<Branch>, line: &[Move]) {
    let Some((&played, rest)) = line.split_first() else { return };
    let known = options.iter().position(|option| option.played == played);
    let branch =
        known.map_or(Branch { played, replies: Vec::new() }, |index| options.remove(index));
    promote(&mut options.insert_mut(0, branch).replies, rest);
}

struct Movetext<'a> {
    words: Vec<String>,
    walk: Option<Walk<'a>>,
    room: usize,
    is_pruned: bool,
}

impl Movetext<'_> {
    /// Writes the first option, the others as variations, then what follows the first.
    fn line(&mut self, position: &Chess, options: &[Branch], numbered: bool) -> Result<(), Error> {
        let Some((first, others)) = options.split_first() else { return Ok(()) };
        self.room = self.room.saturating_sub(1);
        let after = notation::after(position, first.played);
        if numbered || position.turn() == Color::White {
            self.words.push(notation::move_number(position));
        }
        self.words.push(notation::san(position, first.played));
        let slot = self.words.len();
        self.words.push(String::new());
        for other in others {
            if self.room == 0 {
                self.is_pruned = true;
                break;
            }
            self.words.push("(".into());
            self.line(position, std::slice::from_ref(other), true)?;
            self.words.push(")".into());
        }
        if let Some(walk) = &mut self.walk {
            self.words[slot] = comment(&walk.explain(first.played, &after)?);
        }
        self.line(&after, &first.replies, !others.is_empty() || !self.words[slot].is_empty())?;
        self.walk.iter_mut().for_each(Walk::leave);
        Ok(())
    }
}

fn sentence(finding: &Finding) -> String {
    format!("{} ({} {:+.1})", finding.text, finding.motif, finding.points)
}

fn comment_text(text: &str) -> String {
    text::one_line(text).replace(['{', '['], "(").replace(['}', ']'], ")")
}

fn comment(findings: &[Finding]) -> String {
    if findings.is_empty() {
        return String::new();
    }
    let command = |name: &str, mut marks: Vec<String>| {
        marks.sort();
        marks.dedup();
        if marks.is_empty() { String::new() } else { format!(" [%{name} {}]", marks.join(",")) }
    };
    let squares =
        findings.iter().flat_map(|finding| &finding.squares).map(|square| format!("Y{square}"));
    let arrows = findings
        .iter()
        .flat_map(|finding| &finding.arrows)
        .map(|(from, to)| format!("G{from}{to}"));
    let sentences = comment_text(&findings.iter().map(sentence).collect::<Vec<_>>().join(" "));
    format!(
        "{{ {sentences}{}{} }}",
        command("csl", squares.collect()),
        command("cal", arrows.collect())
    )
}
