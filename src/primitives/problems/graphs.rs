//! `graph-problem`.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::goal::Goal;
use super::interner::{Interned, Interner};
use super::scene::{GraphScene, Scene};
use super::user_problem::{Parts, Steps, new_problem};
use crate::primitives::boards::domain::{A_COST, as_cost};
use crate::primitives::keywords::Keywords;
use crate::report::MapEdge;
use crate::scheme::data::External;
use crate::scheme::data::printer::Style;
use crate::scheme::data::table::Table;
use crate::scheme::{Arity, Foreign, Primitive, Result, Root, Signal, Value, Vm, did_you_mean, primitive};

pub const PRIMITIVES: &[Primitive] = &[primitive(
    "(graph-problem edges start goal option ...)",
    "The problem of finding a path in a graph whose edges are `(from to)` or `(from to cost)`. They lead both ways, unless \
     `#:directed #t`. An action is the node that it leads to. `#:positions '((node x y) ...)` places the nodes in the report. \
     Other options: `#:name`, `#:show`.",
    graph_problem,
)];

/// A message lists no more nodes.
const MOST_LISTED: usize = 12;

fn graph_problem(vm: &mut Vm, args: &[Value]) -> Result {
    let (edges, start, goal) = (args[0], args[1], args[2]);
    let keywords = Keywords::parse(vm, &args[3..], &["directed", "positions", "name", "show"])?;
    let is_directed = keywords.get("directed").is_some_and(Value::is_true);
    vm.expect(vm.heap.list_length(edges), "a list of edges", edges)?;
    let edges: Vec<GivenEdge> =
        vm.heap.items(edges).map(|edge| GivenEdge::read(vm, edge)).collect::<Result<_>>()?;
    vm.reserve(32 * edges.len())?;

    let scene = GraphScene { nodes: IndexSet::default(), edges: Vec::new(), is_directed, positions: None };
    let mut graph = GraphBuilder { scene, values: Interner::default() };
    for edge in &edges {
        let from = graph.add_node(vm, edge.from);
        let to = graph.add_node(vm, edge.to);
        graph.scene.edges.push(MapEdge { from, to, cost: edge.cost, cost_text: vm.show(edge.given_cost) });
    }
    if let Some(entries) = keywords.get("positions").filter(|entries| entries.is_true()) {
        graph.scene.positions = Some(graph.positions(vm, entries)?);
    }
    graph.node(vm, start, "start")?;
    let goal = match vm.heap.is_procedure(goal) {
        true => Goal::test(vm, goal)?,
        false => Goal::Place(graph.node(vm, goal, "goal")?),
    };

    let steps = steps(vm, &edges, is_directed);
    let scene = Some(Scene::Graph(graph.scene));
    new_problem(vm, Parts { start, steps, goal, scene, values: graph.values }, &keywords)
}

struct GivenEdge {
    from: Value,
    to: Value,
    given_cost: Value,
    cost: f64,
}

impl GivenEdge {
    fn read(vm: &Vm, edge: Value) -> Result<GivenEdge> {
        let (from, to, given_cost) = match vm.list(edge).as_deref() {
            Ok(&[from, to]) => (from, to, Value::int(1)),
            Ok(&[from, to, cost]) => (from, to, cost),
            _ => return Err(vm.wrong_type("an edge: (from to) or (from to cost)", edge)),
        };
        let refusal = || Signal::error(format!("{A_COST}, but there is the edge {}", vm.show(edge)));
        Ok(GivenEdge { from, to, given_cost, cost: as_cost(vm, given_cost).ok_or_else(refusal)? })
    }
}

/// A graph in the making.
struct GraphBuilder {
    scene: GraphScene,
    values: Interner,
}

impl GraphBuilder {
    /// Gives its number, be it new or not.
    fn add_node(&mut self, vm: &mut Vm, node: Value) -> usize {
        self.scene.nodes.insert_full(self.values.intern(&mut vm.heap, node)).0
    }

    fn find(&mut self, vm: &mut Vm, node: Value) -> Option<Interned> {
        self.scene.nodes.get(&self.values.intern(&mut vm.heap, node)).cloned()
    }

    /// The node that is given as the start or the goal.
    fn node(&mut self, vm: &mut Vm, given: Value, role: &str) -> Result<Interned> {
        if let Some(node) = self.find(vm, given) {
            return Ok(node);
        }
        let shown = vm.show(given);
        let items = vm.list(given).unwrap_or_default();
        let hint = if !items.iter().any(|&item| self.find(vm, item).is_some()) {
            self.nearest(vm, given)
        } else if vm.symbol_name(items[0]).is_ok_and(|name| name == "quote") {
            "there is a quote too many".to_owned()
        } else if role == "goal" {
            format!("for any one of several nodes, give a predicate: (lambda (node) (member node '{shown}))")
        } else {
            "a problem has one start; for several, add a node with an edge of cost 0 to each".to_owned()
        };
        Err(Signal::error(format!("the {role}, {shown}, is no node of the graph")).hint(hint))
    }

    /// Advice on a node that is not there. Names are compared as they are displayed, so that `"a"` finds `a`.
    fn nearest(&self, vm: &Vm, given: Value) -> String {
        let name = |value| vm.print(value, Style::Display).unwrap_or_default();
        let nodes: Vec<Value> = self.scene.nodes.iter().map(Interned::get).collect();
        let given_name = name(given);
        if let Some(&namesake) = nodes.iter().find(|&&node| name(node) == given_name) {
            return match vm.show(namesake) {
                same if same == vm.show(given) => {
                    "a node looks like it, but is not equal? to it; a struct needs #:transparent".to_owned()
                }
                other => format!("did you mean {other}?"),
            };
        }
        let mut written: Vec<String> = nodes.iter().map(|&node| vm.show(node)).collect();
        if let Some(question) = did_you_mean(&vm.show(given), written.iter().map(String::as_str)) {
            return question;
        }
        if written.len() > MOST_LISTED {
            written.truncate(MOST_LISTED);
            written.push("...".to_owned());
        }
        let listed = if written.is_empty() { "none".to_owned() } else { written.join(" ") };
        format!(
            "its nodes are {listed}; a node on no edge needs an entry in #:positions, or an edge to itself"
        )
    }

    /// The position of each node. An entry for a node that is on no edge adds that node.
    fn positions(&mut self, vm: &mut Vm, entries: Value) -> Result<Vec<(f64, f64)>> {
        vm.expect(vm.heap.list_length(entries), "the positions: a list of (node x y) entries", entries)?;
        let mut positions = vec![None; self.scene.nodes.len()];
        let mut lone_nodes = Vec::new();
        let mut occupants = FxHashMap::default();
        for entry in vm.list(entries)? {
            let (node, position) =
                vm.expect(as_position_entry(vm, entry), "a position: (node x y)", entry)?;
            let number = self.add_node(vm, node);
            if number == positions.len() {
                positions.push(None);
                lone_nodes.push(vm.show(node));
            }
            if *positions[number].get_or_insert(position) != position {
                return Err(Signal::error(format!(
                    "there are two different positions for {}",
                    vm.show(node)
                )));
            }
            let occupant = *occupants.entry((position.0.to_bits(), position.1.to_bits())).or_insert(number);
            if occupant != number {
                let other = vm.show(self.scene.nodes[occupant].get());
                return Err(Signal::error(format!(
                    "{} has the position of {other}, and would hide it",
                    vm.show(node)
                )));
            }
        }
        let checked = |(position, node): (Option<(f64, f64)>, &Interned)| {
            position.ok_or_else(|| {
                let name = vm.show(node.get());
                let hint = match did_you_mean(&name, lone_nodes.iter().map(String::as_str)) {
                    Some(question) => format!("if it is misspelt in an edge, {question}"),
                    None => "give each node a position, or leave #:positions out".to_owned(),
                };
                Signal::error(format!("#:positions has no entry for the node {name}")).hint(hint)
            })
        };
        positions.into_iter().zip(&self.scene.nodes).map(checked).collect()
    }
}

fn as_position_entry(vm: &Vm, entry: Value) -> Option<(Value, (f64, f64))> {
    let [node, x, y] = vm.list(entry).ok()?.try_into().ok()?;
    let finite = |number| vm.real(number).ok().filter(|number| number.is_finite());
    Some((node, (finite(x)?, finite(y)?)))
}

/// A node's steps are in the order of the edges.
fn steps(vm: &mut Vm, edges: &[GivenEdge], is_directed: bool) -> Steps {
    let outward = vm.heap.external(External::Table(Table::new(true)));
    let inward = vm.heap.external(External::Table(Table::new(true)));
    let link = |vm: &mut Vm, from, to, cost| {
        add_entry(vm, outward, from, [to, to, cost]);
        add_entry(vm, inward, to, [to, from, cost]);
    };
    for edge in edges.iter().rev() {
        link(vm, edge.from, edge.to, edge.given_cost);
        if !is_directed && !vm.heap.equal(edge.from, edge.to) {
            link(vm, edge.to, edge.from, edge.given_cost);
        }
    }
    Steps::Procedures {
        successors: EntriesOf::table(vm, outward),
        predecessors: Some(EntriesOf::table(vm, inward)),
    }
}

/// Puts `(action next-value cost)` in front of a node's entries.
fn add_entry(vm: &mut Vm, table: Value, node: Value, entry: [Value; 3]) {
    let entry = vm.heap.list(&entry);
    let others = entries(vm, table, node);
    let all = vm.heap.cons(entry, others);
    vm.heap.table_set(table, node, all);
}

fn entries(vm: &mut Vm, table: Value, node: Value) -> Value {
    vm.heap.table_get(table, node).flatten().unwrap_or(Value::NIL)
}

/// A procedure that gives a node's entries, from the table in its slot.
struct EntriesOf;

impl EntriesOf {
    fn table(vm: &mut Vm, table: Value) -> Root {
        let procedure = vm.heap.foreign(EntriesOf, &[table]);
        vm.heap.root(procedure)
    }
}

impl Foreign for EntriesOf {
    fn describe(&self) -> String {
        "edges".to_owned()
    }

    fn arity(&self) -> Option<Arity> {
        Some(Arity::exactly(1))
    }

    fn call(&self, vm: &mut Vm, this: Value, args: &[Value]) -> Result {
        let table = vm.heap.slots(this)[0];
        Ok(entries(vm, table, args[0]))
    }
}
