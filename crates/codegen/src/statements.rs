//! The statements of a generated function.

use linesmith_features::syntax::Kind;

use crate::Language;
use crate::code::Code;
use crate::language::Type;

/// What a block repeats over, or depends on.
pub(crate) enum Block {
    Columns,
    Rows,
    /// The rows of this mask.
    RowsIn(Code),
    If(Code),
}

impl Block {
    /// The loops that visit each element of a value of this kind.
    pub(crate) fn over(kind: Kind) -> Vec<Self> {
        let columns = kind.has_columns().then_some(Self::Columns);
        columns.into_iter().chain(kind.has_rows().then_some(Self::Rows)).collect()
    }
}

/// The element of an array of this kind at column `x` and row `y`. A single number is a plain variable.
pub(crate) fn element(array: &str, kind: Kind, x: &str, y: &str) -> Code {
    Code::atom(match kind {
        Kind::Number => array.to_owned(),
        Kind::Column => format!("{array}[{x}]"),
        Kind::Row => format!("{array}[{y}]"),
        Kind::Cell if x.contains(' ') => format!("{array}[({x}) * H + {y}]"),
        Kind::Cell => format!("{array}[{x} * H + {y}]"),
    })
}

pub(crate) struct Statements {
    language: Language,
    pub(crate) lines: Vec<String>,
}

impl Statements {
    pub(crate) fn new(language: Language) -> Self {
        Self { language, lines: Vec::new() }
    }

    pub(crate) fn push(&mut self, statement: &str) {
        self.lines.push(format!("{statement}{}", self.language.stop()));
    }

    /// Declares a variable that starts at `value` and is then changed.
    pub(crate) fn variable(&mut self, name: &str, of: Type, value: &Code) {
        self.push(&match self.language {
            Language::Python => format!("{name} = {value}"),
            Language::JavaScript => format!("let {name} = {value}"),
            language => format!("{} {name} = {value}", language.type_name(of)),
        });
    }

    /// Declares an array of zeros.
    pub(crate) fn zeros(&mut self, name: &str, of: Type, kind: Kind) {
        let length = length(kind);
        let type_name = self.language.type_name(of);
        self.push(&match self.language {
            Language::Python => format!("{name} = [{}] * {length}", if of == Type::Real { "0.0" } else { "0" }),
            Language::JavaScript => format!("const {name} = new Array({length}).fill(0)"),
            Language::C => format!("{type_name} {name}[{length}] = {{0}}"),
            Language::Java => format!("{type_name}[] {name} = new {type_name}[{length}]"),
        });
    }

    /// Declares a constant, or an array with `value` in each element. `reads` says which of `x` and `y` it reads.
    pub(crate) fn store(&mut self, name: &str, of: Type, kind: Kind, value: &Code, reads: Kind) {
        let length = length(kind);
        let type_name = self.language.type_name(of);
        match self.language {
            Language::JavaScript if kind == Kind::Number => return self.push(&format!("const {name} = {value}")),
            _ if kind == Kind::Number => return self.variable(name, of, value),
            Language::Python => {
                let loops: Vec<String> = Block::over(kind).iter().map(|block| python_head(block, reads)).collect();
                return self.push(&format!("{name} = [{value} {}]", loops.join(" ")));
            }
            Language::JavaScript => self.push(&format!("const {name} = new Array({length})")),
            Language::C => self.push(&format!("{type_name} {name}[{length}]")),
            Language::Java => self.zeros(name, of, kind),
        }
        self.nest(&Block::over(kind), &format!("{} = {value}", element(name, kind, "x", "y")), kind);
    }

    /// Writes `statement` inside the blocks, outermost first. `reads` says which of `x` and `y` are read in them.
    pub(crate) fn nest(&mut self, blocks: &[Block], statement: &str, reads: Kind) {
        let language = self.language;
        let indent = |depth: usize| language.indent().repeat(depth);
        for (depth, block) in blocks.iter().enumerate() {
            if language == Language::Python {
                self.lines.push(format!("{}{}:", indent(depth), python_head(block, reads)));
                continue;
            }
            self.lines.push(format!("{}{} {{", indent(depth), braced_head(block, language)));
            if matches!(block, Block::RowsIn(_)) && reads.has_rows() {
                let declared = if language == Language::JavaScript { "const" } else { "int" };
                self.push(&format!("{}{declared} y = {}(rest)", indent(depth + 1), language.name("lowest_row")));
            }
        }
        self.push(&format!("{}{statement}", indent(blocks.len())));
        if language != Language::Python {
            self.lines.extend((0..blocks.len()).rev().map(|depth| format!("{}}}", indent(depth))));
        }
    }
}

fn length(kind: Kind) -> &'static str {
    match kind {
        Kind::Number => "1",
        Kind::Column => "W",
        Kind::Row => "H",
        Kind::Cell => "W * H",
    }
}

fn python_head(block: &Block, reads: Kind) -> String {
    let x = if reads.has_columns() { "x" } else { "_x" };
    let y = if reads.has_rows() { "y" } else { "_y" };
    match block {
        Block::Columns => format!("for {x} in COLUMNS"),
        Block::Rows => format!("for {y} in ROWS"),
        Block::RowsIn(mask) => format!("for {y} in rows_in({mask})"),
        Block::If(test) => format!("if {test}"),
    }
}

fn braced_head(block: &Block, language: Language) -> String {
    let (declared, differs) = if language == Language::JavaScript { ("let", "!==") } else { ("int", "!=") };
    match block {
        Block::Columns => format!("for ({declared} x = 0; x < W; x++)"),
        Block::Rows => format!("for ({declared} y = 0; y < H; y++)"),
        Block::RowsIn(mask) => format!("for ({declared} rest = {mask}; rest {differs} 0; rest &= rest - 1)"),
        Block::If(test) => format!("if ({test})"),
    }
}
