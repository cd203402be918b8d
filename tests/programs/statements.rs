//! Statements and whole programs. `depth` is how many more blocks may nest.

use crate::features;
use crate::generator::{Context, Generator, Kind};

const PRELUDE: &str = "#allow-switch-statement
#allow-delete-operator
function traced(n) { print($\"({n})\"); return n }
class Failure { code = 0; constructor(code) { this.code = code } }
let later = []
";

const EPILOGUE: &str = "
foreach (closure in later)
  try { println(closure(1)) } catch (_error) { println(\"failed\") }
";

impl Generator {
    pub fn program(mut self) -> String {
        let crowd = if self.one_in(10) { 60..=130 } else { 2..=4 };
        let variables = self.repeat(crowd, "\n", |it| {
            let value = it.int_literal();
            format!("local {} = {value};", it.declare(Kind::Int, true))
        });
        let body = self.repeat(5..=9, "\n", |it| match it.random.u32(..5) {
            0 | 1 => it.declaration(2),
            2 => it.statement(3),
            _ => it.try_catch(3),
        });
        let state = self.repeat(4..=4, "\n", |it| format!("println({});", it.int(0)));
        format!("{PRELUDE}{}{variables}\n{body}\n{state}{EPILOGUE}", features::PRELUDE)
    }

    pub fn statements(&mut self, depth: u32) -> String {
        self.repeat(1..=4, "\n", |it| it.statement(depth))
    }

    fn block(&mut self, context: Context, depth: u32) -> String {
        self.scope(context, |it| format!("{{\n{}\n}}", it.statements(depth)))
    }

    fn statement(&mut self, depth: u32) -> String {
        let (context, inner) = (self.context, depth.saturating_sub(1));
        if self.one_in(5) {
            return self.feature(depth);
        }
        match self.random.u32(..if depth == 0 { 14 } else { 24 }) {
            0..2 => format!("println({});", self.int(3)),
            2 => format!("println({}, {});", self.scalar(3), self.text(2)),
            3..6 => self.assignment(),
            6 => format!("{};", self.update(2)),
            7..10 => self.declaration(depth),
            // Quirrel itself loses the captured variables of a block that an error leaves.
            10 if context.is_guarded || context.is_nested_in_guard => self.assignment(),
            10 => format!("if (later.len() < 20) later.append({});", self.function(2)),
            11 | 12 if context.may_yield => format!("yield {};", self.int(2)),
            11 | 12 if context.may_suspend => format!("println(suspend({}));", self.int(2)),
            11..14 => format!("if ({}) {{ {}; }}", self.test(2), self.departure()),
            14 => format!("if ({}) {}", self.test(3), self.block(context, inner)),
            15 => self.scope(context, |it| {
                let (value, name) = (it.int(2), it.declare(Kind::Int, true));
                let (test, then) = (it.test(2), it.block(context, inner));
                format!(
                    "if (local {name} = {value}; {test}) {then} else {}",
                    it.block(context, inner)
                )
            }),
            16..19 => self.looping(|it| it.counted_loop(inner)),
            19 | 20 => self.looping(|it| it.foreach(inner)),
            21 => self.switch(inner),
            _ => self.try_catch(inner),
        }
    }

    fn assignment(&mut self) -> String {
        let kinds = [Kind::Scalar, Kind::Text, Kind::List, Kind::Record];
        match self.random.choice(kinds).and_then(|kind| Some((self.assignable(kind)?, kind))) {
            Some((name, kind)) if self.one_in(2) => format!("{name} = {};", self.value(kind)),
            _ => format!("{} = {};", self.place(1), self.int(3)),
        }
    }

    fn value(&mut self, kind: Kind) -> String {
        match kind {
            Kind::Scalar => self.scalar(2),
            Kind::Text => self.text(2),
            Kind::List => self.list(2),
            Kind::Record => self.record(2),
            _ => self.int(2),
        }
    }

    fn departure(&mut self) -> String {
        match self.random.u32(..6) {
            0 | 1 if self.context.may_break => "break".into(),
            0..3 if self.context.may_continue => "continue".into(),
            0..4 if self.context.may_return => format!("return {}", self.int(2)),
            4 if self.context.is_guarded => format!("throw {}", self.int(1)),
            5 if self.context.is_guarded => format!("throw Failure({})", self.int(1)),
            _ => format!("traced({})", self.int(1)),
        }
    }

    fn declaration(&mut self, depth: u32) -> String {
        let keyword = self.word("local local let");
        let is_assignable = keyword == "local";
        match self.random.u32(..if depth == 0 { 8 } else { 13 }) {
            choice @ 0..5 => {
                let kinds = [Kind::Int, Kind::Scalar, Kind::Text, Kind::List, Kind::Record];
                let value = self.value(kinds[choice as usize]);
                format!(
                    "{keyword} {} = {value};",
                    self.declare(kinds[choice as usize], is_assignable)
                )
            }
            5 => {
                let (list, default) = (self.list(1), self.int(1));
                let [first, second] = [(); 2].map(|()| self.declare(Kind::Int, is_assignable));
                format!("{keyword} [{first}, {second} = {default}] = {list};")
            }
            6 => {
                let (value, default) = (self.int(1), self.int(1));
                let [given, absent] = [(); 2].map(|()| self.declare(Kind::Int, is_assignable));
                format!("{keyword} {{{given}, {absent} = {default}}} = {{{given} = {value}}};")
            }
            7 => {
                let (left, op, right) =
                    (self.int_literal(), self.word("+ - * ^"), self.int_literal());
                format!("const {} = {left} {op} {right};", self.declare(Kind::Int, false))
            }
            8 | 9 => self.function_declaration(depth - 1),
            10 => self.generator_declaration(depth - 1),
            _ => self.class_declaration(),
        }
    }

    fn function_declaration(&mut self, depth: u32) -> String {
        let definition = self.function_scope(Context::default(), |it| {
            let parameters = it.parameters();
            it.context.may_return = true;
            format!("({parameters}) {{\n{}\nreturn {};\n}}", it.statements(depth), it.int(2))
        });
        format!("function {}{definition}", self.declare(Kind::Function, false))
    }

    fn generator_declaration(&mut self, depth: u32) -> String {
        let context = Context { may_return: true, may_yield: true, ..Context::default() };
        let definition = self.function_scope(context, |it| {
            let parameter = it.declare(Kind::Int, true);
            format!("({parameter}) {{\nyield {};\n{}\n}}", it.int(1), it.statements(depth + 1))
        });
        let name = self.declare(Kind::Generator, false);
        format!("function {name}{definition}\nprintln(resume {name}({}));", self.int(1))
    }

    fn class_declaration(&mut self) -> String {
        let (base, field) = (self.readable(Kind::Class), self.int(1));
        let result = self.function_scope(Context::default(), |it| {
            it.reveal("this.a", Kind::Int, true);
            it.reveal("this.b", Kind::Int, true);
            // A lambda has another `this`, so the expression must stay too shallow for one.
            format!("(this.c += {}) {} {}", it.int(0), it.word("+ ^ *"), it.int(0))
        });
        let name = self.declare(Kind::Class, false);
        match base {
            Some(base) => format!(
                "class {name}({base}) {{ b = {field}; function m(n) {{ return base.m(n) + ({result}) }} }}"
            ),
            None => format!(
                "class {name} {{ a = 0; b = {field}; c = 1; constructor(n) {{ this.a = n }}\n\
                 function m(n) {{ return n - ({result}) }} }}"
            ),
        }
    }

    fn looping(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        self.scope(Context { may_break: true, may_continue: true, ..self.context }, write)
    }

    fn counted_loop(&mut self, depth: u32) -> String {
        let limit = match self.random.u32(..3) {
            0 => self.word("0 2 3 2.5").into(),
            1 => format!("({} & 3)", self.int(1)),
            _ => self.random.u32(1..4).to_string(),
        };
        let (extra_test, i) = (self.test(1), self.declare(Kind::Int, false));
        let (order, body) = (self.word("< <="), self.block(self.context, depth));
        match self.random.u32(..8) {
            0 | 1 => format!("for (local {i} = 0; {i} {order} {limit}; {i}++) {body}"),
            2 => format!("for (local {i} = 0, {i}n = {limit}; {i} {order} {i}n; {i} += 2) {body}"),
            3 => format!("for (local {i} = 3; {i} {} {limit}; --{i}) {body}", self.word("> >=")),
            4 => format!("for (local {i} = 3; {i} != 0; {i} -= 1) {body}"),
            5 => format!("for (local {i} = 0; {i} < 3 && {extra_test}; ++{i}) {body}"),
            6 => format!("{{ local {i} = 0; while ({i}++ {order} {limit}) {body} }}"),
            _ => format!("{{ local {i} = 0; do {body} while (++{i} {order} {limit}); }}"),
        }
    }

    fn foreach(&mut self, depth: u32) -> String {
        let container = match self.readable(Kind::Generator) {
            Some(generator) if self.random.bool() => format!("{generator}({})", self.int(1)),
            _ if self.one_in(5) => "\"abc\"".into(),
            _ => format!("{}.slice(0, 3)", self.list(1)),
        };
        let names = self.repeat(1..=2, ", ", |it| it.declare(Kind::Int, false));
        format!("foreach ({names} in {container}) {}", self.block(self.context, depth))
    }

    fn switch(&mut self, depth: u32) -> String {
        let (subject, context) = (self.int(2), Context { may_break: true, ..self.context });
        let cases = self.repeat(1..=4, "\n", |it| {
            let (value, body) = (it.int(0), it.block(context, depth));
            format!("case {value}: {body} {}", it.word("break; break; "))
        });
        format!("switch ({subject} & 3) {{\n{cases}\ndefault: {}\n}}", self.block(context, depth))
    }

    fn try_catch(&mut self, depth: u32) -> String {
        let body = self.block(Context { is_guarded: true, ..self.context }, depth);
        let (error, recovery) = (self.fresh_name(), self.block(self.context, 0));
        format!(
            "try {body} catch (Failure {error}) {{ println(\"failure\", {error}.code); }}\n\
             catch ({error}) {{ println(\"caught\", {error}); {recovery} }}"
        )
    }
}
