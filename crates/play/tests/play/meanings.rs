//! Names that bots define in several ways.

use crate::pasted::{assert_all_refused, named, read};

fn names(source: &str, flags: &str) -> String {
    named(&read(source, flags).unwrap().player).into_iter().map(|(name, _)| name).collect::<Vec<_>>().join(",")
}

#[test]
fn a_name_with_several_meanings_is_refused_with_each_definition() {
    for (name, meanings) in [
        ("well_sums", ["cumulative_wells: for each empty cell", "plain_well_depth: the summed depths"]),
        ("WELL_PENALTY", ["cumulative_wells: for each empty cell", "plain_well_depth: the summed depths"]),
        ("holeDepth", ["hole_depth: filled cells", "holes_below_top: for each hole"]),
        ("blockades", ["hole_depth: filled cells", "cover_over_holes: for each hole"]),
        ("row_trans", ["row_transitions: filled/empty", "inner_row_transitions: filled/empty"]),
        ("columnTransitionsWeight", ["column_transitions: filled/empty", "inner_column_transitions: filled/empty"]),
        ("kLanding", ["landing_height: the piece's bottom row", "the piece's highest cell"]),
        ("pits", ["holes: empty cells", "empty columns"]),
        ("heightDeviation", ["height_deviation: the summed", "standard deviation"]),
        ("holeDepth*holes", ["hole_depth: filled cells", "holes_below_top: for each hole"]),
    ] {
        let source = format!(r#"{{"holes": -3, "{name}": -1}}"#);
        assert_all_refused(&meanings.map(|meaning| (source.as_str(), meaning)), "");
        assert!(!read(&source, "").unwrap_err().contains("did you mean"), "{name}");
    }
}

#[test]
fn a_flag_or_a_formula_settles_the_meaning() {
    assert_eq!(names("holeDepth = -1", "--rename holeDepth=holes_below_top"), "holes_below_top");
    assert_eq!(names("holeDepth = -1", "--define holeDepth=sum(hole * y)"), "holeDepth");
    assert_eq!(names("[formulas]\nrow_trans = 'max(h)'\n[weights]\nrow_trans = -1", ""), "row_trans");
}

#[test]
fn our_own_names_have_one_meaning() {
    let source = "Hole Depth,-1\nROW_TRANSITIONS,-1\ncolumn-transitions,-1\ndeep_wells,-1";
    assert_eq!(names(source, ""), "hole_depth,row_transitions,column_transitions,deep_wells");
}

#[test]
fn a_copy_of_a_published_player_has_the_papers_meanings() {
    let el_tetris =
        "landing = -4.5\nrowsRemoved = 3.4\nrowTrans = -3.2\ncolTrans = -9.3\nholes = -7.9\nwellSums = -3.4";
    assert_eq!(
        names(el_tetris, ""),
        "landing_height,rows_cleared,row_transitions,column_transitions,holes,cumulative_wells"
    );
    let bcts = el_tetris.replace("rowsRemoved", "eroded") + "\nholeDepth = -1.6\nrowsWithHoles = -24";
    assert!(names(&bcts, "").ends_with("hole_depth,rows_with_holes"));
    assert_all_refused(&[(&format!("{el_tetris}\nbumpiness = -1"), "4 names need a meaning")], "");
}
