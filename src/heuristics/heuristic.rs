//! The native heuristics by name, and binding one to a goal.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::custom::CustomHeuristic;
use super::error::HeuristicError;
use super::estimate::{Estimate, Estimator};
use super::gaschnig::Gaschnig;
use super::linear_conflict::LinearConflict;
use super::nilsson::Nilsson;
use super::pattern::{Database, Patterns, TableSize, Tables};
use super::tile_costs::{Metric, TileCosts};
use super::walking_distance::WalkingDistance;
use crate::puzzle::{Board, Distances, Tile};
use crate::watch::Watch;

/// An estimate of the moves that a board needs, for whatever goal is in force.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Heuristic {
    /// The tiles that are not on their goal cell.
    OutOfPlace,
    /// The tiles' city-block distances, summed.
    Manhattan,
    /// [`Heuristic::Manhattan`] plus the blank's distance: Scheme's `manhattandistance`. It overestimates.
    ManhattanWithBlank,
    /// The tiles' straight-line distances, summed.
    Euclidean,
    /// The swaps with the blank, from anywhere, that solve the board.
    Gaschnig,
    /// [`Heuristic::Manhattan`] + 2 × the fewest tiles that must leave their goal row or column.
    LinearConflict,
    /// Takahashi's walking distance, up to 4×4.
    WalkingDistance,
    /// The built-in additive pattern databases, up to 32 cells, cached in [`Tables::default`].
    PatternDatabase,
    /// The exact distance, up to 10 cells.
    TrueDistance,
    /// [`Heuristic::Manhattan`] + 3 × Nilsson's sequence score, for the 3×3 snail goal. It overestimates.
    Nilsson,
    /// A sum of costs of your own, for the goal that they were tabulated for.
    Tiles(Arc<TileCosts>),
    /// Additive pattern databases for groups of tiles, and with a cache, of your choice.
    Patterns(Arc<Patterns>),
    /// The greatest of several.
    Max(Vec<Heuristic>),
    /// A closure: see [`Heuristic::from_fn`].
    Custom(Arc<CustomHeuristic>),
}

impl Heuristic {
    /// Those that a name alone stands for.
    pub(crate) const NAMED: &[Heuristic] = &[
        Heuristic::OutOfPlace,
        Heuristic::ManhattanWithBlank,
        Heuristic::Manhattan,
        Heuristic::Euclidean,
        Heuristic::Gaschnig,
        Heuristic::LinearConflict,
        Heuristic::WalkingDistance,
        Heuristic::PatternDatabase,
        Heuristic::TrueDistance,
        Heuristic::Nilsson,
    ];

    /// A heuristic that calls `h` with a board and the goal. A value below 0, or NaN, counts as 0.
    pub fn from_fn(h: impl Fn(&Board, &Board) -> f64 + Send + Sync + 'static) -> Heuristic {
        Heuristic::Custom(Arc::new(CustomHeuristic(AssertUnwindSafe(Box::new(h)))))
    }

    /// Its name in Scheme.
    pub fn name(&self) -> &'static str {
        match self {
            Heuristic::OutOfPlace => "outofplace",
            Heuristic::Manhattan => "manhattan",
            Heuristic::ManhattanWithBlank => "manhattandistance",
            Heuristic::Euclidean => "euclidean",
            Heuristic::Gaschnig => "gaschnig",
            Heuristic::LinearConflict => "linear-conflict",
            Heuristic::WalkingDistance => "walking-distance",
            Heuristic::PatternDatabase | Heuristic::Patterns(_) => "pattern-database",
            Heuristic::TrueDistance => "true-distance",
            Heuristic::Nilsson => "nilsson",
            Heuristic::Tiles(_) => "tile-heuristic",
            Heuristic::Max(_) => "max-heuristic",
            Heuristic::Custom(_) => "closure",
        }
    }

    /// Whether it is known never to overestimate.
    pub fn is_admissible(&self) -> bool {
        match self {
            Heuristic::ManhattanWithBlank
            | Heuristic::Nilsson
            | Heuristic::Tiles(_)
            | Heuristic::Custom(_) => false,
            Heuristic::Max(parts) => parts.iter().all(Heuristic::is_admissible),
            _ => true,
        }
    }

    /// Whether it is known to be admissible, and to change by at most 1 with each move.
    pub fn is_consistent(&self) -> bool {
        // Each admissible one of ours is consistent too, and so is the greatest of such.
        self.is_admissible()
    }

    /// Readies it for `goal`. `watch` hears of, and can stop, the building of large tables.
    pub(crate) fn bind(&self, goal: &Board, watch: &Watch) -> Result<Estimator, HeuristicError> {
        let too_large = |limit| HeuristicError::Size { name: self.name(), limit, shape: goal.shape() };
        let only_for = |needed: &Board| match needed == goal {
            true => Ok(()),
            false => {
                Err(HeuristicError::Goal { name: self.name(), needed: needed.brief(), found: goal.brief() })
            }
        };
        Ok(match self {
            Heuristic::OutOfPlace => Metric::Misplaced.summed(goal),
            Heuristic::Manhattan => Metric::CityBlock.summed(goal),
            Heuristic::ManhattanWithBlank => Metric::CityBlockWithBlank.summed(goal),
            Heuristic::Euclidean => Metric::StraightLine.summed(goal),
            Heuristic::Gaschnig => Arc::new(Gaschnig::new(goal)),
            Heuristic::LinearConflict => Arc::new(LinearConflict::new(goal)),
            Heuristic::WalkingDistance => {
                Arc::new(WalkingDistance::new(goal).ok_or_else(|| too_large("boards up to 4×4"))?)
            }
            Heuristic::PatternDatabase => {
                Arc::new(Database::built_in(goal, TableSize::Standard, &Tables::default(), watch)?)
            }
            Heuristic::Patterns(patterns) => patterns.database(goal, watch)?,
            Heuristic::TrueDistance => Distances::to(goal)
                .ok_or_else(|| too_large("boards of up to 10 cells, such as 3×3 and 2×5"))?,
            Heuristic::Nilsson => {
                only_for(&Nilsson::goal())?;
                Arc::new(Nilsson::new())
            }
            Heuristic::Tiles(costs) => {
                only_for(costs.goal())?;
                costs.clone()
            }
            Heuristic::Custom(closure) => Arc::new((closure.clone(), goal.clone())),
            Heuristic::Max(parts) => {
                Arc::new(Greatest(parts.iter().map(|part| part.bind(goal, watch)).collect::<Result<_, _>>()?))
            }
        })
    }
}

/// An unsolvable board is infinitely far.
impl Estimate for Distances {
    fn estimate(&self, cells: &[Tile]) -> f64 {
        let board = Board::from_permutation(self.shape(), cells.into());
        self.distance(&board).map_or(f64::INFINITY, |distance| distance as f64)
    }
}

struct Greatest(Vec<Estimator>);

impl Estimate for Greatest {
    fn estimate(&self, cells: &[Tile]) -> f64 {
        self.0.iter().map(|part| part.estimate(cells)).fold(0.0, f64::max)
    }
}
