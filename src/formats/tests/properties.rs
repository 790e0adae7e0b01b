//! Seeded random texts. `TAQUIN_FUZZ_SECONDS=600` runs each test for that long.

use std::time::{Duration, Instant};

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::puzzle::{BLANK, Random, Tile, seeded};

fn for_seeds(test: impl Fn(&mut Random)) {
    let seconds = std::env::var("TAQUIN_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(seconds);
    (0..).take_while(|&seed| seed < 1000 || Instant::now() < end).for_each(|seed| test(&mut seeded(seed)));
}

fn pick<'a>(random: &mut Random, choices: &[&'a str]) -> &'a str {
    choices.choose(random).unwrap()
}

/// One way to write boards.
struct Style {
    blank: &'static str,
    /// Before the board, between cells, between rows and after the board.
    marks: [&'static str; 4],
    between_boards: &'static str,
    is_numbered: bool,
}

impl Style {
    fn random(shape: Shape, random: &mut Random) -> Style {
        let mut layouts = vec![
            ["((", " ", ") (", "))"],
            ["'((", " ", ")\n  (", "))"],
            ["[[", ", ", "], [", "]]"],
            ["", " ", "\n", ""],
            ["", ",", "\r\n", ""],
            ["", ";", "\n", ""],
            ["", "\t", "\n", ""],
            ["| ", " | ", " |\n+--+\n| ", " |"],
            ["", " ", "/", ""],
            ["", ",", ";", ""],
        ];
        let grids = layouts.len();
        if shape.rows() == shape.cols() && shape.rows() > 2 {
            layouts.extend([["", " ", " ", ""], ["", ",", ",", ""], ["[", ", ", ", ", "]"]]);
        }
        let layout = random.random_range(0..layouts.len());
        let marks = layouts[layout];
        let may_be_empty = marks[1] == " | " || marks[1] == "," && marks[2] == "\r\n";
        let blanks = ["X", "x", "0", "_", ".", "*", "-", "-1", "#f", "b", ""];
        Style {
            blank: pick(random, &blanks[..blanks.len() - usize::from(!may_be_empty)]),
            marks,
            between_boards: pick(random, &["\n", "\n\n", "\nNext puzzle\n", "\n# a note\n\n"]),
            is_numbered: layout >= grids && marks[0].is_empty() && random.random(),
        }
    }

    fn write(&self, boards: &[Vec<Tile>], shape: Shape) -> String {
        let [before, between_cells, between_rows, after] = self.marks;
        let cell = |&tile: &Tile| if tile == BLANK { self.blank.to_owned() } else { tile.to_string() };
        let row = |row: &[Tile]| row.iter().map(cell).collect::<Vec<_>>().join(between_cells);
        // A few numbered lines, such as the one line `1 … 1`, may truly have two readings.
        let is_numbered = self.is_numbered && boards.len() > 4;
        let board = |(cells, number): (&Vec<Tile>, usize)| {
            let rows: Vec<String> = cells.chunks(shape.cols()).map(row).collect();
            let number = if is_numbered { format!("{number}{between_cells}") } else { String::new() };
            format!("{number}{before}{}{after}", rows.join(between_rows))
        };
        boards.iter().zip(1..).map(board).collect::<Vec<_>>().join(self.between_boards)
    }
}

/// Boards near a goal have first rows that look like whole boards, so many are drawn there.
fn random_boards(random: &mut Random) -> (Shape, Vec<Vec<Tile>>) {
    let rows = random.random_range(2..11);
    let shape = Shape::new(rows, if random.random() { rows } else { random.random_range(2..11) }).unwrap();
    let goal = if random.random() { Board::goal(shape) } else { Board::blank_first(shape) };
    let steps = *[0, 3, 10, 1000].choose(random).unwrap();
    let count = random.random_range(1..12);
    (shape, (0..count).map(|_| Board::scrambled(&goal, steps, random).cells().to_vec()).collect())
}

fn assert_reads_as(text: &str, expected: &[Option<Board>]) {
    let items = boards_in(text.as_bytes(), &Hints::default());
    let is_truly_ambiguous = items[0].as_ref().is_err_and(|error| match error.flaw {
        Flaw::MayBeHeader => text.starts_with("0,1,2,3,4,5,6,7,8"),
        // Without its first and last number a line may be a board too, and then only other lines can tell.
        Flaw::TwoReadings { .. } => expected.iter().flatten().count() == 1,
        // The left halves of two 2×4 grids with nothing between them may make a board.
        Flaw::SideBySide => {
            !text.contains("\n\n") && expected.iter().flatten().all(|board| board.cells().len() == 8)
        }
        _ => false,
    });
    if is_truly_ambiguous {
        return;
    }
    let agrees = items
        .iter()
        .map(|item| item.as_ref().ok().map(|entry| &entry.board))
        .eq(expected.iter().map(Option::as_ref));
    assert!(agrees, "{text:?}\n{:?}", items.into_iter().map(describe).collect::<Vec<_>>());
}

#[test]
fn written_boards_read_back() {
    for_seeds(|random| {
        let (shape, boards) = random_boards(random);
        let text = Style::random(shape, random).write(&boards, shape);
        assert_reads_as(&text, &boards.iter().map(|cells| Board::new(shape, cells).ok()).collect::<Vec<_>>());
    });
}

#[test]
fn a_repeated_tile_spoils_only_its_board() {
    for_seeds(|random| {
        let (shape, mut boards) = random_boards(random);
        // In two columns one repeated tile can be most of a row, so such a board may give two errors.
        if shape.cols() == 2 {
            return;
        }
        let style = Style::random(shape, random);
        let (bad, lost) = (random.random_range(0..boards.len()), random.random_range(1..shape.cells()));
        let cell = boards[bad].iter().position(|&tile| usize::from(tile) == lost).unwrap();
        boards[bad][cell] = (lost % (shape.cells() - 1) + 1) as Tile;
        let expected: Vec<_> = boards.iter().map(|cells| Board::new(shape, cells).ok()).collect();
        assert_reads_as(&style.write(&boards, shape), &expected);
    });
}

#[test]
fn a_row_lost_among_grids_makes_up_no_board() {
    for_seeds(|random| {
        let (shape, boards) = random_boards(random);
        let style =
            Style { blank: "0", marks: ["", " ", "\n", ""], between_boards: "\n", is_numbered: false };
        let text = style.write(&boards, shape);
        let mut lines: Vec<&str> = text.lines().collect();
        lines.remove(random.random_range(0..lines.len()));
        // One grid that lacks a row may truly be a smaller board, and two rows of four may be two flat boards.
        if boards.len() > 1 && shape.rows() > 2 {
            let items = boards_in(lines.join("\n").as_bytes(), &Hints::default());
            assert!(items.iter().all(Result::is_err), "{lines:?}");
        }
    });
}

/// A source that hands over a few bytes at a time.
struct Drip<'a>(&'a [u8], u64);

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        (&mut self.0).take(self.1).read(buffer)
    }
}

#[test]
fn any_text_yields_boards_or_errors_within_its_lines() {
    let words: Vec<&str> = "0~1~2~3~4~8~12~405~123405678~99999999999999999999~X~-~-1~.~4.~_~ ~ ~ ~\n~\n~\r~\t~,~;~|~/~(~)~[~]~{~}~\
        '~\"~#~#f~#|~|#~/*~*/~//~:~=~goal~Goal:~start~snail~board~id,tiles\n~start,goal\n~3x3~2 2\n~é~×~│~\u{FEFF}~list~\
        ->~R2~A~B~,0,1,2\n~c1,c2,c3,c4,c5,c6\n~{\n~start goal\n~\"proven_shortest\"~np.int64(~0 0\n~\
        positions for each tile:~1 2 3~1 2\n3 0~1 2 3 4 0 5 6 7 8"
        .split('~')
        .collect();
    for_seeds(|random| {
        let (shape, boards) = random_boards(random);
        let mut text =
            if random.random() { Style::random(shape, random).write(&boards, shape) } else { String::new() };
        for _ in 0..random.random_range(1..40) {
            let at = text.floor_char_boundary(random.random_range(0..=text.len()));
            let end = text.floor_char_boundary(at + random.random_range(0..2) * random.random_range(0..6));
            text.replace_range(at..end, pick(random, &words));
        }
        let hints = if random.random() {
            Hints::default()
        } else if random.random() {
            let mut column = || {
                random.random::<bool>().then(|| pick(random, &["0", "1", "3", "tiles", "goal"]).to_owned())
            };
            Hints { column: column(), goal_column: column(), ..Hints::default() }
        } else {
            Hints { size: Some(shape), goal: Some(Goal::Snail), pairs: random.random(), ..Hints::default() }
        };
        let lines = text.split(['\n', '\r']).count() as u64;
        let read = std::panic::catch_unwind(|| boards_in(text.as_bytes(), &hints));
        let items = read.unwrap_or_else(|_| panic!("{text:?}"));
        assert!((1..=text.len() + 1).contains(&items.len()), "{text:?}");
        let in_drips = boards_in(Drip(text.as_bytes(), random.random_range(1..9)), &hints);
        assert!(in_drips == items, "{text:?}");
        if let Ok(steps) = parse_moves(&text) {
            let _ = play(&Board::goal(shape), &steps, None, None);
        }
        for item in items {
            let line = item.as_ref().map_or_else(|error| error.line.unwrap_or(1), |entry| entry.line);
            assert!((1..=lines).contains(&line), "{text:?}");
            if let Ok(Entry { board, .. }) = item {
                assert_eq!(Board::new(board.shape(), board.cells()).as_ref(), Ok(&board), "{text:?}");
            }
        }
    });
}
