//! From tokens to a tree, with Python's precedence.

use std::sync::Arc;

use linesmith_settings::words::quote;
use linesmith_sim::Size;

use super::calls::Function;
use super::lexer::{Token, tokens};
use super::operators::{Binary, Unary};
use super::problem::{MAX_DEPTH, MAX_OPERATIONS, Problem, refuse};
use super::stage::OfTheStage;
use super::tree::{Definition, Expr, Kind, Op, Value};

const VALUES: [(&str, Value); 9] = [
    ("filled", Value::Filled),
    ("empty", Value::Empty),
    ("hole", Value::Hole),
    ("piece", Value::Piece),
    ("h", Value::ColumnHeight),
    ("x", Value::X),
    ("y", Value::Y),
    ("W", Value::BoardWidth),
    ("H", Value::BoardHeight),
];
/// The names that mean something in every formula, and so cannot name a feature.
pub(crate) const RESERVED: [&str; 14] =
    ["filled", "empty", "hole", "piece", "h", "x", "y", "W", "H", "and", "or", "not", "True", "False"];

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Power,
}

/// Each operator with its level, and the loosest level that its right operand may have.
const OPERATORS: &[(&str, Binary, Level, Level)] = &[
    ("or", Binary::Or, Level::Or, Level::And),
    ("and", Binary::And, Level::And, Level::Not),
    ("<", Binary::Less, Level::Comparison, Level::Sum),
    ("<=", Binary::LessOrEqual, Level::Comparison, Level::Sum),
    (">", Binary::Greater, Level::Comparison, Level::Sum),
    (">=", Binary::GreaterOrEqual, Level::Comparison, Level::Sum),
    ("==", Binary::Equal, Level::Comparison, Level::Sum),
    ("!=", Binary::NotEqual, Level::Comparison, Level::Sum),
    ("+", Binary::Add, Level::Sum, Level::Product),
    ("-", Binary::Subtract, Level::Sum, Level::Product),
    ("*", Binary::Multiply, Level::Product, Level::Sign),
    ("/", Binary::Divide, Level::Product, Level::Sign),
    ("//", Binary::FloorDivide, Level::Product, Level::Sign),
    ("%", Binary::Remainder, Level::Product, Level::Sign),
    ("**", Binary::Power, Level::Power, Level::Sign),
];

/// Finds the feature that a name means. The error is the cause and the fix.
type Lookup<'a> = &'a mut dyn FnMut(&str) -> Result<Arc<Definition>, String>;
type Parsed = Result<Arc<Expr>, Problem>;

/// The tree of a formula that gives one number.
pub(crate) fn parse(text: &str, lookup: Lookup) -> Parsed {
    parse_up_to(Kind::Number, text, lookup)
}

/// The tree of a formula that gives one number, or a value of the kind `widest`.
pub(crate) fn parse_up_to(widest: Kind, text: &str, lookup: Lookup) -> Parsed {
    let mut parser = Parser { tokens: tokens(text)?, next: 0, depth: 0, lookup };
    if parser.peek() == &Token::End {
        return refuse(0, "it is empty; write one such as max(h) - min(h)");
    }
    let tree = parser.expression(Level::Or)?;
    match parser.peek() {
        Token::End => {}
        Token::Symbol(")" | "]") => return refuse(parser.at(), "this bracket was never opened; take it out"),
        _ => return parser.lacks_an_operator(),
    }
    let each = match tree.kind {
        Kind::Number => return Ok(tree),
        kind if kind == widest => return Ok(tree),
        Kind::Column => "column",
        Kind::Row => "row",
        Kind::Cell => "cell",
    };
    let fix = "put sum(…), mean(…), min(…) or max(…) around it";
    let wanted = if widest == Kind::Number { "a feature is one number" } else { "an input has one, or one a column" };
    refuse(0, format!("it gives a value for each {each}, and {wanted}; {fix}"))
}

/// The names that parsing `text` could look up.
pub(crate) fn names_in(text: &str) -> Vec<String> {
    let tokens = tokens(text).unwrap_or_default();
    let looked_up = |pair: &[(usize, Token)]| match (&pair[0].1, &pair[1].1) {
        (Token::Name(name), Token::Symbol("(")) if Function::named(name).is_some() => None,
        (Token::Name(name), _) if !RESERVED.contains(&name.as_str()) => Some(name.clone()),
        _ => None,
    };
    tokens.windows(2).filter_map(looked_up).collect()
}

struct Parser<'a> {
    tokens: Vec<(usize, Token)>,
    next: usize,
    /// The expressions that are open.
    depth: usize,
    lookup: Lookup<'a>,
}

impl Parser<'_> {
    fn peek(&self) -> &Token {
        &self.tokens[self.next].1
    }

    /// Where the next token starts.
    fn at(&self) -> usize {
        self.tokens[self.next].0
    }

    /// Takes the next token if it is this symbol.
    fn takes(&mut self, symbol: &'static str) -> bool {
        let is_next = self.peek() == &Token::Symbol(symbol);
        self.next += usize::from(is_next);
        is_next
    }

    /// An expression whose operators bind at least as tightly as `loosest`.
    fn expression(&mut self, loosest: Level) -> Parsed {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return too_deep(self.at());
        }
        let mut tree = self.prefixed(loosest)?;
        // The right side of the last comparison: `a < b < c` means `a < b and b < c`.
        let mut compared: Option<Arc<Expr>> = None;
        while let Some(&(_, operator, level, of_right)) =
            OPERATORS.iter().find(|&&(symbol, _, level, _)| self.peek() == &Token::Symbol(symbol) && level >= loosest)
        {
            let at = self.at();
            self.next += 1;
            let right = self.expression(of_right)?;
            let is_comparison = level == Level::Comparison;
            tree = match compared.filter(|_| is_comparison) {
                Some(middle) => {
                    let link = node(at, Op::Binary(operator, middle, right.clone()))?;
                    node(at, Op::Binary(Binary::And, tree, link))?
                }
                None => node(at, Op::Binary(operator, tree, right.clone()))?,
            };
            compared = is_comparison.then_some(right);
        }
        self.depth -= 1;
        Ok(tree)
    }

    fn prefixed(&mut self, loosest: Level) -> Parsed {
        let at = self.at();
        if self.takes("not") {
            if loosest > Level::Not {
                return refuse(at, "not binds more loosely than what stands before it; write (not …)");
            }
            node(at, Op::Unary(Unary::Not, self.expression(Level::Not)?))
        } else if self.takes("-") {
            node(at, Op::Unary(Unary::Negate, self.expression(Level::Sign)?))
        } else if self.takes("+") {
            self.expression(Level::Sign)
        } else {
            self.indexed()
        }
    }

    fn indexed(&mut self) -> Parsed {
        let mut tree = self.atom()?;
        loop {
            let opened = self.at();
            if !self.takes("[") {
                return Ok(tree);
            }
            if !matches!(tree.kind, Kind::Column | Kind::Row) {
                let fix = "for one cell write sum(v * (x == 2 and y == 0))";
                return refuse(opened, format!("only a value for each column or for each row has an index; {fix}"));
            }
            let at = self.at();
            let index = self.expression(Level::Or)?;
            self.close("]", opened)?;
            if index.constant(Size::STANDARD).is_none() {
                return refuse(at, "an index is made of numbers, W and H; for any other, write sum(v * (x == i))");
            }
            tree = node(opened, Op::Index(tree, index))?;
        }
    }

    fn atom(&mut self) -> Parsed {
        let (at, token) = self.tokens[self.next].clone();
        self.next += usize::from(token != Token::End);
        match token {
            Token::Number(number) => node(at, Op::Number(number)),
            Token::Name(name) if self.peek() == &Token::Symbol("(") => self.call(at, &name),
            Token::Name(name) => node(at, self.named(&name).or_else(|message| refuse(at, message))?),
            Token::Symbol("(") => {
                let inner = self.expression(Level::Or)?;
                self.close(")", at)?;
                Ok(inner)
            }
            Token::Symbol("[") => refuse(at, "there are no lists; work on all columns at once, as in sum(h * h)"),
            Token::Symbol(symbol) => refuse(at, format!("a value is missing before {}; add one", quote(symbol))),
            Token::End => refuse(at, "it ends where a value should follow; add one"),
        }
    }

    fn named(&mut self, name: &str) -> Result<Op, String> {
        if let Some(&(_, value)) = VALUES.iter().find(|(known, _)| *known == name) {
            return Ok(Op::Value(value));
        }
        if matches!(name, "True" | "False") {
            return Ok(Op::Number(f64::from(name == "True")));
        }
        // These are not reserved, so that a user's feature of the same name keeps its meaning.
        let of_the_stage = |message| OfTheStage::named(name).map(Value::OfTheStage).map(Op::Value).ok_or(message);
        (self.lookup)(name).map(Op::Feature).or_else(of_the_stage).map_err(|message| match Function::named(name) {
            Some(_) => format!("{name} is a function; give it a value, as in {name}(…)"),
            None => message,
        })
    }

    fn call(&mut self, at: usize, name: &str) -> Parsed {
        let Some(function) = Function::named(name) else {
            return match self.named(name) {
                Ok(_) => refuse(at, format!("{name} is a value, not a function; leave the brackets out, or add a *")),
                Err(_) => refuse(at, Function::unknown(name)),
            };
        };
        let opened = self.at();
        self.next += 1;
        let mut arguments = Vec::new();
        while !matches!(self.peek(), Token::Symbol(")") | Token::End) {
            arguments.push(self.expression(Level::Or)?);
            if !self.takes(",") {
                break;
            }
        }
        self.close(")", opened)?;
        node(at, function.call(name, &arguments).or_else(|message| refuse(at, message))?)
    }

    fn close(&mut self, bracket: &'static str, opened: usize) -> Result<(), Problem> {
        if self.takes(bracket) {
            return Ok(());
        }
        match self.peek() {
            Token::End | Token::Symbol(")" | "]") => {
                refuse(opened, format!("this bracket is not closed; add {bracket}"))
            }
            _ => self.lacks_an_operator(),
        }
    }

    fn lacks_an_operator<T>(&self) -> Result<T, Problem> {
        let message = match self.peek() {
            Token::Name(name) if name == "if" => "there is no if; write where(condition, a, b)",
            Token::Name(name) if name == "for" => "there are no loops; work on all columns at once, as in sum(h * h)",
            Token::Name(name) if name == "in" => "there is no in; write x == 0 or x == 9",
            Token::Symbol(",") => "a comma only parts a function's arguments; write decimals with a point",
            _ => "an operator is missing before this; add one, such as * or and",
        };
        refuse(self.at(), message)
    }
}

fn node(at: usize, op: Op) -> Parsed {
    let tree = Expr::new(op);
    if tree.depth > MAX_DEPTH {
        return too_deep(at);
    }
    if tree.operations > MAX_OPERATIONS {
        return refuse(at, format!("it has more than the limit of {MAX_OPERATIONS} operations; split it up"));
    }
    Ok(Arc::new(tree))
}

fn too_deep(at: usize) -> Parsed {
    let fix = "use fewer brackets, or group a long sum as (a + b) + (c + d)";
    refuse(at, format!("it is nested deeper than the limit of {MAX_DEPTH}, with the features that it names; {fix}"))
}
