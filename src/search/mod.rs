//! Searching for the goal.
