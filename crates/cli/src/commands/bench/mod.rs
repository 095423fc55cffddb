mod training;

use std::time::Instant;

use clap::Args;
use linesmith_features::{Formulas, Term, Weights};
use linesmith_play::{Backend, Judge, Method, Monitor, Player};
use linesmith_sim::{Purpose, StreamKey};
use serde_json::{Value, json};

use crate::context::Context;
use crate::failure::Failure;
use crate::output::{long_number, note, print, row, table, warn_if};
use crate::progress::Progress;
use crate::reading::DefineFlag;

#[derive(Args)]
pub struct Bench {
    /// Time this set or list of features, and no nets or beams; may be repeated [default: bcts, extended, and two with formulas]
    #[arg(long, value_name = "SET|a,b,c")]
    features: Vec<String>,
    /// Times that every case is timed, in turn; the median is reported
    #[arg(long, value_name = "N", default_value = "3", value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    formulas: DefineFlag,
}

/// The label of BCTS with each of its six board features computed from its formula.
const AS_FORMULAS: &str = "bcts as formulas";
const USUAL_SETS: [&str; 4] = ["bcts", "extended", "bcts,plain_well_depth", AS_FORMULAS];
/// A weight too small to change BCTS's game.
const SLIGHT: f64 = -1e-3;
/// The presets that are timed as nets.
const NETS: [&str; 2] = ["hazard-fast", "hazard"];

/// What a case does.
#[derive(Clone)]
enum Work {
    /// The size is the games for each thread, and the pieces in each.
    Measure {
        player: Box<Player>,
        method: Method,
        size: (u64, u64),
    },
    TrainANet,
}

struct Case {
    backend: Backend,
    label: String,
    work: Work,
    threads: usize,
    rates: Vec<f64>,
}

impl Case {
    fn new(backend: Backend, label: &str, work: Work, threads: usize) -> Self {
        Self { backend, label: label.to_owned(), work, threads, rates: Vec::new() }
    }

    /// Adds one timing. The work is the same every time.
    fn time(&mut self, context: &Context) -> Result<(), Failure> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads)
            .build()
            .map_err(|error| Failure::Other(error.to_string()))?;
        let started = Instant::now();
        let pieces = pool.install(|| self.play(&context.monitor))?;
        self.rates.push(pieces as f64 / started.elapsed().as_secs_f64());
        self.rates.sort_by(f64::total_cmp);
        Ok(())
    }

    /// Does the work, and returns its pieces.
    fn play(&self, monitor: &Monitor) -> Result<u64, Failure> {
        let judge = Judge::default().on(self.backend).watched_by(monitor);
        let key = StreamKey::new(1, Purpose::Evaluation);
        match &self.work {
            Work::Measure { player, method: Method::Games, size: (games, cap) } => {
                Ok(judge.games(player, key, games * self.threads as u64, *cap)?.pieces)
            }
            Work::Measure { player, size: (games, cap), .. } => {
                let all = judge.fitness(&vec![Player::clone(player); 5 * self.threads], key, games * cap / 5)?;
                Ok(all.iter().map(|one| one.pieces).sum())
            }
            Work::TrainANet => training::train_a_net(judge, monitor),
        }
    }

    fn method(&self) -> String {
        match self.work {
            Work::Measure { method, .. } => method.to_string(),
            Work::TrainANet => "training".to_owned(),
        }
    }

    fn rate(&self) -> f64 {
        self.rates[self.rates.len() / 2]
    }
}

impl Bench {
    pub fn run(self, context: &Context, threads: Option<u16>) -> Result<(), Failure> {
        let mut cases = self.cases(threads)?;
        let mut beams = Vec::new();
        let mut training = Vec::new();
        if self.features.is_empty() {
            beams = beam_cases()?;
            let case = |threads| Case::new(Backend::default(), "a net from zero", Work::TrainANet, threads);
            training.extend(thread_counts(threads).into_iter().map(case));
        }
        let progress = Progress::new("timing", &context.monitor);
        let per_round = (cases.len() + training.len() + beams.len()) as u64;
        for round in 0..u64::from(self.rounds) {
            for (done, case) in (round * per_round..).zip(cases.iter_mut().chain(&mut training).chain(&mut beams)) {
                progress.set_count((done, u64::from(self.rounds) * per_round, "cases"));
                case.time(context)?;
            }
        }
        drop(progress);

        if self.json {
            let case = |case: &Case| json!({ "backend": case.backend.to_string(), "features": case.label, "method": case.method(), "threads": case.threads, "pieces_per_second": case.rate() });
            let beam = |case: &Case| json!({ "backend": case.backend.to_string(), "beam": case.label, "milliseconds_per_move": 1000.0 / case.rate() });
            return print(json!({
                "engine": cases.iter().map(case).collect::<Value>(),
                "training": training.iter().map(case).collect::<Value>(),
                "beams": beams.iter().map(beam).collect::<Value>(),
            }));
        }
        let mut rows = vec![row!["back end", "features", "method", "threads", "pieces a second"]];
        let row = |case: &Case| row![case.backend, case.label, case.method(), case.threads, long_number(case.rate())];
        rows.extend(cases.iter().chain(&training).map(row));
        print(format!("Rules: {}\n\n{}", preset("bcts")?.rules(), table("<<<>>", &rows)))?;
        let mut rows = vec![row!["beam width/depth", "ms a move"]];
        rows.extend(beams.iter().map(|case| row![case.label, format!("{:.4}", 1000.0 / case.rate())]));
        if beams.is_empty() { Ok(()) } else { print(format!("\n{}", table("<>", &rows))) }
    }

    fn cases(&self, threads: Option<u16>) -> Result<Vec<Case>, Failure> {
        let chosen = std::env::var_os("LINESMITH_BACKEND").is_some();
        let backends = if chosen { vec![Backend::default()] } else { Backend::available() };
        let measure =
            |player: &Player, method| Work::Measure { player: Box::new(player.clone()), method, size: (512, 2000) };
        let mut works = Vec::new();
        for (label, player) in self.players()? {
            works.extend([Method::Games, Method::Estimate].map(|method| (label.clone(), measure(&player, method))));
        }
        if self.features.is_empty() {
            for net in NETS {
                works.push((format!("the net {net}"), measure(&preset(net)?, Method::Games)));
            }
        }
        let mut cases = Vec::new();
        for backend in backends {
            for (label, work) in &works {
                let case = |threads| Case::new(backend, label, work.clone(), threads);
                cases.extend(thread_counts(threads).into_iter().map(case));
            }
        }
        Ok(cases)
    }

    /// For each set of features, a player who plays BCTS's game and pays for them all.
    fn players(&self) -> Result<Vec<(String, Player)>, Failure> {
        let bcts = preset("bcts")?;
        let formulas = Formulas::new(&self.formulas.define)?;
        formulas.notes().iter().for_each(note);
        let mut unused = formulas.entries();
        let mut players = Vec::new();
        for label in
            if self.features.is_empty() { USUAL_SETS.map(String::from).to_vec() } else { self.features.clone() }
        {
            let weights = if label == AS_FORMULAS {
                let of_the_board = bcts.weights().iter().skip(2).flat_map(|(term, _)| term.factors());
                let definitions: Vec<_> =
                    of_the_board.map(|feature| (feature.to_string(), feature.formula())).collect();
                bcts.weights().redefined(&definitions)?
            } else {
                // By name, so that a formula in the place of one of BCTS's features has its weight.
                let weight = |term: Term| term.to_string().parse().ok().and_then(|term| bcts.weights().get(term));
                let terms = formulas.terms(&label, bcts.rules().size())?;
                Weights::new(terms.into_iter().map(|term| (term, weight(term).unwrap_or(SLIGHT))))?
            };
            unused.retain(|entry| !weights.formulas().entries().contains(entry));
            players.push((label, bcts.with_weights(weights)?));
        }
        for (name, _) in unused {
            warn_if(true, &format!("define {name}"), "it is in no --features");
        }
        Ok(players)
    }
}

/// The number that was asked for, or else one and all.
fn thread_counts(threads: Option<u16>) -> Vec<usize> {
    let mut counts = threads.map_or(vec![1, rayon::current_num_threads()], |threads| vec![threads.into()]);
    counts.dedup();
    counts
}

fn preset(name: &str) -> Result<Player, Failure> {
    Player::preset(name).ok_or_else(|| Failure::Other(format!("the preset {name} is missing")))
}

/// One game at a time on one thread, as a bot would play it.
fn beam_cases() -> Result<Vec<Case>, Failure> {
    let case = |(width, depth)| {
        let search = linesmith_play::SearchSettings::default().beam_width(width).beam_depth(depth);
        let label = format!("{width}/{depth}");
        let player = preset("beam")?.adjusted(&Default::default(), &search)?;
        let work = Work::Measure { player: Box::new(player), method: Method::Games, size: (8, 2000) };
        Ok(Case::new(Backend::default(), &label, work, 1))
    };
    [(1, 1), (8, 2), (16, 3), (32, 3)].into_iter().map(case).collect()
}
