use linesmith_sim::{Board, Purpose, StreamKey};

use super::crowding::Crowding;
use super::expand::{Expand, Layer};
use super::node::{self, Link};
use super::*;
use crate::line::placements;
use crate::rules::Active;

/// The children that a step-by-step search finds: resting, or clearing in mid-air.
fn children(index: usize, position: &Position) -> Vec<(Placement, Position)> {
    let resting = placements(index, &position.board, false);
    let child = |placement| {
        let (after, lines) = position.lock(placement)?;
        Active::spawn(index + 1, &after.board)
            .filter(|_| lines > 0 || resting.contains(&placement))
            .map(|_| (placement, after))
    };
    placements(index, &position.board, true).into_iter().filter_map(child).collect()
}

#[test]
fn every_back_end_finds_the_children_that_a_step_by_step_search_does() {
    let evaluation = Evaluation::default();
    let solver = Solver::new(evaluation.clone(), SearchSize::Width(50), &Monitor::default());
    let boards = positions(
        Position::default(),
        &solver.extend(Vec::new(), 0..1500, &mut Pacer::new(solver.effort), &mut |_| {}),
    );
    let mut stream = StreamKey::new(1, Purpose::Test).stream();
    for index in 0..200 {
        let parents: Vec<Position> = (0..19).map(|_| boards[stream.below(boards.len())]).collect();
        let nodes: Vec<Board> = parents.iter().map(|parent| node::new(parent, Link(0))).collect();
        let layer = &Layer {
            index,
            evaluation: &evaluation,
            trust: 1.0,
            crowding: &Crowding::count(&nodes, evaluation.crowding()),
        };
        let mut first = None;
        for backend in Backend::available() {
            let mut found = Vec::new();
            backend.run(Expand { layer, parents: &nodes, first: 0, cutoff: f32::MIN, children: &mut found });
            for (place, parent) in parents.iter().enumerate() {
                let own: Vec<&Board> =
                    found.iter().filter(|child| Link(node::word(child, node::LINK)).parent() == place).collect();
                let expected = children(index, parent);
                assert_eq!(own.len(), expected.len());
                for (placement, after) in expected {
                    let wanted = node::new(&after, Link::new(place, index, placement));
                    assert!(own.iter().any(|child| child.columns()[..=node::LINK] == wanted.columns()[..=node::LINK]));
                }
            }
            assert_eq!(first.get_or_insert(found.clone()), &found);
        }
    }
}
