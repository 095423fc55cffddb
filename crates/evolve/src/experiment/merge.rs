//! From layers of settings as they were written to one set, with nothing filled in or checked yet.

use linesmith_discover::DiscoverSettings;
use linesmith_formats::Keys;
use linesmith_hazard::HazardSettings;
use linesmith_play::{Method, SearchSettings};
use linesmith_settings::{Need, SettingError, Settings};
use linesmith_sim::{RuleSettings, Size};

use super::settings::{Limits, RunSettings, ScoringSettings, TETRIS};
use crate::error::ExperimentError;
use crate::optimizer::{Kind, Recipe};

/// What all the layers say, the uppermost winning.
pub(crate) struct Merged {
    /// Its `objective` is always given.
    pub(crate) run: RunSettings,
    pub(crate) limits: Limits,
    pub(super) scoring: ScoringSettings,
    pub(super) recipe: Recipe,
    pub(super) hazard: HazardSettings,
    pub(super) discover: DiscoverSettings,
    /// Rules and search stay in their layers, since a setting in one implies others, and go over the starting player's.
    pub(super) game: Vec<(RuleSettings, SearchSettings)>,
    /// The starting weights that are given by name. Those that are left here go over the origin's.
    pub(crate) start: Option<Vec<(String, f64)>>,
    /// The features that are defined, each by its name and its formula. They go over the starting player's.
    pub(crate) formulas: Vec<(String, String)>,
    /// The table named after an objective other than Tetris.
    pub(super) options: Keys,
}

impl Merged {
    /// Merges `layers`, lowest first. Every key must be known.
    pub(crate) fn of(layers: Vec<Keys>) -> Result<Self, ExperimentError> {
        let mut keys = Keys::default();
        let mut game = Vec::new();
        let objective = objective(&layers)?;
        for mut layer in layers {
            if layer.has("from") {
                // Another starting player replaces the weights that lower layers spell out.
                keys.take_table("start")?;
            }
            drop_overruled_size(&mut keys, &layer)?;
            if layer.has("opponent") {
                keys.take::<String>("opponent_player")?;
            }
            if objective == TETRIS {
                layer.flatten("rules")?;
                layer.flatten("search")?;
                game.push((layer.take_group()?, layer.take_group()?));
                drop_overruled_fitness(&mut keys, &layer)?;
            }
            keys.overlay(layer);
        }

        let start = keys.has("start").then(|| keys.take_table("start")?.into_numbers()).transpose()?;
        let mut options = Keys::default();
        if objective != TETRIS {
            options = keys.take_table(&objective)?;
            refuse_tetris_settings(&keys, &objective)?;
        }
        let formulas = keys.take_table("formulas")?.into_texts();
        let (hazard, discover) = (own_table(&mut keys, Kind::Hazard)?, own_table(&mut keys, Kind::Discover)?);
        let merged = Self {
            run: keys.take_group::<RunSettings>()?.objective(objective),
            limits: keys.take_group()?,
            scoring: keys.take_group()?,
            recipe: recipe(&mut keys)?,
            hazard,
            discover,
            game,
            start,
            formulas,
            options,
        };
        if merged.is_tetris() {
            keys.expect(RuleSettings::ALL);
            keys.expect(SearchSettings::ALL);
        }
        keys.finish()?;
        Ok(merged)
    }

    pub(crate) fn is_tetris(&self) -> bool {
        self.run.objective.as_deref() == Some(TETRIS)
    }

    pub(crate) fn trains_a_net(&self) -> bool {
        self.recipe.kind() == Kind::Hazard
    }

    pub(super) fn discovers(&self) -> bool {
        self.recipe.kind() == Kind::Discover
    }

    /// The board, if a layer gives it.
    pub(crate) fn board(&self) -> Option<Size> {
        self.game.iter().rev().find_map(|(rules, _)| rules.board)
    }
}

/// The settings in the table of a trainer that only a run can use.
fn own_table<S: Settings>(keys: &mut Keys, kind: Kind) -> Result<S, SettingError> {
    let mut table = keys.take_table(&kind.to_string())?;
    let settings = table.take_group()?;
    table.finish().map(|()| settings)
}

/// The objective decides which keys there are, so it is read first.
fn objective(layers: &[Keys]) -> Result<String, SettingError> {
    let named = layers.iter().rfind(|layer| layer.has("objective")).map(|layer| layer.clone().take("objective"));
    Ok(named.transpose()?.flatten().map_or(TETRIS.into(), |name: String| name.trim().to_lowercase()))
}

/// A layer that chooses a way of measuring, by its name or by one of its settings, overrules the other way below it.
fn drop_overruled_fitness(lower: &mut Keys, layer: &Keys) -> Result<(), SettingError> {
    let named = layer.clone().take::<Method>("fitness").ok().flatten();
    let overruled: &[&str] = if named == Some(Method::Games) || layer.has("games") || layer.has("cap") {
        &["fitness", "budget"]
    } else if named == Some(Method::Estimate) || layer.has("budget") {
        &["fitness", "games", "cap"]
    } else {
        &[]
    };
    overruled.iter().try_for_each(|key| lower.take::<String>(key).map(drop))
}

/// A layer that gives the size of a search's player in one way overrules the other way below it.
fn drop_overruled_size(lower: &mut Keys, layer: &Keys) -> Result<(), SettingError> {
    let table = Kind::Discover.to_string();
    if !lower.has(&table) || !layer.clone().take_table(&table).is_ok_and(|upper| upper.has("terms") || upper.has("add"))
    {
        return Ok(());
    }
    let mut own = lower.take_table(&table)?;
    ["terms", "add"].iter().try_for_each(|key| own.take::<String>(key).map(drop))?;
    lower.overlay(own.in_table(&table));
    Ok(())
}

fn refuse_tetris_settings(keys: &Keys, objective: &str) -> Result<(), ExperimentError> {
    let of_the_game = RuleSettings::ALL.iter().chain(SearchSettings::ALL);
    let of_the_run = RunSettings::ALL.iter().chain(ScoringSettings::ALL).filter(|row| row.has(Need::Tetris));
    match of_the_game.chain(of_the_run).map(|row| row.key).chain(["formulas"]).find(|key| keys.has(key)) {
        Some(key) => {
            let fix = "that objective plays by its own rules, so leave the setting out";
            Err(SettingError::contradiction(key, format!("the objective \"{objective}\""), fix))
        }
        None => Ok(()),
    }
}

/// Every optimizer's table is read, so that a flag can switch between them.
fn recipe(keys: &mut Keys) -> Result<Recipe, SettingError> {
    let mut recipe = Recipe { common: keys.take_group()?, ..Recipe::default() };
    for &kind in Kind::ALL {
        let mut table = keys.take_table(&kind.to_string())?;
        for setting in Recipe::own_settings(kind) {
            if let Some(text) = table.take::<String>(setting.key)? {
                recipe.set_own(kind, setting.key, &text)?;
            }
        }
        table.finish()?;
    }
    Ok(recipe)
}
