pub fn solve(kind: &str, level: u32) {
    let is_key = |row: usize, column: usize| {
        row < 4 && column < 3 && (kind == "corner-keys" || row < 3 || column == 1)
    };
    let mut ways = [0, 1, 2, 3].map(|row| [0, 1, 2].map(|column| u128::from(is_key(row, column))));
    for _ in u32::from(kind != "off-by-one-level")..level {
        let mut earlier = ways;
        for (row, column) in (0..12).map(|place| (place / 3, place % 3)) {
            let at = |row, column| {
                if is_key(row, column) {
                    earlier[row][column]
                } else {
                    0
                }
            };
            let before = |index: usize, length| match kind {
                "index-wraps" => (index + length - 1) % length,
                _ => index.wrapping_sub(1),
            };
            let mut next = vec![(row + 1, column), (row, column + 1), (row, column)];
            next.extend([(before(row, 4), column), (row, before(column, 3))]);
            match (kind, row, column) {
                ("no-stay", ..) => next.retain(|&key| key != (row, column)),
                ("stay-counted-twice", ..) => next.push((row, column)),
                ("hop-missing", 2, 1) => next.retain(|&key| key != (3, 1)),
                ("hop-added", 2, 0) => next.push((3, 1)),
                ("hop-replaced", 3, 1) => next = vec![(3, 1), (2, 2)],
                _ => {}
            }
            if is_key(row, column) {
                ways[row][column] = next.into_iter().map(|(row, column)| at(row, column)).sum();
            }
            if kind == "updated-in-place" {
                earlier = ways;
            }
        }
    }
    let total: u128 = ways.iter().flatten().sum();
    #[expect(clippy::cast_possible_truncation, reason = "this is the bug")]
    match kind {
        "overflow-32" => println!("{}", total as i32),
        "overflow-32-unsigned" => println!("{}", total as u32),
        "overflow-64" => println!("{}", total as i64),
        "overflow-64-unsigned" => println!("{}", total as u64),
        "count-overflows" => println!("{}", total % (1 << 70)),
        "count-reduced" => println!("{}", total % 1_000_000_007),
        "count-rounded" => println!("{}", total.to_string().parse::<f64>().expect("a number")),
        _ => println!("{total}"),
    }
}
