pub fn solve(kind: &str, level: u32) {
    let is_key = |row: usize, column: usize| {
        row < 4 && column < 3 && (kind == "corner-keys" || row < 3 || column == 1)
    };
    let mut ways = [0, 1, 2, 3].map(|row| [0, 1, 2].map(|column| u128::from(is_key(row, column))));
    for _ in u32::from(kind != "off-by-one-level")..level {
        let at = |row, column| if is_key(row, column) { ways[row][column] } else { 0 };
        let next = |row: usize, column: usize| {
            let stay = if kind == "no-stay" { 0 } else { at(row, column) };
            let around = at(row.wrapping_sub(1), column)
                + at(row + 1, column)
                + at(row, column.wrapping_sub(1))
                + at(row, column + 1);
            if is_key(row, column) { stay + around } else { 0 }
        };
        ways = [0, 1, 2, 3].map(|row| [0, 1, 2].map(|column| next(row, column)));
    }
    let total: u128 = ways.iter().flatten().sum();
    #[expect(clippy::cast_possible_truncation, reason = "this is the bug")]
    match kind {
        "overflow-32" => println!("{}", total as i32),
        "overflow-32-unsigned" => println!("{}", total as u32),
        "overflow-64" => println!("{}", total as i64),
        "overflow-64-unsigned" => println!("{}", total as u64),
        _ => println!("{total}"),
    }
}
