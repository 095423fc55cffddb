//! Joining instructions, so that fewer results are stored. The stores are what limits the machine.

use super::code::{Chain, Code, Id, Link, Node, Operation, Step};

/// The most terms of a chain: as many partial counts as may be added.
const LONGEST_CHAIN: usize = 31;
const SHORTEST_CHAIN: usize = 3;

impl Step {
    fn of(operation: Operation) -> Option<Self> {
        Some(match operation {
            Operation::Add => Self::Add,
            Operation::Subtract => Self::Subtract,
            Operation::Multiply => Self::Multiply,
            Operation::Min => Self::Min,
            Operation::Max => Self::Max,
            Operation::And => Self::And,
            Operation::Or => Self::Or,
            Operation::Xor => Self::Xor,
            Operation::AndNot => Self::AndNot,
            _ => return None,
        })
    }

    /// Whether the machine has an instruction for `self` on the result of `first`.
    fn can_follow(self, first: Self) -> bool {
        use Step::*;
        match first {
            Add | Subtract | Multiply | Min | Max => matches!(self, Add | Subtract | Min | Max),
            And | Or | Xor | AndNot => matches!(self, And | Or),
        }
    }
}

/// Rewrites the nodes that `outputs` need. Those that it has taken into others are then needed no more.
pub(super) fn fuse(code: &mut Code, outputs: &[Id]) {
    let mut fuser = Fuser { readers: readers(code, outputs), code };
    for index in (0..fuser.code.nodes.len()).rev() {
        if let (Node::Apply(operation, operands), 1..) = (fuser.code.nodes[index], fuser.readers[index])
            && let Some(fused) = fuser.chain(operation, operands).or_else(|| fuser.pair(operation, operands))
        {
            fuser.code.nodes[index] = fused;
        }
    }
}

/// For each node, the needed instructions that read it. An output counts as two, as it must be stored.
fn readers(code: &Code, outputs: &[Id]) -> Vec<u32> {
    let mut readers = vec![0; code.nodes.len()];
    outputs.iter().for_each(|output| readers[output.index()] += 2);
    for (index, &node) in code.nodes.iter().enumerate().rev() {
        if let (Node::Apply(operation, operands), 1..) = (node, readers[index]) {
            code.reads(operation, operands).iter().for_each(|operand| readers[operand.index()] += 1);
        }
    }
    readers
}

struct Fuser<'a> {
    code: &'a mut Code,
    readers: Vec<u32>,
}

impl Fuser<'_> {
    /// The instruction that gives `id`, if only one other reads it.
    fn private(&self, id: Id) -> Option<(Operation, [Id; 3])> {
        match self.code.nodes[id.index()] {
            Node::Apply(operation, operands) if self.readers[id.index()] == 1 => Some((operation, operands)),
            _ => None,
        }
    }

    fn pair(&mut self, operation: Operation, [a, b, _]: [Id; 3]) -> Option<Node> {
        let second = Step::of(operation).filter(|_| a != b)?;
        let orders = [Some((a, b)), (second != Step::Subtract).then_some((b, a))];
        let (inner, node) = orders.into_iter().flatten().find_map(|(inner, other)| {
            let (first, [a, b, _]) = self.private(inner)?;
            let first = Step::of(first).filter(|&first| second.can_follow(first))?;
            Some((inner, Node::Apply(Operation::Pair(first, second), [a, b, other])))
        })?;
        self.readers[inner.index()] = 0;
        Some(node)
    }

    /// The term that an instruction joins to its first operand, and any node that the term stands in for.
    fn term(&self, operation: Operation, [a, b, c]: [Id; 3]) -> Option<(Link, [Id; 2], Option<Id>)> {
        let taken_in = |link, [first, second, _]: [Id; 3]| (link, [first, second], Some(b));
        Some(match (operation, self.private(b)) {
            _ if a == b || a == c => return None,
            (Operation::Add, Some((Operation::Min, operands))) => taken_in(Link::AddMin, operands),
            (Operation::Add, Some((Operation::Max, operands))) => taken_in(Link::AddMax, operands),
            (Operation::Add, Some((Operation::Distance, operands))) => taken_in(Link::AddDistance, operands),
            (Operation::Count, Some((Operation::Xor, operands))) if b == c => taken_in(Link::CountXor, operands),
            (Operation::Count, _) => (Link::CountAnd, [b, c], None),
            (Operation::Add, _) => (Link::Add, [b, b], None),
            (Operation::Or, _) => (Link::Or, [b, b], None),
            (Operation::Min, _) => (Link::Min, [b, b], None),
            (Operation::Max, _) => (Link::Max, [b, b], None),
            _ => return None,
        })
    }

    /// A run of the same operation, each on the result of the one before.
    fn chain(&mut self, operation: Operation, mut operands: [Id; 3]) -> Option<Node> {
        let mut terms = vec![self.term(operation, operands)?];
        let mut taken = Vec::new();
        while terms.len() < LONGEST_CHAIN
            && let Some((_, earlier)) = self.private(operands[0]).filter(|&(other, _)| other == operation)
            && let Some(term) = self.term(operation, earlier)
        {
            taken.push(operands[0]);
            terms.push(term);
            operands = earlier;
        }
        if terms.len() < SHORTEST_CHAIN {
            return None;
        }
        let mut chain: Chain<Id> = Vec::new();
        for (link, pair, stands_for) in terms.into_iter().rev() {
            taken.extend(stands_for);
            match chain.iter_mut().find(|(other, _)| *other == link) {
                Some((_, pairs)) => pairs.push(pair),
                None => chain.push((link, vec![pair])),
            }
        }
        taken.into_iter().for_each(|id| self.readers[id.index()] = 0);
        self.code.chains.push(chain);
        Some(Node::Apply(Operation::Chain(self.code.chains.len() as u32 - 1), [operands[0]; 3]))
    }
}
