//! Other programs' outputs, and exact means, from the folder that `LINESMITH_SHARED` names.

use linesmith_engine::Backend;
use linesmith_features::{Weights, parse_terms};
use linesmith_play::{Bot, DEFAULT_CAP, Game, Judge, Monitor, PathValue, Player, ReadOptions, SearchSettings, check};
use linesmith_sim::{Board, Chain, Clear, RuleSettings, Rules};
use serde_json::{Value, json};

use crate::pasted::told;
use crate::{key, scores_of_drops};

fn shared(path: &str) -> std::path::PathBuf {
    std::path::Path::new(&std::env::var("LINESMITH_SHARED").expect("set LINESMITH_SHARED")).join(path)
}

fn records(name: &str) -> Vec<Value> {
    records_in(&format!("reference/{name}"))
}

fn records_in(path: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(shared(path)).unwrap();
    let records: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!records.is_empty());
    records
}

/// The record's player, with whole-number weights.
fn player(record: &Value) -> Player {
    let player = crate::on_board(record["player"].as_str().unwrap(), record["board"].as_str().unwrap());
    player
        .with_weights(Weights::new(player.weights().iter().map(|(term, w)| (term, (100.0 * w).round()))).unwrap())
        .unwrap()
}

#[test]
#[ignore = "needs the reference data"]
fn every_reference_placement_is_reproduced() {
    for record in records("positions.jsonl") {
        let size = record["board"].as_str().unwrap().parse().unwrap();
        let terms = parse_terms("bcts,pattern_diversity,triangular_wells", size).unwrap();
        let player =
            Player::new(Weights::new(terms.into_iter().map(|term| (term, 1.0))).unwrap(), Rules::reference(size))
                .unwrap();
        let rows: Vec<&str> = record["rows"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
        let board = Board::parse(&rows.join("\n"), size).unwrap();
        let piece = record["piece"].as_str().unwrap().parse().unwrap();
        for (backend, in_bulk) in Backend::available().into_iter().zip(scores_of_drops(&player, piece, &[board; 16])) {
            let mut bot = Bot::on(&player, backend);
            let seen = bot.explain(&board, piece).placements;
            let expected = record["placements"].as_array().unwrap();
            assert_eq!(seen.len(), expected.len());
            for ((seen, expected), in_bulk) in seen.iter().zip(expected).zip(in_bulk) {
                let at = seen.placement;
                assert_eq!(
                    json!([at.shape().to_string(), at.column(), seen.fatal]),
                    json!([expected["shape"], expected["column"], expected["fatal"]])
                );
                if !seen.fatal {
                    let values: Vec<f64> = serde_json::from_value(expected["values"].clone()).unwrap();
                    assert_eq!((&json!(seen.lines), &seen.values), (&expected["lines"], &values));
                    assert_eq!(f64::from(in_bulk), values.iter().sum::<f64>());
                }
            }
        }
    }
}

#[test]
#[ignore = "needs the reference data"]
fn every_reference_game_is_reproduced() {
    for record in records("games.jsonl") {
        let mut rules = RuleSettings::default();
        rules.sequence = record["sequence"].as_str().map(str::to_owned);
        let player = player(&record).adjusted(&rules, &Default::default()).unwrap();
        for backend in Backend::available() {
            let mut game = Game::new(player.rules(), key(1));
            Bot::on(&player, backend).finish(&mut game);
            assert_eq!(
                json!([game.placed(), game.lines(), game.topped_out()]),
                json!([record["placed"], record["lines"], record["topped_out"]])
            );
            let pooled = Judge::default().on(backend).games(&player, key(1), 128, DEFAULT_CAP).unwrap();
            assert_eq!(pooled.lines.unwrap().mean, game.lines() as f64);
        }
    }
}

#[test]
#[ignore = "needs the reference data"]
fn every_move_of_lees_own_bot_agrees_with_its_preset() {
    let lee = Player::preset("lee").unwrap();
    let source = std::fs::read_to_string(shared("own-bots/lee-moves.jsonl")).unwrap();
    let log = check::read_log(&source, lee.rules().size()).unwrap();
    let replay =
        |player: &Player| check::Replay::run(player, log.moves.clone(), &Monitor::default(), &|_, _| {}).unwrap();
    let report = replay(&lee).report().clone();
    assert_eq!((report.moves, report.agreed), (300, 300));

    let bare = Player::new(lee.weights().clone(), Rules::default()).unwrap();
    let lookahead = SearchSettings::default().lookahead(true);
    assert_eq!(replay(&bare.adjusted(&RuleSettings::default(), &lookahead).unwrap()).report().agreed, 248);
    let found = check::best_variant(&replay(&bare), &|_, _| {}).unwrap().unwrap();
    let expected = lookahead.clear_rows(false).path_value(PathValue::Last);
    assert_eq!((found.search, found.flipped, found.agreed), (expected, vec![], 300));
}

#[test]
#[ignore = "needs the reference data"]
fn both_methods_meet_the_exact_means() {
    for record in records("exact-means.jsonl") {
        let player = player(&record);
        let truth = record["mean_lines"].as_f64().unwrap();
        let games = Judge::default().games(&player, key(1), 1_000_000, DEFAULT_CAP).unwrap().lines.unwrap().mean;
        let estimate = Judge::default().estimate(&player, key(1), 0.002).unwrap().lines.unwrap().mean;
        println!(
            "{} {}: games {:+.2}%, estimate {:+.2}%",
            record["player"],
            record["board"],
            100.0 * (games / truth - 1.0),
            100.0 * (estimate / truth - 1.0)
        );
        assert!((games / truth - 1.0).abs() < 0.005 && (estimate / truth - 1.0).abs() < 0.005);
    }
}

#[test]
#[ignore = "needs the reference data"]
fn every_kind_of_weights_file_gets_its_result() {
    let read = |name: &str, options: &ReadOptions| Player::from_file(&shared("weights-files").join(name), options);
    let mut options = ReadOptions::default();
    for (name, cause) in [
        ("bare-array.json", "--features"),
        ("ambiguous-name.json", "--rename wells="),
        ("unknown-name.json", "b2b"),
        ("twice.json", "holes"),
        ("not-a-number.json", "holes"),
    ] {
        assert!(read(name, &options).unwrap_err().to_string().contains(cause), "{name}");
    }
    assert!(told(&read("magnitudes.json", &options).unwrap()).contains("holes"));
    options.features = Some("dellacherie".into());
    options.renames = vec![("wells".into(), "cumulative_wells".into())];
    let names = "flat.json camel-case.json nested-with-notes.json huge-scale.json tiny-scale.json notepad-utf16.json hand-edited.json \
        spreadsheet.csv one-row.csv table.toml mdptetris.dat bare-array.json ambiguous-name.json";
    for name in names.split_whitespace() {
        crate::files::assert_plays_as_dellacherie(&read(name, &options).unwrap().player);
    }
}

#[test]
#[ignore = "needs the reference data"]
fn every_value_of_the_real_bots_formulas_is_reproduced() {
    let text = std::fs::read_to_string(shared("formulas/cases.jsonl")).unwrap();
    let mut records = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let named = records.next().unwrap();
    let texts = named["formulas"].as_object().unwrap().values().map(|text| text.as_str().unwrap().to_owned());
    let weights = crate::formulas::weights_of(texts);
    let mut checked = 0;
    for record in records {
        let size = record["board"].as_str().unwrap().parse().unwrap();
        let player = Player::new(weights.clone(), Rules::reference(size)).unwrap();
        let rows: Vec<&str> = record["rows"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
        let board = Board::parse(&rows.join("\n"), size).unwrap();
        for backend in Backend::available() {
            let mut seen =
                Bot::on(&player, backend).explain(&board, record["piece"].as_str().unwrap().parse().unwrap());
            seen.placements.retain(|placement| !placement.fatal);
            let expected = record["placements"].as_array().unwrap();
            assert_eq!(seen.placements.len(), expected.len());
            for (seen, expected) in seen.placements.iter().zip(expected) {
                assert_eq!(
                    json!([seen.placement.shape().to_string(), seen.placement.column()]),
                    json!([expected["shape"], expected["column"]])
                );
                for (value, expected) in seen.values.iter().zip(expected["values"].as_array().unwrap()) {
                    let expected = expected.as_f64().unwrap();
                    let tolerance = if expected.fract() == 0.0 { 0.0 } else { 1e-4 * expected.abs() };
                    assert!((value - expected).abs() <= tolerance, "{value} for {expected} in {record}");
                    checked += 1;
                }
            }
        }
    }
    println!("{checked} values on {} back ends", Backend::available().len());
    assert!(checked > 0);
}

#[test]
#[ignore = "needs the reference data"]
fn every_file_from_other_bots_gets_its_result() {
    use crate::pasted::{named, options};

    const FOUR: &str = "aggregate_height,rows_cleared,holes,bumpiness";
    let read = |name: &str, flags: &str| {
        let path = shared("own-bots").join(name);
        Player::from_file(&path, &options(&flags.replace("FOUR", FOUR))).map_err(|error| error.to_string())
    };
    let four = "aggregate_height -0.61, rows_cleared 0.42, holes -0.55, bumpiness -0.19";
    let genome = "rows_cleared 0.5, holes -0.7, bumpiness -0.2";
    for (names, flags, expected) in [
        ("tuple.txt titled-tuple.txt numpy-print.txt assigned-list.py vector.npy", "--features FOUR", four),
        ("assigned-dict.py call.js weight-names.json", "", four),
        ("fields.java", "", "rows_cleared 0.42, holes -0.55, bumpiness -0.19"),
        ("pairs.rs", "", "holes -5.5, landing_height -2.25, row_transitions -1.5"),
        ("genome-with-id.json", "", genome),
        ("population.js", "--pick best", genome),
        ("history.csv", "--pick best", "holes -0.55, bumpiness -0.19, aggregate_height -0.61"),
        ("numpy-population.txt", "--features FOUR --pick 1", four),
        ("list-a-line.txt prose-log.txt", "--features FOUR --pick last", four),
        ("prose-log.txt", "--features FOUR --pick best", four),
        ("spare-number.json", "--features FOUR,_", four),
        ("fitness-first-log.txt", "--features _,FOUR --pick 3", four),
        ("own-names.py", "--rename A=aggregate_height,B=rows_cleared,C=holes,D=bumpiness", four),
        (
            "spaced-minus.txt curly-name.json top-level-rules.toml unquoted-board.toml",
            "",
            "holes -4, landing_height -1",
        ),
        ("spaced-product.txt", "", "holes*max_height -4, landing_height -1"),
        ("mdptetris-variances.dat", "", "landing_height -2.5, holes -8, bumpiness -1.25"),
    ] {
        for name in names.split(' ') {
            let weights = named(&read(name, flags).expect(name).player);
            let weights: Vec<String> = weights.iter().map(|(term, weight)| format!("{term} {weight}")).collect();
            assert_eq!(weights.join(", "), expected, "{name}");
        }
    }
    for (names, cause) in [
        ("population.js history.csv numpy-population.txt list-a-line.txt prose-log.txt", "2 sets"),
        ("fitness-first-log.txt", "4 sets"),
        ("lacking-features.json", "--ignore wall_contact"),
        ("own-names.py", "--rename A="),
        ("aliases.json", "--rename pits=FEATURE,blocks_above_holes=FEATURE"),
    ] {
        for name in names.split(' ') {
            assert!(read(name, "").unwrap_err().contains(cause), "{name}");
        }
    }
    let notes = |name, flags| told(&read(name, flags).unwrap());
    assert!(notes("minimised.json", "--features aggregate_height,holes,bumpiness").contains("--negate"));
    assert_eq!(notes("scored-before-clearing.py", "").matches("linesmith identify").count(), 1);
    for (name, board, preview) in [
        ("top-level-rules.toml", "10x6", 0),
        ("nested-rules.json", "10x6", 0),
        ("unquoted-board.toml", "10x8", 0),
        ("quoted-preview.toml", "10x20", 1),
        ("fenced.json", "10x8", 1),
    ] {
        let player = read(name, "").unwrap().player;
        assert_eq!((player.rules().size().to_string(), player.rules().preview()), (board.into(), preview), "{name}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn tetrios_placements_and_their_spins_are_reproduced() {
    let player = Player::preset("tetrio").unwrap();
    let rules = player.rules();
    for record in records_in("tetrio/placements.jsonl") {
        let rows: Vec<&str> = record["rows"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
        let board = Board::parse(&rows.join("\n"), rules.size()).unwrap();
        let piece = record["piece"].as_str().unwrap().parse().unwrap();
        let mut seen = Bot::new(&player).explain(&board, piece).placements;
        seen.sort_by_key(|one| (one.placement.shape().to_string(), one.placement.column(), one.placement.row()));
        let seen = seen.iter().map(|one| (one.placement, one.spin));
        let seen: Value = seen.map(|(at, spin)| json!([at.shape().to_string(), at.column(), at.row(), spin])).collect();
        assert_eq!(seen, record["placements"], "{piece} on {rows:?}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn tetrios_attacks_are_reproduced() {
    let player = Player::preset("tetrio").unwrap();
    for record in records_in("tetrio/attacks.jsonl") {
        let mut chain = Chain::NONE;
        for lock in record["locks"].as_array().unwrap() {
            let spin = lock["spin"].as_str().unwrap().parse().unwrap();
            let mut clear = Clear::new(lock["lines"].as_u64().unwrap() as u32, spin, lock["perfect"] == true);
            clear.garbage_rows = (lock["cleared_garbage"] == true).into();
            assert_eq!(player.rules().attack(clear, chain), lock["sent"], "{lock} after {chain:?}");
            chain = chain.after(clear, player.rules());
        }
    }
}
