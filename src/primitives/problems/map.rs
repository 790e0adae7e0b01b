//! What the log keeps of a search on a grid or a graph, so that the report can draw it there.

use super::interner::Interned;
use super::scene::{GraphScene, Scene};
use super::user_problem::UserProblem;
use crate::primitives::states::domain::Domain;
use crate::report::{GraphMap, Ground, SearchMap};
use crate::scheme::data::printer::Style;
use crate::scheme::{Result, Vm};
use crate::search::{Method, Numbering, Trail, TrailPlan};
use crate::solver::Options;

/// Searches of larger problems are recorded only with `#:record #t`.
const MOST_CELLS_UNASKED: usize = 10_000;
const MOST_NODES_UNASKED: usize = 200;

/// How many entries a trail holds unasked. Graph search queues each place once or a few times; the methods
/// that forget, and the problems of `#:place`, come back to it far more often.
const ROOM_FOR_A_PLACE: usize = 6;
const LEAST_ROOM: usize = 4000;
const ROOM_WITH_PLACE: usize = 50_000;
/// And when asked. A page has no room for more.
const MOST_ROOM: usize = 600_000;

/// How much of the frontier is looked at after each step, where it is listed at all.
const LISTED: usize = 300;

const MOST_NAME_LETTERS: usize = 200;

/// Nothing if the search is not to be recorded. There is no `method` for a frontier of the program's own.
pub fn trail_plan(
    scene: &Scene,
    options: &Options,
    method: Option<Method>,
    is_informed: bool,
) -> Option<TrailPlan> {
    let is_asked = options.record == usize::MAX;
    let (places, is_small) = match scene {
        Scene::Grid(scene) => (scene.grid().cell_count(), scene.grid().cell_count() <= MOST_CELLS_UNASKED),
        Scene::Graph(graph) => (graph.nodes.len(), graph.nodes.len() <= MOST_NODES_UNASKED),
    };
    if !is_small && !is_asked {
        return None;
    }
    let room = if is_asked {
        MOST_ROOM
    } else if scene.runs_scheme() {
        ROOM_WITH_PLACE
    } else {
        (ROOM_FOR_A_PLACE * places).max(LEAST_ROOM)
    };
    let is_graph = matches!(scene, Scene::Graph(_));
    // RBFS, and a queue function of the program's own, may let go of nodes that they have not taken.
    let may_discard = method.is_none_or(|method| method == Method::Rbfs);
    Some(TrailPlan {
        room,
        listed: if is_graph || may_discard { LISTED } else { 1 },
        keeps_queues: is_graph,
        has_few_states: !scene.runs_scheme(),
        is_informed,
        is_bidirectional: method == Some(Method::Bidirectional),
    })
}

/// `path` has the states of the solution, if there is one.
pub fn search_map(
    vm: &mut Vm,
    problem: &UserProblem,
    scene: &Scene,
    options: &Options,
    recorded: Option<Numbering<Interned>>,
    start: &Interned,
    path: &[Interned],
) -> Result<SearchMap> {
    let (ground, mut goals) = match scene {
        Scene::Grid(scene) => (Ground::Grid(scene.grid().clone()), scene.goals().to_vec()),
        Scene::Graph(_) if recorded.is_none() => (Ground::LargeGraph, Vec::new()),
        Scene::Graph(graph) => {
            let goal = problem.goal().and_then(|goal| graph.nodes.get_index_of(&goal));
            (Ground::Graph(graph_map(vm, graph)?), goal.map(|node| node as u32).into_iter().collect())
        }
    };
    let is_whole_problem = !goals.is_empty();
    let path = places(vm, scene, path.iter())?;
    if goals.is_empty() && !scene.runs_scheme() {
        goals.extend(path.last());
    }
    let start = match path.first() {
        Some(&first) => first,
        None => scene.place(vm, start)?,
    };
    let trail = recorded.map(|recorded| placed_trail(vm, scene, recorded)).transpose()?;
    Ok(SearchMap { ground, start, goals, is_whole_problem, path, trail, options: options.clone() })
}

fn places<'a>(vm: &mut Vm, scene: &Scene, states: impl Iterator<Item = &'a Interned>) -> Result<Vec<u32>> {
    states.map(|state| scene.place(vm, state)).collect()
}

/// A search that ran on the numbers of a grid's cells has numbered no values, and its trail is right as it is.
fn placed_trail(vm: &mut Vm, scene: &Scene, recorded: Numbering<Interned>) -> Result<Trail> {
    let mut trail = recorded.recorder.finish();
    if !recorded.states.is_empty() {
        trail.renumber(&places(vm, scene, recorded.states.iter())?);
    }
    Ok(trail)
}

fn graph_map(vm: &Vm, graph: &GraphScene) -> Result<GraphMap> {
    let mut names = Vec::with_capacity(graph.nodes.len());
    for node in &graph.nodes {
        names.push(vm.print(node.get(), Style::Display)?.chars().take(MOST_NAME_LETTERS).collect());
    }
    Ok(GraphMap {
        names,
        edges: graph.edges.clone(),
        is_directed: graph.is_directed,
        positions: graph.positions.clone(),
    })
}
