//! The search written as plainly as it can be, on lists and maps, to compare the real one with.

use std::collections::{HashMap, HashSet, VecDeque};

use taquin::{Board, Direction, GoalTest, Method, Move, Options, Prune, Ties};

/// The board after the blank goes one way, and the tile's move.
pub fn slide(board: &Board, way: Direction) -> Option<(Board, Move)> {
    let direction = way.opposite();
    let (cells, cols) = (board.cells(), board.shape().cols());
    let blank = cells.iter().position(|&tile| tile == 0).unwrap();
    let from = match way {
        Direction::Up => blank.checked_sub(cols)?,
        Direction::Down => blank + cols,
        Direction::Left if blank % cols > 0 => blank - 1,
        Direction::Right if blank % cols < cols - 1 => blank + 1,
        _ => return None,
    };
    let step = Move { tile: *cells.get(from)?, direction };
    let mut cells = cells.to_vec();
    cells.swap(blank, from);
    Some((Board::new(board.shape(), &cells).unwrap(), step))
}

/// Every board that can reach `goal`, with its distance.
pub fn distances(goal: &Board) -> HashMap<Board, usize> {
    let (mut distances, mut queue) =
        (HashMap::from([(goal.clone(), 0)]), VecDeque::from([(goal.clone(), 0)]));
    while let Some((board, distance)) = queue.pop_front() {
        for (next, _) in Direction::ALL.into_iter().filter_map(|way| slide(&board, way)) {
            distances.entry(next.clone()).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    distances
}

/// For each cell: its tile, and the rows and the columns between it and that tile's goal cell.
pub fn offsets(board: &Board, goal: &Board) -> Vec<(u16, f64, f64)> {
    let cols = board.shape().cols();
    let offset = |(cell, &tile): (usize, &u16)| {
        let home = goal.cells().iter().position(|&other| other == tile).unwrap();
        (tile, (cell / cols).abs_diff(home / cols) as f64, (cell % cols).abs_diff(home % cols) as f64)
    };
    board.cells().iter().enumerate().map(offset).collect()
}

#[derive(Debug, Default, PartialEq)]
pub struct Answer {
    pub moves: Option<Vec<Move>>,
    pub tested: u64,
    pub expanded: u64,
    pub generated: u64,
    pub queued: u64,
    pub max_frontier: u64,
}

pub struct Model<'a> {
    pub method: Method,
    pub heuristic: Option<&'a dyn Fn(&Board) -> f64>,
    pub goal: &'a Board,
    pub options: &'a Options,
}

struct Entry {
    board: Board,
    moves: Vec<Move>,
    priority: f64,
}

impl Model<'_> {
    pub fn search(&self, start: &Board) -> Answer {
        let mut answer = Answer { max_frontier: 1, ..Answer::default() };
        let last = self.options.cutoff;
        if !self.options.deepen.unwrap_or(self.method == Method::Dfs && last.is_none()) {
            self.round(start, last, &mut answer);
            return answer;
        }
        let (last, mut reached_before) = (last.unwrap_or(u32::MAX), 0);
        for cutoff in last.min(2)..=last {
            let reached = self.round(start, Some(cutoff), &mut answer);
            if answer.moves.is_some() || self.options.prune == Prune::Reached && reached <= reached_before {
                break;
            }
            reached_before = reached;
        }
        answer
    }

    fn entry(&self, board: Board, moves: Vec<Move>) -> Entry {
        let (depth, h) = (moves.len() as f64, self.heuristic.map_or(0.0, |h| h(&board)));
        let priority = match self.method {
            Method::Greedy => h,
            Method::AStar => depth + h,
            Method::WeightedAStar(weight) => depth + weight * h,
            _ => depth,
        };
        Entry { board, moves, priority }
    }

    /// Returns how many boards it reached.
    fn round(&self, start: &Board, cutoff: Option<u32>, answer: &mut Answer) -> usize {
        let (prune, early) = (self.options.prune, self.options.goal_test == GoalTest::Early);
        let blind =
            self.heuristic.is_none() || matches!(self.method, Method::Bfs | Method::Dfs | Method::Ucs);
        let closes = prune == Prune::Expanded || prune == Prune::Reached && cutoff.is_none() && blind;
        let (mut reached, mut closed) = (HashMap::from([(start.clone(), 0)]), HashSet::new());
        answer.generated += 1;
        answer.tested += u64::from(early);
        if early && start == self.goal {
            answer.moves = Some(Vec::new());
            return 1;
        }
        answer.queued += 1;
        let mut queue = VecDeque::from([self.entry(start.clone(), Vec::new())]);
        while let Some(Entry { board, moves, .. }) = queue.pop_front().filter(|_| answer.moves.is_none()) {
            if closed.contains(&board) || prune == Prune::Reached && reached[&board] < moves.len() {
                continue;
            }
            answer.tested += u64::from(!early);
            if !early && board == *self.goal {
                answer.moves = Some(moves);
                break;
            }
            if cutoff.is_some_and(|cutoff| moves.len() >= cutoff as usize) {
                continue;
            }
            answer.expanded += 1;
            closed.extend(closes.then(|| board.clone()));
            let mut new = Vec::new();
            for (next, step) in self.options.blank_order.into_iter().filter_map(|way| slide(&board, way)) {
                let path = [&moves[..], &[step]].concat();
                answer.generated += 1;
                answer.tested += u64::from(early);
                if early && next == *self.goal {
                    answer.moves = Some(path);
                    break;
                }
                let is_pruned = match prune {
                    Prune::Reached => reached.get(&next).is_some_and(|&depth| depth <= path.len()),
                    Prune::Parent => moves.last().is_some_and(|last| last.tile == step.tile),
                    _ => false,
                };
                if !is_pruned && !closed.contains(&next) {
                    reached.insert(next.clone(), path.len());
                    new.push(self.entry(next, path));
                }
            }
            answer.queued += new.len() as u64;
            self.enqueue(&mut queue, new);
            answer.max_frontier = answer.max_frontier.max(queue.len() as u64);
        }
        reached.len()
    }

    fn enqueue(&self, queue: &mut VecDeque<Entry>, new: Vec<Entry>) {
        match self.method {
            Method::Bfs => queue.extend(new),
            Method::Dfs => new.into_iter().rev().for_each(|entry| queue.push_front(entry)),
            _ => {
                for entry in new {
                    let wins_tie = |old: &Entry| {
                        self.options.ties == Ties::Oldest || old.moves.len() > entry.moves.len()
                    };
                    let stays_ahead = |old: &Entry| {
                        old.priority < entry.priority || old.priority == entry.priority && wins_tie(old)
                    };
                    queue.insert(queue.partition_point(stays_ahead), entry);
                }
            }
        }
    }
}
