//! Public data sets, each beside a plain split of its text.

use serde_json::{Value, json};
use tilebase::Board;

use crate::{column, common, text_files};

fn numbers(text: &str) -> Vec<u8> {
    text.split_whitespace().map(|number| number.parse().unwrap()).collect()
}

#[test]
fn princeton_files() {
    let Some(folder) = common::reference_data("princeton") else { return };
    for path in text_files(folder) {
        let text = std::fs::read_to_string(&path).unwrap();
        let (board, numbers) = (text.parse::<Board>().unwrap(), numbers(&text));
        assert_eq!((board.shape().rows(), board.cells()), (usize::from(numbers[0]), &numbers[1..]), "{path}");
    }
}

#[test]
fn tables_with_goals() {
    for name in ["korf100.tsv", "distance80.tsv", "faults.tsv"] {
        let Some(path) = common::reference_data(name) else { return };
        let text = std::fs::read_to_string(&path).unwrap();
        let rows: Vec<Vec<&str>> = text.lines().skip(1).map(|line| line.split('\t').collect()).collect();
        // Stopped at once: only the reading matters here.
        let mut command = common::tilebase();
        command.args(["solve", "--algo", "bfs", "--max-depth", "0", "--format", "json"]).arg(path);
        let records = common::json_lines(&mut command, 0);
        assert_eq!(
            column(&records, "board"),
            rows.iter().map(|row| json!(numbers(row[0]))).collect::<Value>()
        );
        for (record, row) in records.iter().zip(&rows) {
            assert_eq!(record["solvable"], row[2] != "unsolvable", "{name}: {row:?}");
            assert_eq!(record["goal"][0] == 0, row[1] == "first", "{name}: {row:?}");
        }
    }
}
