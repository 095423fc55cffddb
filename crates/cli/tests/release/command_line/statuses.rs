//! Bad input exits with status 2. The other statuses need an evaluator to bring them about.

use crate::support::{Scratch, fails};

#[test]
fn bad_input_exits_with_status_2() {
    let scratch = Scratch::new();
    scratch.copy_run("points");
    scratch.copy_run("external");
    scratch.write("bad.txt", "N,?");
    scratch.write("bad.toml", "no_such_key = 1");
    for words in [
        "no-such-command",
        "eval",
        "eval no-such-player",
        "eval bad.txt",
        "eval bcts --board 0x0",
        "eval bcts --threads many",
        "eval bcts --moves drop --kicks srs",
        "eval bcts --sequence bad.txt",
        "eval bcts --games 0",
        "compare bcts",
        "explain bcts --piece T --position bad.txt",
        "train bad.toml",
        "train missing.toml",
        "train --set no_such_key=1",
        "train --board 4x4 --generations 1 --out points",
        "resume missing",
        "resume points --generations 1",
        "resume external --generations 99",
        "export bcts --format no-such-format",
        "export bcts --no-score -o missing/weights.json",
        "export external --format mdptetris",
        "plot points -o chart.txt",
        "plot points -o missing/chart.svg",
        "contest score bad.txt",
    ] {
        fails(&mut scratch.command(words), 2);
    }
    fails(scratch.command("presets").env("LINESMITH_BACKEND", "abacus"), 2);
}
