//! NumPy's `.npy` files: a mark, a version, a header that is a Python dictionary, then the numbers.

use crate::error::{Error, malformed};
use crate::tree::{MAX_VALUES, Node, too_many_values};

pub(super) const MARK: &[u8] = b"\x93NUMPY";

/// A vector as a list, or a matrix as a list of its rows.
pub(super) fn parse(bytes: &[u8]) -> Result<Node, Error> {
    let Some((header, data)) = split(bytes) else { return damaged() };
    let after = |key: &str| header.split_once(key).map_or("", |(_, rest)| rest.trim_start_matches(['\'', ':', ' ']));
    let kind = after("'descr").split('\'').next().unwrap_or_default();
    let Some((size, decode)) = decoder(kind) else {
        return malformed(
            "its array holds neither floats nor whole numbers of 32 or 64 bits; save it with dtype=float",
        );
    };
    let sides = after("'shape").trim_start_matches('(').split(')').next().unwrap_or_default();
    let sides = sides.split(',').map(|side| side.trim().trim_end_matches('L')).filter(|side| !side.is_empty());
    let Ok(mut sides) = sides.map(str::parse).collect::<Result<Vec<usize>, _>>() else { return damaged() };
    sides.retain(|&side| side != 1);
    let (rows, columns) = match sides[..] {
        [] => (1, 1),
        [columns] => (1, columns),
        [rows, columns] => (rows, columns),
        _ => return malformed(format!("its array has {} dimensions; save a vector, or a matrix of them", sides.len())),
    };
    if rows.max(1).saturating_mul(columns.saturating_add(1)) > MAX_VALUES {
        return too_many_values();
    }
    if data.len() < rows * columns * size {
        return damaged();
    }
    if data.len() > rows * columns * size {
        return malformed("more follows its first array; save one array to a file");
    }
    let is_by_column = after("'fortran_order").starts_with("True");
    let number = |row: usize, column: usize| {
        let index = if is_by_column { column * rows + row } else { row * columns + column };
        let mut bytes = [0; 8];
        bytes[..size].copy_from_slice(&data[index * size..][..size]);
        if kind.starts_with('>') {
            bytes[..size].reverse();
        }
        Node::Number(decode(u64::from_le_bytes(bytes)))
    };
    let row = |row| Node::List((0..columns).map(|column| number(row, column)).collect());
    Ok(Node::List((0..rows).map(row).collect()))
}

/// The header and the data. The header's length has two bytes in version 1, and four since.
fn split(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match bytes.strip_prefix(MARK)? {
        [1, _, low, high, rest @ ..] => (u16::from_le_bytes([*low, *high]).into(), rest),
        [2 | 3, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(length as usize)?;
    Some((str::from_utf8(header).ok()?, data))
}

type Decode = fn(u64) -> f64;

/// The bytes in one number of this kind, and its value from their bits.
fn decoder(kind: &str) -> Option<(usize, Decode)> {
    Some(match kind.strip_prefix(['<', '>'])? {
        "f8" => (8, f64::from_bits),
        // By way of its shortest decimal, so that 0.42 does not become 0.41999998688697815.
        "f4" => (4, |bits| f32::from_bits(bits as u32).to_string().parse().unwrap_or(f64::NAN)),
        "i8" => (8, |bits| bits as i64 as f64),
        "i4" => (4, |bits| f64::from(bits as i32)),
        _ => return None,
    })
}

fn damaged<T>() -> Result<T, Error> {
    malformed("it is a NumPy file that is damaged or cut short; save it again")
}
