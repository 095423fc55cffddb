//! Nets of random numbers, against a plain reading of their files.

use linesmith_engine::Backend;
use linesmith_play::{Bot, Danger, Game, Judge, Monitor, Player, ReadOptions, SearchSettings, Task, Workers};
use linesmith_sim::{Board, Piece, Placement, RuleSettings, Rules, Size, Stream};
use serde_json::{Value, json};

use crate::key;

const WIDTH: usize = 6;

/// A net's file for 6x9. Its entries reach `most_entry`, and its tables are shorter than their values' ranges.
fn random_net(units: usize, hidden: usize, most_entry: i64, margin: Option<f64>) -> Value {
    let stream = &mut key(units as u64).stream();
    fn list(length: usize, most: i64, stream: &mut Stream) -> Vec<i64> {
        (0..length).map(|_| stream.below(2 * most as usize + 1) as i64 - most).collect()
    }
    let mut table = |first: i64, rows: usize| json!({ "first": first, "rows": (0..rows).map(|_| list(units, most_entry, stream)).collect::<Vec<_>>() });
    let steps: Vec<Value> = (0..WIDTH).map(|x| table(-2, if x == 2 { 0 } else { 5 })).collect();
    let inputs = json!([
        { "name": "rise", "tables": steps },
        { "name": "holes", "tables": [table(1, 4)] },
        { "name": "level", "tables": [table(-3, 7)] },
    ]);
    json!({
        "format": "linesmith-net",
        "format_version": 1,
        "shortlist": { "most": 4, "margin": margin, "weights": { "holes": -4, "bumpiness": -1 } },
        "formulas": { "rise": "h - left(h)", "level": "mean(h) - 3" },
        "net": {
            "board": "6x9",
            "output_bias": -1000,
            "output_weights": list(hidden, 2047, stream),
            "hidden_biases": list(hidden, 1 << 20, stream),
            "hidden_weights": (0..hidden).map(|_| list(units, 2047, stream)).collect::<Vec<_>>(),
            "inputs": inputs,
        },
    })
}

fn load(file: &Value) -> Result<Player, String> {
    load_text(&file.to_string())
}

fn load_text(text: &str) -> Result<Player, String> {
    Player::from_text(text, &ReadOptions::default()).map(|loaded| loaded.player).map_err(|error| error.to_string())
}

fn numbers(list: &Value) -> Vec<i64> {
    list.as_array().unwrap().iter().map(|number| number.as_i64().unwrap()).collect()
}

fn heights(board: &Board) -> Vec<i64> {
    (0..WIDTH).map(|x| (0..32).filter(|&y| board.is_filled(x, y)).max().map_or(0, |y| i64::from(y) + 1)).collect()
}

fn holes(board: &Board) -> i64 {
    heights(board).iter().sum::<i64>() - i64::from(board.cells())
}

/// As docs/explanation/nets.md has it.
fn hazard(file: &Value, board: &Board) -> f64 {
    let net = &file["net"];
    let h = heights(board);
    let mut values: Vec<i64> = (0..WIDTH).map(|x| h[x] - h[x.saturating_sub(1)]).collect();
    values.extend([holes(board), h.iter().sum::<i64>().div_euclid(WIDTH as i64) - 3]);
    let tables = net["inputs"].as_array().unwrap().iter().flat_map(|input| input["tables"].as_array().unwrap());
    let mut sums = vec![0; numbers(&net["hidden_weights"][0]).len()];
    for (table, value) in tables.zip(values) {
        let rows = table["rows"].as_array().unwrap();
        if let Some(last) = rows.len().checked_sub(1) {
            let row = (value - table["first"].as_i64().unwrap()).clamp(0, last as i64);
            sums.iter_mut().zip(numbers(&rows[row as usize])).for_each(|(sum, entry)| *sum += entry);
        }
    }
    let sums: Vec<i64> = sums.iter().map(|sum| (sum + 32768).rem_euclid(65536) - 32768).collect();
    let mut output = net["output_bias"].as_i64().unwrap() + 512 * sums[0];
    for (j, weight) in numbers(&net["output_weights"]).into_iter().enumerate() {
        let weighted =
            numbers(&net["hidden_weights"][j]).into_iter().zip(&sums).map(|(w, &sum)| w * sum.clamp(0, 2047));
        let total = net["hidden_biases"][j].as_i64().unwrap() + weighted.sum::<i64>();
        output += weight * total.div_euclid(256).clamp(0, 16383);
    }
    f64::from(output as f32) / 65536.0
}

fn choice(file: &Value, board: &Board, piece: Piece, rules: &Rules) -> Option<Placement> {
    let penalty =
        |after: &Board| 4 * holes(after) + heights(after).windows(2).map(|h| (h[0] - h[1]).abs()).sum::<i64>();
    let outcomes = board.placements(piece, rules).into_iter().filter_map(|at| Some((at, board.play(at, rules)?.0)));
    let mut listed: Vec<(Placement, Board)> = outcomes.collect();
    listed.sort_by_key(|(_, after)| penalty(after));
    listed.truncate(4);
    let least = penalty(&listed.first()?.1);
    let margin = file["shortlist"]["margin"]
        .as_f64()
        .map_or(f64::MAX, |margin| margin * f64::from(board.max_height().saturating_sub(3)));
    listed.retain(|(_, after)| (penalty(after) - least) as f64 <= margin);
    listed.sort_by_key(|&(at, _)| at);
    listed.into_iter().min_by(|a, b| hazard(file, &a.1).total_cmp(&hazard(file, &b.1))).map(|(at, _)| at)
}

#[test]
fn every_back_end_gives_the_hazards_and_the_moves_of_the_definition() {
    let shapes = [(32, 16, 300, None), (96, 32, 100, Some(0.5)), (256, 16, 32767, Some(1.0))];
    for ((units, hidden, most_entry, margin), moves) in shapes.into_iter().zip(["drop", "keys", "drop"]) {
        let mut file = random_net(units, hidden, most_entry, margin);
        file["rules"] = json!({ "moves": moves, "overflow": if hidden == 32 { "fatal" } else { "clear-first" } });
        let player = load(&file).unwrap();
        let rules = player.rules();
        let mut bots: Vec<Bot> = Backend::available().into_iter().map(|backend| Bot::on(&player, backend)).collect();
        for seed in 0..3 {
            let mut game = Game::new(rules, key(seed));
            while let Some(piece) = game.current() {
                let board = *game.board();
                let expected = choice(&file, &board, piece, rules);
                let last = board.placements(piece, rules).last().and_then(|&at| board.play(at, rules));
                let score_of_last = last.map(|(after, _)| -hazard(&file, &after));
                for bot in &mut bots {
                    assert_eq!(bot.choose(&mut game).map(|chosen| chosen.placement), expected, "{units} units");
                    let seen = bot.explain(&board, piece).placements.pop().filter(|seen| !seen.fatal);
                    assert_eq!(seen.map(|seen| seen.score), score_of_last);
                }
                game.advance_or_resign(expected.map(linesmith_play::Move::new));
            }
        }
    }
}

/// Workers that take their tasks as text, as other machines do.
struct ByText;

impl Workers for ByText {
    fn cores(&self) -> usize {
        1
    }

    fn run(
        &self,
        tasks: &[Task],
        backend: Backend,
        monitor: &Monitor,
    ) -> Result<Vec<linesmith_play::Done>, linesmith_play::Error> {
        let sent = |task| serde_json::from_str::<Task>(&serde_json::to_string(task).unwrap()).unwrap();
        tasks.iter().map(|task| sent(task).run(backend, monitor)).collect()
    }
}

#[test]
fn games_in_a_batch_are_those_of_one_move_at_a_time_on_any_back_end_or_machine() {
    let player = load(&random_net(64, 16, 50, Some(0.5))).unwrap();
    let mut bot = Bot::new(&player);
    let mut lines = 0;
    for number in 0..300 {
        let mut game = Game::new(player.rules(), key(1).child(number));
        bot.finish(&mut game);
        lines += game.lines();
    }
    let judges = Backend::available().into_iter().map(|backend| Judge::default().on(backend));
    for judge in judges.chain([Judge::default().with_workers(std::sync::Arc::new(ByText))]) {
        assert_eq!(judge.games(&player, key(1), 300, 1 << 20).unwrap().lines.unwrap().mean, lines as f64 / 300.0);
    }
}

#[test]
fn lookahead_goes_by_the_last_boards_hazard() {
    let file = random_net(32, 16, 50, None);
    let lookahead = SearchSettings::default().lookahead(true);
    let player = load(&file).unwrap().adjusted(&RuleSettings::default(), &lookahead).unwrap();
    let rules = player.rules();
    let mut bot = Bot::new(&player);
    let mut game = Game::new(rules, key(4));
    for _ in 0..6 {
        let board = *game.board();
        let next = game.supply().previews().next().unwrap();
        let after_both = |first: Placement| {
            let between = board.play(first, rules).unwrap().0;
            hazard(&file, &between.play(choice(&file, &between, next, rules).unwrap(), rules).unwrap().0)
        };
        let listed = bot
            .explain(&board, game.current().unwrap())
            .placements
            .into_iter()
            .filter(|seen| !seen.passed_over && !seen.fatal);
        let least = listed.map(|seen| after_both(seen.placement)).fold(f64::MAX, f64::min);
        let chosen = bot.choose(&mut game);
        assert_eq!(after_both(chosen.unwrap().placement), least);
        game.advance_or_resign(chosen);
    }
}

#[test]
fn a_damaged_or_oversized_net_is_refused_by_name() {
    let sound = random_net(32, 16, 9, None);
    let many_rows = |rows| json!(vec![vec![0; 32]; rows]);
    for (place, value, message) in [
        ("/net/inputs/1/tables/0/rows/2", json!([1, 2]), "a row of \"holes\" has 2 numbers, and the net 32 units"),
        ("/net/inputs/1/tables/0/rows/2/0", json!(40000), "the net is damaged: invalid value: integer `40000`"),
        ("/net/inputs/1/tables/0/rows", many_rows(4097), "input holes has a table of more than the limit of 4096 rows"),
        ("/net/inputs/1/tables/0/first", json!(i32::MAX), "first value is beyond"),
        ("/net/inputs/1/name", json!("hols"), "input \"hols\" is neither in its formulas nor a feature"),
        ("/net/inputs/1/name", json!("rise"), "rise is named twice"),
        ("/net/inputs/1/name", json!("holes*holes"), "is a product"),
        ("/net/inputs/1/name", json!("landing_height"), "describes a move"),
        ("/net/inputs/0/tables", json!([]), "input rise has 0 tables, but its formula needs 6"),
        ("/net/inputs", json!([]), "the net has 0 inputs"),
        ("/net/hidden_weights", many_rows(17), "cannot have 17 hidden units"),
        ("/net/hidden_weights", json!(vec![vec![0; 288]; 16]), "cannot have 288 units"),
        ("/net/hidden_weights/3/3", json!(2048), "hidden weight 2048 is beyond ±2047"),
        ("/net/output_weights", json!([1]), "1 output_weights for 16 hidden units"),
        ("/net/output_bias", json!(i32::MIN), "output bias -2147483648 is beyond"),
        ("/formulas/rise", json!("filled"), "a value for each cell"),
        ("/formulas/level", json!("sum(rise)"), "rise has a value for each column"),
        ("/formulas/level", json!("h[7]"), "has no column 7"),
        ("/shortlist/most", json!(0), "shortlist of 0 is out of range"),
        ("/shortlist/margin", json!(-1), "margin"),
        ("/shortlist/weights", json!({ "rise": 1 }), "unknown feature \"rise\""),
        ("/shortlist/weights", json!({}), "in the shortlist's weights"),
        ("/format_version", json!(2), "upgrade linesmith"),
    ] {
        let mut file = sound.clone();
        *file.pointer_mut(place).unwrap() = value;
        let error = load(&file).unwrap_err();
        assert!(error.contains(message), "{place}: {error}");
    }
    let text = sound.to_string();
    assert!(load_text(&text[..text.len() / 2]).unwrap_err().starts_with("the net is damaged: EOF"));
    let oversized = linesmith_features::net::Layers::zeros(8000, 256, 16).unwrap_err();
    assert!(oversized.to_string().contains("limit of 2000000 entries"));
}

#[test]
fn a_net_refuses_another_width_and_settings_for_weighted_sums() {
    let player = load(&random_net(32, 16, 9, None)).unwrap();
    let under = |width, height| player.under(&Rules::reference(Size::new(width, height).unwrap()));
    assert!(under(7, 9).unwrap_err().to_string().contains("train --optimizer hazard --board 7x9"));
    assert!(under(6, 28).is_ok());
    for search in [
        json!({ "clear_rows": false }),
        json!({ "avoid_fatal": false }),
        json!({ "clear_bonus": 1 }),
        json!({ "style": "staged" }),
    ] {
        let refusal = player.adjusted(&RuleSettings::default(), &serde_json::from_value(search).unwrap()).unwrap_err();
        assert!(refusal.to_string().starts_with("a net contradicts"), "{refusal}");
    }
    let bcts = Player::preset("bcts").unwrap();
    assert!(Judge::default().binning_by(Danger::Own).estimate(&bcts, key(1), 0.1).is_err());
    assert!(Judge::default().binning_by(Danger::Hazard).estimate(&player, key(1), 0.1).is_err());
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn the_shipped_net_as_the_danger_gives_the_published_mean_of_dt_20_for_fewer_pieces() {
    let player = Player::preset("dt-20").unwrap();
    let estimate = |danger| Judge::default().binning_by(danger).estimate(&player, key(1), 0.07).unwrap();
    let by_net = estimate(Danger::Hazard);
    assert!((by_net.lines.unwrap().mean / 51e6 - 1.0).abs() < 0.12, "{by_net:?}");
    assert!(by_net.pieces < estimate(Danger::Bcts).pieces);
}
