//! One difference between a log and a player, for people and as data.

use linesmith_play::Player;
use linesmith_play::check::{Difference, Finding, LoggedMove, Side, TOLERANCE};
use linesmith_settings::{Message, message};
use serde::Serialize;

use super::advice::reason;
use crate::answer::{Named, Place};
use crate::text::{picture, row, short_number, table};

pub fn describe(Difference { logged, finding }: &Difference, player: &Player) -> Message {
    let size = player.rules().size();
    let heading = heading(logged);
    match finding {
        Finding::Impossible(impossible_move) => {
            let boards =
                side_by_side(["rows", "after"], [&logged.board, &logged.after].map(|board| picture(board, None, size)));
            message!(
                "{heading}: no placement gives \"after\":\n{}\n\n{boards}",
                reason(*impossible_move, player.rules())
            )
        }
        Finding::Worse { logged: theirs, own } => {
            let sides = [theirs, own];
            let pictures = sides.map(|side| picture(&logged.board, Some(side.chosen.placement), size));
            format!("{heading}\n\n{}\n\n{}", side_by_side(["log", "player"], pictures), values_table(sides, player))
                .into()
        }
    }
}

fn heading(logged: &LoggedMove) -> String {
    /// The most previews that any player looks at.
    const SHOWN: usize = 6;
    let previews: String = logged.previews.iter().take(SHOWN).map(|piece| piece.letter()).collect();
    let previews = if previews.is_empty() { previews } else { format!(", preview {previews}") };
    let held = logged.held.map(|held| format!(", held {held}")).unwrap_or_default();
    format!("Line {}, piece {}{previews}{held}", logged.line, logged.piece)
}

/// Two pictures under their titles, with their floors level.
fn side_by_side(titles: [&str; 2], pictures: [String; 2]) -> String {
    let height = pictures.iter().map(|picture| picture.lines().count()).max().unwrap_or(0);
    let mut rows = vec![row!["", titles[0], "", titles[1]]];
    for above_floor in (0..height).rev() {
        let [left, right] = pictures.each_ref().map(|picture| {
            let sky = ".".repeat(picture.lines().last().map_or(0, str::len));
            picture.lines().rev().nth(above_floor).map_or(sky, str::to_owned)
        });
        rows.push(row!["", left, "", right]);
    }
    table("<<<<", &rows)
}

fn values_table(sides: [&Side; 2], player: &Player) -> String {
    let searches = player.previews_wanted() > 0;
    let mut rows = vec![row!["", "", "weight", "log", "player"]];
    let mut lists = vec![&sides[0].values, &sides[1].values];
    if searches {
        rows[0].extend(row!["log, path's end", "player, path's end"]);
        lists.extend(sides.map(|side| &side.last_values));
    }
    if player.has_net() {
        rows[0][1] = "for the shortlist".into();
    }
    for (index, (term, weight)) in player.weights().iter().enumerate() {
        let mut cells = row!["", term, short_number(weight)];
        cells.extend(lists.iter().map(|values| values.get(index).map(|&value| number(value)).unwrap_or_default()));
        rows.push(cells);
    }
    let size_of = |values: &&Vec<f64>| -> f64 {
        player.weights().iter().zip(*values).map(|((_, weight), value)| (weight * value).abs()).sum()
    };
    let size = if player.has_net() { 0.0 } else { lists.iter().map(size_of).fold(0.0, f64::max) };
    let scores = without_noise(sides.map(|side| side.score), size);
    let [theirs, own] = [0, 1].map(|index| match (scores[index], sides[index].fatal) {
        (Some(score), false) => number(score),
        (Some(score), true) => format!("{} (fatal)", number(score)),
        (None, _) => "fatal".to_owned(),
    });
    rows.push(row!["", if player.has_net() { "minus the hazard" } else { "score" }, "", theirs, own]);
    if searches {
        let [theirs, own] = without_noise(sides.map(|side| side.path_value), size)
            .map(|value| value.map_or("no path kept".to_owned(), number));
        rows.push(row!["", "path value", "", "", "", theirs, own]);
    } else if sides[0].path_value.is_none() && !sides[0].fatal {
        rows.push(row!["", if player.has_net() { "shortlist" } else { "style" }, "", "ruled out"]);
    }
    table("<<>>>>>", &rows)
}

/// Rounds away the errors of 32-bit sums whose terms have this summed size, unless that would hide which is greater.
fn without_noise(scores: [Option<f64>; 2], size: f64) -> [Option<f64>; 2] {
    let round = |score: f64| {
        let step = 10f64.powf((TOLERANCE * size.max(score.abs())).log10().ceil());
        // Adding 0 turns -0 into 0.
        if step.is_normal() { (score / step).round() * step + 0.0 } else { score }
    };
    let rounded = scores.map(|score| score.map(round));
    if rounded[0].partial_cmp(&rounded[1]) == scores[0].partial_cmp(&scores[1]) { rounded } else { scores }
}

/// With the digits that a 32-bit float has.
fn number(value: f64) -> String {
    let is_plain = value == 0.0 || (1e-4..1e9).contains(&value.abs());
    if is_plain { (value as f32).to_string() } else { format!("{value:.6e}") }
}

/// One move on which they differ. docs/reference/json.md explains each key.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Differing {
    Impossible { line: usize, impossible: Message },
    Worse { line: usize, log: Box<Chosen>, player: Box<Chosen> },
}

#[derive(Debug, Serialize)]
pub struct Chosen {
    #[serde(flatten)]
    pub place: Place,
    pub hold: bool,
    pub fatal: bool,
    pub after: Vec<String>,
    pub features: Named,
    pub score: Option<f64>,
    pub path_value: Option<f64>,
}

pub fn as_data(Difference { logged, finding }: &Difference, player: &Player) -> Differing {
    let (rules, line) = (player.rules(), logged.line);
    let chosen = |side: &Side| {
        Box::new(Chosen {
            place: side.chosen.placement.into(),
            hold: side.chosen.hold,
            fatal: side.fatal,
            after: logged.board.suppose(side.chosen.placement, rules, true).rows(rules.size()),
            features: Named::of_terms(player, &side.values),
            score: side.score,
            path_value: side.path_value.filter(|_| player.previews_wanted() > 0),
        })
    };
    match finding {
        Finding::Impossible(impossible) => Differing::Impossible { line, impossible: reason(*impossible, rules) },
        Finding::Worse { logged, own } => Differing::Worse { line, log: chosen(logged), player: chosen(own) },
    }
}
