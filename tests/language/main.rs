//! The language: R7RS-small, and what it takes from Racket, MIT Scheme and Guile.

mod catalog;
mod errors;
mod long_forms;
mod solvers;
mod suites;
mod systems;
