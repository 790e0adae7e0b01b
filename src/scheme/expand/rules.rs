//! `syntax-rules` macros: defining one, and using it.

use std::rc::Rc;

use super::pattern::{Matched, Pattern};
use super::scope::{Binding, EnvId, Scope};
use super::syntax::{Ident, Syntax};
use super::template::{Output, Template};
use super::{Expander, Special};
use crate::scheme::{Result, Root};

pub struct Macro {
    pub(super) transformer: Transformer,
    pub(super) scope: Scope,
}

pub(super) enum Transformer {
    Rules(Vec<Rule>),
    Procedure(Root),
}

pub(super) struct Rule {
    pattern: Pattern,
    template: Template,
    variable_count: usize,
}

impl Macro {
    pub fn is_builtin(&self) -> bool {
        matches!(self.scope, Scope::Top(EnvId::BUILTIN))
    }
}

/// What is known while one rule is being translated.
pub(super) struct RuleContext<'a> {
    pub ellipsis: Option<&'a Ident>,
    pub literals: &'a [Syntax],
    /// The pattern's variables, each with the number of ellipses that follow it.
    pub variables: Vec<(Ident, usize)>,
    /// Macros of `lib/` may use `%identifier`, `%keyword`, and `%join` and its kin.
    pub is_builtin: bool,
}

impl RuleContext<'_> {
    pub fn is_literal(&self, ident: &Ident) -> bool {
        self.literals.iter().any(|literal| literal.ident() == Some(ident))
    }
}

impl Expander<'_> {
    pub(super) fn is_ellipsis(&self, syntax: &Syntax, context: &RuleContext<'_>) -> bool {
        syntax.ident().is_some_and(|ident| {
            context.ellipsis.map_or_else(|| self.name(ident) == "...", |ellipsis| ellipsis == ident)
                && !context.is_literal(ident)
        })
    }

    pub(super) fn syntax_definition(&mut self, form: &Syntax, scope: &Scope) -> Result<(Ident, Binding)> {
        match form.items() {
            Some([_, name, rules]) if let Some(ident) = name.ident() => {
                Ok((ident.clone(), self.transformer(rules, scope)?))
            }
            _ => Err(self.malformed(form, "Taquin's macros are written with syntax-rules or define-macro")),
        }
    }

    /// What stands after the name in a `define-syntax`: rules, or another macro's name.
    pub(super) fn transformer(&mut self, spec: &Syntax, scope: &Scope) -> Result<Binding> {
        if let Some(ident) = spec.ident()
            && let syntax @ (Binding::Macro(_) | Binding::Special(_)) = self.vm.resolve(ident, scope)?
        {
            return Ok(syntax);
        }
        let (spec, special) = self.expand_head(spec, scope)?;
        let (Some(Special::SyntaxRules), Some([_, rest @ ..])) = (special, spec.items()) else {
            return Err(crate::scheme::Signal::syntax(
                spec.span(),
                "Taquin does not have this kind of macro",
            )
            .hint("write it with syntax-rules or define-macro"));
        };
        let ellipsis = rest.first().and_then(Syntax::ident);
        let Some((Some(literals), rules)) = rest[usize::from(ellipsis.is_some())..]
            .split_first()
            .map(|(first, rules)| (first.items(), rules))
        else {
            return Err(self.malformed(&spec, "the list of literals is missing"));
        };
        let (mut translated, is_builtin) = (Vec::new(), matches!(scope, Scope::Top(EnvId::BUILTIN)));
        for rule in rules {
            let Some([pattern, template]) =
                rule.items().filter(|parts| parts.first().and_then(Syntax::head).is_some())
            else {
                return Err(self.malformed(&spec, "each rule is a pattern in brackets and a template"));
            };
            let mut context = RuleContext { ellipsis, literals, variables: Vec::new(), is_builtin };
            let pattern = self.pattern(&arguments_of(pattern), 0, &mut context)?;
            let template = self.template(template, 0, false, &context)?;
            translated.push(Rule { pattern, template, variable_count: context.variables.len() });
        }
        Ok(Binding::Macro(Rc::new(Macro {
            transformer: Transformer::Rules(translated),
            scope: scope.clone(),
        })))
    }

    pub(super) fn apply_macro(&mut self, rules: &Macro, form: &Syntax, scope: &Scope) -> Result<Syntax> {
        let all = match &rules.transformer {
            Transformer::Rules(all) => all,
            Transformer::Procedure(procedure) => return self.apply_procedure(procedure, form),
        };
        let arguments = arguments_of(form);
        for rule in all {
            let mut matched = vec![Matched::Many(Vec::new()); rule.variable_count];
            if self.matches(&rule.pattern, &arguments, (&rules.scope, scope), &mut matched)? {
                let mut output = Output {
                    matched,
                    indices: Vec::new(),
                    mark: self.fresh_mark(),
                    scope: &rules.scope,
                    form,
                };
                return self.instantiate(&rule.template, &mut output);
            }
        }
        Err(self.malformed(
            form,
            if rules.is_builtin() { "bad syntax" } else { "none of the macro's rules fits this" },
        ))
    }
}

/// A form without its first item.
fn arguments_of(form: &Syntax) -> Syntax {
    let (items, tail) = form.parts();
    Syntax::dotted(items[1..].to_vec(), tail.cloned(), form.span())
}
