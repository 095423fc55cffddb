//! `compare` for wins: each of the other players against the first.

use std::time::{Duration, Instant};

use linesmith_evolve::Chart;
use linesmith_play::Record;
use linesmith_sim::RuleSettings;
use serde_json::{Value, json};

use crate::context::Context;
use crate::failure::Failure;
use crate::measuring::{MethodFlags, begin};
use crate::output::{answer, note, percent, row, table};
use crate::players::{Entrant, describe_search};

/// The players, each with how it did.
pub struct Duels<'a> {
    names: &'a [String],
    entrants: &'a [Entrant],
    seed: u64,
    /// The first's is against all the others together.
    records: Vec<Record>,
    /// For each of the others.
    wanted: u64,
}

impl<'a> Duels<'a> {
    pub fn play(
        names: &'a [String],
        entrants: &'a [Entrant],
        method: &MethodFlags,
        time: Option<Duration>,
        context: &Context,
    ) -> Result<Self, Failure> {
        let wanted = method.games_for_a_duel()?;
        let started = Instant::now();
        let mut records = vec![Record::default()];
        for (name, entrant) in names.iter().zip(entrants).skip(1) {
            let waiting = (entrants.len() - records.len()) as u32;
            let own_time = time.map(|time| time.saturating_sub(started.elapsed()) / waiting);
            let (judge, _progress) = begin(&format!("playing {name} against {}", names[0]), own_time, context);
            let record = judge.duel(&entrant.player, &entrants[0].player, method.seed.key(), wanted)?;
            records[0].add(&record.reversed());
            records.push(record);
        }
        Ok(Self { names, entrants, seed: method.seed.number(), records, wanted })
    }

    pub fn print(&self, as_json: bool) -> Result<(), Failure> {
        let rules = self.entrants[0].player.rules();
        let players: Vec<Value> = (0..self.names.len()).map(|index| self.as_json(index)).collect();
        let data = json!({ "rules": RuleSettings::from(rules), "seed": self.seed, "players": players });
        let mut rows = vec![row![
            "player",
            "search",
            "won",
            "lost",
            "drawn",
            "win rate",
            "95% interval",
            "attack",
            "against the first"
        ]];
        rows.extend((0..self.names.len()).map(|index| self.as_row(index)));
        let legend = "Attack is rows a piece. A draw counts as half a win.";
        answer(
            as_json,
            data,
            format!("Rules: {rules}\nSeed: {}\n\n{}\n\n{legend}", self.seed, table("<<>>>>>><", &rows)),
        )?;
        for (index, name) in self.names.iter().enumerate().filter(|_| !as_json) {
            self.advice(index).into_iter().for_each(|advice| note(format!("{name}: {advice}")));
        }
        Ok(())
    }

    pub fn chart(&self) -> Chart {
        let rates = self.names.iter().cloned().zip(self.records.iter().map(Record::win_rate));
        Chart::comparison(&rates.collect::<Vec<_>>(), self.entrants[0].player.rules())
    }

    fn advice(&self, index: usize) -> Option<String> {
        let games = self.records[index].games();
        (index > 0 && games < self.wanted)
            .then(|| format!("the time allowed {games} of {} games; allow more --seconds", self.wanted))
    }

    /// Whether a player other than the first really wins more or fewer than half.
    fn is_real(&self, index: usize) -> Option<bool> {
        let [low, high] = self.records[index].win_rate().filter(|_| index > 0)?.interval;
        Some(low > 0.5 || high < 0.5)
    }

    fn as_json(&self, index: usize) -> Value {
        let record = &self.records[index];
        let Entrant { player, warning } = &self.entrants[index];
        json!({
            "player": self.names[index],
            "search": player.search_settings(),
            "method": "games",
            "samples": record.games(),
            "pieces": record.pieces(),
            "wins": record.wins,
            "losses": record.losses,
            "draws": record.draws,
            "win_rate": record.win_rate().map(|rate| rate.mean),
            "win_interval": record.win_rate().map(|rate| rate.interval),
            "attack_per_piece": record.attack_per_piece()[0],
            "real": self.is_real(index),
            "advice": self.advice(index),
            "warnings": Vec::from_iter(warning),
        })
    }

    fn as_row(&self, index: usize) -> Vec<String> {
        let record = &self.records[index];
        let rate = record.win_rate();
        let verdict = match self.is_real(index) {
            None => "",
            Some(false) => "the difference could be chance",
            Some(true) if record.wins > record.losses => "better: the difference is real",
            Some(true) => "worse: the difference is real",
        };
        row![
            self.names[index],
            describe_search(&self.entrants[index].player),
            record.wins,
            record.losses,
            record.draws,
            rate.map_or("unresolved".into(), |rate| percent(rate.mean)),
            rate.map(|rate| rate.interval.map(percent).join(" to ")).unwrap_or_default(),
            format!("{:.3}", record.attack_per_piece()[0]),
            verdict,
        ]
    }
}
