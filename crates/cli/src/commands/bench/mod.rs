mod case;
mod rules;
mod tasks;
mod timed;
mod training;

use clap::Args;
use linesmith_engine::Backend;
use linesmith_features::{Formulas, Term, Weights};
use linesmith_play::{Judge, Method, Player};

use self::case::{Case, Work, preset};
use self::timed::Timed;
use crate::context::Context;
use crate::failure::Failure;
use crate::output::{answer, note, warn_if};
use crate::progress::Progress;
use crate::reading::DefineFlag;

#[derive(Args)]
pub struct Bench {
    /// Time this set or list of features, and no rules, nets or beams; may be repeated
    /// [default: bcts, extended, and two with formulas]
    #[arg(long, value_name = "SET|a,b,c")]
    features: Vec<String>,
    /// Time only what each kind of rule and search costs
    #[arg(long, conflicts_with_all = ["features", "define"])]
    rules: bool,
    /// Time only the tasks of a default run, to see how many cores it can fill
    #[arg(long, conflicts_with_all = ["features", "define", "rules", "rounds"])]
    tasks: bool,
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

impl Bench {
    pub fn run(self, context: &Context, threads: Option<u16>) -> Result<(), Failure> {
        if self.tasks {
            return tasks::time_a_default_run(self.json, context);
        }
        let [mut cases, mut training, mut beams, mut rules] = Default::default();
        if !self.rules {
            cases = self.cases(threads)?;
        }
        if self.features.is_empty() {
            rules = rule_cases(threads)?;
        }
        if self.features.is_empty() && !self.rules {
            beams = beam_cases()?;
            let case = |threads| Case::new(Backend::default(), "a net from zero", Work::TrainANet, threads);
            training = thread_counts(threads).into_iter().map(case).collect();
        }
        let mut all: Vec<&mut Case> =
            [&mut cases, &mut training, &mut rules, &mut beams].into_iter().flatten().collect();
        let progress = Progress::new("timing", &context.monitor);
        let per_round = all.len() as u64;
        for round in 0..u64::from(self.rounds) {
            for (done, case) in (round * per_round..).zip(&mut all) {
                progress.set_count((done, u64::from(self.rounds) * per_round, "cases"));
                case.time(context)?;
            }
        }
        drop(progress);

        let timed = Timed { cases, training, rules, beams };
        answer(self.json, timed.json(), format!("Rules: {}\n\n{}", preset("bcts")?.rules(), timed.tables()))
    }

    fn cases(&self, threads: Option<u16>) -> Result<Vec<Case>, Failure> {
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
        for backend in backends() {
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
                let of_the_board = bcts.weights().terms().skip(2).flat_map(Term::factors);
                let definitions: Vec<_> =
                    of_the_board.map(|feature| (feature.to_string(), feature.formula())).collect();
                bcts.weights().redefined(&definitions)?
            } else {
                // By name, so that a formula in the place of one of BCTS's features has its weight.
                let weight = |term: &Term| term.to_string().parse().ok().and_then(|term| bcts.weights().get(&term));
                let terms = formulas.terms(&label, bcts.rules().size())?;
                Weights::new(terms.iter().map(|term| (term.clone(), weight(term).unwrap_or(SLIGHT))))?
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

/// The one that the environment names, or else all.
fn backends() -> Vec<Backend> {
    let is_chosen = std::env::var_os("LINESMITH_BACKEND").is_some();
    if is_chosen { vec![Backend::default()] } else { Backend::available() }
}

/// Each kind of rule in whole games, and in the estimate where that applies, by default on one thread.
fn rule_cases(threads: Option<u16>) -> Result<Vec<Case>, Failure> {
    let variants = rules::variants()?;
    let mut cases = Vec::new();
    for backend in backends() {
        for method in [Method::Games, Method::Estimate] {
            for rules::Variant { label, player, size } in &variants {
                if method == Method::Games || Judge::can_estimate(player.rules()).is_ok() {
                    let work = Work::Measure { player: Box::new(player.clone()), method, size: *size };
                    cases.push(Case::new(backend, label, work, threads.map_or(1, usize::from)));
                }
            }
        }
    }
    Ok(cases)
}

/// The number that was asked for, or else one and all.
fn thread_counts(threads: Option<u16>) -> Vec<usize> {
    let mut counts = threads.map_or(vec![1, rayon::current_num_threads()], |threads| vec![threads.into()]);
    counts.dedup();
    counts
}

/// One game at a time on one thread, as a bot would play it.
fn beam_cases() -> Result<Vec<Case>, Failure> {
    let case = |(width, depth)| {
        let search = linesmith_play::SearchSettings::default().beam_width(width).beam_depth(depth);
        let label = format!("{width}/{depth}");
        let player = preset("beam")?.adjusted(&Default::default(), &search)?;
        let work = Work::OneGame(Box::new(player));
        Ok(Case::new(Backend::default(), &label, work, 1))
    };
    [(1, 1), (8, 2), (16, 3), (32, 3)].into_iter().map(case).collect()
}
