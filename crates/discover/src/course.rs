//! What a search is for, and the work on one player that needs no breeding.

use std::sync::Arc;

use linesmith_engine::Backend;
use linesmith_features::{Feature, Formulas, Term, Weights};
use linesmith_play::{Error, Monitor, Player};
use linesmith_settings::SettingError;
use linesmith_sim::{Purpose, Stream, StreamKey};

use crate::breeding::{Breeding, Prices};
use crate::candidate::{Candidate, named};
use crate::example::{Example, examples};
use crate::fit::{Fit, Sample};
use crate::formula::Breeder;
use crate::polish::Polish;
use crate::positions::{Shard, shards};
use crate::sampling::positions;
use crate::settings::DiscoverValues;

/// What is to be found, and with what.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    /// A player with the rules and the search that the features are for.
    pub game: &'a Player,
    /// The terms to start from, if there are any. Their weights are 0 if they are not known.
    pub start: Option<&'a Weights>,
    /// From [`shipped_teacher`](crate::shipped_teacher) or [`train_a_teacher`](crate::train_a_teacher).
    pub teacher: &'a Player,
    /// The search's own settings.
    pub settings: &'a DiscoverValues,
    /// The formulas that are bred at a time.
    pub population: usize,
    /// What the work is done on.
    pub backend: Backend,
    /// What stops it.
    pub monitor: &'a Monitor,
}

/// Positions with what the teacher makes of every placement. There are always some.
pub struct Positions(Vec<Shard>);

impl<'a> Course<'a> {
    /// The terms of the player that is wanted.
    pub fn size(&self) -> usize {
        self.settings.size(self.start.map_or(0, |start| start.terms().len()))
    }

    /// About `count` positions from the games of `players`.
    pub fn positions(&self, players: &[Player], count: usize, key: StreamKey) -> Result<Positions, Error> {
        let all = positions(self.teacher, players, count, key, self.backend, self.monitor)?;
        if all.is_empty() {
            let fix = "no piece has two placements to choose from, so allow more moves";
            return Err(SettingError::contradiction("discovering features", "these rules", fix));
        }
        Ok(Positions(shards(all)))
    }

    /// A polish of a player whose weights are at the scale that a search gives them.
    pub fn polish(&self, positions: &Positions, player: &Player) -> Result<Polish, Error> {
        let sample = self.sample(positions);
        let derivatives = sample.derivatives(&sample.members(&self.candidates(player.weights())), &numbers(player))?;
        Ok(Polish::new(player.clone(), &derivatives.curvature))
    }

    /// `player` without the term that it misses least, unless all must stay.
    pub fn without_one(&self, positions: &Positions, player: &Player) -> Result<Option<Player>, Error> {
        if player.weights().terms().len() == 1 {
            return Ok(None);
        }
        let breeder = self.breeder();
        let breeding = self.breeding(positions, &breeder, unused_stream());
        breeding.without_one(&self.fit(positions, player)?)?.map(|fit| self.player_of(&fit)).transpose()
    }

    /// `player` fitted again, with those of the catalogue's features or of the terms of `largest` that serve it better.
    pub fn refitted(&self, positions: &Positions, player: &Player, largest: &Player) -> Result<Player, Error> {
        let breeder = self.breeder();
        let mut breeding = self.breeding(positions, &breeder, unused_stream());
        breeding.runners_up = self.candidates(largest.weights());
        let fit = self.fit(positions, player)?;
        let ranking = breeding.breed(&fit, 0, 0)?;
        self.player_of(&breeding.with_replacements(&fit, &ranking)?)
    }

    /// For each of a player's terms that the start lacks, a move that it decides well, if there is one.
    pub fn examples(&self, positions: &Positions, player: &Player) -> Result<Vec<Example>, Error> {
        let is_new = |term: &Term| self.start.is_none_or(|start| start.get(term).is_none());
        let mut all = examples(&self.sample(positions), player)?;
        all.retain(|example| player.weights().terms().nth(example.term).is_some_and(is_new));
        Ok(all)
    }

    fn sample(&self, positions: &'a Positions) -> Sample<'a> {
        Sample { shards: &positions.0, game: self.game, backend: self.backend, monitor: self.monitor }
    }

    fn fit(&self, positions: &Positions, player: &Player) -> Result<Fit, Error> {
        let sample = self.sample(positions);
        sample.fit(sample.members(&self.candidates(player.weights())), numbers(player))
    }

    fn formulas(&self) -> Formulas {
        self.start.map(Weights::formulas).unwrap_or_default()
    }

    /// The catalogue's features that mean something in this game, unless the start's formulas hide them.
    fn features(&self) -> Vec<Feature> {
        let (rules, formulas) = (self.game.rules(), self.formulas());
        let suits = |feature: &Feature| {
            let definition = feature.parsed();
            (rules.start_level().is_some() || !definition.reads_the_stage())
                && (rules.is_guideline() || !definition.reads_a_versus_value())
                && !(self.settings.board_only && definition.reads_the_move())
                && formulas.term(&feature.to_string()).is_ok_and(|term| term == feature.clone().into())
        };
        Feature::all(rules.size()).filter(|feature| !feature.is_of_one_column()).filter(suits).collect()
    }

    pub(crate) fn breeder(&self) -> Breeder {
        Breeder::new(self.features())
    }

    pub(crate) fn breeding(&self, positions: &'a Positions, breeder: &'a Breeder, stream: Stream) -> Breeding<'a> {
        let [word, instruction] = self.settings.prices(self.size());
        let kept = self.start.filter(|_| self.settings.add.is_some());
        Breeding {
            sample: self.sample(positions),
            breeder,
            prices: Prices { word, instruction },
            kept: kept.iter().flat_map(|start| start.terms()).cloned().collect(),
            board_only: self.settings.board_only,
            runners_up: Vec::new(),
            stream,
        }
    }

    pub(crate) fn candidates(&self, weights: &Weights) -> Vec<Arc<Candidate>> {
        let features = self.features();
        weights.terms().map(|term| Arc::new(Candidate::of_term(term.clone(), &features))).collect()
    }

    pub(crate) fn player_of(&self, fit: &Fit) -> Result<Player, Error> {
        let entries = fit.members.iter().map(|member| &*member.candidate).zip(fit.weights.iter().copied());
        Ok(self.game.with_weights(named(entries, &self.formulas()))?)
    }
}

fn numbers(player: &Player) -> Vec<f64> {
    player.weights().iter().map(|(_, weight)| weight).collect()
}

/// For work that breeds nothing.
fn unused_stream() -> Stream {
    StreamKey::new(0, Purpose::Optimizer).stream()
}
