//! Experiments, their overrides, and players by name.

use std::fmt::Debug;
use std::path::Path;

use linesmith_evolve::{Error, Experiment, Limits, MAX_POPULATION, Overrides, load_player};
use linesmith_play::{Loaded, Player, ReadOptions, SearchSettings};

use super::{assert_invalid, own_experiment, saved_run};
use crate::support::{Scratch, assert_has_settings, fixture};

implements!(Experiment, Limits, Overrides: Debug + Clone + Send + Sync);
implements!(Experiment, Limits: PartialEq);
implements!(Limits, Overrides: Default);
implements!(Limits: Copy);

const _: () = assert!(MAX_POPULATION >= 100_000usize);
const _: &str = Experiment::TETRIS;
const _: fn(&str) -> Result<Experiment, Error> = Experiment::parse;
const _: fn(Option<&Path>, &Overrides) -> Result<Experiment, Error> = Experiment::read;
const _: [fn(&Experiment) -> u64; 2] = [Experiment::seed, Experiment::games];
const _: fn(&Experiment) -> &str = Experiment::objective;
const _: [fn(&Experiment) -> &[String]; 2] = [Experiment::features, Experiment::notes];
const _: fn(&Experiment) -> &[f64] = Experiment::start;
const _: [fn(&Experiment) -> String; 3] = [Experiment::optimizer, Experiment::unit, Experiment::to_toml];
const _: fn(&Experiment) -> usize = Experiment::population;
const _: fn(&Experiment) -> Limits = Experiment::limits;
const _: fn(&Experiment, &[f64]) -> Result<Player, Error> = Experiment::player;
const _: fn(&str, &ReadOptions) -> Result<Loaded, Error> = load_player;

fields!(Limits { generations: Option<u64>, seconds: Option<f64>, max_pieces: Option<u64>, stagnation: Option<u64> });
fields!(Overrides { settings: Vec<(String, String)>, read: ReadOptions, search: SearchSettings, limits: Limits });

#[test]
fn every_setting_is_optional() {
    let experiment = Experiment::read(None, &Overrides::default()).unwrap();
    assert_eq!([experiment.objective(), Experiment::TETRIS], ["tetris"; 2]);
    assert_eq!(experiment.unit(), "lines");
    assert_eq!(experiment.start().len(), experiment.features().len());
    assert_eq!(Experiment::parse(&experiment.to_toml()).unwrap(), experiment);
}

#[test]
fn another_objective_has_its_own_names_and_no_player() {
    let experiment = own_experiment("optimizer = 'cma'\ngames = 3");
    assert_eq!(experiment.objective(), "mine");
    assert_eq!(experiment.features(), ["x", "y"]);
    assert_eq!(experiment.start(), [0.0, 0.0]);
    assert_eq!((experiment.seed(), experiment.population(), experiment.games()), (1, 4, 3));
    assert_eq!([experiment.optimizer(), experiment.unit()], ["cma-es", "score"]);
    assert_invalid(experiment.player(&[1.0, 2.0]).err());
}

#[test]
fn overrides_take_precedence_and_a_limit_replaces_all_of_the_files() {
    let scratch = Scratch::new();
    scratch.write("mine.toml", "board = '6x6'\npopulation = 8\ngenerations = 5\nfeatures = 'holes'");
    let mut overrides = Overrides::default();
    for (key, value) in [("population", "4"), ("optimizer", "genetic"), ("genetic.crossover", "uniform")] {
        overrides.settings.push((key.into(), value.into()));
    }
    overrides.read.rules.board = Some("4x4".parse().unwrap());
    overrides.search.lookahead = Some(true);
    overrides.limits.stagnation = Some(3);

    let experiment = Experiment::read(Some(&scratch.path("mine.toml")), &overrides).unwrap();
    assert_eq!(experiment.population(), 4);
    assert_eq!(experiment.limits(), overrides.limits);
    assert_has_settings(&experiment.to_toml(), r#"crossover = "uniform""#);
    let player = experiment.player(&[-4.0]).unwrap();
    assert_eq!(player.weights().get("holes".parse().unwrap()), Some(-4.0));
    assert_eq!(player.rules().size().to_string(), "4x4");
    assert_eq!(player.search_settings().lookahead, Some(true));
}

#[test]
fn bad_settings_are_invalid_whichever_crate_finds_the_fault() {
    for source in [
        "not toml",
        "no_such_key = 1",
        "population = 0",
        "population = 'many'",
        "generations = 0",
        "optimizer = 'guesswork'",
        "board = '0x0'",
        "features = 'nonsense'",
        "beam_width = 0",
        "from = 'no such player'",
        "moves = 'drop'\nkicks = 'srs'",
        "fitness = 'games'\nbudget = 5000",
        "[genetic]\nelite = 2",
    ] {
        assert!(matches!(Experiment::parse(source), Err(Error::Invalid(_))), "{source}");
    }
    assert_invalid(Experiment::read(Some(&fixture("missing.toml")), &Overrides::default()).err());
}

#[test]
fn a_player_is_named_by_preset_file_or_folder() {
    let load = |name: &str| load_player(name, &ReadOptions::default()).map(|loaded| loaded.player);
    assert_eq!(load("bcts").ok(), Player::preset("bcts"));
    let champion = saved_run("points").player().unwrap();
    for name in ["runs/points", "runs/points/checkpoint.bin", "runs/points/weights.json"] {
        assert_eq!(load(fixture(name).to_str().unwrap()).unwrap(), champion, "{name}");
    }
    assert_invalid(load("no such player").err());
    assert_invalid(load(fixture("runs/external").to_str().unwrap()).err());
}
