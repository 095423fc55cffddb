//! Experiment files.

use std::path::Path;

use linesmith_evolve::{Experiment, Overrides};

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
    let mut flags = Overrides::default();
    (flags.settings, flags.read.rules.aim, flags.limits.generations) =
        (vec![("population".into(), "7".into())], Some(linesmith_sim::Aim::Lines), Some(3));
    let experiment = Experiment::read(Some(&folder.path().join("run.toml")), &flags).unwrap();
    assert_eq!((experiment.population(), experiment.unit().as_str(), experiment.start()), (7, "lines", &[-2.0][..]));
    assert_eq!(experiment.limits(), flags.limits);
}

#[test]
fn every_shipped_experiment_loads() {
    let files: Vec<_> =
        std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../experiments")).unwrap().collect();
    assert!(files.len() > 3);
    for file in files {
        Experiment::read(Some(&file.unwrap().path()), &Overrides::default()).unwrap();
    }
}
