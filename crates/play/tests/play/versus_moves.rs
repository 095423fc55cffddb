//! The engine's moves in the Guideline's game, against published counts and the search key by key.

use linesmith_engine::{Backend, Branch, Child, Expander, expander};
use linesmith_play::Player;
use linesmith_sim::{Board, Chain, Incoming, KeyPresses, Move, Piece, Rules, Size, Stream};
use serde_json::json;

use crate::{key, preset};

/// The leaves for the first pieces of IOLJSZT, by Kixenon/cobra-movegen.
const LEAVES: [u64; 7] = [17, 153, 5_266, 188_374, 3_497_187, 67_002_200, 2_647_076_135];
const QUEUE: [Piece; 7] = [Piece::I, Piece::O, Piece::L, Piece::J, Piece::S, Piece::Z, Piece::T];

fn children(engine: &mut dyn Expander, piece: Piece, boards: &[Board], chain: Chain) -> Vec<Child> {
    let branch = |board| Branch { board, chain, garbage: Incoming::NONE, held: None, slots: 0 };
    let branches: Vec<Branch> = (0..boards.len() as u32).map(branch).collect();
    let mut children = Vec::new();
    engine.list(piece, boards, &branches, 0..boards.len(), &mut children);
    children
}

fn leaves(engine: &mut dyn Expander, queue: &[Piece], boards: &[Board], rules: &Rules) -> u64 {
    let mut children = children(engine, queue[0], boards, Chain::NONE);
    children.dedup_by_key(|child| (child.branch, child.placement));
    if queue.len() == 1 {
        return children.len() as u64;
    }
    let after = |child: &Child| boards[child.branch as usize].play(child.placement, rules).unwrap().0;
    children
        .chunks(256)
        .map(|some| leaves(engine, &queue[1..], &some.iter().map(after).collect::<Vec<_>>(), rules))
        .sum()
}

fn assert_leaves(pieces: std::ops::RangeInclusive<usize>) {
    let player = Player::preset("cold-clear-2").unwrap();
    let mut engine = expander(player.weights(), player.rules(), false, Backend::default());
    for count in pieces {
        assert_eq!(
            leaves(&mut *engine, &QUEUE[..count], &[Board::EMPTY], player.rules()),
            LEAVES[count - 1],
            "{count}"
        );
    }
}

#[test]
fn the_moves_of_four_pieces_meet_the_published_counts() {
    assert_leaves(1..=4);
}

/// With `LINESMITH_ALL_PIECES` set it counts the seventh too, which takes minutes.
#[test]
#[ignore = "long: .ci/run runs it"]
fn the_moves_of_six_pieces_meet_the_published_counts() {
    assert_leaves(5..=if std::env::var_os("LINESMITH_ALL_PIECES").is_some() { 7 } else { 6 });
}

/// A stack with nearly full rows under a ragged top, so that it has overhangs and slots.
pub fn ragged_board(size: Size, stream: &mut Stream) -> Board {
    let level = stream.below(size.height() as usize + 5);
    let well = stream.below(size.width());
    let mut columns = [0; Size::MAX_WIDTH];
    for y in 0..(level + 2).min(Size::MAX_HEIGHT as usize) {
        let gap = if stream.below(4) == 0 { stream.below(size.width()) } else { well };
        let is_filled = |x: usize, stream: &mut Stream| match y + 3 < level {
            true => stream.below(12) > 0,
            false if x.abs_diff(well) <= 2 || y >= level => stream.below(5) < 2,
            false => true,
        };
        for (x, column) in columns.iter_mut().enumerate().take(size.width()) {
            *column |= u32::from(x != gap && is_filled(x, stream)) << y;
        }
    }
    Board::from_columns(columns)
}

#[test]
fn every_back_end_finds_the_moves_and_the_spins_that_keys_reach() {
    let mut stream = key(1).stream();
    let mut spins = [0; 3];
    let (none, after_a_clear) = (Chain::NONE, Chain::new(1, false));
    for (rules, chain) in [
        (json!({}), none),
        (json!({ "board": "6x8" }), none),
        (json!({ "board": "16x24", "kicks": "shifts" }), none),
        (json!({ "game": "tetrio" }), none),
        (json!({ "game": "tetrio", "board": "6x24" }), after_a_clear),
        (json!({ "game": "jstris", "board": "7x8", "clutch": true }), after_a_clear),
    ] {
        let player = preset("cold-clear-2", rules, json!({}));
        let rules = player.rules();
        let boards: Vec<Board> = (0..90).map(|_| ragged_board(rules.size(), &mut stream)).collect();
        let mut engines: Vec<_> =
            Backend::available().into_iter().map(|backend| expander(player.weights(), rules, false, backend)).collect();
        for piece in Piece::ALL {
            let mut expected = Vec::new();
            for (index, board) in (0..).zip(&boards) {
                let moves = board
                    .moves_after(chain, piece, rules)
                    .into_iter()
                    .filter(|one| board.play(one.placement, rules).is_some());
                expected.extend(moves.map(|one| (index, one, KeyPresses::of(one, board, rules).soft_rows == 0)));
            }
            expected.iter().for_each(|(_, chosen, _)| spins[chosen.spin as usize] += 1);
            for engine in &mut engines {
                let found = children(&mut **engine, piece, &boards, chain).into_iter();
                let found = found
                    .map(|child| (child.branch, Move::new(child.placement).spinning(child.spin), child.is_a_drop()));
                assert_eq!(found.collect::<Vec<_>>(), expected, "{rules}: {piece}");
            }
        }
    }
    assert!(spins.iter().all(|&count| count > 50), "{spins:?}");
}
