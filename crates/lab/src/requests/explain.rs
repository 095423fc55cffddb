use std::path::PathBuf;

use linesmith_formats::read_position;
use linesmith_play::{Bot, Explained, Explanation, Player};
use linesmith_settings::Need;
use linesmith_sim::keys::{Falling, Key, Tap};
use linesmith_sim::{Board, Move, Moves, Piece, Reach, RuleSettings, Spin};
use serde::Serialize;

use crate::answer::{Answer, Named, Place};
use crate::failure::Failure;
use crate::lab::Lab;
use crate::players::PlayerOptions;
use crate::sources::PlayerSource;
use crate::text::{picture, row, short_number, table};

/// Shows how a player scores each placement of a piece.
#[allow(missing_docs)]
pub struct Explain {
    pub player: PlayerSource,
    /// The file of a board.
    pub position: Option<PathBuf>,
    /// Without a file, the board as such a file has it. It may be empty.
    pub rows: String,
    pub piece: Piece,
    pub options: PlayerOptions,
}

/// What [`Explain`] gives. docs/reference/json.md explains each key.
#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct Scored {
    pub placements: Vec<Placed>,
    pub best: Option<usize>,
    pub keys: Option<Vec<Key>>,
    pub rules: RuleSettings,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inputs: Option<Named>,
    /// It is left out unless moves are by taps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub taps: Option<Option<Vec<Tapped>>>,
}

#[derive(Debug, Serialize)]
pub struct Tapped {
    pub frame: i64,
    pub keys: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Placed {
    #[serde(flatten)]
    pub place: Place,
    pub fatal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spin: Option<Spin>,
    #[serde(flatten)]
    pub score: Option<Score>,
}

#[derive(Debug, Serialize)]
pub struct Score {
    pub lines: u32,
    pub score: f64,
    pub features: Named,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortlisted: Option<bool>,
}

impl Explain {
    /// Scores the placements.
    pub fn run(self, lab: &Lab) -> Result<Answer<Scored>, Failure> {
        let reason = "explain scores the one piece, and does not look ahead";
        let mut idle = self.options.game.clone();
        let has_a_limit = idle.rules.lines.take().is_some();
        idle.warn_without(&[Need::WholeGames, Need::SeveralPieces], reason, lab);
        let is_tried = self.options.game.rules.reach == Some(Reach::Tried);
        lab.warn_if(is_tried, "reach", "a player that tries its moves scores every drop, and explain plays none");
        let player = self.options.load(&self.player, &|_| false, lab)?;
        lab.warn_if(has_a_limit && !player.weights().reads_the_lines_left(), "lines", reason);
        self.position.as_deref().inspect(|path| lab.announce_if_a_stream(path));
        let rules = player.rules();
        let read = |path: &PathBuf| read_position(path, rules.size()).map_err(|error| Failure::of_file(path, error));
        let board = self.position.as_ref().map_or_else(
            || Board::parse(&self.rows, rules.size()).map_err(|error| Failure::from(error).within("position")),
            read,
        )?;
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

        let choice = match explanation.best.map(|best| &explanation.placements[best]) {
            Some(best) => {
                format!(
                    "The best placement, without looking ahead, is {} at column {}{}{}.\n{}",
                    best.placement.shape(),
                    best.placement.column(),
                    if spin == Spin::None { String::new() } else { format!(", by a {spin} T-spin") },
                    if best.fatal { ", which loses the game" } else { "" },
                    how_to_get_there(keys.as_deref().unwrap_or_default(), taps.as_deref())
                )
            }
            None => "No placement survives.".into(),
        };
        let text = format!(
            "{choice}\n\n{}\n\n{}\n\n{}Rules: {rules}",
            picture(&board, best, rules.size()),
            placement_table(&explanation, &player),
            pulls.clone().map(about_the_net).unwrap_or_default()
        );
        let tapped = |tap: &Tap| Tapped { frame: tap.frame_from_the_spawn(), keys: tap.words() };
        let scored = Scored {
            placements: explanation.placements.iter().map(|seen| placed(seen, &player)).collect(),
            best: explanation.best,
            keys,
            rules: rules.into(),
            inputs: pulls.map(Named),
            taps: (rules.moves() == Moves::Taps).then(|| taps.map(|taps| taps.iter().map(tapped).collect())),
        };
        Ok(Answer::new(scored, text))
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

fn placed(seen: &Explained, player: &Player) -> Placed {
    Placed {
        place: seen.placement.into(),
        fatal: seen.fatal,
        spin: player.rules().has_spins().then_some(seen.spin),
        score: seen.is_scored().then(|| Score {
            lines: seen.lines,
            score: seen.score,
            features: Named::of_terms(player, &seen.values),
            shortlisted: player.has_net().then_some(!seen.passed_over),
        }),
    }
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
