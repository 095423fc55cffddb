use std::path::PathBuf;
use std::time::Duration;

use linesmith_evolve::charts;
use linesmith_evolve::charts::Chart;
use linesmith_play::{Figure, Measurement, Player, SearchSettings};
use linesmith_settings::{Code, Message, flag, message, switch};
use linesmith_sim::{Aim, RuleSettings};
use serde::Serialize;
use web_time::Instant;

use crate::answer::Answer;
use crate::destinations::Force;
use crate::evaluator::OwnGame;
use crate::failure::Failure;
use crate::form::{Form, Section};
use crate::lab::Lab;
use crate::measuring::duels::{Duelled, Duels};
use crate::measuring::own_game::{self, Difference};
use crate::measuring::{Figures, Measuring, MethodSettings};
use crate::players::{Entrant, PlayerOptions, describe_search};
use crate::sources::PlayerSource;
use crate::standing::{Mean, Standing};
use crate::text::{percent, row, short_number, table};

/// The time for all the players, unless the user says how well to measure, and the least for each of many.
const USUAL_TIME: Duration = Duration::from_secs(45);
const LEAST_TIME_PER_PLAYER: Duration = Duration::from_secs(10);

/// Measures several players under the first one's rules.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Compare {
    pub players: Vec<PlayerSource>,
    /// Where to draw the result too.
    pub chart: Option<PathBuf>,
    pub method: MethodSettings,
    pub force: Force,
    pub own_game: OwnGame,
    pub options: PlayerOptions,
}

/// What [`Compare`] gives. docs/reference/json.md explains each key.
#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct Comparison {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<RuleSettings>,
    pub seed: u64,
    pub players: Players,
    /// The text's table, with each player's figure. The headings come first. Duels and the user's own game have none.
    #[serde(skip)]
    pub table: Vec<(Vec<String>, Option<Figure>)>,
}

impl Comparison {
    /// For each player, each game's score, where it played whole games alone.
    pub fn per_game(&self) -> Vec<Option<Vec<f64>>> {
        match &self.players {
            Players::Measured(all) => all.iter().map(|one| one.figures.per_game.clone()).collect(),
            Players::Duelled(all) => vec![None; all.len()],
            Players::InTheUsersGame(all) => all.iter().map(|one| Some(one.own.per_game.clone())).collect(),
        }
    }
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Players {
    Measured(Vec<Measured>),
    Duelled(Vec<Duelled>),
    InTheUsersGame(Vec<Difference>),
}

#[derive(Debug, Serialize)]
pub struct Measured {
    #[serde(flatten)]
    pub figures: Figures,
    pub player: String,
    pub search: SearchSettings,
    pub ratio: Option<f64>,
    pub ratio_interval: Option<[f64; 2]>,
    pub real: Option<bool>,
    pub warnings: Vec<Message>,
}

/// One player's result.
struct Entry<'a> {
    name: &'a str,
    player: &'a Player,
    measured: Measurement,
    /// Against the first, for all the others.
    standing: Option<Standing>,
    /// Why it may do worse here than its weights could.
    warnings: Vec<Message>,
}

impl Form for Compare {
    fn sections(&mut self) -> Vec<Section<'_>> {
        let own = [Section::own(&mut self.method), Section::own(&mut self.force), self.own_game.section()];
        own.into_iter().chain(self.options.sections()).collect()
    }
}

impl Compare {
    /// Measures them.
    pub fn run(self, lab: &Lab) -> Result<Answer<Comparison>, Failure> {
        if self.players.len() < 2 {
            return Err(Failure::input("a comparison needs two players or more"));
        }
        let method = self.method.checked(&self.options.game)?;
        let output = self.force.chart(self.chart.as_deref(), lab)?;
        let (mut answer, chart) = match self.own_game.program(lab) {
            Some(program) => {
                let scores = own_game::measure(&program, &self.players, &self.options, &method, lab)?;
                let comparison = |all| Comparison {
                    rules: None,
                    seed: method.seed,
                    players: Players::InTheUsersGame(all),
                    table: Vec::new(),
                };
                (scores.of_all().map(comparison), scores.chart())
            }
            None => self.in_our_game(&method, lab)?,
        };
        answer.failure = output.and_then(|output| charts::write(&chart, &output).err()).map(Failure::from);
        Ok(answer)
    }

    fn in_our_game(&self, method: &Measuring, lab: &Lab) -> Result<(Answer<Comparison>, Chart), Failure> {
        let entrants = self.options.load_all(&self.players, &|_| false, lab)?;
        let players: Vec<&Player> = entrants.iter().map(|entrant| &entrant.player).collect();
        method.warn_of_idle_settings(&players, self.method.seed.is_some(), lab);
        let unused: Vec<Option<Message>> = entrants.iter().map(|own| unused_preview(own, &entrants)).collect();
        unused.iter().flatten().for_each(|warning| lab.warn(Code::OtherRules, warning));

        let (rules, seed) = (players[0].rules(), method.seed);
        let time = method.time(USUAL_TIME.max(LEAST_TIME_PER_PLAYER * entrants.len() as u32));
        let mut table = Vec::new();
        let (mut answer, chart) = if rules.aim() == Aim::Wins {
            let duels = Duels::play(&entrants, method, time, lab)?;
            (duels.answer().map(Players::Duelled), duels.chart())
        } else {
            let entries = measure(&entrants, unused, method, time, lab)?;
            let figures = entries.iter().map(|entry| Mean::from(&entry.measured).figure);
            let rows = rows(&entries);
            let answer = answer(&entries, &rows, method);
            table.extend(rows.into_iter().zip([None].into_iter().chain(figures)));
            let score = |entry: &Entry| {
                let Mean { figure, is_capped } = Mean::from(&entry.measured);
                (format!("{}{}", entry.name, if is_capped { " (at least)" } else { "" }), figure)
            };
            (answer, charts::comparison(&entries.iter().map(score).collect::<Vec<_>>(), rules))
        };
        answer.text = message!("{}\n\nRules: {rules}\nSeed: {seed}", answer.text);
        Ok((answer.map(|players| Comparison { rules: Some(rules.into()), seed, players, table }), chart))
    }
}

/// `unused` has a warning for each entrant that leaves some of the preview unused.
fn measure<'a>(
    entrants: &'a [Entrant],
    unused: Vec<Option<Message>>,
    method: &Measuring,
    time: Option<Duration>,
    lab: &Lab,
) -> Result<Vec<Entry<'a>>, Failure> {
    let started = Instant::now();
    let mut entries: Vec<Entry> = Vec::new();
    for (Entrant { name, player, warning }, unused) in entrants.iter().zip(unused) {
        // What one player leaves of its time goes to the others.
        let waiting = (entrants.len() - entries.len()) as u32;
        let own_time = time.map(|time| time.saturating_sub(started.elapsed()) / waiting);
        let measured = method.measure(name, player, own_time, lab)?;
        let standing = entries.first().map(|first| Standing::of((&measured).into(), (&first.measured).into()));
        let warnings = warning.iter().cloned().chain(unused).collect();
        entries.push(Entry { name, player, measured, standing, warnings });
    }
    Ok(entries)
}

fn rows(entries: &[Entry]) -> Vec<Vec<String>> {
    let mean = entries[0].player.rules().aim().score_name();
    let mut rows = vec![row!["player", "search", mean, "95% interval", "method", "ratio", "against the first"]];
    rows.extend(entries.iter().map(|entry| as_row(entry, &entries[0])));
    rows
}

fn answer(entries: &[Entry], rows: &[Vec<String>], method: &Measuring) -> Answer<Players> {
    let rules = entries[0].player.rules();
    let mut text = table("<<>><><", rows);
    if rules.line_limit().is_some() {
        text += &format!("\n\n{}", how_the_games_went(entries));
    }
    let (mut players, mut remarks) = (Vec::new(), Vec::new());
    for Entry { name, player, measured, standing, warnings } in entries {
        let advice = method.advice(measured, rules);
        let causes = measured.unresolved.iter().chain(&measured.why_not_estimated).map(|why| &why.message);
        let parts: Vec<&Message> = causes.chain(&advice).collect();
        remarks
            .extend((!parts.is_empty()).then(|| message!("{name}: {}", Message::joined(parts.iter().copied(), "; "))));
        let ratio = standing.as_ref().and_then(|standing| standing.ratio);
        players.push(Measured {
            figures: Figures::of(measured, advice),
            player: name.to_string(),
            search: player.search_settings(),
            ratio: if standing.is_none() { Some(1.0) } else { ratio.map(|ratio| ratio.mean) },
            ratio_interval: ratio.map(|ratio| ratio.interval),
            real: standing.as_ref().and_then(|standing| standing.real),
            warnings: warnings.clone(),
        });
    }
    Answer { remarks, ..Answer::new(Players::Measured(players), text) }
}

/// Says so if a player does not look at a preview that another one uses.
fn unused_preview(own: &Entrant, all: &[Entrant]) -> Option<Message> {
    let used = |Entrant { player, .. }: &Entrant| player.previews_wanted().min(player.rules().preview());
    // There is no telling how far a policy looks.
    let looks_further =
        |other: &&Entrant| used(other) > used(own) && !own.player.has_a_policy() && !other.player.has_a_policy();
    let (name, other) = (&own.name, &all.iter().find(looks_further)?.name);
    Some(message!(
        "{name} searches less of the preview than {other}, so more than their weights differs; to give all the \
         same search, add {} or {}",
        switch("lookahead"),
        flag("beam_depth")
    ))
}

fn how_the_games_went(entries: &[Entry]) -> String {
    let mut rows = vec![row!["player", "tetris rate", "reached the limit"]];
    for Entry { name, measured, .. } in entries {
        let [rate, share] = [measured.tetris_rate(), measured.finished_share()].map(|share| share.map(percent));
        rows.push(row![name, rate.unwrap_or_default(), share.unwrap_or_default()]);
    }
    table("<>>", &rows)
}

fn as_row(entry: &Entry, first: &Entry) -> Vec<String> {
    let Entry { name, player, measured, standing, warnings } = entry;
    let [mean, interval] = Mean::from(measured).cells();
    let method = measured.whole_games.as_deref().unwrap_or(measured).method;
    let ratio = standing.as_ref().map_or(Some(1.0), Standing::shown_ratio);
    let caveat = if warnings.is_empty() && first.warnings.is_empty() { "" } else { ", but see the warning" };
    let verdict = standing.as_ref().map(|standing| format!("{}{caveat}", standing.verdict)).unwrap_or_default();
    row![name, describe_search(player), mean, interval, method, ratio.map(short_number).unwrap_or_default(), verdict]
}
