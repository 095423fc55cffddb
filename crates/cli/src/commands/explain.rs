use std::path::PathBuf;

use clap::Args;
use linesmith_formats::read_position;
use linesmith_play::{Bot, Explained, Explanation, Player};
use linesmith_sim::keys::{Falling, Key, Tap};
use linesmith_sim::{Move, Moves, Piece, RuleSettings, Spin};
use serde_json::{Map, Value, json};

use crate::failure::Failure;
use crate::output::{announce_if_a_stream, picture, print, row, short_number, table, warn_if};
use crate::players::PlayerFlags;

/// The settings that bear on one piece's placements and their scores.
const OF_ONE_PIECE: [&str; 19] = [
    "game",
    "board",
    "moves",
    "kicks",
    "tap_hz",
    "tap_gaps",
    "level",
    "overflow",
    "style",
    "clear_bonus",
    "thresholds",
    "clear_rows",
    "avoid_fatal",
    "fill_slots",
    "clear_attack",
    "mini_attack",
    "spin_attack",
    "combo_attack",
    "perfect_attack",
];

#[derive(Args)]
pub struct Explain {
    /// A preset, a weights file or a run's folder
    player: String,
    /// A file with a row a line, top first, as . and X [default: the empty board]
    #[arg(long, value_name = "FILE")]
    position: Option<PathBuf>,
    /// The piece to place: I, O, T, Z, S, J or L
    #[arg(long)]
    piece: Piece,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: PlayerFlags,
}

impl Explain {
    pub fn run(self) -> Result<(), Failure> {
        // The others are warned of below, for a better reason.
        let player = self.flags.load(&self.player, &|key| !OF_ONE_PIECE.contains(&key))?;
        for key in self.flags.game.given() {
            warn_if(!OF_ONE_PIECE.contains(&key), key, "explain scores the one piece, and does not look ahead");
        }
        self.position.as_deref().inspect(|path| announce_if_a_stream(path));
        let rules = player.rules();
        let read = |path: &PathBuf| read_position(path, rules.size()).map_err(|error| Failure::in_file(path, error));
        let board = self.position.as_ref().map(read).transpose()?.unwrap_or_default();
        let mut bot = Bot::new(&player);
        let explanation = bot.explain(&board, self.piece);
        let best = explanation.best.map(|best| explanation.placements[best].placement);
        let route = Falling::spawn(self.piece, &board, rules).zip(best);
        let spin = explanation.best.map(|best| explanation.placements[best].spin).unwrap_or_default();
        let keys = route.and_then(|(spawn, best)| bot.keys(spawn, Move::new(best).spinning(spin), &board));
        let taps = route.and_then(|(spawn, best)| bot.taps(spawn, best, &board));

        let listed = explanation.placements.iter().filter(|seen| seen.is_in_the_running()).count();
        let of_inputs = |best| if listed > 1 { bot.pulls(&board, best) } else { Vec::new() };
        let pulls = best.filter(|_| player.has_net()).map(of_inputs);

        if self.json {
            let placements: Vec<Value> =
                explanation.placements.iter().map(|seen| placement_json(seen, &player)).collect();
            let mut value = json!({ "placements": placements, "best": explanation.best, "keys": keys, "rules": RuleSettings::from(rules) });
            if let Some(pulls) = pulls {
                value["inputs"] = pulls.into_iter().collect();
            }
            if rules.moves() == Moves::Taps {
                let as_json = |tap: &Tap| json!({ "frame": tap.frame, "keys": tap.keys().collect::<Vec<_>>() });
                value["taps"] = json!(taps.map(|taps| taps.iter().map(as_json).collect::<Value>()));
            }
            return print(value);
        }
        let choice = match explanation.best.map(|best| &explanation.placements[best]) {
            Some(best) => {
                format!(
                    "Best, without looking ahead: {} at column {}{}{}\n{}",
                    best.placement.shape(),
                    best.placement.column(),
                    if spin == Spin::None { String::new() } else { format!(", by a {spin} T-spin") },
                    if best.fatal { ", which loses the game" } else { "" },
                    how_to_get_there(&keys.unwrap_or_default(), taps.as_deref())
                )
            }
            None => "No placement survives.".into(),
        };
        print(format!(
            "Rules: {rules}\n\n{}\n\n{}\n\n{}{choice}",
            picture(&board, best, rules.size()),
            placement_table(&explanation, &player),
            pulls.map(about_the_net).unwrap_or_default()
        ))
    }
}

fn how_to_get_there(keys: &[Key], taps: Option<&[Tap]>) -> String {
    match taps {
        None => format!("Keys: {}", keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" ")),
        Some([]) => "Taps: none; let it fall".to_owned(),
        Some(taps) => {
            format!("Taps: {}", taps.iter().map(Tap::to_string).collect::<Vec<_>>().join(", "))
        }
    }
}

/// How to read a net's table, and what each of its inputs made of its choice.
fn about_the_net(mut pulls: Vec<(String, f64)>) -> String {
    const LEGEND: &str = "That weighted sum makes the shortlist, which is marked + or *, and the net chooses only from that.\n\
                          The score is minus the net's hazard: 1 more is e times safer.";
    /// Less than this would be shown as 0.
    const LEAST_PULL: f64 = 0.005;
    pulls.retain(|(_, pull)| pull.abs() >= LEAST_PULL);
    if pulls.is_empty() {
        return format!("{LEGEND}\n\n");
    }
    pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
    let rows: Vec<_> = pulls.iter().map(|(input, pull)| row!["", input, format!("{pull:+.2}")]).collect();
    format!("{LEGEND}\nHow much each input lifts the best above the shortlist's mean:\n{}\n\n", table("<<>", &rows))
}

fn placement_json(seen: &Explained, player: &Player) -> Value {
    let at = seen.placement;
    let mut value =
        json!({ "shape": at.shape().to_string(), "column": at.column(), "row": at.row(), "fatal": seen.fatal });
    if player.rules().is_guideline() {
        value["spin"] = json!(seen.spin);
    }
    if seen.is_scored() {
        let features =
            player.weights().iter().zip(&seen.values).map(|((term, _), value)| (term.to_string(), json!(value)));
        value["lines"] = json!(seen.lines);
        value["score"] = json!(seen.score);
        value["features"] = features.collect::<Map<_, _>>().into();
        if player.has_net() {
            value["shortlisted"] = json!(!seen.passed_over);
        }
    }
    value
}

/// Features head their columns by number, as their names would not fit a terminal.
fn placement_table(explanation: &Explanation, player: &Player) -> String {
    let terms = player.weights().iter().len();
    let mut rows = vec![row!["", "shape", "column", "row", "lines", "score"]];
    rows[0].extend((1..=terms).map(|number| format!("f{number}")));
    for (index, seen) in explanation.placements.iter().enumerate() {
        let at = seen.placement;
        let mark = match explanation.best == Some(index) {
            true => "*",
            false if player.has_net() && seen.is_in_the_running() => "+",
            false => "",
        };
        let mut cells = row![mark, at.shape(), at.column(), at.row()];
        let score = if (0.1..1e9).contains(&seen.score.abs()) {
            format!("{:.2}", seen.score)
        } else {
            short_number(seen.score)
        };
        cells.extend(match (seen.fatal, seen.is_scored()) {
            (false, _) => row![seen.lines, score],
            (true, true) => row!["fatal", score],
            (true, false) => row!["", "fatal"],
        });
        cells.extend(seen.values.iter().map(|&value| (value as f32).to_string()));
        rows.push(cells);
    }
    let legend = (1..)
        .zip(player.weights().iter())
        .map(|(number, (term, weight))| row![format!("f{number}"), term, format!("× {}", short_number(weight))]);
    format!(
        "{}\n\n{}",
        table(&format!("<<>>>>{}", ">".repeat(terms)), &rows),
        table("<<<", &legend.collect::<Vec<_>>())
    )
}
