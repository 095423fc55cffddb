//! What a search for features has found, as the rows and the pictures that a summary and a report share.

use linesmith_discover::{Example, sentence_for};
use linesmith_evolve::{Checkpoint, Findings, Found};
use linesmith_features::Term;
use linesmith_play::{Judge, Player};
use linesmith_sim::{Purpose, Size, StreamKey};
use serde::Serialize;
use web_time::Instant;

use crate::answer::Named;
use crate::failure::Failure;
use crate::lab::Lab;
use crate::standing::Mean;
use crate::text::{picture, row, short_number, table};

/// A player is timed this often, for about that long each time.
const TIMINGS: u64 = 3;
const SECONDS_OF_A_TIMING: f64 = 0.02;
/// The games that are played together fill the vectors. Each is cut short, so that they last equally long.
const MOST_GAMES: u64 = 256;
const LEAST_PIECES_IN_A_GAME: u64 = 100;

/// The best player of one size.
#[derive(Debug, Clone, Serialize)]
#[allow(missing_docs)]
pub struct SizeRow {
    pub terms: usize,
    pub mean: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub capped: u64,
    /// On one core, if it was timed.
    pub pieces_per_second: Option<f64>,
    pub weights: Named,
    pub formulas: Named<String>,
    pub meanings: Named<String>,
}

impl SizeRow {
    /// One for each size that `run` has found a player of, the smallest first. They are not timed.
    pub fn all_of(run: &Checkpoint) -> Vec<Self> {
        let of_a_size = |Found { player, verdict }: &Found| Self {
            terms: player.weights().terms().len(),
            mean: verdict.figure.map(|figure| figure.mean),
            interval: verdict.figure.map(|figure| figure.interval),
            capped: verdict.capped,
            pieces_per_second: None,
            weights: Named(player.weights().iter().map(|(term, weight)| (term.to_string(), weight)).collect()),
            formulas: Named(player.weights().formulas().entries()),
            meanings: Named(player.weights().terms().map(|term| (term.to_string(), sentence_for(term))).collect()),
        };
        run.findings().iter().flat_map(|findings| &findings.sizes).map(of_a_size).collect()
    }

    /// The same, each timed on this machine.
    pub(crate) fn timed(run: &Checkpoint, lab: &Lab) -> Result<Vec<Self>, Failure> {
        let mut rows = Self::all_of(run);
        for (row, found) in rows.iter_mut().zip(run.findings().iter().flat_map(|findings| &findings.sizes)) {
            row.pieces_per_second = speed(&found.player, lab)?;
        }
        Ok(rows)
    }
}

/// The pieces that `player` places in a second of whole games on one core, by the best of a few timings.
fn speed(player: &Player, lab: &Lab) -> Result<Option<f64>, Failure> {
    let Ok(one_thread) = rayon::ThreadPoolBuilder::new().num_threads(1).build() else { return Ok(None) };
    let pieces = (SECONDS_OF_A_TIMING * player.pieces_in_a_second()) as u64;
    let games = (pieces / LEAST_PIECES_IN_A_GAME).clamp(1, MOST_GAMES);
    let judge = Judge::default().on(lab.judge.backend()).watched_by(&lab.monitor);
    let mut best: f64 = 0.0;
    for _ in 0..TIMINGS {
        let started = Instant::now();
        let cap = (pieces / games).max(LEAST_PIECES_IN_A_GAME);
        let played = one_thread.install(|| judge.games(player, StreamKey::new(1, Purpose::Evaluation), games, cap))?;
        best = best.max(played.pieces as f64 / started.elapsed().as_secs_f64());
    }
    Ok(Some(best).filter(|&best| best.is_normal()))
}

/// How the columns of [`size_table`] are aligned.
pub const SIZE_ALIGNMENT: &str = ">>>><";

/// A heading, and a row for each size. `rows` are those of the same findings.
pub fn size_table(run: &Checkpoint, findings: &Findings, rows: &[SizeRow]) -> Vec<Vec<String>> {
    let mut cells = vec![row!["terms", run.experiment().score_name(), "95% interval", "pieces a second", "change"]];
    let mut before: Vec<&Term> = Vec::new();
    for (Found { player, verdict }, size) in findings.sizes.iter().zip(rows) {
        let own: Vec<&Term> = player.weights().terms().collect();
        let only_in = |these: &[&Term], those: &[&Term], sign: &str| -> Vec<String> {
            these.iter().filter(|term| !those.contains(term)).map(|term| format!("{sign} {term}")).collect()
        };
        let change = match before.is_empty()
            && own.iter().map(ToString::to_string).eq(run.experiment().features().iter().cloned())
        {
            true => "the start's terms, with new weights".into(),
            false => [only_in(&own, &before, "+"), only_in(&before, &own, "-")].concat().join(", "),
        };
        let [mean, interval] = Mean::from(verdict).cells();
        let speed = size.pieces_per_second.map(|speed| short_number(format!("{speed:.1e}").parse().unwrap_or(speed)));
        cells.push(row![size.terms, mean, interval, speed.unwrap_or_default(), change]);
        before = own;
    }
    cells
}

/// A board twice: with the piece where the term makes the player put it, and where it would go without.
pub fn example_picture(example: &Example, size: Size) -> String {
    let pictures = example.placements.map(|placement| picture(&example.board, Some(placement), size));
    // The last line of each has the columns' numbers.
    let [with, without] = pictures.each_ref().map(|picture| picture.lines().rev().skip(1).collect::<Vec<_>>());
    let empty = ".".repeat(size.width());
    let line =
        |y: usize| [&with, &without].map(|lines| lines.get(y).map_or(empty.clone(), |&line| line.to_owned())).to_vec();
    let [own, other] = example.values.map(|value| format!("value {}", short_number(value)));
    let mut rows = vec![row!["with it", "without it"]];
    rows.extend((0..with.len().max(without.len())).rev().map(line));
    rows.push(row![own, other]);
    table("<<", &rows.into_iter().map(|row| row![format!("{}  ", row[0]), row[1]]).collect::<Vec<_>>())
}
