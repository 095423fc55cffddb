//! Every back end against the oracle, on all board sizes.

use linesmith_engine::Backend;
use linesmith_features::{Feature, Term, Weights};
use linesmith_play::{Bot, Game, Judge, Player};
use linesmith_sim::{Board, Overflow, Piece, Placement, RuleSettings, Rules, Size, Stream};
use proptest::prelude::*;

use crate::{key, oracle, scores_of_drops, seeded};

/// Smooth or jagged stacks, dense or sparse, often with rows that one piece can complete.
pub fn random_board(size: Size, stream: &mut Stream) -> Board {
    let level = stream.below(size.height() as usize + 1);
    let roughness = [1, 2, 4, 28][stream.below(4)];
    let density = [0.5, 0.9, 1.0][stream.below(3)];
    let mut columns = [0; 16];
    for column in &mut columns[..size.width()] {
        let height = (level + stream.below(2 * roughness + 1)).saturating_sub(roughness).min(size.height() as usize);
        *column = (0..height).filter(|_| stream.unit() < density).map(|y| 1 << y).sum();
    }
    let full = Board::from_columns(columns).full_rows(size);
    columns[stream.below(size.width())] &= !full;
    Board::from_columns(columns)
}

pub fn rules(size: Size, clear_first: bool) -> Rules {
    let mut settings = RuleSettings::default();
    settings.overflow = clear_first.then_some(Overflow::ClearFirst);
    settings.apply(&Rules::reference(size)).unwrap()
}

/// About one feature in `rarity`, and up to two products.
fn random_weights(size: Size, rarity: usize, stream: &mut Stream) -> Weights {
    let all: Vec<Feature> = Feature::all(size).collect();
    let mut terms: Vec<Term> =
        all.iter().filter(|_| stream.below(rarity) == 0).map(|feature| feature.clone().into()).collect();
    terms.push(all[stream.below(all.len())].clone().into());
    for _ in 0..stream.below(3) {
        terms.push(format!("{}*{}", all[stream.below(all.len())], all[stream.below(all.len())]).parse().unwrap());
    }
    terms.sort();
    terms.dedup();
    // The largest is in [1, 2), so the engine does not rescale them.
    Weights::new(terms.into_iter().enumerate().map(|(i, term)| (term, if i == 0 { -1.5 } else { stream.unit() - 0.7 })))
        .unwrap()
}

fn oracle_score(player: &Player, board: &Board, placement: Placement) -> Option<(f32, oracle::After)> {
    let after =
        oracle::play(board, player.rules().size(), placement, player.rules().overflow() == Overflow::ClearFirst)?;
    let value = |term: Term| term.factors().map(|feature| after.feature(&feature.to_string())).product::<f32>();
    Some((player.weights().iter().fold(0.0, |sum, (term, weight)| sum + value(term) * weight as f32), after))
}

fn all_sizes() -> impl Iterator<Item = Size> {
    (4..=16).flat_map(|width| (4..=28).map(move |height| Size::new(width, height).unwrap()))
}

#[test]
fn every_feature_value_equals_its_definition_on_every_size() {
    let mut stream = key(1).stream();
    for size in all_sizes() {
        let weights = Weights::new(Feature::all(size).map(|feature| (feature.into(), 0.0))).unwrap();
        let clear_first = stream.below(2) == 0;
        let player = Player::new(weights, rules(size, clear_first)).unwrap();
        let board = random_board(size, &mut stream);
        let piece = Piece::ALL[stream.below(7)];
        let explanations: Vec<_> =
            Backend::available().into_iter().map(|backend| Bot::on(&player, backend).explain(&board, piece)).collect();
        assert!(explanations.iter().all(|explanation| *explanation == explanations[0]));
        for seen in &explanations[0].placements {
            assert_eq!(seen.placement.row(), oracle::resting_row(&board, seen.placement));
            let expected = oracle::play(&board, size, seen.placement, clear_first);
            assert_eq!(
                board.play(seen.placement, player.rules()),
                expected.as_ref().map(|after| (after.board(), after.lines as u32))
            );
            assert_eq!(seen.fatal, expected.is_none());
            for (feature, &value) in Feature::all(size).zip(&seen.values) {
                assert_eq!(
                    value as f32,
                    expected.as_ref().unwrap().feature(&feature.to_string()),
                    "{feature} {:?} {:?}",
                    board.rows(size),
                    seen.placement
                );
            }
        }
    }
}

#[test]
fn scores_of_many_boards_at_once_equal_the_definition_on_every_size() {
    let mut stream = key(2).stream();
    for size in all_sizes() {
        let weights = random_weights(size, [4, 12, 1000][stream.below(3)], &mut stream);
        let player = Player::new(weights, rules(size, stream.below(2) == 0)).unwrap();
        let boards: Vec<Board> = (0..4 + stream.below(16)).map(|_| random_board(size, &mut stream)).collect();
        let piece = Piece::ALL[stream.below(7)];
        let score =
            |board, placement| oracle_score(&player, board, placement).map_or(f32::NEG_INFINITY, |(score, _)| score);
        let expected: Vec<f32> =
            boards.iter().flat_map(|board| board.drops(piece, size).map(move |drop| score(board, drop))).collect();
        for scores in scores_of_drops(&player, piece, &boards) {
            assert_eq!(scores, expected, "{player:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn pooled_games_equal_games_played_by_the_oracle(width in 4..=16usize, height in 4..=28u32, seed: u64, clear_first: bool) {
        let size = Size::new(width, height).unwrap();
        let weights = [("landing_height", -1.0), ("holes", -1.5), ("rows_cleared", 1.0)].map(|(name, w)| (name.parse().unwrap(), w));
        let player = Player::new(Weights::new(weights).unwrap(), rules(size, clear_first)).unwrap();
        let games = 100;
        let cap = 16;
        let mut clears = [0; 4];
        let mut capped = 0;
        for index in 0..games {
            let mut game = Game::new(player.rules(), key(seed).child(index));
            while let Some(piece) = game.current().filter(|_| game.placed() < cap) {
                let scored = game.board().drops(piece, size).filter_map(|drop| Some((oracle_score(&player, game.board(), drop)?.0, drop)));
                let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
                game.advance_or_resign(best.map(|(_, drop)| linesmith_play::Move::new(drop)));
            }
            clears = std::array::from_fn(|size| clears[size] + game.clears()[size]);
            capped += u64::from(!game.topped_out());
        }
        for backend in Backend::available() {
            let measure = || Judge::default().on(backend).games(&player, key(seed), games, cap).unwrap();
            // WebAssembly has no pool, and one thread anyway.
            let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
            let measured = pool.map_or_else(|_| measure(), |pool| pool.install(measure));
            prop_assert_eq!((measured.clears, measured.capped), (Some(clears), capped));
        }
    }
}

#[test]
fn the_estimate_is_the_same_on_every_back_end() {
    let player = [crate::on_board("dt-20", "10x20")];
    let fitness = |backend| Judge::default().on(backend).fitness(&player, key(1), 100_000).unwrap();
    assert!(Backend::available().into_iter().map(fitness).all(|other| other == fitness(Backend::default())));
}
