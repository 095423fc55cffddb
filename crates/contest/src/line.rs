//! Lines of placements, and the steps that turn them into records.

use std::collections::HashSet;

use linesmith_play::{Bot, Error, Player};
use linesmith_sim::{Board, Placement, Rules};

use crate::Record;
use crate::record::MAX_STEPS;
use crate::rules::{Active, PIECES, Position, Step, size};

/// A place that a piece can get to, with the place before it and the step between.
type Visit = (Active, usize, Step);

/// Everywhere that piece `index` can get to, nearest first.
fn explore(index: usize, board: &Board) -> Vec<Visit> {
    let mut visits: Vec<Visit> = Active::spawn(index, board).map(|spawn| (spawn, 0, Step::Down)).into_iter().collect();
    let mut seen: HashSet<Active> = visits.iter().map(|visit| visit.0).collect();
    let mut next = 0;
    while let Some(&(from, ..)) = visits.get(next) {
        let moves = Step::ALL.into_iter().filter_map(|step| Some((from.after(step, board)?, next, step)));
        visits.extend(moves.filter(|visit| seen.insert(visit.0)));
        next += 1;
    }
    visits
}

/// Where piece `index` can come to rest, in the order that breaks ties. With `in_mid_air`, everywhere.
pub(crate) fn placements(index: usize, board: &Board, in_mid_air: bool) -> Vec<Placement> {
    let wanted = |active: &Active| in_mid_air || active.after(Step::Down, board).is_none();
    let mut all: Vec<_> =
        explore(index, board).into_iter().map(|visit| visit.0).filter(wanted).map(Active::placement).collect();
    all.sort_unstable();
    all
}

/// The position before each placement of `line`, and after the last.
pub(crate) fn positions(start: Position, line: &[Placement]) -> Vec<Position> {
    let after = line.iter().scan(start, |position, &placement| {
        *position = position.lock(placement)?.0;
        Some(*position)
    });
    [start].into_iter().chain(after).collect()
}

/// The record of `line` from the first piece, as far as its placements can be reached.
pub(crate) fn to_record(line: &[Placement]) -> Record {
    let moves = |(index, (position, &target)): (usize, (Position, &Placement))| {
        let visits = explore(index, &position.board);
        let mut at = visits.iter().position(|visit| visit.0.placement() == target)?;
        let mut steps = Vec::new();
        while at != 0 {
            steps.push(visits[at].2);
            at = visits[at].1;
        }
        let runs = steps.chunk_by(|a, b| a == b).rev().map(|run| (run[0], run.len() as u8));
        (1..=MAX_STEPS as usize).contains(&steps.len()).then(|| runs.collect())
    };
    let mut pieces: Vec<_> =
        positions(Position::default(), line).into_iter().zip(line).enumerate().map_while(moves).collect();
    // An empty record is invalid.
    if pieces.is_empty() {
        pieces.push(vec![(Step::Down, 19)]);
    }
    Record { pieces }
}

/// The record that `player` makes, choosing one piece at a time among the places where it can come
/// to rest. It avoids blocking the next spawn where it can.
pub fn play(player: &Player) -> Result<Record, Error> {
    let plain = Player::new(player.weights().clone(), Rules::reference(size()))?.with_choices_of(player)?;
    let mut bot = Bot::new(&plain.adjusted(&Default::default(), &one_piece(player))?);
    let mut position = Position::default();
    let mut line = Vec::new();
    let mut cautious = false;
    for index in 0..PIECES - 1 {
        let all = placements(index, &position.board, false);
        let goes_on = |&placement: &Placement| {
            position.lock(placement).is_some_and(|(after, _)| Active::spawn(index + 1, &after.board).is_some())
        };
        let safe: Vec<Placement> = all.iter().copied().filter(goes_on).collect();
        let chosen = bot.pick(&position.board, if safe.is_empty() { &all } else { &safe }, &mut cautious);
        let Some((placement, (after, _))) = chosen.and_then(|placement| Some((placement, position.lock(placement)?)))
        else {
            break;
        };
        line.push(placement);
        position = after;
    }
    Ok(to_record(&line))
}

/// The player's style, without its search.
fn one_piece(player: &Player) -> linesmith_play::SearchSettings {
    let mut settings = player.search_settings();
    settings.lookahead = None;
    settings.beam_width = None;
    settings.beam_depth = None;
    settings
}
