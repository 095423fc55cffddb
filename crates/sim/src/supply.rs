use crate::{Piece, Randomizer, Rules, Stream};

/// The bits that a preview takes in the queue.
const SLOT_BITS: u32 = 4;
/// The memory of a bag whose seven pieces have all been dealt.
const EMPTY_BAG: u32 = (1 << 7) - 1;

/// The pieces in the console's order, and the chance in 32nds that each follows each.
const NES_ORDER: [Piece; 7] = [Piece::T, Piece::J, Piece::Z, Piece::O, Piece::S, Piece::L, Piece::I];
const NES_CHANCES: [[usize; 7]; 7] = [
    [1, 5, 6, 5, 5, 5, 5],
    [6, 1, 5, 5, 5, 5, 5],
    [5, 6, 1, 5, 5, 5, 5],
    [5, 5, 5, 2, 5, 5, 5],
    [5, 5, 5, 5, 2, 5, 5],
    [6, 5, 5, 5, 5, 1, 5],
    [5, 5, 5, 5, 6, 5, 1],
];

/// The pieces that a player knows of: previews, the held piece and the randomizer's memory.
///
/// It holds nothing about unseen pieces, so a copy given another [`Stream`] draws its own future.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
// Without padding it leaves room for a position to fit in two cache lines.
#[repr(C, packed)]
pub struct Supply {
    /// Previews, a slot each from the low end: 0 for none, else the piece's index + 1.
    queue: u32,
    /// The bag's dealt pieces as bits, the last NES piece + 1, or the position in a fixed sequence.
    memory: u32,
    held: Option<Piece>,
}

impl Supply {
    /// The supply at the start of a game, with the previews drawn.
    pub fn new(rules: &Rules, stream: &mut Stream) -> Self {
        Self::showing(&[], &[], rules, stream)
    }

    /// A supply whose previews start with `known`, as far as they fit, and are drawn from there on.
    /// A bag has the pieces of `bag` left, or all if that is empty.
    pub(crate) fn showing(known: &[Piece], bag: &[Piece], rules: &Rules, stream: &mut Stream) -> Self {
        let mut supply = Self::default();
        if *rules.randomizer() == Randomizer::Bag && !bag.is_empty() {
            supply.memory = bag.iter().fold(EMPTY_BAG, |dealt, &piece| dealt & !(1 << piece as u32));
        }
        for slot in 0..rules.preview() {
            let piece = known.get(slot as usize).copied().or_else(|| supply.draw(rules.randomizer(), stream));
            supply.queue |= code(piece) << (SLOT_BITS * slot);
            piece.inspect(|&piece| supply.follow_on_from(piece, rules));
        }
        supply
    }

    /// The NES's next piece depends on the last, so it must know of one that it did not draw.
    pub(crate) fn follow_on_from(&mut self, last: Piece, rules: &Rules) {
        if *rules.randomizer() == Randomizer::Nes {
            self.memory = code(Some(last));
        }
    }

    /// The next piece to play, or `None` when a fixed sequence has run out.
    #[inline]
    pub fn next(&mut self, rules: &Rules, stream: &mut Stream) -> Option<Piece> {
        let drawn = self.draw(rules.randomizer(), stream);
        self.next_after_drawing(drawn, rules)
    }

    /// Like [`next`](Self::next), with the newly revealed piece chosen by the caller.
    #[inline]
    pub fn next_after_drawing(&mut self, drawn: Option<Piece>, rules: &Rules) -> Option<Piece> {
        let queue = self.queue | code(drawn) << (SLOT_BITS * rules.preview());
        self.queue = queue >> SLOT_BITS;
        piece(queue)
    }

    /// The pieces on show, nearest first.
    pub fn previews(&self) -> impl Iterator<Item = Piece> + use<> {
        let queue = self.queue;
        (0..u32::BITS / SLOT_BITS).map_while(move |slot| piece(queue >> (SLOT_BITS * slot)))
    }

    /// A guess at the piece after the previews, and on each further call the one after that.
    /// A fixed sequence stays hidden: its pieces are guessed as uniform.
    pub fn guess(&mut self, rules: &Rules, stream: &mut Stream) -> Option<Piece> {
        match rules.randomizer() {
            Randomizer::Sequence(_) => self.draw(&Randomizer::Uniform, stream),
            randomizer => self.draw(randomizer, stream),
        }
    }

    /// The chance of each piece, in the order of [`Piece::ALL`], that it is the next [`guess`](Self::guess).
    pub fn chances(&self, rules: &Rules) -> [f64; 7] {
        let odds = match rules.randomizer() {
            Randomizer::Uniform | Randomizer::Sequence(_) => [1.0; 7],
            Randomizer::Bag => std::array::from_fn(|index| f64::from(self.memory >> index & 1 == 0)),
            Randomizer::Odds(odds) => *odds,
            Randomizer::Nes => {
                let mut odds = [0.0; 7];
                for (next, chance) in NES_ORDER.into_iter().zip(chances_on_the_nes(piece(self.memory))) {
                    odds[next as usize] = chance as f64;
                }
                odds
            }
        };
        let total: f64 = odds.iter().sum();
        odds.map(|odds| odds / total)
    }

    /// The chances of the piece after `current`, for a player who has seen no other.
    pub fn chances_after(current: Piece, rules: &Rules) -> [f64; 7] {
        let mut supply = Self::default();
        supply.follow_on_from(current, rules);
        supply.chances(rules)
    }

    /// The next piece as a player expects it: the first preview, or a guess once those are used up.
    #[inline]
    pub(crate) fn expect_next(&mut self, rules: &Rules, guesses: &mut Stream) -> Option<Piece> {
        self.next_after_drawing(None, rules).or_else(|| self.guess(rules, guesses))
    }

    /// The piece in hold.
    #[inline]
    pub fn held(&self) -> Option<Piece> {
        self.held
    }

    /// Puts `piece` in hold and returns what was there.
    pub fn hold(&mut self, piece: Piece) -> Option<Piece> {
        self.held.replace(piece)
    }

    /// Takes the piece out of hold.
    #[inline]
    pub(crate) fn release(&mut self) -> Option<Piece> {
        self.held.take()
    }

    #[inline]
    fn draw(&mut self, randomizer: &Randomizer, stream: &mut Stream) -> Option<Piece> {
        match randomizer {
            Randomizer::Uniform => Some(Piece::ALL[stream.below(7)]),
            other => self.draw_other(other, stream),
        }
    }

    fn draw_other(&mut self, randomizer: &Randomizer, stream: &mut Stream) -> Option<Piece> {
        let index = match randomizer {
            Randomizer::Uniform => stream.below(7),
            Randomizer::Bag => {
                let pick = stream.below(7 - self.memory.count_ones() as usize);
                let index = (0..7).filter(|i| self.memory >> i & 1 == 0).nth(pick)?;
                let dealt = self.memory | 1 << index;
                self.memory = if dealt == EMPTY_BAG { 0 } else { dealt };
                index
            }
            Randomizer::Nes => {
                let index = next_on_the_nes(piece(self.memory), stream) as usize;
                self.memory = index as u32 + 1;
                index
            }
            Randomizer::Odds(odds) => {
                let mut left = stream.unit() * odds.iter().sum::<f64>();
                let hit = odds.iter().position(|share| {
                    left -= share;
                    left < 0.0
                });
                hit.or_else(|| odds.iter().rposition(|&share| share > 0.0))?
            }
            Randomizer::Sequence(pieces) => {
                let piece = *pieces.get(self.memory as usize)?;
                self.memory += 1;
                piece as usize
            }
        };
        Some(Piece::ALL[index])
    }
}

/// In the console's order. The first piece of a game is uniform.
fn chances_on_the_nes(last: Option<Piece>) -> [usize; 7] {
    NES_ORDER.iter().position(|&piece| Some(piece) == last).map_or([1; 7], |row| NES_CHANCES[row])
}

fn next_on_the_nes(last: Option<Piece>, stream: &mut Stream) -> Piece {
    let chances = chances_on_the_nes(last);
    let roll = stream.below(chances.iter().sum());
    let mut total = 0;
    let passed = chances.iter().take_while(|&&chance| {
        total += chance;
        total <= roll
    });
    NES_ORDER[passed.count()]
}

#[inline]
fn code(piece: Option<Piece>) -> u32 {
    piece.map_or(0, |piece| piece as u32 + 1)
}

/// The piece in the lowest slot of `queue`.
#[inline]
fn piece(queue: u32) -> Option<Piece> {
    let code = queue % (1 << SLOT_BITS);
    Piece::ALL.get((code as usize).wrapping_sub(1)).copied()
}
