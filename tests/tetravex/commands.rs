use assert_cmd::Command;
use serde_json::{Value, json};

use crate::common::{json_lines, stdout, tilebase};

fn tetravex(arguments: &str) -> Command {
    let mut command = tilebase();
    command.arg("tetravex").args(arguments.split(' '));
    command
}

fn column<'a>(records: &'a [Value], name: &str) -> Vec<&'a Value> {
    records.iter().map(|record| &record[name]).collect()
}

#[test]
fn all_algorithms_stand_side_by_side() {
    let records = json_lines(
        &mut tetravex("solve test_data/tetravex/zoj.txt --algo all --count-solutions --format json"),
        0,
    );
    assert_eq!(column(&records, "solvable"), [true, false]);
    assert_eq!(column(&records, "solution_count"), [1, 0]);
    assert_eq!(column(&records, "source"), ["test_data/tetravex/zoj.txt:1", "test_data/tetravex/zoj.txt:11"]);
    assert_eq!((records[0]["grid"].as_array().unwrap().len(), &records[1]["grid"]), (9, &Value::Null));
    let results = records[1]["results"].as_array().unwrap();
    assert_eq!(
        column(results, "algorithm"),
        ["fast", "astar", "bfs", "dfs", "greedy", "beam", "hill-climbing", "branch-and-bound"]
    );
    for (number, result) in results.iter().enumerate() {
        let expected =
            if matches!(number, 5 | 6) { ["gave-up", "unchecked"] } else { ["unsolvable", "agrees"] };
        assert_eq!([&result["outcome"], &result["check"]], expected);
    }
}

#[test]
fn a_stopped_search_claims_nothing() {
    let puzzle = stdout(&mut tetravex("generate --size 11x11"), 0);
    let record =
        &json_lines(tetravex("solve --timeout 0.05 --count-solutions --format json").write_stdin(puzzle), 0)
            [0];
    assert_eq!([&record["solvable"], &record["grid"], &record["solution_count"]], [&Value::Null; 3]);
    assert_eq!([&record["results"][0]["outcome"], &record["results"][0]["check"]], ["limit", "unchecked"]);
}

#[test]
fn a_wrong_face_order_is_pointed_out() {
    let record =
        &json_lines(&mut tetravex("solve test_data/tetravex/course.txt --faces nwes --format json"), 0)[0];
    assert_eq!([&record["faces"], &record["solvable"]], [&json!("nwes"), &json!(false)]);
    let order = record["solvable_with_faces"].as_str().unwrap();
    let text = stdout(&mut tetravex(&format!("solve test_data/tetravex/course.txt --faces {order}")), 0);
    assert!(text.contains(&format!("faces {order}: solvable")), "{text}");
}

#[test]
fn bad_inputs_are_reported_in_their_place() {
    let mut command = tetravex("solve - missing.txt test_data/tetravex/epita.txt --format json");
    let records = json_lines(command.write_stdin("1\n1 2 3\n"), 2);
    assert_eq!(column(&records, "source"), ["stdin:2", "missing.txt", "test_data/tetravex/epita.txt:1"]);
    assert_eq!([&records[1]["error"], &records[2]["solvable"]], [&json!("no such file"), &json!(true)]);
    tetravex("solve test_data").assert().code(3);
    for arguments in [
        "solve - --faces news2",
        "solve - --algo idastar",
        "generate --size 12x3",
        "generate --size 3 --labels 65",
        "check - -",
    ] {
        tetravex(arguments).assert().code(2);
    }
}

#[test]
fn seeded_puzzles_never_change() {
    let golden = |arguments: &str, line: &str| {
        assert_eq!(stdout(&mut tetravex(arguments), 0).lines().last(), Some(line))
    };
    golden(
        "generate --size 2x3",
        r#"{"rows":2,"cols":3,"tiles":[[2,3,7,6],[3,6,6,0],[0,9,7,3],[2,0,0,6],[8,6,2,1],[6,5,1,9]],"pins":[]}"#,
    );
    golden(
        "generate --size 2x2 --labels 2 --unique --count 3 --seed 7 --threads 1",
        r#"{"rows":2,"cols":2,"tiles":[[0,1,0,1],[0,1,0,1],[0,1,0,1],[0,1,0,1]],"pins":[]}"#,
    );
}

#[test]
fn what_is_written_can_be_read_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    let puzzles = folder.path().join("puzzles");
    for (generated, solved) in [("text", "json"), ("json", "csv"), ("csv", "json")] {
        std::fs::write(
            &puzzles,
            stdout(&mut tetravex(&format!("generate --size 3x5 --count 4 --format {generated}")), 0),
        )
        .unwrap();
        let answers = stdout(tetravex(&format!("solve --format {solved}")).arg(&puzzles), 0);
        let verdicts =
            json_lines(tetravex("check --format json").arg(&puzzles).arg("-").write_stdin(answers), 0);
        assert_eq!(column(&verdicts, "ok"), [true; 4]);
    }
}

#[test]
fn check_names_the_first_fault() {
    let answer = include_str!("../../test_data/tetravex/answer.txt");
    let check = |puzzle: &str, answer: &str, code| {
        let mut command = tetravex(&format!("check test_data/tetravex/{puzzle} - --format json"));
        json_lines(command.write_stdin(answer), code).pop().unwrap()
    };
    assert_eq!(check("puzzle.json", answer, 0)["ok"], true);
    let verdict = check("epita.txt", include_str!("../../test_data/tetravex/epita.txt"), 1);
    assert!(verdict["ok"] == false && verdict["detail"].as_str().unwrap().starts_with("row 1, column 1"));
    assert_eq!(check("epita.txt", &answer[5..], 1)["detail"], "the answer has 8 tiles, but the puzzle has 9");
    assert_eq!(check("zoj.txt", answer, 1)["detail"], "stdin has no answer for it");
    assert_eq!(check("epita.txt", "1\n1 2 3 4", 1)["detail"], "the answer is 1x1, but the puzzle is 3x3");
    assert_eq!(check("epita.txt", "1234\nword", 2)["source"], "stdin:2");
}

#[test]
fn the_plot_is_well_formed_and_shows_every_face() {
    let folder = tempfile::tempdir().unwrap();
    let (puzzle, plot) = (folder.path().join("a&b.txt"), folder.path().join("plot.svg"));
    std::fs::write(&puzzle, include_str!("../../test_data/tetravex/epita.txt")).unwrap();
    let record = &json_lines(tetravex("solve --format json --plot").arg(&plot).arg(&puzzle), 0)[0];
    let svg = std::fs::read_to_string(plot).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let elements = |name| document.descendants().filter(move |node| node.has_tag_name(name));
    let texts: Vec<&str> = elements("text").filter_map(|node| node.text()).collect();
    let labels = record["grid"].as_array().unwrap().iter().flat_map(|tile| tile.as_array().unwrap());
    assert!(texts[0].ends_with("a&b.txt:1"));
    assert_eq!(texts[1..], labels.map(Value::to_string).collect::<Vec<_>>());
    assert_eq!((elements("path").count(), elements("circle").count()), (36, 1));
}
