//! Formulas on every back end: against their plain reading, and the catalogue's against its tuned code.

use linesmith_engine::{Afterstate, AfterstateRules, Backend, FATAL, Vector, WeightedSum, meter, weighted_sum};
use linesmith_features::{Feature, Formulas, Weights};
use linesmith_play::{Judge, Player, Task};
use linesmith_sim::{Board, Overflow, Piece, Placement, Rules, Size, Stream};

use crate::backends::{random_board, rules};
use crate::formula_oracle::{Formula, Scenes};
use crate::key;

/// These are read from the move, and their formulas see no cell above the top row.
const OF_THE_MOVE: [&str; 3] = ["landing_height", "eroded_cells", "rows_cleared"];

/// The formulas as `f0`, `f1` and so on, each with a weight of 1.
pub fn weights_of(texts: impl Iterator<Item = String>) -> Weights {
    let definitions: Vec<(String, String)> =
        texts.enumerate().map(|(index, text)| (format!("f{index}"), text)).collect();
    let formulas = Formulas::new(&definitions).unwrap();
    Weights::new(definitions.iter().map(|(name, _)| (formulas.term(name).unwrap(), 1.0))).unwrap()
}

/// Rules and afterstate rules, with boards that a search under them could meet.
struct Setting {
    rules: Rules,
    afterstate_rules: AfterstateRules,
    boards: Vec<Board>,
    piece: Piece,
}

impl Setting {
    fn random(boards: usize, stream: &mut Stream) -> Self {
        let size = Size::new(4 + stream.below(13), 4 + stream.below(25) as u32).unwrap();
        let afterstate_rules = AfterstateRules { clears_rows: stream.below(3) > 0, avoids_fatal: stream.below(3) > 0 };
        let spare_rows = if afterstate_rules.avoids_fatal { 0 } else { 3 };
        let room = Size::new(size.width(), (size.height() + spare_rows).min(Size::MAX_HEIGHT)).unwrap();
        let board = |_| {
            let mut columns = *random_board(room, stream).columns();
            let full_row = u32::from(!afterstate_rules.clears_rows && stream.below(3) == 0);
            columns[..size.width()].iter_mut().for_each(|column| *column |= full_row);
            Board::from_columns(columns)
        };
        let boards = (0..boards).map(board).collect();
        Self { rules: rules(size, stream.below(2) == 0), afterstate_rules, boards, piece: Piece::ALL[stream.below(7)] }
    }

    fn move_scorers(&self, weights: &Weights) -> Vec<Box<dyn WeightedSum>> {
        Backend::available()
            .into_iter()
            .map(|backend| weighted_sum(weights, &self.rules, self.afterstate_rules, backend))
            .collect()
    }

    fn drops(&self, board: &Board) -> Vec<Placement> {
        board.drops(self.piece, self.rules.size()).collect()
    }

    fn is_scored(&self, board: &Board, drop: Placement) -> bool {
        let size = self.rules.size();
        let full = board.with(drop).full_rows(size);
        let top = drop.row() + drop.shape().height();
        let relief = if self.rules.overflow() == Overflow::ClearFirst { full.count_ones() } else { 0 };
        let has_room = top <= Size::MAX_HEIGHT || drop.cells().any(|(_, y)| full >> y & 1 == 1);
        has_room && (top <= size.height() + relief || !self.afterstate_rules.avoids_fatal)
    }

    /// The scores of every drop on every board, taken many boards at a time.
    fn scores(&self, move_scorer: &mut dyn WeightedSum) -> Vec<f32> {
        let mut scores = Vec::new();
        move_scorer.score_drops(self.piece, &self.boards, &Vec::from_iter(0..self.boards.len() as u32), &mut scores);
        scores
    }
}

fn random_formulas_equal_their_plain_reading(count: usize, seed: u64) {
    let mut stream = key(seed).stream();
    for _ in 0..count {
        let setting = Setting::random(4, &mut stream);
        let formula = Formula::random(&mut stream);
        let mut expected = Vec::new();
        for board in &setting.boards {
            let value =
                |drop| Scenes::new(board, setting.rules.size(), drop, setting.afterstate_rules).value_of(&formula);
            let score = |drop| if setting.is_scored(board, drop) { value(drop) } else { FATAL };
            expected.extend(setting.drops(board).into_iter().map(score));
        }
        for mut move_scorer in setting.move_scorers(&weights_of([formula.text()].into_iter())) {
            let mut one_by_one = Vec::new();
            for board in &setting.boards {
                move_scorer.score_placements(board, &setting.drops(board), &mut one_by_one);
            }
            let context = format!("{} on {}, {:?}", formula.text(), setting.rules, setting.afterstate_rules);
            assert_eq!(one_by_one, expected, "{context}");
            assert_eq!(setting.scores(&mut *move_scorer), expected, "{context}");
        }
    }
}

#[test]
fn some_random_formulas_equal_their_plain_reading() {
    random_formulas_equal_their_plain_reading(1500, 1);
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn many_random_formulas_equal_their_plain_reading() {
    random_formulas_equal_their_plain_reading(15_000, 2);
}

#[test]
fn a_meter_gives_the_plain_reading_of_several_formulas_at_once() {
    let mut stream = key(5).stream();
    for _ in 0..60 {
        let setting = Setting::random(12, &mut stream);
        let formulas = [(); 3].map(|()| Formula::random(&mut stream));
        let terms: Vec<_> = weights_of(formulas.iter().map(Formula::text)).terms().cloned().collect();
        let mut moves = Vec::new();
        for (index, board) in (0..).zip(&setting.boards) {
            let drops = setting.drops(board).into_iter().filter(|&drop| setting.is_scored(board, drop));
            moves.extend(drops.map(|placement| Afterstate {
                board: index,
                placement,
                stage: linesmith_sim::Rules::default().stage_after(0),
                versus_values: [0; _],
            }));
        }
        let moves = moves.as_chunks::<{ Vector::LANES }>().0;
        let scenes = |one: &Afterstate| {
            Scenes::new(
                &setting.boards[one.board as usize],
                setting.rules.size(),
                one.placement,
                setting.afterstate_rules,
            )
        };
        let of_a_formula = |formula| moves.as_flattened().iter().map(move |one| scenes(one).value_of(formula));
        let expected: Vec<f32> = formulas.iter().flat_map(of_a_formula).collect();
        for backend in Backend::available().into_iter().filter(|_| !moves.is_empty()) {
            let mut values = Vec::new();
            meter(&terms, &setting.rules, setting.afterstate_rules, backend).measure(
                &setting.boards,
                moves,
                &mut values,
            );
            assert_eq!(values.iter().flat_map(|row| row.0).collect::<Vec<_>>(), expected, "{terms:?}");
        }
    }
}

#[test]
fn a_formula_that_names_a_feature_scores_as_one_that_spells_it_out() {
    let mut stream = key(6).stream();
    for _ in 0..200 {
        let setting = Setting::random(4 + stream.below(16), &mut stream);
        let is_of_the_board = |feature: &Feature| feature.is_tuned() && !OF_THE_MOVE.contains(&&*feature.to_string());
        let features: Vec<Feature> = Feature::all(setting.rules.size()).filter(is_of_the_board).collect();
        let [first, second] = [(); 2].map(|()| &features[stream.below(features.len())]);
        let scores = |text: fn(&Feature) -> String| {
            let formula = weights_of([format!("({}) * (({}) + 3)", text(first), text(second))].into_iter());
            let weights = Weights::new(formula.iter().chain([(second.clone().into(), -2.0)])).unwrap();
            setting.move_scorers(&weights).iter_mut().map(|one| setting.scores(&mut **one)).collect::<Vec<_>>()
        };
        let context = format!("{first} and {second} on {}, {:?}", setting.rules, setting.afterstate_rules);
        assert_eq!(scores(Feature::to_string), scores(Feature::formula), "{context}");
    }
}

#[test]
fn the_tuned_code_of_every_feature_equals_its_formula() {
    let mut stream = key(3).stream();
    for _ in 0..150 {
        let setting = Setting::random(3, &mut stream);
        let size = setting.rules.size();
        let features: Vec<Feature> = Feature::all(size).collect();
        let built_in =
            setting.move_scorers(&Weights::new(features.iter().map(|feature| (feature.clone().into(), 0.0))).unwrap());
        let written = setting.move_scorers(&weights_of(features.iter().map(|feature| feature.formula())));
        for (mut built_in, mut written) in built_in.into_iter().zip(written) {
            for board in &setting.boards {
                let mut drops = setting.drops(board);
                drops.retain(|&drop| setting.is_scored(board, drop));
                let both = built_in.term_values(board, &drops).into_iter().zip(written.term_values(board, &drops));
                for (drop, (built_in, written)) in drops.iter().zip(both) {
                    let sticks_out = board.with(*drop).max_height() > size.height();
                    for (index, feature) in features.iter().enumerate() {
                        if !(sticks_out && OF_THE_MOVE.contains(&&*feature.to_string())) {
                            assert_eq!(built_in[index], written[index], "{feature} {size} {board:?} {drop:?}");
                        }
                    }
                }
            }
        }
    }
}

#[test]
fn under_any_afterstate_rules_many_boards_score_as_their_terms_add_up() {
    let mut stream = key(4).stream();
    for _ in 0..300 {
        let setting = Setting::random(4 + stream.below(16), &mut stream);
        let mut terms = linesmith_features::parse_terms("champion,holes*height_range", setting.rules.size()).unwrap();
        terms.extend(
            ["triangular_wells", "block_contacts", "height_variance"]
                .map(|name| name.parse::<linesmith_features::Term>().unwrap()),
        );
        terms.sort();
        let weights =
            Weights::new(terms.iter().zip([-1.5, 0.3, -0.7].into_iter().cycle()).map(|(term, w)| (term.clone(), w)))
                .unwrap();
        for mut move_scorer in setting.move_scorers(&weights) {
            let mut expected = Vec::new();
            for board in &setting.boards {
                let drops = setting.drops(board);
                for (&drop, values) in drops.iter().zip(move_scorer.term_values(board, &drops)) {
                    let sum = values
                        .iter()
                        .zip(weights.iter())
                        .fold(0.0, |sum, (&value, (_, w))| sum + value as f32 * w as f32);
                    expected.push(if setting.is_scored(board, drop) { sum } else { FATAL });
                }
            }
            assert_eq!(setting.scores(&mut *move_scorer), expected, "{} {:?}", setting.rules, setting.afterstate_rules);
        }
    }
}

/// The value of `formula` once an O is dropped at the left of an empty board of 10x20.
fn value(formula: &str) -> f64 {
    let rules = Rules::default();
    let mut move_scorer =
        weighted_sum(&weights_of([formula.to_owned()].into_iter()), &rules, AfterstateRules::USUAL, Backend::default());
    move_scorer.term_values(&Board::EMPTY, &[Board::EMPTY.drops(Piece::O, rules.size()).next().unwrap()])[0][0]
}

#[test]
fn operators_bind_as_they_do_in_python() {
    let cases = [
        ("1 + 2 * 3", 7.0),
        ("10 - 4 - 3", 3.0),
        ("-2 ** 2", -4.0),
        ("2 ** -1", 0.5),
        ("2 ** 3 ** 2", 512.0),
        ("2 ** -1 * 4", 2.0),
        ("-7 % 3", 2.0),
        ("7 % -3", -2.0),
        ("-7 // 2", -4.0),
        ("12 / 3 * 2", 8.0),
        ("not 1 == 2", 1.0),
        ("not 0 and 0", 0.0),
        ("1 or 0 and 0", 1.0),
        ("3 > 2 > 1", 1.0),
        ("(3 > 2) > 1", 0.0),
        ("1 < 2 and 3 < 4 < 4", 0.0),
        ("1 + 1 == 2", 1.0),
        ("- - +1_0.5e1", 105.0),
        ("-h[0] ** 2", -4.0),
        ("h[W - 9] + h[-9] + sorted(h)[-1]", 6.0),
        ("max(1, 5, 3) + True", 6.0),
        ("1 / 0 + sqrt(-1) + 10 ** 400 + 5 % 0 + 1", 1.0),
        ("1e39", 0.0),
    ];
    for (formula, expected) in cases {
        assert_eq!(value(formula), expected, "{formula}");
    }
}

#[test]
fn the_deepest_formulas_compile_and_run() {
    let nested = |function: &str, inner: &str| format!("sum({}{inner}{})", function.repeat(96), ")".repeat(96));
    assert_eq!(value(&nested("above(", "y + 1")), 20.0 * 20.0);
    assert_eq!(value(&nested("run_left(", "filled")), 6.0);
    assert_eq!(value(&nested("abs(", "filled / 2")), 2.0);
}

#[test]
fn bcts_as_formulas_plays_the_same_games_as_bcts_also_on_another_machine() {
    /// Runs each task after a trip through its serialized form.
    struct Elsewhere;

    impl linesmith_play::Workers for Elsewhere {
        fn cores(&self) -> usize {
            1
        }

        fn run(
            &self,
            tasks: &[Task],
            backend: linesmith_engine::Backend,
            monitor: &linesmith_play::Monitor,
        ) -> Result<Vec<linesmith_play::Done>, linesmith_play::Error> {
            let sent = |task| serde_json::from_str::<Task>(&serde_json::to_string(task).unwrap()).unwrap();
            tasks.iter().map(|task| sent(task).run(backend, monitor)).collect()
        }
    }

    let bcts = crate::on_board("bcts", "10x7");
    let written = weights_of(bcts.weights().iter().map(|(term, _)| term.factors().next().unwrap().formula()));
    let weights = written.iter().zip(bcts.weights().iter()).map(|((term, _), (_, weight))| (term, weight));
    let copy: Player = bcts.with_weights(Weights::new(weights).unwrap()).unwrap();
    let clears = |judge: Judge, player| judge.games(player, key(1), 200, 10_000).unwrap().clears;
    assert_eq!(
        clears(Judge::default().with_workers(std::sync::Arc::new(Elsewhere)), &copy),
        clears(Judge::default(), &bcts)
    );
}
