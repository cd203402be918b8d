//! Statements that each exercise one of the language's larger features.

use crate::generator::{Context, Generator, Kind};

pub const PRELUDE: &str = r#"
function shown(value) {
  let kind = type(value)
  if (kind == "string") return value.contains("0x") ? "an id" : value
  return kind == "integer" || kind == "float" || kind == "bool" ? value : kind
}
function dump(table) {
  let slots = []
  foreach (key, value in table) slots.append($"{type(key)} {key}={shown(value)}")
  println(", ".join(slots.sort()))
}
class Boxed {
  a = 0
  constructor(a) { this.a = a }
  function _add(other) { return this.a + (other?.a ?? 1) }
  function _mul(other) { return this.getclass()(this.a * 2) }
  function _unm() { return -this.a }
  function _cmp(other) { return this.a <=> other.a }
  function _get(key) { if (key == "b" || key == 1) return this.a + 1; throw null }
  function _set(key, value) { if (key != "b") throw null; this.a = value }
  function _call(_this, n) { return n }
}
enum Level { LOW, HIGH, NAMED = "a", HALF = 0.5 }
const LIMITS = { a = 3, sizes = [1, 2, 300, 70000] }
let bag = {}, pile = []
"#;

impl Generator {
    pub fn feature(&mut self, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        match self.random.u32(..if depth == 0 { 12 } else { 17 }) {
            0..3 => self.table_change(),
            3 => self.array_change(),
            4..7 => self.mixed_operation(),
            7 => self.annotated_variable(),
            8 => self.callback(),
            9 => self.recursion(),
            10 => format!(
                "println(static traced({}), LIMITS.sizes[{} & 3] + Level.HIGH);",
                self.int(0),
                self.int(1)
            ),
            11 => self.float_loop(),
            12 | 13 => self.thread(inner),
            14 => self.forward_function(),
            _ => self.unpacking_loop(inner),
        }
    }

    fn key(&mut self) -> String {
        match self.random.u32(..4) {
            0 => format!("[{} & 15]", self.int(1)),
            1 => format!("[{}]", self.word("\"a\" \"b\" 1.0 true null Level.NAMED")),
            _ => format!(".{}", self.word("a b c d e f g h i j k")),
        }
    }

    /// The same sites see the table as it grows, shrinks and changes its layout.
    fn table_change(&mut self) -> String {
        let change = |it: &mut Self| match (it.random.u32(..9), it.key()) {
            (0..4, key) => format!("bag{key} <- {};", it.int(1)),
            (4, key) => format!("try {{ bag{key} += {}; }} catch (e) {{ print(e); }}", it.int(0)),
            (5, key) => format!("try {{ print(delete bag{key}); }} catch (e) {{ print(e); }}"),
            (6, key) => format!("{{ let copy = clone bag; copy{key} <- 1; dump(copy); }}"),
            (7, _) if it.one_in(4) => "bag.clear();".into(),
            (_, key) => format!("print(bag?{key}, bag.len(), \"c\" in bag);"),
        };
        format!("foreach (_ in [0, 1]) {{ {} }}\ndump(bag);", self.repeat(1..=8, "\n", change))
    }

    fn array_change(&mut self) -> String {
        let value = self.int(2);
        match self.random.u32(..4) {
            0 => format!("if (pile.len() < 9) pile.append({value});"),
            1 => format!("println(pile.len() ? pile.pop() : {value});"),
            2 => format!(
                "foreach (at, n in pile) {{ if (pile.len() < 5) pile.append({value}); print(at, n); }}"
            ),
            _ => format!(
                "try {{ pile[{} % 5] = {value}; }} catch (e) {{ println(e); }}",
                self.int(0)
            ),
        }
    }

    fn anything(&mut self) -> String {
        match self.random.u32(..10) {
            0..3 => self.scalar(1),
            3 => self.int(1),
            4 => self.text(0),
            5 => format!("Boxed({})", self.int(0)),
            6 => format!("[{}, 2.5]", self.int(0)),
            7 => format!("{{ {} = {} }}", self.word("a b len"), self.int(0)),
            8 => "freeze({ b = 2, a = [1] })".into(),
            _ => self.word("Boxed Failure(1) traced Level.HALF LIMITS -0.0").into(),
        }
    }

    /// One site meets operands of every type, and prints what comes of it or the error.
    fn mixed_operation(&mut self) -> String {
        let binary = "+ - * / % & | << >>> < <= > >= == != <=> in instanceof && || ??";
        let body = match self.random.u32(..9) {
            0..3 => format!("return x {} y", self.word(binary)),
            3 => format!(
                "return x {} {}",
                self.word("+ * / % & < >= == != <=>"),
                self.word("0 1 2 -1 2.5 null \"a\"")
            ),
            4 => format!("if (x {} y) return 1; return 2", self.word("< <= > >= == !=")),
            5 => format!("x {} y; return x", self.word("+= -= *= /= %=")),
            // Where an update of frozen data fails for two reasons, Quirrel itself names the other.
            6 => {
                format!("if (getobjflags(x)) x.b = 1; return {}", self.word("x.a++ x.b+=1 x[0]++"))
            }
            _ => format!(
                "return {}",
                self.word(
                    "-x !x ~x x++ --x x.a x.b x?.a x?.b x[y] x?[y] x[1] x.len() x?.len() \
                     x(1) x?(1) x.a<-1 typeof(x)",
                )
            ),
        };
        let values = self.repeat(2..=4, ", ", Self::anything);
        format!(
            "{{ let values = [{values}], apply = function(x, y) {{ {body} }};\n\
             foreach (x in values) foreach (y in values)\n\
             try {{ println(shown(apply(x, y))); }} catch (e) {{ println(shown(e)); }} }}"
        )
    }

    fn annotated_variable(&mut self) -> String {
        let (value, annotation) = (self.int(2), self.word("int number int|null any"));
        let checked = format!("(@(n: {annotation}): {annotation} n)");
        let (other, name) = (self.scalar(1), self.declare(Kind::Int, false));
        format!(
            "let {name}: {annotation} = traced({value});\n\
             try {{ println({checked}({other})); }} catch (e) {{ println(e.len() > 0); }}"
        )
    }

    fn callback(&mut self) -> String {
        let list = self.list(1);
        let method = self.word("map filter findindex each");
        let function = self.function_scope(Context::default(), |it| {
            format!("@({}) {}", it.declare(Kind::Int, true), it.int(2))
        });
        format!(
            "{{ let result = {list}.slice(0, 4).{method}({function});\n\
                 println(type(result) == \"array\" ? \" \".join(result) : result); }}"
        )
    }

    fn recursion(&mut self) -> String {
        let (name, start) = (self.fresh_name(), self.int(1));
        let definition = self.function_scope(Context::default(), |it| {
            let (total, tail) = (it.declare(Kind::Int, true), it.word("; ; +1 ^left"));
            format!(
                "(left, {total}, ...) {{ if (left <= 0) return {total} + vargv.len();\n\
                     return {name}(left - 1, {}{}){tail} }}",
                it.int(1),
                it.word(" ,1 ,1,2")
            )
        });
        format!("function {name}{definition}\nprintln({name}(3, {start}));")
    }

    fn float_loop(&mut self) -> String {
        let (start, step) = (self.word("0 0.5 -1.0"), self.word("1 0.75 2"));
        let (limit, op) = (self.word("2 3.0 2.5"), self.word("+ - *"));
        format!(
            "for (local x = {start}, sum = {}; x {} {limit}; x += {step}) {{ sum = sum {op} x; println(sum); }}",
            self.int(0),
            self.word("< <=")
        )
    }

    fn thread(&mut self, depth: u32) -> String {
        let context = Context { may_return: true, may_suspend: true, ..Context::default() };
        let body =
            self.function_scope(context, |it| format!("{}\nreturn 0;", it.statements(depth + 1)));
        let (name, answer) = (self.fresh_name(), self.int(1));
        format!(
            "let {name} = newthread(function() {{\n{body}\n}});\nprintln({name}.call());\n\
             while ({name}.getstatus() == \"suspended\") println({name}.wakeup({answer}));"
        )
    }

    fn forward_function(&mut self) -> String {
        let (late, value) = (self.fresh_name(), self.int(1));
        let early = self.declare(Kind::Function, false);
        format!("let {late}; let {early} = @(n, m = 2) {late} + n * m; {late} = {value};")
    }

    fn unpacking_loop(&mut self, depth: u32) -> String {
        let context = Context { may_break: true, may_continue: true, ..self.context };
        self.scope(context, |it| {
            let [first, second, default] = [(); 3].map(|()| it.int(1));
            let [x, y] = [(); 2].map(|()| it.declare(Kind::Int, false));
            let head = match it.random.bool() {
                true => format!("[{x}, {y} = {default}] in [[{first}], [1, {second}]]"),
                false => format!(
                    "{{{x}, {y} = {default}}} in [{{{x} = {first}}}, {{{y} = {second}, {x} = 1}}]"
                ),
            };
            format!("foreach ({head}) {{\n{}\n}}", it.statements(depth))
        })
    }
}
