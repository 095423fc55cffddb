//! The rules of hobby games, on the fast path and in the estimate.

use linesmith_play::{Bot, Game, Judge, Player, SearchSettings};
use linesmith_sim::{Pivot, Purpose, Reach, RuleSettings, StreamKey};

fn players() -> Vec<Player> {
    let (board, greedy) = (RuleSettings::default().board("8x7".parse().unwrap()), SearchSettings::default());
    let settings = [
        (board.clone().block_out(true).spawn_row(-1).spawn_flipped(true), greedy.clone()),
        (board.clone().reach(Reach::Steered).fall(0.25).spawn_row(1), greedy.clone().avoid_fatal(false)),
        (board.clone().reach(Reach::Tried).fall(0.5).pivot(Pivot::Middle).spawn_column(0.5), greedy.clone()),
        (board, greedy.skips("X/X/X/X@7,XX/XX@0".parse().unwrap())),
    ];
    settings
        .iter()
        .map(|(rules, search)| Player::preset("dellacherie").unwrap().adjusted(rules, search).unwrap())
        .collect()
}

#[test]
fn the_fast_path_plays_the_games_that_the_step_does() {
    let key = StreamKey::new(3, Purpose::Evaluation);
    for player in players() {
        let mut bot = Bot::new(&player);
        let one_by_one = (0..100).map(|index| {
            let mut game = Game::new(player.rules(), key.child(index));
            bot.finish(&mut game);
            game.lines()
        });
        let expected = one_by_one.sum::<u64>() as f64 / 100.0;
        let mean = Judge::default().games(&player, key, 100, 100_000).unwrap().lines.unwrap().mean;
        assert!((mean - expected).abs() < 1e-9, "{}: {mean} and {expected}", player.rules());
    }
}

#[test]
fn the_estimate_agrees_with_whole_games() {
    let key = StreamKey::new(4, Purpose::Evaluation);
    for player in players() {
        let played = Judge::default().games(&player, key, 4000, 100_000).unwrap().lines.unwrap().mean;
        let estimated = Judge::default().estimate(&player, key, 0.05).unwrap().lines.unwrap().mean;
        assert!((estimated / played - 1.0).abs() < 0.1, "{}: {estimated} and {played}", player.rules());
    }
}
