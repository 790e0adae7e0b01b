//! The left side of a macro's rule.

use std::ops::Range;
use std::rc::Rc;

use super::Expander;
use super::rules::RuleContext;
use super::scope::{Binding, Scope};
use super::syntax::{Form, Ident, Syntax};
use crate::scheme::{Result, Signal, drop_nested, with_stack};

pub enum Pattern {
    Anything,
    Variable(usize),
    Literal(Ident),
    Datum(Syntax),
    /// `(%identifier x)`, `(%keyword x)` or `(%not-keyword x)`: `x`, for forms of that sort only.
    Only(fn(&Form) -> bool, Box<Pattern>),
    List(Sequence, Option<Box<Pattern>>),
    Vector(Sequence),
}

pub struct Sequence {
    items: Vec<Pattern>,
    /// The item that an ellipsis follows, and the variables in it.
    repeated: Option<(usize, Range<usize>)>,
}

/// What a pattern variable stands for.
#[derive(Clone)]
pub enum Matched {
    One(Syntax),
    Many(Vec<Matched>),
}

impl Drop for Sequence {
    fn drop(&mut self) {
        drop_nested(std::mem::take(&mut self.items));
    }
}

impl Drop for Matched {
    fn drop(&mut self) {
        if let Matched::Many(all) = self
            && !all.is_empty()
        {
            drop_nested(std::mem::take(all));
        }
    }
}

/// Where the macro was defined, and where it is used.
type Scopes<'a> = (&'a Scope, &'a Scope);

impl Expander<'_> {
    /// Translates a pattern that stands under `depth` ellipses.
    pub(super) fn pattern(
        &mut self,
        syntax: &Syntax,
        depth: usize,
        context: &mut RuleContext<'_>,
    ) -> Result<Pattern> {
        self.nested(syntax.span(), |this| {
            Ok(match syntax.form() {
                Form::Ident(ident) if context.is_literal(ident) => Pattern::Literal(ident.clone()),
                Form::Ident(ident) if this.name(ident) == "_" => Pattern::Anything,
                Form::Ident(_) if this.is_ellipsis(syntax, context) => {
                    return Err(Signal::syntax(
                        syntax.span(),
                        "a list in a pattern takes one ellipsis, after an item",
                    ));
                }
                Form::Ident(ident) if context.variables.iter().any(|(seen, _)| seen == ident) => {
                    return Err(Signal::syntax(
                        syntax.span(),
                        format!("{} stands twice in the pattern", this.name(ident)),
                    ));
                }
                Form::Ident(ident) => {
                    context.variables.push((ident.clone(), depth));
                    Pattern::Variable(context.variables.len() - 1)
                }
                Form::List(items, None)
                    if let Some(test) = this.sort_test(items).filter(|_| context.is_builtin) =>
                {
                    Pattern::Only(test, Box::new(this.pattern(&items[1], depth, context)?))
                }
                Form::List(items, tail) => {
                    let sequence = this.sequence_pattern(items, depth, context)?;
                    let tail = tail.as_ref().map(|tail| this.pattern(tail, depth, context)).transpose()?;
                    Pattern::List(sequence, tail.map(Box::new))
                }
                Form::Vector(items) => Pattern::Vector(this.sequence_pattern(items, depth, context)?),
                _ => Pattern::Datum(syntax.clone()),
            })
        })
    }

    fn sort_test(&self, items: &[Syntax]) -> Option<fn(&Form) -> bool> {
        match items {
            [head, _] if self.is_word(head, "%identifier") => Some(|form| matches!(form, Form::Ident(_))),
            [head, _] if self.is_word(head, "%keyword") => {
                Some(|form| matches!(form, Form::Immediate(value) if value.as_keyword().is_some()))
            }
            [head, _] if self.is_word(head, "%not-keyword") => {
                Some(|form| !matches!(form, Form::Immediate(value) if value.as_keyword().is_some()))
            }
            _ => None,
        }
    }

    fn sequence_pattern(
        &mut self,
        items: &[Syntax],
        depth: usize,
        context: &mut RuleContext<'_>,
    ) -> Result<Sequence> {
        let mut sequence = Sequence { items: Vec::new(), repeated: None };
        let mut items = items.iter().peekable();
        while let Some(item) = items.next() {
            let repeats = sequence.repeated.is_none()
                && items.next_if(|next| self.is_ellipsis(next, context)).is_some();
            let first_variable = context.variables.len();
            sequence.items.push(self.pattern(item, depth + usize::from(repeats), context)?);
            if repeats {
                sequence.repeated = Some((sequence.items.len() - 1, first_variable..context.variables.len()));
            }
        }
        Ok(sequence)
    }

    pub(super) fn matches(
        &mut self,
        pattern: &Pattern,
        form: &Syntax,
        scopes: Scopes<'_>,
        matched: &mut [Matched],
    ) -> Result<bool> {
        Ok(match (pattern, form.form()) {
            (Pattern::Anything, _) => true,
            (Pattern::Variable(index), _) => {
                matched[*index] = Matched::One(form.clone());
                true
            }
            (Pattern::Literal(literal), Form::Ident(ident)) => self.mean_the_same(literal, ident, scopes)?,
            (Pattern::Datum(datum), other) => match (datum.form(), other) {
                (Form::Immediate(a), Form::Immediate(b)) => a == b,
                (Form::Number(a), Form::Number(b)) => a == b,
                (Form::Text(a), Form::Text(b)) => a == b,
                (Form::Bytes(a), Form::Bytes(b)) => a == b,
                _ => false,
            },
            (Pattern::Only(test, inner), other) => {
                test(other) && self.matches(inner, form, scopes, matched)?
            }
            (Pattern::Vector(sequence), Form::Vector(items))
            | (Pattern::List(sequence, None), Form::List(items, None)) => {
                self.sequence_matches(sequence, items, scopes, matched)?
            }
            (Pattern::List(sequence, Some(tail_pattern)), _) => {
                let (items, tail) = form.parts();
                let taken = if sequence.repeated.is_some() {
                    items.len()
                } else {
                    sequence.items.len().min(items.len())
                };
                self.sequence_matches(sequence, &items[..taken], scopes, matched)? && {
                    self.spend(items.len(), form.span())?;
                    let rest = Syntax::dotted(items[taken..].to_vec(), tail.cloned(), form.span());
                    self.matches(tail_pattern, &rest, scopes, matched)?
                }
            }
            _ => false,
        })
    }

    fn sequence_matches(
        &mut self,
        sequence: &Sequence,
        forms: &[Syntax],
        scopes: Scopes<'_>,
        matched: &mut [Matched],
    ) -> Result<bool> {
        let fixed = sequence.items.len() - usize::from(sequence.repeated.is_some());
        if forms.len() < fixed || (forms.len() > fixed && sequence.repeated.is_none()) {
            return Ok(false);
        }
        self.work += forms.len();
        let (repeats, mut forms) = (forms.len() - fixed, forms.iter());
        for (index, pattern) in sequence.items.iter().enumerate() {
            let variables = sequence
                .repeated
                .clone()
                .filter(|(repeated, _)| *repeated == index)
                .map(|(_, variables)| variables);
            let mut columns = vec![Vec::new(); variables.as_ref().map_or(0, Range::len)];
            for form in forms.by_ref().take(if variables.is_some() { repeats } else { 1 }) {
                if !with_stack(|| self.matches(pattern, form, scopes, matched))? {
                    return Ok(false);
                }
                for (column, variable) in columns.iter_mut().zip(variables.clone().unwrap_or_default()) {
                    column.push(std::mem::replace(&mut matched[variable], Matched::Many(Vec::new())));
                }
            }
            for (column, variable) in columns.into_iter().zip(variables.unwrap_or_default()) {
                matched[variable] = Matched::Many(column);
            }
        }
        Ok(true)
    }

    /// Each environment has its own variable for a built-in name, so global names compare by spelling.
    fn mean_the_same(&mut self, literal: &Ident, ident: &Ident, (defined, used): Scopes<'_>) -> Result<bool> {
        if literal.symbol() != ident.symbol() {
            return Ok(false);
        }
        Ok(match (self.vm.resolve(literal, defined)?, self.vm.resolve(ident, used)?) {
            (Binding::Local(a), Binding::Local(b)) => Rc::ptr_eq(&a, &b),
            (Binding::Local(_), _) | (_, Binding::Local(_)) => false,
            _ => true,
        })
    }
}
