//! `check`, on logs of a small bot that adds in 64 bits and breaks ties its own way.

mod logs;

use linesmith_play::{Bot, Game, Player, SearchSettings};
use linesmith_sim::{Board, Piece, Purpose, RuleSettings, Size, StreamKey};
use serde_json::{Value, json};

use crate::{Folder, assert_says, failed};

const NAMES: [&str; 4] = ["aggregate_height", "rows_cleared", "holes", "bumpiness"];
/// Sums of these that are equal on paper differ in their last bits.
const WEIGHTS: [f64; 4] = [-0.3, 0.7, -0.6, -0.1];
const BOARD: &str = "6x8";

fn size() -> Size {
    BOARD.parse().unwrap()
}

fn cleared(board: Board) -> Board {
    board.without_rows(board.full_rows(size()))
}

/// With the full rows still on the board.
fn score(board: &Board) -> f64 {
    let heights: Vec<u32> = (0..size().width()).map(|x| board.height(x)).collect();
    let total: u32 = heights.iter().sum();
    let bumpiness = heights.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
    let holes_in = |x| (0..board.height(x).min(size().height())).filter(move |&y| !board.is_filled(x, y));
    let holes = (0..size().width()).flat_map(holes_in).count() as u32;
    let values = [total, board.full_rows(size()).count_ones(), holes, bumpiness];
    values.iter().zip(WEIGHTS).map(|(&value, weight)| f64::from(value) * weight).sum()
}

/// The best score of a last board, and the board after the first move towards it. The last of equals wins.
fn search(board: &Board, pieces: &[Piece]) -> (f64, Board) {
    let Some((&piece, rest)) = pieces.split_first() else { return (score(board), *board) };
    let options = board.drops(piece, size()).map(|at| (search(&board.with(at), rest).0, board.with(at)));
    options.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

/// The moves of a bot that looks at `depth` pieces, over as many games as that takes.
fn log(depth: usize, moves: usize) -> Vec<Value> {
    let mut stream = StreamKey::new(1, Purpose::Evaluation).stream();
    let pieces: Vec<Piece> = (0..=moves).map(|_| Piece::ALL[stream.below(7)]).collect();
    let mut board = Board::EMPTY;
    let play = |shown: &[Piece]| {
        let after = cleared(search(&board, &shown[..depth]).1);
        let [piece, preview] = [0, 1].map(|index| shown[index].to_string());
        let logged =
            json!({"rows": board.rows(size()), "piece": piece, "preview": preview, "after": after.rows(size())});
        board = if after.max_height() > size().height() { Board::EMPTY } else { after };
        logged
    };
    pieces.windows(2).map(play).collect()
}

fn prepared(log: &[Value], signs: [f64; 4]) -> Folder {
    let folder = Folder::new();
    let weights = (0..4).map(|index| (NAMES[index].to_owned(), json!(WEIGHTS[index] * signs[index])));
    folder.write("mine.json", &Value::Object(weights.collect()).to_string());
    folder.write("moves.jsonl", &log.iter().map(|logged| format!("{logged}\n")).collect::<String>());
    folder
}

/// The exit status and the output.
fn check(folder: &Folder, flags: &str) -> (i32, String) {
    let output = folder.command(&format!("check mine.json moves.jsonl --board {BOARD} {flags}")).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

fn result(folder: &Folder, flags: &str) -> Value {
    let (status, printed) = check(folder, &format!("{flags} --json"));
    let result: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!(status, i32::from(result["passed"] != true));
    assert!(result["moves"] == result["agreed"] || status == 1);
    result
}

const HABITS: &str = "--clear-rows false --avoid-fatal false";

#[test]
fn bare_weights_are_told_the_flags_with_which_every_move_agrees() {
    for (depth, expected) in [(1, HABITS), (2, "--lookahead --clear-rows false --path-value last --avoid-fatal false")]
    {
        let folder = prepared(&log(depth, 1500), [1.0; 4]);
        let bare = result(&folder, "");
        assert!(bare["agreed"].as_u64().unwrap() < 1500);
        assert_eq!((&bare["suggestion"]["flags"], &bare["suggestion"]["agreed"]), (&json!(expected), &json!(1500)));
        let told = result(&folder, expected);
        assert_eq!(
            (&told["agreed"], &told["suggestion"], &told["undecided"]),
            (&json!(1500), &Value::Null, &json!([]))
        );
        assert!(told["tied"].as_u64().unwrap() > 50);
    }
}

#[test]
fn wrong_signs_are_found_together_with_the_settings() {
    for (signs, said) in [
        ([-1.0; 4], "--avoid-fatal false --negate"),
        ([1.0, 1.0, -1.0, 1.0], " --negate=holes\n"),
        ([-1.0, 1.0, -1.0, -1.0], " --negate=aggregate_height,holes,bumpiness\n"),
    ] {
        let (status, printed) = check(&prepared(&log(1, 300), signs), "");
        assert_eq!(status, 1);
        assert_says(&printed, &["Every move agrees with:\n  --clear-rows false", said]);
    }
}

#[test]
fn negate_is_advised_or_advised_against() {
    let log = log(1, 100);
    let negated = format!("{HABITS} --negate");
    assert_eq!(result(&prepared(&log, [-1.0; 4]), &negated)["agreed"], 100);
    assert_says(&check(&prepared(&log, [1.0; 4]), &negated).1, &["Every move agrees with:\n  no --negate"]);

    let two_wrong = prepared(&log, [1.0, 1.0, -1.0, -1.0]);
    let advice = "--negate=holes,bumpiness\n  in place of your own --negate";
    assert_says(&check(&two_wrong, &format!("{HABITS} --negate=holes")).1, &[advice]);
    assert_eq!(result(&two_wrong, &format!("{HABITS} --negate=holes,bumpiness"))["agreed"], 100);
}

#[test]
fn weights_that_are_only_near_the_bots_differ() {
    let mut log = log(1, 500);
    log[0]["preview"] = Value::Null;
    let folder = prepared(&log, [1.0, 1.0, 1.0001, 1.0]);
    let (status, printed) = check(&folder, HABITS);
    assert_eq!(status, 1);
    assert_says(&printed, &["No search settings, signs or board explain every move", "Lookahead was not tried"]);
}

#[test]
fn a_difference_shows_both_boards_and_their_values() {
    let poor = json!({"rows": ["XXXX.."], "piece": "O", "after": ["XX....", "XX....", "XXXX.."]});
    let folder = prepared(&[poor], [1.0; 4]);
    let printed = check(&folder, "").1.split_whitespace().collect::<Vec<_>>().join(" ");
    let boards = "log player oo.... ...... oo.... ....oo XXXX.. XXXXoo";
    assert_says(&printed, &["0 of 1 move", boards, "aggregate_height -0.3 8 2", "bumpiness -0.1 3 1", "score -2.7 0 "]);
    let difference = &result(&folder, "")["differences"][0];
    assert_eq!(difference["player"]["after"], json!(["....XX"]));
    assert!((difference["log"]["score"].as_f64().unwrap() + 2.7).abs() < 1e-5);
}

#[test]
fn a_short_log_says_which_settings_it_leaves_open() {
    let folder = prepared(&log(1, 1), [1.0; 4]);
    assert_eq!(result(&folder, "")["undecided"], json!(["--clear-rows false", "--avoid-fatal false"]));
}

#[test]
fn a_move_agrees_if_any_placement_that_gives_its_board_is_best() {
    // The T gives this board pointing up or down. Which is best depends on the sign of holes.
    let logged = [json!({"rows": "XXX.../XXX...", "piece": "T", "after": "XXX.X."})];
    for sign in [1.0, -1.0] {
        assert_eq!(result(&prepared(&logged, [1.0, 1.0, sign, 1.0]), HABITS)["agreed"], 1);
    }
}

#[test]
fn rows_and_pieces_are_read_as_bots_write_them() {
    let folder = prepared(&[], [1.0; 4]);
    let sky = "[0,0,0,0,0,0],".repeat(40);
    let lines = [
        format!(r#"{{"rows": [{sky}[7,7,2,2,0,0]], "piece": "o", "preview": ["t", "I"], "after": [{sky}[0,0,0,0,1.0,1]]}}"#),
        r#"{"rows": ["IIII  "], "piece": "O", "next": "TI", "hold": false, "after": ["0 0 0 0 1 1"], "score": 4}"#.into(),
        String::new(),
        "{'rows': [[True, True, True, True, False, False]], 'piece': 'O', 'preview': 'T', 'held': None, 'after': '....##'}".into(),
        r#"{"rows": [["red","red","X","X",null,""]], "piece": "O", "preview": "T", "after": [[0,0,0,[0,0,0],[0,9,0],1]]}"#.into(),
    ];
    folder.write("moves.jsonl", &format!("\u{feff}{}", lines.join("\r\n")));
    let found = result(&folder, "--lookahead");
    assert_eq!((&found["moves"], &found["agreed"]), (&json!(4), &json!(4)));
}

#[test]
fn a_bad_line_is_refused_with_its_number_and_the_fix() {
    let folder = prepared(&[], [1.0; 4]);
    let refusal = |flags: &str| {
        failed(folder.command(&format!("check mine.json moves.jsonl --board 4x4 {flags}")).output().unwrap(), 2)
    };
    assert_says(&refusal(""), &["holds no moves"]);
    let tower = r#""X...","#.repeat(40);
    for (line, flags, said) in [
        ("rows: []", "", "json.dumps"),
        ("[1, 2]", "", "not a JSON object"),
        (r#"{"rows": [], "piece": "I"}"#, "", "\"after\" is missing"),
        (r#"{"rows": [], "piece": 3, "after": []}"#, "", "write I, O, T"),
        (r#"{"rows": [], "piece": "IO", "after": []}"#, "", "one piece"),
        (r#"{"rows": [], "piece": "I", "held": "IO", "after": []}"#, "", "one letter"),
        (
            r#"{"rows": ["X...."], "piece": "I", "after": []}"#,
            "",
            "5 cells, but the board is 4x4; give your game's size with --board",
        ),
        (r#"{"rows": "X.../X.../X.../X.../X...", "piece": "I", "after": []}"#, "", "is 5 high"),
        (&format!(r#"{{"rows": [], "piece": "I", "after": [{tower}"X..."]}}"#), "", "is 41 high"),
        (r#"{"rows": ["XXXX"], "piece": "I", "after": []}"#, "", "full row"),
        (r#"{"rows": ["X...", "...."], "piece": "I", "after": []}"#, "", "top row first"),
        (r#"{"rows": [12], "piece": "I", "after": []}"#, "", "a string or a list"),
        (r#"{"rows": ["X?.."], "piece": "I", "after": []}"#, "", "'?'"),
        (r#"{"rows": [], "piece": "I", "after": []}"#, "--lookahead", "--lookahead=false"),
    ] {
        folder.write("moves.jsonl", &format!("\n{line}"));
        assert_says(&refusal(flags), &["moves.jsonl: line 2: ", said]);
    }
    assert_says(&refusal("--beam-depth 3"), &["past the preview cannot be checked"]);
}

#[test]
fn a_board_that_no_placement_gives_is_reported_with_its_likely_cause() {
    for (rows, piece, after, said) in [
        ("XXXX..", "O", "XXXX..", "copy the board"),
        ("XXXX..", "O", "....XX/XXXXXX", "full rows were left in"),
        ("XXX.../X.....", "O", "XXX.../XXX.../.XX...", "the top row first"),
        ("X...../XX..../X.....", "I", "X...../XX..../XXXXX.", "--moves keys"),
        ("", "Z", ".XX.../XX....", "played is S"),
        ("", "Z", "XXXX..", "add --hold"),
        ("", "Z", "X.....", "different moves"),
    ] {
        let folder = prepared(&[json!({"rows": rows, "piece": piece, "held": "I", "after": after})], [1.0; 4]);
        let found = result(&folder, "");
        assert_eq!(found["impossible"], 1, "{after}");
        assert_says(found["differences"][0]["impossible"].as_str().unwrap(), &[said]);
        assert_says(&check(&folder, "").1, &["No placement gives \"after\" in 1 of the moves", said]);
    }
}

#[test]
fn a_log_that_is_upside_down_gets_no_other_advice() {
    let mut log = log(1, 200);
    for logged in &mut log {
        logged["rows"].as_array_mut().unwrap().reverse();
        logged["after"].as_array_mut().unwrap().reverse();
    }
    let printed = check(&prepared(&log, [1.0; 4]), "").1;
    let advice = printed.split("No placement gives").nth(1).unwrap();
    assert_says(advice.lines().nth(1).unwrap(), &["upside down"]);
    assert!(!advice.contains("with:") && !advice.contains("--define"), "{advice}");
}

#[test]
fn every_kind_of_player_agrees_with_its_own_games() {
    for (name, rules, search) in [
        ("lee", json!({"hold": true}), json!({})),
        ("bcts", json!({"moves": "keys"}), json!({})),
        ("beam", json!({"preview": 2}), json!({})),
        ("risk-taker", json!({}), json!({})),
        ("staged", json!({}), json!({})),
        ("five-feature", json!({}), json!({"clear_rows": false})),
    ] {
        let rules = serde_json::from_value::<RuleSettings>(rules).unwrap().board(size());
        let search: SearchSettings = serde_json::from_value(search).unwrap();
        let player = Player::preset(name).unwrap().adjusted(&rules, &search).unwrap();
        let mut bot = Bot::new(&player);
        let mut log = Vec::new();
        for seed in 0..10 {
            let mut game = Game::new(player.rules(), StreamKey::new(seed, Purpose::Evaluation));
            while let Some(piece) = game.current().filter(|_| game.placed() < 30) {
                let rows = game.board().rows(size());
                let preview: String = game.supply().previews().map(Piece::letter).collect();
                let held = game.supply().held().map(Piece::letter);
                let Some(chosen) = bot.choose(&mut game) else { break };
                let after = cleared(game.board().with(chosen.placement)).rows(size());
                log.push(
                    json!({"rows": rows, "piece": piece.letter(), "preview": preview, "held": held, "after": after}),
                );
                game.advance_unchecked(chosen);
            }
        }
        let folder = prepared(&log, [1.0; 4]);
        let weights: serde_json::Map<_, _> =
            player.weights().iter().map(|(term, weight)| (term.to_string(), json!(weight))).collect();
        let file = json!({"weights": weights, "rules": RuleSettings::from(player.rules()), "search": player.search_settings()});
        folder.write("mine.json", &file.to_string());
        let found = result(&folder, "");
        let skipped = if player.rules().hold() { 10 } else { 0 };
        assert_eq!(
            (&found["agreed"], &found["tied"], &found["skipped"]),
            (&json!(log.len() - skipped), &json!(0), &json!(skipped)),
            "{name}"
        );
    }
}

/// Games of the test's weights under `rules`, on grids of `grid_rows` rows, or with no empty rows if that is 0.
fn log_under(rules: Value, grid_rows: usize) -> Vec<Value> {
    let rules: RuleSettings = serde_json::from_value(rules).unwrap();
    let folder = prepared(&[], [1.0; 4]);
    let player = Player::from_file(&folder.path("mine.json"), &Default::default()).unwrap().player;
    let player = player.adjusted(&rules, &SearchSettings::default()).unwrap();
    let grid = |board: &Board| {
        let rows = board.rows(player.rules().size());
        [vec!["......".to_owned(); grid_rows.saturating_sub(rows.len())], rows].concat()
    };
    let mut bot = Bot::new(&player);
    let mut log = Vec::new();
    for seed in 0..40 {
        let mut game = Game::new(player.rules(), StreamKey::new(seed, Purpose::Evaluation));
        while let Some(piece) = game.current().filter(|_| game.placed() < 100) {
            let Some(chosen) = bot.choose(&mut game) else { break };
            let after = cleared(game.board().with(chosen.placement));
            log.push(json!({"rows": grid(game.board()), "piece": piece.letter(), "after": grid(&after)}));
            game.advance_unchecked(chosen);
        }
    }
    log
}

#[test]
fn a_log_of_another_board_is_told_its_height_and_overflow_rule() {
    for (rules, grid_rows, expected) in [
        (json!({"board": "6x6"}), 6, "--board 6x6"),
        (json!({"board": "6x6"}), 8, "--board 6x6"),
        (json!({"board": "6x5"}), 0, "--board 6x5"),
        (json!({"board": "6x6", "overflow": "clear-first"}), 40, "--board 6x6 --overflow clear-first"),
    ] {
        let log = log_under(rules, grid_rows);
        let found = &result(&prepared(&log, [1.0; 4]), "")["suggestion"];
        assert_eq!((&found["flags"], &found["agreed"]), (&json!(expected), &json!(log.len())));
    }
}

#[test]
fn a_move_that_is_cut_off_by_a_lower_grid_names_that_board() {
    let logged = json!({"rows": "....../X...../X...../X.....", "piece": "O", "after": "XX..../X...../X...../X....."});
    assert_says(&check(&prepared(&[logged], [1.0; 4]), "").1, &["cut off", "--board 6x4"]);
}

#[test]
fn swapped_letters_are_blamed_and_not_the_features() {
    let mut log = log(2, 300);
    for logged in &mut log {
        for key in ["piece", "preview"] {
            logged[key] = match logged[key].as_str().unwrap() {
                "J" => "L".into(),
                "L" => "J".into(),
                other => other.into(),
            };
        }
    }
    let printed = check(&prepared(&log, [1.0; 4]), "").1;
    assert_says(&printed, &["letters mean other pieces", "its J is the piece", "which is called J here"]);
    assert!(!printed.contains("--define") && !printed.contains("its S"), "{printed}");
}

#[test]
fn a_full_row_is_shown_with_its_likely_causes() {
    for (rows, shown) in [
        (json!(vec![[-1; 6]; 40]), "number 1 of 40 from the top: [-1,-1,-1,-1,-1,-1]"),
        (json!([vec!["black"; 6]]), r#"["black","black","#),
        (json!("....../######"), r#######"number 2 of 2 from the top: "######""#######),
    ] {
        let folder = prepared(&[json!({"rows": rows, "piece": "I", "after": []})], [1.0; 4]);
        let said = failed(folder.command(&format!("check mine.json moves.jsonl --board {BOARD}")).output().unwrap(), 2);
        assert_says(&said, &[shown, "-1, \"black\"", "floor", "grid[x][y]"]);
    }
}

#[test]
fn scores_are_shown_without_the_noise_of_their_sums() {
    let mut seen = 0;
    for logged in log(1, 40) {
        let printed = check(&prepared(&[logged], [1.0, -1.0, -1.0, -1.0]), "").1;
        let scores = printed.lines().filter(|line| line.trim_start().starts_with("score"));
        for decimals in scores.flat_map(str::split_whitespace).filter_map(|word| word.split('.').nth(1)) {
            assert_eq!(decimals.len(), 1, "{printed}");
            seen += 1;
        }
    }
    assert!(seen > 20);
}

#[test]
fn check_does_not_warn_of_names_that_its_log_will_judge() {
    let folder = prepared(&log(1, 5), [1.0; 4]);
    folder.write("mine.json", r#"{"aggregateHeight": -0.3, "completeLines": 0.7, "holes": -0.6, "bumpiness": -0.1}"#);
    assert_says(&folder.said("export mine.json --format flat").1, &["linesmith identify"]);
    let output = folder.command(&format!("check mine.json moves.jsonl --board {BOARD}")).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.contains("completeLines") && !said.contains("linesmith identify"), "{said}");
}
