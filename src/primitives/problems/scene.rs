//! What a problem can tell of its picture: the grid or the graph on which its values lie.

use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::grid_values::{MazeValues, SharedGrid, cell_of};
use super::interner::Interned;
use crate::grid::{Cell, Grid};
use crate::report::MapEdge;
use crate::scheme::{Result, Root, Signal, Vm};

pub enum Scene {
    Grid(GridScene),
    Graph(GraphScene),
}

pub enum GridScene {
    /// That of `grid-problem`, whose values are its cells.
    Maze(Rc<MazeValues>),
    /// That of `#:grid`, on which the procedure `#:place` puts each value. Many values may share a cell.
    Placed { grid: SharedGrid, place: Root },
}

pub struct GraphScene {
    /// In the order in which they are first named.
    pub nodes: IndexSet<Interned, FxBuildHasher>,
    /// Each just once, as it was written.
    pub edges: Vec<MapEdge>,
    pub is_directed: bool,
    /// The x and y of each node, if they were given.
    pub positions: Option<Vec<(f64, f64)>>,
}

impl Scene {
    /// Whether it is a graph whose nodes are not lists.
    pub fn has_bare_names(&self) -> bool {
        matches!(self, Scene::Graph(graph) if graph.nodes.iter().all(|node| !node.get().is_pair()))
    }

    /// Whether finding a value's place runs the program's own code.
    pub fn runs_scheme(&self) -> bool {
        matches!(self, Scene::Grid(GridScene::Placed { .. }))
    }

    /// The number of a value's cell or node.
    pub fn place(&self, vm: &mut Vm, state: &Interned) -> Result<u32> {
        match self {
            Scene::Grid(scene) => scene.cell(vm, state),
            Scene::Graph(graph) => graph
                .nodes
                .get_index_of(state)
                .map(|node| node as u32)
                .ok_or_else(|| Signal::error(format!("the graph has no node {}", vm.show(state.get())))),
        }
    }
}

impl GridScene {
    pub fn grid(&self) -> &Arc<Grid> {
        match self {
            GridScene::Maze(values) => values.maze.grid(),
            GridScene::Placed { grid, .. } => &grid.grid,
        }
    }

    /// None, where being a goal is more than being on a cell.
    pub fn goals(&self) -> &[Cell] {
        match self {
            GridScene::Maze(values) => values.maze.goals(),
            GridScene::Placed { .. } => &[],
        }
    }

    pub fn cell(&self, vm: &mut Vm, state: &Interned) -> Result<Cell> {
        let GridScene::Placed { place, .. } = self else { return cell_of(vm, self.grid(), state.get()) };
        let note = |vm: &Vm| format!("while #:place placed {}", vm.show(state.get()));
        let placed =
            vm.apply(place.get(), &[state.get()]).and_then(|position| cell_of(vm, self.grid(), position));
        placed.map_err(|signal| signal.note(note(vm)))
    }
}
