//! A game as a moving SVG picture. It has no script, so it plays in any notebook or page.
//!
//! Its frames lie side by side, and the strip of them jumps past a window. A cell is one unit wide.

use linesmith_play::{Game, Move};
use linesmith_sim::{Aim, Paint, PaintedBoard, Piece, Rules};
use maud::{Markup, html};

/// The Guideline's colours, in the order of the pieces, and that of garbage.
const COLOURS: [&str; 8] = ["#22c3e6", "#f2cb1d", "#ab5fd6", "#ec4545", "#52c34a", "#3b74f0", "#f58c21", "#8b8f99"];
const BACKGROUND: &str = "#15171e";
const PIXELS_A_CELL: usize = 18;
/// The cells beside the board, and the fewest rows that the text there needs.
const PANEL: usize = 7;
const LEAST_ROWS: usize = 12;
/// The last frame stays for this long before the game starts again.
const LAST_SECONDS: f64 = 2.0;

/// The frames so far, one for each piece.
pub(crate) struct Animation {
    rules: Rules,
    stack: PaintedBoard,
    frames: Vec<Markup>,
}

impl Animation {
    pub(crate) fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), stack: PaintedBoard::default(), frames: Vec::new() }
    }

    /// Makes a move in `game`, and adds a frame with the piece just locked and any full rows lit up.
    pub(crate) fn play(&mut self, game: &mut Game, chosen: Option<Move>) {
        let Some(chosen) = chosen else { return game.advance_or_resign(None) };
        let placement = game.board().landing(chosen.placement, &self.rules);
        let cleared = game.advance_unchecked(chosen).cleared_rows;
        let mut locked = self.stack.clone();
        locked.lock(placement, 0, &self.rules);
        let full = locked.cells().map(|(x, y, _)| (x, y)).filter(|&(_, y)| cleared.unbounded_shr(y) & 1 == 1);
        self.frames.push(html! {
            (self.picture(&locked, game))
            path d=(self.squares(placement.cells())) fill="#fff" opacity=".35" {}
            path d=(self.squares(full)) fill="#fff" opacity=".7" {}
        });
        self.stack.lock(placement, cleared, &self.rules);
        self.stack.raise(game.fight().map_or(&[], |fight| fight.risen()), &self.rules);
    }

    /// The whole picture, which ends with `game` as it stands. It shows `speed` pieces a second.
    pub(crate) fn into_svg(mut self, name: &str, game: &Game, speed: f64) -> String {
        let [width, height] = [self.rules.size().width(), self.rules.size().height() as usize];
        let [across, down] = [width + PANEL + 1, height.max(LEAST_ROWS) + 1];
        let ending = if game.topped_out() { "Game over" } else { "Not lost" };
        self.frames
            .push(html! { (self.picture(&self.stack, game)) text x=(width + 1) y="4.4" fill="#fff" { (ending) } });
        let last = self.frames.len() - 1;
        let shown: Vec<usize> = (0..last).chain(vec![last; (LAST_SECONDS * speed).ceil() as usize]).collect();
        let places: Vec<String> = shown.iter().map(|frame| format!("-{}", frame * across)).collect();
        let rows = (0..=height).map(|y| format!("M0 {y}h{width}"));
        let grid: String = rows.chain((0..=width).map(|x| format!("M{x} 0v{height}"))).collect();
        let picture = html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox=(format!("-.5 -.5 {across} {down}"))
                width=(across * PIXELS_A_CELL) height=(down * PIXELS_A_CELL) font-family="sans-serif" font-size=".8" {
                title { "A game of " (name) }
                rect x="-.5" y="-.5" width=(across) height=(down) fill=(BACKGROUND) {}
                rect width=(width) height=(height) fill="#252936" {}
                g fill="#c5c9d4" {
                    animateTransform attributeName="transform" type="translate" calcMode="discrete"
                        repeatCount="indefinite" dur=(format!("{}s", shown.len() as f64 / speed))
                        values=(places.join(";")) {}
                    @for (index, frame) in self.frames.iter().enumerate() {
                        g transform=(format!("translate({})", index * across)) { (frame) } "\n"
                    }
                }
                path d=(grid) stroke=(BACKGROUND) stroke-width=".08" {}
            }
        };
        picture.into_string()
    }

    /// The stack, and beside it the game's figures, the next piece and the held one.
    fn picture(&self, stack: &PaintedBoard, game: &Game) -> Markup {
        let left = self.rules.size().width() + 1;
        let mut figures = vec![("Lines", game.lines()), ("Pieces", game.placed())];
        figures.extend((self.rules.aim() == Aim::Points).then(|| ("Points", game.points())));
        figures.extend(self.rules.has_attack().then(|| ("Attack", game.attack())));
        let beside = [("Next", game.current()), ("Hold", game.supply().held())];
        let paints = Piece::ALL.into_iter().map(Paint::Piece).chain([Paint::Garbage]);
        html! {
            @for (paint, colour) in paints.zip(COLOURS) {
                @let cells = self.squares(stack.cells().filter(|cell| cell.2 == paint).map(|(x, y, _)| (x, y)));
                @if !cells.is_empty() { path d=(cells) fill=(colour) {} }
            }
            @for (row, (name, figure)) in figures.into_iter().enumerate() {
                text x=(left) y=(format!("{row}.8")) { (name) " " (figure) }
            }
            @for (top, (name, piece)) in [6, 10].into_iter().zip(beside) {
                @if let Some(piece) = piece {
                    text x=(left) y=(format!("{}.7", top - 1)) { (name) }
                    path d=(flat(piece, left, top)) fill=(COLOURS[piece as usize]) {}
                }
            }
        }
    }

    /// A path that fills these cells of the board. Those above it are left out.
    fn squares(&self, cells: impl Iterator<Item = (usize, u32)>) -> String {
        let top = self.rules.size().height() - 1;
        cells.filter_map(|(x, y)| Some(square(x, top.checked_sub(y)?))).collect()
    }
}

/// A path for a piece that lies flat, with its upper left corner at this place of the picture.
fn flat(piece: Piece, left: usize, top: u32) -> String {
    let shape = piece.shapes().min_by_key(|shape| shape.height()).expect("every piece has a shape");
    shape.cells().map(|(x, y)| square(left + x, top + shape.height() - 1 - y)).collect()
}

fn square(left: usize, top: u32) -> String {
    format!("M{left} {top}h1v1h-1z")
}
