//! On boards small enough to solve, a trained net against the best possible play.

use std::sync::Arc;

use linesmith_features::net::{INPUT_SET, choose_inputs};
use linesmith_hazard::{Course, HazardSettings, Learner, Trainer, empty_net, randomize};
use linesmith_play::{Bot, Monitor, Player};
use linesmith_sim::{Board, Piece, Placement, Purpose, Rules, Size, StreamKey};

/// A shortlist with room for all the drops on these boards, so that the net alone is judged.
const EVERY_DROP: usize = 14;
/// In games of a few pieces, a higher one would leave all hazards too close to tell apart.
const DISCOUNT: f64 = 0.9;

/// Every board that can be reached, with where each piece can take it and the rows that this clears.
struct Game {
    /// For each board and piece, the end of its moves.
    ends: Vec<u32>,
    moves: Vec<(u32, u8)>,
}

impl Game {
    fn explore(rules: &Rules, mut placements: impl FnMut(&Board, Piece) -> Vec<Placement>) -> Self {
        let size = rules.size();
        let code = |board: &Board| {
            board.columns()[..size.width()].iter().fold(0, |code, column| code << size.height() | column)
        };
        let mut numbers = vec![u32::MAX; 1 << (size.width() as u32 * size.height())];
        numbers[0] = 0;
        let mut boards = vec![Board::EMPTY];
        let mut game = Self { ends: Vec::new(), moves: Vec::new() };
        while let Some(&board) = boards.get(game.ends.len() / 7) {
            for piece in Piece::ALL {
                for (after, lines) in placements(&board, piece).into_iter().filter_map(|at| board.play(at, rules)) {
                    let number = &mut numbers[code(&after) as usize];
                    if *number == u32::MAX {
                        *number = boards.len() as u32;
                        boards.push(after);
                    }
                    game.moves.push((*number, lines as u8));
                }
                game.ends.push(game.moves.len() as u32);
            }
        }
        game
    }

    /// The mean lines from the empty board under the best of the moves, by value iteration.
    fn best_mean_lines(&self) -> f64 {
        let mut values = vec![0.0; self.ends.len() / 7];
        loop {
            let mut largest_change = 0f64;
            let mut start = 0;
            for (board, ends) in self.ends.chunks(7).enumerate() {
                let mut value = 0.0;
                for &end in ends {
                    let moves = self.moves[start..end as usize].iter();
                    value += moves.map(|&(to, lines)| f64::from(lines) + values[to as usize]).fold(0.0, f64::max) / 7.0;
                    start = end as usize;
                }
                largest_change = largest_change.max(value - values[board]);
                values[board] = value;
            }
            if largest_change < 1e-6 {
                return values[0];
            }
        }
    }
}

fn trained(rules: &Rules, steps: u64) -> Player {
    let settings = HazardSettings::default().steps(steps).shortlist(EVERY_DROP).discount(DISCOUNT).filled();
    let inputs = choose_inputs(INPUT_SET, &[], rules.size()).unwrap();
    let mut model = empty_net(&inputs, rules.size(), &settings).unwrap().0;
    let mut stream = StreamKey::new(1, Purpose::Training).stream();
    randomize(&mut model, &mut stream);
    let prefilter = Player::preset("dt-20").unwrap().weights().clone();
    let backend = Default::default();
    let course = Course {
        model: &model,
        prefilter: &prefilter,
        rules,
        settings: &settings,
        population: 560,
        setbacks: 0,
        backend,
    };
    let mut learner = Learner::at(&model, 0);
    Trainer::new(course, &mut learner).train(&mut stream, &Monitor::default()).unwrap();
    Player::of_net(Arc::new(learner.averaged(&model)), prefilter, &[]).unwrap()
}

/// The exact mean lines of the best possible play, and of a net after this many steps.
fn best_and_learnt(width: usize, steps: u64) -> (f64, f64) {
    let rules = Rules::reference(Size::new(width, 4).unwrap());
    let best = Game::explore(&rules, |board, piece| board.placements(piece, &rules)).best_mean_lines();
    let mut bot = Bot::new(&trained(&rules, steps));
    let only_its_choice =
        |board: &Board, piece| Vec::from_iter(bot.pick(board, &board.placements(piece, &rules), &mut false));
    let learnt = Game::explore(&rules, only_its_choice).best_mean_lines();
    println!("on {width}x4 the net makes {learnt:.3} lines, and the best play {best:.3}");
    (best, learnt)
}

#[test]
fn on_4x4_a_net_comes_within_5_per_cent_of_the_best_play() {
    let (best, learnt) = best_and_learnt(4, 1500);
    // From an independent program's value iteration.
    assert!((best - 7.067).abs() < 0.001, "{best}");
    assert!((0.95 * best..=best).contains(&learnt), "{learnt}");
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn on_5x4_a_net_comes_within_5_per_cent_of_the_best_play() {
    let (best, learnt) = best_and_learnt(5, 6000);
    assert!((0.95 * best..=best).contains(&learnt), "{learnt} of {best}");
}
