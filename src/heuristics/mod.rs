//! Estimates of the distance to the goal, their tables, and the checker that judges them.
