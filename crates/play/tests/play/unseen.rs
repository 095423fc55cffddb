//! `average_unseen`, against a plain expectation over the pieces that can come.

use linesmith_features::Weights;
use linesmith_play::{Bot, Game, Move};
use linesmith_sim::{Board, Piece, Placement};
use serde_json::json;

use crate::games::assert_measured_as_checked_games;
use crate::{key, preset};

/// Each drop that survives, with its score and the board after it.
fn drops(bot: &mut Bot, board: &Board, piece: Piece) -> Vec<(Placement, f64, Board)> {
    let rules = bot.player().rules().clone();
    let explained = bot.explain(board, piece).placements.into_iter();
    explained.filter_map(|seen| Some((seen.placement, seen.score, board.play(seen.placement, &rules)?.0))).collect()
}

/// The first move with the least chance of a dead end, then the best mean, then the best score of its own.
fn expected_move(bot: &mut Bot, game: &Game, odds: &[(Piece, f64)]) -> Option<Move> {
    let mut best = None;
    for (placement, score, after) in drops(bot, game.board(), game.current()?) {
        let mut alive = 0.0;
        let mut sum = 0.0;
        for &(piece, odds) in odds {
            if let Some(next) = drops(bot, &after, piece).into_iter().map(|(_, score, _)| score).reduce(f64::max) {
                alive += odds;
                sum += odds * (score + next);
            }
        }
        let rank = (alive, if alive > 0.0 { sum / alive } else { 0.0 }, score);
        if best.is_none_or(|(best, _)| rank > best) {
            best = Some((rank, Move::new(placement)));
        }
    }
    best.map(|(_, chosen)| chosen)
}

#[test]
fn the_last_move_counts_each_piece_by_its_chance() {
    // Whole weights and chances in eighths keep every sum exact.
    let odds = [(Piece::I, 0.125), (Piece::T, 0.25), (Piece::S, 0.5), (Piece::L, 0.125)];
    let search = json!({ "beam_width": 100, "beam_depth": 2, "average_unseen": true });
    let player = preset("dellacherie", json!({ "board": "6x6", "odds": "I=1,T=2,S=4,L=1" }), search);
    let whole = Weights::new(player.weights().iter().map(|(term, weight)| (term, (2.0 * weight).round()))).unwrap();
    let mut bot = Bot::new(&player.with_weights(whole).unwrap());
    for index in 0..20 {
        let mut game = Game::new(player.rules(), key(index));
        while game.current().is_some() {
            let expected = expected_move(&mut bot, &game, &odds);
            assert_eq!(bot.choose(&mut game), expected);
            game.advance_or_resign(expected);
        }
    }
}

#[test]
fn games_in_flight_average_as_single_ones_do() {
    let search = json!({ "beam_width": 2, "beam_depth": 3, "average_unseen": true });
    assert_measured_as_checked_games(
        &preset("bcts", json!({ "board": "5x4", "pieces": "bag", "hold": true }), search),
        10,
    );
}

#[test]
fn the_move_after_the_first_is_chosen_with_the_unseen_piece_in_sight() {
    let odds = [(Piece::I, 0.25), (Piece::O, 0.25), (Piece::S, 0.5)];
    let search = json!({ "beam_width": 1000, "beam_depth": 3, "average_unseen": true });
    let player = preset("dellacherie", json!({ "board": "5x14", "odds": "I=1,O=1,S=2", "preview": 1 }), search);
    let whole = Weights::new(player.weights().iter().map(|(term, weight)| (term, (2.0 * weight).round()))).unwrap();
    let mut bot = Bot::new(&player.with_weights(whole).unwrap());
    for index in 0..4 {
        let mut game = Game::new(player.rules(), key(index));
        // No piece can be left without a move on so low a stack.
        while game.board().max_height() < 5 && game.placed() < 8 {
            let next = game.supply().previews().next().unwrap();
            let mut means = Vec::new();
            for (placement, score, after) in drops(&mut bot, game.board(), game.current().unwrap()) {
                let mut mean = score;
                for (third, chance) in odds {
                    let mut best = f64::MIN;
                    for (_, second, last) in drops(&mut bot, &after, next) {
                        best = drops(&mut bot, &last, third).iter().fold(best, |best, drop| best.max(second + drop.1));
                    }
                    mean += chance * best;
                }
                means.push((placement, mean));
            }
            let chosen = bot.choose(&mut game).unwrap();
            let own = means.iter().find(|(placement, _)| *placement == chosen.placement).unwrap().1;
            assert!(means.iter().all(|&(_, mean)| mean <= own), "{chosen:?} among {means:?}");
            game.advance(chosen).unwrap();
        }
    }
}
