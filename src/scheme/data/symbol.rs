//! Names, interned so that they compare as numbers.

use std::rc::Rc;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol(pub(super) u32);

/// Symbols are never collected; `bytes` counts them against the heap's limit.
#[derive(Default)]
pub struct Symbols {
    names: Vec<Rc<str>>,
    by_name: FxHashMap<Rc<str>, Symbol>,
    bytes: usize,
}

impl Symbols {
    pub fn intern(&mut self, name: &str) -> Symbol {
        if let Some(&symbol) = self.by_name.get(name) {
            return symbol;
        }
        let symbol = self.uninterned(name);
        self.by_name.insert(self.names[symbol.0 as usize].clone(), symbol);
        symbol
    }

    /// A symbol that differs from every other, whatever its name.
    pub fn uninterned(&mut self, name: &str) -> Symbol {
        const BOOKKEEPING_BYTES: usize = 96;
        self.bytes += name.len() + BOOKKEEPING_BYTES;
        self.names.push(name.into());
        Symbol(self.names.len() as u32 - 1)
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        &self.names[symbol.0 as usize]
    }

    pub fn count(&self) -> usize {
        self.names.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
