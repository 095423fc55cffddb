//! The positions that a generated file checks itself against, with what linesmith does in each.

use linesmith_engine::first_best;
use linesmith_play::{Bot, Game, Player, SearchSettings};
use linesmith_sim::{Aim, Board, Move, Moves, Piece, Purpose, RuleSettings, Setup, StreamKey};

use crate::search::Search;

pub(crate) struct Test {
    pub(crate) setup: Setup,
    pub(crate) chosen: Move,
    /// The chosen placement's score, at the engine's scale.
    pub(crate) score: f32,
}

/// A test for each of `positions` that has a move. Unless the file `plays`, that is the best straight drop.
pub(crate) fn tests(player: &Player, positions: &[(Board, Piece)], plays: bool) -> Vec<Test> {
    let rules = player.rules();
    let search = Search::of(player);
    let mut bot = Bot::new(&as_the_file_scores(player));
    let key = StreamKey::new(0, Purpose::Survey);
    let mut stream = key.stream();
    let mut any_piece = || Piece::ALL[stream.below(Piece::ALL.len())];

    let mut tests = Vec::new();
    // Every piece has a move on the empty board, so there is always a test.
    for &(board, piece) in positions.iter().chain((positions.is_empty()).then_some(&(Board::EMPTY, Piece::T))) {
        let mut setup = Setup::new(board).with_pieces(&[piece]);
        let chosen = if plays {
            setup.pieces.extend((1..search.depth).map(|_| any_piece()));
            setup.held = rules.hold().then(&mut any_piece);
            Game::set_up(&setup, rules, key).ok().and_then(|mut game| bot.choose(&mut game))
        } else {
            let drops: Vec<_> = board.drops(piece, rules.size()).collect();
            first_best(&bot.scores(&board, &drops)).map(|best| Move::new(drops[best]))
        };
        if let Some(chosen) = chosen {
            tests.push(Test { setup, chosen, score: bot.scores(&board, &[chosen.placement])[0] });
        }
    }
    tests
}

/// A file has one sum, and rules out a piece that sticks out. In the Guideline's game linesmith adds two sums, which
/// rounds differently, and has the lock-out.
fn as_the_file_scores(player: &Player) -> Player {
    if !player.rules().has_spins() {
        return player.clone();
    }
    let dropping = RuleSettings::default().moves(Moves::Drop).aim(Aim::Lines);
    player.adjusted(&dropping, &SearchSettings::default()).expect("any player can drop straight")
}
