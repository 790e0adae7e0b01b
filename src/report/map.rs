//! The plain facts of a search on a grid or a graph, from which the report draws its map.

use std::convert::Infallible;
use std::sync::Arc;

use crate::grid::{Grid, GridProblem, Maze};
use crate::search::{self, Method, Order, Path, Problem, Step, Trail};
use crate::solver::Options;

/// The cheapest path across a larger grid would take too long to find.
const MOST_CELLS_FOR_LEAST_COST: usize = 1 << 18;

/// A *place* is a cell's number, or a node's index.
#[derive(Clone, Debug)]
pub struct SearchMap {
    pub ground: Ground,
    pub start: u32,
    /// The places that are known to be goals. Only its calls tell what a goal test accepts, and none is made
    /// for the map's sake.
    pub goals: Vec<u32>,
    /// Whether a state is just a place, and `goals` are all the goals. Then the map is the whole problem.
    pub is_whole_problem: bool,
    /// The places that the solution passes through. It is empty if there is none.
    pub path: Vec<u32>,
    /// Nothing for a problem that is too large to be recorded unasked.
    pub trail: Option<Trail>,
    /// The search's. Somebody who carries it out by hand must know some of them.
    pub options: Options,
}

#[derive(Clone, Debug)]
pub enum Ground {
    Grid(Arc<Grid>),
    Graph(GraphMap),
    /// A graph that is too large to be recorded unasked. Even copying it could take longer than its search.
    LargeGraph,
}

#[derive(Clone, Debug)]
pub struct GraphMap {
    pub names: Vec<String>,
    pub edges: Vec<MapEdge>,
    pub is_directed: bool,
    /// Each node's x and y, if the program gave them. As on a map, y grows upwards.
    pub positions: Option<Vec<(f64, f64)>>,
}

/// Its ends are the numbers of nodes.
#[derive(Clone, Debug)]
pub struct MapEdge {
    pub from: usize,
    pub to: usize,
    pub cost: f64,
    /// As the program wrote it, such as `1/3`.
    pub cost_text: String,
}

impl SearchMap {
    /// Whether the search had `#:record #t`.
    pub fn is_asked(&self) -> bool {
        self.options.record == usize::MAX
    }

    /// What a cheapest solution costs, where the map alone can tell.
    pub fn least_cost(&self) -> Option<f64> {
        match &self.ground {
            _ if !self.is_whole_problem => None,
            Ground::Grid(grid) if grid.cell_count() > MOST_CELLS_FOR_LEAST_COST => None,
            Ground::Grid(grid) => {
                let maze = Maze::new(grid.clone(), self.goals.clone());
                least_cost(&mut GridProblem::new(&maze, None), self.start)
            }
            Ground::Graph(graph) => least_cost(&mut Roads::new(graph, &self.goals), self.start),
            Ground::LargeGraph => None,
        }
    }

    /// About the memory that it takes. A grid counts in full, though other maps may share it.
    pub fn bytes(&self) -> usize {
        let ground = match &self.ground {
            Ground::Grid(grid) => grid.cell_count() * Grid::BYTES_FOR_A_CELL,
            Ground::Graph(graph) => {
                let names: usize = graph.names.iter().map(|name| size_of::<String>() + name.len()).sum();
                names + 2 * size_of_val(&graph.edges[..])
            }
            Ground::LargeGraph => 0,
        };
        let places = size_of_val(&self.goals[..]) + size_of_val(&self.path[..]);
        size_of::<SearchMap>() + ground + places + self.trail.as_ref().map_or(0, Trail::bytes)
    }
}

fn least_cost(problem: &mut impl Problem<State = u32, Error = Infallible>, start: u32) -> Option<f64> {
    let Ok(found) =
        search::run(problem, &[Path::at(start)], Order::Method(Method::Ucs), &Options::default(), None);
    found.solution.map(|solution| solution.cost)
}

/// A graph as a problem.
struct Roads<'a> {
    /// The steps from each node.
    steps: Vec<Vec<Step<u32, ()>>>,
    goals: &'a [u32],
}

impl Roads<'_> {
    fn new<'a>(graph: &GraphMap, goals: &'a [u32]) -> Roads<'a> {
        let mut steps = vec![Vec::new(); graph.names.len()];
        for edge in &graph.edges {
            steps[edge.from].push(Step { action: (), state: edge.to as u32, cost: edge.cost });
            if !graph.is_directed {
                steps[edge.to].push(Step { action: (), state: edge.from as u32, cost: edge.cost });
            }
        }
        Roads { steps, goals }
    }
}

impl Problem for Roads<'_> {
    type State = u32;
    type Action = ();
    type Error = Infallible;

    fn successors(&mut self, &node: &u32, out: &mut Vec<Step<u32, ()>>) -> Result<(), Infallible> {
        out.extend_from_slice(&self.steps[node as usize]);
        Ok(())
    }

    fn is_goal(&mut self, node: &u32) -> Result<bool, Infallible> {
        Ok(self.goals.contains(node))
    }
}
