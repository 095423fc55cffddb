//! Each kind of failure can be told from the others by its type.

use std::fs;

use linesmith_evolve::charts::{self, Axis};
use linesmith_evolve::{
    ChartError, Checkpoint, CheckpointError, Error, Experiment, ExperimentError, Export, ExportError, Fault, FindError,
    Format, Run, RunError, find_player, objective_fn,
};
use linesmith_formats::Error as FormatError;
use linesmith_play::{LoadError, Player, PlayerError, ReadOptions};
use linesmith_settings::SettingError;
use tempfile::tempdir;

use crate::{finish, in_memory, small, trained};

/// Asserts that a result is an error of this pattern.
macro_rules! assert_fails {
    ($result:expr, $pattern:pat) => {
        let error = $result.err();
        assert!(matches!(error, Some($pattern)), "{error:?}");
    };
}

#[test]
fn an_experiment_fails_by_kind() {
    let build = |source: &str| Experiment::builder().toml(source)?.build();
    assert_fails!(build("a ="), ExperimentError::File(FormatError::Malformed(_)));
    assert_fails!(
        Experiment::builder().file("no/such.toml".as_ref()),
        ExperimentError::File(FormatError::Unreadable(_))
    );
    assert_fails!(build("populaton = 5"), ExperimentError::Setting(SettingError::Unknown { .. }));
    assert_fails!(build("population = 1"), ExperimentError::Setting(SettingError::Value { .. }));
    assert_fails!(build("hold = true\n[rules]\nhold = false"), ExperimentError::Setting(SettingError::Twice { .. }));
    assert_fails!(build("games = 1\nbudget = 5000"), ExperimentError::Setting(SettingError::Contradiction { .. }));
    assert_fails!(
        build("objective = 'mine'\nfeatures = 'a'\nhold = true"),
        ExperimentError::Setting(SettingError::Contradiction { .. })
    );
    assert_fails!(
        build("moves = 'drop'\nkicks = 'none'"),
        ExperimentError::Setting(SettingError::Contradiction { .. })
    );
    assert_fails!(build("fitness = 'estimate'\nlength = 9"), ExperimentError::NoEstimate(_));
    assert_fails!(build("features = 'hols'"), ExperimentError::Features(linesmith_features::Error::Unknown { .. }));
    assert_fails!(build("beam_depth = 99"), ExperimentError::Setting(SettingError::Value { .. }));
    assert_fails!(build("odds = 'Q=1'"), ExperimentError::Player(PlayerError::Rules(_)));
    assert_fails!(build("from = 'bctz'"), ExperimentError::Start(FindError::Unknown { .. }));
    let repeated = Experiment::builder().start(&[("holes", 1.0), ("holes", 2.0)]).build();
    assert_fails!(repeated, ExperimentError::Setting(SettingError::Twice { .. }));
}

#[test]
fn a_weights_file_fails_by_kind() {
    let load = |source| Player::from_text(source, &ReadOptions::default());
    assert_fails!(load("{"), LoadError::Format(FormatError::Malformed(_)));
    assert_fails!(load("[1, 2]"), LoadError::Format(FormatError::Unnamed(2)));
    assert_fails!(load("{wells: 1}"), LoadError::Format(FormatError::UnknownNames { .. }));
    assert_fails!(load("[[1, 2], [3, 4]]"), LoadError::Format(FormatError::SeveralSets { count: 2, .. }));
    assert_fails!(load("{holes: NaN}"), LoadError::Format(FormatError::Features(_)));
    assert_fails!(
        load("{format: 'linesmith-weights', format_version: 9}"),
        LoadError::Format(FormatError::Newer { .. })
    );
    assert_fails!(load("{height_11: 1}"), LoadError::Player(PlayerError::Weights(_)));
}

#[test]
fn a_folder_fails_by_kind() {
    let temporary = tempdir().unwrap();
    let folder = temporary.path();
    let run = || in_memory(small("generations = 1"));
    assert_fails!(Checkpoint::load(folder), CheckpointError::NoRun(_));
    fs::write(folder.join("weights.json"), "mine").unwrap();
    assert_fails!(run().keep_in(folder), RunError::WouldOverwrite(_));
    assert_fails!(run().keep_in(&folder.join("weights.json/inside")), RunError::Write { .. });
    fs::remove_file(folder.join("weights.json")).unwrap();

    let mut writer = run();
    writer.keep_in(folder).unwrap();
    assert_fails!(run().keep_in(folder), RunError::HoldsARun(_));
    assert_fails!(Run::open(folder), RunError::InUse(_));
    assert_fails!(find_player(folder.to_str().unwrap(), &ReadOptions::default()), FindError::NoChampion);

    fs::write(folder.join(Checkpoint::FILE_NAME), "LINESMTH").unwrap();
    assert_fails!(Checkpoint::load(folder), CheckpointError::Lost(_));
    fs::write(folder.join(Checkpoint::FILE_NAME), "another program's file").unwrap();
    assert_fails!(Checkpoint::load(folder), CheckpointError::Refused { fault: Fault::Foreign, .. });

    let huge = Experiment::parse("objective = 'mine'\n[start]\na = 1e200").unwrap();
    assert_fails!(Run::in_memory(huge, &objective_fn(|_, _| 0.0)), RunError::UnusableStart);
}

#[test]
fn an_export_and_a_chart_fail_by_kind() {
    let of_tetris = finish(in_memory(small("generations = 1"))).1;
    let of_another = trained("objective = 'any'\nfeatures = 'x'\ngenerations = 1", &objective_fn(|at, _| -at[0].abs()));
    let export = Export::of_run(&of_another).unwrap();
    assert_fails!(export.text(Format::Mdptetris, None), Error::Export(ExportError::NotFeatures(_)));
    assert_fails!(export.text(Format::Python, None), Error::Export(ExportError::NoPlayer(_)));

    assert_fails!(charts::fitness(&[], Axis::Generations), Error::Chart(ChartError::NoRun));
    assert_fails!(charts::weights(&of_another, Axis::Pieces), Error::Chart(ChartError::NoPieces));
    let both = [("one".to_owned(), &of_tetris), ("other".to_owned(), &of_another)];
    assert_fails!(charts::fitness(&both, Axis::Generations), Error::Chart(ChartError::Units(..)));
    assert_fails!(charts::check_path("chart.txt".as_ref()), Error::Chart(ChartError::Ending(_)));
    let (chart, folder) = (charts::weights(&of_tetris, Axis::Generations).unwrap(), tempdir().unwrap());
    let output = linesmith_outputs::Output::new(&folder.path().join("missing/chart.svg"), "chart");
    assert_fails!(charts::write(&chart, &output), Error::Write { .. });
}
