//! Live analysis of the position on the board.

use crate::app::App;
use crate::engine::{Limits, Report, Request};
use crate::record::Record;
use crate::rules::{Handling, Packed, Setup};

pub(in crate::app) const LINES: usize = 3;
/// After this long on one position the search rests, to spare the battery.
const LONGEST: u64 = 120_000;
/// On a board up to this size, every legal cell gets a value.
const SMALL_BOARD: u8 = 8;

#[derive(Debug, Default)]
pub(in crate::app) struct Analysis {
    pub(in crate::app) report: Report,
    pub(super) is_finished: bool,
}

pub(in crate::app) fn values_every_cell(setup: &Setup) -> bool {
    setup.kind.handling == Handling::Place && setup.size <= SMALL_BOARD
}

pub(super) fn request(record: &Record) -> Request {
    let lines =
        if values_every_cell(&record.setup) { usize::from(SMALL_BOARD).pow(2) } else { LINES };
    Request {
        limits: Limits { movetime: Some(LONGEST), ..Limits::default() },
        lines,
        ..Request::default()
    }
}

impl App {
    pub(in crate::app) fn toggle_analysis(&mut self) {
        let analysis = &mut self.computer.analysis;
        *analysis = analysis.is_none().then(Analysis::default);
    }

    /// The analysis, where it may be shown.
    pub(in crate::app) fn analysis(&self) -> Option<&Analysis> {
        self.computer.analysis.as_ref().filter(|_| self.editor.is_none() && self.drill.is_none())
    }

    pub(super) fn wants_analysis(&self) -> bool {
        let is_open = self.table().sitting.outcome().is_none();
        is_open && !self.computer.is_hidden && self.analysis().is_some_and(|it| !it.is_finished)
    }

    /// A search that resumes after a pause starts shallow, and is not shown until it has caught up.
    pub(super) fn deepen_analysis(&mut self, report: Report, is_last: bool) {
        if let Some(analysis) = &mut self.computer.analysis {
            analysis.is_finished = is_last;
            if is_last || report.depth >= analysis.report.depth {
                analysis.report = report;
            }
        }
    }

    /// Adds the line that starts with this move. The lines change places as the search deepens.
    pub(in crate::app) fn add_analysed(&mut self, first: Packed) {
        let lines = self.analysis().into_iter().flat_map(|analysis| &analysis.report.lines);
        if let Some(line) = lines.into_iter().find(|line| line.moves[0] == first).cloned() {
            let here = self.table().sitting.cursor.node();
            self.change_position(|table| table.sitting.add_line(here, &line.moves));
        }
    }
}
