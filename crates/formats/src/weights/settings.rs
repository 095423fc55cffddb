//! The rules, the search and the formulas that a weights file records.

use linesmith_settings::words::{did_you_mean, quote, same, squash};
use linesmith_settings::{Code, Diagnose, Diagnostic, SettingError, Settings, flag_with, message};
use linesmith_sim::{RuleSettings, Size};

use super::vocabulary::names_setting;
use crate::error::{Error, malformed};
use crate::tree::{Entry, Node};

/// Settings whose names are also everyday words, which a file may well use for notes of its own.
const EVERYDAY_WORDS: [&str; 5] = ["style", "aim", "moves", "length", "thresholds"];
/// Rules that are not read outside their table, as a log may record the same.
pub(super) const MAYBE_RULES: [&str; 4] = ["length", "game", "level", "board_size"];
/// Names for the board's width, and for its height.
const SIDES: [&[&str]; 2] = [&["width", "columns", "cols", "board_width"], &["height", "rows", "board_height"]];

#[derive(Debug, Default)]
pub(super) struct Recorded {
    /// Each setting's table, unless it stood in none, its key and its value as text.
    settings: Vec<(Option<String>, String, String)>,
    pub(super) formulas: Vec<(String, String)>,
    /// The key and the value of each of `SIDES`.
    sides: [Option<(String, String)>; 2],
}

impl Recorded {
    /// Adds the table of rules, of the search or of formulas.
    pub(super) fn add_table(&mut self, table: &str, entries: &[Entry]) -> Result<(), Error> {
        for (key, value) in entries.iter().filter(|(_, value)| *value != Node::Null) {
            if !same(table, "formulas") {
                self.settings.push((Some(table.to_owned()), key.clone(), value.to_text()));
            } else if value.is_container() {
                return malformed(format!("formula {} is not text; write it in quotes", quote(key)));
            } else {
                self.formulas.push((key.clone(), value.to_text()));
            }
        }
        Ok(())
    }

    /// Adds a setting that stands in no table.
    pub(super) fn add_loose(&mut self, key: &str, value: &Node) {
        self.settings.push((None, key.to_owned(), value.to_text()));
    }

    /// Adds the board's width or height, if this is one.
    pub(super) fn add_side(&mut self, key: &str, value: &Node) -> bool {
        let side =
            SIDES.iter().position(|names| names.iter().any(|name| same(name, key))).filter(|_| value.is_a_count());
        side.inspect(|&side| _ = self.sides[side].get_or_insert((key.to_owned(), value.to_text()))).is_some()
    }

    /// Makes a board of its width and height, unless one is given or they make none. Says which it did.
    pub(super) fn settle_sides(&mut self) -> Option<String> {
        let (keys, lengths): (Vec<_>, Vec<_>) =
            self.sides.iter().flatten().map(|(key, length)| (quote(key), length.as_str())).unzip();
        let (keys, board) = (keys.join(" and "), lengths.join("x"));
        if lengths.len() == 2
            && board.parse::<Size>().is_ok()
            && !self.settings.iter().any(|(_, key, _)| same(key, "board"))
        {
            self.settings.push((Some("rules".into()), "board".into(), board.clone()));
            return Some(format!("read {keys} as the board, {board}"));
        }
        (!keys.is_empty()).then(|| format!("skipped {keys}; for the board's size, write board = \"10x20\""))
    }

    /// The settings of the table with this name, and the loose ones that belong in it.
    /// What became of each loose one goes to `notes`.
    pub(super) fn group<S: Settings>(&self, name: &str, notes: &mut Vec<Diagnostic>) -> Result<S, Error> {
        let mut group = S::default();
        let mut given: Vec<(&str, &str)> = Vec::new();
        let refuse = |error: SettingError| malformed(format!("in \"{name}\": {error}"));
        for (table, key, text) in
            self.settings.iter().filter(|(table, ..)| table.as_ref().is_none_or(|table| same(table, name)))
        {
            let Some(setting) = S::ALL.iter().find(|setting| names_setting(key, setting)) else {
                if table.is_none() {
                    continue;
                }
                let keys: Vec<&str> = S::ALL.iter().map(|setting| setting.key).collect();
                let advice = format!("{}its keys are {}", did_you_mean(key, &keys), keys.join(", "));
                return refuse(SettingError::Unknown { key: key.clone(), advice });
            };
            match given.iter().find(|(earlier, _)| *earlier == setting.key) {
                Some((_, earlier)) if earlier != text => return refuse(SettingError::Twice { key: key.clone() }),
                Some(_) => {}
                None => given.push((setting.key, text)),
            }
            match (group.set(setting.key, text), table) {
                (Ok(()), Some(_)) => {}
                (Ok(()), None) => notes
                    .push(Diagnostic::info(Code::Reading, format!("read {} as a setting of the {name}", quote(key)))),
                (Err(error), None) if EVERYDAY_WORDS.contains(&setting.key) => {
                    let note = format!("took {} for a note, as it is no setting: {error}", quote(key));
                    notes.push(Diagnostic::warning(Code::Reading, note).about(setting.key));
                }
                (Err(error), Some(_)) => return refuse(error),
                (Err(error), None) => {
                    return malformed(message!(
                        "{}; if it is only a note, add {}",
                        error.diagnostic().text(),
                        flag_with("ignore", squash(key))
                    ));
                }
            }
        }
        Ok(group)
    }
}

/// Whether this names one of linesmith's games, which a log's count of games cannot.
pub(super) fn names_a_game(key: &str, value: &Node) -> bool {
    same(key, "game") && RuleSettings::default().set("game", &value.to_text()).is_ok()
}

/// The names that any table of formulas in the tree defines.
pub(super) fn defined_names<'a>(node: &'a Node, names: &mut Vec<&'a str>) {
    match node {
        Node::List(items) => items.iter().for_each(|item| defined_names(item, names)),
        Node::Map(entries) => {
            for (key, value) in entries {
                match value {
                    Node::Map(formulas) if same(key, "formulas") => {
                        names.extend(formulas.iter().map(|(name, _)| name.as_str()));
                    }
                    _ => defined_names(value, names),
                }
            }
        }
        _ => {}
    }
}
