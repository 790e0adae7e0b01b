//! `define-macro`: a macro that is a procedure from the parts of a form, as data, to another form.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Expander;
use super::rules::{Macro, Transformer};
use super::scope::{Binding, Scope};
use super::syntax::{Form, Ident, Syntax};
use crate::scheme::data::Symbol;
use crate::scheme::{Result, Root};

impl Expander<'_> {
    /// The procedure is made at once, so it sees the top level's definitions but no local variable.
    pub(super) fn procedural_definition(&mut self, form: &Syntax, scope: &Scope) -> Result<(Ident, Binding)> {
        let (ident, expression) = self.definition(form)?;
        // Binding the procedure gives it the macro's name, for its errors.
        let list = |items: &[Syntax]| Syntax::list(items, form.span());
        let name = Syntax::new(Form::Ident(ident.clone()), form.span());
        let named =
            list(&[self.builtin("let", form.span()), list(&[list(&[name.clone(), expression])]), name]);
        let procedure = self.vm.eval_form(&named, scope.environment())?;
        if !self.vm.heap.is_procedure(procedure) {
            return Err(self.malformed(form, "expected a procedure that makes the new form"));
        }
        let transformer = Transformer::Procedure(self.vm.heap.root(procedure));
        Ok((ident, Binding::Macro(Rc::new(Macro { transformer, scope: scope.clone() }))))
    }

    pub(super) fn apply_procedure(&mut self, procedure: &Root, form: &Syntax) -> Result<Syntax> {
        // A symbol cannot say which `syntax-rules` macro inserted it, so the way back is kept here.
        // Of different identifiers with one name, all but the first travel as fresh symbols.
        let (mut symbols, mut idents) = (FxHashMap::<Ident, Symbol>::default(), FxHashMap::default());
        let data = self.map_idents(form, &mut |this, ident| {
            Ident::Plain(*symbols.entry(ident.clone()).or_insert_with(|| {
                let mut symbol = ident.symbol();
                if idents.contains_key(&symbol) {
                    let name = this.name(ident).to_owned();
                    symbol = this.vm.symbols.uninterned(&name);
                }
                idents.insert(symbol, ident.clone());
                symbol
            }))
        })?;
        let data = self.vm.value_of_syntax(&data)?;
        let Ok(parts) = self.vm.list(data) else { return Err(self.malformed(form, "it cannot have a dot")) };
        let result = self.vm.apply(procedure.get(), &parts[1..]).map_err(|signal| signal.at(form.span()))?;
        let result = self.vm.syntax_of_value(result, form.span())?;
        self.map_idents(&result, &mut |_, ident| idents.get(&ident.symbol()).unwrap_or(ident).clone())
    }

    fn map_idents(
        &mut self,
        syntax: &Syntax,
        change: &mut dyn FnMut(&mut Self, &Ident) -> Ident,
    ) -> Result<Syntax> {
        const WORK_PER_NODE: usize = 8;
        self.work += WORK_PER_NODE;
        self.nested(syntax.span(), |this| {
            let mut all = |items: &[Syntax]| {
                items.iter().map(|item| this.map_idents(item, change)).collect::<Result<Vec<_>>>()
            };
            let form = match syntax.form() {
                Form::List(items, tail) => Form::List(all(items)?, all(tail.as_slice())?.pop()),
                Form::Vector(items) => Form::Vector(all(items)?),
                Form::Ident(ident) => Form::Ident(change(this, ident)),
                _ => return Ok(syntax.clone()),
            };
            Ok(Syntax::new(form, syntax.span()))
        })
    }
}
