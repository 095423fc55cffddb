//! Text files and tables of settings, as people save them.

use linesmith_formats::{Keys, decode};
use linesmith_settings::SettingError;

#[test]
fn text_is_utf_8_unless_a_byte_order_mark_says_otherwise() {
    let utf16 = |bytes: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for bytes in [
        b"\xef\xbb\xbfa\xc3\xa9\r\nb".to_vec(),
        b"a\xc3\xa9\rb".to_vec(),
        utf16(u16::to_le_bytes, "\u{feff}aé\r\nb"),
        utf16(u16::to_be_bytes, "\u{feff}aé\nb"),
    ] {
        assert_eq!(decode(&bytes), "aé\nb");
    }
}

#[test]
fn an_upper_table_replaces_settings_however_they_are_spelled_and_keeps_the_rest() {
    let mut keys = Keys::parse("Max-Pieces = 1\nseed = 2\n[genetic]\nElite = 0.5\ntournament = 4").unwrap();
    keys.overlay(Keys::parse("max_pieces = 3e2\n[Genetic]\nelite = '0.25'").unwrap());
    assert_eq!((keys.take("max_pieces"), keys.take("seed")), (Ok(Some(300u64)), Ok(Some(2u64))));
    let mut genetic = keys.take_table("genetic").unwrap();
    assert_eq!((genetic.take("elite"), genetic.take("tournament")), (Ok(Some(0.25)), Ok(Some(4usize))));
    assert!(keys.is_empty() && genetic.is_empty());
}

#[test]
fn each_fault_in_a_table_has_its_own_kind_and_names_its_key() {
    let table = |source| Keys::parse(source).unwrap().take_table("t");
    assert!(matches!(table("t = 1"), Err(SettingError::NotATable { key }) if key == "t"));
    let taken = |source| table(source).unwrap().take::<u32>("a");
    assert!(matches!(taken("[t]\na = 1\nA = 2"), Err(SettingError::Twice { key }) if key == "t.a"));
    for source in ["[t]\na = true", "[t]\na = 1.5", "[t]\na = -1", "[t]\na = 5e9"] {
        assert!(matches!(taken(source), Err(SettingError::Value { key, .. }) if key == "t.a"), "{source}");
    }
    assert!(matches!(table("[t]\nb = 1").unwrap().finish(), Err(SettingError::Unknown { key, .. }) if key == "t.b"));
}
