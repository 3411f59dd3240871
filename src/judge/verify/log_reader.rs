//! Reading a log as a stream of boards and scores.

use std::sync::Arc;

use anstream::adapter::strip_str;

use super::reading::{
    Found, LogKind, Rated, ReadLine, RowReading, TokenLine, best_for_log, tokenize_lines,
};
use super::score_label::ScoreLabel;
use super::size::BoardSize;
use crate::board::Board;
use crate::language::diagnostic::wording::{counted, quoted};
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};
use crate::language::source::Source;

/// A pipe can be read only once, so the reading is chosen from the start of a long log.
const SAMPLE_BYTES: usize = 1 << 20;
/// The numbers of lines from which a reading is sought, until one is convincing.
const SAMPLE_LINES: [usize; 3] = [300, 3000, 30_000];
/// How many lines are split into tokens at a time.
const BATCH_LINES: usize = 1000;
/// How many boards are shown if the reading is not trusted.
pub(super) const BOARDS_SHOWN: usize = 3;

pub(super) enum LogItem {
    Board(PrintedBoard),
    /// The report on something that looks like a board, but cannot be read.
    Unreadable(Diagnostic),
    Score(u64, Span),
}

#[derive(Clone)]
pub(super) struct PrintedBoard {
    pub board: Board,
    pub first_row: Span,
    pub last_row: Span,
}

/// Passes the items of a log to `take`, and gives the size of its boards if it has any.
pub(super) fn read_log(
    mut log: Source,
    kind: LogKind,
    size: Option<BoardSize>,
    label: &ScoreLabel,
    take: &mut dyn FnMut(LogItem),
) -> Result<Option<BoardSize>, Diagnostic> {
    let mut reader = loop {
        let Some(sample) = next_sample(&mut log)? else {
            return Ok(None);
        };
        if let Some(reading) = choose_reading(sample.content(), kind, size) {
            let mut reader = LogReader::new(reading, label, take);
            reader.read(sample);
            break reader;
        }
    };
    while let Some(chunk) = log.next_lines(&mut || {})? {
        reader.read(without_colour(chunk));
    }
    reader.pass_on(reader.lines.len());
    reader.report_strays();
    Ok(Some(reader.reading.layout.size))
}

fn next_sample(log: &mut Source) -> Result<Option<SourceChunk>, Diagnostic> {
    let Some(mut sample) = log.next_lines(&mut || {})? else {
        return Ok(None);
    };
    while sample.content().len() < SAMPLE_BYTES
        && let Some(lines) = log.next_lines(&mut || {})?
    {
        sample.append(&lines);
    }
    Ok(Some(without_colour(sample)))
}

fn choose_reading(sample: &str, kind: LogKind, size: Option<BoardSize>) -> Option<RowReading> {
    let mut best = None;
    for line_count in SAMPLE_LINES {
        let text = first_lines(sample, line_count);
        best = best_for_log(&tokenize_lines(text), kind, size);
        let is_convincing = best.as_ref().is_some_and(Rated::is_convincing);
        if is_convincing || text.len() == sample.len() {
            break;
        }
    }
    best.map(|rated| rated.reading)
}

fn first_lines(text: &str, count: usize) -> &str {
    let length = text.split_inclusive('\n').take(count).map(str::len).sum();
    &text[..length]
}

fn without_colour(chunk: SourceChunk) -> SourceChunk {
    if !chunk.content().contains('\x1B') {
        return chunk;
    }
    // Each line is stripped alone, so that a broken code cannot swallow a line end.
    let mut plain = String::new();
    for line in chunk.content().lines() {
        plain.extend(strip_str(line));
        plain.push('\n');
    }
    SourceChunk::new(chunk.file().into(), chunk.position(0).line, plain)
}

struct LogReader<'a> {
    reading: RowReading,
    label: &'a ScoreLabel,
    take: &'a mut dyn FnMut(LogItem),
    /// The lines that have not been passed on, since a board may go on in the next chunk.
    lines: Vec<ReadLine>,
    /// The place of each of those lines, and the score on it.
    details: Vec<LineDetails>,
    boards: usize,
    /// The rows since the last board that are in no board.
    strays: Option<Strays>,
}

struct LineDetails {
    span: Span,
    score: Option<u64>,
}

struct Strays {
    count: usize,
    first: Span,
    last: Span,
}

impl<'a> LogReader<'a> {
    fn new(reading: RowReading, label: &'a ScoreLabel, take: &'a mut dyn FnMut(LogItem)) -> Self {
        Self {
            reading,
            label,
            take,
            lines: Vec::new(),
            details: Vec::new(),
            boards: 0,
            strays: None,
        }
    }

    fn read(&mut self, chunk: SourceChunk) {
        let chunk = Arc::new(chunk);
        let mut offset = 0;
        while offset < chunk.content().len() {
            let batch = first_lines(&chunk.content()[offset..], BATCH_LINES);
            let tokens: Vec<TokenLine> = tokenize_lines(batch);
            for (index, line) in batch.split_inclusive('\n').enumerate() {
                let start = offset + line.len() - line.trim_start().len();
                self.lines.push(self.reading.read_line(&tokens[index]));
                self.details.push(LineDetails {
                    span: Span::new(&chunk, start..start + line.trim().len()),
                    score: self.label.score_at(&tokens, index),
                });
                offset += line.len();
            }
            let lookahead = self.reading.layout.lookahead();
            self.pass_on(self.lines.len().saturating_sub(lookahead));
        }
    }

    /// Passes on the items that start before the line `end`.
    fn pass_on(&mut self, end: usize) {
        let (found, lines_done) = self.reading.layout.find(&self.lines, end, self.boards > 0);
        let mut next_score_line = 0;
        for at in found {
            self.pass_on_scores(next_score_line, at.line);
            next_score_line = at.line;
            let span = self.details[at.line].span.clone();
            match at.found {
                Found::Stray => self.add_stray(span),
                Found::BadTile(number) => {
                    let report = bad_tile(&number).at(&span, "in this row");
                    self.pass_on_board(LogItem::Unreadable(report));
                }
                Found::Board(board) => self.pass_on_board(LogItem::Board(PrintedBoard {
                    board,
                    first_row: span,
                    last_row: self.details[at.last_line].span.clone(),
                })),
            }
        }
        self.pass_on_scores(next_score_line, lines_done);
        self.lines.drain(..lines_done);
        self.details.drain(..lines_done);
    }

    fn pass_on_scores(&mut self, first_line: usize, end: usize) {
        for details in &self.details[first_line..end] {
            if let Some(score) = details.score {
                (self.take)(LogItem::Score(score, details.span.clone()));
            }
        }
    }

    fn pass_on_board(&mut self, item: LogItem) {
        self.report_strays();
        if self.reading.choice.takes(self.boards) {
            (self.take)(item);
        }
        self.boards += 1;
    }

    fn add_stray(&mut self, span: Span) {
        let strays = self.strays.get_or_insert_with(|| Strays {
            count: 0,
            first: span.clone(),
            last: span.clone(),
        });
        strays.count += 1;
        strays.last = span;
    }

    /// Reports the stray rows since the last board, if there are more than usual.
    fn report_strays(&mut self) {
        let Some(strays) = self.strays.take() else {
            return;
        };
        // The title of a game may be `2 0 4 8`.
        let titles = usize::from(self.boards == 0);
        if strays.count <= self.reading.usual_strays + titles {
            return;
        }
        let BoardSize { rows, columns } = self.reading.layout.size;
        let shape = format!("{} of {}", counted(rows, "row"), counted(columns, "cell"));
        let mut report = unreadable(&format!("it does not have {shape}"))
            .at(&strays.first, "a row of it")
            .with_help(
                "look for a row nearby that is missing, too short, too long or not all numbers; \
                 `--size` gives another size",
            );
        if strays.count > 1 {
            report = report.at(&strays.last, "another row");
        }
        (self.take)(LogItem::Unreadable(report));
    }
}

pub(super) fn bad_tile(number: &str) -> Diagnostic {
    unreadable(&format!("{} is not a tile", quoted(number)))
        .with_help("a tile is a power of two, and a new one is 2 or 4; leave a space between cells")
}

fn unreadable(cause: &str) -> Diagnostic {
    let message = format!("this board cannot be read: {cause}");
    Diagnostic::new(Code::UnreadableBoard, message)
}

/// The report for a reading that makes too little sense to accuse a game by.
pub(super) fn untrusted_reading(size: BoardSize, first_boards: &[&Board]) -> Diagnostic {
    let message = format!("the boards, as they were read ({size}), do not follow from each other");
    let mut report = Diagnostic::new(Code::UnreadableBoard, message).with_help(
        "if these are the game's boards, most of its moves are wrong; if not, print each row on a \
         line, with `0` or `.` for an empty cell, or give the size with `--size`",
    );
    for (number, board) in (1..).zip(first_boards) {
        report = report.showing(&format!("board {number}"), board, &[]);
    }
    report
}
