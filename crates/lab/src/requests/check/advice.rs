//! What would make a player agree with a log, as flags and in words.

use linesmith_features::Term;
use linesmith_play::check::{ImpossibleMove, Replay, Variant};
use linesmith_play::{Player, SearchSettings};
use linesmith_settings::{Message, Settings, Value, flag, flag_with, message, switch, switch_with};
use linesmith_sim::{Moves, Piece, RuleSettings, Rules};
use serde::Serialize;

/// The reasons for impossible moves that are listed.
const LISTED_CAUSES: usize = 3;

/// What to try when no change explains every move.
fn for_weights() -> Message {
    message!(
        "No search settings, signs or board explain every move. Have your bot print its feature\nvalues \
     at a line that differs, and use {} for any that it defines another\nway. If all match, it may \
     skip placements, as when the stack is in its way.",
        flag("define")
    )
}

const FOR_A_NET: &str = "No search settings or board explain every move. See that your bot has this very net,\n\
                         and hold its shortlist and hazards at a line that differs against linesmith explain.";

/// The changes that agree with the most moves. docs/reference/json.md explains each key.
#[derive(Debug, Serialize)]
pub struct Suggestion {
    pub agreed: usize,
    pub flags: Message,
    pub rules: RuleSettings,
    pub search: SearchSettings,
    pub flipped: Vec<Term>,
}

pub struct Advice {
    /// The changes that agree with the most moves, if any do better than the player.
    pub variant: Option<Variant>,
    /// Further changes that agree with every move too.
    pub open: Vec<SearchSettings>,
    /// Whether `--negate` was given.
    pub was_negated: bool,
    /// The `--negate` that gives the variant's signs, unless the file's own do.
    pub negate: Option<Message>,
}

impl Advice {
    pub fn paragraphs(&self, player: &Player, replay: &Replay) -> Vec<Message> {
        let report = replay.report();
        let impossible = report.impossible_moves();
        let possible = report.moves - impossible;
        let mut paragraphs = Vec::new();
        if impossible > 0 {
            let reason = |&(impossible_move, count): &(ImpossibleMove, usize)| {
                message!("\n  {count}: {}", reason(impossible_move, player.rules()))
            };
            let reasons = Message::joined(report.impossible.iter().take(LISTED_CAUSES).map(reason), "");
            paragraphs.push(message!("No placement gives \"after\" in {impossible} of the moves:{}", reasons));
        }
        if !report.misnamed.is_empty() {
            paragraphs.push(about_letters(&report.misnamed).into());
        }
        if report.is_misread() {
            return paragraphs;
        }
        if let Some(variant) = &self.variant {
            let how_many = match variant.agreed {
                agreed if agreed == report.moves => "Every move agrees".to_owned(),
                agreed if agreed == possible => "All the other moves agree".to_owned(),
                agreed => format!("The nearest is {agreed} of {} moves,", report.moves),
            };
            paragraphs.push(message!("{how_many} with:\n  {}", Message::joined(self.changes(variant), "\n  ")));
        }
        if self.variant.as_ref().map_or(report.agreed, |variant| variant.agreed) < possible {
            let untried = match replay.has_previews() {
                true => "",
                false => "\nLookahead was not tried: add \"preview\" to the log if your bot uses it.",
            };
            let what_next = if player.has_net() { FOR_A_NET.into() } else { for_weights() };
            paragraphs.push(message!("{}{untried}", what_next));
        }
        if !self.open.is_empty() {
            paragraphs.push(message!(
                "The log does not rule out {}.\nTo tell, log more moves, and games that are lost.",
                Message::joined(self.open.iter().flat_map(flags), ", or ")
            ));
        }
        paragraphs
    }

    pub fn suggestion(&self) -> Option<Suggestion> {
        self.variant.as_ref().map(|variant| Suggestion {
            agreed: variant.agreed,
            flags: self.flags_to_add(variant),
            rules: variant.rules.clone(),
            search: variant.search.clone(),
            flipped: variant.flipped.clone(),
        })
    }

    fn flags_to_add(&self, variant: &Variant) -> Message {
        let negate = self.negate.clone().filter(|_| !variant.flipped.is_empty());
        Message::joined([flags(&variant.rules), flags(&variant.search)].concat().into_iter().chain(negate), " ")
    }

    /// A line of flags, and a line for a `--negate` that has to go.
    fn changes(&self, variant: &Variant) -> Vec<Message> {
        let instead = if self.negate.is_some() {
            message!("in place of your own {}", switch("negate"))
        } else {
            message!("no {}", switch("negate"))
        };
        let signs = (self.was_negated && !variant.flipped.is_empty()).then_some(instead);
        Some(self.flags_to_add(variant)).filter(|flags| *flags != Message::default()).into_iter().chain(signs).collect()
    }
}

/// Each pair is a letter of the log, and the piece that it stands for.
fn about_letters(misnamed: &[(Piece, Piece)]) -> String {
    let line = |&(named, played): &(Piece, Piece)| {
        let picture = played.shapes().next().map(|shape| shape.to_string()).unwrap_or_default();
        format!("\n  its {named} is the piece {picture}, which is called {played} here")
    };
    format!(
        "The log's letters mean other pieces:{}\n\
         Change them in \"piece\", \"preview\" and \"held\", and check again. If both J and L\n\
         and S and Z are swapped, the rows may be written right to left.",
        misnamed.iter().map(line).collect::<String>()
    )
}

/// The flags that give these settings.
pub fn flags(settings: &impl Settings) -> Vec<Message> {
    let as_flag = |(key, value): (&str, Value)| match (key, value) {
        ("lookahead", Value::Bool(true)) => switch("lookahead"),
        ("lookahead", value) => switch_with("lookahead", value),
        (key, value) => flag_with(key, value),
    };
    settings.entries().into_iter().map(as_flag).collect()
}

/// What probably went wrong in a move that no placement gives, and the fix.
pub fn reason(impossible_move: ImpossibleMove, rules: &Rules) -> Message {
    match impossible_move {
        ImpossibleMove::Unchanged => "it is the same as \"rows\"; copy the board before the move changes it".into(),
        ImpossibleMove::LostOn(size) => {
            message!(
                "it is the same as \"rows\", as if the game were lost on {}; if not, copy the board before the move",
                flag_with("board", size)
            )
        }
        ImpossibleMove::FullRowsLeftIn => "its full rows were left in; log it once they are gone".into(),
        ImpossibleMove::UpsideDown => "the boards are upside down; write the top row first".into(),
        ImpossibleMove::OutOfReach if rules.moves() == Moves::Drop => {
            message!(
                "the piece is where no straight drop puts it; if your bot tucks, add {}",
                flag_with("moves", "keys")
            )
        }
        ImpossibleMove::OutOfReach if rules.moves() == Moves::Taps => {
            message!(
                "taps do not take the piece there in time; log each move's \"level\", or try a higher {}",
                flag("tap_hz")
            )
        }
        ImpossibleMove::OutOfReach => {
            message!("the keys do not take the piece there; try other {}, or a higher {}", flag("kicks"), flag("board"))
        }
        ImpossibleMove::HeldPiece => message!("the held piece was played; add {}", switch("hold")),
        ImpossibleMove::OtherPiece { named, played } => {
            message!("the piece that was played is {played}, not {named}; check \"piece\" and \"held\"")
        }
        ImpossibleMove::CutOff(size) => {
            message!("the piece's top is cut off, as if the game were lost on {}", flag_with("board", size))
        }
        ImpossibleMove::Unknown => {
            "it is not \"rows\" and one piece; is a falling piece drawn in, are these columns and not \
                            rows, or are the boards of different moves?"
                .into()
        }
    }
}
