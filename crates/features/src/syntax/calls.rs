//! The functions that a formula can call.

use std::sync::Arc;

use linesmith_settings::words::{did_you_mean, plural, quote};

use super::operators::{Binary, Unary};
use super::tree::{Expr, Kind, Op, Reduction, Scene, Side};

#[derive(Clone, Copy)]
pub(super) enum Function {
    Unary(Unary),
    Reduce(Reduction),
    /// Of one value's elements, or of several values element by element.
    Extreme(Reduction, Binary),
    Where,
    ColumnSum,
    RowSum,
    Top,
    Regions,
    Sorted,
    Neighbour(Side),
    Count(Side),
    Run(Side),
    On(Scene),
}

const FUNCTIONS: &[(&str, Function)] = &[
    ("abs", Function::Unary(Unary::Abs)),
    ("sqrt", Function::Unary(Unary::Sqrt)),
    ("sum", Function::Reduce(Reduction::Sum)),
    ("mean", Function::Reduce(Reduction::Mean)),
    ("min", Function::Extreme(Reduction::Min, Binary::Min)),
    ("max", Function::Extreme(Reduction::Max, Binary::Max)),
    ("where", Function::Where),
    ("column_sum", Function::ColumnSum),
    ("row_sum", Function::RowSum),
    ("top", Function::Top),
    ("regions", Function::Regions),
    ("sorted", Function::Sorted),
    ("left", Function::Neighbour(Side::Left)),
    ("right", Function::Neighbour(Side::Right)),
    ("above", Function::Neighbour(Side::Above)),
    ("below", Function::Neighbour(Side::Below)),
    ("count_left", Function::Count(Side::Left)),
    ("count_right", Function::Count(Side::Right)),
    ("count_above", Function::Count(Side::Above)),
    ("count_below", Function::Count(Side::Below)),
    ("run_left", Function::Run(Side::Left)),
    ("run_right", Function::Run(Side::Right)),
    ("run_above", Function::Run(Side::Above)),
    ("run_below", Function::Run(Side::Below)),
    ("uncleared", Function::On(Scene::Uncleared)),
    ("before", Function::On(Scene::Before)),
];

/// Functions that NumPy and other languages have, each with what to write here.
const ELSEWHERE: &[(&[&str], &str)] = &[
    (&["any"], "max(v != 0)"),
    (&["all"], "min(v != 0)"),
    (&["count", "count_nonzero"], "sum(v != 0)"),
    (&["len"], "W or H"),
    (&["avg", "average"], "mean(v)"),
    (&["var"], "mean((v - mean(v)) ** 2)"),
    (&["std"], "sqrt(mean((v - mean(v)) ** 2))"),
    (&["median"], "(sorted(h)[(W - 1) // 2] + sorted(h)[W // 2]) / 2"),
    (&["argmax"], "min(where(h == max(h), x, W))"),
    (&["argmin"], "min(where(h == min(h), x, W))"),
    (&["diff"], "v - left(v)"),
    (&["pow", "power", "square"], "a ** b"),
    (&["exp"], "2.718281828459045 ** a"),
    (&["floor", "int"], "a // 1"),
    (&["round"], "(a + 0.5) // 1"),
    (&["maximum"], "max(a, b)"),
    (&["minimum"], "min(a, b)"),
    (&["clip", "clamp"], "min(max(a, low), high)"),
    (&["if"], "where(condition, a, b)"),
];

impl Function {
    /// The function of exactly this name.
    pub(super) fn named(name: &str) -> Option<Self> {
        FUNCTIONS.iter().find(|(known, _)| *known == name).map(|&(_, function)| function)
    }

    /// What to say of a call of `name`, which is no function.
    pub(super) fn unknown(name: &str) -> String {
        let fix = match ELSEWHERE.iter().find(|(names, _)| names.contains(&name)) {
            Some((_, instead)) => format!("write {instead}"),
            None => format!(
                "{}the functions are at the end of: linesmith features",
                did_you_mean(name, FUNCTIONS.iter().map(|(name, _)| name))
            ),
        };
        format!("there is no function {}; {fix}", quote(name))
    }

    /// The operation that a call makes. The error is the cause and the fix.
    pub(super) fn call(self, name: &str, arguments: &[Arc<Expr>]) -> Result<Op, String> {
        Ok(match (self, arguments) {
            (Self::Unary(operator), [a]) => Op::Unary(operator, a.clone()),
            (Self::Reduce(reduction) | Self::Extreme(reduction, _), [a]) => Op::Reduce(reduction, a.clone()),
            (Self::Extreme(_, operator), [first, middle @ .., last]) => {
                let pair = |a, b: &Arc<Expr>| Arc::new(Expr::new(Op::Binary(operator, a, b.clone())));
                Op::Binary(operator, middle.iter().fold(first.clone(), pair), last.clone())
            }
            (Self::Where, [condition, a, b]) => Op::Where(condition.clone(), a.clone(), b.clone()),
            (Self::ColumnSum, [a]) => Op::ColumnSum(a.clone()),
            (Self::RowSum, [a]) => Op::RowSum(a.clone()),
            (Self::Top, [a]) => Op::Top(a.clone()),
            (Self::Regions, [a]) => Op::Regions(a.clone()),
            (Self::Sorted, [a]) if a.kind == Kind::Column => Op::Sorted(a.clone()),
            (Self::Sorted, [_]) => {
                return Err("sorted takes a value for each column; give it one, such as h or column_sum(hole)".into());
            }
            (Self::Neighbour(side), [a]) => Op::Neighbour(side, a.clone(), None),
            (Self::Neighbour(side), [a, outside]) => Op::Neighbour(side, a.clone(), Some(outside.clone())),
            (Self::Count(side), [a]) => Op::Count(side, a.clone()),
            (Self::Run(side), [a]) => Op::Run(side, a.clone()),
            (Self::On(_), [a]) if a.reads_the_state_after() => {
                return Err(format!(
                    "T slots, hold, back_to_back and incoming_rows are known only after the move; take them out of {name}"
                ));
            }
            (Self::On(scene), [a]) => Op::On(scene, a.clone()),
            _ => {
                let usage = match self {
                    Self::Extreme(..) => format!("{name}(v) or {name}(a, b)"),
                    Self::Where => format!("{name}(condition, a, b)"),
                    Self::Neighbour(_) => format!("{name}(v) or {name}(v, outside)"),
                    _ => format!("{name}(v)"),
                };
                let given = arguments.len() as u64;
                return Err(format!("{name} is given {given} argument{}; write {usage}", plural(given)));
            }
        })
    }
}
