//! The text of a block maze.

/// The file of a maze with `side` squares on a side. `is_blocked` takes a row and a column.
pub(crate) fn block_file(side: usize, is_blocked: impl Fn(usize, usize) -> bool) -> String {
    let mut file = "_".repeat(side + 2);
    for row in 0..side {
        file += "\n|";
        file.extend((0..side).map(|column| if is_blocked(row, column) { 'X' } else { ' ' }));
        file += "|";
    }
    file + "\n" + &"=".repeat(side + 2) + "\n"
}
