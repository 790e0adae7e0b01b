//! The effective branching factor.

/// The b for which a uniform tree of `depth` holds `nodes` below its root:
/// nodes = b + b² + … + b^depth. Nothing unless the depth is 1 or more and the nodes 0 or more.
pub fn branching_factor(nodes: f64, depth: u32) -> Option<f64> {
    if depth == 0 || !(0.0..f64::INFINITY).contains(&nodes) {
        return None;
    }
    let depth = f64::from(depth);
    // The geometric sum, in a form that stays exact near b = 1.
    let below_root = |b: f64| if b == 1.0 { depth } else { b * (depth * b.ln()).exp_m1() / (b - 1.0) };
    let (mut low, mut high) = (0.0, nodes.powf(depth.recip()).max(1.0));
    loop {
        let middle = low + (high - low) / 2.0;
        if middle <= low || middle >= high {
            return Some(if nodes == 0.0 { 0.0 } else { high });
        }
        *(if below_root(middle) < nodes { &mut low } else { &mut high }) = middle;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_undoes_the_sum() {
        for (nodes, depth, factor) in [
            (14.0, 3, 2.0),
            (9.0, 9, 1.0),
            (7.0, 1, 7.0),
            (0.75, 2, 0.5),
            (0.0, 4, 0.0),
            (4e9, 4_000_000_000, 1.0),
        ] {
            assert!((branching_factor(nodes, depth).unwrap() - factor).abs() < 1e-9, "{nodes} at {depth}");
        }
        assert_eq!(format!("{:.2}", branching_factor(52.0, 5).unwrap()), "1.92");
    }

    #[test]
    fn some_trees_have_none() {
        assert_eq!(
            [(5.0, 0), (-1.0, 3), (f64::NAN, 3)].map(|(nodes, depth)| branching_factor(nodes, depth)),
            [None; 3]
        );
    }
}
