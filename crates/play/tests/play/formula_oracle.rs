//! Formulas read cell by cell, straight from their written definition, and random ones to read.

use linesmith_engine::AfterstateRules;
use linesmith_sim::{Board, Placement, Size, Stream};

/// More rows than any board and piece have.
const ROWS: usize = 40;

/// A name, a number, an operator or a function, with its operands.
pub struct Formula(String, Vec<Formula>);

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Empty,
    Block,
    Piece,
}

/// Rows from the floor.
type Grid = Vec<Vec<Cell>>;

/// The boards of one move.
pub struct Scenes {
    size: Size,
    before: Grid,
    uncleared: Grid,
    after: Grid,
    pub rows_cleared: usize,
    cells_cleared: usize,
    landing_height: f64,
}

/// A number for every cell, and whether the value has columns and rows of its own.
struct Value {
    has: (bool, bool),
    columns: Vec<Vec<f64>>,
}

impl Scenes {
    pub fn new(board: &Board, size: Size, placement: Placement, afterstate_rules: AfterstateRules) -> Self {
        let cell = |x, y: usize| if board.is_filled(x, y as u32) { Cell::Block } else { Cell::Empty };
        let before: Grid = (0..ROWS).map(|y| (0..size.width()).map(|x| cell(x, y)).collect()).collect();
        let mut uncleared = before.clone();
        placement.cells().for_each(|(x, y)| uncleared[y as usize][x] = Cell::Piece);
        let (kept, full): (Grid, Grid) = uncleared.iter().cloned().partition(|row| row.contains(&Cell::Empty));
        let rows: Vec<u32> = placement.cells().map(|(_, y)| y).collect();
        Self {
            size,
            before,
            after: if afterstate_rules.clears_rows {
                [kept, vec![vec![Cell::Empty; size.width()]; ROWS]].concat()
            } else {
                uncleared.clone()
            },
            uncleared,
            rows_cleared: full.len(),
            cells_cleared: full.iter().flatten().filter(|&&cell| cell == Cell::Piece).count(),
            landing_height: f64::from(rows.iter().min().unwrap() + rows.iter().max().unwrap()) / 2.0,
        }
    }

    pub fn value_of(&self, formula: &Formula) -> f32 {
        let value = self.read(formula, &self.after).columns[0][0] as f32;
        if value.is_finite() { value } else { 0.0 }
    }

    fn each(&self, has: (bool, bool), number: &dyn Fn(usize, usize) -> f64) -> Value {
        let column = |x| (0..self.size.height() as usize).map(|y| finite(number(x, y))).collect();
        Value { has, columns: (0..self.size.width()).map(column).collect() }
    }

    fn read(&self, Formula(name, operands): &Formula, grid: &Grid) -> Value {
        let name = name.as_str();
        match (name, &operands[..]) {
            (_, []) => return self.leaf(name, grid),
            ("before", [a]) => return self.read(a, &self.before),
            ("uncleared", [a]) => return self.read(a, &self.uncleared),
            _ => {}
        }
        let values: Vec<Value> = operands.iter().map(|operand| self.read(operand, grid)).collect();
        let has = (values.iter().any(|value| value.has.0), values.iter().any(|value| value.has.1));
        let at = |operand: usize, x: usize, y: usize| values[operand].columns[x][y];
        let width = self.size.width();
        let height = self.size.height() as usize;
        let own_columns = || values[0].columns.iter().take(if has.0 { width } else { 1 });
        let own_rows = if has.1 { height } else { 1 };
        let elements = || own_columns().flat_map(|column| &column[..own_rows]).copied();
        let total = || sum(own_columns().map(|column| sum(column[..own_rows].iter().copied())));
        let number = |number: f64| self.each((false, false), &|_, _| number);
        match (name, values.len()) {
            ("sum", _) => number(total()),
            ("mean", _) => number(total() / elements().count() as f64),
            ("min", 1) => number(elements().fold(f64::MAX, f64::min)),
            ("max", 1) => number(elements().fold(f64::MIN, f64::max)),
            ("column_sum", _) => self.each((true, false), &|x, _| sum((0..height).map(|y| at(0, x, y)))),
            ("row_sum", _) => self.each((false, true), &|_, y| sum((0..width).map(|x| at(0, x, y)))),
            ("top", _) => {
                self.each((true, false), &|x, _| (1..=height).rfind(|y| at(0, x, y - 1) != 0.0).unwrap_or(0) as f64)
            }
            ("regions", _) => {
                let cells = (0..width).flat_map(|x| (0..height).map(move |y| (x, y)));
                let mut left: Vec<(usize, usize)> = cells.filter(|&(x, y)| at(0, x, y) != 0.0).collect();
                let mut count = 0.0;
                while let Some(start) = left.pop() {
                    count += 1.0;
                    let mut reached = vec![start];
                    while let Some((x, y)) = reached.pop() {
                        reached.extend(left.extract_if(.., |(a, b)| a.abs_diff(x) + b.abs_diff(y) == 1));
                    }
                }
                number(count)
            }
            ("sorted", _) => {
                let mut sorted: Vec<f64> = elements().collect();
                sorted.sort_by(f64::total_cmp);
                self.each(has, &|x, _| sorted[x])
            }
            ("[]", _) => {
                let all: Vec<f64> = elements().collect();
                number(all[at(1, 0, 0).rem_euclid(all.len() as f64) as usize])
            }
            ("where", _) => self.each(has, &|x, y| if at(0, x, y) != 0.0 { at(1, x, y) } else { at(2, x, y) }),
            ("-", 1) => self.each(has, &|x, y| -at(0, x, y)),
            ("not", _) => self.each(has, &|x, y| f64::from(at(0, x, y) == 0.0)),
            ("abs", _) => self.each(has, &|x, y| at(0, x, y).abs()),
            ("sqrt", _) => self.each(has, &|x, y| at(0, x, y).sqrt()),
            _ if OPERATORS.contains(&name) || ["min", "max"].contains(&name) => {
                self.each(has, &|x, y| operate(name, at(0, x, y), at(1, x, y)))
            }
            _ => self.looking_aside(name, has, &values),
        }
    }

    /// The neighbours, the counts and the runs.
    fn looking_aside(&self, name: &str, has: (bool, bool), values: &[Value]) -> Value {
        let (function, side) = name.split_once('_').unwrap_or(("neighbour", name));
        let (dx, dy) = [("left", (-1, 0)), ("right", (1, 0)), ("above", (0, 1)), ("below", (0, -1))]
            .into_iter()
            .find_map(|(known, step)| (known == side).then_some(step))
            .unwrap();
        self.each((has.0 || dx != 0, has.1 || dy != 0), &|x, y| {
            let mut ray = (0..).map_while(|steps: isize| {
                values[0]
                    .columns
                    .get(x.wrapping_add_signed(dx * steps))?
                    .get(y.wrapping_add_signed(dy * steps))
                    .copied()
            });
            match function {
                "count" => ray.skip(1).filter(|&number| number != 0.0).count() as f64,
                "run" => ray.take_while(|&number| number != 0.0).count() as f64,
                _ => ray.nth(1).unwrap_or(values[values.len() - 1].columns[x][y]),
            }
        })
    }

    fn leaf(&self, name: &str, grid: &Grid) -> Value {
        let top = |x: usize| (1..=ROWS).rfind(|y| grid[y - 1][x] != Cell::Empty).unwrap_or(0);
        let tops: Vec<usize> = (0..self.size.width()).map(top).collect();
        let is_hole = |x: usize, y: usize| grid[y][x] == Cell::Empty && y < tops[x];
        let cells = |holds: &dyn Fn(usize, usize) -> bool| self.each((true, true), &|x, y| holds(x, y).into());
        let number = match name {
            "filled" => return cells(&|x, y| grid[y][x] != Cell::Empty),
            "empty" => return cells(&|x, y| grid[y][x] == Cell::Empty),
            "piece" => return cells(&|x, y| grid[y][x] == Cell::Piece),
            "hole" => return cells(&is_hole),
            "h" => return self.each((true, false), &|x, _| tops[x] as f64),
            "x" => return self.each((true, false), &|x, _| x as f64),
            "y" => return self.each((false, true), &|_, y| y as f64),
            "W" => self.size.width() as f64,
            "H" => self.size.height().into(),
            "holes" => cells(&is_hole).columns.iter().flatten().sum(),
            "mean_height" => tops.iter().sum::<usize>() as f64 / tops.len() as f64,
            "rows_cleared" => self.rows_cleared as f64,
            "eroded_cells" => (self.rows_cleared * self.cells_cleared) as f64,
            "landing_height" => self.landing_height,
            number => number.parse().unwrap(),
        };
        self.each((false, false), &|_, _| number)
    }
}

fn finite(number: f64) -> f64 {
    if number.is_finite() { number } else { 0.0 }
}

fn sum(numbers: impl Iterator<Item = f64>) -> f64 {
    numbers.fold(0.0, |sum, number| finite(sum + number))
}

const OPERATORS: [&str; 15] = ["+", "-", "*", "/", "//", "%", "**", "<", "<=", ">", ">=", "==", "!=", "and", "or"];

fn operate(operator: &str, a: f64, b: f64) -> f64 {
    match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" => a / b,
        "//" => (a / b).floor(),
        "%" if b < 0.0 => -(-a).rem_euclid(-b),
        "%" => a.rem_euclid(b),
        "**" if b == 2.0 => a * a,
        "**" => a.powf(b),
        "min" => a.min(b),
        "max" => a.max(b),
        "<" => (a < b).into(),
        "<=" => (a <= b).into(),
        ">" => (a > b).into(),
        ">=" => (a >= b).into(),
        "==" => (a == b).into(),
        "!=" => (a != b).into(),
        "and" => (a != 0.0 && b != 0.0).into(),
        _ => (a != 0.0 || b != 0.0).into(),
    }
}

impl Formula {
    /// A formula that gives one number. The shapes that the engine rewrites are common in it.
    pub fn random(stream: &mut Stream) -> Self {
        let depth = 1 + stream.below(4);
        let reduction = pick("sum sum sum sum mean min max", stream);
        Self(reduction, vec![Self::any(depth, stream)])
    }

    fn any(depth: usize, stream: &mut Stream) -> Self {
        const COUNTS: &str =
            "count_left count_right count_above count_below run_left run_right run_above run_below row_sum";
        const COMPARISONS: &str = "< <= > >= == !=";
        let leaf = |names: &str, stream: &mut Stream| Self(pick(names, stream), vec![]);
        if depth == 0 {
            let kinds = [
                "filled empty hole piece",
                "filled empty hole piece",
                "h h x y y",
                "0 1 1 2 3 0.5 1.5 1000000 1e30",
                "W H holes mean_height rows_cleared eroded_cells landing_height",
            ];
            return leaf(kinds[stream.below(kinds.len())], stream);
        }
        let of = |names: &str, operands: usize, stream: &mut Stream| {
            let name = pick(names, stream);
            Self(name, (0..operands).map(|_| Self::any(depth - 1 - stream.below(depth.min(2)), stream)).collect())
        };
        match stream.below(14) {
            0..=2 => of("* * * + -", 2, stream),
            3 => of("/ // % ** min max", 2, stream),
            4 => of("and or", 2, stream),
            5 => of(COMPARISONS, 2, stream),
            6 => of("- not abs sqrt before uncleared before uncleared", 1, stream),
            7 => of("left right above below", 1 + stream.below(2), stream),
            8 => of(COUNTS, 1, stream),
            9 => {
                let count = if stream.below(4) == 0 { leaf("y", stream) } else { of(COUNTS, 1, stream) };
                let mut sides = vec![count, leaf("0 1 2 3 1.5 W H h -1 40", stream)];
                sides.rotate_left(stream.below(2));
                Self(pick(COMPARISONS, stream), sides)
            }
            10 => of("where", 3, stream),
            11 => of("sum mean min max column_sum top regions", 1, stream),
            12 => Self("sorted".into(), vec![of("column_sum top", 1, stream)]),
            _ => Self("[]".into(), vec![of("column_sum top row_sum", 1, stream), leaf("0 1 3 -1 -4", stream)]),
        }
    }

    pub fn text(&self) -> String {
        let operands: Vec<String> = self.1.iter().map(Self::text).collect();
        match (self.0.as_str(), &operands[..]) {
            (leaf, []) => format!("({leaf})"),
            ("[]", [value, index]) => format!("{value}[{index}]"),
            (sign @ ("-" | "not"), [a]) => format!("({sign} {a})"),
            (operator, [a, b]) if OPERATORS.contains(&operator) => format!("({a} {operator} {b})"),
            (function, _) => format!("{function}({})", operands.join(", ")),
        }
    }
}

fn pick(names: &str, stream: &mut Stream) -> String {
    let names: Vec<&str> = names.split(' ').collect();
    names[stream.below(names.len())].to_owned()
}
