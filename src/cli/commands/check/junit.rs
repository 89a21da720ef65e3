//! Reports as JUnit XML: a suite for each solver, with a test for the whole run and one for each distance.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::judge::CheckReport;
use crate::notation::printable;

pub(super) fn xml(reports: &[CheckReport]) -> anyhow::Result<String> {
    let mut junit = Report::new("tilebase check");
    junit.add_test_suites(reports.iter().map(suite));
    Ok(junit.to_string()?)
}

fn suite(report: &CheckReport) -> TestSuite {
    let name = printable(&report.name()).into_owned();
    let text = printable(&report.to_string()).into_owned();
    let mut whole = TestCase::new("whole run", TestCaseStatus::success());
    if report.ok {
        whole.set_system_out(text);
    } else {
        let verdict = report.smallest_failure.as_ref().map(|failure| failure.verdict.to_string());
        whole.status = failure(verdict.as_deref().unwrap_or("nothing-proved"), &report.verdict_counts());
        whole.status.set_description(text);
    }
    let layers = report.by_distance.iter().map(|layer| {
        let status = match &layer.first_failure {
            Some((verdict, detail)) => failure(
                &verdict.to_string(),
                &format!("{} of {} failed, first {detail}", layer.failed, layer.cases),
            ),
            None if layer.passed == 0 => TestCaseStatus::skipped(),
            None => TestCaseStatus::success(),
        };
        let mut test =
            TestCase::new(layer.distance.map_or(layer.label(), |d| format!("distance {d}")), status);
        test.time = layer.seconds.map(Duration::from_secs_f64);
        test.set_assertions(layer.cases as usize);
        test
    });
    let mut suite = TestSuite::new(&name);
    suite.set_time(Duration::from_secs_f64(
        report.by_distance.iter().filter_map(|layer| layer.seconds).sum::<f64>().abs(),
    ));
    for mut test in std::iter::once(whole).chain(layers) {
        test.set_classname(&name);
        suite.add_test_case(test);
    }
    suite
}

fn failure(kind: &str, message: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_type(kind).set_message(printable(message));
    status
}
