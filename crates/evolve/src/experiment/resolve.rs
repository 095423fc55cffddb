//! From settings as written to an [`Experiment`], with defaults filled in and everything checked.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use linesmith_features::{MAX_TERMS, Term, Weights, parse_terms};
use linesmith_play::internal::Node;
use linesmith_play::{Judge, MAX_GAMES, Method, Player, ReadOptions, SearchSettings};
use linesmith_sim::{Aim, RuleSettings, Rules, Size, text};
use toml::Table;

use super::{Experiment, Game, Keys, Limits, MAX_POPULATION, Overrides};
use crate::error::invalid;
use crate::optimizer::{self, Kind, Own};
use crate::{Error, load_player};

/// Where the search starts: the player or file that `from` names, unless `start` spells it out.
struct Origin {
    from: Option<String>,
    start: Option<Table>,
    features: Option<String>,
}

/// `folder` is where a relative `from` in the file is looked for.
pub(super) fn resolve(mut keys: Keys, folder: &Path, overrides: &Overrides) -> Result<Experiment, Error> {
    let (mut from, mut start) = (keys.take::<String>("from")?, keys.table("start")?);
    if let Some(name) = from.as_mut().filter(|name| start.is_none() && Player::preset(name).is_none()) {
        *name = Some(folder.join(&name))
            .filter(|path| path.exists())
            .map_or(name.clone(), |path| path.display().to_string());
    }
    for (key, value) in &overrides.settings {
        keys.set(key, value)?;
    }
    if let Some(name) = keys.take("from")? {
        (from, start) = (Some(name), None);
    }
    let origin = Origin { from, start: start.or(keys.table("start")?), features: keys.take("features")? };

    let objective =
        keys.take::<String>("objective")?.map_or(Experiment::TETRIS.into(), |name| name.trim().to_lowercase());
    let mut notes = Vec::new();
    let games = keys.within("games", 1..=MAX_GAMES)?;
    let (game, weights, options) = if objective == Experiment::TETRIS {
        let game = game(&mut keys, &origin, games.is_some(), overrides, &mut notes)?;
        let weights = game.player.weights().iter().map(|(term, weight)| (term.to_string(), weight)).collect();
        (Some(game), weights, Table::new())
    } else if overrides.read.rules != RuleSettings::default() || overrides.search != SearchSettings::default() {
        return invalid(format!(
            "the objective \"{objective}\" plays by its own rules; leave out the flags for rules and search"
        ));
    } else {
        (None, named_weights(&origin)?, keys.table(&objective)?.unwrap_or_default())
    };

    let optimizer = optimizer(&mut keys, game.is_some())?;
    let estimated = game.as_ref().filter(|game| game.fitness == Method::Estimate);
    let usual_games = game.as_ref().map_or(1, |game| if game.player.rules().aim() == Aim::Points { 16 } else { 10 });
    let (features, start) = weights.into_iter().unzip();
    let experiment = Experiment {
        name: keys.take("name")?,
        seed: keys.take("seed")?.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000),
        objective,
        features,
        from: origin.from,
        start,
        limits: limits(
            &mut keys,
            overrides.limits,
            estimated.map(|game| game.player.rules().size()),
            optimizer.own.kind(),
        )?,
        optimizer,
        games: games.unwrap_or(usual_games),
        max_effort: keys.within("max_effort", 1.0..=1e6)?.unwrap_or(if estimated.is_some() { 32.0 } else { 1.0 }),
        validate_every: keys.within("validate_every", 1..=u64::MAX)?.unwrap_or(5),
        game,
        options,
        notes,
    };
    keys.finish()?;
    Ok(experiment)
}

fn optimizer(keys: &mut Keys, scale_free: bool) -> Result<optimizer::Settings, Error> {
    let chosen = keys.take("optimizer")?.unwrap_or(Kind::CrossEntropy);
    // The other optimizers' tables are checked too, so that a flag can switch between them.
    let mut read = |kind: Kind| {
        let mut table = Keys::of_table(&kind.to_string(), keys.table(&kind.to_string())?.unwrap_or_default());
        let own = Own::read(kind, &mut table, scale_free)?;
        table.finish().map(|()| own)
    };
    let own = read(chosen)?;
    for other in [Kind::CrossEntropy, Kind::Genetic, Kind::CmaEs] {
        read(other)?;
    }
    Ok(optimizer::Settings {
        population: keys.within("population", 2..=MAX_POPULATION)?.unwrap_or(if chosen == Kind::CmaEs {
            32
        } else {
            64
        }),
        spread: keys.within("spread", 1e-12..=1e12)?.unwrap_or(10.0),
        own,
    })
}

/// Only a run that is given no limit at all gets the default one.
fn limits(keys: &mut Keys, flags: Limits, estimated_on: Option<Size>, kind: Kind) -> Result<Limits, Error> {
    let given = Limits {
        generations: keys.take("generations")?,
        seconds: keys.take("seconds")?,
        max_pieces: keys.take("max_pieces")?,
        stagnation: keys.take("stagnation")?,
    };
    let given = if flags == Limits::default() { given } else { flags };
    let counts = [given.generations, given.max_pieces, given.stagnation];
    if counts.contains(&Some(0)) || given.seconds.is_some_and(|seconds| !(0.001..=1e9).contains(&seconds)) {
        return invalid(
            "a limit is out of range; generations, max_pieces and stagnation start at 1, and seconds run from 0.001 to 1e9",
        );
    }
    Ok(match (given == Limits::default(), estimated_on) {
        (false, _) => given,
        (true, Some(size)) => {
            // A lower board takes fewer pieces to measure, and to master.
            let a_row = if kind == Kind::Genetic { 30_000_000 } else { 16_000_000 };
            Limits { max_pieces: Some(a_row * u64::from(size.height())), generations: Some(200), ..given }
        }
        (true, None) => Limits { generations: Some(40), ..given },
    })
}

fn game(
    keys: &mut Keys,
    origin: &Origin,
    has_games: bool,
    overrides: &Overrides,
    notes: &mut Vec<String>,
) -> Result<Game, Error> {
    let player = player(keys, origin, overrides, notes)?;
    let (cap, budget) = (keys.within("cap", 1..=u64::MAX)?, keys.within("budget", 1000..=1_000_000_000)?);
    let implied = (has_games || cap.is_some() || Judge::can_estimate(player.rules()).is_err()).then_some(Method::Games);
    let fitness = keys.take("fitness")?.or(implied).unwrap_or(Method::Estimate);
    if fitness == Method::Estimate {
        Judge::can_estimate(player.rules())?;
    }
    let fix = "games and cap belong to fitness games, and budget to fitness estimate, so leave one out";
    match fitness {
        Method::Estimate if has_games || cap.is_some() => {
            Err(linesmith_sim::Error::contradiction("fitness estimate", "games or cap", fix))?
        }
        Method::Games if budget.is_some() => Err(linesmith_sim::Error::contradiction("fitness games", "budget", fix))?,
        _ => {}
    }
    let scaling = keys.take("scaling")?.unwrap_or(true);
    Ok(Game { player, fitness, cap: cap.unwrap_or(1_000_000), budget: budget.unwrap_or(200_000), scaling })
}

/// The starting player. Its rules and search are those of `from`, then the file's, then the flags'.
fn player(keys: &mut Keys, origin: &Origin, overrides: &Overrides, notes: &mut Vec<String>) -> Result<Player, Error> {
    let (rules, search) = (rule_settings(keys)?, search_settings(keys)?);
    let board = overrides.read.rules.board.or(rules.board);
    let known = match (&origin.start, &origin.from) {
        (None, Some(name)) => {
            let mut options = ReadOptions::default();
            (options.features, options.renames) = (origin.features.clone(), overrides.read.renames.clone());
            options.rules.board = board;
            let loaded = load_player(name, &options)?;
            notes.extend(loaded.notes);
            Some(loaded.player)
        }
        (Some(start), _) => {
            let entries = numbers(start)?.into_iter().map(|(name, weight)| Ok((name.parse::<Term>()?, weight)));
            let weights = Weights::new(entries.collect::<Result<Vec<_>, Error>>()?)?;
            Some(Player::new(weights, board.map_or_else(Rules::default, Rules::reference))?)
        }
        (None, None) => None,
    };
    let base = known
        .as_ref()
        .map_or_else(|| board.map_or_else(Rules::default, Rules::reference), |known| known.rules().clone());
    let terms = match (&origin.features, &known) {
        (None, Some(known)) => known.weights().iter().map(|(term, _)| term).collect(),
        (list, _) => parse_terms(list.as_deref().unwrap_or("bcts"), base.size())?,
    };
    let weight = |term| known.as_ref().and_then(|known| known.weights().get(term)).unwrap_or(0.0);
    let weights = Weights::new(terms.iter().map(|&term| (term, weight(term))))?;
    let dropped = known.iter().flat_map(|known| known.weights().iter()).filter(|(term, _)| !terms.contains(term));
    notes.extend(
        dropped.map(|(term, _)| format!("the starting weight of {term} is dropped, as it is not among the features")),
    );

    let player =
        known.map_or_else(|| Player::new(weights.clone(), base), |known| known.with_weights(weights.clone()))?;
    let mut file_rules = rules;
    file_rules.board = board;
    let player = player.adjusted(&file_rules, &search)?.adjusted(&overrides.read.rules, &overrides.search)?;
    if player.style() == linesmith_play::Style::Staged {
        return invalid("the style staged has no weights to train; use style plain");
    }
    Ok(player)
}

fn rule_settings(keys: &mut Keys) -> Result<RuleSettings, Error> {
    keys.flatten("rules")?;
    let mut rules = RuleSettings::default();
    rules.board = keys.take("board")?;
    rules.pieces = keys.take("pieces")?;
    rules.odds = keys.take("odds")?;
    rules.sequence = keys.take("sequence")?;
    rules.preview = keys.take("preview")?;
    rules.hold = keys.take("hold")?;
    rules.moves = keys.take("moves")?;
    rules.kicks = keys.take("kicks")?;
    rules.overflow = keys.take("overflow")?;
    rules.aim = keys.take("aim")?;
    rules.points = keys.take("points")?;
    rules.length = keys.take("length")?;
    Ok(rules)
}

fn search_settings(keys: &mut Keys) -> Result<SearchSettings, Error> {
    keys.flatten("search")?;
    let mut search = SearchSettings::default();
    search.style = keys.take("style")?;
    search.lookahead = keys.take("lookahead")?;
    search.beam_width = keys.take("beam_width")?;
    search.beam_depth = keys.take("beam_depth")?;
    search.clear_bonus = keys.take("clear_bonus")?;
    search.shared_samples = keys.take("shared_samples")?;
    search.thresholds =
        keys.take::<String>("thresholds")?.map(|text| SearchSettings::parse_thresholds(&text)).transpose()?;
    Ok(search)
}

fn numbers(start: &Table) -> Result<Vec<(String, f64)>, Error> {
    let number = |(name, value): (&String, &toml::Value)| {
        let weight = value
            .as_float()
            .or(value.as_integer().map(|whole| whole as f64))
            .or_else(|| value.as_str()?.trim().parse().ok());
        match weight.filter(|weight| weight.is_finite()) {
            Some(weight) => Ok((name.clone(), weight)),
            None => invalid(format!("start.{name} cannot be {value}; give a finite number")),
        }
    };
    start.iter().map(number).collect()
}

/// The starting weights of an objective whose features may have any names.
fn named_weights(origin: &Origin) -> Result<Vec<(String, f64)>, Error> {
    let known = match (&origin.start, &origin.from) {
        (Some(start), _) => numbers(start)?,
        (None, Some(name)) => read_named(Path::new(name)).or_else(|error| invalid(format!("{name}: {error}")))?,
        (None, None) => Vec::new(),
    };
    let names: Vec<&str> = match &origin.features {
        Some(list) => list.split(',').map(str::trim).filter(|name| !name.is_empty()).collect(),
        None => known.iter().map(|(name, _)| name.as_str()).collect(),
    };
    if !(1..=MAX_TERMS).contains(&names.len()) {
        return invalid(format!("there are {} features; name 1 to {MAX_TERMS}, as in --features a,b,c", names.len()));
    }
    if let Some((_, name)) =
        names.iter().enumerate().find(|&(index, name)| names[..index].contains(name) || name.contains(','))
    {
        return invalid(format!(
            "feature {} is named twice or holds a comma; give each its own plain name",
            text::quote(name)
        ));
    }
    if let Some((name, _)) = known.iter().find(|(name, _)| !names.contains(&name.as_str())) {
        return invalid(format!(
            "the start has a weight for {}, which is not among the features; add it",
            text::quote(name)
        ));
    }
    let weight = |name: &str| known.iter().find(|(known, _)| known == name).map_or(0.0, |&(_, weight)| weight);
    Ok(names.into_iter().map(|name| (name.to_owned(), weight(name))).collect())
}

/// A run's champion, or a JSON object of numbers, alone or under `weights`.
pub fn read_named(path: &Path) -> Result<Vec<(String, f64)>, Error> {
    if path.is_dir() {
        return Ok(crate::Export::of_run(&crate::Checkpoint::read(path)?)?.weights);
    }
    parse_named(&text::plain_punctuation(&text::read(path)?))
}

/// A JSON object of numbers, alone or under `weights`.
pub fn parse_named(source: &str) -> Result<Vec<(String, f64)>, Error> {
    let root = Node::from_json(source)?;
    let table = Table::try_from(root.get("weights").unwrap_or(&root).to_json());
    numbers(&table.or_else(|_| invalid("it holds no weights; write an object such as {\"a\": 1, \"b\": -2}"))?)
}
