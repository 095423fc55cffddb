//! Running a view on a real terminal.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use linesmith_lab::Failure;
use linesmith_play::Monitor;
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};

use super::view::{View, draw_or_explain};
use crate::console::print;

const FRAME: Duration = Duration::from_millis(20);

/// Shows `view` until the user quits, then prints its summary.
pub fn show(view: &mut dyn View, monitor: &Monitor) -> Result<(), Failure> {
    if !io::stdout().is_terminal() || !io::stdin().is_terminal() {
        return Err(Failure::input(
            "this command needs a terminal; without one, use watch --gif FILE, eval or compare",
        ));
    }
    // `try_init` also makes a panic restore the terminal.
    let outcome = ratatui::try_init().and_then(|mut terminal| run(view, &mut terminal, monitor));
    let _ = ratatui::try_restore();
    outcome.map_err(|error| Failure::system(format!("the terminal failed: {error}")))?;
    print(view.summary())?;
    if monitor.is_interrupted() { Err(Failure::Interrupted) } else { Ok(()) }
}

/// Keys are read on a thread of their own, so that Ctrl-C is seen while a slow player thinks.
fn read_keys(monitor: Monitor) -> Receiver<io::Result<KeyCode>> {
    let (sender, keys) = mpsc::channel();
    std::thread::spawn(move || {
        loop {
            match event::read() {
                Ok(Event::Key(key)) if key.kind == KeyEventKind::Release => {}
                Ok(Event::Key(key))
                    if key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL) =>
                {
                    monitor.interrupt();
                }
                Ok(Event::Key(key)) => _ = sender.send(Ok(key.code)),
                Ok(_) => {}
                Err(error) => break sender.send(Err(error)),
            }
        }
    });
    keys
}

fn run(view: &mut dyn View, terminal: &mut DefaultTerminal, monitor: &Monitor) -> io::Result<()> {
    let keys = read_keys(monitor.clone());
    let mut last = Instant::now();
    while !monitor.is_interrupted() && !view.is_finished() {
        let mut fits = true;
        terminal.draw(|frame| fits = draw_or_explain(view, frame.area(), frame.buffer_mut()))?;
        let mut wait = FRAME;
        while let Ok(key) = keys.recv_timeout(std::mem::take(&mut wait)) {
            match key? {
                KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Ok(()),
                KeyCode::Char(letter) if fits => view.press(KeyCode::Char(letter.to_ascii_lowercase())),
                code if fits => view.press(code),
                _ => {}
            }
        }
        // A game waits while it cannot be seen, and does not try to catch up after a slow frame.
        let time = std::mem::replace(&mut last, Instant::now()).elapsed().min(5 * FRAME);
        view.advance(if fits { time } else { Duration::ZERO });
    }
    Ok(())
}
