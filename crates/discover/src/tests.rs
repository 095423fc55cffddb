//! Fits, screens and searches, with a weighted sum for a teacher so that the answer is known.

use std::sync::Arc;

use linesmith_engine::{Afterstate, Backend};
use linesmith_features::{Formulas, Weights};
use linesmith_play::{Bot, Explained, Monitor, Player};
use linesmith_sim::{Board, Piece, Purpose, Rules, Stream, StreamKey};

use crate::candidate::Candidate;
use crate::fit::Sample;
use crate::positions::{Position, Shard, shards};
use crate::screen::{Screen, contested};
use crate::{Course, DiscoverSettings, Polish, Search, formula_of};

const TEACHER: [(&str, f64); 3] = [("holes", -0.8), ("bumpiness", -0.2), ("max_height", -0.1)];
/// That of the teacher's softmax.
const TEMPERATURE: f64 = 0.2;

fn stream(seed: u64) -> Stream {
    StreamKey::new(seed, Purpose::Test).stream()
}

/// Each name may be a formula.
fn player(weights: &[(&str, f64)]) -> Player {
    let term = |text: &str| {
        let name = format!("f{}", text.len());
        text.parse().unwrap_or_else(|_| Formulas::new(&[(name.clone(), text.into())]).unwrap().term(&name).unwrap())
    };
    let weights = Weights::new(weights.iter().map(|&(text, weight)| (term(text), weight))).unwrap();
    Player::new(weights, Rules::default()).unwrap()
}

fn candidates(texts: &[&str]) -> Vec<Arc<Candidate>> {
    let term = |text| player(&[(text, 1.0)]).weights().terms().next().unwrap().clone();
    texts.iter().map(|&text| Arc::new(Candidate::of_term(term(text), &[]))).collect()
}

/// Boards from random drops, with all that the teacher sees in each placement of a piece.
fn turns(teacher: &Player) -> Vec<(Board, Vec<Explained>)> {
    let (mut bot, mut stream, mut board) = (Bot::new(teacher), stream(1), Board::EMPTY);
    let turn = |_| {
        let all = bot.explain(&board, Piece::ALL[stream.below(7)]).placements;
        let next = board.play(all[stream.below(all.len())].placement, teacher.rules()).unwrap().0;
        (std::mem::replace(&mut board, if next.max_height() > 12 { Board::EMPTY } else { next }), all)
    };
    (0..500).map(turn).collect()
}

fn stored(turns: &[(Board, Vec<Explained>)]) -> Vec<Shard> {
    let position = |(board, all): &(Board, Vec<Explained>)| {
        let best = all.iter().map(|one| one.score).fold(f64::MIN, f64::max);
        let afterstate = |placement| Afterstate {
            board: 0,
            placement,
            stage: linesmith_sim::Rules::default().stage_after(0),
            versus_values: [0; _],
        };
        let mut placements: Vec<_> =
            all.iter().map(|one| (afterstate(one.placement), (best - one.score) as f32)).collect();
        placements.sort_by(|a, b| a.1.total_cmp(&b.1));
        Position { board: *board, weight: 1.0, placements }
    };
    shards(turns.iter().map(position).collect())
}

fn with_a_sample(test: impl FnOnce(Sample, &[(Board, Vec<Explained>)])) {
    let teacher = player(&TEACHER);
    let turns = turns(&teacher);
    test(
        Sample { shards: &stored(&turns), game: &teacher, backend: Backend::default(), monitor: &Monitor::default() },
        &turns,
    );
}

/// As docs/explanation/discover.md defines it.
fn plain_loss(turns: &[(Board, Vec<Explained>)], weights: &[f64]) -> f64 {
    let softmax = |scores: Vec<f64>| {
        let total: f64 = scores.iter().map(|score| score.exp()).sum();
        scores.iter().map(|score| score.exp() / total).collect::<Vec<_>>()
    };
    let divergence = |p: &[f64], q: &[f64]| p.iter().zip(q).map(|(p, q)| p * (p / q).ln()).sum::<f64>();
    let of_a_turn = |(_, all): &(Board, Vec<Explained>)| {
        let own = softmax(all.iter().map(|one| crate::algebra::dot(&one.values, weights)).collect());
        let teachers = softmax(all.iter().map(|one| one.score / TEMPERATURE).collect());
        0.9 * divergence(&own, &teachers) + 0.1 * divergence(&teachers, &own)
    };
    turns.iter().map(of_a_turn).sum::<f64>() / turns.len() as f64
}

#[test]
fn the_loss_and_its_slope_equal_their_definitions() {
    with_a_sample(|sample, turns| {
        let weights = [-1.0, -0.3, 0.2];
        let members = sample.members(&candidates(&TEACHER.map(|(name, _)| name)));
        let derivatives = sample.derivatives(&members, &weights).unwrap();
        assert!((derivatives.loss / plain_loss(turns, &weights) - 1.0).abs() < 1e-3);
        for (term, slope) in derivatives.slope.into_iter().enumerate() {
            let [ahead, behind] = [1e-4, -1e-4].map(|step| {
                let mut weights = weights;
                weights[term] += step;
                plain_loss(turns, &weights)
            });
            assert!((slope / ((ahead - behind) / 2e-4) - 1.0).abs() < 1e-3, "{term}");
        }
    });
}

#[test]
fn a_fit_finds_the_teachers_weights_from_any_start_and_beside_idle_terms() {
    with_a_sample(|sample, _| {
        let members = sample.members(&candidates(&["holes", "bumpiness", "max_height", "2 * holes", "W"]));
        for start in [0.0, 1.0, 1e300, f64::NAN] {
            let fit = sample.fit(members.clone(), vec![start, start, 0.0, 0.0, 0.0]).unwrap();
            for (found, (name, weight)) in fit.weights.iter().zip(TEACHER) {
                assert!((found * TEMPERATURE / weight - 1.0).abs() < 0.02, "{name} from {start}: {found}");
            }
        }
    });
}

#[test]
fn the_screen_foresees_what_a_term_saves_and_sees_nothing_in_a_constant_a_copy_or_an_overflow() {
    with_a_sample(|sample, _| {
        let fit = sample.fit(sample.members(&candidates(&["holes", "bumpiness"])), vec![0.0; 2]).unwrap();
        let screen = Screen::new(contested(&sample, &fit), &sample, &fit).unwrap();
        let tried = candidates(&["max_height", "row_transitions", "W", "3 * holes", "(max_height + 9) ** 18"]);
        let shares: Vec<f64> =
            screen.prospects(&tried, &sample).unwrap().iter().map(|one| one.gain / fit.loss()).collect();
        // The missing term saves all the loss.
        assert!((0.7..1.3).contains(&shares[0]) && shares[1] < 0.2, "{shares:?}");
        assert!(shares[2..].iter().all(|&share| share < 0.001), "{shares:?}");
    });
}

#[test]
#[ignore = "long: .ci/run runs it"]
fn a_search_finds_the_formula_that_its_teacher_has() {
    let hidden = "sum(hole and y >= max(h) - 3)";
    let start = player(&TEACHER);
    let teacher = player(&[&TEACHER[..], &[(hidden, -0.5)]].concat());
    let settings = DiscoverSettings::default().add(1).positions(6000).filled();
    let course = Course {
        game: &start,
        start: Some(start.weights()),
        teacher: &teacher,
        settings: &settings,
        population: 700,
        backend: Backend::default(),
        monitor: &Monitor::default(),
    };
    let advanced =
        |search: Search, number| search.advanced(&course, None, StreamKey::new(number, Purpose::Test)).unwrap();
    let search = (0..6).fold(Search::default(), advanced);
    let found: Vec<String> = search.recent[0].weights().terms().map(formula_of).collect();
    assert_eq!(found[..3], TEACHER.map(|(name, _)| name));
    // Beside `holes`, the other holes tell the same.
    assert_eq!(found[3].replace("not ", ""), hidden);
}

#[test]
fn a_polish_climbs_a_hill() {
    let direction = |player: &Player| {
        let weights: Vec<f64> = player.weights().iter().map(|(_, weight)| weight).collect();
        let length = crate::algebra::dot(&weights, &weights).sqrt();
        weights.into_iter().map(move |weight| weight / length)
    };
    let top = player(&[("holes", -4.0), ("bumpiness", -1.2), ("max_height", -0.3)]);
    let distance =
        |player: &Player| direction(player).zip(direction(&top)).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt();
    let start = player(&TEACHER.map(|(name, weight)| (name, weight / TEMPERATURE)));
    let mut polish = Polish::new(start.clone(), &[vec![1.0], vec![0.0, 1.0], vec![0.0, 0.0, 1.0]]);
    let mut stream = stream(2);
    for _ in 0..8 {
        let scores: Vec<f64> =
            polish.ask(&mut stream).iter().map(|one| (-100.0 * distance(one).powi(2)).exp()).collect();
        polish.tell(&scores);
    }
    assert!(distance(polish.player()) < 0.2 * distance(&start), "{}", distance(polish.player()) / distance(&start));
}
