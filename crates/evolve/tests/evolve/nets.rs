//! Training a net.

use linesmith_engine::Backend;
use linesmith_evolve::optimizer::{Kind, Optimizer, Recipe};
use linesmith_evolve::{Checkpoint, Experiment, Export, Fault, FinalScore, Format, Monitor, Run, Stop, Tetris};
use linesmith_play::{Bot, Danger, Judge, Player};
use linesmith_settings::Code;
use linesmith_sim::{Board, Piece, Purpose, StreamKey};

use crate::{finish, in_memory, read, resume, train};

fn settings(more: &str) -> String {
    format!("optimizer = 'hazard'\nboard = '6x6'\npopulation = 140\nseed = 5\nhazard.units = 32\n{more}")
}

fn experiment(more: &str) -> Experiment {
    Experiment::parse(&settings(more)).unwrap()
}

fn unscored(experiment: Experiment, judge: Judge) -> (Stop, Checkpoint) {
    let objective = Tetris::new(&experiment, judge).unwrap();
    let mut run = Run::in_memory(experiment, &objective).unwrap();
    run.set_final_score(FinalScore::Skipped);
    (run.train(&objective, &Monitor::default(), |_| {}).unwrap(), run.checkpoint().clone())
}

fn trained(more: &str) -> Player {
    unscored(experiment(&format!("generations = 1\nhazard.steps = 1000\n{more}")), Judge::default()).1.player().unwrap()
}

fn starting_at(player: &Player, more: &str) -> Experiment {
    Experiment::builder().from_player(player).toml(&settings(more)).unwrap().build().unwrap()
}

fn mean_lines(player: &Player) -> f64 {
    Judge::default().games(player, StreamKey::new(1, Purpose::Test), 2000, 1 << 20).unwrap().lines.unwrap().mean
}

#[test]
fn a_net_is_the_same_on_any_threads_and_back_end() {
    let run = |threads, backend| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let (_, run) =
            pool.install(|| unscored(experiment("generations = 2\nhazard.steps = 50"), Judge::default().on(backend)));
        (run.player().unwrap(), run.history().to_vec())
    };
    let expected = run(1, Backend::default());
    assert!(Backend::available().into_iter().all(|backend| run(3, backend) == expected));
}

#[test]
fn an_extended_run_equals_one_that_never_stopped() {
    let [whole, parts] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    train(whole.path(), experiment("generations = 3\nhazard.steps = 70"));
    train(parts.path(), experiment("generations = 1\nhazard.steps = 70"));
    resume(parts.path(), 3);
    for file in ["weights.json", "history.csv", "experiment.toml", "fitness.svg"] {
        assert!(read(whole.path(), file) == read(parts.path(), file), "{file}");
    }
    let saved = Experiment::parse(&read(whole.path(), "experiment.toml")).unwrap();
    assert!(saved == experiment("generations = 3\nhazard.steps = 70") && saved.notes().is_empty());
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_net_beats_its_prefilter_under_every_rule_that_it_takes() {
    for rules in ["", "odds = 'I=1,S=3,Z=1,L=2'\noverflow = 'clear-first'", "moves = 'keys'"] {
        let net = trained(rules);
        let prefilter = Player::new(net.weights().clone(), net.rules().clone()).unwrap();
        let [net, prefilter] = [net, prefilter].each_ref().map(mean_lines);
        assert!(net > 1.15 * prefilter, "{rules}: {net} against {prefilter}");
    }
}

#[test]
fn the_estimate_of_a_net_agrees_with_whole_games_under_either_danger() {
    let net = trained("");
    let games = mean_lines(&net);
    for danger in [Danger::Own, Danger::Bcts] {
        let judge = Judge::default().binning_by(danger).with_steps(300);
        let estimate = judge.estimate(&net, StreamKey::new(2, Purpose::Test), 0.05).unwrap().lines.unwrap().mean;
        // The games' standard error is 2%.
        assert!((estimate / games - 1.0).abs() < 0.07, "{danger}: {estimate} against {games}");
    }
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_run_that_collapses_goes_back_and_at_last_stops_with_its_best_net() {
    let start = trained("");
    let (stop, run) =
        unscored(starting_at(&start, "generations = 30\nhazard.steps = 1000\nhazard.rate = 1"), Judge::default());
    assert_eq!((stop, run.setbacks()), (Stop::Collapse, 3));
    assert!(run.player().unwrap() == start);
    assert_eq!(finish(Run::from_checkpoint(Checkpoint::decode(&run.encode()).unwrap())).0, Stop::Collapse);
}

#[test]
fn a_trained_net_takes_a_new_input_and_starts_where_it_was() {
    let start = trained("");
    let more = "generations = 1\nhazard.steps = 1\nfeatures = ['hazard', 'gaps']\nformulas.gaps = 'column_sum(hole)'";
    let grown = unscored(starting_at(&start, more), Judge::default()).1.player().unwrap();
    assert!(Export::of_player(&grown).text(Format::Json, None).unwrap().contains(r#""gaps": "column_sum(hole)""#));
    let board = Board::parse("XX..X.\nX.XXX.", start.rules().size()).unwrap();
    assert_eq!(Bot::new(&grown).explain(&board, Piece::T), Bot::new(&start).explain(&board, Piece::T));
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_net_goes_on_in_a_much_harder_game_without_a_collapse() {
    for game in ["board = '10x10'", "odds = 'I=1,O=1,T=1,S=2,Z=2,J=1,L=1'"] {
        let text = format!(
            "optimizer = 'hazard'\nfrom = 'hazard-fast'\npopulation = 140\nseed = 1\ngenerations = 1\n\
             hazard.steps = 1000\n{game}"
        );
        assert_eq!(unscored(Experiment::parse(&text).unwrap(), Judge::default()).1.setbacks(), 0, "{game}");
    }
}

#[test]
fn a_run_says_when_its_latest_steps_are_not_in_its_champion() {
    let after = |generations| {
        unscored(experiment(&format!("generations = {generations}\nhazard.steps = 500")), Judge::default()).1
    };
    let [judged, waiting] = [after(2), after(3)];
    assert!(judged.player().unwrap() == waiting.player().unwrap());
    assert!(waiting.keeps_an_earlier_net() && !judged.keeps_an_earlier_net());
}

#[test]
fn a_start_that_was_saved_with_hold_trains_without() {
    let rules = linesmith_sim::RuleSettings::default().hold(true);
    let start = Player::preset("hazard-10x10").unwrap().adjusted(&rules, &Default::default()).unwrap();
    let experiment = Experiment::builder().from_player(&start).toml("optimizer = 'hazard'").unwrap().build().unwrap();
    assert_eq!(experiment.rules(), Some(Player::preset("hazard-10x10").unwrap().rules()));
    assert_eq!(experiment.notes()[0].code, Code::Dropped);
}

#[test]
fn what_a_net_cannot_learn_is_refused_with_what_to_use() {
    for (more, message) in [
        ("pieces = 'bag'", "contradicts pieces bag; a net learns from the board alone"),
        ("hold = true", "contradicts hold"),
        ("lookahead = true", "contradicts a preview"),
        ("block_out = true", "contradicts block_out"),
        ("aim = 'points'", "use the optimizer cross-entropy"),
        ("clear_rows = false", "contradicts clear_rows false"),
        ("from = 'bcts'", "starts from zero or from a net"),
        ("features = 'bcts'", "landing_height describes a move"),
        ("features = 'holes*holes'", "cannot be an input"),
        ("hazard.hidden = 20", "cannot have 20 hidden units"),
        ("hazard.screen = 'bct'", "did you mean \"bcts\""),
        ("hazard.screen = 'staged'", "no weighted sum"),
        ("hazard.screen = 'hazard'", "no weighted sum"),
        ("hazard.unit = 1", "hazard.unit"),
    ] {
        let error = Experiment::parse(&settings(more)).unwrap_err().to_string();
        assert!(error.contains(message), "{more}: {error}");
    }
    assert!(Experiment::parse("from = 'hazard'").unwrap_err().to_string().contains("add --optimizer hazard"));
    assert!(Optimizer::new(&Recipe::new(Kind::Hazard), &[0.0], 1).is_err());
}

#[test]
fn settings_that_a_net_has_no_use_for_are_named() {
    let told = |experiment: Experiment| -> Vec<(Code, String)> {
        experiment.notes().iter().map(|note| (note.code, note.setting.clone().unwrap_or_default())).collect()
    };
    let notes = told(experiment("spread = 3\nbudget = 5000\nfeatures = ['hazard', 'mean_height']"));
    for (code, setting) in [(Code::NoEffect, "spread"), (Code::NoEffect, "budget"), (Code::OddFormula, "")] {
        assert!(notes.contains(&(code, setting.into())), "{notes:?}");
    }
    let notes = told(experiment("hazard.shortlist = 1\nformulas.highest = 'min(h)'"));
    for (code, setting) in [(Code::NothingToLearn, "hazard.shortlist"), (Code::HiddenName, "")] {
        assert!(notes.contains(&(code, setting.into())), "{notes:?}");
    }
    assert_eq!(told(Experiment::parse("hazard.units = 32").unwrap()), [(Code::NoEffect, "hazard.units".into())]);
}

#[test]
fn a_checkpoint_whose_net_does_not_fit_its_settings_is_damaged() {
    let mut bytes = in_memory(experiment("")).checkpoint().encode();
    let at = bytes.windows(3).position(|three| three == b"6x6").unwrap();
    bytes[at + 2] = b'7';
    let checksum = crc32fast::hash(&[&bytes[..12], &bytes[16..]].concat());
    bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
    assert_eq!(Checkpoint::decode(&bytes).err(), Some(Fault::Damaged));
}

#[test]
fn each_shipped_net_is_under_a_megabyte_and_has_its_experiments_rules_and_inputs() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for name in ["hazard", "hazard-fast", "hazard-10x10"] {
        let preset = Player::preset(name).unwrap();
        assert!(Export::of_player(&preset).text(Format::Json, None).unwrap().len() < 1_000_000, "{name}");
        let experiment = crate::shipped_experiment(&root.join(format!("experiments/{name}.toml")));
        assert_eq!(experiment.rules(), Some(preset.rules()), "{name}");
        let inputs: Vec<String> = preset.net().unwrap().inputs.iter().map(|input| input.feature.to_string()).collect();
        assert_eq!(experiment.features(), inputs, "{name}");
    }
}
