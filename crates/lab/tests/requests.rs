//! The requests as a front end makes them: typed results, and diagnostics by their codes.

use std::sync::{Arc, Mutex};

use linesmith_lab::requests::{Compare, Evaluate, Evaluated, Explain, Keeping, Resume, Sweep, Train};
use linesmith_lab::{Event, Failure, Form, Lab, PlayerOptions, PlayerSource, RunSource, Varied};
use linesmith_settings::{Code, Diagnostic, Severity, Voice};
use linesmith_sim::Piece;

const TINY: &str = "board=6x6 games=2 population=8 generations=1 no_score=true";

/// A lab, and the diagnostics that it has told of.
fn listening() -> (Lab, Arc<Mutex<Vec<Diagnostic>>>) {
    let told = Arc::new(Mutex::new(Vec::new()));
    let heard = told.clone();
    let sink = move |event| {
        if let Event::Diagnostic(diagnostic) = event {
            heard.lock().unwrap().push(diagnostic);
        }
    };
    (Lab::new(sink).unwrap(), told)
}

fn filled<F: Form>(settings: &str) -> F {
    let mut form = F::default();
    for (key, text) in settings.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
        form.give(key, text).unwrap();
    }
    form
}

fn evaluate(player: &str, settings: &str) -> Evaluate {
    Evaluate { player: player.to_owned().into(), ..filled(settings) }
}

fn refusal<T>(outcome: Result<T, Failure>) -> Diagnostic {
    match outcome {
        Err(Failure::Input(diagnostic)) => *diagnostic,
        Err(other) => panic!("{other:?}"),
        Ok(_) => panic!("it was not refused"),
    }
}

fn idle_settings(told: &Mutex<Vec<Diagnostic>>) -> Vec<String> {
    let all = told.lock().unwrap();
    let idle = all.iter().filter(|one| (one.severity, one.code) == (Severity::Warning, Code::NoEffect));
    idle.filter_map(|one| one.setting.clone()).collect()
}

#[test]
fn five_squares_clear_two_rows_of_a_board_of_ten() {
    let answer = evaluate("bcts", "sequence=OOOOO").run(&listening().0).unwrap();
    let Evaluated::Played(game) = answer.data.result else { panic!("a sequence is one game") };
    assert_eq!((game.placed, game.lines, game.topped_out), (5, 2, false));
}

#[test]
fn a_setting_is_named_in_the_voice_of_each_front_end() {
    let (lab, told) = listening();
    evaluate("bcts", "board=6x6 games=2 tap_gaps=equal").run(&lab).unwrap();
    assert_eq!(idle_settings(&told), ["tap_gaps"]);
    let text = told.lock().unwrap()[0].text();
    let [command_line, python] = [Voice::CommandLine, Voice::Python].map(|voice| text.in_voice(voice));
    assert!(command_line.starts_with("--tap-gaps ") && command_line.ends_with(" --moves taps"), "{command_line}");
    assert!(python.starts_with("tap_gaps= ") && python.ends_with(" moves=\"taps\""), "{python}");
}

#[test]
fn a_refusal_has_its_code_and_its_setting_and_no_flag_for_python() {
    let text = |source: &str| Evaluate { player: PlayerSource::Text("weights".into(), source.into()), ..filled("") };
    let cases = [
        (evaluate("bcst", ""), Code::NotFound, None),
        (evaluate("bcts", "games=2 estimate=true"), Code::Contradiction, Some("games")),
        (evaluate("bcts", "cap=5"), Code::Contradiction, Some("cap")),
        (evaluate("bcts", "aim=wins"), Code::Contradiction, None),
        (evaluate("bcts", "clear_bonus=inf"), Code::BadValue, Some("clear_bonus")),
        (evaluate("bcts", "define=a=sum(h,b=1)"), Code::BadFeature, None),
        (text("[1, 2]"), Code::BadFile, Some("features")),
        (text(r#"[{"holes": -1}, {"holes": -2}]"#), Code::BadFile, Some("pick")),
        (text(r#"{"mood": 1, "holes": -1}"#), Code::BadFile, None),
        (text(r#"{"numHoles": 4}"#), Code::BadFile, None),
    ];
    for (request, code, setting) in cases {
        let diagnostic = refusal(request.run(&listening().0));
        assert_eq!((diagnostic.code, diagnostic.setting.as_deref()), (code, setting), "{diagnostic}");
        assert!(!diagnostic.text().in_voice(Voice::Python).contains("--"), "{diagnostic}");
    }
    assert_eq!(refusal(Compare::default().run(&listening().0)).code, Code::BadRequest);
}

#[test]
fn a_row_says_when_its_setting_applies() {
    let (lab, told) = listening();
    let options: PlayerOptions = filled("pieces=bag hold=true board=8x8 spin_attack=1,2,3 clear_bonus=1");
    Explain { player: "bcts".to_owned().into(), position: None, rows: String::new(), piece: Piece::T, options }
        .run(&lab)
        .unwrap();
    assert_eq!(idle_settings(&told), ["pieces", "hold", "spin_attack"]);
}

#[test]
fn a_run_in_memory_goes_on_as_an_unbroken_one() {
    let lab = listening().0;
    let train = |settings: &str| filled::<Train>(&format!("{TINY} seed=1 {settings}")).run(&lab).unwrap().data.run;
    let begun = train("");
    let resume = Resume { run: RunSource::Run("begun".into(), begun), ..filled("generations=3 no_score=true") };
    let resumed = resume.run(&lab).unwrap().data.run;
    assert_eq!(resumed.folder, None);
    assert_eq!(resumed.checkpoint.history(), train("generations=3").checkpoint.history());
}

#[test]
fn a_folder_that_holds_a_run_is_in_the_way() {
    let folder = tempfile::tempdir().unwrap();
    let train = || Train { keeping: Keeping::In(folder.path().join("run")), ..filled(TINY) }.run(&listening().0);
    train().unwrap();
    let diagnostic = refusal(train());
    assert_eq!((diagnostic.code, diagnostic.setting.as_deref()), (Code::InTheWay, Some("out")));
}

#[test]
fn a_sweep_warns_once_of_what_all_its_runs_find() {
    let (lab, told) = listening();
    let varied = vec![Varied::parse("population=8,12").unwrap()];
    let sweep = Sweep { varied, ..filled("board=6x6 games=2 generations=1 seeds=1,2 evaluator_timeout=3") };
    let groups = sweep.run(&lab).unwrap().data.at_the_end.groups;
    assert_eq!(groups.iter().map(|group| group.seeds.clone()).collect::<Vec<_>>(), [[Some(1), Some(2)]; 2]);
    assert_eq!(idle_settings(&told), ["evaluator_timeout"]);
}

#[test]
fn an_interrupted_run_still_reaches_the_front_end() {
    let runs = Arc::new(Mutex::new(Vec::new()));
    let kept = runs.clone();
    let keep = move |event| {
        if let Event::Run(run) = event {
            kept.lock().unwrap().push(run);
        }
    };
    let lab = Lab::new(keep).unwrap();
    lab.monitor.interrupt();
    assert!(matches!(filled::<Train>(TINY).run(&lab), Err(Failure::Interrupted)));
    assert_eq!(runs.lock().unwrap().len(), 1);
}
