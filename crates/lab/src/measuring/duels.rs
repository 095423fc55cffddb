//! `compare` for wins: each of the other players against the first.

use std::time::Duration;

use linesmith_evolve::charts;
use linesmith_evolve::charts::Chart;
use linesmith_play::{Method, Record, SearchSettings};
use linesmith_settings::{Message, flag, message};
use serde::Serialize;
use web_time::Instant;

use super::method::{Measuring, begin};
use crate::answer::Answer;
use crate::failure::Failure;
use crate::lab::Lab;
use crate::players::{Entrant, describe_search};
use crate::standing::verdict;
use crate::text::{percent, row, table};

/// How one player did. docs/reference/json.md explains each key.
#[derive(Debug, Serialize)]
pub struct Duelled {
    pub player: String,
    pub search: SearchSettings,
    pub method: Method,
    pub samples: u64,
    pub pieces: u64,
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    pub win_rate: Option<f64>,
    pub win_interval: Option<[f64; 2]>,
    pub attack_per_piece: f64,
    pub real: Option<bool>,
    pub advice: Option<Message>,
    pub warnings: Vec<Message>,
}

/// The players, each with how it did.
pub struct Duels<'a> {
    entrants: &'a [Entrant],
    /// The first's is against all the others together.
    records: Vec<Record>,
    /// For each of the others.
    wanted: u64,
}

impl<'a> Duels<'a> {
    pub fn play(
        entrants: &'a [Entrant],
        method: &Measuring,
        time: Option<Duration>,
        lab: &Lab,
    ) -> Result<Self, Failure> {
        let wanted = method.games_for_a_duel(lab)?;
        let started = Instant::now();
        let mut records = vec![Record::default()];
        for Entrant { name, player, .. } in &entrants[1..] {
            let waiting = (entrants.len() - records.len()) as u32;
            let own_time = time.map(|time| time.saturating_sub(started.elapsed()) / waiting);
            let (judge, _progress) = begin(&format!("playing {name} against {}", entrants[0].name), own_time, lab);
            let record = judge.duel(player, &entrants[0].player, method.key(), wanted)?;
            records[0].add(&record.reversed());
            records.push(record);
        }
        Ok(Self { entrants, records, wanted })
    }

    /// Its text goes above the rules and the seed.
    pub fn answer(&self) -> Answer<Vec<Duelled>> {
        let players: Vec<Duelled> = (0..self.entrants.len()).map(|index| self.as_data(index)).collect();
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
        rows.extend((0..players.len()).map(|index| self.as_row(index)));
        let legend = "Attack is rows a piece. A draw counts as half a win.";
        let remark = |one: &Duelled| one.advice.as_ref().map(|advice| message!("{}: {}", one.player, advice));
        let remarks = players.iter().filter_map(remark).collect();
        Answer { remarks, ..Answer::new(players, format!("{}\n\n{legend}", table("<<>>>>>><", &rows))) }
    }

    pub fn chart(&self) -> Chart {
        let names = self.entrants.iter().map(|entrant| entrant.name.clone());
        let rates = names.zip(self.records.iter().map(Record::win_rate));
        charts::comparison(&rates.collect::<Vec<_>>(), self.entrants[0].player.rules())
    }

    /// Whether a player other than the first really wins more or fewer than half.
    fn is_real(&self, index: usize) -> Option<bool> {
        let [low, high] = self.records[index].win_rate().filter(|_| index > 0)?.interval;
        Some(low > 0.5 || high < 0.5)
    }

    fn as_data(&self, index: usize) -> Duelled {
        let record = &self.records[index];
        let Entrant { name, player, warning } = &self.entrants[index];
        let (games, wanted) = (record.games(), self.wanted);
        Duelled {
            player: name.clone(),
            search: player.search_settings(),
            method: Method::Games,
            samples: games,
            pieces: record.pieces(),
            wins: record.wins,
            losses: record.losses,
            draws: record.draws,
            win_rate: record.win_rate().map(|rate| rate.mean),
            win_interval: record.win_rate().map(|rate| rate.interval),
            attack_per_piece: record.attack_per_piece()[0],
            real: self.is_real(index),
            advice: (index > 0 && games < wanted)
                .then(|| message!("the time allowed {games} of {wanted} games; allow more {}", flag("seconds"))),
            warnings: Vec::from_iter(warning.clone()),
        }
    }

    fn as_row(&self, index: usize) -> Vec<String> {
        let record = &self.records[index];
        let rate = record.win_rate();
        let verdict = self.is_real(index).map_or("", |is_real| verdict(is_real, record.wins > record.losses));
        row![
            self.entrants[index].name,
            describe_search(&self.entrants[index].player),
            record.wins,
            record.losses,
            record.draws,
            rate.map_or("no figure".into(), |rate| percent(rate.mean)),
            rate.map(|rate| rate.interval.map(percent).join(" to ")).unwrap_or_default(),
            format!("{:.3}", record.attack_per_piece()[0]),
            verdict,
        ]
    }
}
