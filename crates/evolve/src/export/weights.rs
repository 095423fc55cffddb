//! Weights with what is known about them, and their text in each format.

use linesmith_codegen::{Language, generate, shortfalls};
use linesmith_formats::{csv_table, csv_text, to_mdptetris};
use linesmith_play::Player;
use linesmith_settings::{Code, Diagnostic, choice};
use linesmith_sim::Rules;
use serde_json::{Map, Value, json};

use super::positions::test_boards;
use super::{json, net};
use crate::error::{Error, ExportError};
use crate::objective::Verdict;
use crate::run::{Checkpoint, Found};

choice! {
    /// A file format for weights.
    pub enum Format as "format" {
        /// Weights with their definitions, rules, score and test positions.
        Json = "json",
        /// One JSON object of names and numbers.
        Flat = "flat",
        /// A feature and a weight on each row.
        Csv = "csv",
        /// MdpTetris's feature file.
        Mdptetris = "mdptetris",
        /// A whole player in one file of Python.
        Python = "python" | "py",
        /// The same in JavaScript.
        JavaScript = "javascript" | "js",
        /// The same in C.
        C = "c",
        /// The same in Java.
        Java = "java",
    }
}

impl Format {
    fn language(self) -> Option<Language> {
        match self {
            Self::Python => Some(Language::Python),
            Self::JavaScript => Some(Language::JavaScript),
            Self::C => Some(Language::C),
            Self::Java => Some(Language::Java),
            Self::Json | Self::Flat | Self::Csv | Self::Mdptetris => None,
        }
    }
}

/// Weights with what is known about them.
#[derive(Debug, Clone)]
pub struct Export {
    weights: Vec<(String, f64)>,
    player: Option<Player>,
    verdict: Option<Verdict>,
    /// Whom a run's verdict was won against.
    opponent: Option<String>,
    training: Option<Value>,
}

impl Export {
    /// A player, not yet scored.
    pub fn of_player(player: &Player) -> Self {
        let weights = player.weights().iter().map(|(term, weight)| (term.to_string(), weight)).collect();
        Self { weights, player: Some(player.clone()), verdict: None, opponent: None, training: None }
    }

    /// A run's champion. It has a score if the run has finished.
    pub fn of_run(checkpoint: &Checkpoint) -> Result<Self, Error> {
        let mut export = Self::of_weights_at(checkpoint, None, checkpoint.history().len() as u64, checkpoint.pieces())?;
        // A verdict that ran out of time before any sample is no score.
        export.verdict = checkpoint.verdict().filter(|verdict| verdict.samples > 0).cloned();
        export.opponent = checkpoint.experiment().opponent_name().map(str::to_owned);
        if let Some((training, start)) = export.training.as_mut().zip(checkpoint.start_verdict()) {
            training["start_score"] = json::score(start, export.player.as_ref(), export.opponent.as_deref());
        }
        Ok(export)
    }

    /// The optimizer's mean weights after one of a run's generations, counting from 1. They have no score yet.
    pub fn of_generation(checkpoint: &Checkpoint, number: u64) -> Result<Self, Error> {
        let pieces = checkpoint.history().iter().find(|row| row.number == number).map_or(0, |row| row.pieces);
        Self::of_weights_at(checkpoint, Some(number), number, pieces)
    }

    /// The best player with this many terms that a search for features has found, with its score.
    pub fn of_size(checkpoint: &Checkpoint, terms: usize) -> Result<Self, Error> {
        if checkpoint.is_only_size(terms) {
            return Self::of_run(checkpoint);
        }
        let Found { player, verdict } = checkpoint.found(terms)?;
        let Self { opponent, training, .. } = Self::of_run(checkpoint)?;
        let verdict = Some(verdict.clone()).filter(|verdict| verdict.samples > 0);
        Ok(Self { verdict, opponent, training, ..Self::of_player(player) })
    }

    fn of_weights_at(checkpoint: &Checkpoint, at: Option<u64>, generations: u64, pieces: u64) -> Result<Self, Error> {
        let experiment = checkpoint.experiment();
        let (weights, player) = match experiment.trains_a_net() {
            true => (Vec::new(), Some(checkpoint.player_at(at)?)),
            false => (checkpoint.named_weights(at)?, checkpoint.player_at(at).ok()),
        };
        Ok(Self {
            weights,
            player,
            verdict: None,
            opponent: None,
            training: Some(json!({
                "objective": experiment.objective(),
                "optimizer": experiment.optimizer(),
                "seed": experiment.seed(),
                "population": experiment.population(),
                "generations": generations,
                "pieces": pieces,
            })),
        })
    }

    /// The player, if the weights are for Tetris.
    pub fn player(&self) -> Option<&Player> {
        self.player.as_ref()
    }

    /// Its score, if it has one.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    /// The same export with this score.
    pub fn scored(self, verdict: Verdict) -> Self {
        Self { verdict: Some(verdict), opponent: None, ..self }
    }

    /// The file's text. Every number reads back bit for bit.
    ///
    /// A Java player's class is named after `file_name`, which is without its folder, if it can be.
    pub fn text(&self, format: Format, file_name: Option<&str>) -> Result<String, Error> {
        let refuse = |why: fn(String) -> ExportError| Err(why(format.to_string()).into());
        if let Some(player) = self.player.as_ref().filter(|player| player.has_net() && format.language().is_none()) {
            return match format {
                Format::Json => Ok(net::document(player, self.verdict.as_ref(), self.training.as_ref())),
                _ => refuse(ExportError::Net),
            };
        }
        match format {
            Format::Json => {
                let Self { player, verdict, opponent, training, .. } = self;
                let score = verdict.as_ref().map(|verdict| json::score(verdict, player.as_ref(), opponent.as_deref()));
                let document = json::document(self.weights_object(), player.as_ref(), score, training.as_ref());
                Ok(format!("{document:#}\n"))
            }
            Format::Flat => Ok(format!("{:#}\n", self.weights_object())),
            Format::Csv => {
                let rows = self.weights.iter().map(|(name, weight)| vec![csv_text(name), format!("{weight:?}")]);
                let header = vec!["feature".into(), "weight".into()];
                Ok(csv_table(&[header].into_iter().chain(rows).collect::<Vec<_>>()))
            }
            Format::Mdptetris => match &self.player {
                Some(player) => Ok(to_mdptetris(player.weights(), player.rules().size())?),
                None => refuse(ExportError::NotFeatures),
            },
            _ => match self.player.as_ref().zip(format.language()) {
                Some(_) if !self.can_be_code() => refuse(ExportError::NeedsItsGame),
                Some((player, language)) => Ok(generate(player, language, &test_boards(player), file_name)),
                None => refuse(ExportError::NoPlayer),
            },
        }
    }

    /// Whether it can be written as a player in a programming language.
    pub fn can_be_code(&self) -> bool {
        let needs_its_game =
            |player: &Player| player.weights().reads_a_versus_value() || player.search_settings().fill_slots.is_some();
        self.player.as_ref().is_some_and(|player| !(player.rules().has_attack() && needs_its_game(player)))
    }

    /// Says what `format` leaves out that changes how the weights play.
    pub fn losses(&self, format: Format) -> Vec<Diagnostic> {
        let Some(player) = self.player.as_ref().filter(|_| format != Format::Json) else { return Vec::new() };
        if format.language().is_some() {
            return shortfalls(player).into_iter().map(|loss| Diagnostic::warning(Code::CannotHold, loss)).collect();
        }
        let rules = (*player.rules() != Rules::default()).then(|| format!("the rules ({})", player.rules()));
        let search = (player.search_settings() != Default::default())
            .then(|| format!("the search ({})", json!(player.search_settings())));
        let defined: Vec<String> = player.weights().formulas().entries().into_iter().map(|(name, _)| name).collect();
        let formulas = (!defined.is_empty()).then(|| format!("the formulas of {}", defined.join(", ")));
        rules
            .into_iter()
            .chain(search)
            .chain(formulas)
            .map(|lost| {
                Diagnostic::warning(Code::CannotHold, format!("the {format} format cannot hold {lost}"))
                    .fixed_by("json can")
            })
            .collect()
    }

    fn weights_object(&self) -> Value {
        self.weights.iter().map(|(name, weight)| (name.clone(), json!(weight))).collect::<Map<_, _>>().into()
    }
}
