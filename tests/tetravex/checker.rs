use tilebase::tetravex::{Puzzle, Tile};

#[test]
fn each_planted_fault_is_named() {
    let [a, b, c, d] = [[1, 2, 3, 4], [5, 6, 7, 2], [3, 8, 9, 0], [7, 1, 1, 8]].map(Tile::from);
    let puzzle = Puzzle::new(2, 2, [d, c, b, a]).unwrap();
    let pinned = puzzle.clone().with_pin(3, 0).unwrap();
    assert_eq!(pinned.check(&[a, b, c, d]), Ok(()));
    let fault = |puzzle: &Puzzle, grid: &[Tile]| puzzle.check(grid).unwrap_err().to_string();
    assert_eq!(fault(&puzzle, &[a, b, c]), "the answer has 3 tiles, but the puzzle has 4");
    assert_eq!(
        fault(&puzzle, &[a, b, c, a]),
        "row 2, column 2: the puzzle has no tile [1, 2, 3, 4] left to put there"
    );
    assert!(
        fault(&puzzle, &[a, b, Tile { west: 5, ..c }, d]).starts_with("row 2, column 1: the puzzle has no")
    );
    assert!(fault(&pinned, &[c, d, a, b]).starts_with("row 1, column 1: tile [1, 2, 3, 4] is pinned there"));
    assert_eq!(
        fault(&puzzle, &[b, a, c, d]),
        "row 1, column 1: its east face is 6, but the west face beside it is 4"
    );
    assert_eq!(
        fault(&puzzle, &[c, d, a, b]),
        "row 1, column 1: its south face is 9, but the north face below it is 1"
    );
}

#[test]
fn every_seam_is_checked_and_no_outer_face() {
    for (cell, face) in (0..12).flat_map(|cell| (0..4).map(move |face| (cell, face))) {
        let mut labels = [[0; 4]; 12];
        labels[cell][face] = 1;
        let grid = labels.map(Tile::from);
        let is_outer = [cell < 4, cell % 4 == 3, cell >= 8, cell % 4 == 0][face];
        assert_eq!(Puzzle::new(3, 4, grid).unwrap().check(&grid).is_ok(), is_outer, "{cell} {face}");
    }
}
