//! The beam against a plain search that follows its written definition.

use linesmith_play::{Bot, Game, Player};
use linesmith_sim::{Board, Piece, Placement};
use serde_json::json;

use crate::{key, on_board, preset};

/// A search one board at a time. Its scores come from a player with no search and no bonus.
struct PlainSearch {
    scorer: Bot,
    width: usize,
    bonus: f64,
}

impl PlainSearch {
    /// The first move of the best path through `pieces`, or of the longest ones if none gets through.
    fn best(&mut self, board: &Board, pieces: &[Piece]) -> Option<Placement> {
        let mut paths: Vec<(f64, Option<Placement>, Board)> = vec![(0.0, None, *board)];
        for (depth, &piece) in pieces.iter().enumerate() {
            let bonus = self.bonus * (pieces.len() - depth) as f64 / pieces.len() as f64;
            let mut longer = Vec::new();
            for (value, first, board) in &paths {
                for seen in self.scorer.explain(board, piece).placements.into_iter().filter(|seen| !seen.fatal) {
                    let (after, lines) = board.play(seen.placement, self.scorer.player().rules()).unwrap();
                    let gain = seen.score + if lines > 0 { bonus } else { 0.0 };
                    longer.push((value + gain, first.or(Some(seen.placement)), after));
                }
            }
            if longer.is_empty() {
                break;
            }
            longer.sort_by(|a, b| b.0.total_cmp(&a.0));
            longer.truncate(self.width);
            paths = longer;
        }
        paths[0].1
    }
}

/// Dellacherie's weights are whole, so every sum is exact and even ties must agree.
fn plain_search(board: &str, width: usize, bonus: f64) -> PlainSearch {
    PlainSearch { scorer: Bot::new(&on_board("dellacherie", board)), width, bonus }
}

/// Each position of `turns` turns of play, over as many games as that takes, with the move chosen in it.
fn turns(player: &Player, turns: u64) -> Vec<(Game, Option<Placement>)> {
    let mut bot = Bot::new(player);
    let mut game = Game::new(player.rules(), key(1));
    let turn = |turn| {
        if game.current().is_none() {
            game = Game::new(player.rules(), key(1).child(turn));
        }
        let before = game.clone();
        let chosen = bot.choose(&mut game);
        game.advance_or_resign(chosen);
        (before, chosen.map(|chosen| chosen.placement))
    };
    (0..turns).map(turn).collect()
}

fn shown(game: &Game) -> Vec<Piece> {
    game.current().into_iter().chain(game.supply().previews()).collect()
}

#[test]
fn a_beam_three_deep_plays_as_a_plain_search_does() {
    // The widest keeps every path, and the low board has positions that no path gets through.
    for (board, width) in [("6x8", 1), ("6x8", 5), ("6x8", 10_000), ("5x4", 3)] {
        let search = json!({"beam_width": width, "beam_depth": 3});
        let mut plain = plain_search(board, width, 0.0);
        for (game, chosen) in turns(&preset("dellacherie", json!({"board": board, "preview": 2}), search), 150) {
            assert_eq!(chosen, plain.best(game.board(), &shown(&game)), "{board}, {width} wide");
        }
    }
}

#[test]
fn the_clear_bonus_shrinks_with_depth_and_changes_moves() {
    for (depth, bonus) in [(1, 12.0), (3, 12.0), (3, -30.0)] {
        let search = json!({"beam_width": 6, "beam_depth": depth, "clear_bonus": bonus});
        let player = preset("dellacherie", json!({"board": "6x10", "preview": depth - 1}), search);
        let mut with_bonus = plain_search("6x10", 6, bonus);
        let mut without = plain_search("6x10", 6, 0.0);
        let mut changed = 0;
        for (game, chosen) in turns(&player, 200) {
            assert_eq!(chosen, with_bonus.best(game.board(), &shown(&game)), "{bonus} at depth {depth}");
            changed += u32::from(chosen != without.best(game.board(), &shown(&game)));
        }
        assert!(changed > 0, "{bonus} at depth {depth}");
    }
}

#[test]
fn with_shared_samples_all_paths_face_one_guess_and_without_they_do_not() {
    let turns_that_no_one_guess_explains = |shared: bool| {
        let search = json!({"beam_width": 100, "beam_depth": 2, "shared_samples": shared});
        let mut plain = plain_search("8x10", 100, 0.0);
        let mut is_explained = |game: &Game, chosen| {
            Piece::ALL.into_iter().any(|guess| plain.best(game.board(), &[game.current().unwrap(), guess]) == chosen)
        };
        let played = turns(&preset("dellacherie", json!({"board": "8x10"}), search), 150);
        played.iter().filter(|(game, chosen)| !is_explained(game, *chosen)).count()
    };
    assert_eq!(turns_that_no_one_guess_explains(true), 0);
    assert!(turns_that_no_one_guess_explains(false) > 0);
}
