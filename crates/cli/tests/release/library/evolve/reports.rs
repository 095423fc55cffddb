//! Exports and charts.

use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::{fs, io};

use linesmith_evolve::{Axis, Chart, Checkpoint, Error, Export, Figure, Format, Verdict};
use linesmith_play::{Player, ReadOptions};
use linesmith_sim::Rules;

use super::{assert_invalid, saved_run};
use crate::support::{Scratch, assert_holds, parse_json};

implements!(Export, Chart: Debug + Clone + Send + Sync + 'static);
implements!(Chart: Default);

const _: fn(&Player) -> Export = Export::of_player;
const _: fn(&Checkpoint) -> Result<Export, Error> = Export::of_run;
const _: fn(&Export) -> Option<&Player> = Export::unscored_player;
const _: fn(Export, Verdict) -> Export = Export::scored;
const _: fn(&Export, Format) -> Result<String, Error> = Export::to_text;
const _: fn(&Export, Format) -> Vec<String> = Export::losses;

const _: fn(&[(String, &Checkpoint)], Axis) -> Result<Chart, Error> = Chart::fitness;
const _: fn(&[&Checkpoint], Axis) -> Result<Chart, Error> = Chart::averaged;
const _: fn(&Checkpoint, Axis) -> Result<Chart, Error> = Chart::weights;
const _: fn(&[(String, Option<Figure>)], &Rules) -> Chart = Chart::comparison;
const _: fn(&Path) -> Result<(), Error> = Chart::check_path;
const _: fn(&Chart, &Path) -> Result<(), Error> = Chart::save;

#[test]
fn formats_and_axes_keep_their_names() {
    assert_names!(Format: Json = "json", Flat = "flat", Csv = "csv", Mdptetris = "mdptetris");
    assert_names!(Axis: Generations = "generations", Pieces = "pieces");
    assert_eq!("generation".parse(), Ok(Axis::Generations));
}

#[test]
fn an_export_takes_a_score_and_says_what_a_format_leaves_out() {
    let source = r#"{"weights": {"holes": -4}, "rules": {"board": "4x4"}}"#;
    let player = Player::parse(source, &ReadOptions::default()).unwrap().player;
    let export = Export::of_player(&player);
    assert_eq!(export.unscored_player(), Some(&player));
    assert!(export.losses(Format::Json).is_empty());
    assert!(!export.losses(Format::Csv).is_empty());
    assert_eq!(export.to_text(Format::Csv).unwrap(), "feature,weight\nholes,-4.0\n");

    let mut verdict = saved_run("from-preset").verdict().unwrap().clone();
    verdict.samples = 77;
    let scored = export.scored(verdict);
    assert_eq!(scored.unscored_player(), None);
    assert_holds(&parse_json(&scored.to_text(Format::Json).unwrap()), r#"{"score": {"samples": 77}}"#);
}

#[test]
fn what_cannot_be_exported_is_invalid() {
    assert_invalid(Export::of_run(&saved_run("unstarted")).err());
    for name in ["external", "rules-and-search"] {
        assert_invalid(Export::of_run(&saved_run(name)).unwrap().to_text(Format::Mdptetris).err());
    }
}

#[test]
fn every_chart_is_saved_by_its_extension() {
    let scratch = Scratch::new();
    let run = saved_run("from-preset");
    let players = [("one".to_owned(), run.verdict().unwrap().figure), ("unresolved".to_owned(), None)];
    let charts = [
        Chart::fitness(&[("one".to_owned(), &run)], Axis::Pieces).unwrap(),
        Chart::averaged(&[&run, &run], Axis::Generations).unwrap(),
        Chart::weights(&run, Axis::Generations).unwrap(),
        Chart::comparison(&players, &Rules::default()),
    ];
    for chart in &charts {
        chart.save(&scratch.path("chart.svg")).unwrap();
        assert!(scratch.read("chart.svg").contains("<svg"));
    }
    Chart::check_path(&scratch.path("chart.png")).unwrap();
    charts[0].save(&scratch.path("chart.png")).unwrap();
    assert!(fs::read(scratch.path("chart.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn what_cannot_be_plotted_is_invalid_and_what_cannot_be_saved_is_a_write_error() {
    let scratch = Scratch::new();
    let chart = Chart::weights(&saved_run("points"), Axis::Generations).unwrap();
    assert_invalid(Chart::fitness(&[], Axis::Generations).err());
    assert_invalid(Chart::averaged(&[&saved_run("points"), &saved_run("sequence")], Axis::Generations).err());
    assert_invalid(Chart::weights(&saved_run("external"), Axis::Pieces).err());
    assert_invalid(Chart::check_path(Path::new("chart.txt")).err());
    assert_invalid(chart.save(&scratch.path("chart.txt")).err());

    let nowhere = scratch.path("missing/chart.svg");
    let error = chart.save(&nowhere).unwrap_err();
    assert!(std::error::Error::source(&error).is_some());
    let Error::Write { path, source, .. } = error else { panic!("not a write error") };
    let _: (&PathBuf, &io::Error) = (&path, &source);
    assert_eq!(path, nowhere);
    assert_eq!(source.kind(), io::ErrorKind::NotFound);
}
