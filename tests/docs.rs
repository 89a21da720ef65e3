//! Runs the `console` examples of the README and the docs.

mod common;

#[test]
fn console_examples_hold() {
    // Built first, so that no example shows the note about it.
    for goal in ["last", "snail", "1 0 2 3 4 5 6 7 8"] {
        common::tilebase().args(["build-db", "--goal", goal]).assert().success();
    }
    trycmd::TestCases::new()
        .register_bin("tilebase", std::path::Path::new(common::BINARY))
        .env("TILEBASE_DB_DIR", common::db_dir().to_str().unwrap())
        .case("README.md")
        .case("docs/*.md");
}
