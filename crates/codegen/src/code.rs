//! Expressions as text, with brackets where any of the languages, or a reader, needs them.

use std::fmt;

use crate::Language;

/// An expression's outermost operation, from those that bind most tightly in all four languages.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Atom,
    Prefix,
    Product,
    Sum,
    Comparison,
    // The languages rank the rest differently, so these are never mixed without brackets.
    Shift,
    BitAnd,
    BitOr,
    BitXor,
    And,
    Or,
    Choice,
}

#[derive(Debug, Clone)]
pub(crate) struct Code {
    text: String,
    binding: Binding,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Code {
    /// A name, an element, a call or a literal.
    pub(crate) fn atom(text: impl Into<String>) -> Self {
        let text = text.into();
        let binding = if text.starts_with('-') { Binding::Prefix } else { Binding::Atom };
        Self { text, binding }
    }

    pub(crate) fn call(function: &str, arguments: &[&Self]) -> Self {
        let arguments: Vec<&str> = arguments.iter().map(|argument| argument.text.as_str()).collect();
        Self::atom(format!("{function}({})", arguments.join(", ")))
    }

    pub(crate) fn len(&self) -> usize {
        self.text.len()
    }

    /// `symbol` is as C writes it.
    pub(crate) fn infix(&self, symbol: &str, right: &Self, language: Language) -> Self {
        let (binding, loosest_operand) = match symbol {
            "*" | "/" | "%" => (Binding::Product, Binding::Prefix),
            "+" | "-" => (Binding::Sum, Binding::Product),
            "<<" | ">>" => (Binding::Shift, Binding::Prefix),
            "&" => (Binding::BitAnd, Binding::Prefix),
            "|" => (Binding::BitOr, Binding::Prefix),
            "^" => (Binding::BitXor, Binding::Prefix),
            "&&" => (Binding::And, Binding::Comparison),
            "||" => (Binding::Or, Binding::Comparison),
            _ => (Binding::Comparison, Binding::Sum),
        };
        let spelled = match (language, symbol) {
            (Language::Python, "&&") => "and",
            (Language::Python, "||") => "or",
            (Language::JavaScript, "==") => "===",
            (Language::JavaScript, "!=") => "!==",
            _ => symbol,
        };
        let continues_a_chain = self.binding == binding && binding != Binding::Comparison;
        let left = if continues_a_chain { self.text.clone() } else { self.within(loosest_operand) };
        Self { text: format!("{left} {spelled} {}", right.within(loosest_operand)), binding }
    }

    /// With a minus sign or a cast in front.
    pub(crate) fn after(&self, prefix: &str) -> Self {
        Self { text: format!("{prefix}{}", self.within(Binding::Atom)), binding: Binding::Prefix }
    }

    pub(crate) fn negated_test(&self, language: Language) -> Self {
        let prefix = if language == Language::Python { "not " } else { "!" };
        Self { binding: Binding::Comparison, ..self.after(prefix) }
    }

    /// `yes` if this test holds, else `no`. The other is not evaluated.
    pub(crate) fn choose(&self, yes: &Self, no: &Self, language: Language) -> Self {
        let [test, yes, no] = [self, yes, no].map(|part| part.within(Binding::Comparison));
        let text = match language {
            Language::Python => format!("{yes} if {test} else {no}"),
            _ => format!("{test} ? {yes} : {no}"),
        };
        Self { text, binding: Binding::Choice }
    }

    fn within(&self, loosest: Binding) -> String {
        if self.binding <= loosest { self.text.clone() } else { format!("({})", self.text) }
    }
}
