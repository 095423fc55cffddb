//! MdpTetris's feature files: a reward id, a game-over rule, a count, then `id weight` lines.
//! Its cross-entropy trainer writes `id mean variance`.

use linesmith_features::Weights;
use linesmith_settings::{flag, flag_with, message};
use linesmith_sim::Size;

use crate::error::{Error, malformed};
use crate::tree::Node;
use crate::written_number as number;

const IDS: [(i64, &str); 14] = [
    (1, "landing_height"),
    (2, "eroded_cells"),
    (3, "row_transitions"),
    (4, "column_transitions"),
    (5, "holes"),
    (6, "cumulative_wells"),
    (-1, "hole_depth"),
    (-2, "rows_with_holes"),
    (-6, "triangular_wells"),
    (-14, "pattern_diversity"),
    (7, "max_height"),
    (13, "rows_cleared"),
    (17, "bumpiness"),
    (18, "mean_height"),
];
/// Ids that stand for the next column each time that they occur.
const PER_COLUMN: [(i64, &str); 2] = [(8, "height_"), (9, "step_")];
const CONSTANT: i64 = 0;
/// MdpTetris keeps a row and its two walls in 16 bits.
const MOST_COLUMNS: usize = 14;

/// `None` unless the text has the format's shape: three lone whole numbers, then pairs.
pub(super) fn parse(source: &str, notes: &mut Vec<String>) -> Option<Result<Node, Error>> {
    let mut rows = (1..)
        .zip(source.lines())
        .map(|(line, row)| (line, row.split_whitespace().collect::<Vec<_>>()))
        .filter(|(_, row)| !row.is_empty());
    let mut setting = || rows.next().filter(|(_, row)| row.len() == 1)?.1[0].parse::<i64>().ok();
    let header = [setting()?, setting()?, setting()?];
    let rows: Vec<(usize, Vec<&str>)> = rows.collect();
    let (_, first) = rows.first()?;
    (first.len() > 1 && first[0].parse::<i64>().is_ok()).then(|| read(header, &rows, notes))
}

fn read(
    [reward, game_over, count]: [i64; 3],
    rows: &[(usize, Vec<&str>)],
    notes: &mut Vec<String>,
) -> Result<Node, Error> {
    if reward != 0 {
        return malformed(format!("MdpTetris reward id {reward} is not supported; only 0, no reward, is"));
    }
    if game_over != -1 {
        return malformed(format!(
            "MdpTetris game-over rule {game_over} is not supported; only -1, avoid fatal moves, is"
        ));
    }
    if count != rows.len() as i64 {
        return malformed(format!(
            "it announces {count} features and lists {}; mend the count on its third line",
            rows.len()
        ));
    }
    if rows.iter().any(|(_, row)| row.len() == 3) {
        notes.push("read its rows as an id, a mean and a variance; the means are the weights".to_owned());
    }
    let is_a_variance = |text: &str| number::parse(text, false).is_ok_and(|variance| variance >= 0.0);
    let mut entries = Vec::new();
    let mut columns = [0; 2];
    for (line, row) in rows {
        let has_the_shape = row.len() == 2 || (row.len() == 3 && is_a_variance(row[2]) && row[1] != "-");
        let Some(id) = row[0].parse::<i64>().ok().filter(|_| has_the_shape) else {
            return malformed(format!("line {line} is not a feature id and a weight; write one like \"5 -4.0\""));
        };
        let name = if let Some((_, name)) = IDS.iter().find(|(known, _)| *known == id) {
            (*name).to_owned()
        } else if let Some(kind) = PER_COLUMN.iter().position(|(known, _)| *known == id) {
            columns[kind] += 1;
            format!("{}{}", PER_COLUMN[kind].1, columns[kind])
        } else if id == CONSTANT {
            notes.push(format!("skipped the constant on line {line}, which changes no move"));
            continue;
        } else {
            return malformed(format!(
                "line {line}: MdpTetris feature id {id} is not supported; use 0 to 9, 13, 17, 18, -1, -2, -6 or -14"
            ));
        };
        entries.push((name, Node::Text(row[1].to_owned())));
    }
    Ok(Node::Map(entries))
}

/// Weights that suit a board of this size, as an MdpTetris feature file, or an error that says what it cannot hold.
pub fn to_mdptetris(weights: &Weights, size: Size) -> Result<String, Error> {
    if size.width() > MOST_COLUMNS {
        return Err(Error::Unsupported(message!(
            "MdpTetris plays on at most {MOST_COLUMNS} columns, and the board is {size}; give a narrower {}, \
             or use {}, flat or csv",
            flag("board"),
            flag_with("format", "json")
        )));
    }
    // Its count of the next column runs on from board to board, so it needs a row for every column, or none.
    let rows_needed = [size.width(), size.width() - 1];
    let mut rows = Vec::new();
    let mut per_column = [Vec::new(), Vec::new()];
    for (term, weight) in weights.iter() {
        let name = term.to_string();
        let column = |kind: usize| Some((kind, name.strip_prefix(PER_COLUMN[kind].1)?.parse::<usize>().ok()?));
        if term.factors().any(|feature| feature.is_user_defined()) {
            let problem =
                message!("the mdptetris format cannot hold the formula of {name}; use {}", flag_with("format", "json"));
            return Err(Error::Unsupported(problem));
        } else if let Some(&(id, _)) = IDS.iter().find(|(_, known)| *known == name) {
            rows.push((id, weight));
        } else if let Some((kind, column)) = column(0).or(column(1)) {
            per_column[kind].resize(rows_needed[kind], 0.0);
            per_column[kind][column - 1] = weight;
        } else {
            let problem =
                message!("the mdptetris format has no id for {name}; use {}, flat or csv", flag_with("format", "json"));
            return Err(Error::Unsupported(problem));
        }
    }
    for ((id, _), weights) in PER_COLUMN.into_iter().zip(per_column) {
        rows.extend(weights.into_iter().map(|weight| (id, weight)));
    }
    let lines: String = rows.iter().map(|(id, weight)| format!("{id} {weight:e}\n")).collect();
    Ok(format!("0\n-1\n{}\n{lines}", rows.len()))
}
