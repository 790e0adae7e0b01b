//! What has been searched and studied so far, in bounded memory.

use std::collections::VecDeque;

use super::map::SearchMap;
use super::numbers::grouped;
use super::picture::Picture;
use super::record::SearchRecord;
use super::search_check::SearchVerdict;
use super::study::Study;
use super::subject::Subject;
use crate::platform::MIB;
use crate::puzzle::Move;

/// The latest searches and studies. Past a limit, the oldest are dropped.
#[derive(Clone, Default)]
pub struct Log {
    records: VecDeque<SearchRecord>,
    bytes: usize,
    dropped: u64,
    /// Each with the number of its search. They have their own limit, so that none pushes a search out.
    maps: VecDeque<(u64, SearchMap)>,
    map_bytes: usize,
    dropped_maps: u64,
    studies: VecDeque<(Moment, Study)>,
    dropped_studies: u64,
    paragraphs: Vec<(Moment, String)>,
    text_bytes: usize,
    least_costs: VecDeque<LeastCost>,
    /// That of the latest `check-search`.
    pub verdict: Option<SearchVerdict>,
    /// Whose report it is.
    pub author: Option<String>,
    /// That of the last `write-report`, for a host that shows the report itself.
    pub title: Option<String>,
}

/// What a cheapest solution of a problem costs, as a study of heuristics has found.
#[derive(Clone)]
struct LeastCost {
    serial: u64,
    /// The start's value.
    start: String,
    cost: f64,
}

/// A place in the order in which things were logged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    /// The searches up to here.
    searches: u64,
    /// The studies and paragraphs up to here; 0 for a search, which comes before all that follow it.
    others: u64,
}

impl Moment {
    /// Searches are numbered from 1.
    pub fn of_search(number: u64) -> Moment {
        Moment { searches: number, others: 0 }
    }
}

impl Log {
    pub const MAX_SEARCHES: usize = 10_000;
    /// The last search is kept whatever its size.
    pub const MAX_BYTES: usize = 64 * MIB;
    /// So is the last map.
    pub const MAX_MAP_BYTES: usize = 64 * MIB;
    /// A page shows no more searches.
    const MAX_MAPS: usize = 1000;
    pub const MAX_STUDIES: usize = 50;
    /// Over all paragraphs.
    pub const MAX_TEXT_BYTES: usize = MIB;
    /// In characters.
    const MAX_CALL: usize = 2000;

    pub fn add(&mut self, mut record: SearchRecord) {
        shorten(&mut record.call);
        shorten(&mut record.settings);
        self.bytes += weight(&record);
        self.records.push_back(record);
        while self.records.len() > Log::MAX_SEARCHES || self.bytes > Log::MAX_BYTES && self.records.len() > 1
        {
            self.bytes -= self.records.pop_front().as_ref().map_or(0, weight);
            self.dropped += 1;
        }
    }

    /// Gives the last search its map.
    pub fn add_map(&mut self, map: SearchMap) {
        self.map_bytes += map.bytes();
        self.maps.push_back((self.total(), map));
        while self.maps.len() > Log::MAX_MAPS || self.map_bytes > Log::MAX_MAP_BYTES && self.maps.len() > 1 {
            self.map_bytes -= self.maps.pop_front().map_or(0, |(_, map)| map.bytes());
            self.dropped_maps += 1;
        }
    }

    /// The map of the search with this number.
    pub(super) fn map(&self, number: u64) -> Option<&SearchMap> {
        let index = self.maps.binary_search_by_key(&number, |entry| entry.0).ok()?;
        Some(&self.maps[index].1)
    }

    /// The number of the earliest search that still has its map, once others have lost theirs.
    pub(super) fn maps_kept_from(&self) -> Option<u64> {
        self.maps.front().filter(|_| self.dropped_maps > 0).map(|entry| entry.0)
    }

    pub fn add_study(&mut self, mut study: Study) {
        shorten(&mut study.call);
        self.studies.push_back((self.next_place(), study));
        if self.studies.len() > Log::MAX_STUDIES {
            self.studies.pop_front();
            self.dropped_studies += 1;
        }
    }

    /// Notes what a cheapest solution costs, from the value `start` of the problem with this serial number.
    pub fn note_least_cost(&mut self, serial: u64, start: String, cost: f64) {
        self.least_costs.push_back(LeastCost { serial, start, cost });
        if self.least_costs.len() > Log::MAX_STUDIES {
            self.least_costs.pop_front();
        }
    }

    /// The cost of a problem's cheapest solution, if that has been noted.
    pub(super) fn least_cost(&self, subject: &Subject) -> Option<f64> {
        let Subject::Problem { serial, start, .. } = subject else { return None };
        let noted =
            self.least_costs.iter().find(|noted| noted.serial == *serial && noted.start == start.line());
        noted.map(|noted| noted.cost)
    }

    /// Puts a paragraph after what has been logged so far. No paragraph is ever dropped, so past a limit it
    /// is refused, with the reason.
    pub fn add_text(&mut self, text: String) -> Result<(), String> {
        let bytes = self.text_bytes + size_of::<(Moment, String)>() + text.len();
        if bytes > Log::MAX_TEXT_BYTES {
            return Err(format!("a report holds at most {} MiB of text", Log::MAX_TEXT_BYTES / MIB));
        }
        self.text_bytes = bytes;
        self.paragraphs.push((self.next_place(), text));
        Ok(())
    }

    /// Forgets everything, the author too.
    pub fn clear(&mut self) {
        *self = Log::default();
    }

    fn next_place(&self) -> Moment {
        let others = self.dropped_studies + (self.studies.len() + self.paragraphs.len()) as u64;
        Moment { searches: self.total(), others: others + 1 }
    }

    pub(super) fn paragraphs(&self) -> &[(Moment, String)] {
        &self.paragraphs
    }

    pub fn last(&self) -> Option<&SearchRecord> {
        self.records.back()
    }

    /// The last search that was told to record anything, unless that left no tree. Then it gives the reason.
    pub fn last_with_tree(&self) -> Result<&SearchRecord, &'static str> {
        for (number, record) in (1..=self.total()).rev().zip(self.records().rev()) {
            if !record.tree.nodes.is_empty() {
                return Ok(record);
            }
            if self.map(number).is_some_and(SearchMap::is_asked) {
                return Err("on a grid or a graph, #:record #t keeps the map, and no tree");
            }
        }
        Err("no search has recorded its tree")
    }

    /// The oldest first.
    pub fn records(&self) -> impl ExactSizeIterator<Item = &SearchRecord> + DoubleEndedIterator {
        self.records.iter()
    }

    pub fn studies(&self) -> impl ExactSizeIterator<Item = &(Moment, Study)> {
        self.studies.iter()
    }

    /// How many searches there have been, the dropped ones too.
    pub fn total(&self) -> u64 {
        self.dropped + self.records.len() as u64
    }

    pub fn dropped_studies(&self) -> u64 {
        self.dropped_studies
    }

    /// A sentence for the user, once searches have been dropped.
    pub fn overflow_note(&self) -> Option<String> {
        (self.dropped > 0).then(|| {
            format!(
                "the log reached its limit of {} searches or {} MiB, and dropped the first {}",
                grouped(Log::MAX_SEARCHES as u64),
                Log::MAX_BYTES / MIB,
                grouped(self.dropped)
            )
        })
    }
}

fn shorten(text: &mut String) {
    if let Some((cut, _)) = text.char_indices().nth(Log::MAX_CALL) {
        *text = format!("{} …", &text[..cut]);
    }
}

/// About the bytes that a record takes.
fn weight(record: &SearchRecord) -> usize {
    let text = |text: &String| size_of::<String>() + text.len();
    let picture = Picture::bytes;
    let subject = match &record.subject {
        Subject::Board { start, moves, .. } => {
            2 * size_of_val(start.cells()) + moves.as_ref().map_or(0, Vec::capacity) * size_of::<Move>()
        }
        Subject::Problem { start, actions, steps, .. } => {
            steps.iter().chain([start]).map(picture).chain(actions.iter().flatten().map(text)).sum()
        }
    };
    let texts =
        [&record.call, &record.method, &record.settings].into_iter().chain(&record.heuristic).map(text);
    let nodes = record.tree.nodes.iter().chain(&record.tree.asides);
    let tree = nodes.map(|node| size_of_val(node) + picture(&node.state)).chain([record.tree.turn_bytes()]);
    size_of::<SearchRecord>() + subject + texts.chain(tree).sum::<usize>()
}
