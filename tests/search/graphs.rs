//! The plain engine from Rust: against Bellman–Ford on random graphs, and against the tuned loops on boards.

use std::convert::Infallible;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use taquin::{
    Board, Direction, GoalTest, Heuristic, Method, Options, Outcome, Problem, ProblemError, Prune,
    SearchError, Shape, Step, Ties, check_problem, search, search_problem, search_with,
};

use crate::model::offsets;

const NODES: usize = 8;
const GOAL: usize = NODES - 1;

/// An action is an edge's index.
#[derive(Clone, Debug)]
pub struct Graph {
    pub edges: Vec<(usize, usize, f64)>,
    pub h: Vec<f64>,
}

impl Graph {
    /// The least cost from each node to the goal in at most so many steps.
    pub fn bellman_ford(&self, steps: usize) -> Vec<f64> {
        let mut costs = vec![f64::INFINITY; NODES];
        costs[GOAL] = 0.0;
        for _ in 0..steps {
            let before = costs.clone();
            for &(from, to, cost) in &self.edges {
                costs[from] = costs[from].min(cost + before[to]);
            }
        }
        costs
    }

    fn reachable(&self) -> Vec<usize> {
        let mut nodes = vec![0];
        for _ in 0..NODES {
            for &(from, to, _) in &self.edges {
                if nodes.contains(&from) && !nodes.contains(&to) {
                    nodes.push(to);
                }
            }
        }
        nodes
    }
}

impl Problem for Graph {
    type State = usize;
    type Action = usize;
    type Error = Infallible;

    fn successors(&mut self, &node: &usize, out: &mut Vec<Step<usize, usize>>) -> Result<(), Infallible> {
        let edges = self.edges.iter().enumerate().filter(|(_, edge)| edge.0 == node);
        out.extend(edges.map(|(action, &(_, state, cost))| Step { action, state, cost }));
        Ok(())
    }

    fn predecessors(&mut self, &node: &usize, out: &mut Vec<Step<usize, usize>>) -> Result<(), Infallible> {
        let edges = self.edges.iter().enumerate().filter(|(_, edge)| edge.1 == node);
        out.extend(edges.map(|(action, &(state, _, cost))| Step { action, state, cost }));
        Ok(())
    }

    fn is_goal(&mut self, &node: &usize) -> Result<bool, Infallible> {
        Ok(node == GOAL)
    }

    fn goal(&self) -> Option<usize> {
        Some(GOAL)
    }

    fn heuristic(&mut self, &node: &usize) -> Result<f64, Infallible> {
        Ok(self.h[node])
    }
}

prop_compose! {
    /// It has loops, cycles, parallel edges and edges that cost nothing. Each h is some share of the true cost,
    /// up to `most_share` quarters, which is seldom consistent.
    pub fn any_graph(most_share: u8)(
        edges in proptest::collection::vec((0..NODES, 0..NODES, select(vec![0.0, 0.0, 0.5, 1.0, 1.0, 2.0, 3.0, 9.0])), 6..26),
        shares in proptest::collection::vec(0..=most_share, NODES),
    ) -> Graph {
        let graph = Graph { edges, h: Vec::new() };
        let share = |(cost, share): (f64, u8)| if share == 0 { 0.0 } else { cost * f64::from(share) / 4.0 };
        Graph { h: graph.bellman_ford(NODES).into_iter().zip(shares).map(share).collect(), ..graph }
    }
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn manhattan(board: &Board, goal: &Board) -> f64 {
    offsets(board, goal).into_iter().filter(|offset| offset.0 != 0).map(|(_, rows, cols)| rows + cols).sum()
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn every_optimal_method_agrees_with_bellman_ford(
        mut graph in any_graph(4),
        cutoff in proptest::option::of(0u32..6),
        ties in select(vec![Ties::Oldest, Ties::Deepest]),
    ) {
        let mut options = Options::default();
        (options.cutoff, options.ties) = (cutoff, ties);
        let least = graph.bellman_ford(cutoff.map_or(NODES, |cutoff| cutoff as usize))[0];
        for method in [Method::Ucs, Method::AStar, Method::IdaStar, Method::Rbfs, Method::Bidirectional] {
            let found = search_problem(&mut graph, 0, method, &options).unwrap();
            let Some(solution) = found.solution else {
                prop_assert_eq!((found.outcome, least), (Outcome::Exhausted, f64::INFINITY), "{:?}", method);
                continue;
            };
            let edges: Vec<_> = solution.actions.iter().map(|&action| graph.edges[action]).collect();
            prop_assert!(edges.iter().map(|edge| edge.0).chain([GOAL]).eq(solution.states.iter().copied()));
            prop_assert!([0].into_iter().chain(edges.iter().map(|edge| edge.1)).eq(solution.states));
            prop_assert!(edges.len() <= cutoff.unwrap_or(u32::MAX) as usize);
            prop_assert_eq!([solution.cost, edges.iter().map(|edge| edge.2).sum()], [least; 2], "{:?}", method);
        }
    }

    #[test]
    fn the_checker_agrees_with_the_definitions(mut graph in any_graph(5)) {
        let verdict = check_problem(&mut graph, 0, &Options::default()).unwrap();
        let (nodes, costs, h) = (graph.reachable(), graph.bellman_ford(NODES), &graph.h);
        let overestimates = nodes.iter().filter(|&&node| h[node] > costs[node]).count();
        let is_consistent = graph.edges.iter().all(|&(from, to, cost)| !nodes.contains(&from) || h[from] <= cost + h[to]);
        prop_assert!(verdict.exhaustive);
        prop_assert_eq!(
            (verdict.states as usize, verdict.overestimates as usize, verdict.is_consistent()),
            (nodes.len(), overestimates, is_consistent)
        );
        if let Some(found) = verdict.overestimate {
            prop_assert_eq!(found.path.iter().map(|&action| graph.edges[action].2).sum::<f64>(), costs[found.state]);
        }
    }

    /// The closures go to the plain engine, and the board to the tuned loops unless it is recorded.
    #[test]
    fn the_two_engines_agree_on_moves_and_counts(
        (rows, cols) in select(vec![(2, 3), (3, 3), (3, 3), (4, 4), (5, 5)]),
        choices in proptest::collection::vec(0usize..12, 0..18),
        method in select(vec![
            Method::Bfs, Method::Dfs, Method::Ucs, Method::Greedy, Method::AStar, Method::WeightedAStar(1.5), Method::IdaStar,
        ]),
        prune in select(vec![Prune::Reached, Prune::Reached, Prune::Expanded, Prune::Parent, Prune::None]),
        goal_test in select(vec![GoalTest::Late, GoalTest::Early]),
        ties in select(vec![Ties::Oldest, Ties::Deepest]),
        deepen in select(vec![None, None, Some(true), Some(false)]),
        cutoff in proptest::option::of(0u32..12),
    ) {
        let goal = Board::goal(Shape::new(rows, cols).unwrap());
        let start = crate::native::walk(&goal, &choices);
        let mut options = Options::default();
        (options.prune, options.goal_test, options.ties, options.deepen, options.cutoff) = (prune, goal_test, ties, deepen, cutoff);
        options.limits.nodes = Some(1500);
        if method == Method::IdaStar {
            // On boards the other rules prune move sequences, and a node limit falls between expansions.
            (options.prune, options.limits.nodes) = (if prune == Prune::None { prune } else { Prune::Parent }, None);
        }
        let tuned = search(&start, method, Some(&Heuristic::Manhattan), &options).unwrap();
        let successors = |board: &Board| board.successors().map(|(step, next)| (step, next, 1.0)).collect::<Vec<_>>();
        let plain = search_with(start.clone(), successors, |board| manhattan(board, &goal), |board| *board == goal, method, &options).unwrap();
        let moves = plain.solution.map(|solution| solution.actions);
        prop_assert_eq!((&moves, plain.counts, plain.outcome), (&tuned.moves, tuned.counts, tuned.outcome));
        options.record = 3;
        let watched = search(&start, method, Some(&Heuristic::Manhattan), &options).unwrap();
        prop_assert_eq!((watched.moves, watched.counts), (tuned.moves, tuned.counts));
    }
}

/// These rounds are large enough for the packed loop, the batched one and the threads.
#[test]
fn long_searches_of_idastar_count_alike_in_every_loop() {
    let goal = Board::goal(Shape::new(4, 4).unwrap());
    let lambda = Heuristic::from_fn(manhattan);
    let patterns = taquin::Patterns::built_in(taquin::TableSize::Small, taquin::Tables::in_memory());
    let patterns = Heuristic::Patterns(patterns.into());
    let (mut options, mut most_generated) = (Options::default(), 0);
    for seed in 0..4 {
        let start = crate::native::walk(
            &goal,
            &(0..50).map(|step| step * step / (seed + 2) + seed).collect::<Vec<_>>(),
        );
        for prune in [Prune::Parent, Prune::Reached] {
            let mut counts = |heuristic, record| {
                (options.prune, options.record) = (prune, record);
                search(&start, Method::IdaStar, Some(heuristic), &options).unwrap().counts
            };
            let packed = counts(&Heuristic::Manhattan, 0);
            assert_eq!([counts(&Heuristic::Manhattan, 1), counts(&lambda, 0)], [packed; 2], "{start}");
            assert_eq!(counts(&patterns, 1), counts(&patterns, 0), "{start}");
            most_generated = most_generated.max(packed.generated);
        }
    }
    assert!(most_generated > 500_000, "{most_generated}");
}

#[test]
fn rbfs_and_bidirectional_search_solve_boards_in_the_fewest_moves() {
    let goal = Board::snail(Shape::new(2, 4).unwrap());
    let (distances, mut options) = (crate::model::distances(&goal), Options::default());
    (options.goal, options.blank_order) =
        (Some(goal.clone()), [Direction::Right, Direction::Up, Direction::Left, Direction::Down]);
    for board in Board::random_boards(&goal, 5).take(10) {
        for method in [Method::Rbfs, Method::Bidirectional] {
            let result = search(&board, method, Some(&Heuristic::LinearConflict), &options).unwrap();
            let moves = result.moves.unwrap();
            assert_eq!(
                (moves.len(), board.after(&moves), result.proven_shortest),
                (distances[&board], Ok(goal.clone()), true)
            );
        }
    }
}

#[test]
fn a_bad_cost_or_method_is_an_error() {
    let count_up = |cost: f64, method| {
        search_with(0, |&n| [((), n + 1, cost)], |_| 0.0, |&n| n == 3, method, &Options::default())
    };
    assert_eq!(count_up(-1.0, Method::Bfs), Err(ProblemError::Search(SearchError::Cost(-1.0))));
    assert_eq!(count_up(1.0, Method::Bidirectional), Err(SearchError::NotReversible.into()));
    assert!(count_up(f64::NAN, Method::Ucs).is_err());
}

/// Nothing recurses on a path, and the check for repeated states does not walk along it.
#[test]
fn a_path_may_be_very_long() {
    for method in [Method::Bfs, Method::AStar, Method::IdaStar, Method::Rbfs] {
        let found =
            search_with(0, |&n| [((), n + 1, 0.0)], |_| 0.0, |&n| n == 300_000, method, &Options::default());
        assert_eq!(found.unwrap().solution.unwrap().actions.len(), 300_000);
    }
}

/// Each round has a new path, which needs its room before the limits are next checked.
#[test]
fn a_path_may_be_long_in_a_late_round() {
    for method in [Method::IdaStar, Method::Rbfs, Method::Dfs] {
        let found =
            search_with(0, |&n| [((), n + 1, 1.0)], |_| 0.0, |&n| n == 400, method, &Options::default());
        assert_eq!(found.unwrap().solution.unwrap().actions.len(), 400);
    }
}
