//! A function's body while it is being written.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use linesmith_features::syntax::{Definition, Kind, Scene};
use linesmith_sim::Size;

use super::value::{Range, Value};
use crate::Language;
use crate::code::Code;
use crate::language::Type;
use crate::statements::Statements;

/// Operands that are longer than this together are stored, so that lines stay short and nesting shallow.
const LONGEST_OPERANDS: usize = 64;

/// A feature that has been translated.
#[derive(Debug, Clone)]
pub(crate) struct Known {
    /// Its field on a board, with underscores.
    pub(crate) field: String,
    pub(crate) of: Type,
    pub(crate) range: Range,
}

/// What all of a player's functions share.
pub(crate) struct Context {
    pub(crate) language: Language,
    pub(crate) size: Size,
    /// Whether `H` may be lower than that when the code runs. No formula may then take a mean over rows.
    pub(crate) has_any_height: bool,
    pub(crate) known: HashMap<Arc<Definition>, Known>,
    /// The optional parts of the template that some function needs.
    pub(crate) needs: BTreeSet<&'static str>,
}

/// What one function reads.
#[derive(Debug, Default)]
pub(crate) struct Uses {
    pub(crate) board: bool,
    pub(crate) trial: bool,
    /// Other features, each on a scene's board or else on the function's own.
    pub(crate) features: Vec<(Arc<Definition>, Option<Scene>)>,
}

pub(super) struct Body<'a> {
    pub(super) context: &'a mut Context,
    pub(super) language: Language,
    pub(super) statements: Statements,
    pub(super) uses: Uses,
    /// The board that is being read, if it is not the function's own.
    pub(super) scene: Option<Scene>,
    names: Vec<String>,
    /// The variables by what they hold, so that a repeated part of a formula is computed once.
    contents: HashMap<String, String>,
}

impl<'a> Body<'a> {
    pub(super) fn new(context: &'a mut Context) -> Self {
        let language = context.language;
        let statements = Statements::new(language);
        Self {
            context,
            language,
            statements,
            uses: Uses::default(),
            scene: None,
            names: Vec::new(),
            contents: HashMap::new(),
        }
    }

    pub(super) fn width(&self) -> f64 {
        self.context.size.width() as f64
    }

    /// `H`.
    pub(super) fn board_height(&self) -> Value {
        let least = if self.context.has_any_height { 1.0 } else { self.height() };
        Value::plain("H", Type::Whole, Kind::Number, Range::new(least, self.height()))
    }

    pub(super) fn height(&self) -> f64 {
        self.context.size.height().into()
    }

    /// The variable for `content`, and whether it is new and so still has to be declared.
    pub(super) fn variable_for(&mut self, content: String, role: &str) -> (String, bool) {
        if let Some(name) = self.contents.get(&content) {
            return (name.clone(), false);
        }
        let earlier = self.names.iter().filter(|&name| name == role).count();
        self.names.push(role.to_owned());
        let name = self.language.name(&if earlier == 0 { role.to_owned() } else { format!("{role}_{}", earlier + 1) });
        self.contents.insert(content, name.clone());
        (name, true)
    }

    /// `value` in a variable, or in an array of this kind.
    pub(super) fn store_as(&mut self, value: Value, kind: Kind) -> Value {
        if value.stored_in.is_some() && value.reads == kind {
            return value;
        }
        let (name, is_new) = self.variable_for(format!("{kind:?} {:?} {}", value.of, value.code), role(value.of, kind));
        if is_new {
            self.statements.store(&name, value.of, kind, &value.code, value.reads);
        }
        Value::element_of(&name, value.of, kind, value.range)
    }

    /// `value` in a form that can be read many times.
    pub(super) fn cheap(&mut self, value: Value) -> Value {
        let kind = value.reads;
        if value.is_cheap { value } else { self.store_as(value, kind) }
    }

    /// `value` as it should be read inside loops over `kind`: computed before them, if it does not need them all.
    pub(super) fn hoisted(&mut self, value: Value, kind: Kind) -> Value {
        if value.reads == kind { value } else { self.cheap(value) }
    }

    /// The operands of one operation, hoisted and short, and which of `x` and `y` they read.
    pub(super) fn operands(&mut self, operands: &mut [Value]) -> Kind {
        let reads = operands.iter().fold(Kind::Number, |kind, operand| kind.with(operand.reads));
        for operand in operands.iter_mut() {
            *operand = self.hoisted(operand.clone(), reads);
        }
        while operands.iter().map(|operand| operand.code.len()).sum::<usize>() > LONGEST_OPERANDS {
            let costly = operands.iter_mut().filter(|operand| operand.stored_in.is_none());
            let Some(longest) = costly.max_by_key(|operand| operand.code.len()) else { break };
            if longest.code.len() * 4 < LONGEST_OPERANDS {
                break;
            }
            *longest = self.store_as(longest.clone(), longest.reads);
        }
        reads
    }

    pub(super) fn infix(&mut self, a: Value, symbol: &str, b: Value, of: Type, range: Range) -> Value {
        let mut operands = [a, b];
        let reads = self.operands(&mut operands);
        let [a, b] = operands;
        // A compiler works out the likes of `W - 1`.
        let is_cheap = a.constant().is_some() && b.constant().is_some();
        Value { is_cheap, ..Value::new(a.code.infix(symbol, &b.code, self.language), of, reads, range) }
    }

    /// A call of one of the template's functions.
    pub(super) fn helper(&mut self, name: &'static str, arguments: &mut [Value], of: Type, range: Range) -> Value {
        self.context.needs.insert(name);
        self.call(&self.language.name(name), arguments, of, range)
    }

    pub(super) fn call(&mut self, function: &str, arguments: &mut [Value], of: Type, range: Range) -> Value {
        let reads = self.operands(arguments);
        let arguments: Vec<&Code> = arguments.iter().map(|argument| &argument.code).collect();
        Value::new(Code::call(function, &arguments), of, reads, range)
    }

    pub(super) fn x(&self) -> Value {
        Value::plain("x", Type::Whole, Kind::Column, Range::new(0.0, self.width() - 1.0))
    }

    pub(super) fn y(&self) -> Value {
        Value::plain("y", Type::Whole, Kind::Row, Range::new(0.0, self.height() - 1.0))
    }
}

/// What to call a variable of this type and kind.
pub(super) fn role(of: Type, kind: Kind) -> &'static str {
    match (of, kind) {
        (Type::Mask, Kind::Number) => "mask",
        (Type::Mask, _) => "masks",
        (_, Kind::Number) => "part",
        (_, Kind::Column) => "by_column",
        (_, Kind::Row) => "by_row",
        (_, Kind::Cell) => "by_cell",
    }
}
