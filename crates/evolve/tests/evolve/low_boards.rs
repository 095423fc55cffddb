//! A run's first generations on lower boards.

use linesmith_chart::Mark;
use linesmith_evolve::charts::{self, Axis};
use linesmith_evolve::{Checkpoint, Experiment, FinalScore, Monitor, Run, Tetris};
use linesmith_play::Judge;

fn rows_by_generation(settings: &str) -> Vec<Option<u32>> {
    let experiment = Experiment::parse(settings).unwrap();
    [1, 7, 8, 10, 11, 12, 13].map(|generation| experiment.low_boards().rows_in(generation)).to_vec()
}

fn trained(settings: &str) -> Checkpoint {
    let experiment = Experiment::parse(&format!("seed = 1\npopulation = 16\n{settings}")).unwrap();
    let objective = Tetris::new(&experiment, Judge::default()).unwrap();
    let mut run = Run::in_memory(experiment, &objective).unwrap();
    run.set_final_score(FinalScore::Skipped);
    run.train(&objective, &Monitor::default(), |_| {}).unwrap();
    run.checkpoint().clone()
}

#[test]
fn only_a_run_from_zero_by_the_estimate_has_them_by_default() {
    assert_eq!(rows_by_generation(""), [Some(7), Some(7), Some(9), Some(9), Some(12), Some(12), None]);
    assert_eq!(rows_by_generation("board = '10x10'"), [Some(7), Some(7), None, None, None, None, None]);
    for settings in ["from = 'bcts'", "games = 5", "board = '10x8'", "game = 'nes'", "low_boards = 'none'"] {
        assert_eq!(rows_by_generation(settings), [None; 7], "{settings}");
    }
}

#[test]
fn a_board_that_lacks_a_formulas_row_is_left_out() {
    let settings = "features = ['holes', 'tenth']\nformulas.tenth = 'row_sum(filled)[9]'";
    assert_eq!(rows_by_generation(settings), [Some(12), None, None, None, None, None, None]);
    let given = Experiment::parse("board = '10x8'\nlow_boards = '6:2,8:2'").unwrap();
    assert_eq!((given.low_boards().generations(), given.notes().len()), (2, 1));
}

#[test]
fn a_run_that_was_saved_without_the_key_has_none() {
    let saved = Experiment::parse("seed = 1").unwrap().to_toml();
    let earlier: Vec<&str> = saved.lines().filter(|line| !line.starts_with("low_boards")).collect();
    assert_eq!(rows_by_generation(&saved)[0], Some(7));
    assert_eq!(rows_by_generation(&earlier.join("\n")), [None; 7]);
}

#[test]
fn candidates_play_on_the_low_board_and_contenders_on_the_real_one() {
    // Unscaled weights from zero are the same candidates on any board, and whole games the same games.
    let common = "scaling = false\nrestarts = false\ngames = 5\ngenerations = 5\n";
    let [rising, low] =
        ["board = '6x10'\nlow_boards = '6:5'", "board = '6x6'"].map(|own| trained(&[common, own].concat()));
    let medians = |run: &Checkpoint| run.history().iter().map(|row| row.median).collect::<Vec<_>>();
    assert_eq!(medians(&rising), medians(&low));
    assert!(rising.history()[4].validated.unwrap() > 2.0 * low.history()[4].validated.unwrap());
}

#[test]
fn the_opponent_plays_on_the_low_board_too() {
    let common = "scaling = false\nspread = 10\ngames = 2\ngenerations = 1\ngame = 'guideline'\npreview = 0\n\
                  length = 60\nfeatures = ['holes', 'bumpiness']\nopponent = 'bcts'\n";
    let [rising, low] = ["low_boards = '8:1'", "board = '10x8'"].map(|own| trained(&[common, own].concat()));
    let scores = |run: &Checkpoint| (run.history()[0].best, run.history()[0].upper_quartile);
    assert!(scores(&low).0 > 0.0);
    assert_eq!(scores(&rising), scores(&low));
}

#[test]
fn the_history_and_the_chart_name_each_generations_board() {
    let run = trained("board = '6x10'\nlow_boards = '5:2,6:1'\ngames = 2\ngenerations = 5");
    assert_eq!(run.history_columns()[10], "board_rows");
    let chart = charts::fitness(&[("run".into(), &run)], Axis::Generations).unwrap();
    let generations_of = |label: &str| {
        let series = chart.series.iter().find(|series| series.label.as_deref() == Some(label)).expect(label);
        let (Mark::Line(points) | Mark::Dots(points)) = &series.mark else { panic!("{label}") };
        points.iter().map(|point| point.0).collect::<Vec<_>>()
    };
    assert_eq!(generations_of("median on 5 rows"), [1.0, 2.0]);
    assert_eq!(generations_of("median on 6 rows"), [3.0]);
    assert_eq!(generations_of("median on 10 rows"), [4.0, 5.0]);
    assert_eq!(generations_of("mean weights, validated on 10 rows"), [1.0, 5.0]);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_default_run_whose_estimate_starts_again_still_ends_with_a_figure() {
    let experiment = Experiment::parse("seed = 2279621").unwrap();
    let objective = Tetris::new(&experiment, Judge::default()).unwrap();
    let mut run = Run::in_memory(experiment, &objective).unwrap();
    run.train(&objective, &Monitor::default(), |_| {}).unwrap();
    let verdict = run.checkpoint().verdict().unwrap();
    assert!(verdict.estimated && verdict.figure.unwrap().mean > 20e6, "{verdict:?}");
}

#[test]
fn they_lower_the_default_limit_unless_the_weights_are_few() {
    let limit = |settings: &str| Experiment::parse(settings).unwrap().limits().max_pieces.unwrap() / 1_000_000;
    assert_eq!(["", "low_boards = 'none'", "features = 'dellacherie'"].map(limit), [112, 320, 320]);
}
