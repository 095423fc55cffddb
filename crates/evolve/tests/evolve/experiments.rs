//! Experiment files.

use std::path::Path;

use linesmith_evolve::optimizer::{Crossover, GeneticSettings, Kind, OptimizerSettings};
use linesmith_evolve::{Experiment, Limits, RunSettings, ScoringSettings};
use linesmith_play::{Player, SearchSettings};
use linesmith_sim::{Aim, RuleSettings};

#[test]
fn settings_forgive_case_separators_and_quotes() {
    let plain = "seed = 1\nboard = '8x12'\nfeatures = 'holes,bumpiness'\nmax_pieces = 2000000\nhold = true\nodds = 'I=1,S=2'\noptimizer = 'cma-es'";
    let loose = "Seed = '1'\nFeatures = ['Holes', 'roughness']\nmax-pieces = 2e6\nOptimizer = 'CMA ES'\n[Rules]\nBOARD = '8X12'\nhold = 'TRUE'\nodds = { i = 1, S = 2 }";
    assert_eq!(Experiment::parse(plain).unwrap(), Experiment::parse(loose).unwrap());
}

#[test]
fn resolved_settings_read_back_unchanged() {
    for source in [
        "",
        "seed = '18446744073709551615'\noptimizer = 'genetic'\nfeatures = 'bertsekas'\nboard = '16x28'\nstagnation = 4",
        "from = 'beam'\npoints = 'guideline'\npieces = 'nes'\nkicks = 'none'\nseconds = 1.5",
        "from = 'risk-taker'\nthresholds = [0.25, 0.5]\nsequence = 'IOT'\nlookahead = true",
        "objective = 'mine'\n[mine]\nwidth = 3\n[start]\n'a b' = 0.1\nc = -2",
    ] {
        let experiment = Experiment::parse(source).unwrap();
        assert_eq!(Experiment::parse(&experiment.to_toml()).unwrap(), experiment);
    }
}

#[test]
fn a_bad_setting_is_named_with_its_fix() {
    for (source, message) in [
        ("populaton = 5", r#"unknown setting "populaton"; did you mean "population"?"#),
        ("bord = '4x4'", r#"did you mean "board"?"#),
        ("generations = 0", "generations cannot be 0; use 1 or more"),
        ("[genetic]\nelite = 2", "genetic.elite cannot be 2; use 0 to 0.95"),
        ("population = 1", "population cannot be 1; use 2 to 100000"),
        ("population = 2.5", "give a whole number"),
        ("population = 5\nPopulation = 6", "set twice"),
        ("board = '3x20'", "use 4 to 16 columns"),
        ("board = 10x20", "line 1"),
        ("features = 'hols'", r#"did you mean "holes"?"#),
        ("[genetic]\ncrossover = 'x'", "uniform, blend, fitness-weighted"),
        ("[cross-entropy]\nseed = 1", "go above the first table"),
        ("fitness = 'estimate'\naim = 'points'", "the estimate contradicts aim points"),
        ("lookahead = true\npreview = 0", "lookahead contradicts preview 0"),
        ("beam_width = 10001", "use 1 to 10000"),
        ("spread = nan", "spread cannot be NaN"),
        ("evaluator = 'true'", r#"unknown setting "evaluator""#),
        (&format!("a = {}", "[".repeat(10_000)), "line 1"),
    ] {
        let error = Experiment::parse(source).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn flags_override_the_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.json"), r#"{"holes": -2}"#).unwrap();
    std::fs::write(
        folder.path().join("run.toml"),
        "from = 'mine.json'\npopulation = 9\npoints = 'nes'\nmax_pieces = 5",
    )
    .unwrap();
    let limits = Limits::default().generations(3);
    let file = Experiment::builder().file(&folder.path().join("run.toml")).unwrap();
    let flags = file.set(&[("population", "7")]).with(&RuleSettings::default().aim(Aim::Lines));
    let experiment = flags.only_limits(limits).build().unwrap();
    assert_eq!((experiment.population(), experiment.unit().as_str(), experiment.start()), (7, "lines", &[-2.0][..]));
    assert_eq!(experiment.limits(), limits);
}

#[test]
fn an_experiment_built_without_text_equals_the_one_written_out() {
    let built = Experiment::builder()
        .with(&RunSettings::default().seed(u64::MAX).features(vec!["holes".into(), "bumpiness".into()]))
        .with(&OptimizerSettings::default().optimizer(Kind::Genetic).spread(0.1))
        .with(&GeneticSettings::default().crossover(Crossover::Uniform))
        .with(&ScoringSettings::default().games(3))
        .with(&Limits::default().seconds(1.5))
        .with(&RuleSettings::default().hold(true))
        .with(&SearchSettings::default().thresholds([0.25, 0.5]))
        .start(&[("holes", -0.3)]);
    let written = "seed = '18446744073709551615'\nfeatures = 'holes, bumpiness'\noptimizer = 'genetic'\nspread = 0.1
        games = 3\nseconds = 1.5\nhold = true\nthresholds = [0.25, 0.5]
        [genetic]\ncrossover = 'uniform'\n[start]\nholes = -0.3";
    assert_eq!(built.build().unwrap(), Experiment::parse(written).unwrap());
}

#[test]
fn a_starting_player_gives_its_weights_rules_and_search_to_the_run_and_its_file() {
    let beam = Player::preset("beam").unwrap();
    let experiment =
        Experiment::builder().with(&RuleSettings::default().hold(true)).from_player(&beam).build().unwrap();
    let expected = beam.adjusted(&RuleSettings::default().hold(true), &SearchSettings::default()).unwrap();
    assert_eq!(experiment.player(experiment.start()).unwrap(), expected);
    assert_eq!(Experiment::parse(&experiment.to_toml()).unwrap(), experiment);
}

#[test]
fn layers_are_merged_before_they_are_checked() {
    for (file, flags, alone) in [
        ("[rules]\nboard = '8x8'", &[("board", "5x5")][..], "board = '5x5'"),
        ("population = 1", &[("Population", "5")], "population = 5"),
        ("lookahead = true\npreview = 0", &[("lookahead", "false")], ""),
        ("fitness = 'estimate'\nbudget = 5000", &[("games", "3")], "games = 3"),
        ("games = 3\ncap = 9", &[("fitness", "estimate")], ""),
        ("fitness = 'games'\ngames = 3\ncap = 9", &[("games", "4")], "games = 4\ncap = 9"),
        ("objective = 'a'\n[start]\nX = 1\nx = 2", &[("start.x", "5")], "objective = 'a'\n[start]\nX = 1\nx = 5"),
        ("beam_width = 0", &[("lookahead", "true")], "lookahead = true"),
        ("[start]\nholes = -1\nbumpiness = -2", &[("start.bumpiness", "-9")], "[start]\nholes = -1\nbumpiness = -9"),
        ("[start]\nholes = -1", &[("from", "bcts")], "from = 'bcts'"),
        (
            "objective = 'a'\nfeatures = 'x'\n[b]\nc = 1",
            &[("objective", "b")],
            "objective = 'b'\nfeatures = 'x'\n[b]\nc = 1",
        ),
    ] {
        let seeded = || Experiment::builder().with(&RunSettings::default().seed(1));
        let layered = seeded().toml(file).unwrap().set(flags).build().unwrap();
        assert_eq!(layered, seeded().toml(alone).unwrap().build().unwrap(), "{file}");
    }
}

#[test]
fn an_objective_reads_its_own_settings_in_any_type_and_refuses_the_rest() {
    let source = "objective = 'mine'\nfeatures = 'a'\n[mine]\nDepth = -2e1\nfast = 'TRUE'\nshare = 0.5\ndept = 1";
    let saved = Experiment::parse(&Experiment::parse(source).unwrap().to_toml()).unwrap();
    assert_eq!(saved.options().within("depth", 0..=9).unwrap_err().to_string(), "mine.depth cannot be -20; use 0 to 9");
    assert!(saved.options().take::<u8>("share").unwrap_err().to_string().starts_with("mine.share cannot be \"0.5\""));
    let mut options = saved.options();
    assert_eq!((options.take("depth"), options.take("fast")), (Ok(Some(-20)), Ok(Some(true))));
    assert_eq!((options.take("share"), options.take::<char>("absent")), (Ok(Some(0.5f32)), Ok(None)));
    assert!(options.finish().unwrap_err().to_string().contains("\"mine.dept\"; did you mean \"depth\""));
}

#[test]
fn every_shipped_experiment_loads() {
    let files: Vec<_> =
        std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../experiments")).unwrap().collect();
    assert!(files.len() > 3);
    for file in files {
        crate::shipped_experiment(&file.unwrap().path());
    }
}
