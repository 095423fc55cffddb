//! A formula's name, and the sentence that says what it counts.

use super::grammar::{Part, parts};
use super::tree::Tree;

/// A longer name tells only of the formula's outer parts.
const LONGEST_NAME: usize = 44;

impl Tree {
    /// What it counts.
    pub(crate) fn sentence(&self) -> String {
        let Some(rule) = self.rule() else { return self.to_string() };
        let words = |part: Part| match part {
            Part::Text(text) => text.to_owned(),
            Part::Operand { index, is_bracketed } => match &self.operands()[index] {
                operand if is_bracketed && !operand.operands().is_empty() => format!("({})", operand.sentence()),
                operand => operand.sentence(),
            },
        };
        parts(rule.words).into_iter().map(words).collect()
    }

    /// A name for it. Another formula or a built-in feature may have the same.
    pub(crate) fn name(&self) -> String {
        let names = (1..=self.subtrees().len()).rev().map(|depth| self.name_to(depth));
        let mut names = names.skip_while(|name| name.len() > LONGEST_NAME);
        names.next().unwrap_or_else(|| format!("adjusted_{}", self.name_to(0)))
    }

    /// Below `depth`, a part is called by its first operand.
    fn name_to(&self, depth: usize) -> String {
        let Some(rule) = self.rule() else { return self.to_string() };
        if let (0, Some(first @ (Self::Node(..) | Self::Feature(_)))) = (depth, self.operands().first()) {
            return first.name_to(0);
        }
        let words = |part: Part| match part {
            Part::Text(text) => text.to_owned(),
            Part::Operand { index, .. } => self.operands()[index].name_to(depth.saturating_sub(1)),
        };
        parts(rule.name).into_iter().map(words).collect()
    }
}
