//! Searching for features.

use linesmith_engine::Backend;
use linesmith_evolve::{Checkpoint, Experiment, FinalScore, Monitor, Run, Tetris};
use linesmith_play::{Judge, Player};
use linesmith_sim::{Purpose, StreamKey};

use crate::{finish, in_memory, read, resume, train};

fn settings(more: &str) -> String {
    format!("optimizer = 'discover'\npopulation = 60\nseed = 5\ndiscover.positions = 2000\n{more}")
}

fn experiment(more: &str) -> Experiment {
    Experiment::parse(&settings(more)).unwrap()
}

fn finished(more: &str) -> Checkpoint {
    finish(in_memory(experiment(more))).1
}

fn mean_lines(player: &Player) -> f64 {
    Judge::default().games(player, StreamKey::new(1, Purpose::Test), 1000, 1 << 20).unwrap().lines.unwrap().mean
}

#[test]
fn a_search_is_the_same_on_any_threads_and_back_end() {
    let run = |threads, backend| {
        let experiment = experiment("board = '10x10'\ngenerations = 1\ndiscover.terms = 1");
        let objective = Tetris::new(&experiment, Judge::default().on(backend)).unwrap();
        let mut run = Run::in_memory(experiment, &objective).unwrap();
        run.set_final_score(FinalScore::Skipped);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| run.train(&objective, &Monitor::default(), |_| {})).unwrap();
        (run.checkpoint().player().unwrap(), run.checkpoint().history().to_vec())
    };
    let expected = run(1, Backend::default());
    assert!(Backend::available().into_iter().all(|backend| run(3, backend) == expected));
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_search_that_is_opened_again_goes_on_as_if_it_had_never_stopped() {
    // This board has no shipped teacher.
    let small = |generations| experiment(&format!("board = '6x6'\ndiscover.terms = 3\ngenerations = {generations}"));
    let [whole, parts] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    train(whole.path(), small(3));
    train(parts.path(), small(1));
    let run = resume(parts.path(), 3);
    for file in ["history.csv", "experiment.toml", "fitness.svg"] {
        assert!(read(whole.path(), file) == read(parts.path(), file), "{file}");
    }
    assert!(Experiment::parse(&read(whole.path(), "experiment.toml")).unwrap() == small(3));
    let opened = Checkpoint::decode(&run.encode()).unwrap();
    assert!(opened.findings().is_some() && opened.findings() == run.findings());
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn each_size_has_a_player_whose_score_other_games_confirm() {
    let run = finished("board = '10x10'\ngenerations = 2\ndiscover.terms = 3");
    let sizes = &run.findings().unwrap().sizes;
    assert_eq!(sizes.iter().map(|found| found.player.weights().terms().len()).collect::<Vec<_>>(), [1, 2, 3]);
    for found in sizes {
        let (reported, played) = (found.verdict.figure.unwrap().mean, mean_lines(&found.player));
        assert!((reported / played - 1.0).abs() < 0.15, "{reported} and {played}");
    }
    // The four classic features make about 190 lines here once they are trained.
    assert!(mean_lines(&run.player().unwrap()) > 250.0);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn an_added_feature_leaves_the_starts_terms_and_may_be_held_to_the_board() {
    let run = finished(
        "from = 'four-feature'\nboard = '10x10'\ngenerations = 2\ndiscover.add = 1\ndiscover.board_only = true",
    );
    let (start, found) = (Player::preset("four-feature").unwrap(), run.player().unwrap());
    let new: Vec<_> = found.weights().terms().filter(|term| start.weights().get(term).is_none()).collect();
    assert_eq!((found.weights().terms().len(), new.len(), new[0].reads_the_move()), (5, 1, false));
    assert!(mean_lines(&found) > 500.0);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_users_own_formulas_stay_whatever_they_are_called_and_however_large_they_are() {
    let formulas = "[formulas]\ncandidate = 'sum(hole) + 1'\nbumpiness = 'max(h)'\nhuge = 'max(h) ** 25'";
    let start = "[start]\ncandidate = -3\nbumpiness = -1\nhuge = -1e-30";
    let run = finished(&format!("board = '10x10'\ngenerations = 1\ndiscover.add = 1\n{formulas}\n{start}"));
    let formulas = run.findings().unwrap().largest().player.weights().formulas().entries();
    for (name, formula) in [("candidate", "sum(hole) + 1"), ("bumpiness", "max(h)"), ("huge", "max(h) ** 25")] {
        assert!(formulas.contains(&(name.into(), formula.into())), "{formulas:?}");
    }
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_search_works_under_other_rules() {
    for rules in [
        "board = '4x4'",
        "board = '4x4'\nodds = 'O=1'",
        "board = '6x6'\nodds = 'S=2,Z=1,I=1'",
        "board = '6x6'\npieces = 'bag'\nhold = true\nlookahead = true",
        "board = '6x6'\nmoves = 'keys'\noverflow = 'clear-first'",
        "board = '6x6'\nsequence = 'IOTSZJLIOTSZJL'",
        "board = '6x8'\npoints = 'nes'\nlength = 40",
        "game = 'nes'\nlines = 4",
        "game = 'guideline'\nlength = 10\nbeam_depth = 1",
    ] {
        let run = finished(&format!("generations = 1\ndiscover.terms = 2\n{rules}"));
        let player = run.player().unwrap();
        assert_eq!((player.weights().terms().len(), Some(player.rules())), (2, run.experiment().rules()), "{rules}");
    }
}

#[test]
fn what_a_search_cannot_do_is_refused_with_what_to_use() {
    for (more, message) in [
        ("discover.add = 1", "name the player to add to"),
        ("from = 'bcts'\ndiscover.add = 1\ndiscover.terms = 9", "leave one out"),
        ("from = 'hazard'", "a net has no terms"),
        ("from = 'champion'\ndiscover.add = 20", "a player of 65 terms"),
        ("objective = 'contest'", "only in linesmith's own game"),
        ("discover.terms = 65", "1 to 64"),
    ] {
        let error = Experiment::parse(&settings(more)).unwrap_err().to_string();
        assert!(error.contains(message), "{more}: {error}");
    }
}
