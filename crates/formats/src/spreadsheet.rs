//! Writing CSV.

/// Text for a CSV cell, behind an apostrophe if a spreadsheet would take it for a formula.
pub fn csv_text(text: &str) -> String {
    let risky = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    format!("{}{text}", if risky { "'" } else { "" })
}

/// Rows of one length as CSV.
pub fn csv_table(rows: &[Vec<String>]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("rows of one length always fit in memory");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}
