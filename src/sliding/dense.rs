//! A number for each 3x3 board, from two look-ups, so that a visited set fits in 82 kB of bits.
//!
//! The first four cells are ranked among the 3,024 ways to fill them. The centre counts as it is.
//! That leaves four tiles for the last four cells, and only their order matters. One number in
//! four or so is used, which is the price of needing no arithmetic on the tiles.

use std::sync::LazyLock;

const ORDERS: usize = 24;
pub(super) const INDEX_BOUND: usize = 3024 * 9 * ORDERS;

/// Both tables are indexed by four packed cells.
pub(super) struct DenseIndex {
    choices: Box<[u16; 1 << 16]>,
    orders: Box<[u8; 1 << 16]>,
}

pub(super) static DENSE_INDEX: LazyLock<DenseIndex> = LazyLock::new(DenseIndex::new);

/// Most pages of the tables are never touched, so they are not written here either.
fn zeros<T: Copy + Default>() -> Box<[T; 1 << 16]> {
    vec![T::default(); 1 << 16].try_into().unwrap_or_else(|_| unreachable!("the lengths agree"))
}

impl DenseIndex {
    fn new() -> DenseIndex {
        let mut index = DenseIndex { choices: zeros(), orders: zeros() };
        let quartets = (0..9usize.pow(4)).map(|n| [n % 9, n / 9 % 9, n / 81 % 9, n / 729]);
        let distinct = quartets.filter(|tiles| (1..4).all(|cell| !tiles[..cell].contains(&tiles[cell])));
        for (choice, tiles) in distinct.enumerate() {
            let packed = tiles.iter().rfold(0, |packed, tile| packed << 4 | tile);
            let smaller_after =
                |cell: usize| tiles[cell..].iter().filter(|&&tile| tile < tiles[cell]).count();
            index.choices[packed] = choice as u16;
            index.orders[packed] = (6 * smaller_after(0) + 2 * smaller_after(1) + smaller_after(2)) as u8;
        }
        index
    }

    #[inline(always)]
    pub(super) fn of(&self, cells: u64) -> usize {
        let choice = usize::from(self.choices[usize::from(cells as u16)]);
        let order = usize::from(self.orders[usize::from((cells >> 20) as u16)]);
        (choice * 9 + (cells >> 16 & 15) as usize) * ORDERS + order
    }
}
