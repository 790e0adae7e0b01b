//! The expander: syntax in, a [`tree`] without macros or names out.

mod body;
mod convert;
mod forms;
mod library;
mod meaning;
mod pattern;
mod procedural;
mod rules;
mod scope;
mod syntax;
mod template;
pub mod tree;

use std::rc::Rc;

pub use forms::{SPECIAL_FORMS, Special};
pub use library::FEATURES;
use scope::{Binding, Frame, Scope};
pub use scope::{EnvId, Environments};
pub use syntax::Syntax;
use syntax::{Form, Ident};
use tree::{Expr, Var};

use super::{ErrorKind, Result, Signal, Span, Vm, with_stack};

/// Nested forms and uses of the program's macros along one path. Each clause of a `cond` nests once.
const MAX_DEPTH: usize = crate::platform::nesting_limit(50_000, 500);

/// The parts that macros may match and build in one top-level form.
const MAX_WORK: usize = 20_000_000;

/// Expands one top-level form.
pub struct Expander<'v> {
    vm: &'v mut Vm,
    depth: usize,
    work: usize,
    /// Ticks at each use of a local variable.
    clock: usize,
}

impl<'v> Expander<'v> {
    pub fn new(vm: &'v mut Vm) -> Expander<'v> {
        Expander { vm, depth: 0, work: 0, clock: 0 }
    }

    fn name(&self, ident: &Ident) -> &str {
        self.vm.symbols.name(ident.symbol())
    }

    /// Whether `syntax` is this word, as the keywords of `import` and the like are told.
    fn is_word(&self, syntax: &Syntax, word: &str) -> bool {
        syntax.ident().is_some_and(|ident| self.name(ident) == word)
    }

    fn show(&mut self, syntax: &Syntax) -> String {
        self.vm.value_of_syntax(syntax).map_or_else(|_| "this".to_owned(), |value| self.vm.show(value))
    }

    fn fresh_mark(&mut self) -> u64 {
        self.vm.environments.last_mark += 1;
        self.vm.environments.last_mark
    }

    /// An identifier that means the built-in `name`, whatever the program has bound.
    fn builtin(&mut self, name: &str, span: Span) -> Syntax {
        let ident = Ident::Plain(self.vm.symbols.intern(name));
        Syntax::new(Form::Ident(ident.renamed(self.fresh_mark(), &Scope::Top(EnvId::BUILTIN))), span)
    }

    /// The error for a form of the wrong shape, with the right shape if it is built in.
    fn malformed(&mut self, form: &Syntax, problem: &str) -> Signal {
        // What the user wrote is a better name than that of a macro which it expanded to.
        let written = self
            .vm
            .sources
            .text(form.span())
            .and_then(|text| text.get(1..)?.split(super::read::ends_word).next());
        let expanded = form.head().and_then(Syntax::ident).map_or("", |ident| self.name(ident));
        let name = written
            .filter(|word| !word.is_empty() && expanded.starts_with('%'))
            .unwrap_or(expanded)
            .to_owned();
        let is_builtin = !self.vm.defined_names().any(|defined| defined == name);
        let usage = self.vm.catalog.find(&name).filter(|_| is_builtin).map(|entry| entry.usage_and_help().0);
        let place = if form.span().is_users() { String::new() } else { format!(", in {}", self.show(form)) };
        Signal::syntax(form.span(), format!("{name}: {problem}{place}")).maybe_hint(
            usage.filter(|usage| usage.starts_with('(')).map(|usage| format!("it is written {usage}")),
        )
    }

    fn spend(&mut self, work: usize, span: Span) -> Result<()> {
        self.work += work;
        if self.depth > MAX_DEPTH || self.work > MAX_WORK {
            return Err(Signal::of_kind(ErrorKind::Limit, "this expands without end, or is nested too deep")
                .hint("does a recursive macro lack a rule that stops it?")
                .at(span)
                .unblamed());
        }
        self.vm.stop_if_interrupted()
    }

    /// Runs `step` one level deeper.
    fn nested<T>(&mut self, span: Span, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        self.depth += 1;
        self.spend(1, span)?;
        let result = with_stack(|| step(self));
        self.depth = depth;
        result
    }

    /// Runs `step` in a new, empty scope.
    fn scoped<T>(
        &mut self,
        parent: &Scope,
        step: impl FnOnce(&mut Self, &Rc<Frame>, &Scope) -> Result<T>,
    ) -> Result<T> {
        let frame = Frame::inside(parent, self.vm.environments.last_mark);
        let result = step(self, &frame, &Scope::Local(frame.clone()));
        // A local macro refers back to its scope, so counting references would never free it.
        frame.clear();
        result
    }

    /// Expands macro uses until `form` is none. Also says which special form it then is, if any.
    fn expand_head(&mut self, form: &Syntax, scope: &Scope) -> Result<(Syntax, Option<Special>)> {
        let mut form = form.clone();
        while let Some(head) = form.head().and_then(Syntax::ident) {
            match self.meaning(head, form.parts().0[0].span(), scope)? {
                Binding::Macro(rules) => {
                    // Built-in macros come to an end, however many steps they take.
                    self.depth += usize::from(!rules.is_builtin());
                    self.spend(1, form.span())?;
                    form = self.apply_macro(&rules, &form, scope)?;
                }
                Binding::Special(special) => return Ok((form, Some(special))),
                Binding::Local(_) | Binding::Global(_) => break,
            }
        }
        Ok((form, None))
    }

    fn expr(&mut self, form: &Syntax, scope: &Scope) -> Result<Expr> {
        self.nested(form.span(), |this| {
            let (form, special) = this.expand_head(form, scope)?;
            match (form.form(), special) {
                (_, Some(special)) => this.special_form(special, &form, scope),
                (Form::Ident(ident), _) => this.variable(ident, form.span(), scope),
                (Form::List(items, None), _) => this.call(items, &form, scope),
                (Form::List(..), _) => Err(Signal::syntax(form.span(), "a call cannot have a dot in it")
                    .hint("for a pair, put a quote before it; to spread a list of arguments, use apply")),
                _ => this.constant(&form),
            }
        })
    }

    fn exprs(&mut self, forms: &[Syntax], scope: &Scope) -> Result<Vec<Expr>> {
        forms.iter().map(|form| self.expr(form, scope)).collect()
    }

    fn constant(&mut self, datum: &Syntax) -> Result<Expr> {
        let value = self.vm.value_of_syntax(datum).map_err(|signal| signal.at(datum.span()).unblamed())?;
        Ok(match value.is_on_heap() {
            true => Expr::Global(self.vm.globals.constant(value), datum.span()),
            false => Expr::Immediate(value),
        })
    }

    fn use_local(&mut self, var: &Var) {
        self.clock += 1;
        var.uses.set(var.uses.get() + 1);
        var.first_use.set(var.first_use.get().min(self.clock));
    }

    fn variable(&mut self, ident: &Ident, span: Span, scope: &Scope) -> Result<Expr> {
        match self.meaning(ident, span, scope)? {
            Binding::Global(global) => Ok(Expr::Global(global, span)),
            Binding::Local(var) => {
                self.use_local(&var);
                Ok(Expr::Local(var, span))
            }
            Binding::Macro(_) | Binding::Special(_) => {
                let name = self.name(ident);
                Err(Signal::syntax(span, format!("{name} is syntax, not a value"))
                    .hint(format!("it belongs right after an opening bracket, as in ({name} ...)")))
            }
        }
    }

    fn call(&mut self, items: &[Syntax], form: &Syntax, scope: &Scope) -> Result<Expr> {
        let span = form.span();
        let Some((head, args)) = items.split_first() else {
            return Err(Signal::syntax(span, "() is a call with nothing to call")
                .hint("the empty list is written '()"));
        };
        if looks_like_data(form) {
            let report = self.builtin("%missing-quote", span);
            return Ok(Expr::Call(Box::new(self.expr(&report, scope)?), vec![self.constant(form)?], span));
        }
        let mut callee = self.expr(head, scope)?;
        let args = self
            .exprs(args, scope)
            .map_err(|signal| self.blame_missing_form(&callee, head).unwrap_or(signal))?;
        Ok(match callee {
            Expr::Lambda(ref mut lambda) if !lambda.has_rest && lambda.params.len() == args.len() => {
                let lambda = lambda.take();
                let steps =
                    lambda.params.into_iter().zip(args).map(|(var, arg)| tree::BodyStep::binding(var, arg));
                Expr::block(steps.collect(), *lambda.body)
            }
            callee => Expr::Call(Box::new(callee), args, span),
        })
    }

    /// The parts of a form that we lack, or of a misspelt one, make no sense as arguments. Its name
    /// is then the error to report.
    fn blame_missing_form(&self, callee: &Expr, head: &Syntax) -> Option<Signal> {
        let &Expr::Global(global, span) = callee else { return None };
        (head.ident().is_some() && self.vm.is_unknown(global))
            .then(|| self.vm.undefined(global, span).at(span))
    }
}

/// Whether a call is sure to fail because it is a list of numbers, or rows of them, without its quote.
fn looks_like_data(form: &Syntax) -> bool {
    let starts_with_literal = |form: &Syntax| {
        form.head().is_some_and(|head| matches!(head.form(), Form::Number(_) | Form::Text(_)))
    };
    let is_list_of = |form: &Syntax, is_item: &dyn Fn(&Syntax) -> bool| {
        form.items()
            .is_some_and(|items| items.iter().all(|item| item.items().is_some()) && items.iter().any(is_item))
    };
    let is_rows = |form: &Syntax| is_list_of(form, &starts_with_literal);
    starts_with_literal(form) || is_rows(form) || is_list_of(form, &is_rows)
}
