//! Finding the layouts of a log's grids from its first lines. A bot may score another kind of grid than it plays on.

use linesmith_play::check::objects::texts;
use linesmith_settings::message;
use linesmith_sim::{Board, Size};
use serde_json::Value;

use super::entries::Entry;
use super::layout::Layout;
use super::moves::{CELLS_IN_A_PIECE, added, cleared, placements_between, rests};
use crate::error::{Error, unusable};

/// The turns that are looked at, and the options of each.
const TURNS: usize = 400;
const OPTIONS_OF_A_TURN: usize = 6;
const LEAST_TURNS: usize = 20;
/// Each damaged line may take long to be sure of, so a log may have no more than this many.
pub(super) const MOST_DAMAGED: usize = 100;

const HOW_TO_LOG: &str = "`linesmith logger python` prints the functions that write one";
const CAUSES: &str = "The likely causes:
  the grid is logged with the falling piece in it: log it once the last piece has locked, and before the next is drawn in
  it is not logged once for each piece: call the logger just before the bot chooses its move
  several games write to the file at once: play one at a time
  an empty cell does not always hold the same value: log a grid of 0 and 1
  the game is none that linesmith plays: it needs the seven tetrominoes, and 4 to 16 columns";

/// A turn's grid, the grid after its move if that is logged, and some of its options.
struct Sampled {
    rows: Value,
    after: Option<Value>,
    options: Vec<Value>,
}

/// The layout of the turns' grids, and that of the options' if they show placements.
pub(super) fn layouts(log: &str) -> Result<(Layout, Option<Layout>), Error> {
    let turns = sample(log)?;
    let grids: Vec<&Value> = turns.iter().flat_map(|turn| [Some(&turn.rows), turn.after.as_ref()]).flatten().collect();
    let (moves, layout) = best(&grids, |layout| moves_shown(&turns, layout)).unzip();
    let Some(layout) = layout.filter(|_| 3 * moves.unwrap_or(0) >= turns.len()) else {
        let (moves, all) = (moves.unwrap_or(0), turns.len());
        return unusable(message!(
            "only {moves} of its first {all} boards are the one before with one more piece. {CAUSES}"
        ));
    };
    let boards: Vec<Option<Board>> = turns.iter().map(|turn| board_of(&turn.rows, &layout)).collect();
    let options: Vec<&Value> = turns.iter().flat_map(|turn| &turn.options).collect();
    let of_options =
        best(&options, |own| if own.width == layout.width { options_shown(&turns, &boards, own) } else { 0 });
    Ok((layout, of_options.filter(|&(shown, _)| shown > 0).map(|(_, layout)| layout)))
}

fn sample(log: &str) -> Result<Vec<Sampled>, Error> {
    let mut turns: Vec<Sampled> = Vec::new();
    let mut damaged = 0;
    for (line, text) in texts(log) {
        // Options can far outnumber turns, and most need not be read yet.
        let has_enough = turns.last().is_none_or(|turn| turn.options.len() == OPTIONS_OF_A_TURN);
        if has_enough && text.starts_with("{\"option\"") && text.ends_with('}') {
            continue;
        }
        let is_full = turns.len() == TURNS;
        match (Entry::read(text), turns.last_mut()) {
            (Entry::Turn { rows, after }, Some(last)) if last.rows == rows => last.after = after,
            (Entry::Turn { .. }, _) if is_full => break,
            (Entry::Turn { rows, after }, _) => turns.push(Sampled { rows, after, options: Vec::new() }),
            (Entry::Option { grid, .. }, Some(last)) if !has_enough => last.options.push(grid),
            (Entry::Damaged, _) if damaged == MOST_DAMAGED => return too_damaged(line),
            (Entry::Damaged, _) => damaged += 1,
            _ => {}
        }
    }
    match turns.len() {
        0 => unusable(message!("it has no line such as {{\"rows\": GRID}}, so it is no log of a bot; {HOW_TO_LOG}")),
        count if count < LEAST_TURNS => unusable(message!(
            "it has only {count} different boards; log at least {LEAST_TURNS} turns, and a few hundred if you can"
        )),
        _ => Ok(turns),
    }
}

pub(super) fn too_damaged<T>(line: usize) -> Result<T, Error> {
    unusable(message!("line {line} is not JSON, nor are {MOST_DAMAGED} lines before it; {HOW_TO_LOG}"))
}

/// The first layout with the most `merit`.
fn best(grids: &[&Value], merit: impl Fn(&Layout) -> usize) -> Option<(usize, Layout)> {
    Layout::all_of(grids).into_iter().rev().map(|layout| (merit(&layout), layout)).max_by_key(|&(merit, _)| merit)
}

pub(super) fn size_of(layout: &Layout, rows: u32) -> Size {
    Size::new(layout.width, rows.min(Size::MAX_HEIGHT)).expect("a layout's board is one that can be played on")
}

/// A turn's board. Some games log it before they clear its rows.
pub(super) fn board_of(grid: &Value, layout: &Layout) -> Option<Board> {
    Some(cleared(&layout.board(grid)?, size_of(layout, Size::MAX_HEIGHT)))
}

/// The turns whose next board is theirs with a piece at rest on it.
fn moves_shown(turns: &[Sampled], layout: &Layout) -> usize {
    let size = size_of(layout, Size::MAX_HEIGHT);
    let boards: Vec<Option<Board>> = turns.iter().map(|turn| board_of(&turn.rows, layout)).collect();
    let shows_a_move = |index: usize| {
        let before = boards[index]?;
        let after = turns[index].after.as_ref().map_or(*boards.get(index + 1)?, |after| board_of(after, layout))?;
        let placements = placements_between(&before, &after, size);
        // Where rows are cleared before the next turn is logged, its board may be the same.
        Some(before == after || placements.iter().any(|&placement| rests(&before, placement)))
    };
    let has_changes = boards.windows(2).filter(|pair| pair[0] != pair[1]).count() * 2 >= boards.len();
    (0..turns.len()).filter(|&index| has_changes && shows_a_move(index) == Some(true)).count()
}

/// The options that are their turn's stack with one or two more pieces.
fn options_shown(turns: &[Sampled], boards: &[Option<Board>], layout: &Layout) -> usize {
    let of_a_turn = |(turn, board): (&Sampled, &Option<Board>)| {
        let Some(board) = board.filter(|board| *board != Board::EMPTY) else { return 0 };
        let new_cells = turn.options.iter().filter_map(|grid| Some(added(&board, &layout.board(grid)?)?.cells()));
        new_cells.filter(|&cells| [CELLS_IN_A_PIECE, 2 * CELLS_IN_A_PIECE].contains(&cells)).count()
    };
    turns.iter().zip(boards).map(of_a_turn).sum()
}
