//! Global variables and constants, which code reaches by index.
//!
//! A user's program has a variable of its own for each built-in name that it mentions. That
//! starts as a copy of the built-in one, so defining it disturbs nothing in `lib/`.

use super::Value;
use super::compile::Assumption;
use super::data::Symbol;
use super::expand::EnvId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Global(pub(super) u32);

#[derive(Default)]
pub struct About {
    /// `None` for a constant.
    pub name: Option<Symbol>,
    pub owner: EnvId,
    /// Where its value comes from when it is first needed.
    pub origin: Origin,
    /// The program defines or assigns it, so it cannot be taken for the built-in.
    pub is_declared: bool,
    /// Code that took it for the built-in, and must change if it is declared.
    pub assumptions: Vec<Assumption>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    None,
    /// It copies this built-in variable.
    Builtin(Global),
    /// It is defined by this entry of the catalogue, which has yet to be loaded.
    Library(usize),
}

#[derive(Default)]
pub struct Globals {
    pub values: Vec<Value>,
    about: Vec<About>,
}

impl Globals {
    pub fn variable(&mut self, name: Symbol, owner: EnvId, origin: Origin, value: Value) -> Global {
        self.add(value, About { name: Some(name), owner, origin, ..About::default() })
    }

    pub fn constant(&mut self, value: Value) -> Global {
        self.add(value, About::default())
    }

    fn add(&mut self, value: Value, about: About) -> Global {
        self.values.push(value);
        self.about.push(about);
        Global(self.values.len() as u32 - 1)
    }

    #[inline]
    pub fn get(&self, global: Global) -> Value {
        self.values[global.0 as usize]
    }

    #[inline]
    pub fn set(&mut self, global: Global, value: Value) {
        self.values[global.0 as usize] = value;
    }

    pub fn about(&self, global: Global) -> &About {
        &self.about[global.0 as usize]
    }

    pub fn about_mut(&mut self, global: Global) -> &mut About {
        &mut self.about[global.0 as usize]
    }

    pub fn bytes(&self) -> usize {
        self.values.len() * (size_of::<Value>() + size_of::<About>())
    }
}
