//! Hands the report and the program's files to the page while the program runs, since Stop ends the
//! worker and all that it has not handed over.

use std::time::Duration;

use taquin::{MemoryFiles, Report};
use web_time::Instant;

use crate::host;

/// Handing over may take this long, and then a tenth of the program's time.
const FREE_TIME: Duration = Duration::from_millis(100);

pub struct Results<'a> {
    files: &'a MemoryFiles,
    /// How many entries the last report had that was handed over.
    entries: u64,
    started: Instant,
    spent: Duration,
}

impl Results<'_> {
    pub fn new<'a>(files: &'a MemoryFiles, report: &Report) -> Results<'a> {
        Results { files, entries: report.entries(), started: Instant::now(), spent: Duration::ZERO }
    }

    /// Between two forms.
    pub fn send_if_affordable(&mut self, report: &Report) {
        if self.spent <= FREE_TIME + self.started.elapsed() / 10 {
            let began = Instant::now();
            if report.entries() != self.entries {
                self.send_report(report);
            }
            self.send_files();
            self.spent += began.elapsed();
        }
    }

    /// After the last form. A paragraph changes the report too, though it is no entry.
    pub fn send_all(mut self, report: &Report) {
        self.send_report(report);
        self.send_files();
    }

    fn send_report(&mut self, report: &Report) {
        self.entries = report.entries();
        host::report((self.entries > 0).then(|| report.html()));
    }

    fn send_files(&self) {
        for name in self.files.take_changed() {
            host::file(&name, self.files.get(&name));
        }
    }
}
