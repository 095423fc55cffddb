//! Numbers for people to read.

/// A number to three or four digits, as in `31.4M`.
pub fn short_number(value: f64) -> String {
    let size = value.abs();
    if size != 0.0 && !(1e-4..1e15).contains(&size) {
        return format!("{value:.1e}").replace(".0e", "e");
    }
    let (unit, suffix) = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e4, "k")]
        .into_iter()
        .find(|&(unit, _)| size >= unit * 0.9995)
        .unwrap_or((1.0, ""));
    let scaled = value / if suffix == "k" { 1e3 } else { unit };
    let decimals = if scaled == 0.0 { 0 } else { (2.0 - scaled.abs().log10().floor()).max(0.0) as usize };
    let digits = format!("{scaled:.decimals$}");
    format!("{}{suffix}", if decimals > 0 { digits.trim_end_matches('0').trim_end_matches('.') } else { &digits })
}
